/* One node's scheduler. Read `serve` first.
 *
 * Every way of ending is the same: node 0 orders a stop, each node discards its work, and all go
 * on receiving until the cube is quiescent. So no envelope is left over, and no node is left
 * waiting for one that has gone. */
#include <cube.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/chare/options.h"
#include "kernels/chare/post.h"
#include "kernels/chare/quiescence.h"
#include "kernels/chare/readonly.h"
#include "kernels/chare/seeds.h"
#include "kernels/chare/table.h"

enum {
    FAILURE_BYTES = 2048
};

typedef enum {
    OUTSIDE,
    STARTING, /* node 0 runs the main chare's first entry, and holds back what it creates */
    RUNNING,
    STOPPING
} phase;

static struct kernel {
    const chare_program *program;
    chare_options options;
    const chare_balancer *balancer;
    int node;
    int node_count;
    phase phase;
    chare_queue held;  /* while starting; `source` is where each is to go */
    chare_queue calls; /* and pinned seeds. They run before other seeds, since they free memory. */
    chare_record *running;
    bool running_ends;
    bool stop_ordered;
    int status;
    long started_count;
    long moved_count;
} kernel;

static void do_nothing(void)
{
}

static const chare_balancer ALONE = {.start = do_nothing, .place = chare_seeds_add};

static void discard(chare_queue *queue)
{
    while (queue->count > 0) {
        chare_envelope_free(chare_queue_pop(queue));
    }
}

static void route(chare_envelope *envelope, int node)
{
    if (kernel.phase == STOPPING) {
        chare_envelope_free(envelope);
    } else if (kernel.phase == STARTING) {
        envelope->source = node;
        chare_queue_push(&kernel.held, envelope);
    } else if (envelope->kind == CHARE_SEED) {
        kernel.balancer->place(envelope);
    } else if (node == kernel.node) {
        chare_queue_push(&kernel.calls, envelope);
    } else {
        chare_balancer_send(envelope, node);
    }
}

static void enter_phase(phase next)
{
    if (kernel.phase == STARTING) {
        chare_readonly_broadcast(kernel.program);
    }
    kernel.phase = next;
    while (kernel.held.count > 0) {
        chare_envelope *envelope = chare_queue_pop(&kernel.held);
        route(envelope, envelope->source);
    }
    if (next == STOPPING) {
        discard(&kernel.calls);
        chare_seeds_clear();
    }
}

/* Takes a stop. The first to reach node 0 gives the status, and the words if it has any. */
static void stop(chare_envelope *request, bool is_own)
{
    bool was_stopping = kernel.phase == STOPPING;
    enter_phase(STOPPING);
    if (kernel.node != 0 && is_own && !was_stopping) {
        chare_post_send(request, 0);
        return;
    }
    if (kernel.node == 0 && !kernel.stop_ordered) {
        kernel.stop_ordered = true;
        kernel.status = request->index;
        if (request->payload_bytes > 0) {
            fprintf(stderr, "%s\n", request->payload);
        }
        if (kernel.node_count > 1) {
            chare_post_send(chare_envelope_new(CHARE_STOP, 0), CHARE_EVERY_OTHER_NODE);
        }
    }
    chare_envelope_free(request);
}

static void take(chare_envelope *envelope)
{
    if (envelope->kind >= CHARE_WAVE) {
        chare_quiescence_hear(envelope);
    } else if (envelope->kind == CHARE_STOP) {
        stop(envelope, false);
    } else {
        if (kernel.phase == RUNNING && kernel.balancer->hear) {
            kernel.balancer->hear(envelope);
        }
        if (envelope->kind == CHARE_NOTE) {
            chare_envelope_free(envelope);
        } else {
            route(envelope, kernel.node);
        }
    }
}

static void run_entry(chare_record *chare, int entry, chare_envelope *envelope)
{
    const chare_type *type = &kernel.program->types[chare->type];
    if (entry < 0 || entry >= type->entry_count) {
        chare_fail("chare_send: %s has entries 0 to %d, not %d", type->name, type->entry_count - 1,
                   entry);
    }
    kernel.running = chare;
    kernel.running_ends = false;
    type->entries[entry](chare->data, envelope->payload);
    kernel.running = NULL;
    if (kernel.running_ends) {
        chare_table_remove(chare);
    }
}

static void run(chare_envelope *envelope)
{
    if (envelope->kind == CHARE_CALL) {
        chare_record *chare = chare_table_find(envelope->slot, envelope->serial);
        if (chare) {
            run_entry(chare, envelope->index, envelope);
        } else {
            chare_envelope_free(envelope);
        }
        return;
    }
    if (envelope->kind == CHARE_SEED && kernel.balancer->sprout) {
        kernel.balancer->sprout(envelope);
    }
    kernel.started_count++;
    kernel.moved_count += envelope->hops > 0;
    size_t data_bytes = kernel.program->types[envelope->index].data_bytes;
    run_entry(chare_table_add(envelope->index, envelope->depth, data_bytes), 0, envelope);
}

static bool must_wait(void)
{
    return kernel.phase == RUNNING && kernel.balancer->expects && kernel.balancer->expects();
}

