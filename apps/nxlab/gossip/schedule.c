/* While a schedule is being changed, its strides only say which digit is heavier. `settle` then
 * makes them true again. */
#include "apps/nxlab/gossip/schedule.h"

#include <math.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"

enum {
    MOST_SEGMENTS = 32,
    SPARE_MESSAGES = 64 /* that a phase may have beyond twice its members */
};

typedef enum {
    SPLIT,
    MERGE,
    MOVE_FACTOR,
    SWAP_GROUPS,
    SWAP_DIMENSIONS,
    NEAREST_FIRST,
    FARTHEST_FIRST,
    METHOD,
    SEGMENTS,
    SHORT_SEGMENTS,
    FORCE,
    FORCE_THE_REST,
    CHANGES
} change;

static long below(hc_random *random, long limit)
{
    return (long)(hc_random_next(random) % (uint64_t)limit);
}

static double bytes_of(const lab_gossip_load *load, const gossip_phase *phase, long span)
{
    return load->operation == LAB_ALLTOALL ? load->total_bytes / (double)phase->size
                                           : load->total_bytes / (double)load->nodes * (double)span;
}

static gossip_method plainest(const gossip_phase *phase, const lab_gossip_load *load)
{
    bool is_cube = (phase->size & (phase->size - 1)) == 0;
    gossip_method method = phase->method;
    method = method >= GOSSIP_RING && load->operation == LAB_ALLTOALL ? GOSSIP_SHIFT : method;
    if (phase->size == 2 || (method == GOSSIP_SHIFT && !is_cube)) {
        return GOSSIP_DIRECT;
    }
    method = method == GOSSIP_SNAKE && phase->size < load->nodes ? GOSSIP_GRAY : method;
    return method == GOSSIP_GRAY && !is_cube ? GOSSIP_RING : method;
}

static void settle(lab_schedule *self, const lab_gossip_load *load)
{
    const lab_schedule loose = *self;
    *self = (lab_schedule){0};
    long span = 1;
    for (long i = 0; i < loose.count; span *= loose.phases[i++].size) {
        const gossip_phase *from = &loose.phases[i];
        if (from->size == 1) {
            continue;
        }
        gossip_phase *it = &self->phases[self->count];
        it->size = from->size;
        it->method = plainest(from, load);
        it->stride = 1;
        for (long k = 0; k < loose.count; k++) {
            long other = loose.phases[k].stride;
            bool by_order = load->operation != LAB_GOSSIP || other == from->stride;
            it->stride *= (by_order ? k < i : other < from->stride) ? loose.phases[k].size : 1;
        }
        double most = fmin(fmin(MOST_SEGMENTS, bytes_of(load, it, span)),
                           2 + SPARE_MESSAGES / (double)it->size);
        it->segments = (long)fmax(1, fmin((double)from->segments, most));
        it->forced = from->forced == GOSSIP_ALWAYS ? GOSSIP_ALWAYS : GOSSIP_NEVER;
        long earliest = load->operation == LAB_ALLTOALL || self->count == 0 ? 0 : GOSSIP_MAX_NOTICE;
        it->notice = it->forced == GOSSIP_ALWAYS ? hc_earlier(from->notice, earliest) : 0;
        self->count++;
    }
}

lab_schedule lab_schedule_even(const lab_gossip_load *load, gossip_phase pattern, bool farthest)
{
    lab_schedule self = {0};
    for (long left = load->nodes; left > 1; left /= self.phases[self.count++].size) {
        gossip_phase *it = &self.phases[self.count];
        *it = pattern;
        it->stride = farthest ? -self.count : self.count;
        it->size = 1;
        for (long size = 2; size <= left && (size <= pattern.size || it->size == 1); size++) {
            it->size = left % size ? it->size : size;
        }
    }
    settle(&self, load);
    return self;
}

/* One of a size's divisors above 1. */
static long some_divisor(long size, hc_random *random)
{
    long found = size;
    for (long divisor = 2, seen = 1; divisor < size; divisor++) {
        found = size % divisor == 0 && below(random, ++seen) == 0 ? divisor : found;
    }
    return found;
}

