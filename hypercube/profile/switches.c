#include "hypercube/profile/switches.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/model/machine.h"
#include "hypercube/support/values.h"

/* But for the first four, these chose a partition or tuned the Paragon's own buffers and paging. */
static const char *const WITH_VALUE[] = {"-sz",  "-nd",  "-pt",  "-on",  "-pn",  "-pri",
                                         "-nt",  "-pkt", "-mbf", "-mex", "-mea", "-noc",
                                         "-sth", "-sct", "-gth", NULL};
static const char *const BARE[] = {"-plk", "-rlx", NULL};

static bool is_among(const char *word, const char *const *names)
{
    while (*names && strcmp(*names, word) != 0) {
        names++;
    }
    return *names;
}

/* Takes digits from the front of `*text`. Gives -1 if there are none, and caps a huge number. */
static int32_t take_number(const char **text)
{
    if (!isdigit((unsigned char)**text)) {
        return -1;
    }
    char *end = NULL;
    long number = strtol(*text, &end, 10);
    *text = end;
    return number > HC_MAX_NODES ? HC_MAX_NODES + 1 : (int32_t)number;
}

bool hc_size_parse(const char *text, const char *separators, hc_size *size, hc_error *error)
{
    const char *rest = text;
    int32_t rows = take_number(&rest);
    int32_t columns = 1;
    bool has_columns = *rest && strchr(separators, *rest);
    if (has_columns) {
        rest += 1 + strspn(rest + 1, " ");
        columns = take_number(&rest);
    }
    if (rows < 0 || columns < 0 || *rest) {
        return hc_error_set(error, "'%s' is not a size such as 8 or 2%c4", text, *separators);
    }
    if (rows * columns < 1 || rows * columns > HC_MAX_NODES) {
        return hc_error_set(error, "the size '%s' is outside 1 to %d nodes", text, HC_MAX_NODES);
    }
    *size = (hc_size){rows * columns, has_columns ? columns : 0};
    return true;
}

static int32_t take_node(const char **text, int32_t nodes)
{
    bool is_last = **text == 'n';
    *text += is_last;
    return is_last ? nodes - 1 : take_number(text);
}

bool hc_node_list_parse(const char *text, int32_t nodes, bool *listed, hc_error *error)
{
    const char *rest = text;
    do {
        int32_t first = take_node(&rest, nodes);
        int32_t last = first;
        if (strncmp(rest, "..", 2) == 0) {
            rest += 2;
            last = take_node(&rest, nodes);
        }
        if (first < 0 || last < 0 || (*rest && *rest != ',')) {
            return hc_error_set(error, "'%s' is not a list of nodes such as 0,2..4,7..n", text);
        }
        if (first >= nodes || last >= nodes) {
            return hc_error_set(error, "'%s' goes beyond the nodes, which are 0 to %d", text,
                                nodes - 1);
        }
        for (int32_t node = first; node != last; node += first < last ? 1 : -1) {
            listed[node] = true;
        }
        listed[last] = true;
    } while (*rest++);
    return true;
}

/* -nd may go on to say where the rectangle lies, as in 2x4:16. */
static bool read_size(hc_switches *self, const char *value, bool is_placed, hc_error *error)
{
    char *size = strndup(value, strcspn(value, is_placed ? ":" : ""));
    bool is_read =
        size ? hc_size_parse(size, "xX", &self->size, error) : hc_error_set(error, "out of memory");
    free(size);
    return is_read;
}

static bool note(hc_switches *self, const char *name, const char *value, hc_error *error)
{
    if (!value) {
        return hc_error_set(error, "%s needs a value", name);
    }
    if (strcmp(name, "-sz") == 0 || strcmp(name, "-nd") == 0) {
        return read_size(self, value, strcmp(name, "-nd") == 0, error);
    }
    if (strcmp(name, "-pt") == 0) {
        uint64_t ptype = 0;
        if (!hc_parse_whole(value, 0, INT32_MAX, &ptype)) {
            return hc_error_set(error, "-pt takes a whole number from 0 up, not '%s'", value);
        }
        self->ptype = (int32_t)ptype;
    }
    self->on = strcmp(name, "-on") == 0 ? value : self->on;
    return true;
}

bool hc_switches_take(hc_switches *self, char **words, hc_error *error)
{
    char **kept = words;
    for (; *words; words++) {
        if (is_among(*words, WITH_VALUE)) {
            if (!note(self, words[0], words[1], error)) {
                return false;
            }
            words++;
        } else if (!is_among(*words, BARE)) {
            *kept++ = *words;
        }
    }
    *kept = NULL;
    return true;
}

bool hc_shape_parse(const char *text, hc_shape *shape, hc_error *error)
{
    hc_size size = {0};
    if (!hc_size_parse(text, "xX", &size, error) || !size.columns) {
        return hc_error_set(error, "takes ROWSxCOLUMNS, such as 16x32, for 1 to %d nodes, not '%s'",
                            HC_MAX_NODES, text);
    }
    *shape = (hc_shape){size.nodes / size.columns, size.columns};
    return true;
}
