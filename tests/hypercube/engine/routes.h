/* Routes for the naive models, found by walking, and sharing no code with the engine. */
#ifndef ROUTES_H
#define ROUTES_H

#include <stdbool.h>

enum {
    ROUTES_MOST_NODES = 16,
    ROUTES_MOST_STEPS = ROUTES_MOST_NODES + 1,
    ROUTES_LINKS = ROUTES_MOST_NODES * (ROUTES_MOST_NODES + 2)
};

typedef struct {
    const char *topology; /* as a profile names it */
    int rows;             /* a hypercube has one */
    int columns;
} routes_machine;

typedef struct {
    int link;     /* below ROUTES_LINKS, and alike for all routes that take this port or channel */
    bool wrapped; /* the route has come round the end of this row or column */
    int rank;     /* rises along a row in its direction, and then along a column */
} routes_step;

/* The sender's port, the channels, and the receiver's port. Returns how many. */
int routes_find(routes_machine machine, int from, int to, routes_step *steps);

/* Small machines of every topology, which end with one of no rows. */
extern const routes_machine routes_machines[];

#endif
