#include "hypercube/run/stop.h"

#include <unistd.h>

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};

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
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        /* One that is ignored, as under nohup, stays so. */
        if (signal(SIGNALS[i], SIG_IGN) != SIG_IGN) {
            sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
        }
    }
    return &caught;
}

void hc_stop_release(void)
{
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        if (signal(SIGNALS[i], SIG_IGN) != SIG_IGN) {
            signal(SIGNALS[i], SIG_DFL);
        }
    }
}
