#include "hypercube/run/fit.h"

#include <stdlib.h>

/* The rest is for libraries, and for messages on their way. */
#define ROOM_BYTES ((int64_t)3584 << 20)

enum {
    LEAST_STACK_BYTES = 1 << 20,
    MARGIN_BYTES = 1280 << 10 /* guard pages, and the first region of a heap */
};

/* Heaps grow as they are used. One is left enough to make the node's data half its stack. */
static int64_t nodes_that_fit(const hc_executable *program, int64_t stack_bytes)
{
    int64_t data_bytes = hc_later(program->image_bytes, stack_bytes / 2);
    return hc_later(1, ROOM_BYTES / (stack_bytes + data_bytes + MARGIN_BYTES));
}

static int64_t divide_up(int64_t count, int64_t parts)
{
    return (count + parts - 1) / parts;
}

hc_fit hc_fit_of(const hc_run_config *config, const hc_executable *program, int32_t nodes)
{
    hc_fit fit = {config->boards, config->setup.stack_bytes};
    if (!program->is_32_bit) {
        return fit;
    }
    int64_t least = config->is_stack_fixed ? fit.stack_bytes : LEAST_STACK_BYTES;
    if (!config->listen) {
        fit.boards =
            (int32_t)hc_later(fit.boards, divide_up(nodes, nodes_that_fit(program, least)));
    }
    while (fit.stack_bytes > least &&
           nodes_that_fit(program, fit.stack_bytes) < divide_up(nodes, fit.boards)) {
        fit.stack_bytes /= 2;
    }
    return fit;
}

/* A host is taken to load programs of its own word size. */
static bool suits_32_bit_engine(const hc_run_config *config, const char *name)
{
    hc_error ignored;
    char *path = hc_executable_find(name, &ignored);
    const hc_executable *program = path ? hc_executable_open(path, &ignored) : NULL;
    free(path);
    return program && program->is_32_bit && (program->is_host || !program->obstacle) &&
           hc_fit_of(config, program, program->is_host ? 1 : config->engine.nodes).boards == 1;
}

bool hc_fit_wants_32_bit_engine(const hc_run_config *config)
{
    int64_t pending = config->engine.pending_limit_bytes;
    bool suits = config->load_count && !config->isolate && !config->listen && pending &&
                 pending <= hc_run_defaults().engine.pending_limit_bytes;
    for (size_t i = 0; suits && i < config->load_count; i++) {
        suits = suits_32_bit_engine(config, config->loads[i].command);
    }
    return suits;
}
