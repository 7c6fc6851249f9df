/* Process ids, signals and timers. Timers count virtual time.
 *
 * A program that sets a signal's action or mask, and can bring the signal on, is alone in its
 * process. So those are the process's own, and the signal is really raised: at a meter check or a
 * wait, as a handler runs. A packed node's actions are only noted, for its crashes. */
#include "nx/process/signals.h"

#include <assert.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hypercube/board/crash.h"
#include "hypercube/support/memory.h"
#include "nx/core/call.h"
#include "nx/process/clocks.h"
#include "nx/process/descriptors.h"

/* Above any that Linux gives, so that a signal to a node's pid can reach no real process. */
enum {
    FIRST_PID = 5000000
};

pid_t nx_pid_of(int32_t address)
{
    return FIRST_PID + address;
}

NX_LIBC(pid_t, getpid, (void))
{
    return hc_running->forked ? getpid() : nx_pid_of(hc_running->address);
}

NX_LIBC(pid_t, getppid, (void))
{
    return hc_running->forked ? getppid() : FIRST_PID - 1;
}

/* To a controlling process, the nodes that it has started are children. */
static bool is_own_node(pid_t pid)
{
    return nx_my_process()->has_nodes && pid >= FIRST_PID &&
           pid < nx_pid_of(hc_running->cube_nodes);
}

static pid_t wait_for_node(int32_t address, int *status, int options)
{
    static const char name[HC_CALL_NAME_BYTES] = "wait";
    hc_running->call = name;
    if (options & WNOHANG) {
        nx_checked(nx_refuse(EINVAL, "WNOHANG cannot ask after nodes; wait without it"));
    }
    nx_spend_on_sending();
    hc_record request = {.kind = HC_JOIN, .flags = HC_FIRST_ONLY, .peer = address};
    int32_t id = nx_ticket_open(&request, NULL, NULL);
    nx_envelope ended;
    nx_message_wait(id, &ended);
    if (ended.node == HC_ANY) {
        return nx_failure(ECHILD);
    }
    int code = ended.type == HC_KILLED ? SIGKILL : (int)nx_ticket_of(id)->value;
    if (status) {
        *status = ended.type <= HC_REFUSED ? W_EXITCODE(code, 0) : W_EXITCODE(0, code);
    }
    return nx_pid_of(ended.node);
}

NX_LIBC(pid_t, waitpid, (pid_t pid, int *status, int options))
{
    nx_process *process = nx_my_process();
    NX_NOTE_CALLER();
    if (is_own_node(pid) || (pid <= 0 && process->has_nodes && process->unwaited_children <= 0)) {
        return wait_for_node(pid > 0 ? pid - FIRST_PID : HC_ANY, status, options);
    }
    pid_t ended = waitpid(pid, status, options);
    process->unwaited_children -= ended > 0;
    return ended;
}

NX_LIBC(pid_t, wait, (int *status))
{
    NX_NOTE_CALLER();
    return nx_libc_waitpid(-1, status, 0);
}

/* They begin as on a board of its own, which ignores SIGINT. */
static sighandler_t *packed_actions(void)
{
    if (!hc_running->actions) {
        hc_running->actions = hc_allocate(NSIG, sizeof(sighandler_t));
        for (int number = 1; number < NSIG; number++) {
            struct sigaction now = {.sa_handler = SIG_DFL};
            sigaction(number, NULL, &now);
            hc_running->actions[number] =
                number == SIGINT || now.sa_handler == SIG_IGN ? SIG_IGN : SIG_DFL;
        }
    }
    return hc_running->actions;
}

static sighandler_t note_action(int signal_number, sighandler_t action)
{
    struct sigaction now;
    if (sigaction(signal_number, NULL, &now) != 0 || signal_number == SIGKILL ||
        signal_number == SIGSTOP || action == SIG_ERR) {
        errno = EINVAL;
        return SIG_ERR;
    }
    hc_crash_take_back();
    sighandler_t earlier = packed_actions()[signal_number];
    packed_actions()[signal_number] = action;
    return earlier;
}

