/* One command and what came of it. jobs.h makes jobs and runs them. */
#ifndef LAB_JOB_H
#define LAB_JOB_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* A file name for a job's third output. */
#define LAB_JOB_EXTRA "/dev/fd/3"

enum {
    LAB_JOB_REFUSED = 2, /* these three are nxrun's statuses */
    LAB_JOB_DEADLOCK = 3,
    LAB_JOB_OUT_OF_TIME = 4,
    LAB_JOB_KILLED = 128
};

/* One run of a node program. What is left out is as nxrun has it. */
typedef struct {
    const char *program;
    int64_t nodes;
    const char *machine; /* null for the user's */
    const char *faults;
    const char *jitter;
    const char *cfs;
    const char *trace;
    bool seeded;
    int64_t seed;
    double time_limit_seconds;
    double interval_seconds; /* count the traffic of each stretch of this length */
    bool for_people;         /* the program is not asked for its figures */
} lab_run;

typedef struct {
    double messages;
    double channel_wait_seconds;
    double own_port_wait_seconds;
} lab_interval;

typedef struct {
    double seconds;
    double messages;
    double *compute_seconds; /* of each node */
    size_t node_count;
    lab_interval *intervals; /* up to the last that had any traffic */
    size_t interval_count;
} lab_result;

typedef struct {
    /* The caller may set these before the run. */
    double weight;       /* expected wall time against the others' (1); the heaviest start first */
    const char *folder;  /* to run in; null for the present one */
    bool brief_stats;    /* keep only the numbers of the whole run, to save memory */
    double memory_bytes; /* if it needs much: such jobs together get half of the host's memory */

    int status;    /* LAB_JOB_KILLED plus the signal's number if it was killed */
    char *out;     /* its standard output */
    char *err;     /* its standard error */
    json_t *stats; /* what nxrun --stats wrote, or null */
    char *extra;   /* anything else that it wrote to LAB_JOB_EXTRA, or null */
    size_t extra_bytes;

    lab_result result;
    bool wants_figures;
    size_t program_word;
    char **words; /* ends with null */
    size_t word_count;
    bool done;
} lab_job;

/* Adds one argument, whatever it holds: no shell is involved. */
__attribute__((format(printf, 2, 3))) void lab_job_argument(lab_job *self, const char *format, ...);

/* Adds several, split at spaces after formatting. Not for paths or for a user's text. */
__attribute__((format(printf, 2, 3))) void lab_job_words(lab_job *self, const char *format, ...);

/* Changes the machine of a run, by "KEY=VALUE". */
__attribute__((format(printf, 2, 3))) void lab_job_set(lab_job *self, const char *format, ...);

/* The last figure that the program gave under `key`. NAN if there is none. */
double lab_job_figure(const lab_job *self, const char *key);

/* All of them, in order. The caller frees them. */
double *lab_job_figures(const lab_job *self, const char *key, size_t *count);

/* Unless the job succeeded, ends nxlab with its command and its standard error. */
void lab_job_require(const lab_job *self);

/* Whether a line of a job's standard error is one of nxrun's warnings or notes. */
bool lab_job_is_remark(const char *line);

/* Why it failed, in one line. The caller frees it. */
char *lab_job_cause(const lab_job *self);

/* A number of the whole run in --stats, such as "virtual_seconds". NAN if there is none. */
double lab_job_stat(const lab_job *self, const char *key);

/* The number after the last `label` in its output that has one, past any blanks, '=' or ':'.
 * The label must not be the end of a longer word. NAN if there is none. */
double lab_job_value(const lab_job *self, const char *label);

void lab_job_destroy(lab_job *self);

#endif
