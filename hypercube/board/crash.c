#include "hypercube/board/crash.h"

#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/board/node.h"

#ifdef __x86_64__
#define PROGRAM_COUNTER REG_RIP
#else
#define PROGRAM_COUNTER REG_EIP
#endif

enum {
    STUCK_SECONDS = 5
};

static char heap_report[256];

static void on_stuck(int signal_number)
{
    (void)signal_number;
    _exit(write(STDERR_FILENO, heap_report, strlen(heap_report)) < 0 ? 2 : 1);
}

static bool note_site(uintptr_t address)
{
    uintptr_t offset = address - (uintptr_t)hc_running->copy.base;
    bool inside = offset < hc_running->copy.code_bytes;
    hc_running->site = inside ? (uint32_t)offset : hc_running->site;
    return inside;
}

/* The crash itself, or else the program's call into the library where it happened. */
static void find_site(const ucontext_t *context)
{
    static bool unwinding; /* a smashed stack can crash the unwinder too */
    bool nested = unwinding;
    unwinding = false;
    hc_running->site = 0;
    if (nested || note_site((uintptr_t)context->uc_mcontext.gregs[PROGRAM_COUNTER])) {
        return;
    }
    void *frames[48];
    unwinding = true;
    int count = backtrace(frames, sizeof frames / sizeof *frames);
    unwinding = false;
    for (int i = 0; i < count && !note_site((uintptr_t)frames[i] - 1); i++) {
    }
}

/* The heap is the whole board's, and malloc may hold its lock for ever. So the job ends: in
 * good order if it can, and by force if it sticks. */
static noreturn void end_for_heap(int signal_number)
{
    static const char text[] = "corrupted the heap; --isolate and valgrind can find where";
    snprintf(heap_report, sizeof heap_report, "nxrun: node %d %s\n", hc_running->address, text);
    signal(SIGALRM, on_stuck);
    alarm(STUCK_SECONDS);
    hc_node_finish(HC_ABORTED, signal_number, text);
}

static void on_crash(int signal_number, siginfo_t *details, void *context)
{
    if (!hc_running || !hc_running->stack.pointer) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
        return;
    }
    find_site(context);
    char text[128];
    if (signal_number == SIGSEGV && hc_stack_guards(&hc_running->stack, details->si_addr)) {
        snprintf(text, sizeof text, "overflowed its stack of %g MB (--stack raises the limit)",
                 (double)hc_setup.stack_bytes / (1 << 20));
    } else if (hc_running->in_allocator) {
        end_for_heap(signal_number);
    } else {
        snprintf(text, sizeof text, "crashed: %s (SIG%s)", sigdescr_np(signal_number),
                 sigabbrev_np(signal_number));
    }
    hc_node_finish(HC_CRASHED, signal_number, text);
}

void hc_crash_catch(void)
{
    static char spare_stack[128 << 10];
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    /* The first backtrace loads the unwinder, which a signal handler must not. */
    void *frame = NULL;
    backtrace(&frame, 1);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    /* The handler never returns, so it must not leave its signal blocked. */
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        sigaction(signals[i], &action, NULL);
    }
}
