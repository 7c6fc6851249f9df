/* Routines that take a descriptor. The console is a pipe, whatever nxrun's own streams are, but
 * standard input can be read again if it is a file. */
#ifndef NX_IO_H
#define NX_IO_H

#include <sys/types.h>

/* As their namesakes. From the console, nx_read gives a line at most until the node seeks, so
 * that the buffers of node 0 do not take the host's input. */
ssize_t nx_read(int number, void *buffer, size_t bytes);
ssize_t nx_write(int number, const void *buffer, size_t bytes);
off64_t nx_lseek(int number, off64_t offset, int whence);

#endif
