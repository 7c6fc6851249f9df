/* The same work in C and in C++, where it lies in a template, a reference and a method. */
#ifdef __cplusplus
template <class T> inline void add(T &sum, T term) { sum += term; }
#define ADD(sum, term) add(sum, term)
struct tally { double strlen(double *items); };
extern "C"
#else
static inline void add(double *sum, double term) { *sum += term; }
#define ADD(sum, term) add(&sum, term)
double method(void *self, double *items);
#endif
double dclock(void);
