/* A piece is one random pattern, repeated, from a starting place of its own. So checking needs no
 * second copy of the result, and runs at the speed of memcmp. */
#include "apps/gossip/pieces.h"

#include <cube.h>
#include <string.h>

#include "hypercube/support/random.h"

enum {
    PERIOD = 8209, /* a prime above the largest node count, so no two nodes start alike */
    NODE_STRIDE = 61,
    TURN_STRIDE = 4001
};

static uint64_t pattern[PERIOD / sizeof(uint64_t) + 1];

void gossip_pieces_lengths(long *lengths, long nodes, gossip_shape shape, long mean_bytes,
                           uint64_t seed)
{
    hc_random random = {seed};
    long large = (long)(hc_random_real(&random) * (double)nodes);
    for (long node = 0; node < nodes; node++) {
        if (shape == GOSSIP_RANDOM) {
            lengths[node] = (long)(hc_random_real(&random) * (double)(2 * mean_bytes + 1));
        } else if (shape == GOSSIP_ONE_LARGE) {
            lengths[node] = node == large ? nodes * mean_bytes : 0;
        } else {
            lengths[node] = mean_bytes;
        }
    }
}

void gossip_pieces_start(void)
{
    uint64_t bits = HC_RANDOM_STRIDE;
    for (size_t i = 0; i < sizeof pattern / sizeof *pattern; i++) {
        HC_XORSHIFT(bits, 13, 7, 17);
        pattern[i] = bits | UINT64_C(0x0101010101010101);
    }
}

/* Sets `text` to what a piece holds from `at` on, and returns how far that goes unbroken. */
static size_t stretch(long bytes, long node, long turn, long at, const char **text)
{
    long start = (node * NODE_STRIDE + turn * TURN_STRIDE + at) % PERIOD;
    *text = (const char *)pattern + start;
    return (size_t)(PERIOD - start < bytes - at ? PERIOD - start : bytes - at);
}

void gossip_pieces_fill(char *piece, long bytes, long node, long turn)
{
    for (long at = 0; at < bytes;) {
        const char *text;
        size_t length = stretch(bytes, node, turn, at, &text);
        memcpy(piece + at, text, length);
        at += (long)length;
    }
}

long gossip_pieces_check(const char *piece, long bytes, long node, long turn)
{
    for (long at = 0; at < bytes;) {
        const char *text;
        size_t length = stretch(bytes, node, turn, at, &text);
        if (memcmp(piece + at, text, length) != 0) {
            while (piece[at] == *text++) {
                at++;
            }
            return at;
        }
        at += (long)length;
    }
    return -1;
}

/* A node's term is this times its weight. The weights are odd squares, of which a wrong choice is
 * unlikely to have the right sum. */
static double factor_of(long element, long turn)
{
    return (double)((element + turn * TURN_STRIDE) % PERIOD + 1);
}

void gossip_pieces_fill_terms(char *vector, long bytes, long turn)
{
    double *terms = (void *)vector;
    double weight = (double)((2 * mynode() + 1) * (2 * mynode() + 1));
    for (long i = 0; i < bytes / (long)sizeof *terms; i++) {
        terms[i] = weight * factor_of(i, turn);
    }
}

long gossip_pieces_check_sums(const char *piece, long bytes, long offset, long turn)
{
    const double *sums = (const void *)piece;
    double nodes = (double)numnodes();
    double weights = nodes * (4 * nodes * nodes - 1) / 3;
    long size = sizeof *sums;
    for (long i = 0; i < bytes / size; i++) {
        if (sums[i] != weights * factor_of(offset / size + i, turn)) {
            return i * size;
        }
    }
    return -1;
}
