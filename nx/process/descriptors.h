/* A node's file descriptors.
 *
 * Numbers 0 to 2 are the node's own, and at first lead to nxrun. Any other is the real one.
 * Nodes can talk through files, so each use of one waits until the node is the earliest. */
#ifndef NX_DESCRIPTORS_H
#define NX_DESCRIPTORS_H

#include <sys/types.h>

#include "nx/process/process.h"

typedef struct nx_descriptor {
    struct nx_descriptor *next;
    int number;
    int real; /* if it leads to nxrun, which of its three streams */
    bool is_console;
    bool is_on_cfs; /* transfers take the Concurrent File System's time */
    int32_t mode;   /* of setiomode */
} nx_descriptor;

void nx_descriptors_open_standard(void);
void nx_descriptors_discard(nx_process *process);

/* For a child of fork: makes descriptors 0 to 2 of the process what they are for the node. */
void nx_descriptors_make_real(void);

/* Null for a descriptor that the node has not opened here, such as a pipe's. */
nx_descriptor *nx_descriptor_of(int number);

/* The process's own number for a file. -1 for the console, and for what is closed. */
int nx_real_descriptor(int number);

/* Makes a real descriptor the node's, and returns its number. Passes -1 through. */
int nx_descriptor_adopt(int real, bool is_on_cfs);

/* Returns when no node is earlier. Takes no time, and leaves errno alone. */
void nx_take_turn(void);

/* As their namesakes. */
ssize_t nx_read(int number, void *buffer, size_t bytes);
ssize_t nx_write(int number, const void *buffer, size_t bytes);
off64_t nx_lseek(int number, off64_t offset, int whence);
int nx_dup(int from);
int nx_dup2(int from, int to);
int nx_close(int number);

#endif