static void serve(void)
{
    for (;;) {
        chare_envelope *envelope = NULL;
        while (kernel.node_count > 1 && (envelope = chare_post_receive(must_wait()))) {
            take(envelope);
        }
        bool idle = kernel.calls.count == 0 && chare_seeds_count() == 0;
        if (kernel.phase == RUNNING && kernel.balancer->turn) {
            kernel.balancer->turn(idle);
        }
        if (!idle) {
            run(kernel.calls.count ? chare_queue_pop(&kernel.calls) : chare_seeds_take_deepest());
        } else if (chare_quiescence_reached()) {
            return;
        } else {
            take(chare_post_receive(true));
        }
    }
}

static void print_statistics(void)
{
    long sums[] = {kernel.started_count, kernel.moved_count};
    long highs[] = {kernel.started_count, -kernel.started_count, (long)chare_peak_bytes()};
    long work[3];
    gisum(sums, 2, work);
    gihigh(highs, 3, work);
    if (kernel.node == 0) {
        fprintf(stderr,
                "balancer %s: %ld chares, %ld moved, %ld to %ld a node, peak %ld bytes a node\n",
                kernel.options.balancer->name, sums[0], sums[1], -highs[1], highs[0], highs[2]);
    }
}

/* Agrees on the status, and names the chares that ran out of messages without a stop. */
static int conclude(void)
{
    int type_count = kernel.program->type_count;
    size_t count = (size_t)type_count + 1;
    long *sums = chare_message(2 * count * sizeof *sums);
    chare_table_clear(sums);
    sums[type_count] = kernel.status;
    gisum(sums, (long)count, sums + count);
    int status = (int)sums[type_count];
    for (int i = 0; i < type_count && kernel.phase == RUNNING; i++) {
        if (sums[i] > 0 && kernel.node == 0) {
            fprintf(stderr,
                    "chare: no work is left, but %ld of type %s never ended; "
                    "call chare_end or chare_exit\n",
                    sums[i], kernel.program->types[i].name);
        }
        status |= sums[i] > 0;
    }
    chare_free(sums);
    return status;
}

static int serve_to_the_end(void)
{
    serve();
    chare_post_flush();
    chare_seeds_clear();
    if (kernel.balancer->stop) {
        kernel.balancer->stop();
    }
    int status = conclude();
    kernel.phase = OUTSIDE;
    kernel.running = NULL;
    if (kernel.options.statistics) {
        print_statistics();
    }
    return status;
}

/* An entry that calls exit would otherwise leave the other nodes waiting for this one. */
static void stop_at_exit(void)
{
    if (kernel.phase != OUTSIDE) {
        stop(chare_envelope_new(CHARE_STOP, 0), true);
        serve_to_the_end();
    }
}

static void start_main(chare_arguments arguments)
{
    kernel.phase = STARTING;
    chare_readonly_open();
    chare_envelope *seed = chare_envelope_new(CHARE_PINNED_SEED, sizeof arguments);
    memcpy(seed->payload, &arguments, sizeof arguments);
    run(seed);
    if (kernel.phase == STARTING) {
        enter_phase(RUNNING);
    }
}

int chare_run(const chare_program *program, int argc, char **argv)
{
    if (kernel.phase != OUTSIDE) {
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
    if (!kernel.program) {
        atexit(stop_at_exit);
    }
    kernel = (struct kernel){.program = program,
                             .options = options,
                             .balancer = numnodes() > 1 ? options.balancer : &ALONE,
                             .node = (int)mynode(),
                             .node_count = (int)numnodes(),
                             .phase = RUNNING};
    chare_balancer_start(kernel.balancer);
    chare_quiescence_start();
    if (kernel.node == 0) {
        start_main(arguments);
    } else {
        chare_readonly_receive(program);
    }
    return serve_to_the_end();
}

static chare_record *running(const char *call)
{
    if (!kernel.running) {
        chare_fail("%s: only an entry of a chare may call this", call);
    }
    return kernel.running;
}

static void check_node(const char *call, int node)
{
    if (node < 0 || node >= kernel.node_count) {
        chare_fail("%s: the nodes are 0 to %d, not %d", call, kernel.node_count - 1, node);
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
    if (type < 0 || type >= kernel.program->type_count) {
        chare_fail("%s: the types are 0 to %d, not %d", call, kernel.program->type_count - 1, type);
    }
    chare_envelope *seed = address(message, kind, type);
    seed->depth = depth;
    return seed;
}

void chare_create(int type, void *message)
{
    route(make_seed(__func__, CHARE_SEED, type, message), kernel.node);
}

void chare_create_on(int node, int type, void *message)
{
    chare_envelope *seed = make_seed(__func__, CHARE_PINNED_SEED, type, message);
    check_node(__func__, node);
    route(seed, node);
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
    route(call, chare.node);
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
    kernel.running_ends = true;
}

void chare_exit(int status)
{
    running(__func__);
    chare_envelope *request = chare_envelope_new(CHARE_STOP, 0);
    request->index = status;
    stop(request, true);
}

void chare_fail(const char *format, ...)
{
    static bool failing; /* stopping takes memory, and the failure may be that there is none */
    char text[FAILURE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    if (failing || kernel.phase == OUTSIDE) {
        kernel.phase = OUTSIDE;
        fprintf(stderr, "%s\n", text);
        exit(1);
    }
    failing = true;
    size_t bytes = strlen(text) + 1;
    chare_envelope *request = chare_envelope_new(CHARE_STOP, bytes);
    memcpy(request->payload, text, bytes);
    request->index = 1;
    stop(request, true);
    exit(serve_to_the_end());
}