static void regroup(lab_schedule *self, change kind, gossip_phase *one, gossip_phase *other,
                    hc_random *random)
{
    long factor = kind == MERGE ? one->size : some_divisor(one->size, random);
    if (kind == SPLIT && self->count < GOSSIP_MAX_PHASES) {
        memmove(one + 1, one, (size_t)(self->phases + self->count++ - one) * sizeof *one);
        other = one + 1;
        other->size = 1;
    }
    one->size /= factor;
    other->size *= factor;
}

static void change_messages(gossip_phase *it, change kind, double bytes, long short_limit,
                            hc_random *random)
{
    if (kind == METHOD) {
        it->method = (gossip_method)below(random, GOSSIP_SNAKE + 1);
    } else if (kind == SEGMENTS) {
        it->segments = 1 + below(random, 2 * it->segments + 1);
    } else if (kind == SHORT_SEGMENTS) {
        it->segments = (long)fmin(MOST_SEGMENTS, ceil(bytes / fmax(1, (double)short_limit)));
        it->forced = GOSSIP_NEVER;
    } else {
        it->notice = below(random, GOSSIP_MAX_NOTICE + 2) - 1;
        it->forced = it->notice < 0 ? GOSSIP_NEVER : GOSSIP_ALWAYS;
    }
}

void lab_schedule_mutate(lab_schedule *self, const lab_gossip_load *load, long short_limit,
                         hc_random *random)
{
    change kind = (change)below(random, CHANGES);
    gossip_phase *phases = self->phases;
    gossip_phase *one = &phases[below(random, self->count)];
    gossip_phase *other = &phases[below(random, self->count)];
    gossip_phase was = *one;
    long span = 1;
    for (long i = 0; i < self->count; i++) {
        span *= &phases[i] < one ? phases[i].size : 1;
        phases[i].stride = kind == NEAREST_FIRST    ? i
                           : kind == FARTHEST_FIRST ? -i
                                                    : phases[i].stride;
    }
    if (kind <= MOVE_FACTOR) {
        regroup(self, kind, one, other, random);
    } else if (kind == SWAP_GROUPS) {
        one->size = other->size;
        other->size = was.size;
    } else if (kind == SWAP_DIMENSIONS) {
        one->stride = other->stride;
        other->stride = was.stride;
    } else if (kind >= METHOD) {
        change_messages(one, kind, bytes_of(load, one, span), short_limit, random);
    }
    for (other = one; kind == FORCE_THE_REST && other < phases + self->count; other++) {
        other->forced = one->forced;
        other->notice = one->notice;
    }
    settle(self, load);
}

char *lab_schedule_text(const lab_schedule *self)
{
    char *text = hc_allocate(1, 1);
    for (const gossip_phase *it = self->phases; it < self->phases + self->count; it++) {
        lab_append(&text, "%s%d,%ld,%ld,%ld,%d,%ld", *text ? "," : "", it->method, it->size,
                   it->stride, it->segments, it->forced, it->notice);
    }
    return text;
}

void lab_schedule_write(const lab_schedule *self, FILE *stream, int indent)
{
    static const char *const METHODS[] = {"DIRECT", "SHIFT", "RING", "GRAY", "SNAKE"};
    for (const gossip_phase *it = self->phases; it < self->phases + self->count; it++) {
        fprintf(stream, "%*s{GOSSIP_%s, .size = %ld, .stride = %ld", indent, "",
                METHODS[it->method], it->size, it->stride);
        if (it->segments > 1) {
            fprintf(stream, ", .segments = %ld", it->segments);
        }
        fprintf(stream, ", .forced = GOSSIP_%s", it->forced == GOSSIP_ALWAYS ? "ALWAYS" : "NEVER");
        if (it->notice) {
            fprintf(stream, ", .notice = %ld", it->notice);
        }
        fputs("},\n", stream);
    }
}
