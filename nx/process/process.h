/* What a process of its own would give each node.
 *
 * Packed nodes share one C library. Each file here replaces the routines that keep one kind of
 * state in it, or that touch the world outside. They are replaced in every layout, so that the
 * layout cannot show. */
#ifndef NX_PROCESS_H
#define NX_PROCESS_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "nx/core/node.h"
#include "nx/process/floats.h"

enum {
    NX_STANDARD_COUNT = 3,
    NX_OPEN_MAX = 1024, /* what a node is told, whatever the host allows */
    NX_TIMER_COUNT = 3
};

/* The library's variables that a program can name. They are swapped at each switch. */
typedef struct {
    FILE *streams[NX_STANDARD_COUNT];
    char *option_argument;
    int option_index;
    int option_errors;
    int option_letter;
    int error_number;
    nx_float_state floats;
} nx_variables;

typedef struct nx_process {
    nx_variables variables;
    int argc;
    char **argv;
    char **environment; /* what nx_loadve gave it; else null */
    struct nx_descriptor *descriptors;
    int directory; /* a descriptor, if the node is packed and has called chdir; or 0 */
    struct nx_stream *streams;
    struct nx_exit_handler *exit_handlers;
    char **variables_read; /* its copies of the environment's entries */
    size_t variable_count;
    struct {
        hc_time due; /* or 0 */
        hc_time interval;
    } timers[NX_TIMER_COUNT];
    bool has_children;
    int32_t unwaited_children; /* of fork */
    bool has_nodes;            /* it is a controlling process, and has started some */
    bool has_sought_input;
    int64_t heap_bytes;
    int64_t most_heap_bytes;
    struct random_data random;
    int32_t random_table[32];
    char *random_state;
    struct drand48_data rand48;
    char *token_rest;
    char *const *option_words;
    int option_calls; /* since getopt last began */
    hc_time lap_time; /* when DTIME was last called */
    struct tm calendar;
    char date[32];
} nx_process;

static inline nx_process *nx_my_process(void)
{
    return nx_self()->process;
}

/* Defines what replaces the routine `name`. nx/libc/routines.h must list it. */
#define NX_LIBC(result, name, parameters)                                                          \
    result nx_libc_##name parameters;                                                              \
    result nx_libc_##name parameters

#endif
