/* Measurements of a machine, made with NX calls alone so that the real one could run them too.
 *
 * Every node calls a probe, and node 0 prints its table as CSV. */
#ifndef PROBE_H
#define PROBE_H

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

/* Every node calls it, and gets its clock at nearly the same moment. */
double probe_start_together(void);

/* The time since `start`, a reading of dclock, less what reading the clock costs. */
double probe_seconds_since(double start);

/* Every node calls it; node 0 gets the longest of the times. Unlike gdhigh, it keeps nodes that
 * are done from sending anything along routes that lead away from node 0. */
double probe_slowest(double seconds);

/* Prints on node 0 only. */
__attribute__((format(printf, 1, 2))) void probe_print(const char *format, ...);

#endif
