/* A message's type is its sender, since NX cannot otherwise choose among senders. Each pair's
 * messages arrive in order, so nothing more is needed to tell them apart. */
#include "apps/linpack/grid.h"

#include <cube.h>

#include "kernels/wiring/wiring.h"

linpack_grid linpack_grid_make(int rows, int block)
{
    int node = (int)mynode();
    int columns = (int)numnodes() / rows;
    if (wiring_of_machine().columns) {
        return (linpack_grid){
            .down = {rows, node / columns, block, node % columns, columns, false},
            .across = {columns, node % columns, block, node - node % columns, 1, false},
        };
    }
    bool gray_coded = (columns & (columns - 1)) == 0;
    int column = gray_coded ? (int)ginv(node / rows) : node / rows;
    return (linpack_grid){
        .down = {rows, node % rows, block, node - node % rows, 1, false},
        .across = {columns, column, block, node % rows, rows, gray_coded},
    };
}

int linpack_default_rows(void)
{
    int nodes = (int)numnodes();
    wiring machine = wiring_of_machine();
    if (machine.columns && nodes > machine.columns && nodes % machine.columns == 0) {
        return wiring_full_rows(machine);
    }
    int best = 1;
    for (int rows = 2; 2 * rows * rows <= nodes; rows++) {
        if (nodes % rows == 0) {
            best = rows;
        }
    }
    return best;
}

int linpack_owner(const linpack_line *line, int index)
{
    return index / line->block % line->size;
}

int linpack_local(const linpack_line *line, int index)
{
    int round = line->block * line->size;
    int into_own_block = index % round - line->place * line->block;
    if (into_own_block > line->block) {
        into_own_block = line->block;
    }
    return index / round * line->block + (into_own_block > 0 ? into_own_block : 0);
}

int linpack_global(const linpack_line *line, int local)
{
    return (local / line->block * line->size + line->place) * line->block + local % line->block;
}

/* Places wrap around, by less than one turn. */
static long node_at(const linpack_line *line, int place)
{
    if (place < 0) {
        place += line->size;
    } else if (place >= line->size) {
        place -= line->size;
    }
    return line->first_node + line->node_step * (line->gray_coded ? gray(place) : place);
}

static long bytes(int count)
{
    return count * (long)sizeof(double);
}

static void send_to(const linpack_line *line, int place, const double *values, int count)
{
    csend(mynode(), values, bytes(count), node_at(line, place), 0);
}

static void receive_from(const linpack_line *line, int place, double *values, int count)
{
    crecv(node_at(line, place), values, bytes(count));
}

static int steps_from(const linpack_line *line, int root)
{
    return (line->place - root + line->size) % line->size;
}

void linpack_exchange(const linpack_line *line, const double *out, int to, double *in, int from,
                      int count)
{
    csendrecv(mynode(), out, bytes(count), node_at(line, to), 0, node_at(line, from), in,
              bytes(count));
}

void linpack_ring_broadcast(const linpack_line *line, int root, double *values, int count)
{
    int rank = steps_from(line, root);
    if (rank > 0) {
        receive_from(line, line->place - 1, values, count);
    }
    if (rank + 1 < line->size) {
        send_to(line, line->place + 1, values, count);
    }
}

void linpack_tree_broadcast(const linpack_line *line, int root, double *values, int count)
{
    int rank = steps_from(line, root);
    for (int step = 1; step < line->size; step *= 2) {
        if (rank < step && rank + step < line->size) {
            send_to(line, line->place + step, values, count);
        } else if (rank >= step && rank < 2 * step) {
            receive_from(line, line->place - step, values, count);
        }
    }
}

void linpack_tree_sum(const linpack_line *line, int root, double *values, int count)
{
    int rank = steps_from(line, root);
    for (int step = 1; step < line->size; step *= 2) {
        if (rank & step) {
            send_to(line, line->place - step, values, count);
            return;
        }
        if (rank + step < line->size) {
            double part[LINPACK_MOST_BLOCK];
            receive_from(line, line->place + step, part, count);
            for (int i = 0; i < count; i++) {
                values[i] += part[i];
            }
        }
    }
}
