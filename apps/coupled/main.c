/* The setting of Szymanski, Shi and Prywes 1985: each node solves its own equations again and
 * again with its predecessors' last solutions, and tokens in those same messages stop them all.
 *
 * A node may be several steps ahead of its successor, so a message's type is its step. */
#include <assert.h>
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "apps/coupled/equations.h"
#include "apps/coupled/network.h"
#include "detect/detect_tokens.h"
#include "hypercube/support/random.h"
#include "kernels/program/program.h"

/* Enough for the slowest convergence and the longest script, a relapse, and the largest diameter.
 */
enum {
    LAST_SCRIPTED_STEP = 1000,
    MOST_STEPS = 4096
};

typedef struct {
    const char *graph_path;
    int rule;
    long diameter;
    long size;
    double tolerance;
    long seed;
    long converge_at;
    long relapse_at;
    double relapse_chance;
} settings;

typedef struct {
    network place;
    equations system;
    detect_tokens *tokens;
    char *outgoing; /* the unknowns, and then the token */
    char *incoming;
    long *send_ids;
    size_t value_bytes;
    size_t capacity;

    long steps;
    long sent;
    long received;
    long relapse_after; /* steps from this node's first convergence to a pretended relapse, or 0 */
    long first_converged;

    /* By step: the truth, which the tokens never see whole. */
    bool converged[MOST_STEPS];
    double end_times[MOST_STEPS];
} solver;

static void read_settings(settings *self, int argc, char **argv)
{
    *self = (settings){.diameter = DETECT_FIND_DIAMETER, .size = 8, .tolerance = 1e-9, .seed = 1};
    const program_option options[] = {
        {"graph", "FILE", "an edge such as '0 -> 1' on each line; without it, a directed ring",
         .text = &self->graph_path},
        {"rule", "NAME", "what the tokens carry", .choice = &self->rule,
         .choices = detect_rule_names},
        {"diameter", "D", "the graph's diameter or more; without it, the nodes find it",
         .integer = &self->diameter, .least = 0, .most = GRAPH_MOST_NODES},
        {"size", "N", "unknowns on each node", .integer = &self->size, .least = 1, .most = 256},
        {"tolerance", "X", "a node has converged when no unknown changes by this much",
         .real = &self->tolerance, .least = 1e-13, .most = 1},
        {"problem", "SEED", "picks the equations", .integer = &self->seed, .least = 0, .most = 2e9},
        {"converge-at", "STEP", "pretend that every node converges in this step",
         .integer = &self->converge_at, .least = 1, .most = LAST_SCRIPTED_STEP},
        {"relapse-at", "STEP", "pretend that node 0 is not converged in this step",
         .integer = &self->relapse_at, .least = 1, .most = LAST_SCRIPTED_STEP},
        {"relapse-chance", "P", "with this chance, pretend that a node relapses for one step",
         .real = &self->relapse_chance, .least = 0, .most = 1},
        {0}};
    program_parse(
        &(program_command){
            "coupled", NULL,
            "Solves linear systems that are coupled along a strongly connected directed graph,\n"
            "one on each node, and stops all nodes in the same step with no extra message.",
            options},
        argc, argv);
}

static long draw_relapse(const settings *run)
{
    hc_random random = {~((uint64_t)run->seed << 32 | (uint64_t)mynode())};
    if (hc_random_real(&random) >= run->relapse_chance) {
        return 0;
    }
    return 1 + (long)(hc_random_real(&random) * (double)numnodes());
}

static void set_up(solver *self, const settings *run)
{
    int me = (int)mynode();
    network_load(&self->place, run->graph_path, run->diameter);
    equations_set_up(&self->system, me, &self->place.predecessors, (int)run->size, run->seed);
    self->tokens =
        detect_tokens_create((detect_rule)run->rule, me, (int)numnodes(), (int)run->diameter);
    program_require(self->tokens, "no memory for the tokens");
    self->value_bytes = (size_t)run->size * sizeof(double);
    self->capacity = self->value_bytes + detect_tokens_capacity(self->tokens);
    self->outgoing = program_allocate(self->capacity, 1);
    self->incoming = program_allocate(self->capacity, 1);
    self->send_ids = program_allocate((size_t)self->place.successors.count, sizeof(long));
    self->relapse_after = draw_relapse(run);
}

