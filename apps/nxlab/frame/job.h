/* One run or other command, and what came of it. jobs.h makes jobs and runs them. */
#ifndef LAB_JOB_H
#define LAB_JOB_H

#include "apps/nxlab/frame/run.h"
#include "hypercube/run/result.h"

/* A file name for a command's third output. */
#define LAB_JOB_EXTRA "/dev/fd/3"

enum {
    LAB_JOB_KILLED = 128
};

typedef struct {
    char **all; /* ends with null */
    size_t count;
} lab_words;

typedef struct {
    /* The caller may set these before the run. */
    double weight;       /* expected wall time against the others' (1); the heaviest start first */
    const char *folder;  /* to run in; null for the present one */
    double memory_bytes; /* if it needs much: such jobs together get half of the host's memory */

    int status;  /* an hc_status for a run; LAB_JOB_KILLED plus its number after a signal */
    char *out;   /* its standard output */
    char *err;   /* its standard error */
    char *extra; /* what it wrote to LAB_JOB_EXTRA */
    size_t extra_bytes;
    lab_result result;

    const void *twin; /* the job whose outcome this one shares, or null */
    lab_run run;      /* with no nodes for another command */
    lab_words settings;
    lab_words words; /* the program and its arguments */
    lab_words kept;  /* the strings of `run` */
} lab_job;

/* Copies the strings in `run`. */
lab_job *lab_job_create(lab_run run);

/* Adds one argument for the program, whatever it holds: no shell is involved. */
__attribute__((format(printf, 2, 3))) void lab_job_argument(lab_job *self, const char *format, ...);

/* Adds several, split at spaces after formatting. Not for paths or for a user's text. */
__attribute__((format(printf, 2, 3))) void lab_job_words(lab_job *self, const char *format, ...);

/* Changes the machine of a run, by "KEY=VALUE". */
__attribute__((format(printf, 2, 3))) void lab_job_set(lab_job *self, const char *format, ...);

/* What would do the same at a shell. The caller frees it. */
char *lab_job_command(const lab_job *self);

/* Unless the job succeeded, ends nxlab with its command and its standard error. */
void lab_job_require(const lab_job *self);

/* Why it failed, in one line. The caller frees it. */
char *lab_job_cause(const lab_job *self);

/* The text after "KEY=" on the next such line of a job's output, from `line` on. Null if there is
 * none, or if `line` is null. */
const char *lab_job_next_figure(const char *line, const char *key);

/* The number on that line, or NAN. */
double lab_job_first_figure(const char *line, const char *key);

/* The last figure that the program gave under `key`. NAN if there is none. */
double lab_job_figure(const lab_job *self, const char *key);

/* All of them, in order. The caller frees them. */
double *lab_job_figures(const lab_job *self, const char *key, size_t *count);

/* For a user's own program: the number after the last `label` in its output that has one, past any
 * blanks, '=' or ':'. The label must not be the end of a longer word. NAN if there is none. */
double lab_job_value(const lab_job *self, const char *label);

void lab_job_destroy(lab_job *self);

#endif
