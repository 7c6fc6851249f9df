/* The NX library's state for one node.
 *
 * Nothing that a program can see may depend on horizons. So a completion takes effect only at
 * points that the program's own calls fix: see tickets.h and clock.h. */
#ifndef NX_NODE_H
#define NX_NODE_H

#include "hypercube/board/node.h"
#include "hypercube/model/cache.h"

enum {
    NX_REMEMBERED_MISSES = 8
};

/* A message's envelope, or what a receive selects. `node` is an address or HC_ANY. */
typedef struct {
    int32_t type;
    int32_t node;
    int32_t pid;
    int32_t count;
} nx_envelope;

/* Tickets in order, linked by number. 0 ends a list, so numbers here are ids plus 1. */
typedef struct {
    int32_t first;
    int32_t last;
} nx_ticket_list;

typedef struct {
    hc_node base;
    char *frame; /* see callback.h */
    struct nx_ticket *tickets;
    int32_t ticket_count;
    int32_t unused_tickets;
    nx_ticket_list unlanded;
    int32_t first_borrowing; /* in `unlanded`: this and those after it may point into the frame */
    int32_t armed;           /* handlers that have yet to run */
    int32_t deferrals;       /* reasons why none may: a mask, a handler, Fortran I/O */
    int32_t statements;      /* those of the reasons that are Fortran I/O statements */
    int32_t pid;
    nx_envelope info;
    struct nx_process *process;
    struct nx_fortran *fortran; /* null in a C program */
    hc_cache *cache;            /* null if the machine has none */
    struct nx_place *places;    /* for a trace: what each place in the code has cost in it */
    uint32_t costly_site;       /* the first of those that has cost anything, or 0 */
    nx_ticket_list due_handlers;
    bool masked;
    bool skips_blas;
    uint32_t warned; /* a bit for each nx_warning */
    hc_time alarm;   /* when `on_alarm` is next due, or 0 */
    void (*on_alarm)(void);
    uint32_t signals_taken; /* by a handler of the program's */
    hc_time polling_since;  /* in vain, and doing nothing else; or 0 */
    hc_time polling_told;   /* when the engine last heard of that */
    hc_time work_at_poll;   /* the time outside NX by the last poll, and asleep since */
    /* Probes known to find nothing until the mail count moves on. */
    int32_t missed_at_mail_count;
    uint32_t miss_count;
    nx_envelope misses[NX_REMEMBERED_MISSES];
    struct nx_checker *checker; /* null unless the run is checked */
} nx_node;

static inline nx_node *nx_self(void)
{
    return (nx_node *)hc_running;
}

static inline bool nx_handlers_may_run(void)
{
    return nx_self()->armed && !nx_self()->deferrals;
}

/* masktrap does not hold back a signal. */
static inline bool nx_alarm_may_ring(void)
{
    return nx_self()->alarm && nx_self()->deferrals == nx_self()->masked;
}

/* The number by which programs know an address. */
static inline int32_t nx_number_of(int32_t address)
{
    return address == HC_HOST ? hc_running->cube_nodes : address;
}

#endif
