/* The engine's state, and what its parts call in one another. Private to this folder.
 *
 *   engine.c     takes requests, and decides which events are safe
 *   nodes.c      blocks, wakes and resumes nodes
 *   sending.c    turns a send into messages
 *   broadcast.c  and a broadcast into a tree of them
 *   delivery.c   admits, grants, buffers and receives them
 *   lifecycle.c  loads, kills and waits for programs, and plays node events
 *   polling.c    notices polls that nothing can satisfy
 *   traps.c      finds how long no handler can fall due
 *   services.c   standard input and the file system */
#ifndef HC_STATE_H
#define HC_STATE_H

#include "hypercube/engine/client.h"
#include "hypercube/engine/mailbox.h"
#include "hypercube/support/blocks.h"

enum {
    HC_TYPE_CLASSES = 16
};

typedef enum {
    HC_NODE_EMPTY,
    HC_NODE_RUNNING,
    HC_NODE_BLOCKED,
    HC_NODE_EXITING /* its HC_EXIT is on the agenda */
} hc_node_state;

typedef struct {
    hc_node_state state;
    int32_t running_index;
    hc_time clock; /* while it runs, the earliest that its clock can read */
    uint32_t life;
    int32_t mail_count;
    bool mail_since_resume;
    bool completion_since_resume;
    bool down;              /* crashed by a fault script */
    bool unjoined;          /* HC_JOIN has yet to report its program's end */
    bool end_known;         /* news of that end has spread */
    int32_t traps_begun;    /* requests with a handler, but for receives that await a message */
    uint32_t armed_classes; /* a bit for each class of type that it has had a handler for */
    int32_t inbound[HC_TYPE_CLASSES]; /* sends to it, from their submission to their admission */
    uint64_t requests;
    uint64_t messages;
    int64_t pool_used_bytes;
    hc_time earlier_overhead; /* of its earlier programs */
    hc_account account;
    int32_t least_ungranted_bytes; /* or less */
    hc_event alarm;
    hc_time alarm_queued;
    hc_time started;
    hc_time cleared_at; /* by killcube, which also discards what was then on its way */
    hc_request *command;
    hc_request *polling; /* its latest HC_POLLING */
    hc_time polls_until; /* by when another is due */
} hc_node_slot;

typedef struct {
    char *name;
    int64_t value;
} hc_counter;

struct hc_engine {
    hc_engine_options options;
    hc_engine_client client;
    hc_observer observer;
    hc_startup startup[2]; /* by three_trips */
    hc_time lookahead;
    hc_time quickest_message;
    int32_t broadcasts[HC_TYPE_CLASSES]; /* submitted, and not yet turned into messages */
    bool disturbed;
    hc_agenda agenda;
    hc_transit *transit;
    hc_network *network;  /* that new messages take */
    hc_topology topology; /* and its topology */
    int32_t first_nodes;  /* the count that `options.shape` is for */
    hc_mailbox *mailbox;
    hc_blocks blocks;
    hc_queues pairs;      /* messages not yet admitted, by sender and receiver */
    hc_queues ungranted;  /* by receiver */
    hc_queues unfinished; /* receives by node; joins under a key of their own */
    int64_t held_bytes;   /* by messages that have been sent and not received */
    bool has_noted_polling;
    int32_t alive;
    hc_time end;
    hc_time earliest_running; /* HC_NEVER if none is */
    int32_t running_count;
    int32_t woken_count;
    hc_time disk_free;
    hc_counter *counters;
    size_t counter_count;
    int32_t running[HC_HOST + 1];
    int32_t woken[HC_HOST + 1]; /* since the last advance */
    hc_node_slot nodes[HC_HOST + 1];
};

/* Each of these acts on one kind of request when its time comes. */
typedef void hc_action(hc_engine *self, hc_request *request, hc_time now);
hc_action hc_act_send, hc_act_post, hc_act_probe, hc_act_cancel, hc_act_flush;
hc_action hc_act_cube, hc_act_load, hc_act_kill, hc_act_join, hc_act_exit;
hc_action hc_act_input, hc_act_seek, hc_act_polling, hc_act_turn, hc_act_disk, hc_act_count;

