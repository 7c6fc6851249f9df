/* Nodes as chares. Each has two entries: `begin` runs init, and `receive_result` completes an
 * element of a label. After either, `settle` runs the when-blocks that have fallen due. */
#include "kernels/dc/instance.h"

#include <string.h>

#include "kernels/dc/report.h"
#include "kernels/dc/result.h"

enum {
    BEGIN,
    RECEIVE_RESULT
};

/* A recursion with no base case would otherwise take all the host's memory. */
enum {
    MAX_DEPTH = 100000
};

/* What all instances of a node share. Chare type 0 is main; node i is type i + 1. */
typedef struct {
    dc_label_start *starts;
    size_t children_offset;
    size_t blocks_offset;
    size_t states_offset;
} layout;

static const dc_program *program;
static layout *layouts;
static chare_arguments command_line;

/* Counts an element in (-1) or out (+1) of every block that waits for it. Returns if any does. */
static bool count_missing(dc_instance *self, int label, int index, int change)
{
    const dc_node *node = self->node;
    bool awaited = false;
    for (const dc_range *range = node->ranges; range < node->ranges + node->range_count; range++) {
        if (range->label == label && range->first <= index && index <= range->last) {
            dc_block *block = &self->blocks[range->block];
            block->missing += change;
            block->due = change ? block->missing == 0 : block->due;
            awaited = true;
        }
    }
    return awaited;
}

static void drop_result(dc_child *child)
{
    if (child->out) {
        chare_free((dc_header *)child->out - 1);
        child->out = NULL;
    }
}

static void end(dc_instance *self)
{
    for (int i = 0; i < self->starts[self->node->label_count].element; i++) {
        drop_result(&self->children[i]);
    }
    chare_free(self->locals);
    chare_end();
    if (!self->input) {
        chare_exit(0);
        return;
    }
    int element = self->input->element;
    self->result->element = element < 0 ? ~element : element;
    dc_result_pack(self->node, self->result);
    chare_send(self->input->parent, RECEIVE_RESULT, self->result);
    chare_free(self->input);
}

static void run_block(dc_instance *self, int block)
{
    self->blocks[block].due = false;
    self->blocks[block].has_run = true;
    self->node->run(self, block, self->input ? self->input + 1 : NULL,
                    self->result ? self->result + 1 : NULL);
}

static void settle(dc_instance *self)
{
    for (int block = 1; block < self->node->block_count && !self->finished; block++) {
        if (self->blocks[block].due) {
            run_block(self, block);
            block = 0; /* it may have set what an earlier block waits for */
        }
    }
    if (!self->finished) {
        if (self->fired_count > 0) {
            return;
        }
        if (!self->input) {
            dc_report_main(self);
        } else if (self->input->element >= 0) {
            dc_report_stuck(self);
        }
    }
    end(self);
}

static void start(dc_instance *self, int node_index)
{
    const dc_node *node = &program->nodes[node_index];
    const layout *shape = &layouts[node_index];
    char *base = (char *)self;
    self->node = node;
    self->starts = shape->starts;
    self->child_inputs = base + dc_aligned(sizeof *self);
    self->children = (void *)(base + shape->children_offset);
    self->blocks = (void *)(base + shape->blocks_offset);
    self->states = (void *)(base + shape->states_offset);
    for (const dc_range *range = node->ranges; range < node->ranges + node->range_count; range++) {
        self->blocks[range->block].missing += range->last - range->first + 1;
    }
    run_block(self, 0);
    settle(self);
}

static void begin_main(void *data, void *message)
{
    command_line = *(chare_arguments *)message;
    chare_free(message);
    start(data, program->main_node);
}

static void begin(void *data, void *message)
{
    dc_instance *self = data;
    int node_index = chare_self_type() - 1;
    if (chare_self_depth() > MAX_DEPTH) {
        const dc_node *node = &program->nodes[node_index];
        chare_fail("%s: error: node %s is more than %d levels below main; is a base case missing?",
                   node->places[0], node->name, MAX_DEPTH);
    }
    self->input = message;
    self->result = dc_result_new(&program->nodes[node_index], self->input + 1);
    start(self, node_index);
}

static void receive_result(void *data, void *message)
{
    dc_instance *self = data;
    dc_header *result = message;
    int element = result->element;
    int label = 0;
    while (self->starts[label + 1].element <= element) {
        label++;
    }
    dc_result_unpack(&program->nodes[self->node->labels[label].node], result);
    drop_result(&self->children[element]);
    self->children[element].out = result + 1;
    self->states[element] = DC_COMPLETE;
    self->fired_count--;
    count_missing(self, label, element - self->starts[label].element, -1);
    settle(self);
}

