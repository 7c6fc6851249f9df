/* Everything that a node and the engine say to each other: a record, and a payload after it.
 *
 * Each kind lists the members that it uses, beside `kind`, `node` and `time`. A request with a
 * `ticket` is answered by one HC_COMPLETE. Requests that change anything carry rising times, and
 * those that reach another node come at least the lookahead after the node's last HC_RESUME. */
#ifndef HC_RECORD_H
#define HC_RECORD_H

#include <stdbool.h>
#include <stdint.h>

#include "hypercube/model/machine.h"

enum {
    HC_ANY = -1, /* as a peer, a pid or a selector */
    HC_NO_TICKET = -1,
    HC_LAST_ORDINARY_TYPE = 999999999,
    HC_FIRST_FORCE_TYPE = 1 << 30,
    HC_FIRST_SYSTEM_TYPE = 2000000000,
    HC_FIRST_SYSTEM_FORCE_TYPE = 2100000000, /* one trip, and always to a posted receive */
    HC_EVENT_TYPE = 999999000,               /* nx.h's NX_EVENT_TYPE */
    HC_CALL_NAME_BYTES = 16
};

typedef enum {
    /* Requests, from a node. */
    HC_SEND,    /* ticket, type, peer (HC_ANY: all), peer_pid, pid; the data */
    HC_POST,    /* ticket, type (a selector), peer, peer_pid, pid, length (room) */
    HC_PROBE,   /* as HC_POST. Completes with length -1 if none, and the mail count as value */
    HC_CANCEL,  /* ticket, value: the ticket of a receive, which then never completes */
    HC_FLUSH,   /* type (a selector), peer, peer_pid */
    HC_OUTPUT,  /* type: 1 or 2; the text */
    HC_INPUT,   /* ticket, length (room). Completes with a line at most */
    HC_SEEK,    /* ticket, value, type: as lseek on standard input. Completes with the position */
    HC_POLLING, /* value: since when the node has polled in vain; the call's name */
    HC_TURN,    /* ticket. Completes when no other node is earlier */
    HC_DISK,    /* ticket, value: how long it occupies the file system */
    HC_COUNT,   /* ticket, value to add; the counter's name. Completes with its old value */
    HC_WARN,    /* the text; and see HC_MISTAKE and HC_GLOBAL */
    HC_SPAN,    /* value: when it began, type: an hc_span_kind; the call's name */
    HC_CUBE,    /* ticket, length: the node count, type: the columns, or 0 for any.
                 * Completes with value -1 if nodes are alive */
    HC_LOAD,    /* ticket, peer, peer_pid, type; a command. Completes with a text if refused */
    HC_KILL,    /* ticket, peer */
    HC_JOIN,    /* ticket, peer. Completes with peer (HC_ANY: none), peer_pid, and as HC_EXIT */
    HC_BLOCK,   /* ticket, value: an alarm, type and peer for reports; the call's name */
    HC_EXIT,    /* type: an hc_ending, value: the status or signal, peer: its killer; a text */
    /* Replies, from the engine. */
    HC_START,    /* length: the node count, value: speed as a double, ticket, type; a command */
    HC_COMPLETE, /* ticket, type, peer, peer_pid, length, value: bytes to copy; the data */
    HC_RESUME,   /* value: the horizon, overhead: the trap horizon, length: the mail count,
                  * peer: the node count, type: the columns */
    HC_STOP,     /* the node ends where it is */
    /* Between a board and nxrun, about no node. */
    HC_HELLO,   /* value: the board's protocol, length: its pointers' bytes */
    HC_SETUP,   /* an hc_board_setup */
    HC_GOODBYE, /* the board then ends its process */
    HC_KIND_COUNT
} hc_kind;

/* A command is a program's path and then its arguments from the 0th, each ended by a zero byte.
 * Its last `type` words are not arguments but the environment; with none, that is the board's.
 * HC_START has the ticket, type and flags of its HC_LOAD.
 * The mail count is how many messages have so far had to wait at the node for a receive. */

