/* Programs find this in place of <math.h>. It adds what glibc has withdrawn from that header. */
#include_next <math.h>

#if defined __USE_MISC && !defined HUGE
#define HUGE 3.40282347e+38F
#endif
