/* A local search over schedules, with the emulator as the judge.
 *
 * It starts from even ones. Each generation is small changes to the best so far, and is timed as a
 * comparison of its own. Draws come from the seed and the case alone, so neither the other cases
 * nor the number of jobs can change what is found. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/gossip/found.h"
#include "apps/nxlab/gossip/ranking.h"
#include "apps/nxlab/gossip/trial.h"

/* For one case, in the units of lab_gossip_weight. */
#define EFFORT 1.2e6

/* A bundled strategy that is this near to the bound leaves nothing to look for. */
#define NEAR_ENOUGH 1.005

/* A schedule must gain more than this on a bundled strategy, since the cache moves a time by that.
 */
#define LEAST_GAIN 1.001

enum {
    GENERATION = 16,
    LEAST_TRIED = 3 * GENERATION,
    MOST_TRIED = 32 * GENERATION,
    PARENTS = 6,
    PATIENCE = 8, /* generations with no gain */
    ATTEMPTS = 50 /* for each child that must be new */
};

typedef struct {
    lab_schedule schedule;
    char *text;
    double seconds;
    size_t number;
} candidate;

typedef struct {
    const lab_gossip_comparison *comparison;
    const lab_gossip_case *problem;
    hc_random random;
    candidate *all; /* those that are timed come first, fastest first */
    size_t timed;
    size_t count;
} search;

static void propose(search *self, lab_schedule schedule)
{
    char *text = lab_schedule_text(&schedule);
    for (size_t i = 0; i < self->count; i++) {
        if (strcmp(self->all[i].text, text) == 0) {
            free(text);
            return;
        }
    }
    self->all = hc_grow(self->all, self->count, sizeof *self->all);
    self->all[self->count] = (candidate){schedule, text, INFINITY, self->count};
    self->count++;
}

static void propose_even(search *self)
{
    const lab_gossip_load *load = &self->problem->load;
    long root = lround(ceil(sqrt((double)load->nodes)));
    const gossip_phase patterns[] = {{GOSSIP_DIRECT, .size = 2},
                                     {GOSSIP_DIRECT, .size = 4},
                                     {GOSSIP_DIRECT, .size = 8},
                                     {GOSSIP_RING, .size = root},
                                     {GOSSIP_RING, .size = load->nodes}};
    for (size_t i = 0; i < 4 * sizeof patterns / sizeof *patterns; i++) {
        gossip_phase pattern = patterns[i / 4];
        pattern.forced = i % 2 ? GOSSIP_ALWAYS : GOSSIP_NEVER;
        pattern.notice = GOSSIP_MAX_NOTICE;
        propose(self, lab_schedule_even(load, pattern, i % 4 >= 2));
    }
}

/* A better parent is chosen more often. */
static void propose_children(search *self)
{
    const hc_machine *machine = hc_profile_machine(self->comparison->options.profile);
    for (int i = 0; i < GENERATION * ATTEMPTS && self->count < self->timed + GENERATION; i++) {
        double share = hc_random_real(&self->random);
        size_t parent = (size_t)(share * share * fmin(PARENTS, (double)self->timed));
        lab_schedule child = self->all[parent].schedule;
        do {
            lab_schedule_mutate(&child, &self->problem->load, machine->short_limit_bytes,
                                &self->random);
        } while (hc_random_real(&self->random) < 0.4);
        propose(self, child);
    }
}

static int fastest_first(const void *one, const void *other)
{
    const candidate *a = one;
    const candidate *b = other;
    return a->seconds != b->seconds ? (a->seconds > b->seconds) - (a->seconds < b->seconds)
                                    : (a->number > b->number) - (a->number < b->number);
}