enum {
    HC_INTERRUPTS = 1,    /* a request whose completion runs a handler */
    HC_INTERRUPTIBLE = 2, /* HC_BLOCK: ends at such a completion */
    HC_UNTIL_MAIL = 4,    /* HC_BLOCK: ends when the mail count rises */
    HC_RECEIVING = 8,     /* HC_BLOCK: `type` is a selector */
    HC_SENDING = 16,      /* HC_BLOCK: `type` and `peer` are a message's */
    HC_AND_MESSAGES = 32, /* HC_KILL: discards pending messages too */
    HC_FIRST_ONLY = 64,   /* HC_JOIN: any one node will do */
    HC_REPLACE = 128,     /* HC_COUNT: sets the counter */
    HC_AND_FLUSH = 256, /* HC_STOP: its files are flushed first, and the board echoes the record */
    HC_ANY_PROGRAM = 512, /* HC_LOAD: one that was linked for the host will do */
    HC_FORK = 1024,       /* HC_LOAD: each node goes on from the request, as a copy of the host */
    /* These two are a checked node's HC_WARNs, and take no time. */
    HC_MISTAKE = 2048, /* type: lines to add to the site's; value: another site, or 0 */
    HC_GLOBAL = 4096,  /* type: its number, peer: the node count; length and value must agree */
    HC_HOLLOW = 8192 /* HC_SEND: it has `length` bytes, which are not carried: see hc_board_setup */
};

typedef enum {
    HC_SPAN_SEND,
    HC_SPAN_RECEIVE,
    HC_SPAN_POLL,
    HC_SPAN_SYSTEM,  /* files, and control of the cube */
    HC_SPAN_WAIT,    /* the engine reports these itself */
    HC_SPAN_HANDLER, /* this and the next are moments: a handler is entered, and left */
    HC_SPAN_RETURN,
    HC_SPAN_LINE /* the time that `site` has stalled since it last said; an hc_line_use for a name
                  */
} hc_span_kind;

typedef struct {
    int64_t misses;
    int64_t pipelined_passes;
} hc_line_use;

/* Polls with no more computing than this between them are one span. */
static inline hc_time hc_poll_gap(const hc_machine *machine)
{
    return machine->poll_time + HC_MICROSECOND;
}

/* No message arrives sooner than this after its sender was last resumed. */
static inline hc_time hc_quickest_message(const hc_machine *machine)
{
    hc_startup one = hc_machine_startup(machine, false);
    hc_startup three = hc_machine_startup(machine, true);
    return hc_earlier(one.send + one.wire, three.send + three.wire);
}

/* How often a node that does nothing but poll says so. */
#define HC_POLLING_PERIOD (100 * HC_MILLISECOND)

typedef enum {
    HC_EXITED,
    HC_REFUSED, /* a call was given a bad argument */
    HC_CRASHED,
    HC_ABORTED, /* and takes the whole job with it */
    HC_KILLED,  /* by a node, the host, or (HC_ANY) a fault script */
    HC_UNFINISHED
} hc_ending;

/* The same bytes in 32-bit and 64-bit boards. */
typedef struct {
    hc_time time;
    int64_t value;
    hc_time overhead; /* the node's processor time in NX calls so far */
    uint16_t kind;
    uint16_t flags;
    int32_t node;
    int32_t ticket;
    int32_t type;
    int32_t peer;
    int32_t peer_pid;
    int32_t pid;
    int32_t length;
    uint32_t site; /* an address in the program file, for its source line; 0 if unknown */
    uint32_t payload_bytes;
} hc_record;

/* To load a structure whole, just after its members were stored, stalls the processor. And where
 * this is inlined, a record is made straight in its place. */
static inline void hc_record_copy(hc_record *to, const hc_record *from)
{
    to->time = from->time;
    to->value = from->value;
    to->overhead = from->overhead;
    to->kind = from->kind;
    to->flags = from->flags;
    to->node = from->node;
    to->ticket = from->ticket;
    to->type = from->type;
    to->peer = from->peer;
    to->peer_pid = from->peer_pid;
    to->pid = from->pid;
    to->length = from->length;
    to->site = from->site;
    to->payload_bytes = from->payload_bytes;
}

/* Other requests change something, and take a picosecond, so that no two are simultaneous. */
static inline bool hc_only_looks(const hc_record *request)
{
    return request->kind == HC_PROBE || request->kind == HC_POLLING;
}

static inline int32_t hc_bytes_sent(const hc_record *send)
{
    return send->flags & HC_HOLLOW ? send->length : (int32_t)send->payload_bytes;
}

static inline bool hc_is_force_type(int32_t type)
{
    return type >= HC_FIRST_FORCE_TYPE && type < HC_FIRST_SYSTEM_TYPE;
}

static inline bool hc_takes_three_trips(const hc_machine *machine, int32_t type, int64_t bytes)
{
    return bytes > machine->short_limit_bytes && !hc_is_force_type(type) &&
           type < HC_FIRST_SYSTEM_FORCE_TYPE;
}

#endif
