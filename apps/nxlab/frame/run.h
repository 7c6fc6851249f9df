/* One run of a node program, as nxlab asks for it, and what it comes to. */
#ifndef LAB_RUN_H
#define LAB_RUN_H

#include <stdio.h>

#include "hypercube/model/shape.h"
#include "hypercube/profile/draw.h"
#include "hypercube/run/config.h"

/* What is left out is as nxrun has it. */
typedef struct {
    const char *program; /* or null, if it will be the job's first word */
    int64_t nodes;
    hc_shape shape;      /* 0 by 0 for the user's, or else the usual one */
    const char *machine; /* null for the user's */
    hc_draw draw;        /* jobs.h sets it */
    const char *faults;
    const char *cfs;
    const char *trace;
    bool seeded;
    int64_t seed;
    bool has_jitter;
    hc_time jitter;
    bool has_time_limit;
    hc_time time_limit;
    int64_t hollow_bytes; /* see hc_board_setup */
    bool for_people;      /* the program is not asked for its figures */
    /* If not null, is called in the run's process to give it an observer. Not with a trace. */
    void (*watch)(hc_run_config *config, const void *watching);
    const void *watching;
} lab_run;

/* All zero for a process that made no run, or died in it. */
typedef struct {
    double seconds;
    double messages;
    bool trace_lost;
    size_t node_count;
    double *compute_seconds; /* of each node */
    char *cause;             /* of a failure, with its details on indented lines; or "" */
    char *warnings;          /* a line for each, as nxrun prints it */
} lab_result;

/* Makes the run, in a process forked for it. `settings` and `words` end with null; the words are
 * the program and its arguments. Sends the result to `parent`, and returns nxrun's status. */
int lab_run_make(const lab_run *self, char *const *settings, char *const *words, FILE *parent);

/* The result in what was sent. It points into `bytes`, which are aligned as by malloc. */
lab_result lab_result_of(char *bytes, size_t length);

#endif
