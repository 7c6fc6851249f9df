/* A node's requests that await an answer. A ticket's id is also the id that isend returns.
 *
 * An answer is delivered whenever the batches happen to bring it. It lands, which puts its data
 * in the program's buffer, only when the node waits for it or for a later one, or polls. */
#ifndef NX_TICKETS_H
#define NX_TICKETS_H

#include "nx/core/node.h"

enum {
    NX_MAX_TICKETS = 1 << 20
};

typedef enum {
    NX_TICKET_UNUSED,
    NX_TICKET_OPEN,
    NX_TICKET_DELIVERED,
    NX_TICKET_LANDED
} nx_ticket_state;

/* Most have only the first four parameters. */
typedef void nx_handler_function(long type, long count, long node, long pid, long parameter);

typedef struct nx_ticket {
    uint8_t state;
    uint8_t purpose;     /* HC_RECEIVING, HC_SENDING or 0 */
    bool is_public;      /* the program holds its id */
    bool ignored;        /* it is closed when it has landed */
    bool interrupts;     /* it is one of the node's armed handlers */
    bool owns_data;      /* `data` is a copy, not part of the frame */
    bool watched;        /* a send whose buffer must still match `checksum` when it lands */
    bool by_reference;   /* its handler is Fortran's */
    uint8_t info_bytes;  /* of each element of `info` */
    int32_t next;        /* unlanded, or unused */
    int32_t next_due;    /* handler */
    int32_t merged;      /* the id, plus 1, of the next ticket that shares its public id */
    int32_t last_merged; /* for a public id, the end of that chain */
    int32_t room;
    nx_envelope envelope; /* as asked for, and then as answered */
    int64_t value;
    void *buffer;
    const char *data;
    nx_handler_function *handler;
    long parameter; /* the handler's fifth */
    void *info;
    uint64_t checksum;
    uint32_t site;
} nx_ticket;

/* Valid until the next ticket is opened, which a handler may do. */
static inline nx_ticket *nx_ticket_of(int32_t id)
{
    return &nx_self()->tickets[id];
}

/* Opens a ticket, submits `request` with it, and returns its id. The answer's data goes to
 * `buffer`, which has room for `request->length` bytes. */
int32_t nx_ticket_open(hc_record *request, const void *payload, void *buffer);
void nx_ticket_close(int32_t id);

/* Keeps the ticket that was closed last from being opened, until it is closed again. */
void nx_ticket_withhold(int32_t id);

/* Blocks until the ticket is delivered, or as `flags` say. It can return early. */
void nx_ticket_block(int32_t id, uint16_t flags);

/* Lands a delivered ticket and every one before it; for HC_NO_TICKET, all that are delivered. */
void nx_tickets_land(int32_t id);

/* Submits `request` and waits, with no handler running. The answer lasts until the next ask. */
const nx_ticket *nx_ask(hc_record *request, const void *payload, void *buffer);

/* Has the ticket warn if the buffer that it sends from is changed before it lands. */
void nx_ticket_watch(int32_t id, const void *buffer);
uint64_t nx_checksum(const void *buffer, size_t bytes);

/* For the board: see hc_runtime. */
void nx_tickets_init(nx_node *node);
void nx_tickets_complete(hc_node *node, const hc_record *completion, const char *payload);
void nx_tickets_keep(hc_node *node);
void nx_tickets_free(nx_node *node);

#endif
