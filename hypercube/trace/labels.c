#include "hypercube/trace/labels.h"

#include <limits.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

enum {
    MOST_ENDING_BYTES = 2000
};

typedef struct hc_label_entry {
    hc_label label;
    struct hc_label_entry *next;
    const hc_executable *program;
    uint32_t site;
    char call[HC_CALL_NAME_BYTES];
} entry;

/* Takes over the text. */
static hc_label label_of(int32_t activity, char *text)
{
    size_t bytes = strlen(text);
    return (hc_label){activity, bytes, hc_reallocate(text, bytes + HC_LABEL_STRIDE, 1)};
}

static __attribute__((noinline)) entry *create(const hc_labels *self, int32_t activity,
                                               const char *call, hc_executable *program,
                                               uint32_t site)
{
    entry *added = hc_allocate(1, sizeof *added);
    *added = (entry){.program = program, .site = site};
    memcpy(added->call, call, sizeof added->call);
    int line = 0;
    const char *file = hc_executable_source(program, site, &line);
    char *place = file ? hc_format("%.*s:%d", NAME_MAX, file, line) : hc_format("%s", "");
    char *name = activity == HC_LABEL_PROGRAM
                     ? hc_format("%s", basename(program->path))
                     : hc_format("%.*s", HC_CALL_NAME_BYTES, *call ? call : "a library call");
    added->label = label_of(activity, self->format->spell(activity, name, place));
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

static int compare_texts(const void *one, const void *other)
{
    return strcmp(((const hc_label *)one)->text, ((const hc_label *)other)->text);
}

const hc_label *hc_labels_ending(hc_labels *self, hc_ending ending, int32_t status, char *how)
{
    how[strnlen(how, MOST_ENDING_BYTES)] = '\0';
    hc_label *added = hc_allocate(1, sizeof *added);
    *added = label_of(HC_LABEL_ENDED, self->format->spell_ending(ending, status, how));
    free(how);
    hc_label **found = tsearch(added, &self->endings, compare_texts);
    if (found && *found != added) {
        free(added->text);
        free(added);
        return *found;
    }
    return added;
}
