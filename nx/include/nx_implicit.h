/* nxcc reads this before every C or C++ file. It holds what period programs use without a header.
 */
#ifndef NX_IMPLICIT_H
#define NX_IMPLICIT_H
#pragma GCC system_header

#ifdef __cplusplus
#define NX_EXTERN extern "C"
#else
#define NX_EXTERN extern
/* The one NX call that does not return an integer. */
double dclock();
#endif

/* The meter turns each use of this into one of the C library's errno. The label keeps a program's
 * own `int errno;` from clashing with the library's symbol. */
NX_EXTERN int errno __asm__("nx_errno_in_name_only");

#endif
