/* A message's type names its sender, and NX keeps the messages of one pair in order. So each finds
 * its own receive, however far one node runs ahead of another. */
#include "kernels/gossip/stage.h"

#include <cube.h>
#include <stdlib.h>

#include "kernels/gossip/failure.h"

#define DATA_TYPE (GOSSIP_STEADY_TYPE + 100000)
#define READY_TYPE (DATA_TYPE + 50000)

enum {
    /* Three stages' receives and one's sends must fit NX's 4,096 message ids, with the ready
     * messages of two. */
    MAX_OPEN = 512,
    NO_LINE = -1
};

/* Of one segment of one swap. */
typedef struct {
    long send;
    long post;
    long room; /* where it comes in, if it is to be added */
} transfer;

typedef struct {
    const gossip_stage *stage;
    transfer *transfers;
    bool *heard; /* by node: it has said that it is ready */
    long *readies;
    long ready_count;
} progress;

typedef struct {
    const gossip_round *round;
    gossip_script *script;
    progress *stages;
    long count;
    const gossip_swap *unreported; /* or null */
} writer;

static void *zeros(long count, size_t size)
{
    return gossip_present(calloc((size_t)count + 1, size));
}

gossip_stage gossip_stage_create(const gossip_round *round, const gossip_phase *phase, long count,
                                 long usual_bytes)
{
    long segments = phase->segments > 0 ? phase->segments : 1;
    bool fits = count * segments <= MAX_OPEN;
    bool is_long = usual_bytes / segments > round->pair_above;
    return (gossip_stage){
        .swaps = zeros(count, sizeof(gossip_swap)),
        .count = count,
        .relays = phase->method >= GOSSIP_RING || !fits,
        .segments = segments,
        .forced =
            fits && (phase->forced == GOSSIP_IF_LONG ? is_long : phase->forced == GOSSIP_ALWAYS),
        .notice = phase->notice};
}

static gossip_half segment_of(const gossip_stage *stage, gossip_half whole, long segment)
{
    if (stage->segments == 1) {
        return whole;
    }
    long share = (whole.bytes + stage->segments - 1) / stage->segments;
    share = stage->adds ? (share + 7) & -8L : share;
    long left = whole.bytes - segment * share;
    return (gossip_half){whole.node, whole.at + segment * share, left < share ? left : share};
}

static long write_line(const writer *self, gossip_call call, gossip_half half, long type)
{
    return gossip_script_add(self->script,
                             (gossip_line){call, (int32_t)half.at, (int32_t)half.bytes,
                                           (int32_t)half.node, .type = (int32_t)type});
}

static void await(const writer *self, long line)
{
    if (line != NO_LINE) {
        write_line(self, GOSSIP_WAIT, (gossip_half){.node = line}, 0);
    }
}

static long type_of(const gossip_stage *stage, long sender)
{
    return DATA_TYPE + sender + (stage->forced ? FORCE_TYPE : 0);
}

static void post(const writer *self, const progress *it, long swap, long segment)
{
    const gossip_stage *stage = it->stage;
    transfer *lines = &it->transfers[swap * stage->segments + segment];
    gossip_half in = segment_of(stage, stage->swaps[swap].in, segment);
    lines->post = NO_LINE;
    if (in.bytes > 0) {
        in.at = lines->room = stage->adds ? gossip_script_room(self->script, in.bytes) : in.at;
        lines->post = write_line(self, GOSSIP_POST, in, type_of(stage, in.node));
    }
}

/* Posts all of a forced stage's receives, and tells each sender. */
static void announce(const writer *self, progress *it)
{
    const gossip_stage *stage = it->stage;
    for (long swap = 0; swap < stage->count; swap++) {
        for (long segment = 0; segment < stage->segments; segment++) {
            post(self, it, swap, segment);
        }
    }
    bool *told = zeros(self->round->nodes, sizeof *told);
    for (const gossip_swap *swap = stage->swaps; swap < stage->swaps + stage->count; swap++) {
        if (swap->in.bytes > 0 && !told[swap->in.node]) {
            told[swap->in.node] = true;
            it->readies[it->ready_count++] =
                write_line(self, GOSSIP_SEND, (gossip_half){.node = swap->in.node},
                           READY_TYPE + self->round->me);
        }
    }
    free(told);
}

static void hear(const writer *self, const progress *it, gossip_half out)
{
    if (it->stage->forced && out.bytes > 0 && !it->heard[out.node]) {
        it->heard[out.node] = true;
        await(self, write_line(self, GOSSIP_POST, (gossip_half){0}, READY_TYPE + out.node));
    }
}

