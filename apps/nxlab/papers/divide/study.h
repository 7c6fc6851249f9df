/* The iPSC/2 and nCUBE/2 rows of Tables 1 to 4 in Gursoy and Kale, "High Level Support for
 * Divide-and-Conquer Parallelism", and our runs of them. Each profile's `speed` was fitted so that
 * one serial program takes the paper's time. Every other time is a prediction. */
#ifndef LAB_DIVIDE_STUDY_H
#define LAB_DIVIDE_STUDY_H

#include "apps/nxlab/replay/paper.h"

enum {
    ROWS = 7,
    SIZES = 6, /* cubes of 1, 2, 4 ... 32 nodes, by dimension */
    SIXTEEN_NODES = 4,
    BALANCERS = 4
};

typedef struct {
    int table;
    const char *program; /* ours */
    const char *options; /* that make it the paper's, where its defaults do not */
    const char *machine;
    bool same_work;      /* the paper says enough for times to compare, and not only speed-ups */
    bool prices_machine; /* the profile's speed is fitted to its serial time */
    double serial_seconds;
    double seconds[SIZES]; /* NAN where the paper has none */
} divide_row;

typedef struct {
    const lab_job *serial;
    const lab_job *parallel[SIZES][BALANCERS];
    double serial_seconds;
    double seconds[SIZES][BALANCERS]; /* NAN if not run */
} divide_result;

typedef struct {
    bool quick;
    divide_result results[ROWS];
} divide_study;

/* runs.c. The first balancer is the paper's, and the others are ours. */
extern const divide_row lab_divide_rows[ROWS];
extern const char *const lab_divide_balancers[BALANCERS];

/* The command of a row's serial run for a `balancer` of -1, or else of a parallel one. */
const char *lab_divide_command(const divide_row *row, int balancer);

/* Adds a row's serial run, and those on one size of cube with every balancer. */
void lab_divide_add_serial(divide_result *self, lab_jobs *jobs, const divide_row *row);
void lab_divide_add_size(divide_result *self, lab_jobs *jobs, const divide_row *row, int size);

/* Reads their times. A run that failed, or whose answer is not the serial one, ends nxlab. */
void lab_divide_collect(divide_result *self);

/* claims.c and figures.c. The runs must include 1 and 16 nodes, with every balancer. */
void lab_divide_claim(const void *study, lab_claims *claims);
size_t lab_divide_claim_of(const lab_table *times, size_t line);
extern const lab_section lab_divide_sections[];

#endif
