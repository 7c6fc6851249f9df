/* How a cube of 32-bit nodes is fitted into boards that have 4 GB of addresses each. */
#ifndef HC_FIT_H
#define HC_FIT_H

#include "hypercube/run/config.h"
#include "hypercube/run/executable.h"

typedef struct {
    int32_t boards;
    int64_t stack_bytes;
} hc_fit;

/* For `nodes` copies of `program`: what `config` asks for, if that fits. Otherwise stacks shrink,
 * unless the user has sized them, and then boards are added. */
hc_fit hc_fit_of(const hc_run_config *config, const hc_executable *program, int32_t nodes);

/* Whether the run's nodes would be packed beside the engine, if that were a 32-bit one. */
bool hc_fit_wants_32_bit_engine(const hc_run_config *config);

#endif