static void time_the_new(search *self)
{
    lab_gossip_comparison *heat = hc_allocate(1, sizeof *heat);
    *heat = *self->comparison;
    heat->nodes = (lab_list){1, {self->problem->load.nodes}};
    heat->bytes = (lab_list){1, {self->problem->bytes}};
    heat->cases = NULL;
    heat->case_count = 1;
    heat->wants_pictures = false;
    heat->strategies_run = 0;
    heat->strategy_count = self->count - self->timed;
    heat->strategies = hc_allocate(heat->strategy_count + 1, sizeof *heat->strategies);
    candidate *fresh = self->all + self->timed;
    for (size_t i = 0; i < heat->strategy_count; i++) {
        heat->strategies[i] = (lab_gossip_strategy){
            .name = "search", .program = heat->program, .schedule = fresh[i].text};
    }
    lab_gossip_run(heat);
    for (size_t i = 0; i < heat->strategy_count; i++) {
        fresh[i].seconds = fmin(INFINITY, heat->cases->results[i].seconds);
    }
    free(heat->cases->results);
    free(heat->cases);
    free(heat->strategies);
    free(heat);
    qsort(self->all, self->count, sizeof *self->all, fastest_first);
    self->timed = self->count;
}

static lab_gossip_finding best_bundled(const lab_gossip_comparison *self,
                                       const lab_gossip_case *problem)
{
    lab_gossip_finding best = {.seconds = NAN};
    for (size_t s = 0; s < self->strategy_count; s++) {
        const lab_gossip_strategy *it = &self->strategies[s];
        if (!it->strict && !problem->results[s].trouble && !lab_gossip_is_auto(it) &&
            !(best.seconds <= problem->results[s].seconds)) {
            best =
                (lab_gossip_finding){.bundled = it->name, .seconds = problem->results[s].seconds};
        }
    }
    return best;
}

static void say(const search *self, const lab_gossip_finding *best, double bound, const char *verb)
{
    fprintf(stderr, "search: %" PRId64 " nodes, %" PRId64 " bytes: %zu schedules tried; %s %s",
            self->problem->load.nodes, self->problem->bytes, self->timed, verb,
            lab_seconds_text(best->seconds));
    fprintf(stderr, bound > 0 ? " (%s), %.2f times the bound\n" : " (%s)\n",
            best->bundled ? best->bundled : "new", best->seconds / bound);
}

static lab_gossip_finding search_case(const lab_gossip_comparison *comparison,
                                      const lab_gossip_case *problem)
{
    lab_gossip_finding best = best_bundled(comparison, problem);
    double bound = lab_gossip_bound_of(comparison, problem);
    if (isnan(bound) && problem->bytes == comparison->bytes.values[0]) {
        lab_refuse(
            "--search: no strategy ran on %" PRId64
            " nodes, and it needs one to start from; give other --strategies, or fewer --nodes",
            problem->load.nodes);
    }
    if (isnan(bound)) {
        return best;
    }
    uint64_t label = (uint64_t)problem->bytes << 16 | (uint64_t)problem->load.nodes;
    search self = {comparison, problem,
                   .random = {hc_random_mix((uint64_t)comparison->options.seed, label)}};
    double most = fmax(LEAST_TRIED, fmin(MOST_TRIED, EFFORT / lab_gossip_weight(problem)));
    double fastest = INFINITY;
    propose_even(&self);
    for (int idle = 0; idle < PATIENCE && self.count > self.timed && (double)self.timed < most &&
                       !(best.seconds <= NEAR_ENOUGH * bound);) {
        time_the_new(&self);
        idle = self.all->seconds * LEAST_GAIN < fastest ? 0 : idle + 1;
        fastest = self.all->seconds;
        if (isfinite(fastest) && !(fastest * (best.bundled ? LEAST_GAIN : 1) >= best.seconds)) {
            best = (lab_gossip_finding){NULL, self.all->schedule, fastest};
            if (comparison->case_count == 1) {
                say(&self, &best, bound, "best so far");
            }
        }
        if (problem->load.nodes > 1) {
            propose_children(&self);
        }
    }
    say(&self, &best, bound, "the best takes");
    for (size_t i = 0; i < self.count; i++) {
        free(self.all[i].text);
    }
    free(self.all);
    return best;
}

void lab_gossip_search(const lab_gossip_comparison *self, const char *file, const char *name)
{
    lab_gossip_finding *findings = hc_allocate(self->case_count, sizeof *findings);
    for (size_t i = 0; i < self->case_count; i++) {
        findings[i] = search_case(self, &self->cases[i]);
    }
    lab_gossip_write_found(self, findings, file, name);
    free(findings);
}
