#include "hypercube/run/spread.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/support/real_time.h"

/* In real nanoseconds, as measured and rounded up. */
enum {
    PERIOD = 40000000,
    RESUMPTION = 80, /* what a second board adds to each, and to each batch */
    BATCH = 500
};

static const double LEAST_SAVING = 0.1;

/* With this process's own. */
static int64_t free_cores(void)
{
    char text[128] = "";
    FILE *load = fopen("/proc/loadavg", "re");
    if (load) {
        text[fread(text, 1, sizeof text - 1, load)] = '\0';
        fclose(load);
    }
    const char *slash = strchr(text, '/');
    const char *running = slash ? memrchr(text, ' ', (size_t)(slash - text)) : NULL;
    cpu_set_t allowed;
    if (!running || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return 1;
    }
    return hc_earlier(CPU_COUNT(&allowed),
                      sysconf(_SC_NPROCESSORS_ONLN) + 1 - strtol(running, NULL, 10));
}

static int32_t boards_for(const hc_spread *self, int64_t elapsed)
{
    int64_t saving = self->overlap - self->resumptions * RESUMPTION - self->batches * BATCH;
    if ((double)saving < LEAST_SAVING * (double)elapsed) {
        return 1;
    }
    int64_t together = hc_later(2, self->resumptions / self->batches);
    return (int32_t)hc_later(1, hc_earlier(together, free_cores()));
}

void hc_spread_begin(hc_spread *self)
{
    self->began = self->in_batch[0] && self->in_batch[1] ? hc_real_nanoseconds() : 0;
}

int32_t hc_spread_judge(hc_spread *self)
{
    int32_t resumed = self->in_batch[0] + self->in_batch[1];
    int64_t overlapping = hc_earlier(self->in_batch[0], self->in_batch[1]);
    self->batches++;
    self->resumptions += resumed;
    self->in_batch[0] = self->in_batch[1] = 0;
    if (self->since && !overlapping) {
        return 1;
    }
    int64_t now = hc_real_nanoseconds();
    self->overlap += overlapping ? (now - self->began) * overlapping / resumed : 0;
    if (self->since && now - self->since < PERIOD) {
        return 1;
    }
    int32_t boards = self->since ? boards_for(self, now - self->since) : 1;
    *self = (hc_spread){.since = now};
    return boards;
}
