#include "kernels/dc/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_NAMED = 6
};

typedef struct {
    char text[1536];
} report;

__attribute__((format(printf, 2, 3))) static void append(report *self, const char *format, ...)
{
    size_t used = strlen(self->text);
    va_list values;
    va_start(values, format);
    vsnprintf(self->text + used, sizeof self->text - used, format, values);
    va_end(values);
}

/* Lists what the block lacks. Returns whether it has anything. */
static bool append_missing(report *words, const dc_instance *self, int block)
{
    const dc_node *node = self->node;
    int missing = 0;
    bool has_some = false;
    for (const dc_range *range = node->ranges; range < node->ranges + node->range_count; range++) {
        const dc_label *label = &node->labels[range->label];
        for (int i = range->first; range->block == block && i <= range->last; i++) {
            if (self->states[self->starts[range->label].element + i] == DC_COMPLETE) {
                has_some = true;
            } else if (missing++ < MAX_NAMED) {
                append(words, "%s%s", missing > 1 ? ", " : "", label->name);
                if (label->is_indexed) {
                    append(words, "[%d]", i);
                }
            }
        }
    }
    if (missing > MAX_NAMED) {
        append(words, " and %d more", missing - MAX_NAMED);
    }
    append(words, ", which nothing has fired or set");
    return has_some;
}

void dc_report_stuck(const dc_instance *self)
{
    const dc_node *node = self->node;
    report words = {""};
    for (int block = 1; block < node->block_count; block++) {
        if (self->blocks[block].missing > 0) {
            append(&words, "\n%s: note: this when-block waits for ", node->places[block]);
            append_missing(&words, self, block);
        }
    }
    chare_fail("%s: error: node %s can never finish: no subcomputation is running, "
               "and it has not reached 'send result'%s",
               node->places[0], node->name, words.text);
}

void dc_report_main(const dc_instance *self)
{
    for (int block = 1; block < self->node->block_count; block++) {
        report words = {""};
        if (self->blocks[block].has_run) {
            continue;
        }
        if (append_missing(&words, self, block)) {
            dc_report_stuck(self);
        }
        fprintf(stderr, "%s: note: main ended without this when-block: it waits for %s\n",
                self->node->places[block], words.text);
    }
}
