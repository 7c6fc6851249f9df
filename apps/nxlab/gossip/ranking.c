#include "apps/nxlab/gossip/ranking.h"

#include <math.h>

#include "apps/nxlab/frame/draws.h"
#include "apps/nxlab/gossip/trial.h"

const char *const lab_gossip_part_names[LAB_PARTS] = {"start-up", "transfer", "blocked", "work"};

double lab_gossip_bound_with(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                             bool all_ports)
{
    const hc_machine *machine = hc_profile_machine(self->options.profile);
    hc_topology topology = hc_topology_of((hc_topology_kind)machine->topology, self->options.shape,
                                          (int32_t)problem->load.nodes);
    return lab_gossip_bound(machine, &topology, all_ports, problem->load);
}

double lab_gossip_bound_of(const lab_gossip_comparison *self, const lab_gossip_case *problem)
{
    return lab_gossip_bound_with(self, problem,
                                 hc_profile_machine(self->options.profile)->all_ports);
}

int lab_gossip_best_but(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                        int other)
{
    int best = -1;
    int automatic = -1;
    for (int s = 0; s < (int)self->strategy_count; s++) {
        if (problem->results[s].trouble || s == other) {
            continue;
        }
        if (lab_gossip_is_auto(&self->strategies[s])) {
            automatic = s;
        } else if (best < 0 || problem->results[s].seconds < problem->results[best].seconds) {
            best = s;
        }
    }
    return best < 0 && other < 0 ? automatic : best;
}

size_t lab_gossip_order(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                        size_t *order)
{
    size_t timed = 0;
    for (size_t s = 0; s < self->strategy_count; s++) {
        double seconds = problem->results[s].seconds;
        size_t place = s;
        for (; place > 0 && !isnan(seconds) &&
               !(problem->results[order[place - 1]].seconds <= seconds);
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = s;
        timed += isnan(seconds) ? 0 : 1;
    }
    return timed;
}

int lab_gossip_winner(const lab_gossip_comparison *self, const lab_gossip_case *problem)
{
    return lab_gossip_best_but(self, problem, -1);
}

double lab_gossip_lead(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                       int strategy)
{
    int rival = strategy < 0 ? -1 : lab_gossip_best_but(self, problem, strategy);
    if (rival < 0) {
        return NAN;
    }
    double own = problem->results[strategy].seconds;
    double theirs = problem->results[rival].seconds;
    return own == theirs ? 0 : theirs > 0 ? 100 * (1 - own / theirs) : NAN;
}

size_t lab_gossip_draw_count(const lab_gossip_comparison *self)
{
    return self->options.draw.number ? 0 : (size_t)self->options.draw.count;
}

const lab_gossip_case *lab_gossip_in_draw(const lab_gossip_comparison *self,
                                          const lab_gossip_case *problem, size_t draw)
{
    return &self->draws[draw].cases[problem - self->cases];
}

size_t lab_gossip_draws_won(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                            int strategy)
{
    size_t won = 0;
    for (size_t draw = 0; draw < lab_gossip_draw_count(self); draw++) {
        won += lab_gossip_winner(self, lab_gossip_in_draw(self, problem, draw)) == strategy;
    }
    return won;
}

bool lab_gossip_is_decided(const lab_gossip_comparison *self, const lab_gossip_case *problem)
{
    return lab_gossip_draws_won(self, problem, lab_gossip_winner(self, problem)) ==
           lab_gossip_draw_count(self);
}

const char *lab_gossip_winner_name(const lab_gossip_comparison *self,
                                   const lab_gossip_case *problem)
{
    int winner = lab_gossip_winner(self, problem);
    return !lab_gossip_is_decided(self, problem) ? LAB_UNDECIDED
           : winner < 0                          ? "none"
                                                 : self->strategies[winner].name;
}

int lab_gossip_reason(const lab_gossip_comparison *self, const lab_gossip_case *problem)
{
    int winner = lab_gossip_winner(self, problem);
    int second = lab_gossip_best_but(self, problem, winner);
    int reason = -1;
    double most = 0;
    for (int part = 0; second >= 0 && part < LAB_PARTS; part++) {
        double gain = problem->results[second].parts[part] - problem->results[winner].parts[part];
        reason = gain > most ? part : reason;
        most = fmax(most, gain);
    }
    return reason;
}
