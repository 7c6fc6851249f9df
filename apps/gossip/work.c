#include "apps/gossip/work.h"

#include <cube.h>
#include <time.h>

#include "kernels/gossip/gossip.h"

enum {
    PAIRS_AT_ONCE = 4096
};

static struct timespec split(double seconds)
{
    time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

void gossip_pass_time(double seconds)
{
    if (seconds > 0) {
        struct timespec duration = split(seconds);
        nanosleep(&duration, NULL);
    }
}

void gossip_sleep_until(double seconds)
{
    struct timespec moment = split(seconds);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &moment, NULL);
}

/* Horner's rule, which no pipeline helps. The node is charged for the source as it is written, and
 * the host is spared it, since nothing uses the result. */
static void compute(double flops)
{
    static double owed;
    owed += flops / 2;
    while (owed >= 1) {
        long pairs = owed < PAIRS_AT_ONCE ? (long)owed : PAIRS_AT_ONCE;
        double value = 1;
        for (long i = 0; i < pairs; i++) {
            value = value * flops + 1;
        }
        (void)value;
        owed -= (double)pairs;
    }
}

bool gossip_work_is_any(const gossip_load *load)
{
    return load->seconds_per_byte > 0 || load->flops_per_byte > 0 || load->own;
}

void gossip_work_on(const gossip_load *load, const char *pieces, long bytes)
{
    gossip_pass_time((double)bytes * load->seconds_per_byte);
    if (load->flops_per_byte > 0) {
        compute((double)bytes * load->flops_per_byte);
    }
    if (load->own) {
        gossip_own_work(pieces, bytes);
    }
}

/* The difference of two timings leaves out what a call costs. The first of three fills the cache.
 */
double gossip_work_rate(const gossip_load *load, const char *pieces)
{
    if (load->flops_per_byte <= 0 && !load->own) {
        return load->seconds_per_byte;
    }
    long half = GOSSIP_WORK_SAMPLE_BYTES / 2;
    gossip_work_on(load, pieces, 2 * half);
    double start = dclock();
    gossip_work_on(load, pieces, half);
    double middle = dclock();
    gossip_work_on(load, pieces, 2 * half);
    double more = dclock() - middle - (middle - start);
    return more > 0 ? more / (double)half : 0;
}
