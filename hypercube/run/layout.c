#include "hypercube/run/layout.h"

#include <errno.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "hypercube/run/children.h"
#include "hypercube/run/fit.h"
#include "hypercube/run/remote.h"
#include "hypercube/run/spread.h"
#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"
#include "hypercube/wire/backplane.h"
#include "nx/runtime/board.h"

enum {
    MOMENT_MILLISECONDS = 500,
    STEPS_BETWEEN_LOOKS =
        1024 /* of our own board, at others that owe no answer but may have died */
};

typedef struct board {
    hc_batch replies;
    struct board *next_due;
    uint32_t number; /* on the wire */
    int32_t first_address;
    int32_t alive;       /* of its nodes. One that is alone also relays for those that it forks */
    int64_t stack_bytes; /* of the nodes that it starts next; 0 until it is set up */
    bool alone;
    bool shares_heap;
    bool due;       /* its replies call for an answer, or for its end */
    bool connected; /* until then they are held */
    bool dismissed;
} board;

struct hc_layout {
    const hc_run_config *config;
    /* The board in this process, which is not among `others`. */
    board own;
    bool has_own;
    hc_spread spread;
    int32_t batches; /* for `spread_after` */
    /* The boards in other processes. Those on this host have their index as their number. */
    board **others;
    uint32_t other_count;
    board *first_due;
    int32_t unanswered; /* batches, and hellos to come */
    uint32_t own_steps;
    bool several_share; /* the cube is split among several of them */
    hc_wire *wire;
    hc_wire *backplane; /* the wire, if it is one; or null */
    hc_children *children;
    hc_remote *remote;
    uint32_t first_slot; /* their place among `others` */
    bool is_over;        /* the run is, and its nodes are being stopped */
    int32_t unstopped;   /* of those told to */
    bool failed;
    hc_error failure;
    board *shared[2][HC_MAX_NODES]; /* 64-bit and 32-bit, for each part of the cube */
    board *of[HC_HOST + 1];
};

hc_layout *hc_layout_create(const hc_run_config *config)
{
    hc_layout *self = hc_allocate(1, sizeof *self);
    self->config = config;
    self->children = hc_children_create();
    return self;
}

static void set_up(const hc_layout *self, board *target, int64_t stack_bytes)
{
    hc_board_setup setup = self->config->setup;
    setup.stack_bytes = target->stack_bytes = stack_bytes;
    setup.alone = target->alone;
    setup.shares_heap = target->shares_heap;
    hc_batch_add(&target->replies, &(hc_record){.kind = HC_SETUP, .payload_bytes = sizeof setup},
                 &setup);
}

static board *own_board(hc_layout *self)
{
    if (!self->has_own) {
        nx_board_open();
    }
    self->has_own = true;
    return &self->own;
}

/* Boards on other hosts need ZeroMQ, and one wait cannot watch both. gdb passes on no descriptor.
 */
static void open_backplane(hc_layout *self)
{
    if (!self->wire && !self->config->listen && self->config->debugged == HC_NOBODY) {
        self->wire = self->backplane = hc_backplane_create();
    }
}

/* valgrind, like the other tools that watch malloc, comes in by LD_PRELOAD. */
static board *make_room(hc_layout *self, int32_t address, const hc_executable *alone)
{
    board *added = hc_allocate(1, sizeof *added);
    *added = (board){
        .number = self->other_count,
        .first_address = address,
        .alone = alone,
        .shares_heap = alone && (alone->packing == NX_NEEDS_PROCESS_HEAP || getenv("LD_PRELOAD"))};
    self->others = hc_reallocate(self->others, self->other_count + 1, sizeof(board *));
    self->others[self->other_count++] = added;
    self->unanswered++;
    open_backplane(self);
    if (!self->failed && !self->wire) {
        const hc_zeromq *zeromq = hc_zeromq_load(&self->failure);
        self->wire = zeromq ? zeromq->listen(&self->failure) : NULL;
    }
    return added;
}

