#include "hypercube/board/crash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

#include "hypercube/board/node.h"

#ifdef __x86_64__
#define PROGRAM_COUNTER REG_RIP
#define STACK_POINTER REG_RSP
#else
#define PROGRAM_COUNTER REG_EIP
#define STACK_POINTER REG_ESP
#endif

enum {
    STUCK_SECONDS = 5,
    MOST_FRAMES = 48,
    RESCUE_BYTES = 192 << 10 /* from the foot of a stack's guard; the least stack is larger */
};

static char heap_report[256];

int hc_crash_lent;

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

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *frame, void *frames_left)
{
    bool is_done = note_site(_Unwind_GetIP(frame) - 1) || --*(int *)frames_left == 0;
    return is_done ? _URC_END_OF_STACK : _URC_NO_REASON;
}

/* It goes no further than the program's first frame, since it could not unwind a replica's. */
void hc_crash_find_call(void)
{
    _Unwind_Backtrace(note_frame, &(int){MOST_FRAMES});
}

/* The crash itself, or else the program's call into the library where it happened. A smashed
 * stack can crash the unwinder too. */
static void find_site(const ucontext_t *context)
{
    hc_running->site = 0;
    if (!note_site((uintptr_t)context->uc_mcontext.gregs[PROGRAM_COUNTER])) {
        hc_crash_find_call();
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

static noreturn void end_crashed(void (*end)(hc_ending, int, const char *))
{
    int signal_number = hc_running->crash.signal_number;
    char text[128];
    if (hc_running->crash.overflowed) {
        snprintf(text, sizeof text, "overflowed the stack of %g MB (--stack raises the limit)",
                 (double)hc_setup.stack_bytes / (1 << 20));
    } else {
        snprintf(text, sizeof text, "crashed: %s (SIG%s)", sigdescr_np(signal_number),
                 sigabbrev_np(signal_number));
    }
    hc_running->site = hc_running->crash.site;
    end(HC_CRASHED, signal_number, text);
    abort();
}

static void mask(int how, int signal_number)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal_number);
    sigprocmask(how, &only, NULL);
}

static noreturn void flush_and_end(void)
{
    end_crashed(hc_node_end);
}

/* The signal comes again when on_crash returns, and so on the node's own stack. */
static bool lend(const hc_node *node, int signal_number)
{
    sighandler_t action = node->actions ? node->actions[signal_number] : SIG_DFL;
    if (action == SIG_DFL || action == SIG_IGN || node->in_allocator) {
        return false;
    }
    hc_crash_take_back();
    hc_crash_lent = signal_number;
    signal(signal_number, action);
    mask(SIG_BLOCK, signal_number);
    raise(signal_number);
    return true;
}

/* Flushing lets other nodes run, and crash, so it cannot be done on the handlers' stack. The
 * handler returns to the far end of the node's own. If the node crashes again, it ends at once. */
static void on_crash(int signal_number, siginfo_t *details, void *context)
{
    hc_node *node = hc_running;
    if (!node || !node->stack.left.pointer || node->forked) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
        return;
    }
    if (node->crash.signal_number) {
        end_crashed(hc_node_finish);
    }
    node->crash.overflowed =
        signal_number == SIGSEGV && hc_stack_guards(&node->stack, details->si_addr);
    if (!node->crash.overflowed && lend(node, signal_number)) {
        return;
    }
    node->crash.signal_number = signal_number;
    find_site(context);
    node->crash.site = node->site;
    if (node->in_allocator && !node->crash.overflowed) {
        end_for_heap(signal_number);
    }
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    registers[STACK_POINTER] = (greg_t)(node->stack.base + RESCUE_BYTES - sizeof(void *));
    registers[PROGRAM_COUNTER] = (greg_t)flush_and_end;
}

static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

/* The handler may never return, so it must not leave its signal blocked. */
static const struct sigaction CATCHER = {.sa_sigaction = on_crash,
                                         .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};

bool hc_crash_is_catcher(sighandler_t action)
{
    return action == CATCHER.sa_handler;
}

void hc_crash_take_back(void)
{
    if (hc_crash_lent) {
        sigaction(hc_crash_lent, &CATCHER, NULL);
        mask(SIG_UNBLOCK, hc_crash_lent);
    }
    hc_crash_lent = 0;
}

void hc_crash_catch_again(int signal_number)
{
    struct sigaction now;
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        if (SIGNALS[i] == signal_number && sigaction(signal_number, NULL, &now) == 0 &&
            now.sa_handler == SIG_DFL) {
            sigaction(signal_number, &CATCHER, NULL);
        }
    }
}

void hc_crash_catch(void)
{
    static char spare_stack[128 << 10];
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        sigaction(SIGNALS[i], &CATCHER, NULL);
    }
}
