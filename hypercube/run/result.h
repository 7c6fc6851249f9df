/* What a run came to. */
#ifndef HC_RESULT_H
#define HC_RESULT_H

#include "hypercube/engine/engine.h"
#include "hypercube/run/executable.h"
#include "hypercube/run/intervals.h"

/* These are nxrun's exit statuses. */
typedef enum {
    HC_STATUS_SUCCESS,
    HC_STATUS_FAILURE,
    HC_STATUS_BAD_INPUT,
    HC_STATUS_DEADLOCK,
    HC_STATUS_OUT_OF_TIME
} hc_status;

typedef struct {
    int32_t address;
    hc_account account;
    hc_executable *program; /* its latest, or null */
    bool wrote_errors;      /* to standard error */
    hc_pending *pending;    /* in order of arrival */
    size_t pending_count;
} hc_node_result;

/* A node's warning, its failure, or its polling in vain. */
typedef struct {
    hc_record record; /* an HC_WARN, HC_EXIT or HC_POLLING; `site` is in `program` */
    hc_executable *program;
    char *text; /* the node's own words, or the name of its call */
} hc_remark;

typedef struct {
    hc_remark *all;
    size_t count;
} hc_remarks;

/* The latest global operation of a checked run, or the first on which the nodes disagreed. */
typedef struct {
    hc_record first; /* of the node that came first */
    hc_executable *program;
    char call[HC_CALL_NAME_BYTES];
    int32_t awaited;    /* nodes that have yet to come */
    hc_remarks dissent; /* each text is a call's name */
} hc_agreement;

typedef struct {
    hc_status status;
    hc_outcome outcome; /* HC_GOING if the run was broken off */
    hc_error breakage;  /* and then why, unless by a signal */
    hc_time end;
    int32_t nodes;
    hc_topology topology; /* like `nodes`, the last that a host asked for */
    /* The cube's nodes by number, then any other that had a program or a message. */
    hc_node_result *rows;
    size_t row_count;
    hc_account total; /* of messages and bytes sent, and of those dropped */
    double channel_wait_seconds;
    double own_port_wait_seconds;
    hc_remarks warnings;
    hc_remarks failures;   /* other than by exiting with status 2 */
    size_t failures_noted; /* those that a notice has already given */
    bool has_refused;      /* a node has exited with status 2 */
    hc_remarks mistakes;   /* that the nodes of a checked run found */
    hc_agreement agreement;
    hc_intervals intervals;
} hc_result;

/* Takes the rows, the totals and the status from an engine that has stopped. */
void hc_result_complete(hc_result *self, const hc_engine *engine);

/* Null if the host took no part. */
const hc_node_result *hc_result_host(const hc_result *self);

/* Copies `text`. */
void hc_remarks_add(hc_remarks *self, const hc_record *record, hc_executable *program,
                    const char *text);
void hc_remarks_clear(hc_remarks *self);

#endif
