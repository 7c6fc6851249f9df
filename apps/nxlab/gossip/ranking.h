/* Who wins a case, by how much, and why. Strategies go by their index, and -1 is none. */
#ifndef LAB_GOSSIP_RANKING_H
#define LAB_GOSSIP_RANKING_H

#include "apps/nxlab/gossip/comparison.h"

/* A lead of less is a tie. */
#define LAB_GOSSIP_TIE_PERCENT 1.0

extern const char *const lab_gossip_part_names[LAB_PARTS];

/* NAN if nothing ran. */
double lab_gossip_bound_with(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                             bool all_ports);
double lab_gossip_bound_of(const lab_gossip_comparison *self, const lab_gossip_case *problem);

/* The fastest but for `other`. `auto` only borrows another's time, so it wins only alone. */
int lab_gossip_best_but(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                        int other);
int lab_gossip_winner(const lab_gossip_comparison *self, const lab_gossip_case *problem);

/* Lists all, fastest first. Returns how many have a time; the others are last. */
size_t lab_gossip_order(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                        size_t *order);

/* How much less time it takes than the best of the others, in percent of that; or NAN. */
double lab_gossip_lead(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                       int strategy);

/* A draw has no draws of its own. */
size_t lab_gossip_draw_count(const lab_gossip_comparison *self);
const lab_gossip_case *lab_gossip_in_draw(const lab_gossip_comparison *self,
                                          const lab_gossip_case *problem, size_t draw);
size_t lab_gossip_draws_won(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                            int strategy);

/* Whether the winner is the same in every draw. */
bool lab_gossip_is_decided(const lab_gossip_comparison *self, const lab_gossip_case *problem);

/* The winner's name if that is decided. */
const char *lab_gossip_winner_name(const lab_gossip_comparison *self,
                                   const lab_gossip_case *problem);

/* The part of the time in which the winner gains most on the runner-up, or -1. */
int lab_gossip_reason(const lab_gossip_comparison *self, const lab_gossip_case *problem);

#endif
