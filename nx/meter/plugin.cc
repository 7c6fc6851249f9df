/* The GCC plugin that nxcc and nxf77 load. Read meter.h first.
 *
 * Its one pass runs as soon as a function has basic blocks, before any optimisation, so that what
 * it counts is the program as written and not what the host's compiler makes of it. */
#include "nx/meter/gcc.h"

#include <plugin-version.h>

#include "nx/meter/buffers.h"
#include "nx/meter/declarations.h"
#include "nx/meter/kinds.h"
#include "nx/meter/longs.h"
#include "nx/meter/meter.h"
#include "nx/meter/names.h"
#include "nx/meter/period.h"
#include "nx/meter/sweeps.h"
#include "nx/meter/system.h"
#include "nx/meter/table.h"
#include "nx/meter/trees.h"

int plugin_is_GPL_compatible;

namespace
{

const pass_data METER_PASS = {GIMPLE_PASS, "nxmeter", OPTGROUP_NONE, TV_NONE, PROP_cfg, 0, 0, 0, 0};

void transform(function *body)
{
    nx::succeed_at_end_of_main(body);
    nx::give_exit_a_status(body);
    nx::allow_varargs(body);
    nx::forget_promises(body);
    nx::warn_of_narrow_longs(body);
    nx::choose_widths(body);
    nx::note_own_routine(body->decl);
    nx::meter_function(body);
    nx::expose_buffers(body);
    nx::fit_fortran_calls(body);
    nx::allow_trampolines(body);
}

/* OpenMP has just made a function of each parallel region, and no early pass will visit those. */
void transform_regions()
{
    static std::set<unsigned> done;
    cgraph_node *node;
    FOR_EACH_FUNCTION(node)
    {
        function *body = DECL_STRUCT_FUNCTION(node->decl);
        if (node->parallelized_function && body && body->cfg &&
            done.insert(DECL_UID(node->decl)).second) {
            push_cfun(body);
            transform(body);
            cleanup_tree_cfg();
            cgraph_edge::rebuild_edges();
            pop_cfun();
        }
    }
}

struct meter_pass : gimple_opt_pass {
    meter_pass() : gimple_opt_pass(METER_PASS, g)
    {
    }

    unsigned execute(function *body) override
    {
        if (seen_error() || nx::is_library_wrapper(body->decl)) {
            return 0;
        }
        transform(body);
        if (flag_openmp || flag_openacc) {
            transform_regions();
        }
        return TODO_cleanup_cfg;
    }
};

/* GCC folds expressions as it reads them, but only when optimising: x / 4 becomes x * 0.25, and two
 * tests become one. So even with -O0 it is told to optimise until the counting is done. */
int chosen_level;

void at_start_of_file(void *, void *)
{
    chosen_level = optimize;
    optimize = MAX(optimize, 1);
    nx::describe_routines_by_symbol();
}

void on_declaration(void *declaration, void *)
{
    nx::allow_redeclaration(static_cast<tree>(declaration));
    nx::keep_system_layout(static_cast<tree>(declaration));
}

void before_definition(void *function, void *)
{
    nx::allow_old_definition(static_cast<tree>(function));
}

void on_definition(void *function, void *)
{
    nx::share_errno(static_cast<tree>(function));
    nx::accept_definition(static_cast<tree>(function));
}

void before_optimising(void *, void *)
{
    optimize = chosen_level;
    nx::end_redeclarations();
}

void at_end_of_file(void *, void *)
{
    nx::note_traditional_macros();
    if (asm_out_file) {
        nx::write_table(asm_out_file);
        nx::write_aliases(asm_out_file);
        nx::write_misfits(asm_out_file);
    }
}

} // namespace

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version)
{
    if (strcmp(version->basever, gcc_version.basever) != 0) {
        error("the meter was built for GCC %s, and this is GCC %s; build nxcube again",
              gcc_version.basever, version->basever);
        return 1;
    }
    for (int i = 0; i < plugin->argc; i++) {
        nx::vectorises = strcmp(plugin->argv[i].key, "vect") == 0;
    }
    const char *name = plugin->base_name;
    register_pass_info pass = {new meter_pass, "ompexp", 1, PASS_POS_INSERT_AFTER};
    register_callback(name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
    register_callback(name, PLUGIN_REGISTER_GGC_ROOTS, nullptr,
                      const_cast<ggc_root_tab *>(nx::kept_roots));
    register_callback(name, PLUGIN_START_UNIT, at_start_of_file, nullptr);
    register_callback(name, PLUGIN_FINISH_DECL, on_declaration, nullptr);
    register_callback(name, PLUGIN_START_PARSE_FUNCTION, before_definition, nullptr);
    register_callback(name, PLUGIN_PRE_GENERICIZE, on_definition, nullptr);
    register_callback(name, PLUGIN_ALL_IPA_PASSES_START, before_optimising, nullptr);
    register_callback(name, PLUGIN_FINISH_UNIT, at_end_of_file, nullptr);
    return 0;
}
