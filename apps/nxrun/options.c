#include "apps/nxrun/options.h"

#include <argp.h>
#include <argz.h>
#include <error.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "apps/nxrun/twin.h"
#include "hypercube/profile/switches.h"
#include "hypercube/profile/units.h"
#include "hypercube/run/remote.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/values.h"

const char *argp_program_version = "nxrun (nxcube) " HC_VERSION;

enum {
    MOST_RERUNS = 1000000,
    LEAST_STACK_BYTES = 64 << 10,
    MOST_STACK_BYTES = 1 << 30
};

enum {
    SET = 256,
    SHAPE,
    COLUMNS,
    SHOW_PROFILE,
    DRAW,
    UNCERTAINTY,
    BOARDS,
    LISTEN,
    LAUNCHER,
    ISOLATE,
    STACK,
    STATS_INTERVAL,
    STATS,
    TRACE,
    CHECK,
    EXPLORE,
    GDB,
    TIME_LIMIT,
    PENDING,
    FAULTS,
    SEED,
    JITTER,
    CFS,
    LOAD,
    LOAD_ARGUMENT,
    SHORTEN_HORIZONS,
    SPREAD_AFTER
};

static const struct argp_option OPTIONS[] = {
    {NULL, 0, NULL, 0, "The machine:", 1},
    {"nodes", 'n', "NODES", 0, "How many nodes, from 1 to 8192 (default 8)", 0},
    {"dimension", 'd', "DIM", 0, "The size of the cube, as 2 to this power", 0},
    {"shape", SHAPE, "ROWSxCOLUMNS", 0, "The size and shape of a mesh or torus, as in 16x32", 0},
    {"machine", 'm', "NAME_OR_FILE", 0,
     "ipsc860 (the default), ipsc2, delta, paragon, ncube2, ideal, lan, wan, or a profile of your "
     "own",
     0},
    {"set", SET, "KEY=VALUE", 0, "Change a value of the profile, as in alpha_short=50us", 0},
    {"show-profile", SHOW_PROFILE, NULL, 0, "Print the profile, with every key, and stop", 0},
    {"draw", DRAW, "K/DRAWS", 0, "Use the Kth of the machines that --uncertainty DRAWS tries", 0},
    {"cfs", CFS, "DIR", 0, "The directory that programs see as /cfs", 0},
    {NULL, 0, NULL, 0, "The run:", 2},
    {"time-limit", TIME_LIMIT, "SECONDS", 0, "Stop at this virtual time", 0},
    {"pending", PENDING, "BYTES", 0, "Memory for unreceived messages (default 2G; 0: any)", 0},
    {"faults", FAULTS, "FILE", 0, "Play a fault script", 0},
    {"seed", SEED, "N", 0, "Disturb the timing, in the same way for the same N", 0},
    {"jitter", JITTER, "TIME", 0, "The most by which a seed delays a message", 0},
    {"load", LOAD, "NODE:PROGRAM", 0, "Start a program on one node, or on 'all'", 0},
    {"load-arg", LOAD_ARGUMENT, "WORD", 0, "An argument for the last --load", 0},
    {NULL, 0, NULL, 0, "What you are told:", 3},
    {"stats", STATS, "FILE", 0, "Write times and traffic, by node, as JSON", 0},
    {"stats-interval", STATS_INTERVAL, "SECONDS", 0, "Add the traffic of each such interval", 0},
    {"trace", TRACE, "FILE", 0, "Record the run, as .json (Perfetto, nxlab report) or .paje", 0},
    {"check", CHECK, NULL, 0, "Find misuse of NX, such as a buffer that is read before its wait",
     0},
    {"explore", EXPLORE, "N", 0,
     "Find races: rerun under N other timings, and once without buffers, and say what differs", 0},
    {"uncertainty", UNCERTAINTY, "DRAWS", 0,
     "Rerun on this many plausible machines, and say how far the time moves, and why", 0},
    {"gdb", GDB, "NODE", 0, "Run this node, or 'host', under gdb", 0},
    {"quiet", 'q', NULL, 0, "Leave out the closing line, and notes", 0},
    {NULL, 0, NULL, 0, "The layout, which never changes a result:", 4},
    {"boards", BOARDS, "N", 0, "Spread the nodes over N processes (default: as many as save time)",
     0},
    {"listen", LISTEN, "HOST[:PORT]", 0, "Take the boards over TCP, at this address of ours", 0},
    {"launcher", LAUNCHER, "COMMAND", 0,
     "Start those boards with COMMAND, such as 'mpirun -n 4' or 'ssh HOST'; may be repeated", 0},
    {"isolate", ISOLATE, NULL, 0, "Give each node a process of its own", 0},
    {"stack", STACK, "BYTES", 0, "The size of each node's stack (default 16M)", 0},
    {NULL, 'h', NULL, OPTION_HIDDEN, NULL, 0},
    {"columns", COLUMNS, "N", OPTION_HIDDEN, "For -sz: a shape that a cube or a ring ignores", 0},
    {"shorten-horizons", SHORTEN_HORIZONS, "SEED", OPTION_HIDDEN, "For testing the engine", 0},
    {"spread-after", SPREAD_AFTER, "BATCHES", OPTION_HIDDEN, "For testing the layout", 0},
    {0}};

