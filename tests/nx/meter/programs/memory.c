/* Loops that show the cache and the pipelines. Each prints its name and its microseconds. */
#include <cube.h>
#include <stdlib.h>

#include "hypercube/support/random.h"
#include "tests/cases.h"
#include "tests/nx/meter/programs/timed.h"

enum {
    SIDE = 512,
    LENGTH = 10000,
    WORDS = 4096,
    DRAWS = 20000
};

#define EACH(i, from, to) for (int i = (from); i < (to); i++)

static double square[SIDE][SIDE];
static double a[LENGTH], b[LENGTH], c[LENGTH];
static int order[LENGTH];
static _Alignas(4096) double words[WORDS];
double total;
int length = LENGTH;

static void strides(void)
{
    TIME("rows", EACH(i, 0, SIDE) EACH(j, 0, SIDE) total += square[i][j]);
    TIME("columns", EACH(i, 0, SIDE) EACH(j, 0, SIDE) total += square[j][i]);
    TIME("cached", EACH(i, 0, SIDE) EACH(j, 0, SIDE) total += square[0][j]);
}

static void copy(double *to, const double *from, int count)
{
    while (count--) {
        *to++ = *from++ * 2;
    }
}

static void shapes(void)
{
    double previous = 0;
    TIME("triad", EACH(i, 0, length) a[i] = b[i] + 3 * c[i]);
    TIME("dot", EACH(i, 0, LENGTH) total += b[i] * c[i]);
    TIME("ahead", EACH(i, 1, LENGTH) a[i - 1] = a[i] + b[i]);
    TIME("pointers", copy(a, b, LENGTH));
    TIME("overlap", copy(a + 1, a, LENGTH - 1));
    TIME("recurrence", EACH(i, 1, LENGTH) a[i] = a[i - 1] + b[i]);
    TIME("horner", EACH(i, 0, LENGTH) total = total * 0.5 + b[i]);
    TIME("horner_in_memory", EACH(i, 0, LENGTH) a[0] = a[0] * 0.5 + b[i]);
    TIME("running", EACH(i, 0, LENGTH) a[i] = total += b[i]);
    TIME("carried", EACH(i, 0, LENGTH) a[i] = previous, previous = b[i] + 1);
    TIME("gather", EACH(i, 0, LENGTH) a[i] = b[order[i]] + 1);
    TIME("test", EACH(i, 0, LENGTH) a[i] = b[i] > 0 ? total : total + 1);
    TIME("quotient", EACH(i, 0, LENGTH) a[i] = 1 / (b[i] + 1));
}

#define DRAW(state) (int)(HC_XORSHIFT(state, 13, 7, 17) % (4 * WORDS))

/* Prints how many lines a naive cache fills and writes back, and how many writes pass it by. */
static void predict(uint64_t state)
{
    static int held[128][2]; /* lines, from 1; the latest used first */
    static char dirty[WORDS / 4 + 1];
    int fills = 0;
    int written_back = 0;
    int passed_by = 0;
    EACH(i, 0, 256)
    {
        held[i % 128][i < 128] = i + 1;
    }
    EACH(i, 0, DRAWS)
    {
        int drawn = DRAW(state);
        int line = drawn % WORDS / 4 + 1;
        int *set = held[(line - 1) % 128];
        int writes = drawn < WORDS;
        if (set[0] != line && set[1] != line) {
            if (writes) {
                passed_by++;
                continue;
            }
            fills++;
            written_back += dirty[set[1]];
            dirty[set[1]] = 0;
        }
        set[1] = set[0] == line ? set[1] : set[0];
        set[0] = line;
        dirty[line] = (char)(dirty[line] | writes);
    }
    printf("fills %d\nwords %d\n", fills, 4 * (fills + written_back) + passed_by);
}

