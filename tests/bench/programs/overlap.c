/* overlap sums|relax|sort|scatter: works while the ends of its array are sent and received. */
#include <cube.h>
#include <string.h>

enum {
    COUNT = 8192,
    EDGE = 64,
    FIRST = 2 * EDGE,
    LAST = COUNT - 2 * EDGE,
    ROUNDS = 1000
};

static double data[COUNT], other[COUNT];
static unsigned state = 1;

static int draw(int count)
{
    state = state * 1103515245 + 12345;
    return (int)(state >> 8) % count;
}

static void sums(void)
{
    for (int i = 0; i < 20; i++) {
        gdsum(data + FIRST, 1, other);
    }
}

static void relax(void)
{
    for (int row = FIRST; row < LAST; row += EDGE) {
        for (int i = row + 1; i < row + EDGE - 1; i++) {
            other[i] = (data[i - 1] + data[i + 1] + data[i - EDGE] + data[i + EDGE]) / 4;
        }
    }
}

static void sort(void)
{
    for (int i = FIRST; i < FIRST + 300; i++) {
        double value = draw(COUNT);
        int place = i;
        for (; place > FIRST && data[place - 1] > value; place--) {
            data[place] = data[place - 1];
        }
        data[place] = value;
    }
}

/* Nearly every access misses the cache. */
static void scatter(void)
{
    for (int i = 0; i < COUNT; i++) {
        data[FIRST + draw(LAST - FIRST)] += 1;
    }
}

int main(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    void (*work)(void) = strcmp(name, "sums") == 0    ? sums
                         : strcmp(name, "relax") == 0 ? relax
                         : strcmp(name, "sort") == 0  ? sort
                                                      : scatter;
    long bytes = EDGE * sizeof *data;
    for (int round = 0; round < ROUNDS; round++) {
        long id = irecv(1, data, bytes);
        id = msgmerge(id, irecv(2, data + COUNT - EDGE, bytes));
        id = msgmerge(id, isend(2, data + EDGE, bytes, mynode() ^ 1, 0));
        id = msgmerge(id, isend(1, data + LAST, bytes, mynode() ^ 1, 0));
        work();
        msgwait(id);
    }
    return 0;
}
