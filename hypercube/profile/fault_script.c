/* Each line is one statement. Its first word picks a function, which takes the remaining words
 * from left to right. */
#include "hypercube/profile/fault_script.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/profile/units.h"
#include "hypercube/support/lines.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/values.h"

enum {
    LONGEST_LINE = 4096,
    MOST_RULES = 10000, /* the engine tries each on every message */
    MOST_EVENTS = 1000000,
    LAST_TYPE = 1999999999
};

static const double LEAST_FACTOR = 0.001;
static const double MOST_FACTOR = 1e6;

typedef struct {
    hc_faults *faults;
    hc_range nodes;
    hc_error *error;
    hc_lines lines;
    char *rest; /* of the line */
} reader;

__attribute__((format(printf, 2, 3))) static bool refuse(reader *self, const char *format, ...)
{
    char cause[sizeof self->error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    hc_lines_refuse(&self->lines, cause, self->error);
    return false;
}

static bool expected(reader *self, const char *what, const char *word)
{
    return *word ? refuse(self, "expected %s, not '%.60s'", what, word)
                 : refuse(self, "expected %s before the end of the line", what);
}

/* Words and values */

static const char BLANKS[] = " \t";

static bool starts_with_unit(const char *text)
{
    int length = (int)strcspn(text, " \t.");
    char one[32];
    snprintf(one, sizeof one, "1 %.*s", length, text);
    hc_time time = 0;
    hc_error unused;
    return *text == '%' || hc_parse_time(one, 0, &time, &unused);
}

/* Drops the comment and the letter case, and makes "1 ms .. 5 ms" one word. */
static void normalise(char *line)
{
    line[strcspn(line, "#")] = '\0';
    for (char *c = line; *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    char *kept = line;
    for (const char *c = line; *c; c++) {
        const char *next = c + strspn(c, BLANKS);
        bool after_dots = kept - line >= 2 && strncmp(kept - 2, "..", 2) == 0;
        if (next > c && *next &&
            (after_dots || strncmp(next, "..", 2) == 0 || starts_with_unit(next))) {
            c = next;
        }
        *kept++ = *c;
    }
    *kept = '\0';
}

/* The next word, or "" at the end of the line. */
static char *take(reader *self)
{
    char *word = self->rest + strspn(self->rest, BLANKS);
    char *end = word + strcspn(word, BLANKS);
    self->rest = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

/* N, N-M or "any", within `all`. */
static bool take_range(reader *self, const char *what, hc_range all, hc_range *out)
{
    char *word = take(self);
    if (strcmp(word, "any") == 0 || strcmp(word, "all") == 0) {
        *out = all;
        return true;
    }
    char *end = word;
    long long first = isdigit((unsigned char)*word) ? strtoll(word, &end, 10) : -1;
    long long last = first;
    if (end[0] == '-' && isdigit((unsigned char)end[1])) {
        last = strtoll(end + 1, &end, 10);
    }
    if (*end == ',') {
        return refuse(self, "'%.60s' is a list; give each %s or range a line of its own", word,
                      what);
    }
    if (first < 0 || *end) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a %s, a range such as 2-5, or 'any'", what);
        return expected(self, wanted, word);
    }
    if (first > last) {
        return refuse(self, "the range '%.60s' runs backwards; put the lower %s first", word, what);
    }
    if (last > all.last) {
        return refuse(self, "%s '%.60s' is out of range; %ss run from 0 to %d", what, word, what,
                      all.last);
    }
    *out = (hc_range){(int32_t)first, (int32_t)last};
    return true;
}

static bool parse_time(reader *self, const char *text, hc_time *out)
{
    if (!*text) {
        return expected(self, "a time such as 5ms", text);
    }
    hc_error cause;
    return hc_parse_time(text, HC_SECOND, out, &cause) || refuse(self, "%s", cause.text);
}

static bool take_delay(reader *self, hc_message_fault *rule)
{
    char *least = take(self);
    char *most = strstr(least, "..");
    if (most) {
        *most = '\0';
    }
    most = most ? most + 2 : least;
    if (!parse_time(self, least, &rule->least_delay) ||
        !parse_time(self, most, &rule->most_delay)) {
        return false;
    }
    return rule->least_delay <= rule->most_delay ||
           refuse(self, "the delay '%.30s..%.30s' runs backwards; write it like 1ms..5ms", least,
                  most);
}

static bool take_chance(reader *self, double *out)
{
    const char *word = take(self);
    hc_error unused;
    return (hc_parse_ratio(word, out, &unused) && *out <= 1) ||
           expected(self, "a chance from 0 to 1, or from 0% to 100%", word);
}

/* Statements */

enum {
    TYPE,
    FROM,
    TO,
    CHANCE,
    BY,
    CLAUSES
};

static bool take_clause(reader *self, int clause, hc_message_fault *rule)
{
    switch (clause) {
    case TYPE:
        return take_range(self, "type", (hc_range){0, LAST_TYPE}, &rule->types);
    case FROM:
        return take_range(self, "node", self->nodes, &rule->senders);
    case TO:
        return take_range(self, "node", self->nodes, &rule->receivers);
    case CHANCE:
        return take_chance(self, &rule->probability);
    default:
        return take_delay(self, rule);
    }
}

static bool has_room_for_rule(reader *self)
{
    return self->faults->message_count + self->faults->slow_count < MOST_RULES ||
           refuse(self, "more than %d rules; use ranges to join some", MOST_RULES);
}

static bool read_message_fault(reader *self, hc_message_fault_kind kind)
{
    static const char *const names[] = {"type", "from", "to", "chance", "by", NULL};
    bool late = kind != HC_FAULT_DROP;
    bool given[CLAUSES] = {false};
    hc_message_fault rule = {kind, {0, LAST_TYPE}, self->nodes, self->nodes, 1, 0, 0};
    for (const char *word = take(self); *word; word = take(self)) {
        int clause = hc_parse_choice(word, names);
        if (clause < 0 || (clause == BY && !late)) {
            return expected(
                self, late ? "type, from, to, by or chance" : "type, from, to or chance", word);
        }
        if (given[clause]) {
            return refuse(self, "'%s' is given twice; use a line for each", word);
        }
        given[clause] = true;
        if (!take_clause(self, clause, &rule)) {
            return false;
        }
    }
    if (late && !given[BY]) {
        return refuse(self, "the rule does not say how late; add 'by 5ms' or 'by 1ms..5ms'");
    }
    if (!has_room_for_rule(self)) {
        return false;
    }
    hc_faults *faults = self->faults;
    faults->messages = hc_grow(faults->messages, faults->message_count, sizeof rule);
    faults->messages[faults->message_count++] = rule;
    return true;
}

static bool read_slow(reader *self)
{
    hc_slow_fault rule;
    if (!take_range(self, "node", self->nodes, &rule.nodes) || !has_room_for_rule(self)) {
        return false;
    }
    char *word = take(self);
    if (strcmp(word, "by") != 0) {
        return expected(self, "'by' and a factor", word);
    }
    word = take(self);
    hc_error unused;
    if (strchr(word, '%') || !hc_parse_ratio(word, &rule.factor, &unused) ||
        rule.factor < LEAST_FACTOR || rule.factor > MOST_FACTOR) {
        return expected(self, "a factor from 0.001 to 1000000", word);
    }
    hc_faults *faults = self->faults;
    faults->slow = hc_grow(faults->slow, faults->slow_count, sizeof rule);
    faults->slow[faults->slow_count++] = rule;
    return true;
}

static bool read_event(reader *self)
{
    static const char *const names[] = {"reclaim", "available", "crash", NULL};
    static const hc_node_event_kind kinds[] = {HC_NODE_RECLAIMED, HC_NODE_AVAILABLE,
                                               HC_NODE_CRASHED};
    hc_time time = 0;
    if (!parse_time(self, take(self), &time)) {
        return false;
    }
    const char *word = take(self);
    int kind = hc_parse_choice(word, names);
    if (kind < 0) {
        return expected(self, "reclaim, available or crash", word);
    }
    hc_range nodes = {0};
    if (!take_range(self, "node", self->nodes, &nodes)) {
        return false;
    }
    hc_faults *faults = self->faults;
    for (int32_t node = nodes.first; node <= nodes.last; node++) {
        if (faults->event_count == MOST_EVENTS) {
            return refuse(self, "more than %d node events; script a shorter run", MOST_EVENTS);
        }
        faults->events = hc_grow(faults->events, faults->event_count, sizeof *faults->events);
        faults->events[faults->event_count++] = (hc_node_event){time, kinds[kind], node};
    }
    return true;
}

static bool read_version(reader *self)
{
    const char *word = take(self);
    return strcmp(word, "1") == 0 ||
           refuse(self, "version '%.60s' is not known; this nxrun reads version 1", word);
}

static bool read_statement(reader *self, const char *word)
{
    static const char *const message_faults[] = {
        [HC_FAULT_DELAY] = "delay", [HC_FAULT_REORDER] = "reorder", [HC_FAULT_DROP] = "drop", NULL};
    int kind = hc_parse_choice(word, message_faults);
    return kind >= 0                   ? read_message_fault(self, (hc_message_fault_kind)kind)
           : strcmp(word, "slow") == 0 ? read_slow(self)
           : strcmp(word, "at") == 0   ? read_event(self)
           : strcmp(word, "version") == 0
               ? read_version(self)
               : expected(self, "delay, reorder, drop, slow, at or version", word);
}

static bool read_line(reader *self)
{
    normalise(self->rest);
    const char *word = take(self);
    if (*word && !read_statement(self, word)) {
        return false;
    }
    word = take(self);
    return !*word || expected(self, "the end of the line", word);
}

bool hc_faults_read_stream(hc_faults *out, FILE *stream, const char *name, int32_t nodes,
                           hc_error *error)
{
    *out = (hc_faults){0};
    char line[LONGEST_LINE + 1] = "";
    reader self = {.faults = out,
                   .nodes = {0, nodes - 1},
                   .error = error,
                   .lines = {.stream = stream, .name = name}};
    while (!self.lines.ended) {
        self.rest = line;
        if (!hc_lines_read(&self.lines, line, LONGEST_LINE, error) || !read_line(&self)) {
            hc_faults_free(out);
            return false;
        }
    }
    return true;
}

bool hc_faults_read(hc_faults *out, const char *path, int32_t nodes, hc_error *error)
{
    FILE *stream = fopen(path, "re");
    if (!stream) {
        *out = (hc_faults){0};
        return hc_error_set(error, "cannot read %s: %s", path, strerror(errno));
    }
    bool ok = hc_faults_read_stream(out, stream, path, nodes, error);
    fclose(stream);
    return ok;
}

void hc_faults_free(hc_faults *self)
{
    free(self->messages);
    free(self->slow);
    free(self->events);
    *self = (hc_faults){0};
}
