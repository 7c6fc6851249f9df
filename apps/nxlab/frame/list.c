#include "apps/nxlab/frame/list.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/profile/units.h"

bool lab_integer_parse(const char *text, int64_t least, int64_t most, int64_t *out, hc_error *error)
{
    int64_t value;
    if (!hc_parse_bytes(text, &value, error) || value < least || value > most) {
        return hc_error_set(error, "'%s' is not a whole number from %" PRId64 " to %" PRId64, text,
                            least, most);
    }
    *out = value;
    return true;
}

bool lab_list_next_word(const char **rest, char word[LAB_MAX_WORD], hc_error *error)
{
    const char *start = *rest + strspn(*rest, " \t");
    size_t length = strcspn(start, ",");
    *rest = start[length] ? start + length + 1 : NULL;
    while (length > 0 && isspace((unsigned char)start[length - 1])) {
        length--;
    }
    if (length == 0) {
        return hc_error_set(error, "the list has an empty item; put one comma between items");
    }
    if (length >= LAB_MAX_WORD) {
        return hc_error_set(error, "'%.20s...' is longer than %d bytes", start, LAB_MAX_WORD - 1);
    }
    snprintf(word, LAB_MAX_WORD, "%.*s", (int)length, start);
    return true;
}

bool lab_list_add(lab_list *self, int64_t value, hc_error *error)
{
    for (size_t i = 0; i < self->count; i++) {
        if (self->values[i] == value) {
            return true;
        }
    }
    if (self->count == LAB_MAX_LIST) {
        return hc_error_set(error, "more than %d values; A..B doubles, and A-B:STEP takes steps",
                            LAB_MAX_LIST);
    }
    self->values[self->count++] = value;
    return true;
}

/* Ends `text` at `mark` and returns what follows it, or null if it is not there. */
static char *cut(char *text, const char *mark)
{
    char *place = *text ? strstr(text + 1, mark) : NULL;
    if (!place) {
        return NULL;
    }
    *place = '\0';
    return place + strlen(mark);
}

static bool add_item(lab_list *self, char *item, int64_t least, int64_t most, hc_error *error)
{
    char *end = cut(item, "..");
    bool multiplies = end != NULL;
    end = multiplies ? end : cut(item, "-");
    char *stride = end ? cut(end, ":") : NULL;
    int64_t first = 0;
    int64_t last = 0;
    int64_t step = multiplies ? 2 : 1;
    if (!lab_integer_parse(item, least, most, &first, error) ||
        !lab_integer_parse(end ? end : item, first, most, &last, error) ||
        (stride && !lab_integer_parse(stride, step, multiplies ? 1024 : most, &step, error))) {
        return false;
    }
    for (int64_t value = first; value <= last;) {
        if (!lab_list_add(self, value, error)) {
            return false;
        }
        value = !multiplies ? value + step : value ? value * step : 1;
    }
    return true;
}

bool lab_list_parse(const char *text, int64_t least, int64_t most, lab_list *out, hc_error *error)
{
    out->count = 0;
    while (text) {
        char item[LAB_MAX_WORD] = "";
        if (!lab_list_next_word(&text, item, error) || !add_item(out, item, least, most, error)) {
            return false;
        }
    }
    return true;
}

static int ascending(const void *a, const void *b)
{
    int64_t left = *(const int64_t *)a;
    int64_t right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

void lab_list_sort(lab_list *self)
{
    qsort(self->values, self->count, sizeof *self->values, ascending);
}
