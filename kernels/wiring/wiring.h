/* Which nodes are neighbours, on a machine that has rows and columns.
 *
 * On a hypercube `columns` is 0, and no other function here applies. */
#ifndef WIRING_H
#define WIRING_H

#include <stdbool.h>

enum {
    WIRING_MOST_NEIGHBOURS = 4
};

/* Nodes fill the rows from the first, so the last may be short. */
typedef struct {
    int nodes;
    int columns;
    bool wraps; /* a torus or a ring */
} wiring;

/* It takes no virtual time, since a program of the day was compiled for its machine. */
wiring wiring_of_machine(void);

static inline int wiring_full_rows(wiring self)
{
    return self.nodes / self.columns;
}

/* Lists them west, east, north and south, each once, and returns how many there are. */
static inline int wiring_neighbours(wiring self, int node, int found[WIRING_MOST_NEIGHBOURS])
{
    const int lengths[] = {self.columns, (self.nodes + self.columns - 1) / self.columns};
    const int places[] = {node % self.columns, node / self.columns};
    int count = 0;
    for (int way = 0; way < WIRING_MOST_NEIGHBOURS; way++) {
        int length = lengths[way / 2];
        int place = places[way / 2] + (way % 2 ? 1 : -1);
        place = self.wraps && length > 2 ? (place + length) % length : place;
        int other = node + (place - places[way / 2]) * (way < 2 ? 1 : self.columns);
        if (place >= 0 && place < length && other < self.nodes) {
            found[count++] = other;
        }
    }
    return count;
}

/* In a tree of neighbours, which runs down the first column and then along each row. */
static inline int wiring_parent(wiring self, int node)
{
    return node % self.columns ? node - 1 : node - self.columns;
}

/* The node at a place in a ring that starts from node 0. The ring winds along the rows, and comes
 * home up the first column; or the other way about, if only the columns are even in number. Every
 * step is between neighbours if the nodes are even in number and fill two rows or more. */
static inline int wiring_ring_node(wiring self, int place)
{
    if (self.columns == 1 || self.nodes <= self.columns || place == 0) {
        return place;
    }
    if (self.nodes % self.columns) {
        int first = place - place % self.columns;
        int end = first + self.columns < self.nodes ? first + self.columns : self.nodes;
        return place / self.columns % 2 ? end - 1 - (place - first) : place;
    }
    int rows = wiring_full_rows(self);
    bool by_rows = rows % 2 == 0;
    int length = (by_rows ? self.columns : rows) - 1;
    int line = (place - 1) / length;
    int along = line % 2 ? length - (place - 1) % length : 1 + (place - 1) % length;
    if (line >= (by_rows ? rows : self.columns)) {
        line = self.nodes - place;
        along = 0;
    }
    return by_rows ? line * self.columns + along : along * self.columns + line;
}

#endif
