#include "kernels/chare/ending.h"

#include <cube.h>
#include <stdio.h>

#include "kernels/chare/kernel.h"
#include "kernels/chare/post.h"
#include "kernels/chare/seeds.h"

static void print_statistics(void)
{
    long sums[] = {chare_kernel.started_count, chare_kernel.moved_count};
    long highs[] = {chare_kernel.started_count, -chare_kernel.started_count,
                    (long)chare_peak_bytes()};
    long work[3];
    gisum(sums, 2, work);
    gihigh(highs, 3, work);
    if (chare_kernel.node == 0) {
        fprintf(stderr,
                "balancer %s: %ld chares, %ld moved, %ld to %ld a node, peak %ld bytes a node\n",
                chare_kernel.options.balancer->name, sums[0], sums[1], -highs[1], highs[0],
                highs[2]);
    }
}

/* Agrees on the status, and names the chares that ran out of messages without a stop. */
static int conclude(void)
{
    int type_count = chare_kernel.program->type_count;
    size_t count = (size_t)type_count + 1;
    long *sums = chare_message(2 * count * sizeof *sums);
    chare_table_clear(sums);
    sums[type_count] = chare_kernel.status;
    gisum(sums, (long)count, sums + count);
    int status = (int)sums[type_count];
    for (int i = 0; i < type_count && chare_kernel.phase == CHARE_RUNNING; i++) {
        if (sums[i] > 0 && chare_kernel.node == 0) {
            fprintf(stderr,
                    "chare: no work is left, but %ld of type %s never ended; "
                    "call chare_end or chare_exit\n",
                    sums[i], chare_kernel.program->types[i].name);
        }
        status |= sums[i] > 0;
    }
    chare_free(sums);
    return status;
}

int chare_ending_await(void)
{
    chare_kernel_serve();
    chare_post_flush();
    chare_seeds_clear();
    if (chare_kernel.balancer->stop) {
        chare_kernel.balancer->stop();
    }
    int status = conclude();
    chare_kernel.phase = CHARE_OUTSIDE;
    chare_kernel.running = NULL;
    if (chare_kernel.options.statistics) {
        print_statistics();
    }
    return status;
}

void chare_ending_at_exit(void)
{
    if (chare_kernel.phase != CHARE_OUTSIDE) {
        chare_kernel_stop(chare_envelope_new(CHARE_STOP, 0), true);
        chare_ending_await();
    }
}
