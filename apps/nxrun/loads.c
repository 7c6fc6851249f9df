#include "apps/nxrun/loads.h"

#include <argz.h>
#include <stdlib.h>

#include "apps/nxrun/program.h"

bool nxrun_loads_allow(const char *path, hc_error *error)
{
    const nxrun_program *program = nxrun_program_open(path, error);
    return program &&
           (!program->is_host ||
            hc_error_set(error, "%s is a host program; link it with -node to load it", path));
}

/* Puts the program's path before its name and arguments, and settles where it goes. */
static bool resolve(nxrun_load *load, int32_t nodes, hc_error *error)
{
    char *path = nxrun_program_find(load->command, error);
    const nxrun_program *program = path ? nxrun_program_open(path, error) : NULL;
    free(path);
    if (!program || (load->placed && !nxrun_loads_allow(program->path, error))) {
        return false;
    }
    argz_insert(&load->command, &load->command_bytes, load->command, program->path);
    load->address = program->is_host ? HC_HOST : load->address;
    return load->address < nodes || program->is_host ||
           hc_error_set(error, "--load: there is no node %d; the cube has nodes 0 to %d",
                        load->address, nodes - 1);
}

static bool overlap(int32_t one, int32_t other)
{
    return one == other ||
           (one != HC_HOST && other != HC_HOST && (one == HC_ANY || other == HC_ANY));
}

static bool resolve_all(const nxrun_options *options, hc_error *error)
{
    for (size_t i = 0; i < options->load_count; i++) {
        if (!resolve(&options->loads[i], options->engine.nodes, error)) {
            return false;
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (overlap(options->loads[earlier].address, options->loads[i].address)) {
                return hc_error_set(error, "%s and %s are loaded on the same node",
                                    options->loads[earlier].command, options->loads[i].command);
            }
        }
    }
    return true;
}

/* A host program chooses its own cube, so any node may come to exist. */
static bool check_debugged(const nxrun_options *options, hc_error *error)
{
    bool will_run = options->debugged == HC_NOBODY;
    for (size_t i = 0; i < options->load_count; i++) {
        will_run |= options->loads[i].address == HC_HOST;
    }
    if (will_run || options->debugged < options->engine.nodes) {
        return true;
    }
    return options->debugged == HC_HOST
               ? hc_error_set(error, "--gdb host: there is no host program")
               : hc_error_set(error, "--gdb: there is no node %d; the cube has nodes 0 to %d",
                              options->debugged, options->engine.nodes - 1);
}

bool nxrun_loads_resolve(const nxrun_options *options, hc_error *error)
{
    return resolve_all(options, error) && check_debugged(options, error);
}
