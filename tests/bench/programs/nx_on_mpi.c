/* The NX calls that the bundled `jacobi` makes, over MPI, so that SimGrid can run the same source.
 * That is compiled with -Dmain=node_main. */
#ifdef ON_MPI
#include <getopt.h>
#include <mpi.h>
#include <nx.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_IDS = 1024
};

int node_main(int argc, char **argv);

static int me;
static int nodes;
static MPI_Status latest;
static MPI_Request requests[MOST_IDS];
static long next_id;

long mynode(void)
{
    return me;
}

long numnodes(void)
{
    return nodes;
}

long nodedim(void)
{
    return __builtin_ctz((unsigned)nodes);
}

long ginv(long j)
{
    return j ? j ^ ginv(j >> 1) : 0;
}

long cubeinfo(struct cubetable *table, long slots, long global)
{
    (void)global;
    memset(table, 0, (size_t)slots * sizeof *table);
    return 1;
}

long nx_app_rect(long *rows, long *columns)
{
    *rows = 1L << nodedim() / 2;
    *columns = nodes / *rows;
    return 0;
}

double dclock(void)
{
    return MPI_Wtime();
}

static long new_id(void)
{
    return next_id = (next_id + 1) % MOST_IDS;
}

long isend(long type, const void *buf, long len, long node, long pid)
{
    (void)pid;
    long id = new_id();
    MPI_Isend(buf, (int)len, MPI_BYTE, (int)node, (int)type, MPI_COMM_WORLD, &requests[id]);
    return id;
}

long irecv(long typesel, void *buf, long len)
{
    long id = new_id();
    MPI_Irecv(buf, (int)len, MPI_BYTE, MPI_ANY_SOURCE, (int)typesel, MPI_COMM_WORLD, &requests[id]);
    return id;
}

void msgwait(long id)
{
    MPI_Wait(&requests[id], &latest);
}

void msgignore(long id)
{
    MPI_Request_free(&requests[id]);
}

void csend(long type, const void *buf, long len, long node, long pid)
{
    (void)pid;
    MPI_Send(buf, (int)len, MPI_BYTE, (int)node, (int)type, MPI_COMM_WORLD);
}

void crecv(long typesel, void *buf, long len)
{
    MPI_Recv(buf, (int)len, MPI_BYTE, MPI_ANY_SOURCE, (int)typesel, MPI_COMM_WORLD, &latest);
}

long infocount(void)
{
    int count = 0;
    MPI_Get_count(&latest, MPI_BYTE, &count);
    return count;
}

long csendrecv(long type, const void *sbuf, long slen, long node, long pid, long typesel,
               void *rbuf, long rlen)
{
    long id = irecv(typesel, rbuf, rlen);
    csend(type, sbuf, slen, node, pid);
    msgwait(id);
    return infocount();
}

#define GLOBAL(name, element, type, operation)                                                     \
    void name(element *x, long n, element *work)                                                   \
    {                                                                                              \
        (void)work;                                                                                \
        MPI_Allreduce(MPI_IN_PLACE, x, (int)n, type, operation, MPI_COMM_WORLD);                   \
    }
GLOBAL(gdsum, double, MPI_DOUBLE, MPI_SUM)
GLOBAL(gdhigh, double, MPI_DOUBLE, MPI_MAX)
GLOBAL(gisum, long, MPI_LONG, MPI_SUM)
GLOBAL(gihigh, long, MPI_LONG, MPI_MAX)
GLOBAL(gilow, long, MPI_LONG, MPI_MIN)

void gsync(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
}

/* The benchmark chooses a strategy that sends its own messages, so that both send the same. */
void gcolx(const void *x, const long *xlens, void *y)
{
    (void)x;
    (void)xlens;
    (void)y;
    abort();
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &me);
    MPI_Comm_size(MPI_COMM_WORLD, &nodes);
    optind = 0; /* the ranks share the C library */
    int status = node_main(argc, argv);
    MPI_Finalize();
    return status;
}
#else
typedef int nothing_without_mpi;
#endif
