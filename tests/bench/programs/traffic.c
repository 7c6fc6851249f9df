/* The traffic that the benchmarks time: traffic exchange|ring|alltoall|scatter ROUNDS
 *
 * The same source runs on NX and, with -DON_MPI, on SimGrid's SMPI. With -DARMED, each node first
 * arms a handler, for a message that never comes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXCHANGE_BYTES = 256,
    SCATTER_BYTES = 4096,
    UNUSED_TYPE = 99999
};

#ifdef ON_MPI
#include <mpi.h>

static void exchange(int partner, const char *out, char *in, int bytes)
{
    MPI_Request receive;
    MPI_Irecv(in, bytes, MPI_BYTE, partner, 0, MPI_COMM_WORLD, &receive);
    MPI_Send(out, bytes, MPI_BYTE, partner, 0, MPI_COMM_WORLD);
    MPI_Wait(&receive, MPI_STATUS_IGNORE);
}

static void pass(int to, const double *token)
{
    MPI_Send(token, sizeof *token, MPI_BYTE, to, 0, MPI_COMM_WORLD);
}

static void take(int from, double *token)
{
    MPI_Recv(token, sizeof *token, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}
#else
#include <cube.h>

static void exchange(int partner, const char *out, char *in, int bytes)
{
    long type = partner ^ mynode();
    long receive = irecv(type, in, bytes);
    csend(type, out, bytes, partner, 0);
    msgwait(receive);
}

static void pass(int to, const double *token)
{
    csend(0, token, sizeof *token, to, 0);
}

static void take(int from, double *token)
{
    (void)from;
    crecv(0, token, sizeof *token);
}
#endif

/* These return how many messages the whole machine sent, or 0 if the wrong data came. */
static long run_exchange(int me, int nodes, long rounds)
{
    char out[EXCHANGE_BYTES] = {(char)me};
    char in[EXCHANGE_BYTES];
    long steps = 0;
    for (long round = 0; round < rounds; round++) {
        for (int bit = 1; bit < nodes; bit *= 2, steps++) {
            exchange(me ^ bit, out, in, EXCHANGE_BYTES);
            if (in[0] != (char)(me ^ bit)) {
                return 0;
            }
        }
    }
    return steps * nodes;
}

/* Each node exchanges with every other in turn, in the order that suits a hypercube. */
static long run_alltoall(int me, int nodes, long rounds)
{
    char out[EXCHANGE_BYTES] = {(char)me};
    char in[EXCHANGE_BYTES];
    for (long round = 0; round < rounds; round++) {
        for (int step = 1; step < nodes; step++) {
            exchange(me ^ step, out, in, EXCHANGE_BYTES);
            if (in[0] != (char)(me ^ step)) {
                return 0;
            }
        }
    }
    return rounds * nodes * (nodes - 1);
}

/* Distant partners and unequal lengths: links are crowded, and no two messages end together. */
static long run_scatter(int me, int nodes, long rounds)
{
    char out[SCATTER_BYTES] = {(char)me};
    char in[SCATTER_BYTES];
    for (int round = 0; round < rounds; round++) {
        int partner = me ^ (1 + round * 197 % (nodes - 1));
        exchange(partner, out, in, 1 + (me * partner % SCATTER_BYTES + round) * 61 % SCATTER_BYTES);
        if (in[0] != (char)partner) {
            return 0;
        }
    }
    return rounds * nodes;
}

static long run_ring(int me, int nodes, long rounds)
{
    double token = 0;
    for (long round = 0; round < rounds; round++) {
        if (me != 0) {
            take(me - 1, &token);
        }
        token++;
        pass((me + 1) % nodes, &token);
        if (me == 0) {
            take(nodes - 1, &token);
        }
    }
    return (long)token;
}

#ifdef ARMED
static void on_unused(long type, long count, long node, long pid)
{
    printf("type %ld of %ld bytes came from %ld, %ld\n", type, count, node, pid);
}
#endif

int main(int argc, char **argv)
{
#ifdef ON_MPI
    int me = 0;
    int nodes = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &me);
    MPI_Comm_size(MPI_COMM_WORLD, &nodes);
#else
    int me = (int)mynode();
    int nodes = (int)numnodes();
#endif
#ifdef ARMED
    hrecv(UNUSED_TYPE, NULL, 0, on_unused);
#endif
    if (argc != 3) {
        return 2;
    }
    long rounds = strtol(argv[2], NULL, 10);
    long messages = (strcmp(argv[1], "ring") == 0       ? run_ring
                     : strcmp(argv[1], "alltoall") == 0 ? run_alltoall
                     : strcmp(argv[1], "scatter") == 0  ? run_scatter
                                                        : run_exchange)(me, nodes, rounds);
    if (me == 0) {
        printf("%ld messages\n", messages);
    }
#ifdef ON_MPI
    MPI_Finalize();
#endif
    return 0;
}
