/* A letter holds five bits of a number, lowest first, and a sixth that says whether more follow. */
#include "apps/nxlab/report/pack.h"

#include <string.h>

static void put(FILE *stream, int64_t not_negative)
{
    static const char LETTERS[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint64_t left = (uint64_t)not_negative;
    for (; left >= 32; left /= 32) {
        putc_unlocked(LETTERS[32 + left % 32], stream);
    }
    putc_unlocked(LETTERS[left], stream);
}

static void put_all(FILE *stream, const int64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put(stream, values[i]);
    }
}

#define PUT(stream, ...)                                                                           \
    put_all(stream, (int64_t[]){__VA_ARGS__}, sizeof(int64_t[]){__VA_ARGS__} / sizeof(int64_t))

static int32_t row_of(const hc_timeline *trace, int32_t address)
{
    return address == HC_HOST ? trace->nodes : address;
}

static void put_lane(FILE *stream, const hc_timeline_lane *lane)
{
    put(stream, (int64_t)lane->count);
    for (size_t i = 0; i < lane->count; i++) {
        const hc_timeline_span *span = &lane->spans[i];
        PUT(stream, span->begin - (i ? span[-1].end : 0), span->end - span->begin, span->activity,
            span->call);
    }
}

/* What a segment waited for: 1 for a port out, 2 for a port in, or 3 more than the router that a
 * channel leads to; and then whose that is. */
static void put_step(FILE *stream, const hc_timeline *trace, const hc_path_segment *segment)
{
    hc_step step = hc_channel_step(segment->channel);
    int32_t row = row_of(trace, step.router);
    if (segment->activity != HC_IS_BLOCKED) {
        PUT(stream, 0, 0);
    } else if (step.channel >= HC_PORT_OUT) {
        PUT(stream, step.channel == HC_PORT_OUT ? 1 : 2, row);
    } else {
        PUT(stream, 3 + hc_later(hc_neighbour(&trace->topology, step.router, step.channel), 0),
            row);
    }
}

static void put_path(FILE *stream, const lab_tally *tally)
{
    put(stream, (int64_t)tally->path.count);
    for (size_t i = 0; i < tally->path.count; i++) {
        const hc_path_segment *segment = &tally->path.segments[i];
        PUT(stream, 0, segment->end - segment->begin, segment->activity, segment->call,
            row_of(tally->trace, segment->address),
            row_of(tally->trace, segment->message ? segment->message->to : segment->address),
            segment->message ? segment->message - tally->trace->messages : 0);
        put_step(stream, tally->trace, segment);
    }
}

static void put_messages(FILE *stream, const hc_timeline *trace)
{
    put(stream, (int64_t)trace->message_count);
    for (size_t i = 0; i < trace->message_count; i++) {
        const hc_timeline_message *message = &trace->messages[i];
        int64_t waited = 0;
        for (uint32_t j = 0; j < message->wait_count; j++) {
            const hc_timeline_wait *wait = &trace->waits[message->first_wait + j];
            waited = hc_earlier(waited + wait->end - wait->begin, message->arrived - message->sent);
        }
        PUT(stream, message->arrived - (i ? message[-1].arrived : 0),
            message->arrived - message->sent, waited, row_of(trace, message->from),
            row_of(trace, message->to), message->type, message->bytes, message->call,
            message->delivered, message->fate, message->settled - message->arrived);
    }
}

bool lab_pack_has_new_text(const hc_timeline *trace, size_t mark)
{
    return mark == 0 || strcmp(trace->marks[mark].text, trace->marks[mark - 1].text) != 0;
}

static void put_marks(FILE *stream, const hc_timeline *trace)
{
    put(stream, (int64_t)trace->mark_count);
    int64_t text = -1;
    for (size_t i = 0; i < trace->mark_count; i++) {
        const hc_timeline_mark *mark = &trace->marks[i];
        text += lab_pack_has_new_text(trace, i);
        PUT(stream, mark->time, row_of(trace, mark->address), mark->kind, text);
    }
}

/* Every router has a row for each of its ways. A way with no channel leads back to the router. */
static void put_channels(FILE *stream, const lab_tally *tally)
{
    const hc_topology *topology = &tally->trace->topology;
    int32_t ways = HC_NORTH + 1;
    int32_t routers = topology->routers;
    if (topology->kind == HC_HYPERCUBE) {
        for (ways = 0, routers = 1; routers < tally->trace->nodes; routers *= 2) {
            ways++;
        }
    }
    PUT(stream, topology->kind, topology->shape.columns, routers, ways);
    for (int32_t router = 0; router < routers; router++) {
        for (int32_t way = 0; way < ways; way++) {
            const lab_channel_use *use =
                &tally->channels[hc_channel_number((hc_step){router, way})];
            int32_t far = hc_neighbour(topology, router, way);
            PUT(stream, far < 0 ? router : far, hc_time_round(use->busy),
                hc_time_round(use->waited), (int64_t)use->messages, use->user_count);
            for (const lab_user *it = use->users; it < use->users + LAB_NAMED_USERS; it++) {
                PUT(stream, row_of(tally->trace, it->from), row_of(tally->trace, it->to),
                    hc_time_round(it->busy));
            }
        }
    }
}

void lab_pack(const lab_tally *tally, FILE *stream)
{
    const hc_timeline *trace = tally->trace;
    PUT(stream, trace->end, trace->nodes, hc_timeline_rows(trace));
    for (int32_t row = 0; row < hc_timeline_rows(trace); row++) {
        put_lane(stream, &trace->lanes[hc_timeline_address(trace, row)]);
    }
    put_path(stream, tally);
    put_messages(stream, trace);
    put_marks(stream, trace);
    put_channels(stream, tally);
}
