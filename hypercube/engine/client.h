/* What the engine is given, and what it gives back. */
#ifndef HC_CLIENT_H
#define HC_CLIENT_H

#include "hypercube/engine/message.h"
#include "hypercube/model/disturbance.h"
#include "hypercube/support/error.h"

typedef enum {
    HC_GOING,
    HC_FINISHED,
    HC_DEADLOCKED,
    HC_OUT_OF_TIME,
    HC_OUT_OF_BUFFERS
} hc_outcome;

/* A message that was never received. */
typedef struct {
    int32_t type;
    int32_t sender;
    uint32_t bytes;
    uint32_t site; /* of its send */
} hc_pending;

static inline hc_pending hc_pending_of(const hc_message *message)
{
    const hc_record *sent = &message->send->record;
    return (hc_pending){sent->type, sent->node, (uint32_t)hc_bytes_sent(sent), sent->site};
}

/* What is known of a node. Times and counts cover every program that it has run. */
typedef struct {
    hc_record block; /* its last HC_BLOCK */
    char call[HC_CALL_NAME_BYTES];
    hc_time overhead; /* of `alive`, the time in NX's software */
    hc_time waiting;  /* and the time blocked */
    int64_t messages_sent;
    int64_t bytes_sent;
    int64_t messages_received;
    int64_t bytes_received;
    hc_time channel_waiting;  /* of its messages, for channels and ports */
    hc_time own_port_waiting; /* of which, behind its own earlier messages */
    int64_t dropped;          /* messages to it that were lost */
    int64_t forced_dropped;   /* of which, force types that found no receive */
    hc_time alive;            /* the time for which it had a program */
    hc_time end;
    bool started;
    hc_ending ending;
    int32_t code; /* the exit status or the signal */
    hc_pending first_forced_dropped;
} hc_account;

/* The world outside the cube. All but `reply` are called in virtual-time order. */
typedef struct {
    void *context;
    void (*reply)(void *context, const hc_record *reply, const void *payload);
    /* HC_OUTPUT, HC_WARN and HC_EXIT; the last also for a node that is killed.
     * When nobody is left to send, each poller's HC_POLLING, with their count as `length`. */
    void (*hear)(void *context, const hc_record *request, const char *payload);
    /* Gives up to `room` bytes of standard input, valid until the next call; none at its end. */
    const char *(*read_input)(void *context, int32_t node, size_t room, size_t *bytes);
    /* Whether a node can run the program at `path`. `flags` are the HC_LOAD's. */
    bool (*can_load)(void *context, const char *path, uint16_t flags, hc_error *error);
    /* As lseek, on standard input. */
    int64_t (*seek_input)(void *context, int64_t offset, int whence);
} hc_engine_client;

/* Sees messages in one order that never varies. Any member may be null; `received` slows a run. */
typedef struct {
    void *context;
    void (*sent)(void *context, const hc_message *message, hc_time now);
    /* `message->transfer.circuit` says for which channel or port, and since when. */
    void (*waited)(void *context, const hc_message *message, hc_time now);
    void (*arrived)(void *context, const hc_message *message, hc_time now);
    /* `message->receive` has completed. */
    void (*received)(void *context, const hc_message *message, hc_time now);
    void (*dropped)(void *context, const hc_message *message, hc_time now);
    /* It was received or discarded, and is no more. These are in order for each receiver only. */
    void (*retired)(void *context, const hc_message *message, hc_time now);
    /* An HC_SPAN, or an HC_BLOCK that took time, which ends at `end`. These are in order for each
     * node only. They come before any later message leaves or reaches that node, but may come long
     * before, and so lie beyond its killing or the end of the run. */
    void (*spent)(void *context, const hc_record *span, const char *call, hc_time end);
} hc_observer;

typedef struct {
    hc_machine machine;
    int32_t nodes;
    hc_shape shape; /* one that hc_shape_check allows; 0 by 0 for the usual one */
    hc_time time_limit;
    int64_t pending_limit_bytes; /* of real memory, for messages not yet received; 0 for none */
    hc_disturbance disturbance;  /* its script must outlive the engine */
    const hc_observer *observer; /* or null */
    uint64_t horizon_seed;       /* unless 0, shortens horizons at random, which tests use */
} hc_engine_options;

typedef struct hc_engine hc_engine;

#endif
