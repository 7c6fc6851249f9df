/* select and poll, whose time-outs are virtual.
 *
 * The console is always ready. Any other descriptor that is not leads outside the cube, as to a
 * child, so the wait for it is real, and costs virtual time only if it times out. */
#include <poll.h>
#include <sys/select.h>

#include "hypercube/support/memory.h"
#include "nx/core/call.h"
#include "nx/process/clocks.h"
#include "nx/process/descriptors.h"

static int ask_process(struct pollfd *watched, nfds_t count, hc_time patience)
{
    struct pollfd *real = hc_allocate(count, sizeof *real);
    for (nfds_t i = 0; i < count; i++) {
        real[i] = (struct pollfd){nx_real_descriptor(watched[i].fd), watched[i].events, 0};
        watched[i].revents = real[i].fd < 0 && watched[i].fd >= 0 ? POLLNVAL : 0;
        if (nx_is_console(watched[i].fd)) {
            watched[i].revents = (short)(watched[i].events & (POLLIN | POLLOUT));
        }
        patience = watched[i].revents ? 0 : patience;
    }
    int milliseconds = patience == HC_NEVER ? -1 : (int)(patience / HC_MILLISECOND);
    int ready = poll(real, count, milliseconds) < 0 ? -1 : 0;
    for (nfds_t i = 0; i < count && ready >= 0; i++) {
        watched[i].revents = (short)(watched[i].revents | real[i].revents);
        ready += watched[i].revents != 0;
    }
    free(real);
    return ready;
}

/* Leaves in `*patience` what is left of it. */
static int await(struct pollfd *watched, nfds_t count, hc_time *patience, const char *name)
{
    if (*patience < 0) {
        return nx_failure(EINVAL);
    }
    hc_time until_alarm =
        nx_self()->alarm ? hc_later(0, nx_self()->alarm - hc_node_now()) : HC_NEVER;
    int ready = 0;
    if (count || hc_running->forked) {
        nx_take_turn();
        ready = ask_process(watched, count, hc_earlier(*patience, until_alarm));
    }
    if (ready || hc_running->forked) {
        return ready;
    }
    hc_running->call = name;
    *patience = nx_sleep(*patience);
    return *patience ? nx_failure(EINTR) : 0;
}

NX_LIBC(int, poll, (struct pollfd * watched, nfds_t count, int milliseconds))
{
    static const char name[HC_CALL_NAME_BYTES] = "poll";
    NX_NOTE_CALLER();
    hc_time patience = milliseconds < 0 ? HC_NEVER : milliseconds * HC_MILLISECOND;
    return await(watched, count, &patience, name);
}

static int await_sets(int end, fd_set *const sets[3], hc_time *patience)
{
    static const char name[HC_CALL_NAME_BYTES] = "select";
    static const short events[] = {POLLIN, POLLOUT, POLLPRI};
    static const short answers[] = {POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI};
    struct pollfd watched[3 * FD_SETSIZE];
    nfds_t count = 0;
    for (int kind = 0; kind < 3; kind++) {
        for (int number = 0; sets[kind] && number < end && number < FD_SETSIZE; number++) {
            if (FD_ISSET(number, sets[kind])) {
                watched[count++] = (struct pollfd){number, events[kind], 0};
            }
        }
    }
    if (await(watched, count, patience, name) < 0) {
        return -1;
    }
    int ready = 0;
    for (const struct pollfd *each = watched; each < watched + count; each++) {
        int kind = (each->events == POLLOUT) + 2 * (each->events == POLLPRI);
        if (each->revents & POLLNVAL) {
            return nx_failure(EBADF);
        }
        if (each->revents & answers[kind]) {
            ready++;
        } else {
            FD_CLR(each->fd, sets[kind]);
        }
    }
    return ready;
}

NX_LIBC(int, select, (int end, fd_set *reads, fd_set *writes, fd_set *others, struct timeval *time))
{
    NX_NOTE_CALLER();
    hc_time patience = time ? nx_span_of_timeval(time) : HC_NEVER;
    int ready = await_sets(end, (fd_set *const[]){reads, writes, others}, &patience);
    if (time && patience >= 0) {
        *time = (struct timeval){(time_t)(patience / HC_SECOND),
                                 (long)(patience % HC_SECOND / HC_MICROSECOND)};
    }
    return ready;
}

static void refuse_mask(const sigset_t *mask)
{
    if (mask) {
        hc_node_end(HC_REFUSED, 1, "gave pselect or ppoll a signal mask; use sigsuspend");
    }
}

NX_LIBC(int, pselect,
        (int end, fd_set *reads, fd_set *writes, fd_set *others, const struct timespec *time,
         const sigset_t *mask))
{
    NX_NOTE_CALLER();
    refuse_mask(mask);
    return await_sets(end, (fd_set *const[]){reads, writes, others},
                      &(hc_time){time ? nx_span_of_timespec(time) : HC_NEVER});
}

NX_LIBC(int, ppoll,
        (struct pollfd * watched, nfds_t count, const struct timespec *time, const sigset_t *mask))
{
    static const char name[HC_CALL_NAME_BYTES] = "ppoll";
    NX_NOTE_CALLER();
    refuse_mask(mask);
    return await(watched, count, &(hc_time){time ? nx_span_of_timespec(time) : HC_NEVER}, name);
}
