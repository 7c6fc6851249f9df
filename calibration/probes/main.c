#include <cube.h>
#include <string.h>

#include "calibration/probes/probe.h"
#include "kernels/program/program.h"

static const struct {
    const char *name;
    void (*run)(const probe_settings *settings);
    long least_nodes;
} PROBES[] = {
    {"pingpong", probe_pingpong, 2},
    {"forced", probe_forced, 2},
    {"exchange", probe_exchange, 2},
    {"handler", probe_handler, 2},
    {"contention", probe_contention, 32},
    {"global", probe_global, 2},
    {"blas", probe_blas, 1},
    {"loops", probe_loops, 1},
    {"files", probe_files, 1},
};

static probe_settings settings = {.bytes = -1, .repeats = 10, .file = "/cfs/probe.tmp"};

static const program_option OPTIONS[] = {
    {"bytes", "N", "try this length of message alone", .integer = &settings.bytes, .least = 0,
     .most = 4000000},
    {"repeats", "N", "average over N turns of a loop", .integer = &settings.repeats, .least = 1,
     .most = PROBE_MOST_REPEATS},
    {"file", "PATH", "the scratch file of the files probe", .text = &settings.file},
    {0},
};

static const program_command COMMAND = {
    "probe",
    "PROBE",
    "Measures the machine that it runs on, and prints CSV. PROBE is one of:\n"
    "  pingpong    one-way time by length and hops, for nxlab calibrate\n"
    "  forced      the same with force types\n"
    "  exchange    two nodes send to each other at once\n"
    "  handler     a request, and its reply from an hrecv handler\n"
    "  contention  routes that share a channel, or only a node (32 to 128 nodes)\n"
    "  global      broadcast, gsync, gdsum and gcolx\n"
    "  blas        the rate of BLAS by length\n"
    "  loops       the rate of compiled loops, in single and double precision\n"
    "  files       the rates of cwrite and cread",
    OPTIONS,
};

int main(int argc, char **argv)
{
    int operand = program_parse(&COMMAND, argc, argv);
    if (operand + 1 != argc) {
        program_refuse("name one probe, such as pingpong; --help lists them");
    }
    for (size_t i = 0; i < sizeof PROBES / sizeof *PROBES; i++) {
        if (strcmp(argv[operand], PROBES[i].name) != 0) {
            continue;
        }
        if (numnodes() < PROBES[i].least_nodes) {
            program_refuse("%s needs at least %ld nodes; give nxrun a larger -n", PROBES[i].name,
                           PROBES[i].least_nodes);
        }
        PROBES[i].run(&settings);
        return 0;
    }
    program_refuse("there is no probe '%s'; --help lists them", argv[operand]);
}