static void send(const writer *self, const progress *it, long swap, long segment)
{
    const gossip_stage *stage = it->stage;
    gossip_half out = segment_of(stage, stage->swaps[swap].out, segment);
    hear(self, it, out);
    it->transfers[swap * stage->segments + segment].send =
        out.bytes > 0 ? write_line(self, GOSSIP_SEND, out, type_of(stage, self->round->me))
                      : NO_LINE;
}

static void report(writer *self)
{
    if (self->unreported && self->unreported->count > 0) {
        gossip_script_report(self->script, self->unreported->first, self->unreported->count);
    }
    self->unreported = NULL;
}

static void finish(writer *self, const progress *it, long swap, long segment)
{
    const gossip_stage *stage = it->stage;
    const transfer *lines = &it->transfers[swap * stage->segments + segment];
    report(self);
    await(self, lines->send);
    await(self, lines->post);
    if (stage->adds && lines->post != NO_LINE) {
        gossip_half sums = segment_of(stage, stage->swaps[swap].in, segment);
        sums.node = lines->room;
        write_line(self, GOSSIP_ADD, sums, 0);
    }
    if (segment == stage->segments - 1) {
        self->unreported = &stage->swaps[swap];
    }
}

/* Announces the stages that are due during stage `now`, or for -1 before all. */
static void give_notice(const writer *self, long now)
{
    for (long i = now + 1; i < self->count; i++) {
        const gossip_stage *stage = self->stages[i].stage;
        long due = i - stage->notice;
        if (stage->forced && stage->notice > 0 && (due < 0 ? -1 : due) == now) {
            announce(self, &self->stages[i]);
        }
    }
}

/* While stage `now` is on the wire. Ready messages that were sent before it have come. */
static void use_the_wait(const writer *self, long now)
{
    give_notice(self, now);
    const progress *next = &self->stages[now + 1];
    for (long swap = 0;
         now + 1 < self->count && next->stage->notice > 1 && swap < next->stage->count; swap++) {
        hear(self, next, next->stage->swaps[swap].out);
    }
}

/* A receive is posted after the send, in time that would be spent waiting. A relay's are posted a
 * swap ahead, since its neighbour may be. */
static void start(writer *self, const progress *it, long swap)
{
    const gossip_stage *stage = it->stage;
    for (long segment = 0; segment < stage->segments; segment++) {
        if (stage->relays && swap > 0) {
            finish(self, it, swap - 1, segment);
        }
        send(self, it, swap, segment);
        if (!stage->forced && (!stage->relays || swap == 0)) {
            post(self, it, swap, segment);
        }
    }
    bool posts_ahead = !stage->forced && stage->relays && swap + 1 < stage->count;
    for (long segment = 0; posts_ahead && segment < stage->segments; segment++) {
        post(self, it, swap + 1, segment);
    }
}

static void write_stage(writer *self, long now)
{
    progress *it = &self->stages[now];
    const gossip_stage *stage = it->stage;
    if (stage->forced && stage->notice == 0) {
        announce(self, it);
    }
    for (long swap = 0; swap < stage->count; swap++) {
        start(self, it, swap);
        if (swap == (stage->relays ? 0 : stage->count - 1)) {
            use_the_wait(self, now);
        }
    }
    for (long i = 0; i < it->ready_count; i++) {
        await(self, it->readies[i]);
    }
    for (long swap = stage->relays ? stage->count - 1 : 0; swap < stage->count; swap++) {
        for (long segment = 0; segment < stage->segments; segment++) {
            finish(self, it, swap, segment);
        }
    }
}

void gossip_stages_write(const gossip_round *round, gossip_stage *stages, long count,
                         const gossip_swap *held)
{
    writer self = {round, &round->plan->script, zeros(count, sizeof(progress)), count, held};
    for (long i = 0; i < count; i++) {
        self.stages[i] =
            (progress){.stage = &stages[i],
                       .transfers = zeros(stages[i].count * stages[i].segments, sizeof(transfer)),
                       .heard = zeros(round->nodes, sizeof(bool)),
                       .readies = zeros(stages[i].count, sizeof(long))};
    }
    give_notice(&self, -1);
    for (long i = 0; i < count; i++) {
        write_stage(&self, i);
    }
    report(&self);
    for (long i = 0; i < count; i++) {
        free(self.stages[i].transfers);
        free(self.stages[i].heard);
        free(self.stages[i].readies);
        free(stages[i].swaps);
    }
    free(self.stages);
}
