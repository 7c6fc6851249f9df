#include "apps/nxrun/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "apps/nxrun/standing.h"
#include "apps/nxrun/stats.h"
#include "hypercube/support/memory.h"

static bool is_left(const hc_account *account)
{
    return account->started && account->ending == HC_UNFINISHED;
}

/* Period hosts often left their nodes waiting for more work, for the shell's killcube to clear. */
static bool only_await_the_host(const nxrun_run *run)
{
    const hc_account *host = hc_engine_account(run->engine, HC_HOST);
    if (run->outcome != HC_DEADLOCKED || !host->started || host->ending != HC_EXITED) {
        return false;
    }
    for (int32_t node = 0; node < HC_HOST; node++) {
        const hc_account *account = hc_engine_account(run->engine, node);
        if (is_left(account) &&
            !(account->block.flags & HC_RECEIVING && account->block.type < HC_FIRST_SYSTEM_TYPE)) {
            return false;
        }
    }
    return true;
}

nxrun_status nxrun_status_of(const nxrun_run *run)
{
    if (run->has_failed || run->breakage.text[0] || run->outcome == HC_GOING ||
        run->outcome == HC_OUT_OF_BUFFERS) {
        return NXRUN_FAILURE;
    }
    if (run->has_refused) {
        return NXRUN_BAD_INPUT;
    }
    if (run->outcome == HC_OUT_OF_TIME) {
        return NXRUN_OUT_OF_TIME;
    }
    return run->outcome == HC_FINISHED || only_await_the_host(run) ? NXRUN_SUCCESS : NXRUN_DEADLOCK;
}

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static void warn_of_messages(nxrun_run *run, int32_t address)
{
    const hc_account *account = hc_engine_account(run->engine, address);
    if (account->forced_dropped) {
        nxrun_remarks_add(&run->warnings, address,
                          hc_format("dropped %" PRId64 " message%s of a force type, for which no "
                                    "receive was posted",
                                    account->forced_dropped, plural(account->forced_dropped)));
    }
    if ((account->started && account->ending != HC_EXITED) ||
        nxrun_status_of(run) != NXRUN_SUCCESS) {
        return;
    }
    size_t count = 0;
    hc_message **pending = hc_engine_pending(run->engine, address, &count);
    size_t own = 0;
    for (size_t i = 0; i < count; i++) {
        if (pending[i]->send->record.type != HC_EVENT_TYPE) {
            pending[own++] = pending[i];
        }
    }
    if (own) {
        char *first = nxrun_describe_message(pending[0]);
        nxrun_remarks_add(&run->warnings, address,
                          hc_format("%snever received %zu message%s: %s%s",
                                    account->started ? "" : "had no program, and ", own,
                                    plural((int64_t)own), first, own > 1 ? ", ..." : ""));
        free(first);
    }
    free(pending);
}

static void say_time(const nxrun_run *run)
{
    const hc_profile *profile = run->options->profile;
    int32_t nodes = hc_engine_nodes(run->engine);
    hc_account total = nxrun_stats_total(run->engine);
    fprintf(stderr,
            "nxrun: %.6f s on %d node%s of %s%s, with %" PRId64 " message%s of %" PRId64
            " bytes in all\n",
            hc_seconds(hc_engine_end(run->engine)), nodes, plural(nodes), hc_profile_name(profile),
            nodes > hc_profile_machine(profile)->largest_nodes
                ? " (an extrapolation: none so large was built)"
                : "",
            total.messages_sent, plural(total.messages_sent), total.bytes_sent);
}

static void say_why_it_stopped(nxrun_run *run)
{
    double seconds = hc_seconds(hc_engine_end(run->engine));
    if (run->outcome == HC_OUT_OF_BUFFERS) {
        fprintf(stderr,
                "nxrun: stopped at %.6f s: messages not yet received passed the limit of %g MB "
                "(--pending raises it)\n",
                seconds, (double)run->options->engine.pending_limit_bytes / (1 << 20));
    } else if (run->outcome == HC_OUT_OF_TIME) {
        fprintf(stderr, "nxrun: reached the time limit of %g s\n", seconds);
    } else if (run->outcome == HC_GOING) {
        fprintf(stderr, "nxrun: interrupted at %.6f s\n", seconds);
    } else if (run->has_failed || run->has_refused) {
        fprintf(stderr, "nxrun: the others then waited for ever, from %.6f s\n", seconds);
    } else {
        fprintf(stderr, "nxrun: deadlock at %.6f s\n", seconds);
    }
    nxrun_tabulate_standing(run);
    hc_account total = nxrun_stats_total(run->engine);
    int64_t lost = total.dropped - total.forced_dropped;
    if (lost) {
        fprintf(stderr, "nxrun: %" PRId64 " message%s had been lost, to a fault or a killcube\n",
                lost, plural(lost));
    }
}

static bool has_refused(const nxrun_run *run, int32_t address)
{
    const hc_account *account = hc_engine_account(run->engine, address);
    return account->ending == HC_EXITED && account->code == NXRUN_BAD_INPUT;
}

/* A program that refuses its input says why, and needs no more said. */
static bool is_refusal_explained(const nxrun_run *run)
{
    for (int32_t address = 0; address <= HC_HOST; address++) {
        if (has_refused(run, address) && nxrun_console_has_complained(run->console, address)) {
            return true;
        }
    }
    return false;
}

void nxrun_report(nxrun_run *run)
{
    nxrun_status status = nxrun_status_of(run);
    bool is_explained = status == NXRUN_BAD_INPUT && is_refusal_explained(run);
    nxrun_console_yield(run->console);
    for (int32_t address = 0; address <= HC_HOST; address++) {
        if (nxrun_takes_part(run, address)) {
            warn_of_messages(run, address);
        }
        if (status == NXRUN_BAD_INPUT && !is_explained && has_refused(run, address)) {
            nxrun_remarks_add(&run->failures, address,
                              hc_format("exited with status %d", NXRUN_BAD_INPUT));
        }
    }
    nxrun_remarks_say(&run->warnings, "nxrun: warning: ");
    nxrun_remarks_say(&run->failures, "nxrun: ");
    if (run->breakage.text[0]) {
        fprintf(stderr, "nxrun: %s\n", run->breakage.text);
    } else if (status == NXRUN_SUCCESS && !run->options->quiet) {
        if (run->outcome != HC_FINISHED) {
            fputs("nxrun: note: the host ended, and left nodes waiting for a message\n", stderr);
            nxrun_tabulate_standing(run);
        }
        say_time(run);
    } else if (status != NXRUN_SUCCESS && !is_explained && run->outcome != HC_FINISHED) {
        say_why_it_stopped(run);
    }
}
