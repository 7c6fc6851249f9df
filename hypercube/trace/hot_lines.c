#include "hypercube/trace/hot_lines.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

typedef struct hc_site_total {
    hc_executable *program;
    uint32_t site;
    hc_hot_line line;
} site_total;

typedef struct hc_line_report {
    hc_time time;
    hc_hot_line *total;
    hc_hot_line added;
} line_report;

static int compare_sites(const void *first, const void *second)
{
    const site_total *one = first;
    const site_total *other = second;
    return one->program == other->program ? (one->site > other->site) - (one->site < other->site)
                                          : strcmp(one->program->path, other->program->path);
}

static hc_hot_line *total_of(hc_hot_lines *self, hc_executable *program, uint32_t site)
{
    site_total sought = {.program = program, .site = site};
    site_total **found = tfind(&sought, &self->sites, compare_sites);
    if (found) {
        return &(*found)->line;
    }
    site_total *added = memcpy(hc_allocate(1, sizeof sought), &sought, sizeof sought);
    int line = 0;
    const char *file = hc_executable_source(program, site, &line);
    added->line.place =
        file ? hc_format("%s:%d", file, line) : hc_format("%s", basename(program->path));
    tsearch(added, &self->sites, compare_sites);
    self->all = hc_grow(self->all, self->count, sizeof(site_total *));
    self->all[self->count++] = added;
    return &added->line;
}

void hc_hot_lines_hear(hc_hot_lines *self, hc_line_reports *reports, hc_executable *program,
                       const hc_record *span, const char *use)
{
    line_report report = {span->time, total_of(self, program, span->site),
                          .added.stalled = hc_nanoseconds(span->time - span->value)};
    memcpy(&report.added.use, use, sizeof report.added.use);
    reports->all = hc_grow(reports->all, reports->count, sizeof report);
    reports->all[reports->count++] = report;
}

static void add(hc_hot_line *total, const hc_hot_line *part)
{
    total->stalled += part->stalled;
    total->use.misses += part->use.misses;
    total->use.pipelined_passes += part->use.pipelined_passes;
}

void hc_line_reports_settle(hc_line_reports *self, hc_time time, bool ended)
{
    size_t due = 0;
    for (; due < self->count && self->all[due].time < time; due++) {
        add(self->all[due].total, &self->all[due].added);
    }
    self->count = ended ? 0 : self->count - due;
    if (due) {
        memmove(self->all, self->all + due, self->count * sizeof *self->all);
    }
}

static int compare_places(const void *one, const void *other)
{
    return strverscmp(((const hc_hot_line *)one)->place, ((const hc_hot_line *)other)->place);
}

const hc_hot_line *hc_hot_lines_list(const hc_hot_lines *self, size_t *count)
{
    hc_hot_line *lines = hc_allocate(self->count + 1, sizeof *lines);
    for (size_t i = 0; i < self->count; i++) {
        lines[i] = self->all[i]->line;
    }
    qsort(lines, self->count, sizeof *lines, compare_places);
    *count = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (*count && compare_places(&lines[*count - 1], &lines[i]) == 0) {
            add(&lines[*count - 1], &lines[i]);
        } else if (lines[i].use.misses || lines[i].use.pipelined_passes) {
            lines[(*count)++] = lines[i];
        }
    }
    return lines;
}
