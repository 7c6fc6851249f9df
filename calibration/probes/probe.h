/* Measurements of a machine, made with NX calls alone so that the real one could run them too.
 *
 * Every node calls a probe, and node 0 prints its table as CSV. */
#ifndef PROBE_H
#define PROBE_H

#include <stdbool.h>

enum {
    PROBE_MOST_REPEATS = 1000
};

typedef struct {
    long bytes; /* the only length to try, or -1 for the probe's own choice */
    long repeats;
    const char *file;
} probe_settings;

void probe_pingpong(const probe_settings *settings);
void probe_forced(const probe_settings *settings);
void probe_exchange(const probe_settings *settings);
void probe_handler(const probe_settings *settings);
void probe_contention(const probe_settings *settings);
void probe_global(const probe_settings *settings);
void probe_blas(const probe_settings *settings);
void probe_loops(const probe_settings *settings);
void probe_files(const probe_settings *settings);

/* Every node calls it, and all return at one moment, which each gets by its own clock. */
double probe_start_together(void);

/* The time since `start`, a reading of dclock, less what reading the clock costs. */
double probe_seconds_since(double start);

/* Every node calls it, and sends nothing until each awaited node has called it too, so that nodes
 * that are done do not delay transfers that are still timed. Node 0 must not be awaited. */
void probe_keep_quiet(bool awaited, long awaited_count);

/* Every node calls it, and gets the highest of the values. */
double probe_highest(double value);

/* Prints on node 0 only. */
__attribute__((format(printf, 1, 2))) void probe_print(const char *format, ...);

#endif