static const char SUMMARY[] =
    "Runs an NX program on an emulated Intel iPSC/860, and says how long it would have taken.\v"
    "PROGRAM is a node or host program that nxcc, nxf77 or nxdc has linked. A bare name also finds "
    "the bundled programs, such as jacobi.\n\n"
    "Exit status: 0 success, 1 a node failed, --check found a mistake or --explore a difference, "
    "2 bad usage or input, 3 deadlock, 4 time limit.";

static void require(bool condition, const char *option, const hc_error *reason)
{
    if (!condition) {
        error(HC_STATUS_BAD_INPUT, 0, "%s%s", option, reason->text);
    }
}

static uint64_t whole_number(const char *option, const char *text, uint64_t least, uint64_t most)
{
    uint64_t value = 0;
    if (!hc_parse_whole(text, least, most, &value)) {
        error(HC_STATUS_BAD_INPUT, 0,
              "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", option, least,
              most, text);
    }
    return value;
}

static hc_time time_of(const char *option, const char *text, hc_time bare_unit)
{
    hc_time time = 0;
    hc_error reason;
    require(hc_parse_time(text, bare_unit, &time, &reason), option, &reason);
    return time;
}

static int64_t bytes_of(const char *option, const char *text)
{
    int64_t bytes = 0;
    hc_error reason;
    require(hc_parse_bytes(text, &bytes, &reason), option, &reason);
    return bytes;
}

static int64_t stack_bytes_of(const char *text)
{
    int64_t bytes = bytes_of("--stack: ", text);
    if (bytes < LEAST_STACK_BYTES || bytes > MOST_STACK_BYTES) {
        error(HC_STATUS_BAD_INPUT, 0, "--stack takes a size from 64K to 1G, not '%s'", text);
    }
    return bytes;
}

static hc_shape shape_of(const char *text)
{
    hc_shape shape = {0};
    hc_error problem;
    if (!hc_shape_parse(text, &shape, &problem)) {
        error(HC_STATUS_BAD_INPUT, 0, "--shape %s", problem.text);
    }
    return shape;
}

static hc_draw draw_of(const char *text)
{
    hc_draw draw;
    hc_error reason;
    require(hc_draw_parse(text, &draw, &reason), "--draw: ", &reason);
    return draw;
}

static char *endpoint_of(const char *address)
{
    hc_error reason;
    char *endpoint = hc_remote_endpoint(address, &reason);
    require(endpoint, "--listen ", &reason);
    return endpoint;
}

static void find_directory(const char *path, char *found)
{
    struct stat status;
    if (!realpath(path, found) || stat(found, &status) != 0) {
        error(HC_STATUS_BAD_INPUT, errno, "--cfs %s", path);
    } else if (!S_ISDIR(status.st_mode)) {
        error(HC_STATUS_BAD_INPUT, ENOTDIR, "--cfs %s", path);
    }
}

static void read_load(hc_run_config *self, char *text)
{
    const char *place = strsep(&text, ":");
    if (!text) {
        error(HC_STATUS_BAD_INPUT, 0, "--load takes NODE:PROGRAM or all:PROGRAM, not '%s'", place);
    }
    bool all = strcmp(place, "all") == 0;
    hc_run_add_load(self,
                    all ? HC_ANY : (int32_t)whole_number("--load", place, 0, HC_MAX_NODES - 1),
                    true, text);
}

