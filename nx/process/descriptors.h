/* A node's table of file descriptors.
 *
 * Every number is the node's own, and 0 to 2 at first lead to nxrun. A node that is alone in its
 * process has the same numbers as the process, so routines that are not replaced work on them.
 * A packed node's stand for other numbers, and it cannot reach the board's or another node's. */
#ifndef NX_DESCRIPTORS_H
#define NX_DESCRIPTORS_H

#include <sys/types.h>

#include "nx/process/process.h"

typedef struct nx_descriptor {
    struct nx_descriptor *next; /* in rising order */
    int number;
    int real;   /* the process's number for it */
    int stream; /* if it leads to nxrun, which of its three */
    bool is_console;
    bool is_borrowed; /* `real` was the process's before the node began, and stays open */
    bool is_on_cfs;   /* transfers take the Concurrent File System's time */
    bool is_busy;     /* and one has moved its data, but not yet returned */
    bool closes_on_exec;
    bool is_async; /* its mode 0 was asked for as M_ASYNC */
    int32_t mode;  /* of setiomode */
} nx_descriptor;

/* Keeps the low numbers free for a node. Call it before a board's process opens anything. */
void nx_descriptors_reserve(void);

/* Gives the running node 0 to 2, and whatever else nxrun inherited. */
void nx_descriptors_start(void);
void nx_descriptors_discard(nx_process *process);

/* For a child of fork, whose 0 to 2 cannot lead to nxrun. */
void nx_descriptors_make_real(void);

/* Null if it is closed, or was opened by a routine that is not replaced, such as socket. */
nx_descriptor *nx_descriptor_of(int number);

/* The process's own number for a file. -1 for the console, and for what is closed. */
int nx_real_descriptor(int number);

bool nx_is_console(int number);

/* Makes what open has just returned the node's, and returns its number. Passes -1 through. */
int nx_descriptor_adopt(int real, bool is_on_cfs);

/* Takes it out of the table, and leaves the real one open. */
void nx_descriptor_disown(int real);

/* As fcntl's F_DUPFD, and as their namesakes. */
int nx_dup_from(int from, int least);
int nx_dup2(int from, int to);
int nx_close(int number);

/* Nodes can talk through files, so each use of one first waits until no node is earlier. This
 * takes no time, and leaves errno alone. */
void nx_take_turn(void);

/* Sets errno, and returns -1. */
int nx_failure(int error_number);

#endif
