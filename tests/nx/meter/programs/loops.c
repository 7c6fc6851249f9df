/* Loops that the meter prices as a whole. Each prints its name and its microseconds. With -DPROBED
 * a statement that costs nothing keeps the meter from that, so every access is looked up. */
#include <cube.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#include "tests/nx/meter/programs/timed.h"

#ifdef PROBED
#define AND_THEN(...) ({ __asm__(""); }), __VA_ARGS__
#else
#define AND_THEN(...) __VA_ARGS__
#endif

#define EACH(i, from, to) for (int i = (from); i < (to); AND_THEN((i)++))

enum {
    SIDE = 150,
    LENGTH = 20000
};

static _Alignas(4096) struct {
    double a[SIDE][SIDE], b[SIDE][SIDE], c[SIDE][SIDE];
    int keys[LENGTH];
    char text[LENGTH];
    int width;
} the = {.width = SIDE};
double total;

struct sides {
    int width;
    double *sums;
};

static void onward(const double *next, int rows)
{
    EACH(i, 0, rows)
    {
        int left = SIDE;
        do {
            total += *next++;
        } while (AND_THEN(--left > 0));
    }
}

static void dots(void)
{
    EACH(i, 0, SIDE)
    {
        double sum = the.c[3][i];
        EACH(j, 0, SIDE)
        {
            sum += the.a[3][j] * the.b[i][j];
        }
        the.c[i][3] = sum;
    }
}

static void narrowing(int *width)
{
    EACH(i, 0, SIDE)
    {
        EACH(j, 0, *width)
        {
            total += the.a[i][j];
        }
        --*width;
    }
}

static void stepping(int from, int to, int step)
{
    for (int i = from; i != to; AND_THEN(i += step)) {
        for (int j = from; j != to; AND_THEN(j += step)) {
            total += the.b[i][j];
        }
    }
}

static void empty_rows(int width)
{
    EACH(i, 0, SIDE)
    {
        total += the.a[i][0];
        EACH(j, 0, width)
        {
            total += the.b[i][j];
        }
    }
}

static void at_least_once(int width)
{
    EACH(i, 0, SIDE)
    {
        int j = 0;
        do {
            total += the.c[i][j];
        } while (AND_THEN(++j < width));
    }
}

/* The bounds of these inner loops cannot be worked out before the outer ones begin. */
static int parts, exponent;

static void aliased(int *same_as_parts)
{
    EACH(i, 0, SIDE)
    {
        *same_as_parts = 1 + i % 2;
        EACH(j, 0, SIDE / parts)
        {
            total += the.a[i][j];
        }
    }
    EACH(i, 0, SIDE)
    {
        frexp(1 + i % 2, &exponent);
        EACH(j, 0, SIDE / exponent)
        {
            total += the.b[i][j];
        }
    }
}

static void unreached(size_t from, size_t to, const struct sides *sides)
{
    for (size_t i = from; i < to; AND_THEN(i++)) {
        EACH(j, 0, sides->width)
        {
            total += the.a[i][j];
        }
    }
    for (size_t i = 0;; AND_THEN(i++)) {
        EACH(j, 0, SIDE)
        {
            total += the.b[i][j];
        }
        if (i >= to) {
            break;
        }
        sides->sums[i] = total;
    }
}

static void nests(void)
{
    TIME("product", EACH(k, 0, SIDE) EACH(j, 0, SIDE) the.c[1][j] += the.a[1][k] * the.b[k][j]);
    TIME("stencil", EACH(i, 1, SIDE - 1) EACH(j, 0, the.width) the.c[i][j] =
                        the.a[i - 1][j] + the.a[i + 1][j]);
    TIME("transpose", EACH(i, 0, SIDE) EACH(j, 0, SIDE) the.b[i][j] = the.a[j][i]);
    TIME("repeated", EACH(i, 0, 500) EACH(j, 0, SIDE) total += the.c[7][j]);
    TIME("last_rows", EACH(i, 0, SIDE) EACH(j, 0, SIDE) total += the.b[i][j];
         EACH(i, SIDE - 5, SIDE) EACH(j, 0, SIDE) total += the.b[i][j]);
    TIME("triangle", EACH(i, 0, SIDE) EACH(j, 0, i) total += the.a[i][j]);
    TIME("dots", dots());
    TIME("onward", onward(&the.c[0][0], SIDE));
    TIME("downward", stepping(SIDE - 1, 0, -1));
    TIME("empty_rows", empty_rows(0));
    TIME("at_least_once", at_least_once(0));
    TIME("aliased", aliased(&parts));
    TIME("unreached", unreached(SIZE_MAX, 0, NULL));
    TIME("narrowing", narrowing(&the.width));
}

static int find(int key, int from, int count)
{
    EACH(i, from, count)
    {
        if (the.keys[i] == key) {
            return i;
        }
    }
    return -1;
}

static int find_back(int key, int i)
{
    while (i > 0) {
        if (AND_THEN(the.keys[--i] == key)) {
            break;
        }
    }
    return i;
}

static void one_after_another(int i, int middle)
{
    for (; i < middle; AND_THEN(i++)) {
        total += the.keys[i];
    }
    for (; i < LENGTH; AND_THEN(i++)) {
        total -= the.keys[i];
    }
}

static void searches(void)
{
    EACH(i, 0, LENGTH - 1)
    {
        the.keys[i] = i;
        the.text[i] = 'x';
    }
    TIME("found", EACH(i, 0, 60) total += find(i * i * 5, 0, LENGTH));
    TIME("absent", EACH(i, 0, 60) total += find(-1, i, i * i * 5));
    TIME("backward", EACH(i, 0, 60) total += find_back(i * i * 5 - 1, LENGTH - 1));
    TIME("short", EACH(i, 0, 1000) total += find(i * 19 + i % 40, i * 19, LENGTH));
    TIME(
        "string", for (const char *next = the.text; *next; AND_THEN(next++)) { total++; });
    TIME("consecutive", one_after_another(0, LENGTH / 2));
}

int main(void)
{
    nests();
    searches();
    printf("total %.0f\n", total);
    return 0;
}
