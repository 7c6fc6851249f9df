#include "apps/nxrun/explore/outputs.h"

#include <stdio.h>
#include <string.h>

#include "apps/nxrun/explore/matches.h"
#include "hypercube/support/memory.h"

enum {
    SHOWN_LINES = 3,
    SHOWN_BYTES = 200
};

/* Steps through one node's lines. At the end `line` is empty. */
typedef struct {
    const char *start;
    const char *end;
    const char *line;
    size_t bytes; /* with its newline */
} reader;

static reader open_reader(const nxrun_outcome *outcome, int32_t address)
{
    nxrun_excerpt kept = outcome->outputs[address].start;
    const char *start = nxrun_outcome_text(outcome, kept.offset);
    return (reader){start, start + kept.bytes, start, 0};
}

static void step(reader *self)
{
    self->line += self->bytes;
    const char *newline = memchr(self->line, '\n', (size_t)(self->end - self->line));
    self->bytes = (size_t)((newline ? newline + 1 : self->end) - self->line);
}

/* Moves both to the next pair of lines that differ. */
static bool find_change(reader *before, reader *after)
{
    do {
        step(before);
        step(after);
    } while (before->bytes && before->bytes == after->bytes &&
             memcmp(before->line, after->line, before->bytes) == 0);
    return before->bytes || after->bytes;
}

void nxrun_outputs_excuse(nxrun_outputs *self, const nxrun_outcome *rerun)
{
    for (int32_t address = 0; address <= HC_HOST; address++) {
        reader before = open_reader(self->first, address);
        reader after = open_reader(rerun, address);
        while (find_change(&before, &after) && before.bytes) {
            if (!self->excused[address]) {
                self->excused[address] = hc_allocate((size_t)(before.end - before.start), 1);
            }
            self->excused[address][before.line - before.start] = true;
        }
    }
}

static const char *quote(const reader *self)
{
    if (!self->bytes) {
        return "nothing";
    }
    size_t bytes = self->bytes - (self->line[self->bytes - 1] == '\n');
    return hc_format("\"%.*s%s\"", (int)(bytes < SHOWN_BYTES ? bytes : SHOWN_BYTES), self->line,
                     bytes > SHOWN_BYTES ? "..." : "");
}

/* Says the first `shown` of them. */
static size_t count_changes(const nxrun_outputs *self, const nxrun_outcome *rerun, bool all,
                            size_t shown)
{
    size_t count = 0;
    for (int32_t address = 0; address <= HC_HOST; address++) {
        const bool *excused = all ? NULL : self->excused[address];
        reader before = open_reader(self->first, address);
        reader after = open_reader(rerun, address);
        while (find_change(&before, &after)) {
            bool is_excused =
                excused && before.bytes && after.bytes && excused[before.line - before.start];
            if (!is_excused && count++ < shown) {
                fprintf(stderr, "    %s printed %s, not %s\n", nxrun_node_name(address),
                        quote(&after), quote(&before));
            }
        }
    }
    return count;
}

static bool is_same(const nxrun_outcome *first, const nxrun_outcome *rerun)
{
    int32_t address = 0;
    while (address <= HC_HOST && first->outputs[address].hash == rerun->outputs[address].hash) {
        address++;
    }
    return address > HC_HOST;
}

void nxrun_outputs_say(const nxrun_outputs *self, const nxrun_outcome *rerun)
{
    size_t count = count_changes(self, rerun, false, 0);
    if (count) {
        fprintf(stderr, "  the output changed in %zu line%s:\n", count, count == 1 ? "" : "s");
        count_changes(self, rerun, false, SHOWN_LINES);
    } else if (count_changes(self, rerun, true, 0)) {
        fputs("  the output changed only in lines that timing alone changes, such as times\n",
              stderr);
    } else if (is_same(self->first, rerun)) {
        fputs("  no node's output changed\n", stderr);
    } else {
        fputs("  a node's output changed, after its first megabyte\n", stderr);
    }
}
