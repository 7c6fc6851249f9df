#include "tests/hypercube/engine/routes.h"

#include <string.h>

const routes_machine routes_machines[] = {{"hypercube", 1, 16}, {"mesh", 4, 4},  {"mesh", 2, 7},
                                          {"torus", 4, 4},      {"torus", 5, 3}, {"torus", 2, 6},
                                          {"ring", 1, 9},       {NULL, 0, 0}};

enum {
    OUT = ROUTES_MOST_NODES,
    IN
};

typedef struct {
    routes_step *steps;
    int count;
    int at;
} walk;

static void take(walk *self, int to, bool wrapped, int rank)
{
    self->steps[self->count++] = (routes_step){self->at * (IN + 1) + to, wrapped, rank};
    self->at = to < OUT ? to : self->at;
}

static int steps_between(int place, int goal, int way, int length)
{
    int count = 0;
    for (; place != goal; count++) {
        place = (place + way + length) % length;
    }
    return count;
}

static void walk_line(walk *self, int to, int stride, int length, bool wraps, int first_rank)
{
    int place = self->at / stride % length;
    int goal = to / stride % length;
    int way = goal > place ? 1 : -1;
    if (wraps) {
        way = steps_between(place, goal, 1, length) <= steps_between(place, goal, -1, length) ? 1
                                                                                              : -1;
    }
    for (bool wrapped = false; place != goal;) {
        int next = (place + way + length) % length;
        take(self, self->at + (next - place) * stride, wrapped, first_rank + way * place);
        wrapped |= next != place + way;
        place = next;
    }
}

int routes_find(routes_machine machine, int from, int to, routes_step *steps)
{
    walk self = {.steps = steps, .at = from};
    take(&self, OUT, false, 0);
    if (strcmp(machine.topology, "hypercube") == 0) {
        for (int bit = 1; bit < machine.columns; bit *= 2) {
            walk_line(&self, to, bit, 2, false, 10 * bit);
        }
    } else {
        bool wraps = strcmp(machine.topology, "mesh") != 0;
        walk_line(&self, to, 1, machine.columns, wraps, 100);
        walk_line(&self, to, machine.columns, machine.rows, wraps, 200);
    }
    take(&self, IN, false, 300);
    return self.count;
}
