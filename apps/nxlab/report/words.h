/* What the report calls things. Callers free what is not const. */
#ifndef LAB_WORDS_H
#define LAB_WORDS_H

#include "apps/nxlab/report/tally.h"

const char *lab_activity_name(const hc_timeline *trace, hc_activity activity);
const char *lab_call_name(const hc_timeline *trace, size_t call);

/* It continues "3 messages ...". */
const char *lab_fate_name(hc_message_fate fate);

/* "3.21 ms". */
char *lab_time_text(double nanoseconds);

/* "node 4 to node 6". */
char *lab_pair_name(int32_t from, int32_t to);

/* "node 4 to node 6 (70%), node 5 to node 14 (20%), node 0 to node 6 (5%) and 2 more". */
char *lab_users_text(const lab_channel_use *use);

/* "8 nodes of ipsc860", "8 nodes of delta, a wormhole mesh of 2 by 4". */
char *lab_machine_name(const hc_timeline *trace);

/* "node 3", "the host". */
char *lab_node_name(int32_t address);

/* "the channel from node 4 to node 6", "the port into node 0". */
char *lab_channel_name(const hc_timeline *trace, int32_t channel);

/* "1 message", "226,975 messages". With an empty noun, the number alone. */
char *lab_count_text(double count, const char *noun);

#endif