/* To a program, what reports a crash is the signal's default action. */
NX_LIBC(sighandler_t, signal, (int signal_number, sighandler_t action))
{
    if (!hc_setup.alone) {
        return note_action(signal_number, action);
    }
    sighandler_t earlier = signal(signal_number, action);
    hc_crash_catch_again(signal_number);
    return hc_crash_is_catcher(earlier) ? SIG_DFL : earlier;
}

NX_LIBC(int, sigaction,
        (int signal_number, const struct sigaction *action, struct sigaction *earlier))
{
    int result = sigaction(signal_number, action, earlier);
    hc_crash_catch_again(signal_number);
    if (result == 0 && earlier && hc_crash_is_catcher(earlier->sa_handler)) {
        *earlier = (struct sigaction){.sa_handler = SIG_DFL};
    }
    return result;
}

/* A packed node meets only what a board of its own would have: the signals that were ignored, and
 * those that catch crashes, on a spare stack. A board ignores SIGINT for its own reasons. */
static sighandler_t action_of(int signal_number)
{
    struct sigaction action = {.sa_handler = SIG_DFL};
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    sigaction(signal_number, NULL, &action);
    if (sigismember(&blocked, signal_number) == 1) {
        return SIG_HOLD;
    }
    if (!hc_setup.alone && action.sa_handler != SIG_IGN && !(action.sa_flags & SA_ONSTACK)) {
        return SIG_DFL;
    }
    return signal_number == SIGINT && action.sa_handler == SIG_IGN ? SIG_DFL : action.sa_handler;
}

static bool is_harmless(int signal_number)
{
    return signal_number <= 0 || signal_number >= NSIG || signal_number == SIGCHLD ||
           signal_number == SIGCONT || signal_number == SIGURG || signal_number == SIGWINCH;
}

/* `fate` says how the node ends, if that is what the signal does. */
static int take_signal(int signal_number, hc_ending ending, const char *fate)
{
    sighandler_t action = action_of(signal_number);
    if (action == SIG_DFL && !is_harmless(signal_number)) {
        hc_node_end(ending, signal_number, fate);
    }
    nx_self()->signals_taken += action != SIG_DFL && action != SIG_IGN && action != SIG_HOLD;
    return raise(signal_number);
}

/* A signal to the process group is for the job, never for the user's shell. */
NX_LIBC(int, kill, (pid_t pid, int signal_number))
{
    NX_NOTE_CALLER();
    if (is_own_node(pid)) {
        if (!is_harmless(signal_number)) {
            nx_spend_on_sending();
            nx_ask(&(hc_record){.kind = HC_KILL, .peer = pid - FIRST_PID}, NULL, NULL);
        }
        return 0;
    }
    if (pid > 0 && pid != nx_libc_getpid()) {
        return kill(pid, signal_number);
    }
    char text[64];
    snprintf(text, sizeof text, "killed %s with signal %d", pid > 0 ? "itself" : "the job",
             signal_number);
    return take_signal(signal_number, pid > 0 ? HC_CRASHED : HC_ABORTED, text);
}

NX_LIBC(int, killpg, (pid_t group, int signal_number))
{
    (void)group;
    return nx_libc_kill(0, signal_number);
}

NX_LIBC(int, raise, (int signal_number))
{
    NX_NOTE_CALLER();
    return nx_libc_kill(nx_libc_getpid(), signal_number);
}

/* The timer that is due first, or -1. */
static int next_timer(void)
{
    const nx_process *process = nx_my_process();
    int next = -1;
    for (int i = 0; i < NX_TIMER_COUNT; i++) {
        if (process->timers[i].due &&
            (next < 0 || process->timers[i].due < process->timers[next].due)) {
            next = i;
        }
    }
    return next;
}

static void ring(void);

static void set_timer(int which, hc_time due, hc_time interval)
{
    nx_process *process = nx_my_process();
    process->timers[which].due = due;
    process->timers[which].interval = interval;
    nx_self()->alarm = next_timer() < 0 ? 0 : process->timers[next_timer()].due;
    nx_self()->on_alarm = ring;
    nx_set_budget();
}

