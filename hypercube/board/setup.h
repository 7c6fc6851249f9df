/* The payload of HC_SETUP, alike on every board. */
#ifndef HC_SETUP_H
#define HC_SETUP_H

#include <linux/limits.h>

#include "hypercube/model/machine.h"

typedef struct {
    hc_machine machine;
    int64_t stack_bytes;
    int64_t alone;    /* the board will run one node and no other */
    int64_t tracing;  /* nodes send HC_SPAN */
    int64_t checking; /* nodes look for mistakes: see nx/checker/checker.h */
    int64_t lossy;    /* the fault script may drop a message */
    /* Unless 0, messages of this many bytes or more take their time, but leave the
     * receiver's buffer as it was. That is for a rerun of one that does not depend on them. */
    int64_t hollow_bytes;
    int64_t shares_heap; /* its node uses the process's malloc, which a library frees or watches */
    int64_t input_bytes; /* the size of standard input if that is a file, or -1 */
    hc_time time_limit;
    char cfs[PATH_MAX]; /* the directory that stands for /cfs, or empty */

    /* For a run that is repeated: see nx/process/shadow.h. */
    char shadow[PATH_MAX]; /* or empty */
    int64_t rerun;         /* 0 for the first */
} hc_board_setup;

#endif
