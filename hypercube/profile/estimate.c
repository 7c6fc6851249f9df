#include "hypercube/profile/estimate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/profile/profile_keys.h"
#include "hypercube/support/memory.h"

struct hc_estimate {
    size_t key;
    char *text;
    char *value;
    char *words; /* a copy of the text, cut into the group and the choices */
    const char *group;
    char **choices;
    size_t choice_count;
    bool relative; /* the ends multiply each number of the value */
    double low, middle, high;
};

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* Ends `text` before `word`, and returns what follows that; or null. */
static char *cut_at(char *text, const char *word)
{
    char *found = strstr(text, word);
    if (!found) {
        return NULL;
    }
    *found = '\0';
    found += strlen(word);
    return found + strspn(found, " \t");
}

/* The value with each of its numbers multiplied by `number`, or its only one replaced by it. */
static char *rewrite(const hc_estimate *self, double number, bool whole)
{
    char *text = hc_format("%s", "");
    for (const char *item = self->value; *item; item += *item == ',') {
        char *unit;
        double own = strtod(item, &unit);
        item = unit + strcspn(unit, ",");
        char *longer = hc_format(whole ? "%s%s%.0f%.*s" : "%s%s%.5g%.*s", text, *text ? ", " : "",
                                 self->relative ? own * number : number, (int)(item - unit), unit);
        free(text);
        text = longer;
    }
    return text;
}

/* Some keys count things, and refuse a fraction. */
static char *value_at(const hc_estimate *self, double number)
{
    hc_machine scratch = {0};
    hc_error error;
    char *text = rewrite(self, number, false);
    if (hc_profile_key_store(self->key, text, &scratch, &error)) {
        return text;
    }
    free(text);
    return rewrite(self, number, true);
}

static bool read_choices(hc_estimate *self, hc_error *error)
{
    hc_machine own = {0};
    hc_profile_key_store(self->key, self->value, &own, error);
    bool has_own = false;
    for (char *choice = self->words, *next; choice; choice = next) {
        next = cut_at(choice, " or ");
        hc_machine other = {0};
        if (!hc_profile_key_store(self->key, choice, &other, error)) {
            return false;
        }
        has_own |= memcmp((const char *)&own, (const char *)&other, sizeof own) == 0;
        self->choices = hc_grow(self->choices, self->choice_count, sizeof *self->choices);
        self->choices[self->choice_count++] = choice;
    }
    return has_own || hc_error_set(error, "the value, %.80s, is not among them", self->value);
}

static bool read_end(const hc_estimate *self, const char *text, const char *unit, double *end,
                     hc_error *error)
{
    const char *start = text + (*text == 'x');
    char *rest;
    *end = strtod(start, &rest);
    if (rest == start || !isfinite(*end) || self->relative != (*text == 'x')) {
        return hc_error_set(error, "the ends must be two numbers, or two factors such as x2");
    }
    const char *given = skip_blanks(rest);
    if (*given && strcmp(given, unit) != 0) {
        return hc_error_set(error, "'%.80s' is not the value's unit; write both in one", given);
    }
    hc_machine scratch = {0};
    char *value = rewrite(self, *end, false);
    bool ok = hc_profile_key_store(self->key, value, &scratch, error);
    free(value);
    return ok;
}

static bool read_ends(hc_estimate *self, hc_error *error)
{
    const char *high = cut_at(self->words, " to ");
    if (!high) {
        return hc_error_set(error, "write it like [9 to 13 us], [x0.5 to x2] or [no or yes]");
    }
    char *unit;
    double own = strtod(self->value, &unit);
    self->relative = *self->words == 'x';
    self->middle = self->relative ? 1 : own;
    if (unit == self->value) {
        return hc_error_set(error, "the value is not a number; list it like [no or yes]");
    }
    if (!self->relative && strchr(unit, ',')) {
        return hc_error_set(error, "the value is a list; give factors, like [x0.5 to x2]");
    }
    const char *own_unit = self->relative ? "" : skip_blanks(unit);
    if (!read_end(self, self->words, own_unit, &self->low, error) ||
        !read_end(self, high, own_unit, &self->high, error)) {
        return false;
    }
    return (self->low <= self->middle && self->middle <= self->high && self->low < self->high) ||
           hc_error_set(error, "it must rise, and hold the value, %.80s", self->value);
}

hc_estimate *hc_estimate_parse(const char *text, size_t key, const char *value, hc_error *error)
{
    hc_estimate *self = hc_allocate(1, sizeof *self);
    self->key = key;
    self->text = hc_format("%s", text);
    self->value = hc_format("%s", value);
    self->words = hc_format("%s", text);
    self->group = cut_at(self->words, " with ");
    hc_error cause;
    if (strstr(self->words, " or ") ? read_choices(self, &cause) : read_ends(self, &cause)) {
        return self;
    }
    hc_error_set(error, "%s: range [%.80s]: %s", hc_profile_key(key), text, cause.text);
    hc_estimate_destroy(self);
    return NULL;
}

const char *hc_estimate_text(const hc_estimate *self)
{
    return self->text;
}

const char *hc_estimate_group(const hc_estimate *self)
{
    return self->group ? self->group : hc_profile_key(self->key);
}

/* Ratios are even on each side, so that a time and its inverse, a rate, are drawn alike. */
static double number_at(const hc_estimate *self, double share)
{
    double choices = (double)self->choice_count;
    if (choices > 0) {
        return fmin(floor(share * choices), choices - 1);
    }
    double end = share < 0.5 ? self->low : self->high;
    double way = fabs(2 * share - 1);
    return end > 0 && self->middle > 0 ? self->middle * pow(end / self->middle, way)
                                       : self->middle + (end - self->middle) * way;
}

char *hc_estimate_pick(const hc_estimate *self, double share)
{
    double number = number_at(self, share);
    return self->choices ? hc_format("%s", self->choices[(size_t)number]) : value_at(self, number);
}

double hc_estimate_level(const hc_estimate *self, double share)
{
    return self->low > 0 ? log(number_at(self, share)) : number_at(self, share);
}

void hc_estimate_destroy(hc_estimate *self)
{
    if (self) {
        free(self->choices);
        free(self->words);
        free(self->value);
        free(self->text);
        free(self);
    }
}