static board *add_board(hc_layout *self, int32_t address, const hc_executable *program, bool alone)
{
    board *added = make_room(self, address, alone ? program : NULL);
    hc_plug plug = {-1, -1};
    if (self->failed || !self->wire) {
        self->failed = true;
    } else if (self->backplane && !hc_backplane_add(self->backplane, added->number, &plug)) {
        self->failed = true;
        hc_error_set(&self->failure, "cannot share memory with a board: %s", strerror(errno));
    } else {
        self->failed =
            !hc_children_start(self->children, self->wire->endpoint, plug, added->number, program,
                               address == self->config->debugged, &self->failure);
        close(plug.slot);
    }
    return added;
}

/* They take the nodes of the first program's word size. */
static void invite_remote(hc_layout *self, const hc_record *start, bool is_32_bit)
{
    int32_t count = self->config->boards;
    self->first_slot = self->other_count;
    for (int32_t part = 0; part < count; part++) {
        int32_t first_address = (part * start->length + count - 1) / count;
        self->shared[is_32_bit][part] = make_room(self, first_address, NULL);
    }
    if (!self->failed && self->wire) {
        self->remote = hc_remote_invite(self->config, self->wire, is_32_bit, &self->failure);
    }
    self->failed = !self->remote;
}

static board *share(hc_layout *self, const hc_record *start, const hc_executable *program,
                    int32_t boards)
{
    const hc_run_config *config = self->config;
    self->several_share |= boards > 1;
    if (config->listen && !self->remote && !self->failed) {
        invite_remote(self, start, program->is_32_bit);
    }
    int32_t part = start->node < start->length ? start->node * boards / start->length : 0;
    if (part == 0 && program->is_32_bit == (sizeof(void *) == 4) && !config->listen &&
        (boards == 1 || !program->is_32_bit)) {
        return own_board(self);
    }
    board **shared = &self->shared[program->is_32_bit][part];
    if (!*shared) {
        *shared = add_board(self, start->node, program, false);
    }
    return *shared;
}

static void place_fork(hc_layout *self, int32_t address)
{
    self->of[address] = self->of[HC_HOST];
    self->of[address]->alive++;
    if (address == self->config->debugged) {
        self->failed = true;
        hc_error_set(&self->failure,
                     "--gdb: nx_nfork makes node %d out of the host; use --gdb host", address);
    }
}

int32_t hc_layout_place(hc_layout *self, const hc_record *start, const hc_executable *program)
{
    if (start->flags & HC_FORK) {
        place_fork(self, start->node);
        return 1;
    }
    const hc_run_config *config = self->config;
    bool alone = config->isolate || program->obstacle || start->node == config->debugged ||
                 (config->listen && start->node == HC_HOST);
    hc_fit fit = hc_fit_of(config, program, alone || start->node == HC_HOST ? 1 : start->length);
    board *target = self->of[start->node] = alone ? add_board(self, start->node, program, true)
                                                  : share(self, start, program, fit.boards);
    target->alive++;
    if (target->stack_bytes != fit.stack_bytes) {
        set_up(self, target, fit.stack_bytes);
    }
    return fit.boards;
}

static void mark_due(hc_layout *self, board *target)
{
    if (!target->due && target->connected) {
        target->next_due = self->first_due;
        self->first_due = target;
    }
    target->due = true;
}

static void dismiss(hc_layout *self, board *target)
{
    if (!target->dismissed) {
        hc_batch_add(&target->replies, &(hc_record){.kind = HC_GOODBYE}, NULL);
        mark_due(self, target);
    }
    target->dismissed = true;
}

void hc_layout_vacate(hc_layout *self, int32_t address)
{
    if (--self->of[address]->alive == 0 && self->of[address]->alone) {
        dismiss(self, self->of[address]);
    }
}

/* A completion need only come before the node's next resumption, so it waits for one. */
void hc_layout_reply(hc_layout *self, const hc_record *reply, const void *payload)
{
    board *target = self->of[reply->node];
    hc_batch_add(&target->replies, reply, payload);
    if (target == &self->own && !self->several_share && self->config->may_spread) {
        hc_spread_note(&self->spread, reply);
    }
    if (reply->kind != HC_COMPLETE) {
        mark_due(self, target);
    }
}

