/* The macros that made a class for each type, before templates. */
#ifndef NX_GENERIC_H
#define NX_GENERIC_H

#define nx_paste(a, b) a##b
#define name2(a, b) nx_paste(a, b)
#define name3(a, b, c) name2(name2(a, b), c)
#define name4(a, b, c, d) name2(name3(a, b, c), d)

#define declare(generic, type) name2(generic, declare)(type)
#define implement(generic, type) name2(generic, implement)(type)
#define declare2(generic, first, second) name2(generic, declare2)(first, second)
#define implement2(generic, first, second) name2(generic, implement2)(first, second)

#endif