/* The generator's state is a scalar, so only `words` goes through the cache. */
static void scattered(void)
{
    uint64_t seed = (uint64_t)case_number(0);
    uint64_t state = seed;
    EACH(i, 0, 1024)
    {
        total += words[i + 2048];
    }
    EACH(i, 0, 1024)
    {
        total += words[i];
    }
    TIME(
        "scattered", EACH(i, 0, DRAWS) {
            int drawn = DRAW(state);
            if (drawn < WORDS) {
                words[drawn] = 1;
            } else {
                total += words[drawn % WORDS];
            }
        });
    predict(seed);
}

/* Nothing that the loop itself sets, or never reaches, may be used before the loop starts. */
static void stale(void)
{
    static struct entry {
        double **rows;
        long spare;
    } one, all[20];
    static double *row = a;
    static double **rows;
    static double ***alias;
    alias = case_number(0) ? &rows : NULL;
    EACH(i, 0, 20)
    {
        all[i].rows = &row;
    }
    EACH(i, 0, 20)
    {
        one = all[i];
        total += one.rows[0][i];
    }
    EACH(i, 0, 20)
    {
        *alias = &row;
        total += rows[0][i];
    }
    rows = NULL;
    EACH(i, 0, 20)
    {
        rows = &row;
        total += (*alias)[0][i];
    }
    static int parts;
    int *same_as_parts = case_number(0) ? &parts : NULL;
    EACH(i, 0, 20)
    {
        *same_as_parts = 1;
        total += a[length / 2 / parts];
    }
    rows = NULL;
    size_t none = (size_t)case_number(0) - 1;
    for (size_t i = none - 1; i < none; i++) {
        total += rows[0][i];
    }
}

static volatile int interrupted;

static void handler(long type, long count, long node, long pid)
{
    (void)type, (void)count, (void)node, (void)pid;
    double scratch[64];
    TIME("handler", EACH(i, 0, 500) scratch[i * 7 % 64] = a[i * 13]);
    printf("at %.6f %g\n", 1e6 * dclock(), scratch[0]);
    interrupted++;
}

/* Statics, constants, the stack, a heap that comes and goes, and the C library's own memory. */
static void everywhere(void)
{
    double local[1500] = {0};
    for (long round = 1; round <= 4; round++) {
        double *heap = calloc((size_t)round * 40000, sizeof *heap);
        hrecv(round, NULL, 0, handler);
        csend(round, NULL, 0, mynode() ^ 1, 0);
        TIME("regular", EACH(i, 0, 1500) local[i] += heap[i] + a[i] + b[2 * i]);
        TIME(
            "irregular", EACH(i, 0, 3000) {
                heap[i * 37 % 900] += local[i * 11 % 700] + a[i * 5 % 600] + __FILE__[i % 8] +
                                      case_words[-1][i % 8] + getenv("PATH")[0];
            });
        while (interrupted < round) {
        }
        free(heap);
    }
}

/* Prints where a local array lies in its page. */
static void place(const char *name)
{
    char local[16];
    printf("%s %d\n", name, (int)((uintptr_t)local % 4096));
}

static void place_handler(long type, long count, long node, long pid)
{
    (void)type, (void)count, (void)node, (void)pid;
    place("handler");
    interrupted++;
}

static long place_fold(void *into, void *from)
{
    (void)into, (void)from;
    place("fold");
    return 0;
}

static int place_comparison(const void *one, const void *other)
{
    (void)one, (void)other;
    place("comparison");
    return 0;
}

static void place_exit(void)
{
    place("exit");
}

static void callbacks(void)
{
    hrecv(1, NULL, 0, place_handler);
    hrecv(2, NULL, 0, place_handler);
    csend(1, NULL, 0, mynode() ^ 1, 0);
    while (!interrupted) {
    }
    csend(2, NULL, 0, mynode() ^ 1, 0);
    gsync();
    gopf(a, 8, b, place_fold);
    qsort(order, 2, sizeof *order, place_comparison);
    atexit(place_exit);
}

MAIN(CASE(callbacks), CASE(strides), CASE(shapes), CASE(scattered), CASE(stale), CASE(everywhere))
