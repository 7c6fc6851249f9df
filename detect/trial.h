/* What the bundled programs share: a detector chosen on the command line, and its verdict.
 * Failures end the program, as in kernels/program. */
#ifndef DETECT_TRIAL_H
#define DETECT_TRIAL_H

#include "detect/detect.h"
#include "detect/detect_truth.h"
#include "kernels/program/program.h"

/* The message types, which fault scripts name. */
enum {
    DETECT_TRIAL_DATA = 1,    /* may be lost */
    DETECT_TRIAL_CONTROL = 2, /* the detector's; it also uses 3, as it starts and ends */
    DETECT_TRIAL_FINAL = 4    /* the values after a stop, for the true residual */
};

typedef struct {
    int protocol;
    int tree;
    const char *wait;
    long most_iterations;
    detect_options options;
    detect *detector;
    detect_truth *truth;
    long iterations;
    long iterations_at_stop;
    double start_time;
} detect_trial;

extern const char *const detect_trial_trees[];

/* clang-format off */
/* Rows for a table of program_option. */
#define DETECT_TRIAL_OPTIONS(trial)                                                                \
    {"detector", "NAME", "the protocol", .choice = &(trial).protocol,                              \
     .choices = detect_protocol_names},                                                            \
    {"quiet-iterations", "N", "how many in a row make a node converged",                           \
     .integer = &(trial).options.quiet_iterations, .least = 1, .most = 1e6},                       \
    {"wait", "SECONDS", "how long agreement must last, or auto", .text = &(trial).wait},           \
    {"delay", "SECONDS", "added to each hop of an automatic wait",                                 \
     .real = &(trial).options.delay_seconds, .least = 0, .most = 1e3},                             \
    {"tree", "SHAPE", "the spanning tree", .choice = &(trial).tree,                                \
     .choices = detect_trial_trees},                                                               \
    {"most-iterations", "N", "give up on a detection after this many",                             \
     .integer = &(trial).most_iterations, .least = 1, .most = 2e9}
/* clang-format on */

detect_trial detect_trial_defaults(void);

/* Every node calls it, after program_parse. The reported time starts here. */
void detect_trial_begin(detect_trial *self);

/* As detect_step, and records the truth. */
bool detect_trial_step(detect_trial *self, bool quiet);

/* Every node calls it with its own final residual, and node 0 prints the verdict. */
void detect_trial_end(detect_trial *self, double residual);

#endif