/* A request with one user. It is freed when the last lets go. */
hc_request *hc_request_create(hc_engine *self, const hc_record *record, const void *payload);
void hc_request_release(hc_engine *self, hc_request *request);

/* Keeps `request`, and calls `happen` with it at `time`, which then releases it. */
void hc_request_defer(hc_engine *self, hc_request *request, hc_happening *happen, hc_time time);

void hc_nodes_wake(hc_engine *self, int32_t address, hc_time now);
void hc_nodes_block(hc_engine *self, const hc_record *request, const char *call);
void hc_nodes_stop_running(hc_engine *self, int32_t address, hc_node_state state);
void hc_nodes_find_earliest(hc_engine *self);
void hc_nodes_resume_woken(hc_engine *self);
void hc_nodes_note_mail(hc_engine *self, int32_t address, hc_time now);

/* Answers `request` at `answer->time`, unless the program that made it has ended. */
void hc_nodes_complete(hc_engine *self, const hc_request *request, hc_record *answer,
                       const void *payload);

/* A request with HC_INTERRUPTS has been submitted. */
void hc_traps_arm(hc_engine *self, const hc_record *request);

/* For a node that is being resumed with `horizon`: no trap comes before this. */
hc_time hc_traps_horizon(const hc_engine *self, const hc_node_slot *node, hc_time horizon);

static inline uint32_t hc_class_of(int32_t type)
{
    return (uint32_t)type * 0x9E3779B9U / (UINT32_MAX / HC_TYPE_CLASSES + 1);
}

/* The count of messages like `send` that are on their way to `address`, which may be HC_ANY. */
static inline int32_t *hc_inbound(hc_engine *self, const hc_record *send, int32_t address)
{
    return (address == HC_ANY ? self->broadcasts : self->nodes[address].inbound) +
           hc_class_of(send->type);
}

/* A message of `send` to `address` that has not set out. */
hc_message *hc_sending_create(hc_engine *self, hc_request *send, int32_t address);

/* The same, which has also met its fate, and taken its place in its pair's order. */
hc_message *hc_sending_address(hc_engine *self, hc_request *send, int32_t from, int32_t to);
void hc_sending_relay(hc_engine *self, const hc_message *message, hc_time now);
void hc_sending_free(hc_engine *self, hc_message *message);

/* The copies that the sender itself sends, each with those that it leads to. Null for none. */
hc_message *hc_broadcast_plan(hc_engine *self, hc_request *send);

hc_transit_client hc_delivery_client(hc_engine *self);
void hc_delivery_withdraw_receives(hc_engine *self, int32_t address);
void hc_delivery_discard_pending(hc_engine *self, int32_t address, hc_time now);

/* A message that crosses no channel, and is there at once. */
void hc_delivery_inject(hc_engine *self, hc_request *send, int32_t address, hc_time now);

/* With 0 columns, the shape is the run's own for its own count of nodes, or else the usual one. */
void hc_lifecycle_resize(hc_engine *self, int32_t nodes, int32_t columns);
void hc_lifecycle_start(hc_engine *self, int32_t address, hc_request *command, hc_time now);
void hc_lifecycle_schedule_events(hc_engine *self);
void hc_lifecycle_close_account(hc_engine *self, int32_t address, hc_time now);

/* One address, or for HC_ANY every node. */
static inline hc_range hc_addresses_of(const hc_engine *self, int32_t peer)
{
    return peer == HC_ANY ? (hc_range){0, self->options.nodes - 1} : (hc_range){peer, peer};
}

static inline void hc_observe_span(const hc_engine *self, const hc_record *span, const char *call,
                                   hc_time end)
{
    if (self->observer.spent && span->payload_bytes == HC_CALL_NAME_BYTES) {
        self->observer.spent(self->observer.context, span, call, end);
    }
}

#define HC_OBSERVE(self, what, message, now)                                                       \
    do {                                                                                           \
        if ((self)->observer.what) {                                                               \
            (self)->observer.what((self)->observer.context, message, now);                         \
        }                                                                                          \
    } while (0)

#endif
