/* What node programs take for neighbours, against the model's own routes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "hypercube/model/topology.h"
#include "kernels/wiring/wiring.h"

enum {
    MOST_SIDE = 7
};

static void check_neighbours(wiring self, const hc_topology *topology)
{
    for (int node = 0; node < self.nodes; node++) {
        int found[WIRING_MOST_NEIGHBOURS];
        int count = wiring_neighbours(self, node, found);
        for (int other = 0; other < self.nodes; other++) {
            int listed = 0;
            for (int i = 0; i < count; i++) {
                listed += found[i] == other;
            }
            assert_int_equal(listed, hc_route_hops(topology, node, other) == 1);
        }
        if (node > 0) {
            assert_in_range(wiring_parent(self, node), 0, node - 1);
            assert_int_equal(hc_route_hops(topology, node, wiring_parent(self, node)), 1);
        }
    }
}

static void check_ring(wiring self, const hc_topology *topology)
{
    bool seen[MOST_SIDE * MOST_SIDE] = {false};
    int long_steps = 0;
    for (int place = 0; place < self.nodes; place++) {
        int node = wiring_ring_node(self, place);
        assert_in_range(node, 0, self.nodes - 1);
        assert_false(seen[node]);
        seen[node] = true;
        int next = wiring_ring_node(self, (place + 1) % self.nodes);
        long_steps += hc_route_hops(topology, node, next) > 1;
    }
    bool is_whole = self.nodes == topology->routers;
    bool has_cycle = self.nodes % 2 == 0 && self.columns > 1 && self.nodes > self.columns;
    assert_in_range(long_steps, 0, is_whole ? !has_cycle : 2);
}

static void for_every_machine(void (*check)(wiring, const hc_topology *))
{
    for (hc_topology_kind kind = HC_MESH; kind <= HC_TORUS; kind++) {
        for (int columns = 1; columns <= MOST_SIDE; columns++) {
            for (int nodes = 1; nodes <= MOST_SIDE * columns; nodes++) {
                hc_shape shape = {(nodes + columns - 1) / columns, columns};
                hc_topology topology = hc_topology_of(kind, shape, nodes);
                check((wiring){nodes, columns, kind == HC_TORUS}, &topology);
            }
        }
    }
}

static void neighbours_are_one_hop_away(void **state)
{
    (void)state;
    for_every_machine(check_neighbours);
}

static void the_ring_has_every_node_and_joins_neighbours(void **state)
{
    (void)state;
    for_every_machine(check_ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_are_one_hop_away),
        cmocka_unit_test(the_ring_has_every_node_and_joins_neighbours)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
