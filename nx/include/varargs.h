/* Variable arguments as they were written before ANSI C:
 *
 *     report(format, va_alist) char *format; va_dcl { va_list list; va_start(list); ... }
 *
 * GCC has no way to make such a definition variadic, so nxcc's plugin does it, wherever the last
 * parameter has the name below. That parameter is empty, and takes up no argument. */
#ifndef NX_VARARGS_H
#define NX_VARARGS_H

#include <stdarg.h>

__extension__ struct nx_no_argument {
};

void nx_va_start(va_list *list);

#define va_alist nx_va_alist
#define va_dcl struct nx_no_argument nx_va_alist;
#undef va_start
#define va_start(list) nx_va_start(&(list))

#endif
