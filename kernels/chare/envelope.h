/* What the kernel keeps in front of every message, and the memory that both live in. */
#ifndef CHARE_ENVELOPE_H
#define CHARE_ENVELOPE_H

#include <stddef.h>
#include <stdint.h>

typedef enum {
    CHARE_SEED,
    CHARE_PINNED_SEED, /* of chare_create_on, which no balancer sees */
    CHARE_CALL,        /* to an entry of a chare that has started */
    CHARE_NOTE,        /* between balancers */
    CHARE_STOP,        /* to node 0, a request to end the program; from it, the order */
    CHARE_WAVE,        /* this and the rest find quiescence, and so are not counted as traffic */
    CHARE_ECHO,
    CHARE_DONE
} chare_kind;

/* Everything from `kind` on travels. It is small because messages over 100 bytes cost double. */
typedef struct chare_envelope {
    _Alignas(max_align_t) struct chare_envelope *next;
    int32_t payload_bytes;
    int32_t source; /* the node that it last came from */
    uint8_t kind;
    uint8_t hops;  /* how often a seed has moved */
    int16_t note;  /* whatever the sender's balancer tells the receiver's */
    int32_t index; /* a seed's type, a call's entry, or a stop's status */
    union {
        int32_t depth; /* a seed's generations below the main chare */
        int32_t slot;
    };
    uint32_t serial;
    _Alignas(max_align_t) char payload[];
} chare_envelope;

enum {
    CHARE_HEADER_BYTES = offsetof(chare_envelope, payload) - offsetof(chare_envelope, kind)
};

/* The header is zeroed and the payload is not. */
chare_envelope *chare_envelope_new(chare_kind kind, size_t payload_bytes);
void chare_envelope_free(chare_envelope *self);

/* The envelope of a user's message; a new, empty one for null. */
chare_envelope *chare_envelope_of(void *message);

/* First in, first out. */
typedef struct {
    chare_envelope *first;
    chare_envelope *last;
    int count;
} chare_queue;

void chare_queue_push(chare_queue *self, chare_envelope *envelope);

/* Null if it is empty. */
chare_envelope *chare_queue_pop(chare_queue *self);

/* Removes the oldest of that kind. Null if there is none. */
chare_envelope *chare_queue_take(chare_queue *self, chare_kind kind);

/* Like realloc, with the new part zeroed. Never returns null. */
void *chare_grow(void *block, size_t old_bytes, size_t new_bytes);
void chare_release(void *block, size_t bytes);

/* How the kernel's own parts give up, as for want of memory. It ends this node alone, until
 * chare_run sets it to chare_fail, which stops the others too. */
typedef void (*chare_failure_call)(const char *format, ...)
    __attribute__((format(printf, 1, 2), noreturn));
extern chare_failure_call chare_failure;

/* The most memory that envelopes and grown blocks have held at once on this node. */
size_t chare_peak_bytes(void);

#endif
