/* A trace's time, added up by node, by call and by channel. Sums are nanoseconds. */
#ifndef LAB_TALLY_H
#define LAB_TALLY_H

#include "hypercube/trace/critical_path.h"

/* Of a node, of a call, or of the whole run. A call has the computing that comes before it. */
typedef struct {
    double spent[HC_ACTIVITIES];
    double on_path[HC_ACTIVITIES];
    double messages; /* sent */
    double bytes;
} lab_account;

/* All that one node sent to another. */
typedef struct {
    int32_t from;
    int32_t to;
    double messages;
    double bytes;
    uint32_t call; /* that sent the longest of them */
} lab_pair;

enum {
    LAB_NAMED_USERS = 3
};

/* The messages of one pair on one channel. */
typedef struct {
    int32_t from;
    int32_t to;
    double busy;
} lab_user;

typedef struct {
    lab_user users[LAB_NAMED_USERS]; /* the heaviest first */
    int32_t user_count;              /* named or not */
    double busy;                     /* for as long as its data would take at its full rate */
    double waited;                   /* by all messages */
    double on_path;
    double messages;
} lab_channel_use;

typedef struct {
    const hc_timeline *trace;
    hc_critical_path path;
    double path_messages;
    double path_bytes;
    bool path_has_handshakes;
    double in_earlier_shapes;
    double fates[HC_FATES];
    size_t first_of_fate[HC_FATES]; /* among the trace's messages */
    lab_pair *pairs;                /* by sender, then receiver */
    size_t pair_count;
    double held; /* long messages that waited for their grants */
    lab_account total;
    lab_account *calls;
    lab_account nodes[HC_HOST + 1];
    lab_channel_use channels[HC_CHANNELS];
} lab_tally;

/* `trace` must outlive it. */
lab_tally *lab_tally_create(const hc_timeline *trace);
void lab_tally_destroy(lab_tally *self);

/* The sum of `times` from one activity to another, both included. */
double lab_tally_sum(const double *times, hc_activity first, hc_activity last);

/* The part of `times` that is the program's own computing, in handlers or not. */
double lab_tally_work(const double *times);

/* Of the run's length. */
double lab_tally_percent(const lab_tally *self, double time);

#endif
