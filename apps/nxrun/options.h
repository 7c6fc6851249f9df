/* nxrun's command line. */
#ifndef NXRUN_OPTIONS_H
#define NXRUN_OPTIONS_H

#include "hypercube/board/board.h"
#include "hypercube/engine/engine.h"
#include "hypercube/profile/profile.h"

/* How much faster or slower a seed may make a node. */
#define NXRUN_SEEDED_SPEED_SPREAD 0.05

/* A program to start at time 0. */
typedef struct {
    int32_t address; /* HC_ANY for every node */
    bool placed;     /* by --load; otherwise a host program goes to the host */
    char *command;   /* its name and arguments, each ended by a zero byte */
    size_t command_bytes;
} nxrun_load;

typedef struct {
    hc_engine_options engine;
    hc_board_setup setup;
    hc_profile *profile;
    nxrun_load *loads;
    size_t load_count;
    int32_t boards;
    const char *listen; /* where boards on other hosts connect, or null */
    char *launchers;    /* shell commands, each ended by a zero byte */
    size_t launcher_bytes;
    bool has_intervals; /* which the engine's observer counts */
    bool isolate;
    bool quiet;
    bool has_jitter;  /* the user has set it */
    int32_t explore;  /* how many seeds to try; 0 for a plain run */
    int32_t debugged; /* the address that runs under gdb, or HC_NOBODY */
    const char *stats;
    const char *trace;
    const struct nxrun_witness *witness; /* or null */
} nxrun_options;

/* Ends the process after --help and the like, and with a message on bad input.
 * The result lasts for the life of the process. */
nxrun_options *nxrun_options_read(int argc, char **argv);

#endif
