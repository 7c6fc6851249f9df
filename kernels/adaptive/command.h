/* What the bundled adaptive programs share: their options, their start and their report. */
#ifndef ADAPTIVE_COMMAND_H
#define ADAPTIVE_COMMAND_H

#include <stdio.h>

#include "kernels/adaptive/adaptive.h"

/* Rows for a table of program_option, which fill in the adaptive_options `options`. */
/* clang-format off */
#define ADAPTIVE_OPTION_ROWS(options)                                                              \
    {"checkpoint", "FILE", "save progress here, and resume from it if it exists",                  \
     .text = &(options).checkpoint},                                                               \
    {"checkpoint-every", "SECONDS", "virtual time between checkpoints",                            \
     .real = &(options).checkpoint_seconds, .least = 0, .most = 1e6},                              \
    {"patience", "SECONDS", "how long to wait when every worker has left",                         \
     .real = &(options).patience_seconds, .least = 1, .most = 1e6},                                \
    {"naive", NULL, "send every block of a unit, even those that the worker holds",                \
     .flag = &(options).naive},                                                                    \
    {"log", NULL, "print a line for each step that a node does", .flag = &(options).log}
/* clang-format on */

/* Returns on node 0 alone. The others work, and exit when node 0 does, for whatever reason. */
void adaptive_command_start(const char *name, adaptive_step step, const adaptive_options *options);

/* Unless the run finished, says why and exits: with 2 for a bad checkpoint, or else 1. */
void adaptive_command_check(const char *name, const adaptive_report *report);

void adaptive_command_print(const adaptive_report *report, FILE *stream);

#endif