static error_t read_option(int key, char *value, struct argp_state *state)
{
    nxrun_request *request = state->input;
    hc_run_config *self = &request->run;
    switch (key) {
    case 'n':
        self->engine.nodes = (int32_t)whole_number("-n", value, 1, HC_MAX_NODES);
        request->has_count = true;
        break;
    case 'd':
        self->engine.nodes = 1 << whole_number("-d", value, 0, HC_MAX_DIMENSION);
        request->has_count = true;
        break;
    case SHAPE:
        self->engine.shape = shape_of(value);
        if (!request->has_count) {
            self->engine.nodes = self->engine.shape.rows * self->engine.shape.columns;
        }
        break;
    case COLUMNS:
        request->columns = (int32_t)whole_number("--columns", value, 1, HC_MAX_NODES);
        break;
    case 'm':
        request->machine = value;
        break;
    case SET:
        request->settings[request->setting_count++] = value;
        break;
    case 'h':
        argp_state_help(state, stdout, ARGP_HELP_STD_HELP);
        break;
    case SHOW_PROFILE:
        request->shows_profile = true;
        break;
    case DRAW:
        request->draw = draw_of(value);
        break;
    case UNCERTAINTY:
        request->uncertainty =
            (int32_t)whole_number("--uncertainty", value, HC_LEAST_DRAWS, HC_MOST_DRAWS);
        break;
    case CFS:
        find_directory(value, self->setup.cfs);
        break;
    case TIME_LIMIT:
        self->engine.time_limit = time_of("--time-limit: ", value, HC_SECOND);
        break;
    case PENDING:
        self->engine.pending_limit_bytes = bytes_of("--pending: ", value);
        break;
    case FAULTS:
        request->faults = value;
        break;
    case SEED:
        self->engine.disturbance.seed = whole_number("--seed", value, 0, UINT64_MAX);
        request->seeded = true;
        break;
    case JITTER:
        request->jitter = time_of("--jitter: ", value, 0);
        break;
    case LOAD:
        read_load(self, value);
        break;
    case LOAD_ARGUMENT:
        if (!self->load_count) {
            error(HC_STATUS_BAD_INPUT, 0, "--load-arg must follow a --load");
        }
        hc_run_add_argument(self, value);
        break;
    case STATS_INTERVAL:
        self->interval = time_of("--stats-interval: ", value, HC_SECOND);
        request->has_intervals = true;
        break;
    case STATS:
        request->stats = value;
        break;
    case TRACE:
        request->trace = value;
        break;
    case CHECK:
        self->setup.checking = true;
        break;
    case EXPLORE:
        request->explore = (int32_t)whole_number("--explore", value, 1, MOST_RERUNS);
        break;
    case GDB:
        self->debugged = strcmp(value, "host") == 0
                             ? HC_HOST
                             : (int32_t)whole_number("--gdb", value, 0, HC_MAX_NODES - 1);
        break;
    case 'q':
        self->quiet = true;
        break;
    case BOARDS:
        self->boards = (int32_t)whole_number("--boards", value, 1, HC_MAX_NODES);
        self->may_spread = false;
        break;
    case LISTEN:
        self->listen = endpoint_of(value);
        break;
    case LAUNCHER:
        argz_add(&self->launchers, &self->launcher_bytes, value);
        break;
    case ISOLATE:
        self->isolate = true;
        break;
    case STACK:
        self->setup.stack_bytes = stack_bytes_of(value);
        self->is_stack_fixed = true;
        break;
    case SPREAD_AFTER:
        self->spread_after = (int32_t)whole_number("--spread-after", value, 1, INT32_MAX);
        break;
    case SHORTEN_HORIZONS:
        self->engine.horizon_seed = whole_number("--shorten-horizons", value, 1, UINT64_MAX);
        break;
    case ARGP_KEY_ARG:
        hc_run_add_load(self, HC_ANY, false, value);
        while (state->next < state->argc) {
            hc_run_add_argument(self, state->argv[state->next++]);
        }
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static _Noreturn void show_profile(const hc_profile *profile)
{
    hc_profile_write(profile, stdout);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        error(HC_STATUS_FAILURE, errno, "cannot write the profile");
    }
    exit(HC_STATUS_SUCCESS);
}

nxrun_request nxrun_options_read(int argc, char **argv)
{
    static const struct argp parser = {
        .options = OPTIONS, .parser = read_option, .args_doc = "PROGRAM [ARG...]", .doc = SUMMARY};
    nxrun_request self = {.run = hc_run_defaults(), .machine = "ipsc860", .jitter = -1};
    self.run.may_spread = true;
    self.settings = hc_allocate((size_t)argc, sizeof *self.settings);
    argp_err_exit_status = HC_STATUS_BAD_INPUT;
    /* Some options are cut up as they are read. */
    char **words = hc_allocate((size_t)argc + 1, sizeof *words);
    for (int i = 0; i < argc; i++) {
        words[i] = hc_format("%s", argv[i]);
    }
    argp_parse(&parser, argc, words, ARGP_IN_ORDER, NULL, &self);
    nxrun_twin_take_over(&self.run, argv);
    hc_error reason;
    require(hc_run_load_machine(&self.run, self.machine, self.settings, &reason), "", &reason);
    hc_run_use_draw(&self.run, self.draw);
    if (self.shows_profile) {
        show_profile(self.run.profile);
    }
    require(nxrun_request_complete(&self, &reason), "", &reason);
    return self;
}
