#include "apps/nxlab/gossip/watch.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/frame/job.h"
#include "apps/nxlab/gossip/comparison.h"
#include "apps/nxlab/gossip/picture.h"
#include "apps/nxlab/gossip/recorder.h"
#include "hypercube/support/memory.h"
#include "hypercube/trace/critical_path.h"

typedef struct {
    lab_gossip_recorder recorder; /* first, since the two share a context */
    bool wants_picture;
    FILE *stream;
    char *output;
    size_t output_bytes;
} watch;

/* Of the node that ends last, in seconds from the case's start. */
typedef struct {
    int32_t node;
    double began;
    double ended;
} finisher;

static void find_finishers(const watch *self, finisher *last)
{

    for (const char *at = self->output; (at = lab_job_next_figure(at, "case"));) {
        long turn = strtol(at, NULL, 10);
        double node = lab_job_first_figure(at, "node");
        double began = lab_job_first_figure(at, "began") -
                       (double)(turn + 1) * hc_seconds(self->recorder.period);
        double ended = began + lab_job_first_figure(at, "seconds");
        if (turn >= 0 && turn < LAB_GOSSIP_MAX_TURNS && node >= 0 &&
            node < self->recorder.engine->nodes &&
            ended - began >= last[turn].ended - last[turn].began) {
            last[turn] = (finisher){(int32_t)node, began, ended};
        }
    }
}

/* The path starts where a program ends. */
static void end_at(hc_timeline *timeline, finisher last)
{
    hc_timeline_lane *lane = &timeline->lanes[last.node];
    int64_t end = (int64_t)ceil(1e9 * last.ended);
    lane->count = hc_timeline_spans_before(lane, end);
    timeline->end = end = lane->count ? hc_later(end, lane->spans[lane->count - 1].end) : end;
    lane->spans = hc_reallocate(lane->spans, lane->count + 1, sizeof *lane->spans);
    lane->spans[lane->count++] = (hc_timeline_span){end, end, HC_PROGRAM_END, HC_IS_COMPUTING};
}

/* The time that a message's bytes take to flow, as far as the path follows it to `end`. */
static double flow_seconds(const hc_machine *machine, const hc_timeline *timeline,
                           const hc_timeline_message *message, int64_t end)
{
    const hc_topology *topology = &timeline->topology;
    hc_time least = hc_machine_beta(machine);
    hc_time beta = least;
    int hops = 0;
    for (hc_step step = hc_route_first(message->relay);
         (step = hc_route_next(topology, step, message->to)).channel != HC_PORT_IN; hops++) {
        hc_time own =
            hc_later(least, machine->dimension_beta[hc_dimension_of(topology, step.channel)]);
        beta = timeline->switching != HC_STORE_AND_FORWARD ? hc_later(beta, own)
               : hops == 0                                 ? own
                                                           : beta + (end > message->left ? own : 0);
    }
    return hc_seconds(beta) * message->bytes;
}

/* Of the time for which a port is busy with messages like this one. An empty one waits behind data.
 */
static double flowing_share(const hc_machine *machine, const hc_timeline_message *message)
{
    double flow = hc_seconds(hc_machine_beta(machine)) * message->bytes;
    return flow > 0 ? flow / (flow + hc_seconds(hc_machine_startup(machine, false).wire)) : 1;
}

static int part_of(hc_activity activity)
{
    return activity == HC_IS_COMPUTING                              ? LAB_WORK
           : activity == HC_IS_BLOCKED || activity == HC_IS_WAITING ? LAB_BLOCKED
                                                                    : LAB_STARTUP;
}

/* A circuit's time is transfer as far as its bytes account for it, and the rest is start-up. So is
 * a wait behind the sender's own messages, which is how sends are pipelined and no contention. */
static void print_parts(const hc_machine *machine, hc_timeline *timeline, finisher last)
{
    static const char *const KEYS[] = LAB_GOSSIP_PART_KEYS;
    end_at(timeline, last);
    hc_critical_path path = hc_critical_path_find(timeline);
    double parts[LAB_PARTS] = {0};
    const hc_timeline_message *message = NULL;
    double flow_left = 0;
    for (size_t i = path.count; i-- > 0;) {
        const hc_path_segment *it = &path.segments[i];
        double seconds = fmax(0, fmin(last.ended, 1e-9 * (double)it->end) -
                                     fmax(last.began, 1e-9 * (double)it->begin));
        if (it->message && it->message != message) {
            message = it->message;
            flow_left = flow_seconds(machine, timeline, message, it->end);
        }
        bool is_queued = it->activity == HC_IS_BLOCKED &&
                         it->channel == hc_channel_number(hc_route_first(it->address));
        double flow = it->activity == HC_IS_IN_CIRCUIT ? fmin(seconds, flow_left) : 0;
        flow_left -= flow;
        if (is_queued && message) {
            flow = seconds * flowing_share(machine, message);
        }
        parts[LAB_TRANSFER] += flow;
        parts[is_queued ? LAB_STARTUP : part_of(it->activity)] += seconds - flow;
    }
    for (int part = 0; part < LAB_PARTS; part++) {
        printf("%s=%.10f\n", KEYS[part], parts[part]);
    }
    free(path.segments);
}

static void on_finish(void *context, const hc_result *result)
{
    watch *self = context;
    fflush(self->stream);
    fwrite(self->output, 1, self->output_bytes, stdout);
    finisher last[LAB_GOSSIP_MAX_TURNS] = {0};
    find_finishers(self, last);
    for (int i = 0; result->status == HC_STATUS_SUCCESS && i < LAB_GOSSIP_MAX_TURNS; i++) {
        lab_gossip_turn *turn = &self->recorder.turns[i];
        printf("\nturn=%d\nmessages=%" PRId64 "\nchannel_wait_seconds=%.10f\n", i, turn->messages,
               hc_seconds(turn->contended) / result->nodes);
        if (!turn->messages && !turn->timeline && last[i].ended > 0) {
            turn->timeline = hc_timeline_create();
            turn->timeline->nodes = result->nodes;
        }
        if (turn->timeline) {
            print_parts(&self->recorder.engine->machine, turn->timeline, last[i]);
        }
        if (turn->timeline && turn->messages && self->wants_picture) {
            fputs("picture=", stdout);
            lab_gossip_draw_steps(turn->timeline, stdout);
        }
    }
    fflush(stdout);
}

void lab_gossip_watch(hc_run_config *config, const void *watching)
{
    const lab_gossip_watching *wanted = watching;
    watch *self = hc_allocate(1, sizeof *self);
    self->recorder = (lab_gossip_recorder){.period = wanted->period, .alone = wanted->alone};
    self->wants_picture = wanted->wants_picture;
    config->out = self->stream = open_memstream(&self->output, &self->output_bytes);
    config->observer =
        (hc_run_observer){.messages = lab_gossip_recorder_start(&self->recorder, &config->engine),
                          .finished = on_finish};
}
