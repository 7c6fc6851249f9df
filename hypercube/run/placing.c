#include <errno.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/run/boards.h"
#include "hypercube/run/fit.h"
#include "hypercube/support/memory.h"
#include "nx/runtime/board.h"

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

void hc_layout_consider_spreading(hc_layout *self, const hc_engine *engine)
{
    int32_t boards = hc_spread_judge(&self->spread);
    if (self->config->spread_after) {
        boards = ++self->batches == self->config->spread_after ? 3 : 1;
    }
    if (boards > 1) {
        spread(self, hc_engine_nodes(engine), (int32_t)hc_earlier(boards, hc_engine_nodes(engine)));
    }
}
