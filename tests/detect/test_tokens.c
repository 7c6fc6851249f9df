/* Runs the tokens in lock step on graphs held here, against Floyd and Warshall's distances. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "detect/detect_tokens.h"
#include "hypercube/support/random.h"

enum {
    MOST_NODES = 12,
    STEPS = 128,
    GRAPHS = 1500,
    FAR = 1000
};

typedef struct {
    int nodes;
    bool edge[MOST_NODES][MOST_NODES];
    bool converged[STEPS][MOST_NODES];
} scenario;

/* The first step in which any node stopped. */
typedef struct {
    int step;
    int stopped;
    int diameters[MOST_NODES];
} outcome;

static hc_random generator = {1985};

static int below(int limit)
{
    return (int)(hc_random_next(&generator) % (uint64_t)limit);
}

static int true_diameter(const scenario *self)
{
    int n = self->nodes;
    int distance[MOST_NODES][MOST_NODES] = {{0}};
    for (int i = 0; i < n * n; i++) {
        distance[i / n][i % n] = i / n == i % n ? 0 : self->edge[i / n][i % n] ? 1 : FAR;
    }
    int diameter = 0;
    for (int via = 0; via < n; via++) {
        diameter = 0;
        for (int i = 0; i < n * n; i++) {
            int *direct = &distance[i / n][i % n];
            int detour = distance[i / n][via] + distance[via][i % n];
            *direct = detour < *direct ? detour : *direct;
            diameter = *direct > diameter ? *direct : diameter;
        }
    }
    return diameter;
}

/* Adds edges at random until the graph is strongly connected, sometimes to a ring. */
static void draw_graph(scenario *self)
{
    int n = self->nodes = 1 + below(MOST_NODES);
    bool ring = below(2);
    for (int node = 0; ring && node < n; node++) {
        self->edge[node][(node + 1) % n] = true;
    }
    do {
        for (int added = below(ring ? 4 : n); added > 0; added--) {
            int from = below(n);
            self->edge[from][below(n)] = true;
        }
    } while (true_diameter(self) >= FAR);
}

/* Returns the first step with all nodes converged. */
static int draw_convergence(scenario *self, bool relapses)
{
    int span = 1 + below(50);
    for (int node = 0; node < self->nodes; node++) {
        for (int step = 1 + below(span); step < STEPS; step++) {
            self->converged[step][node] = !relapses || step > 80 || below(self->nodes + 1) > 0;
        }
    }
    for (int step = 1;; step++) {
        int count = 0;
        for (int node = 0; node < self->nodes; node++) {
            count += self->converged[step][node];
        }
        if (count == self->nodes) {
            return step;
        }
    }
}

static void exchange(const scenario *self, detect_tokens **tokens)
{
    void *written[MOST_NODES];
    for (int from = 0; from < self->nodes; from++) {
        written[from] = malloc(detect_tokens_capacity(tokens[from]));
        written[from] = realloc(written[from], detect_tokens_write(tokens[from], written[from]));
    }
    for (int from = 0; from < self->nodes; from++) {
        for (int to = 0; to < self->nodes; to++) {
            if (self->edge[from][to]) {
                detect_tokens_read(tokens[to], written[from]);
            }
        }
        free(written[from]);
    }
}

static outcome run(const scenario *self, detect_rule rule, int diameter)
{
    detect_tokens *tokens[MOST_NODES];
    for (int node = 0; node < self->nodes; node++) {
        tokens[node] = detect_tokens_create(rule, node, self->nodes, diameter);
    }
    outcome result = {0};
    while (result.stopped == 0 && ++result.step < STEPS) {
        exchange(self, tokens);
        for (int node = 0; node < self->nodes; node++) {
            result.stopped += detect_tokens_step(tokens[node], self->converged[result.step][node]);
        }
    }
    for (int node = 0; node < self->nodes; node++) {
        result.diameters[node] = detect_tokens_diameter(tokens[node]);
        detect_tokens_destroy(tokens[node]);
    }
    return result;
}

static void assert_all_stop(const scenario *self, detect_rule rule, int given, int step,
                            int diameter)
{
    outcome result = run(self, rule, given);
    assert_int_equal(result.step, step);
    assert_int_equal(result.stopped, self->nodes);
    for (int node = 0; node < self->nodes; node++) {
        assert_int_equal(result.diameters[node], diameter);
    }
}

static void all_stop_a_diameter_after_convergence(void **state)
{
    (void)state;
    for (int i = 0; i < GRAPHS; i++) {
        scenario self = {0};
        draw_graph(&self);
        bool relapses = i % 3 == 1;
        detect_rule rule = i % 3 == 2 ? DETECT_PUBLISHED : DETECT_WINDOW;
        int c = draw_convergence(&self, relapses);
        int d = true_diameter(&self);
        int given = d + (i % 2) * below(10);
        assert_all_stop(&self, rule, given, c + given, given);
        assert_all_stop(&self, rule, DETECT_FIND_DIAMETER, c > d ? c + d : 2 * d + 1, d);
    }
}

static void a_relapse_splits_the_published_rule_only(void **state)
{
    (void)state;
    scenario ring = {.nodes = 4};
    for (int node = 0; node < 4; node++) {
        ring.edge[node][(node + 1) % 4] = true;
        for (int step = 2; step < STEPS; step++) {
            ring.converged[step][node] = node != 0 || step != 4;
        }
    }
    outcome published = run(&ring, DETECT_PUBLISHED, 3);
    assert_int_equal(published.step, 5);
    assert_int_equal(published.stopped, 2);
    assert_all_stop(&ring, DETECT_WINDOW, 3, 5, 3);
}

static void arguments_out_of_range_are_refused(void **state)
{
    (void)state;
    assert_null(detect_tokens_create(DETECT_WINDOW, 4, 4, 3));
    assert_null(detect_tokens_create(DETECT_WINDOW, 0, 4, -2));
    assert_null(detect_tokens_create(DETECT_WINDOW, 0, DETECT_TOKENS_MOST_NODES + 1, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_stop_a_diameter_after_convergence),
        cmocka_unit_test(a_relapse_splits_the_published_rule_only),
        cmocka_unit_test(arguments_out_of_range_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
