/* Inputs with arrays of varying size. This stands around the scheduler, so that a program with none
 * pays nothing.
 *
 * The parent keeps each array in a block of its own, which is fitted to its size whenever it is
 * named. Firing packs the input into one message, as result.h does a result. */
#include <string.h>

#include "kernels/dc/result.h"

static const dc_node *inputs; /* by node */
static int most_arrays;       /* in any of them */
static dc_entries plain;
static dc_instance *running;

static int element_count(const dc_instance *self)
{
    return self->starts[self->node->label_count].element;
}

/* An instance's spare bytes point to its blocks: `most_arrays` for each element of a label. */
static char **blocks_of(const dc_instance *self)
{
    char **blocks = NULL;
    memcpy(&blocks, self->states + element_count(self), sizeof blocks);
    return blocks;
}

static char **blocks_for(int element)
{
    char **blocks = blocks_of(running);
    if (!blocks) {
        blocks =
            chare_message((size_t)element_count(running) * (size_t)most_arrays * sizeof *blocks);
        memcpy(running->states + element_count(running), &blocks, sizeof blocks);
    }
    return blocks + (size_t)element * (size_t)most_arrays;
}

/* What an array held stays, as far as it fits. */
static void fit(const dc_node *shape, char *in, char **blocks)
{
    for (int i = 0; i < shape->array_count; i++) {
        size_t bytes = dc_array_bytes(shape, in, i);
        size_t old_bytes = blocks[i] ? chare_message_bytes(blocks[i]) : 0;
        if (!blocks[i] || bytes != old_bytes) {
            char *fitted = chare_message(bytes);
            memcpy(fitted, blocks[i] ? blocks[i] : fitted, bytes < old_bytes ? bytes : old_bytes);
            chare_free(blocks[i]);
            blocks[i] = fitted;
        }
        memcpy(in + shape->arrays[i].offset, &blocks[i], sizeof *blocks);
    }
}

void dc_fit_input(const volatile void *in)
{
    if (!running) {
        return;
    }
    const dc_label_start *starts = running->starts;
    size_t offset = (size_t)in - (size_t)running->child_inputs;
    if (offset >= starts[running->node->label_count].in_offset) {
        return;
    }
    int label = 0;
    while (starts[label + 1].in_offset <= offset) {
        label++;
    }
    const dc_node *shape = &inputs[running->node->labels[label].node];
    size_t each = dc_aligned(shape->out_bytes);
    size_t index = (offset - starts[label].in_offset) / each;
    fit(shape, running->child_inputs + starts[label].in_offset + index * each,
        blocks_for(starts[label].element + (int)index));
}

static void create(int type, void *message)
{
    const dc_node *shape = &inputs[type - 1];
    dc_header *fixed = message;
    if (!shape->array_count) {
        chare_create(type, message);
        return;
    }
    int element = fixed->element < 0 ? ~fixed->element : fixed->element;
    char **blocks = blocks_for(element);
    fit(shape, running->children[element].in, blocks);
    dc_header *whole = dc_result_new(shape, fixed + 1);
    for (int i = 0; i < shape->array_count; i++) {
        size_t field = sizeof *fixed + shape->arrays[i].offset;
        char *place = NULL;
        memcpy(&place, (char *)whole + field, sizeof place);
        memcpy(place, blocks[i], chare_message_bytes(blocks[i]));
        memcpy((char *)fixed + field, &place, sizeof place);
    }
    memcpy(whole, fixed, sizeof *fixed + shape->out_bytes);
    chare_free(fixed);
    dc_result_pack(shape, whole);
    chare_create(type, whole);
}

/* An instance that has ended lasts until its entry returns. */
static void run(chare_entry *entry, dc_instance *self, void *message)
{
    running = self;
    entry(self, message);
    running = NULL;
    char **blocks = self->finished || !self->fired_count ? blocks_of(self) : NULL;
    for (int i = 0; blocks && i < element_count(self) * most_arrays; i++) {
        chare_free(blocks[i]);
    }
    chare_free(blocks);
}

static void begin_main(void *data, void *message)
{
    run(plain.of_main[0], data, message);
}

static void begin(void *data, void *message)
{
    dc_result_unpack(&inputs[chare_self_type() - 1], message);
    run(plain.of_others[0], data, message);
}

static void receive_result(void *data, void *message)
{
    run(plain.of_others[1], data, message);
}

int dc_main_with_inputs(const dc_program *translated, const dc_node *its_inputs, int argc,
                        char **argv)
{
    inputs = its_inputs;
    for (int i = 0; i < translated->node_count; i++) {
        most_arrays = inputs[i].array_count > most_arrays ? inputs[i].array_count : most_arrays;
    }
    plain = dc_scheduler;
    dc_scheduler = (dc_entries){
        {begin_main, receive_result}, {begin, receive_result}, create, sizeof(char **)};
    return dc_main(translated, argc, argv);
}
