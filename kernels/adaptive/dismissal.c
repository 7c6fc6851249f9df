#include "kernels/adaptive/dismissal.h"

#include <nx.h>
#include <stdlib.h>

#include "kernels/adaptive/protocol.h"

static const double LINGER_SECONDS = 1e-3;

enum {
    MOST_COPIES = 64
};

static bool expects_latecomers;
static bool is_reliable;
static double round_trip_seconds;
static double copying_seconds; /* from the first copy of a dismissal to the last */
static bool *has_left;         /* by worker, as far as its receipt says */
static long receipts;
static adaptive_event late_event;

void adaptive_expect_latecomers(void)
{
    expects_latecomers = true;
}

void adaptive_plan_dismissal(bool reliable, double round_trip)
{
    is_reliable = reliable;
    round_trip_seconds = round_trip;
}

static void dismiss(long worker, bool wants_receipt)
{
    csend(ADAPTIVE_DISMISSAL_TYPE, &wants_receipt, wants_receipt, worker, 0);
}

/* The server may be past listening for a receipt, so it sends every copy. */
static void dismiss_if_back(const adaptive_event *event)
{
    if (event->kind != NX_EVENT_AVAILABLE || event->node == ADAPTIVE_SERVER) {
        return;
    }
    double start = dclock();
    for (int copy = 0; copy < (is_reliable ? 1 : MOST_COPIES); copy++) {
        dismiss(event->node, false);
    }
    copying_seconds += dclock() - start;
}

/* Takes what is still on its way. */
static void linger(double seconds, bool dismissed)
{
    adaptive_message message;
    while (adaptive_await(seconds) && adaptive_receive(&message)) {
        if (message.type == NX_EVENT_TYPE) {
            adaptive_expect_latecomers();
            if (dismissed) {
                dismiss_if_back(message.data);
            }
        } else if (message.type == ADAPTIVE_RECEIPT_TYPE && has_left) {
            receipts += !has_left[message.sender];
            has_left[message.sender] = true;
        }
        free(message.data);
    }
}

static void on_late_event(long type, long count, long node, long pid)
{
    (void)type, (void)count, (void)node, (void)pid;
    dismiss_if_back(&late_event);
    hrecv(NX_EVENT_TYPE, &late_event, sizeof late_event, on_late_event);
}

/* Once all have ended, the copies that were not needed can be thrown away. */
static void outlast_workers(void)
{
    hrecv(NX_EVENT_TYPE, &late_event, sizeof late_event, on_late_event);
    waitall(-1, -1);
    if (!is_reliable) {
        adaptive_sleep(copying_seconds + round_trip_seconds + LINGER_SECONDS);
        flushmsg(ADAPTIVE_DISMISSAL_TYPE, -1, -1);
        flushmsg(ADAPTIVE_RECEIPT_TYPE, ADAPTIVE_SERVER, -1);
    }
}

void adaptive_dismiss(void)
{
    linger(0, false);
    long workers = numnodes() - 1;
    has_left = is_reliable ? NULL : calloc((size_t)workers + 1, sizeof *has_left);
    double start = dclock();
    for (int copy = 0; copy < (has_left ? MOST_COPIES : 1) && (!copy || receipts < workers);
         copy++) {
        expects_latecomers |= copy > 0;
        for (long worker = 1; worker <= workers; worker++) {
            if (!has_left || !has_left[worker]) {
                dismiss(worker, has_left);
            }
        }
        linger(LINGER_SECONDS + (has_left ? 2 * round_trip_seconds : 0), true);
    }
    copying_seconds += dclock() - start;
    free(has_left);
    has_left = NULL;
    if (expects_latecomers) {
        atexit(outlast_workers);
    }
}
