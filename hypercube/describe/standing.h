/* Where each node stood when a run stopped short. */
#ifndef HC_STANDING_H
#define HC_STANDING_H

#include "hypercube/describe/line.h"
#include "hypercube/run/result.h"

/* Says what each node waits for and what is pending there, or how it ended. */
void hc_describe_standing(const hc_reader *reader, const hc_result *result);

/* The same of one node. The caller frees it. */
char *hc_describe_node(const hc_node_result *row, hc_time end);

/* How a program ended, from its HC_EXIT. The caller frees it. */
char *hc_describe_ending(const hc_record *exit, const char *text, hc_executable *program);

/* As "type 8 from node 1 (800 bytes)". The caller frees it. */
char *hc_describe_pending(const hc_pending *message);

#endif
