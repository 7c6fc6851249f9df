#include "hypercube/run/stop.h"

#include <unistd.h>

static volatile sig_atomic_t caught;

void hc_stop_obey(void)
{
    if (caught) {
        signal(caught, SIG_DFL);
        raise(caught);
    }
}

/* A packed node may be deep in a library, and never give the run a chance to stop in order. */
static void on_signal(int signal_number)
{
    if (signal_number == SIGALRM) {
        hc_stop_obey();
    }
    caught = signal_number;
    signal(SIGALRM, on_signal);
    alarm(1);
}

const volatile sig_atomic_t *hc_stop_catch(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        /* One that is ignored, as under nohup, stays so. */
        if (signal(signals[i], SIG_IGN) != SIG_IGN) {
            sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
        }
    }
    return &caught;
}
