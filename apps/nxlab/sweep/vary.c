#include <inttypes.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/sweep/sweep.h"
#include "hypercube/support/memory.h"

#define NODES "{nodes}"
#define MAX_RANGE_VALUE ((int64_t)1 << 40)

static void add_value(lab_sweep_knob *self, char *value)
{
    if (self->count == LAB_MAX_LIST) {
        lab_refuse("--vary %s: more than %d values", self->key, LAB_MAX_LIST);
    }
    self->values = hc_reallocate(self->values, self->count + 1, sizeof *self->values);
    self->values[self->count++] = value;
}

/* 1-8 and 64..1K are ranges; 1e-3, -5 and a-b are not. */
static bool is_range(const char *word)
{
    size_t first = strspn(word, "0123456789KMG");
    return *word >= '0' && *word <= '9' && word[strspn(word, "0123456789KMG-.:")] == '\0' &&
           (word[first] == '-' || strncmp(word + first, "..", 2) == 0);
}

static void add_values(lab_sweep_knob *self, const char *list)
{
    while (list) {
        char word[LAB_MAX_WORD];
        lab_list range = {0};
        hc_error error;
        if (!lab_list_next_word(&list, word, &error) ||
            (is_range(word) && !lab_list_parse(word, 0, MAX_RANGE_VALUE, &range, &error))) {
            lab_refuse("--vary %s: %s", self->key, error.text);
        }
        for (size_t i = 0; i < range.count; i++) {
            add_value(self, hc_format("%" PRId64, range.values[i]));
        }
        if (range.count == 0) {
            add_value(self, hc_format("%s", word));
        }
    }
}

static lab_sweep_target target_of(const lab_sweep_plan *self, const lab_sweep_knob *knob)
{
    const char *key = knob->key;
    for (char **word = self->words; *word; word++) {
        if (strstr(*word, knob->placeholder)) {
            return LAB_SWEEP_PLACEHOLDER;
        }
    }
    if (strcmp(key, "machine") == 0) {
        return LAB_SWEEP_MACHINE;
    }
    if (strcmp(key, "shape") == 0) {
        return LAB_SWEEP_SHAPE;
    }
    if (strcmp(key, "nodes") == 0) {
        lab_refuse("--vary: give the node counts with --nodes");
    }
    size_t index;
    hc_error error;
    if (*key != '-' && !hc_profile_key_find(key, &index, &error)) {
        lab_refuse("--vary: %s\nTo vary an argument of the program, write {%s} in its place.",
                   error.text, key);
    }
    return *key == '-' ? LAB_SWEEP_OPTION : LAB_SWEEP_PROFILE_KEY;
}

/* So that a bad value stops the sweep before its first run. */
static void check_profile_values(const lab_sweep_plan *self, const lab_sweep_knob *knob)
{
    hc_profile *profile = lab_options_load(&self->options, self->options.machine);
    for (size_t i = 0; i < knob->count; i++) {
        hc_error error;
        if (!hc_profile_set(profile, hc_format("%s=%s", knob->key, knob->values[i]), &error)) {
            lab_refuse("--vary: %s", error.text);
        }
    }
}

static void add_knob(lab_sweep_plan *self, const char *assignment)
{
    size_t length = strspn(assignment, LAB_NAME_SIGNS);
    if (length == strspn(assignment, "-") || assignment[length] != '=') {
        lab_refuse("--vary: '%s' is not KEY=LIST, such as beta=0.4us,0.8us", assignment);
    }
    lab_sweep_knob *knob = &self->knobs[self->knob_count++];
    knob->key = hc_format("%.*s", (int)length, assignment);
    knob->name = knob->key + strspn(knob->key, "-");
    knob->placeholder = hc_format("{%s}", knob->key);
    for (const lab_sweep_knob *earlier = self->knobs; earlier < knob; earlier++) {
        if (strcmp(earlier->name, knob->name) == 0) {
            lab_refuse("--vary: %s is given twice; put all its values in one list", knob->key);
        }
    }
    knob->target = target_of(self, knob);
    add_values(knob, assignment + length + 1);
    if (knob->target == LAB_SWEEP_PROFILE_KEY) {
        check_profile_values(self, knob);
    }
    for (size_t i = 0; knob->target == LAB_SWEEP_MACHINE && i < knob->count; i++) {
        hc_profile_destroy(lab_options_load(&self->options, knob->values[i]));
    }
    for (size_t i = 0; knob->target == LAB_SWEEP_SHAPE && i < knob->count; i++) {
        hc_shape shape = lab_option_shape("--vary shape", knob->values[i]);
        int32_t room = shape.rows * shape.columns;
        self->most_nodes = i && self->most_nodes < room ? self->most_nodes : room;
    }
    self->machines = knob->target == LAB_SWEEP_MACHINE ? knob : self->machines;
    self->variant_count *= knob->count;
}

/* The knob whose placeholder starts the text, or the count of knobs. */
static size_t knob_at(const lab_sweep_plan *self, const char *text)
{
    size_t k = 0;
    while (k < self->knob_count && strstr(text, self->knobs[k].placeholder) != text) {
        k++;
    }
    return k;
}

void lab_sweep_vary(lab_sweep_plan *self, const char *const *assignments, size_t count)
{
    self->most_nodes = self->options.shape.rows * self->options.shape.columns;
    for (size_t i = 0; i < count; i++) {
        add_knob(self, assignments[i]);
    }
    for (char **word = self->words; *word; word++) {
        for (const char *at = strchr(*word, '{'); at; at = strchr(at + 1, '{')) {
            int length = (int)strspn(at + 1, LAB_NAME_SIGNS);
            if (length > 0 && at[length + 1] == '}' && knob_at(self, at) == self->knob_count &&
                strstr(at, NODES) != at) {
                lab_refuse("nothing fills {%.*s}; add --vary %.*s=LIST", length, at + 1, length,
                           at + 1);
            }
        }
    }
}

const char *lab_sweep_setting(const lab_sweep_plan *self, size_t variant, size_t knob)
{
    for (size_t later = self->knob_count - 1; later > knob; later--) {
        variant /= self->knobs[later].count;
    }
    return self->knobs[knob].values[variant % self->knobs[knob].count];
}

char *lab_sweep_fill(const lab_sweep_plan *self, size_t variant, int64_t nodes, const char *word)
{
    char *filled = hc_allocate(1, 1);
    while (*word) {
        size_t k = knob_at(self, word);
        if (k < self->knob_count) {
            lab_append(&filled, "%s", lab_sweep_setting(self, variant, k));
            word += strlen(self->knobs[k].placeholder);
        } else if (strstr(word, NODES) == word) {
            lab_append(&filled, "%" PRId64, nodes);
            word += strlen(NODES);
        } else {
            size_t plain = 1 + strcspn(word + 1, "{");
            lab_append(&filled, "%.*s", (int)plain, word);
            word += plain;
        }
    }
    return filled;
}
