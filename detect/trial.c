#include "detect/trial.h"

#include <cube.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "kernels/wiring/wiring.h"

enum {
    MACHINE,
    CUBE,
    CHAIN
};
const char *const detect_trial_trees[] = {
    [MACHINE] = "machine", [CUBE] = "cube", [CHAIN] = "chain", NULL};

detect_trial detect_trial_defaults(void)
{
    detect_options options = detect_defaults();
    options.message_type = DETECT_TRIAL_CONTROL;
    return (detect_trial){.protocol = (int)options.protocol,
                          .wait = "auto",
                          .most_iterations = 1000000,
                          .options = options};
}

static int *make_tree(int tree)
{
    int nodes = (int)numnodes();
    int *parents = program_allocate((size_t)nodes, sizeof *parents);
    for (int node = 1; node < nodes; node++) {
        parents[node] = tree == CHAIN ? node - 1 : node & (node - 1);
    }
    return parents;
}

void detect_trial_begin(detect_trial *self)
{
    detect_options options = self->options;
    options.protocol = (detect_protocol)self->protocol;
    if (strcasecmp(self->wait, "auto") != 0) {
        options.wait_seconds = program_real("--wait, in seconds,", self->wait, 0, 1e3);
    }
    bool is_own = self->tree == MACHINE || (self->tree == CUBE && !wiring_of_machine().columns);
    int *parents = is_own ? NULL : make_tree(self->tree);
    options.parents = parents;
    self->detector = detect_create(&options);
    free(parents);
    self->truth = detect_truth_create();
    program_require(self->detector && self->truth, "no memory for the detector");
    self->start_time = dclock();
}

bool detect_trial_step(detect_trial *self, bool quiet)
{
    self->iterations++;
    detect_truth_note(self->truth, quiet);
    if (detect_step(self->detector, quiet)) {
        detect_truth_stop(self->truth);
        self->iterations_at_stop = self->iterations;
        return true;
    }
    if (self->iterations - self->iterations_at_stop >= self->most_iterations) {
        fprintf(stderr, "node %ld gives up after %ld iterations (--most-iterations): %s\n",
                mynode(), self->most_iterations,
                quiet ? "it is quiet, so another node is not, or the detector's message was lost"
                      : "it is not converging");
        exit(EXIT_FAILURE);
    }
    return false;
}

void detect_trial_end(detect_trial *self, double residual)
{
    double highest[2] = {dclock() - self->start_time, residual};
    double sums[2] = {(double)self->iterations, (double)detect_messages(self->detector)};
    double work[2];
    gdhigh(highest, 2, work);
    gdsum(sums, 2, work);
    detect_verdict verdict;
    bool judged = detect_truth_judge(self->truth, &verdict);
    program_require(judged, "no memory for the record of the nodes' states");
    if (mynode() == 0) {
        program_printf("detector", "detector          %s\n", detect_protocol_names[self->protocol]);
        program_printf("rounds", "rounds            %ld\n", verdict.detections);
        program_printf("false_detections", "false detections  %ld\n", verdict.false_detections);
        program_printf("mean_delay", "mean delay        %.6f s\n", verdict.delay_seconds);
        program_printf("control_messages", "control messages  %.0f\n", sums[1]);
        program_printf("iterations", "iterations        %.0f\n", sums[0]);
        program_printf("global_residual", "global residual   %.3e\n", highest[1]);
        program_printf("time", "time              %.6f s\n", highest[0]);
    }
    detect_destroy(self->detector);
    detect_truth_destroy(self->truth);
}
