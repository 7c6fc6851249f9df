/* The process of a running job, and the pipes that it writes to. */
#ifndef LAB_CHILD_H
#define LAB_CHILD_H

#include <poll.h>
#include <sys/types.h>

#include "apps/nxlab/frame/job.h"

/* Descriptors 1 to 3 of the child: standard output, standard error, and LAB_JOB_EXTRA, which
 * carries a run's result. */
enum {
    LAB_CHILD_PIPES = 3
};

typedef struct {
    lab_job *job; /* null when no process runs */
    pid_t pid;
    struct pollfd *pipes;
    struct {
        char *bytes;
        size_t length;
        size_t room;
    } output[LAB_CHILD_PIPES];
} lab_child;

/* Fills in LAB_CHILD_PIPES entries of `pipes`, for the caller to poll. */
void lab_child_start(lab_child *self, lab_job *job, struct pollfd *pipes);

/* Reads what poll has found. Returns true when the process has ended and its job is filled in. */
bool lab_child_read(lab_child *self);

#endif
