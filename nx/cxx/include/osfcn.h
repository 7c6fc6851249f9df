/* The prototypes of the system calls, as cfront gathered them. */
#include <fcntl.h>
#include <libc.h>