/* Periods that have been missed give one signal. The handler may leave by longjmp. */
static void ring(void)
{
    static const int signals[] = {
        [ITIMER_REAL] = SIGALRM, [ITIMER_VIRTUAL] = SIGVTALRM, [ITIMER_PROF] = SIGPROF};
    int which = next_timer();
    assert(which >= 0);
    hc_time interval = nx_my_process()->timers[which].interval;
    hc_time late = hc_node_now() - nx_self()->alarm;
    set_timer(which, interval ? hc_node_now() + interval - late % interval : 0, interval);
    const char *call = hc_running->call;
    uint32_t site = hc_running->site;
    take_signal(signals[which], HC_CRASHED, "was ended by its own alarm");
    hc_running->call = call;
    hc_running->site = site;
}

static struct timeval timeval_of(hc_time span)
{
    hc_time microseconds = (span + HC_MICROSECOND - 1) / HC_MICROSECOND;
    return (struct timeval){(time_t)(microseconds / 1000000), (long)(microseconds % 1000000)};
}

NX_LIBC(int, getitimer, (int which, struct itimerval *value))
{
    if (hc_running->forked || which < 0 || which >= NX_TIMER_COUNT) {
        return getitimer((__itimer_which_t)which, value);
    }
    hc_time due = nx_my_process()->timers[which].due;
    value->it_value = timeval_of(due ? hc_later(1, due - hc_node_now()) : 0);
    value->it_interval = timeval_of(nx_my_process()->timers[which].interval);
    return 0;
}

NX_LIBC(int, setitimer, (int which, const struct itimerval *value, struct itimerval *old))
{
    if (hc_running->forked || which < 0 || which >= NX_TIMER_COUNT) {
        return setitimer((__itimer_which_t)which, value, old);
    }
    hc_time span = value ? nx_span_of_timeval(&value->it_value) : 0;
    hc_time interval = value ? nx_span_of_timeval(&value->it_interval) : 0;
    if (span < 0 || interval < 0) {
        return nx_failure(EINVAL);
    }
    if (old) {
        nx_libc_getitimer(which, old);
    }
    set_timer(which, span ? hc_node_now() + span : 0, interval);
    return 0;
}

NX_LIBC(unsigned, alarm, (unsigned seconds))
{
    struct itimerval old = {0};
    nx_libc_setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_sec = seconds & INT32_MAX},
                      &old);
    const struct timeval *left = &old.it_value;
    return (unsigned)left->tv_sec + (left->tv_usec >= (left->tv_sec ? 500000 : 1));
}

NX_LIBC(useconds_t, ualarm, (useconds_t first, useconds_t interval))
{
    struct itimerval old = {0};
    nx_libc_setitimer(ITIMER_REAL,
                      &(struct itimerval){timeval_of(interval * HC_MICROSECOND),
                                          timeval_of(first * HC_MICROSECOND)},
                      &old);
    return (useconds_t)(old.it_value.tv_sec * 1000000 + old.it_value.tv_usec);
}

/* With no timer set, only a child could send a signal. */
NX_LIBC(int, pause, (void))
{
    NX_NOTE_CALLER();
    static const char name[HC_CALL_NAME_BYTES] = "pause";
    if (hc_running->forked || (nx_my_process()->has_children && !nx_self()->alarm)) {
        return pause();
    }
    hc_running->call = name;
    nx_sleep(HC_NEVER);
    return nx_failure(EINTR);
}

NX_LIBC(int, sigsuspend, (const sigset_t *mask))
{
    NX_NOTE_CALLER();
    sigset_t pending;
    sigpending(&pending);
    bool is_real = hc_running->forked || (nx_my_process()->has_children && !nx_self()->alarm);
    for (int number = 1; number < NSIG; number++) {
        is_real |= sigismember(&pending, number) == 1 && sigismember(mask, number) == 0;
    }
    if (is_real) {
        return sigsuspend(mask);
    }
    sigset_t before;
    sigprocmask(SIG_SETMASK, mask, &before);
    nx_libc_pause();
    sigprocmask(SIG_SETMASK, &before, NULL);
    return nx_failure(EINTR);
}
