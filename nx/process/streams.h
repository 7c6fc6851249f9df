/* A node's stdio streams, which reach their files through its descriptors. */
#ifndef NX_STREAMS_H
#define NX_STREAMS_H

#include "nx/process/process.h"

/* Sets stdin, stdout and stderr. Output is not buffered, so a crash loses none. */
void nx_streams_open_standard(void);

/* As fflush(NULL), for this node alone. */
int nx_streams_flush(void);

/* Frees the streams of a node that has ended, with whatever they still hold. */
void nx_streams_discard(nx_process *process);

void nx_libc_perror(const char *prefix);

#endif
