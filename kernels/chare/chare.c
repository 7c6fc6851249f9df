#include "kernels/chare/chare.h"

#include <cube.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/chare/ending.h"
#include "kernels/chare/kernel.h"
#include "kernels/chare/quiescence.h"
#include "kernels/chare/readonly.h"
#include "kernels/chare/seeds.h"

enum {
    FAILURE_BYTES = 2048
};

static void do_nothing(void)
{
}

static const chare_balancer ALONE = {.start = do_nothing, .place = chare_seeds_add};

static void start_main(chare_arguments arguments)
{
    chare_kernel.phase = CHARE_STARTING;
    chare_readonly_open();
    chare_envelope *seed = chare_envelope_new(CHARE_PINNED_SEED, sizeof arguments);
    memcpy(seed->payload, &arguments, sizeof arguments);
    chare_kernel_run(seed);
    if (chare_kernel.phase == CHARE_STARTING) {
        chare_kernel_enter(CHARE_RUNNING);
    }
}

int chare_run(const chare_program *program, int argc, char **argv)
{
    chare_failure = chare_fail;
    if (chare_kernel.phase != CHARE_OUTSIDE) {
        chare_fail("chare_run: the kernel is already running");
    }
    if (program->type_count < 1) {
        chare_fail("chare_run: the program has no types; the first is the main chare");
    }
    chare_arguments arguments = {argc, argv};
    chare_options options;
    if (!chare_options_take(&options, &arguments)) {
        return 2;
    }
    if (!chare_kernel.program) {
        atexit(chare_ending_at_exit);
    }
    chare_kernel = (struct chare_kernel){.program = program,
                                         .options = options,
                                         .balancer = numnodes() > 1 ? options.balancer : &ALONE,
                                         .node = (int)mynode(),
                                         .node_count = (int)numnodes(),
                                         .phase = CHARE_RUNNING};
    chare_balancer_start(chare_kernel.balancer);
    chare_quiescence_start();
    if (chare_kernel.node == 0) {
        start_main(arguments);
    } else {
        chare_readonly_receive(program);
    }
    return chare_ending_await();
}

static chare_record *running(const char *call)
{
    if (!chare_kernel.running) {
        chare_fail("%s: only an entry of a chare may call this", call);
    }
    return chare_kernel.running;
}

static void check_node(const char *call, int node)
{
    if (node < 0 || node >= chare_kernel.node_count) {
        chare_fail("%s: the nodes are 0 to %d, not %d", call, chare_kernel.node_count - 1, node);
    }
}

static chare_envelope *address(void *message, chare_kind kind, int index)
{
    chare_envelope *envelope = chare_envelope_of(message);
    envelope->kind = (uint8_t)kind;
    envelope->hops = 0;
    envelope->index = index;
    return envelope;
}

static chare_envelope *make_seed(const char *call, chare_kind kind, int type, void *message)
{
    int depth = running(call)->depth + 1;
    if (type < 0 || type >= chare_kernel.program->type_count) {
        chare_fail("%s: the types are 0 to %d, not %d", call, chare_kernel.program->type_count - 1,
                   type);
    }
    chare_envelope *seed = address(message, kind, type);
    seed->depth = depth;
    return seed;
}

void chare_create(int type, void *message)
{
    chare_kernel_route(make_seed(__func__, CHARE_SEED, type, message), chare_kernel.node);
}

void chare_create_on(int node, int type, void *message)
{
    chare_envelope *seed = make_seed(__func__, CHARE_PINNED_SEED, type, message);
    check_node(__func__, node);
    chare_kernel_route(seed, node);
}

void chare_send(chare_id chare, int entry, void *message)
{
    running(__func__);
    check_node(__func__, chare.node);
    if (chare.serial == 0) {
        chare_fail("chare_send: the id was never set; take it from chare_self");
    }
    chare_envelope *call = address(message, CHARE_CALL, entry);
    call->slot = chare.slot;
    call->serial = chare.serial;
    chare_kernel_route(call, chare.node);
}

chare_id chare_self(void)
{
    return running(__func__)->id;
}

int chare_self_type(void)
{
    return running(__func__)->type;
}

int chare_self_depth(void)
{
    return running(__func__)->depth;
}

void chare_end(void)
{
    running(__func__);
    chare_kernel.running_ends = true;
}

void chare_exit(int status)
{
    running(__func__);
    chare_envelope *request = chare_envelope_new(CHARE_STOP, 0);
    request->index = status;
    chare_kernel_stop(request, true);
}

void chare_fail(const char *format, ...)
{
    static bool failing; /* stopping takes memory, and the failure may be that there is none */
    char text[FAILURE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    if (failing || chare_kernel.phase == CHARE_OUTSIDE) {
        chare_kernel.phase = CHARE_OUTSIDE;
        fprintf(stderr, "%s\n", text);
        exit(1);
    }
    failing = true;
    size_t bytes = strlen(text) + 1;
    chare_envelope *request = chare_envelope_new(CHARE_STOP, bytes);
    memcpy(request->payload, text, bytes);
    request->index = 1;
    chare_kernel_stop(request, true);
    exit(chare_ending_await());
}