static void tear_down(solver *self)
{
    equations_free(&self->system);
    detect_tokens_destroy(self->tokens);
    free(self->outgoing);
    free(self->incoming);
    free(self->send_ids);
}

static void receive_one(solver *self)
{
    crecv(self->steps, self->incoming, (long)self->capacity);
    long sender = infonode();
    int place = 0;
    while (self->place.predecessors.nodes[place] != sender) {
        place++;
    }
    memcpy(self->system.heard + place * self->system.size, self->incoming, self->value_bytes);
    detect_tokens_read(self->tokens, self->incoming + self->value_bytes);
    self->received++;
}

static void exchange(solver *self)
{
    const graph_list *successors = &self->place.successors;
    memcpy(self->outgoing, self->system.x, self->value_bytes);
    size_t bytes =
        self->value_bytes + detect_tokens_write(self->tokens, self->outgoing + self->value_bytes);
    for (int i = 0; i < successors->count; i++) {
        self->send_ids[i] =
            isend(self->steps, self->outgoing, (long)bytes, successors->nodes[i], 0);
        self->sent++;
    }
    for (int i = 0; i < self->place.predecessors.count; i++) {
        receive_one(self);
    }
    for (int i = 0; i < successors->count; i++) {
        msgwait(self->send_ids[i]);
    }
}

/* Whether this node counts as converged, once the options have had their say. */
static bool pretend(solver *self, const settings *run, bool converged)
{
    if (run->converge_at > 0) {
        converged = self->steps >= run->converge_at;
    }
    if (converged && self->first_converged == 0) {
        self->first_converged = self->steps;
    }
    bool scripted = mynode() == 0 && self->steps == run->relapse_at;
    bool drawn =
        self->relapse_after > 0 && self->steps == self->first_converged + self->relapse_after;
    return converged && !scripted && !drawn;
}

static void solve(solver *self, const settings *run)
{
    bool converged = false;
    do {
        self->steps++;
        exchange(self);
        converged = pretend(self, run, equations_solve(&self->system) < run->tolerance);
        assert(self->steps < MOST_STEPS);
        self->converged[self->steps] = converged;
        self->end_times[self->steps] = dclock();
    } while (!detect_tokens_step(self->tokens, converged));
}

/* The first step in which every node was converged, or MOST_STEPS. */
static long first_agreement(const solver *self)
{
    long agreed = 1;
    for (long offered = 0; offered != agreed;) {
        offered = agreed;
        while (agreed < MOST_STEPS && !self->converged[agreed]) {
            agreed++;
        }
        long work = 0;
        gihigh(&agreed, 1, &work);
    }
    return agreed;
}

/* Prints a number that should be the same on every node, or else its range. */
static void print_common(const char *keys, const char *label, long value)
{
    long ends[2] = {-value, value};
    long work[2];
    gihigh(ends, 2, work);
    if (mynode() == 0 && -ends[0] == ends[1]) {
        program_printf(keys, "%-21s%ld\n", label, value);
    } else if (mynode() == 0) {
        program_printf(keys, "%-21s%ld to %ld\n", label, -ends[0], ends[1]);
    }
}

static void report(const solver *self, const settings *run)
{
    long totals[3] = {self->place.diameter, self->sent, self->received};
    long work[3];
    gisum(totals, 3, work);
    print_common("- true_diameter", "true diameter", totals[0]);
    print_common("- diameter", run->diameter < 0 ? "diameter found" : "diameter given",
                 detect_tokens_diameter(self->tokens));
    long agreed = first_agreement(self);
    print_common("- all_converged", "all converged, step", agreed);
    print_common("- all_stopped", "all stopped, step", self->steps);
    print_common("- messages_sent", "messages sent", totals[1]);
    print_common("- messages_received", "messages received", totals[2]);
    double latest[3] = {self->end_times[agreed < self->steps ? agreed : self->steps],
                        self->end_times[self->steps], equations_error(&self->system)};
    gdhigh(latest, 3, (double[3]){0});
    if (mynode() == 0) {
        program_printf("delay", "delay                %.6f s\n", latest[1] - latest[0]);
        program_printf("largest_error", "largest error        %.3e\n", latest[2]);
    }
}

int main(int argc, char **argv)
{
    static solver self;
    settings run;
    read_settings(&run, argc, argv);
    set_up(&self, &run);
    solve(&self, &run);
    report(&self, &run);
    tear_down(&self);
    return 0;
}
