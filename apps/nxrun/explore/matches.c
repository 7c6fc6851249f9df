#include "apps/nxrun/explore/matches.h"

#include <inttypes.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"

/* The receives of one node at one line. */
typedef struct {
    const nxrun_match *all;
    size_t count;
} series;

typedef struct {
    series before;
    series after;
    size_t index; /* of the first receive that differs, or that only one of them has */
    hc_time time;
} change;

char *nxrun_node_name(int32_t address)
{
    return address == HC_HOST ? hc_format("the host") : hc_format("node %d", address);
}

/* Takes from the start of `rest` those that go with `sample`. */
static series take(series *rest, const nxrun_match *sample)
{
    series taken = {rest->all, 0};
    for (; rest->count && nxrun_match_compare_lines(rest->all, sample) == 0; taken.count++) {
        *rest = (series){rest->all + 1, rest->count - 1};
    }
    return taken;
}

static bool agree(const nxrun_match *one, const nxrun_match *other)
{
    return one->sender == other->sender && one->type == other->type && one->rank == other->rank;
}

static void keep_earlier(change *kept, change found, const nxrun_match *receive)
{
    found.time = receive->completed;
    *kept = found.time < kept->time ? found : *kept;
}

static char *describe_message(const nxrun_match *match, const nxrun_match *other)
{
    char *sender = nxrun_node_name(match->sender);
    char *text = match->sender == other->sender && match->type == other->type
                     ? hc_format("message %" PRIu64 " of type %d from %s", match->rank + 1,
                                 match->type, sender)
                     : hc_format("type %d from %s", match->type, sender);
    free(sender);
    return text;
}

static char *describe_swap(const nxrun_outcome *rerun, const change *swap)
{
    const nxrun_match *before = &swap->before.all[swap->index];
    const nxrun_match *after = &swap->after.all[swap->index];
    char *node = nxrun_node_name(after->node);
    char *taken = describe_message(after, before);
    char *expected = describe_message(before, after);
    char *text =
        hc_format("the receive of %s%s, on pass %zu, took %s, not %s", node,
                  nxrun_outcome_text(rerun, after->place), swap->index + 1, taken, expected);
    free(expected);
    free(taken);
    free(node);
    return text;
}

static char *describe_count(const nxrun_outcome *first, const nxrun_outcome *rerun,
                            const change *surplus)
{
    size_t count = surplus->after.count;
    const nxrun_match *sample = count ? surplus->after.all : surplus->before.all;
    char *node = nxrun_node_name(sample->node);
    char *text = hc_format("the receive of %s%s, took %zu message%s, not %zu", node,
                           nxrun_outcome_text(count ? rerun : first, sample->place), count,
                           count == 1 ? "" : "s", surplus->before.count);
    free(node);
    return text;
}

char *nxrun_matches_compare(const nxrun_outcome *first, const nxrun_outcome *rerun)
{
    series before = {first->matches, first->match_count};
    series after = {rerun->matches, rerun->match_count};
    change swap = {.time = INT64_MAX};
    change surplus = {.time = INT64_MAX};
    while (before.count || after.count) {
        bool before_leads =
            before.count && (!after.count || nxrun_match_compare_lines(before.all, after.all) < 0);
        const nxrun_match *sample = before_leads ? before.all : after.all;
        change found = {.before = take(&before, sample), .after = take(&after, sample)};
        size_t common =
            found.before.count < found.after.count ? found.before.count : found.after.count;
        while (found.index < common &&
               agree(&found.before.all[found.index], &found.after.all[found.index])) {
            found.index++;
        }
        if (found.index < common) {
            keep_earlier(&swap, found, &found.after.all[found.index]);
        } else if (found.before.count != found.after.count) {
            keep_earlier(&surplus, found,
                         &(common < found.after.count ? found.after : found.before).all[common]);
        }
    }
    if (swap.time < INT64_MAX) {
        return describe_swap(rerun, &swap);
    }
    /* How far a run gets before it is cut short does depend on timing. */
    bool both_ended = first->status == HC_STATUS_SUCCESS && rerun->status == HC_STATUS_SUCCESS;
    return both_ended && surplus.time < INT64_MAX ? describe_count(first, rerun, &surplus) : NULL;
}
