#include "apps/nxlab/report/waits.h"

#include <string.h>

static const struct {
    const char *start; /* of a call's name */
    lab_wait_cause cause;
} CALLS[] = {{"load", LAB_WAIT_LOADING},           {"nx_load", LAB_WAIT_LOADING},
             {"nx_nfork", LAB_WAIT_LOADING},       {"wait", LAB_WAIT_ENDINGS},
             {"nx_wait", LAB_WAIT_ENDINGS},        {"sleep", LAB_WAIT_ASLEEP},
             {"usleep", LAB_WAIT_ASLEEP},          {"nanosleep", LAB_WAIT_ASLEEP},
             {"clock_nanosleep", LAB_WAIT_ASLEEP}, {"pause", LAB_WAIT_ASLEEP},
             {"select", LAB_WAIT_ASLEEP},          {"poll", LAB_WAIT_ASLEEP}};

/* `mark` is the first that is not before the wait's end. */
static lab_wait_cause cause_of(const hc_timeline *trace, const hc_path_segment *wait, size_t mark)
{
    for (size_t i = 0; i < sizeof CALLS / sizeof *CALLS; i++) {
        if (strncmp(trace->calls[wait->call], CALLS[i].start, strlen(CALLS[i].start)) == 0) {
            return CALLS[i].cause;
        }
    }
    if (wait->end == trace->end && strcmp(trace->outcome, "finished") != 0) {
        return LAB_WAIT_CUT_SHORT;
    }
    /* Those of one time have the scripted first, and then the unfinished and the killed. */
    bool is_marked = mark < trace->mark_count && trace->marks[mark].time == wait->end &&
                     trace->marks[mark].kind >= HC_MARK_KILLED;
    return is_marked ? LAB_WAIT_EVENT : LAB_WAIT_OTHER;
}

void lab_waits_sort(const lab_tally *tally, lab_wait by_cause[LAB_WAIT_CAUSES])
{
    const hc_timeline *trace = tally->trace;
    memset(by_cause, 0, LAB_WAIT_CAUSES * sizeof *by_cause);
    size_t mark = 0;
    for (size_t i = 0; i < tally->path.count; i++) {
        const hc_path_segment *segment = &tally->path.segments[i];
        if (segment->activity != HC_IS_WAITING) {
            continue;
        }
        while (mark < trace->mark_count && trace->marks[mark].time < segment->end) {
            mark++;
        }
        lab_wait *wait = &by_cause[cause_of(trace, segment, mark)];
        wait->time += (double)(segment->end - segment->begin);
        if (!wait->longest ||
            segment->end - segment->begin > wait->longest->end - wait->longest->begin) {
            wait->longest = segment;
        }
    }
}
