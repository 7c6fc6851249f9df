/* SEED: every message call at random, refused or not, with all that a node can see after each. */
#include <nx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    STEPS = 150,
    SLOTS = 6,
    MOST_BYTES = 300,
    TYPES = 4
};

static char out[MOST_BYTES];
static char in[SLOTS][MOST_BYTES];
static char for_handlers[MOST_BYTES];
static long ids[SLOTS];

static long below(long limit)
{
    return lrand48() % limit;
}

static long any_type(void)
{
    return below(12) ? below(TYPES) : FORCE_TYPE;
}

static long any_selector(void)
{
    return below(2) ? any_type() : 0x80000000 | (1 + below((1 << TYPES) - 1));
}

/* Or -1. */
static long any_node(void)
{
    return below(numnodes() + 1) - 1;
}

static void on_done(long type, long count, long node, long pid)
{
    printf("%ld: handler %ld %ld %ld %ld at %.12f\n", mynode(), type, count, node, pid, dclock());
}

static long start(long slot, long type, long bytes, long node, long selector)
{
    switch (below(4)) {
    case 0:
        return _isend(type, out, bytes, node, 0);
    case 1:
        return _irecv(selector, in[slot], MOST_BYTES);
    case 2:
        return _irecvx(selector, in[slot], MOST_BYTES, node, -1, NULL);
    default:
        return _isendrecv(type, out, bytes, node, 0, selector, in[slot], MOST_BYTES);
    }
}

/* No call waits for a message that may never come. */
static long step(long slot)
{
    long type = any_type();
    long bytes = below(MOST_BYTES);
    long node = any_node();
    long selector = any_selector();
    switch (below(16)) {
    case 0:
        return _csend(type, out, bytes, node, 0);
    case 1:
        return _iprobe(selector) == 1 ? _crecv(selector, in[slot], bytes * 2 / 3) : -2;
    case 2:
        return _msgcancel(ids[slot]);
    case 3:
        return _msgignore(ids[slot]);
    case 4:
        return ids[slot] = _msgmerge(ids[slot], ids[below(SLOTS)]);
    case 5:
        return below(4) ? _iprobe(selector) : _flushmsg(selector, node, -1);
    case 6:
        return _hsend(type, out, bytes, node, 0, on_done);
    case 7:
        return below(3) ? usleep((useconds_t)bytes) : _masktrap(below(2));
    case 8:
    case 9:
    case 10:
        return _msgdone(ids[slot]);
    case 11:
        return below(3) ? _flick() : _hrecv(selector, for_handlers, MOST_BYTES, on_done);
    default:
        return ids[slot] = start(slot, type, bytes, node, selector);
    }
}

int main(int argc, char **argv)
{
    srand48(strtol(argv[argc - 1], NULL, 10) * numnodes() + mynode());
    memset(out, (int)mynode() + 1, sizeof out);
    static char seen[STEPS][SLOTS];
    long results[STEPS];
    long senders[STEPS];
    double times[STEPS];
    /* Printing is slow, and would hide the races. */
    for (int i = 0; i < STEPS; i++) {
        results[i] = step(below(SLOTS));
        senders[i] = infonode();
        times[i] = dclock();
        for (int slot = 0; slot < SLOTS; slot++) {
            seen[i][slot] = (char)('0' + in[slot][0]);
        }
    }
    for (int i = 0; i < STEPS; i++) {
        printf("%ld: %ld %ld %.12f %.*s\n", mynode(), results[i], senders[i], times[i], SLOTS,
               seen[i]);
    }
    return 0;
}
