/* The trial program, linked with the user's files. */
#ifndef LAB_GOSSIP_PROGRAMS_H
#define LAB_GOSSIP_PROGRAMS_H

#include "apps/nxlab/gossip/comparison.h"

/* The one for the bundled strategies. */
const char *lab_gossip_bundled_program(const lab_gossip_comparison *self);

/* Sets the `program` and `strict` of the strategy in `file`. Refuses one that does not compile. */
void lab_gossip_build(const lab_gossip_comparison *self, const char *file,
                      lab_gossip_strategy *strategy);

/* What `program` prints for --list. */
const char *lab_gossip_listing(const lab_gossip_comparison *self, const char *program);

/* "nxlab gossip", or the like. */
const char *lab_gossip_command_name(const lab_gossip_comparison *self);

#endif