dc_entries dc_scheduler = {{[BEGIN] = begin_main, [RECEIVE_RESULT] = receive_result},
                           {[BEGIN] = begin, [RECEIVE_RESULT] = receive_result},
                           chare_create,
                           0};

/* The element that a statement names, which must exist and not be running. */
static int element_at(const dc_instance *self, const char *place, int label, long index)
{
    const dc_label *named = &self->node->labels[label];
    if (index < 0 || index >= named->count) {
        chare_fail("%s: error: there is no %s[%ld]; its indices are 0 to %d", place, named->name,
                   index, named->count - 1);
    }
    int element = self->starts[label].element + (int)index;
    if (self->states[element] == DC_FIRED && named->is_indexed) {
        chare_fail("%s: error: %s[%ld] is still running; wait for it in a when-block first", place,
                   named->name, index);
    } else if (self->states[element] == DC_FIRED) {
        chare_fail("%s: error: %s is still running; wait for it in a when-block first", place,
                   named->name);
    }
    return element;
}

void dc_fire(dc_instance *self, const char *place, int label, long index)
{
    int element = element_at(self, place, label, index);
    int node_index = self->node->labels[label].node;
    size_t in_bytes = program->nodes[node_index].in_bytes;
    bool awaited = count_missing(self, label, (int)index, self->states[element] == DC_COMPLETE);
    self->states[element] = DC_FIRED;
    self->fired_count++;
    dc_header *input = chare_message(sizeof *input + in_bytes);
    input->parent = chare_self();
    input->element = awaited ? element : ~element;
    memcpy(input + 1, self->children[element].in, in_bytes);
    dc_scheduler.create(node_index + 1, input);
}

void dc_set(dc_instance *self, const char *place, int label, long index)
{
    int element = element_at(self, place, label, index);
    if (self->states[element] == DC_UNTOUCHED) {
        self->states[element] = DC_COMPLETE;
        count_missing(self, label, (int)index, -1);
    }
    drop_result(&self->children[element]);
}

void dc_send_result(dc_instance *self)
{
    self->finished = true;
}

void *dc_locals(dc_instance *self, size_t bytes)
{
    if (!self->locals) {
        self->locals = chare_message(bytes);
    } else if (bytes != chare_message_bytes(self->locals)) {
        chare_fail("%s: error: node %s has changed a value that sizes one of its local arrays",
                   self->node->places[0], self->node->name);
    }
    return self->locals;
}

void *dc_children(dc_instance *self, int label)
{
    const dc_label *named = &self->node->labels[label];
    dc_child *children = &self->children[self->starts[label].element];
    if (!children->in) {
        size_t in_bytes = dc_aligned(program->nodes[named->node].in_bytes);
        for (int i = 0; i < named->count; i++) {
            children[i].in =
                self->child_inputs + self->starts[label].in_offset + (size_t)i * in_bytes;
        }
    }
    return children;
}

int dc_argc(void)
{
    return command_line.argc;
}

char **dc_argv(void)
{
    return command_line.argv;
}

/* Returns the size of an instance. */
static size_t lay_out(layout *shape, const dc_node *node)
{
    dc_label_start end = {0};
    shape->starts = chare_message(((size_t)node->label_count + 1) * sizeof end);
    for (int i = 0; i < node->label_count; i++) {
        const dc_label *label = &node->labels[i];
        end.element += label->count;
        if (label->node != DC_CONDITION) {
            end.in_offset +=
                (size_t)label->count * dc_aligned(program->nodes[label->node].in_bytes);
        }
        shape->starts[i + 1] = end;
    }
    shape->children_offset = dc_aligned(sizeof(dc_instance)) + end.in_offset;
    shape->blocks_offset = shape->children_offset + (size_t)end.element * sizeof(dc_child);
    shape->states_offset = shape->blocks_offset + (size_t)node->block_count * sizeof(dc_block);
    return shape->states_offset + (size_t)end.element + dc_scheduler.spare_bytes;
}

int dc_main(const dc_program *translated, int argc, char **argv)
{
    program = translated;
    int count = program->node_count;
    layouts = chare_message((size_t)count * sizeof *layouts);
    chare_type *types = chare_message(((size_t)count + 1) * sizeof *types);
    for (int i = 0; i < count; i++) {
        const dc_node *node = &program->nodes[i];
        types[i + 1] =
            (chare_type){node->name, lay_out(&layouts[i], node), dc_scheduler.of_others, 2};
    }
    types[0] = types[program->main_node + 1];
    types[0].entries = dc_scheduler.of_main;
    chare_program chares = {types, count + 1, program->readonly, program->readonly_count};
    int status = chare_run(&chares, argc, argv);
    chare_free(types);
    return status;
}
