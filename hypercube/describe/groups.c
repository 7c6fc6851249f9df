#include "hypercube/describe/groups.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/model/machine.h"
#include "hypercube/support/memory.h"

enum {
    MOST_OF_A_KIND = 16,
    MOST_GROUPS = 64,
    MOST_RANGES = 8
};

typedef struct hc_group {
    char *text;
    bool applies[HC_HOST + 1];
} group;

/* The texts differ only in numbers, a line's apart, up to any list after a semicolon. */
static bool are_of_a_kind(const char *one, const char *other)
{
    static const char digits[] = "0123456789";
    for (bool in_line_number = false; *one == *other && *one && *one != ';';) {
        in_line_number = *one == ':' || (in_line_number && *one != ' ');
        one++;
        other++;
        one += in_line_number ? 0 : strspn(one, digits);
        other += in_line_number ? 0 : strspn(other, digits);
    }
    return (!*one || *one == ';') && (!*other || *other == ';');
}

/* Many of one kind must not crowd out the odd one, which is the likeliest cause. */
static bool has_room_for(const hc_groups *self, const char *text)
{
    size_t kin = 0;
    for (size_t i = 0; i < self->count; i++) {
        kin += are_of_a_kind(self->all[i].text, text);
    }
    return kin < MOST_OF_A_KIND && self->count < MOST_GROUPS;
}

void hc_groups_add(hc_groups *self, int32_t address, char *text)
{
    size_t i = 0;
    while (i < self->count && strcmp(self->all[i].text, text) != 0) {
        i++;
    }
    if (i == self->count && has_room_for(self, text)) {
        self->all = hc_reallocate(self->all, ++self->count, sizeof *self->all);
        self->all[i] = (group){.text = text};
    } else {
        free(text);
    }
    if (i < self->count) {
        self->all[i].applies[address] = true;
    } else {
        self->left_out++;
    }
}

/* As "nodes 0-2, 5 and the host". The caller frees it. */
static char *subject_of(const group *self)
{
    char list[MOST_RANGES * sizeof ", 8191-8191"] = "";
    char *end = list;
    int32_t ranges = 0;
    int32_t nodes = 0;
    int32_t listed = 0;
    for (int32_t first = 0, last = 0; first < HC_HOST; first = ++last) {
        while (self->applies[first] && last + 1 < HC_HOST && self->applies[last + 1]) {
            last++;
        }
        nodes += self->applies[first] ? last - first + 1 : 0;
        if (self->applies[first] && ranges < MOST_RANGES) {
            end += sprintf(end, "%s%d", ranges++ ? ", " : "", first);
            end += last > first ? sprintf(end, "-%d", last) : 0;
            listed = nodes;
        }
    }
    const char *host = self->applies[HC_HOST] ? " and the host" : "";
    if (listed < nodes) {
        return hc_format("nodes %s and %d more%s", list, nodes - listed, host);
    }
    return nodes ? hc_format("node%s %s%s", nodes > 1 ? "s" : "", list, host)
                 : hc_format("the host");
}

void hc_groups_say(hc_groups *self, const hc_reader *reader, hc_line_kind kind)
{
    char *subjects[MOST_GROUPS];
    int width = 0;
    for (size_t i = 0; i < self->count; i++) {
        subjects[i] = subject_of(&self->all[i]);
        if (kind == HC_LINE_DETAIL && (int)strlen(subjects[i]) >= width) {
            width = (int)strlen(subjects[i]) + 1;
        }
    }
    for (size_t i = 0; i < self->count; i++) {
        hc_say(reader, kind, "%-*s %s", width, subjects[i], self->all[i].text);
        free(subjects[i]);
        free(self->all[i].text);
    }
    if (self->left_out) {
        hc_say(reader, kind, "and so on for %zu more", self->left_out);
    }
    free(self->all);
    *self = (hc_groups){0};
}
