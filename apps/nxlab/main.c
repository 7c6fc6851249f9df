#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/menu.h"

static const lab_menu_item COMMANDS[] = {
    {"gossip", lab_gossip, "rank the all-gather strategies, and your own"},
    {"collective", lab_collective, "the same for broadcast, complete exchange and global sum"},
    {"sweep", lab_sweep, "run your program over node counts, settings and arguments"},
    {"report", lab_report, "say where a traced run's time went"},
    {"replay", lab_replay, "rerun a paper's experiments and judge its claims"},
    {"calibrate", lab_calibrate, "fit a machine profile to measured times"},
    {"validate", lab_validate, "compare the machines with published figures"},
    {"detect", lab_detect, "judge convergence detectors against the truth"},
    {"events", lab_events, "draw a fault script of nodes that leave, return and fail"},
    {0},
};

int main(int argc, char **argv)
{
    lab_exit_install();
    return lab_menu_run("nxlab", "COMMAND", "Experiments on the emulated hypercube.", COMMANDS,
                        argc, argv);
}
