/* The numbers that describe one machine. A profile fills them in; docs/profiles.md has the keys.
 *
 * Boards get this structure as bytes, 32-bit boards too, so every member is 8 bytes wide. */
#ifndef HC_MACHINE_H
#define HC_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

#include "hypercube/model/operations.h"
#include "hypercube/model/time.h"

/* Rises with any change to virtual times. */
#define HC_MODEL_REVISION 2

enum {
    HC_MAX_DIMENSION = 13,
    HC_MAX_NODES = 1 << HC_MAX_DIMENSION,
    HC_HOST = HC_MAX_NODES, /* the host's address, whatever the size of the cube */
    HC_MAX_NODE_SPEEDS = 64,
    HC_MAX_MESSAGE_BYTES = 1 << 28
};

typedef enum {
    HC_HYPERCUBE,
    HC_MESH,
    HC_TORUS,
    HC_RING
} hc_topology_kind;

typedef enum {
    HC_CIRCUIT,
    HC_WORMHOLE,
    HC_STORE_AND_FORWARD
} hc_switching_kind;

/* As profiles, statistics and traces spell them. Each list ends with null. */
extern const char *const hc_topology_names[];
extern const char *const hc_switching_names[];

/* Routines that share a start-up cost and a rate. */
typedef enum {
    HC_BLAS_LEVEL1,
    HC_BLAS_LEVEL1_STRIDED,
    HC_BLAS_LEVEL2,
    HC_BLAS_LEVEL3,
    HC_BLAS_LAPACK,
    HC_BLAS_CLASS_COUNT
} hc_blas_class;

typedef struct {
    /* On an idle cube, L bytes over h hops take alpha + beta L + hop (h - 1). */
    hc_time alpha_short;
    hc_time alpha_long;
    hc_time beta;
    hc_time hop_short;
    hc_time hop_long;
    int64_t short_limit_bytes; /* the longest message that makes one trip */

    /* The processors' shares of a one-trip start-up. The rest is spent on the wire. */
    double send_share;
    double receive_share;

    hc_time copy_per_byte; /* out of a system buffer */
    int64_t pool_bytes;    /* a node's buffers for long messages that no receive awaits */

    int64_t topology;  /* an hc_topology_kind */
    int64_t switching; /* an hc_switching_kind */
    hc_time link_beta; /* a link's own rate, which wormhole messages share; or 0 */

    /* Switches, 0 or 1. */
    int64_t all_ports;          /* every channel of a node can be busy at once */
    int64_t handshake_circuits; /* requests and grants claim channels and ports */
    int64_t channel_contention; /* 0 is a switched network: only ports are shared */

    /* How long such a circuit stands. It is part of alpha_long, and no more than that allows. */
    hc_time handshake_hold;

    /* Switches: whether partners say that they are ready, and then send a force type. */
    int64_t paired_globals;   /* in NX's global operations */
    int64_t paired_libraries; /* in the gossip and Jacobi libraries */

    /* For crossing a dimension: a delay that holds no channel, and a slower beta (0 for none). */
    hc_time dimension_latency[HC_MAX_DIMENSION];
    hc_time dimension_beta[HC_MAX_DIMENSION];

    /* Processor time of calls that send nothing. */
    hc_time post_time;    /* posting a receive */
    hc_time poll_time;    /* iprobe, msgdone, flick */
    hc_time clock_time;   /* reading a clock */
    hc_time handler_time; /* entering a handler */

    /* The host, whose link joins the cube at node 0. */
    double host_speed;
    hc_time host_latency;
    hc_time host_beta;
    hc_time load_time;

    /* Files. The rates are those of the whole Concurrent File System. */
    hc_time file_call_time;
    hc_time disk_read_per_byte;
    hc_time disk_write_per_byte;

    int64_t memory_bytes;  /* of one node; more draws a warning */
    int64_t largest_nodes; /* the largest machine built; more is an extrapolation */

    /* Computing takes the prices below, divided by `speed` and by the node's own speed. The list
     * of nodes' speeds repeats over the cube; an empty one means 1. */
    double speed;
    int64_t node_speed_count;
    double node_speeds[HC_MAX_NODE_SPEEDS];
    hc_time operation_time[HC_OP_COUNT];

    /* The cache, memory and pipelines, as cache.h and sweep.h use them. No cache turns all off. */
    int64_t cache_bytes;
    hc_time memory_latency;   /* before the first word of a line comes */
    hc_time memory_word;      /* for each 8 bytes */
    hc_time memory_page_miss; /* on turning to another page */
    hc_time tlb_miss;
    hc_time pipeline_step;
    hc_time pipeline_startup;

    hc_time blas_startup[HC_BLAS_CLASS_COUNT];
    hc_time blas_per_flop[HC_BLAS_CLASS_COUNT];
    double blas_single_speed; /* how much faster single precision runs */
} hc_machine;

/* How fast the node or host at `address` computes, against the machine's prices. */
double hc_machine_speed(const hc_machine *self, int32_t address);

/* The time for a byte of a message that meets no other, and no slow dimension. */
static inline hc_time hc_machine_beta(const hc_machine *self)
{
    return hc_later(self->beta, self->link_beta);
}

/* How one kind of message spends its start-up. */
typedef struct {
    hc_time send;          /* the sender's processor */
    hc_time wire;          /* in the network, before data flows */
    hc_time receive;       /* the receiver's processor */
    hc_time hop;           /* the probe's advance to each channel after the first */
    hc_time handshake;     /* a request, or a grant; 0 for one trip */
    hc_time handshake_hop; /* the same, for each hop after the first */
} hc_startup;

hc_startup hc_machine_startup(const hc_machine *self, bool three_trips);

#endif
