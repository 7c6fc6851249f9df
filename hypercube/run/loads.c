#include "hypercube/run/loads.h"

#include <argz.h>
#include <stdlib.h>

#include "hypercube/run/executable.h"
#include "hypercube/support/memory.h"

bool hc_loads_allow(const char *path, uint16_t flags, hc_error *error)
{
    const hc_executable *program = hc_executable_open(path, error);
    return program &&
           (!program->is_host || flags & HC_ANY_PROGRAM ||
            hc_error_set(error, "%s is a host program; link it with -node to load it", path));
}

/* Puts the program's path before its name and arguments, and settles where it goes. */
static bool resolve(hc_load *load, int32_t nodes, hc_error *error)
{
    char *path = hc_executable_find(load->command, error);
    const hc_executable *program = path ? hc_executable_open(path, error) : NULL;
    free(path);
    if (!program || (load->placed && !hc_loads_allow(program->path, 0, error))) {
        return false;
    }
    argz_insert(&load->command, &load->command_bytes, load->command, program->path);
    bool is_for_host = program->is_host || (program->controls && !load->placed);
    load->address = is_for_host ? HC_HOST : load->address;
    return load->address < nodes || is_for_host ||
           hc_error_set(error, "--load: there is no node %d; the cube has nodes 0 to %d",
                        load->address, nodes - 1);
}

static bool overlap(int32_t one, int32_t other)
{
    return one == other ||
           (one != HC_HOST && other != HC_HOST && (one == HC_ANY || other == HC_ANY));
}

static bool resolve_all(const hc_run_config *config, hc_load *loads, hc_error *error)
{
    for (size_t i = 0; i < config->load_count; i++) {
        if (!resolve(&loads[i], config->engine.nodes, error)) {
            return false;
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (overlap(loads[earlier].address, loads[i].address)) {
                return hc_error_set(error, "%s and %s are loaded on the same node",
                                    loads[earlier].command, loads[i].command);
            }
        }
    }
    return true;
}

/* A host program chooses its own cube, so any node may come to exist. */
static bool check_debugged(const hc_run_config *config, const hc_load *loads, hc_error *error)
{
    bool will_run = config->debugged == HC_NOBODY;
    for (size_t i = 0; i < config->load_count; i++) {
        will_run |= loads[i].address == HC_HOST;
    }
    if (will_run || config->debugged < config->engine.nodes) {
        return true;
    }
    return config->debugged == HC_HOST
               ? hc_error_set(error, "--gdb host: there is no host program")
               : hc_error_set(error, "--gdb: there is no node %d; the cube has nodes 0 to %d",
                              config->debugged, config->engine.nodes - 1);
}

hc_load *hc_loads_resolve(const hc_run_config *config, hc_error *error)
{
    hc_load *loads = hc_allocate(config->load_count, sizeof *loads);
    for (size_t i = 0; i < config->load_count; i++) {
        const hc_load *given = &config->loads[i];
        loads[i] = (hc_load){.address = given->address, .placed = given->placed};
        argz_append(&loads[i].command, &loads[i].command_bytes, given->command,
                    given->command_bytes);
    }
    return resolve_all(config, loads, error) && check_debugged(config, loads, error) ? loads : NULL;
}
