#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>

#include "kernels/jacobi/track.h"

enum {
    MAX_ORDER = 40
};

static void order_8_is_figure_4_of_the_paper(void **state)
{
    (void)state;
    static const char *const stages[] = {
        "(1,2)(3,4)(5,6)(7,8)", "2(1,4)(3,6)(5,8)7", "(2,4)(1,6)(3,8)(5,7)", "4(2,6)(1,8)(3,7)5",
        "(4,6)(2,8)(1,7)(3,5)", "6(4,8)(2,7)(1,5)3", "(6,8)(4,7)(2,5)(1,3)", "8(6,7)(4,5)(2,3)1"};
    jacobi_track track = jacobi_track_start(8, 4);
    for (int stage = 0; stage < 8; stage++, jacobi_track_advance(&track)) {
        char text[64];
        FILE *stream = fmemopen(text, sizeof text, "w");
        if (stage % 2 == 1) {
            fprintf(stream, "%d", jacobi_track_column(&track, 0) + 1);
        }
        for (int pair = 0; pair < 4; pair++) {
            int position = 2 * pair + stage % 2;
            int p = jacobi_track_column(&track, position) + 1;
            if (jacobi_track_is_idle(&track, pair)) {
                fprintf(stream, "%d", p);
            } else {
                fprintf(stream, "(%d,%d)", p, jacobi_track_column(&track, position + 1) + 1);
            }
        }
        fclose(stream);
        assert_string_equal(text, stages[stage]);
    }
}

/* Follows a row in which partners are really exchanged. */
static void check_sweep(jacobi_track *track, int *row)
{
    bool met[MAX_ORDER][MAX_ORDER] = {{false}};
    int meetings = 0;
    for (int stage = 0; stage < track->positions; stage++, jacobi_track_advance(track)) {
        for (int position = 0; position < track->positions; position++) {
            assert_int_equal(jacobi_track_column(track, position), row[position]);
        }
        for (int position = stage % 2; position + 1 < track->positions; position += 2) {
            int p = row[position];
            int q = row[position + 1];
            assert_false(met[p][q]);
            met[p][q] = met[q][p] = true;
            meetings++;
            row[position] = q;
            row[position + 1] = p;
        }
    }
    assert_int_equal(meetings, track->positions * (track->positions - 1) / 2);
}

static void every_sweep_pairs_all_columns_once(void **state)
{
    (void)state;
    for (int order = 1; order <= MAX_ORDER; order++) {
        jacobi_track track = jacobi_track_start(order, 1);
        int row[MAX_ORDER];
        for (int i = 0; i < MAX_ORDER; i++) {
            row[i] = i;
        }
        for (int sweep = 0; sweep < 3; sweep++) {
            check_sweep(&track, row);
        }
    }
}

static void ranks_share_the_pairs_evenly(void **state)
{
    (void)state;
    for (int order = 1; order <= MAX_ORDER; order++) {
        for (int nodes = 1; nodes <= MAX_ORDER; nodes++) {
            jacobi_track track = jacobi_track_start(order, nodes);
            int pair = 0;
            for (int rank = 0; rank < nodes; rank++) {
                int end = jacobi_track_first_pair(&track, rank + 1);
                assert_in_range(end - pair, track.pairs / nodes, track.pairs / nodes + 1);
                for (; pair < end; pair++) {
                    assert_int_equal(jacobi_track_owner(&track, pair), rank);
                }
            }
            assert_int_equal(pair, track.pairs);
        }
    }
}

static void the_ring_joins_neighbours_of_the_cube(void **state)
{
    (void)state;
    int ring[32];
    jacobi_track_ring((wiring){.nodes = 32}, ring);
    for (int rank = 0; rank < 32; rank++) {
        assert_int_equal(__builtin_popcount((unsigned)(ring[rank] ^ ring[(rank + 1) % 32])), 1);
    }
    jacobi_track_ring((wiring){.nodes = 6}, ring);
    assert_memory_equal(ring, ((int[]){0, 4, 2, 3, 5, 1}), 6 * sizeof(int));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(order_8_is_figure_4_of_the_paper),
                                       cmocka_unit_test(every_sweep_pairs_all_columns_once),
                                       cmocka_unit_test(ranks_share_the_pairs_evenly),
                                       cmocka_unit_test(the_ring_joins_neighbours_of_the_cube)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
