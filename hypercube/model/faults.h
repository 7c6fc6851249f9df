/* A script of things that go wrong, as the engine takes it. */
#ifndef HC_FAULTS_H
#define HC_FAULTS_H

#include <stddef.h>
#include <stdint.h>

#include "hypercube/model/time.h"

/* Numbers from `first` to `last`, both included. */
typedef struct {
    int32_t first;
    int32_t last;
} hc_range;

typedef enum {
    HC_FAULT_DELAY,   /* arrives late, and later messages of the same pair wait for it */
    HC_FAULT_REORDER, /* arrives late, and later messages may overtake it */
    HC_FAULT_DROP     /* is sent, and never arrives */
} hc_message_fault_kind;

/* Every rule that fits a message applies. None touches the library's own traffic. */
typedef struct {
    hc_message_fault_kind kind;
    hc_range types;
    hc_range senders;
    hc_range receivers;
    double probability;
    hc_time least_delay; /* drawn evenly between the two */
    hc_time most_delay;
} hc_message_fault;

/* For the whole run, computing on these nodes takes `factor` times as long. */
typedef struct {
    hc_range nodes;
    double factor;
} hc_slow_fault;

/* The values are those that programs receive: see NX_EVENT_TYPE in nx.h. */
typedef enum {
    HC_NODE_RECLAIMED = 1,
    HC_NODE_AVAILABLE = 2,
    HC_NODE_CRASHED = 3
} hc_node_event_kind;

typedef struct {
    hc_time time;
    hc_node_event_kind kind;
    int32_t node;
} hc_node_event;

/* All zero is a script in which nothing goes wrong. */
typedef struct {
    hc_message_fault *messages;
    size_t message_count;
    hc_slow_fault *slow;
    size_t slow_count;
    hc_node_event *events; /* in any order; those at one time happen in this order */
    size_t event_count;
} hc_faults;

#endif
