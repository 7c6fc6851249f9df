#define FIELD(n) field/**/n
#define SHOW(x) printf("x is %d\n", x) /* this comment
                                          has two lines */
#define CONTROL(c) ('c' & 037)
#define GREET(who) "hello " ## who
extern int total, seen[];