/* A board that has gone is noticed elsewhere. */
static void send_due(hc_layout *self)
{
    for (; self->first_due; self->first_due = self->first_due->next_due) {
        board *target = self->first_due;
        target->due = false;
        self->wire->send(self->wire, target->number, &target->replies, target->dismissed);
        self->unanswered += !target->dismissed;
        if (target->dismissed) {
            hc_batch_free(&target->replies);
        }
    }
}

HC_APART static bool lose(const board *lost, const char *how, hc_error *error)
{
    if (lost->first_address == HC_HOST) {
        return hc_error_set(error, "the host's process %s", how);
    }
    return hc_error_set(error, "the process of node %d%s %s", lost->first_address,
                        lost->alone ? "" : " and others", how);
}

static bool greet(hc_layout *self, board *source, const hc_record *hello, hc_error *error)
{
    if (hello->value != HC_PROTOCOL) {
        return lose(source, "belongs to another release; install again", error);
    }
    source->connected = true;
    source->due = false;
    mark_due(self, source);
    return true;
}

HC_FLAT static bool submit(hc_layout *self, board *source, hc_frame frame, hc_engine *engine,
                           hc_error *error)
{
    const hc_record *request = NULL;
    while ((request = hc_frame_read(&frame))) {
        if (request->kind == HC_HELLO && !source->connected && source != &self->own) {
            return greet(self, source, request, error);
        }
        if (self->is_over) {
            self->unstopped -= request->kind == HC_STOP;
        } else if (self->of[request->node] != source ||
                   !hc_engine_submit(engine, request, hc_payload_of(request))) {
            break;
        }
    }
    return (!request && !frame.left) ||
           lose(source, "sent nonsense, perhaps after a wild pointer; try --isolate", error);
}

static noreturn void serve_as_board(hc_plug plug, hc_range kept)
{
    hc_wire *wire = hc_backplane_join(plug);
    if (wire) {
        nx_board_forget(0, kept.first - 1);
        nx_board_forget(kept.last + 1, HC_HOST);
        nx_board_serve(wire);
    }
    _exit(!wire);
}

/* A fork takes the nodes as they stand. If it cannot be made, they stay. */
static bool hand_over(hc_layout *self, hc_range nodes)
{
    hc_plug plug;
    open_backplane(self);
    if (!self->backplane || !hc_backplane_add(self->backplane, self->other_count, &plug)) {
        return false;
    }
    pid_t pid = hc_children_fork(self->children, self->other_count);
    if (pid == 0) {
        serve_as_board(plug, nodes);
    }
    close(plug.slot);
    board *added = make_room(self, nodes.first, NULL);
    if (pid < 0) {
        self->unanswered--;
        return false;
    }
    added->stack_bytes = self->own.stack_bytes;
    for (int32_t address = nodes.first; address <= nodes.last; address++) {
        self->of[address] = self->of[address] == &self->own ? added : self->of[address];
    }
    nx_board_forget(nodes.first, nodes.last);
    return true;
}

static void spread(hc_layout *self, int32_t nodes, int32_t boards)
{
    self->several_share = true;
    for (int32_t part = 1; part < boards; part++) {
        if (!hand_over(self, (hc_range){part * nodes / boards, (part + 1) * nodes / boards - 1})) {
            return;
        }
    }
}

static bool step_own(hc_layout *self, hc_engine *engine, hc_error *error)
{
    self->own.due = false;
    if (!submit(self, &self->own, nx_board_step(hc_batch_take(&self->own.replies)), engine,
                error)) {
        return false;
    }
    bool may_spread = self->config->may_spread && !self->several_share && !self->is_over;
    int32_t boards = may_spread ? hc_spread_judge(&self->spread) : 1;
    if (may_spread && self->config->spread_after) {
        boards = ++self->batches == self->config->spread_after ? 3 : 1;
    }
    if (boards > 1) {
        spread(self, hc_engine_nodes(engine), (int32_t)hc_earlier(boards, hc_engine_nodes(engine)));
    }
    return true;
}

static bool reap_children(hc_layout *self, hc_error *error)
{
    uint32_t number = 0;
    hc_error how;
    while (hc_children_reap(self->children, &number, &how)) {
        if (!self->others[number]->dismissed) {
            return lose(self->others[number], how.text, error);
        }
    }
    return true;
}

