#include "kernels/adaptive/dismissal.h"

#include <nx.h>
#include <stdlib.h>

#include "kernels/adaptive/protocol.h"

static const double LINGER_SECONDS = 1e-3;

static bool expects_latecomers;
static adaptive_event late_event;

void adaptive_expect_latecomers(void)
{
    expects_latecomers = true;
}

static void dismiss(long worker)
{
    csend(ADAPTIVE_DISMISSAL_TYPE, NULL, 0, worker, 0);
}

static void dismiss_if_back(const adaptive_event *event)
{
    if (event->kind == NX_EVENT_AVAILABLE && event->node != ADAPTIVE_SERVER) {
        dismiss(event->node);
    }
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

static void outlast_workers(void)
{
    hrecv(NX_EVENT_TYPE, &late_event, sizeof late_event, on_late_event);
    waitall(-1, -1);
}

void adaptive_dismiss(void)
{
    linger(0, false);
    for (long worker = 1; worker < numnodes(); worker++) {
        dismiss(worker);
    }
    linger(LINGER_SECONDS, true);
    if (expects_latecomers) {
        atexit(outlast_workers);
    }
}
