/* What the compiler is told about the path that every message takes. */
#ifndef HC_HINTS_H
#define HC_HINTS_H

/* All that such a function calls is compiled into it, but for what is HC_APART. */
#define HC_FLAT __attribute__((flatten))
#define HC_APART __attribute__((noinline))

#endif
