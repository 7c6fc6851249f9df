/* The global operations and broadcasts, against closed formulas, on any number of nodes. */
#include <assert.h>
#include <cube.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_NODES = 64
};

#define CHECK(call, type, mine, expected)                                                          \
    do {                                                                                           \
        type x[3] = {(type)(mine), (type)(mine), 77};                                              \
        type work[2];                                                                              \
        call(x, 2, work);                                                                          \
        assert(x[0] == (type)(expected) && x[1] == x[0] && x[2] == 77);                            \
    } while (0)

#define CHECK_ARITHMETIC(prefix, type)                                                             \
    CHECK(prefix##sum, type, me - 1, sum - nodes);                                                 \
    CHECK(prefix##prod, type, me < 3 ? -2 : 1, pow(-2, nodes < 3 ? (double)nodes : 3));            \
    CHECK(prefix##high, type, me - 99, nodes - 100);                                               \
    CHECK(prefix##low, type, -me, 1 - nodes)

static void reduce(long me, long nodes)
{
    long bits = nodes < 30 ? nodes : 30;
    long sum = (nodes - 1) * nodes / 2;
    CHECK_ARITHMETIC(gd, double);
    CHECK_ARITHMETIC(gs, float);
    CHECK_ARITHMETIC(gi, long);
    CHECK(gior, long, me < 30 ? 1L << me : 0, (1L << bits) - 1);
    CHECK(giand, long, me < 30 ? ~(1L << me) : -1, -(1L << bits));
    CHECK(gixor, long, 6, nodes % 2 * 6);
    CHECK(gland, long, me != 2, nodes < 3);
    CHECK(glor, long, me == 2, nodes > 2);
    CHECK(glxor, long, 1, nodes % 2);
}

/* A sum that rounds must still come out the same on every node. */
static void agree(long me)
{
    double work[2];
    double sum[2] = {1.0 / (double)(3 + me)};
    gdsum(sum, 1, work);
    sum[1] = -sum[0];
    gdhigh(sum, 2, work);
    assert(sum[0] == -sum[1]);
}

static bool is_same(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static void require_same_bits(const void *value, size_t bytes)
{
    long high[2] = {0};
    memcpy(high, value, bytes);
    long low[2] = {high[0], high[1]};
    gior(high, 2, (long[2]){0});
    giand(low, 2, (long[2]){0});
    assert(high[0] == low[0] && high[1] == low[1]);
}

/* One node has `odd`, and all the others `usual`. */
static const struct {
    double odd, usual, sum, high, low;
} AWKWARD[] = {
    {NAN, 1, NAN, NAN, NAN},
    {-NAN, NAN, NAN, NAN, NAN},
    {NAN, INFINITY, NAN, NAN, NAN},
    {0.0, -0.0, 0.0, 0.0, -0.0},
    {-0.0, 0.0, 0.0, 0.0, -0.0},
    {-0.0, -0.0, -0.0, -0.0, -0.0},
    {INFINITY, 1, INFINITY, INFINITY, 1},
    {-INFINITY, INFINITY, NAN, INFINITY, -INFINITY},
};

#define CHECK_AWKWARD(call, type, expected)                                                        \
    do {                                                                                           \
        type x = (type)mine;                                                                       \
        call(&x, 1, &(type){0});                                                                   \
        assert(is_same(x, nodes > 1 ? (expected) : mine));                                         \
        require_same_bits(&x, sizeof x);                                                           \
    } while (0)

#define CHECK_ALL_AWKWARD(prefix, type)                                                            \
    CHECK_AWKWARD(prefix##sum, type, AWKWARD[row].sum);                                            \
    CHECK_AWKWARD(prefix##prod, type, product);                                                    \
    CHECK_AWKWARD(prefix##high, type, AWKWARD[row].high);                                          \
    CHECK_AWKWARD(prefix##low, type, AWKWARD[row].low)

static void reduce_awkward_reals(long me, long nodes, long odd_node)
{
    for (size_t row = 0; row < sizeof AWKWARD / sizeof *AWKWARD; row++) {
        double mine = me == odd_node ? AWKWARD[row].odd : AWKWARD[row].usual;
        double product = AWKWARD[row].odd * pow(AWKWARD[row].usual, (double)(nodes - 1));
        CHECK_ALL_AWKWARD(gd, double);
        CHECK_ALL_AWKWARD(gs, float);
    }
}

static void reduce_awkward_integers(long me, long nodes)
{
    unsigned long power = 1;
    for (long node = 0; node < nodes; node++) {
        power *= LONG_MAX / 3;
    }
    CHECK(gisum, long, LONG_MAX, (unsigned long)LONG_MAX *(unsigned long)nodes);
    CHECK(giprod, long, LONG_MAX / 3, power);
    CHECK(gihigh, long, me == nodes - 1 ? LONG_MAX : LONG_MIN, LONG_MAX);
    CHECK(gilow, long, me == nodes - 1 ? LONG_MIN : LONG_MAX, LONG_MIN);
    CHECK(gland, long, 2L << me % 8, 1);
    CHECK(glor, long, me == 0 ? LONG_MIN : 0, 1);
    CHECK(glxor, long, me + 2, nodes % 2);
}

/* On either side of the short messages' limit, and far beyond it. */
static void reduce_vectors(long me, long nodes)
{
    static const long lengths[] = {0, 12, 13, 3000};
    static double x[3001];
    for (size_t k = 0; k < sizeof lengths / sizeof *lengths; k++) {
        for (long i = 0; i <= lengths[k]; i++) {
            x[i] = i % 5 == 0 && i % nodes == me ? NAN : (double)(i + (i + me) % nodes);
        }
        x[lengths[k]] = (double)me;
        gdlow(x, lengths[k], NULL);
        for (long i = 0; i < lengths[k]; i++) {
            assert(is_same(x[i], i % 5 == 0 ? NAN : (double)i));
        }
        assert(x[lengths[k]] == (double)me);
    }
}

static long append(void *x, void *work)
{
    strncat(x, work, MOST_NODES);
    return 0;
}

static void gather(long me, long nodes)
{
    char order[MOST_NODES + 1] = {(char)('0' + me)};
    char work[sizeof order];
    gopf(order, sizeof order, work, append);

    long lengths[MOST_NODES];
    char expected[MOST_NODES * 200];
    long total = 0;
    for (long node = 0; node < nodes; node++) {
        assert(order[node] == '0' + node);
        lengths[node] = node % 3 * 90;
        memset(expected + total, (int)node, (size_t)lengths[node]);
        total += lengths[node];
    }
    char mine[200];
    char all[sizeof expected] = "";
    long joined = 0;
    memset(mine, (int)me, sizeof mine);
    gcol(mine, lengths[me], all, sizeof all, &joined);
    assert(joined == total && memcmp(all, expected, (size_t)total) == 0);
    memset(all, -1, sizeof all);
    gcolx(mine, lengths, all);
    assert(memcmp(all, expected, (size_t)total) == 0 && all[total] == -1);
    assert(total == 0 || _gcol(mine, lengths[me], all, total - 1, &joined) == -1);
}

static void broadcast(long me, long nodes)
{
    for (long root = 0; root < nodes; root++) {
        long message[40] = {root};
        if (me == root) {
            csend(root, message, root % 2 ? sizeof message : sizeof *message, -1, 0);
        } else {
            message[0] = -1;
            crecv(root, message, sizeof message);
            assert(message[0] == root && infonode() == root);
        }
    }
}

int main(void)
{
    long me = mynode();
    long nodes = numnodes();
    if (me == nodes / 2) {
        sleep(1);
    }
    gsync();
    assert(dclock() > 1);
    reduce(me, nodes);
    agree(me);
    for (long node = nodes > 8 ? nodes - 1 : 0; node < nodes; node++) {
        reduce_awkward_reals(me, nodes, node);
    }
    reduce_awkward_integers(me, nodes);
    reduce_vectors(me, nodes);
    gather(me, nodes);
    broadcast(me, nodes);
    sleep(1);
    assert(!iprobe(-1));
    return 0;
}
