/* nxcc reads this before every C file. It holds what period programs use without a header. */
#ifndef NX_IMPLICIT_H
#define NX_IMPLICIT_H
#pragma GCC system_header

/* The one NX call that does not return an integer. */
double dclock();

/* With this, `extern int errno;` declares the C library's errno. Including <errno.h> instead
 * would settle which extensions are visible before the program could ask for any. */
extern int *__errno_location(void);
/* clang-format off */
#define errno (*__errno_location ())
/* clang-format on */

#endif
