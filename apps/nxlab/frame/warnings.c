#include "apps/nxlab/frame/warnings.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SHOWN = 16
};

typedef struct {
    const lab_job *job;
    const char *line;
    size_t length;
    size_t runs;
} warning;

typedef struct {
    warning shown[MOST_SHOWN];
    size_t count;
    size_t left_out;
} digest;

static void add(digest *self, warning found)
{
    for (warning *known = self->shown; known < self->shown + self->count; known++) {
        if (known->length == found.length && memcmp(known->line, found.line, found.length) == 0) {
            known->runs++;
            return;
        }
    }
    if (self->count < MOST_SHOWN) {
        self->shown[self->count++] = found;
    } else {
        self->left_out++;
    }
}

static void print(const digest *self)
{
    for (const warning *each = self->shown; each < self->shown + self->count; each++) {
        if (each == self->shown || each->job != each[-1].job) {
            char *command = lab_job_command(each->job);
            fprintf(stderr, "nxlab: from %s\n", command);
            free(command);
        }
        fprintf(stderr, "  %.*s", (int)each->length, each->line);
        fprintf(stderr, each->runs > 1 ? " (in %zu runs)\n" : "\n", each->runs);
    }
    if (self->left_out) {
        fprintf(stderr, "nxlab: the runs gave %zu more warnings\n", self->left_out);
    }
}

void lab_warnings_say(lab_job *const *jobs, size_t count)
{
    digest all = {0};
    for (size_t i = 0; i < count; i++) {
        /* A draw's would only repeat the nominal run's, or be of no machine that was asked for. */
        const char *line = jobs[i]->run.draw.number ? NULL : jobs[i]->result.warnings;
        for (; line && *line; line += strspn(line, "\n")) {
            size_t length = strcspn(line, "\n");
            add(&all, (warning){jobs[i], line, length, 1});
            line += length;
        }
    }
    print(&all);
}
