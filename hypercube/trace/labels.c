#include "hypercube/trace/labels.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

typedef struct hc_label_entry {
    hc_label label;
    struct hc_label_entry *next;
    const hc_executable *program;
    uint32_t site;
    char call[HC_CALL_NAME_BYTES];
} entry;

static __attribute__((noinline)) entry *create(const hc_labels *self, int32_t activity,
                                               const char *call, hc_executable *program,
                                               uint32_t site)
{
    entry *added = hc_allocate(1, sizeof *added);
    *added = (entry){.label.activity = activity, .program = program, .site = site};
    memcpy(added->call, call, sizeof added->call);
    int line = 0;
    const char *file = hc_executable_source(program, site, &line);
    char *place = file ? hc_format("%.*s:%d", NAME_MAX, file, line) : hc_format("%s", "");
    char *name = activity == HC_LABEL_PROGRAM
                     ? hc_format("%s", basename(program->path))
                     : hc_format("%.*s", HC_CALL_NAME_BYTES, *call ? call : "a library call");
    char *text = self->format->spell(activity, name, place);
    added->label.bytes = strlen(text);
    added->label.text = hc_reallocate(text, added->label.bytes + HC_LABEL_STRIDE, 1);
    free(name);
    free(place);
    return added;
}

const hc_label *hc_labels_find(hc_labels *self, int32_t activity, const char *call,
                               hc_executable *program, uint32_t site)
{
    entry **link = &self->buckets[(site * 5 + (uint32_t)activity) % HC_LABEL_BUCKETS];
    for (; *link; link = &(*link)->next) {
        const entry *each = *link;
        if (each->site == site && each->label.activity == activity && each->program == program &&
            memcmp(each->call, call, sizeof each->call) == 0) {
            return &each->label;
        }
    }
    *link = create(self, activity, call, program, site);
    return &(*link)->label;
}
