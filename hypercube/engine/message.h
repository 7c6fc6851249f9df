/* A message from its sending to its receipt, and a receive that waits for one. */
#ifndef HC_MESSAGE_H
#define HC_MESSAGE_H

#include "hypercube/engine/record.h"
#include "hypercube/model/transit.h"
#include "hypercube/support/queues.h"

/* A node's request, kept until its time comes. The copies of a broadcast share one. */
typedef struct hc_request {
    hc_event event;
    hc_record record;
    uint32_t life; /* which of the node's programs made it */
    int32_t users;
    int32_t copies;             /* HC_SEND: its messages that exist */
    int32_t unsent;             /* HC_SEND: those that have yet to leave the sender */
    struct hc_message *message; /* HC_POST: the match, while its data is on the way */
    hc_link by_selector;        /* HC_POST, until it is matched */
    hc_link by_node;            /* HC_POST and HC_JOIN, until they complete */
    char payload[];
} hc_request;

/* Why nobody will receive a message. */
typedef enum {
    HC_LOSS_SCRIPTED,
    HC_LOSS_UNPOSTED, /* it has a force type, and found no receive */
    HC_LOSS_DOWN,     /* a fault script has crashed its receiver */
    HC_LOSS_CLEARED,  /* by killcube */
    HC_LOSS_FLUSHED,
    HC_LOSS_WITHDRAWN, /* its receive was cancelled, or that program ended */
    HC_LOSSES
} hc_loss;

typedef struct hc_message {
    hc_transfer transfer; /* for a broadcast, from the node that relays it */
    hc_request *send;
    hc_request *receive;
    uint64_t serial; /* among the sender's messages */
    hc_time arrived_at;
    hc_time held_until; /* when it was granted, if it had to wait for that; else 0 */
    bool announced;     /* its request or its data has come */
    bool has_data;
    bool in_line;   /* `line` is in use: first for its pair's order, then for a grant */
    bool pooled;    /* its data counts against the receiver's buffers */
    bool unasked;   /* it is granted whatever the buffers hold, and announced with its data */
    bool discarded; /* nobody will receive it */
    bool injected;  /* it is the notice of a scripted event, which nobody sent */
    uint8_t loss;   /* an hc_loss, if it is discarded */
    struct hc_message *first_relay; /* copies that its receiver passes on */
    struct hc_message *next_relay;
    hc_link line;
    /* While it is pending. */
    uint64_t rank;
    hc_link by_type;
    hc_link by_class;
    hc_link by_sender;
} hc_message;

#endif