/* Null for a stranger. */
static board *board_of(hc_layout *self, uint32_t number)
{
    if (number < HC_FIRST_REMOTE || !self->remote) {
        return number < self->other_count ? self->others[number] : NULL;
    }
    int32_t slot = hc_remote_slot(self->remote, number);
    board *joined = slot < 0 ? NULL : self->others[self->first_slot + (uint32_t)slot];
    if (joined) {
        joined->number = number;
    }
    return joined;
}

static bool hear_others(hc_layout *self, hc_engine *engine, long milliseconds, hc_error *error)
{
    /* With several boards there may be no core to spare. */
    hc_wire *wire = self->wire;
    bool lingers =
        wire->linger && milliseconds && !self->several_share && self->config->boards == 1;
    if (!(lingers && wire->linger(wire)) &&
        !wire->wait(wire, hc_children_descriptor(), milliseconds)) {
        return (!milliseconds && self->own_steps % STEPS_BETWEEN_LOOKS) ||
               reap_children(self, error);
    }
    do {
        uint32_t number = 0;
        hc_frame frame = wire->receive(wire, &number);
        board *source = board_of(self, number);
        self->unanswered--;
        if (source && !submit(self, source, frame, engine, error)) {
            return false;
        }
    } while (wire->wait(wire, -1, 0));
    return true;
}

bool hc_layout_exchange(hc_layout *self, hc_engine *engine, hc_error *error)
{
    if (self->failed) {
        *error = self->failure;
        return false;
    }
    send_due(self);
    if (self->remote && !hc_remote_check(self->remote, error)) {
        return false;
    }
    if (!self->own.due) {
        return hear_others(self, engine, MOMENT_MILLISECONDS, error);
    }
    /* A look takes system calls, and a host in a process of its own mostly waits. */
    bool looks = self->wire && (++self->own_steps % STEPS_BETWEEN_LOOKS == 0 || self->unanswered);
    return step_own(self, engine, error) && (!looks || hear_others(self, engine, 0, error));
}

static int64_t milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static bool await_stops(hc_layout *self, hc_engine *engine, int64_t deadline)
{
    hc_error ignored;
    while (self->unstopped > 0 && milliseconds_now() < deadline &&
           hc_layout_exchange(self, engine, &ignored)) {
    }
    return self->unstopped <= 0;
}

void hc_layout_flush_files(hc_layout *self, hc_engine *engine, bool in_haste)
{
    int64_t deadline = in_haste ? milliseconds_now() + MOMENT_MILLISECONDS / 2 : INT64_MAX;
    const board *previous = NULL;
    self->is_over = true;
    for (int32_t address = 0; address <= HC_HOST; address++) {
        const hc_account *account = hc_engine_account(engine, address);
        board *target = self->of[address];
        if (!account->started || account->ending != HC_UNFINISHED ||
            !(target->connected || target == &self->own)) {
            continue;
        }
        if (target != previous && !await_stops(self, engine, deadline)) {
            return;
        }
        /* No node is to go any further. */
        target->replies.size = target != previous && in_haste ? 0 : target->replies.size;
        hc_layout_reply(self, &(hc_record){.kind = HC_STOP, .flags = HC_AND_FLUSH, .node = address},
                        NULL);
        self->unstopped++;
        previous = target;
    }
    await_stops(self, engine, deadline);
}

void hc_layout_destroy(hc_layout *self, bool idle)
{
    for (uint32_t number = 0; number < self->other_count; number++) {
        if (idle && self->others[number]->connected) {
            dismiss(self, self->others[number]);
        } else {
            hc_children_kill(self->children, number);
        }
    }
    send_due(self);
    for (uint32_t number = 0; self->backplane && number < self->other_count; number++) {
        if (hc_backplane_is_blocked(self->backplane, number)) {
            hc_children_kill(self->children, number);
        }
    }
    hc_remote_destroy(self->remote);
    hc_children_destroy(self->children);
    for (uint32_t number = 0; number < self->other_count; number++) {
        hc_batch_free(&self->others[number]->replies);
        free(self->others[number]);
    }
    if (self->wire) {
        self->wire->destroy(self->wire);
    }
    hc_batch_free(&self->own.replies);
    free(self->others);
    free(self);
}
