#include "apps/coupled/graph_file.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "hypercube/support/lines.h"

enum {
    LONGEST_LINE = 8192,
    MOST_LINES = 2 * GRAPH_MOST_NODES * GRAPH_MOST_NODES
};

typedef struct {
    graph *graph;
    hc_lines lines;
    graph_error *error;
} reader;

__attribute__((format(printf, 2, 3))) static bool refuse(const reader *self, const char *format,
                                                         ...)
{
    char cause[sizeof self->error->text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    snprintf(self->error->text, sizeof self->error->text, "%.200s:%d: %s", self->lines.name,
             self->lines.number, cause);
    return false;
}

/* A spreadsheet's separators and quotes count as blanks. */
static const char BLANKS[] = " \t,;\"";

static char *skip_blanks(char *text)
{
    return text + strspn(text, BLANKS);
}

static bool take_node(const reader *self, char **text, int *node)
{
    char *word = skip_blanks(*text);
    if (!*word) {
        return refuse(self, "the edge has no end; write it like '0 -> 1'");
    }
    /* Array libraries write node 3 as 3.0 or 3.0e+00. */
    double number = isdigit((unsigned char)*word) ? strtod(word, text) : -1;
    if (number < 0 || number != floor(number) ||
        (**text && skip_blanks(*text) == *text && strncmp(*text, "->", 2) != 0)) {
        return refuse(self, "expected a node's number at '%.40s'; write an edge like '0 -> 1'",
                      word);
    }
    if (number >= self->graph->nodes) {
        return refuse(self, "there is no node %.*s; nodes run from 0 to %d, as set by nxrun -n",
                      (int)(*text - word > 40 ? 40 : *text - word), word, self->graph->nodes - 1);
    }
    *node = (int)number;
    *text = skip_blanks(*text);
    return true;
}

static bool read_edge(const reader *self, char *text)
{
    int from = 0;
    int to = 0;
    if (!take_node(self, &text, &from)) {
        return false;
    }
    text += strncmp(text, "->", 2) == 0 ? 2 : 0;
    if (!take_node(self, &text, &to)) {
        return false;
    }
    if (*text) {
        return refuse(self,
                      "'%.40s' follows the edge; give each edge a line of its own, with no weight",
                      text);
    }
    graph_connect(self->graph, from, to);
    return true;
}

/* Moves past `word`, in either case, if the text starts with it. */
static bool take_word(char **text, const char *word)
{
    if (strncasecmp(*text, word, strlen(word)) != 0) {
        return false;
    }
    *text = skip_blanks(*text + strlen(word));
    return true;
}

/* Only headings that say which way the edges run. */
static bool is_heading(char *text)
{
    bool from = take_word(&text, "from") || take_word(&text, "source");
    return from && (take_word(&text, "to") || take_word(&text, "target")) && !*text;
}

/* A spreadsheet's #N/A, #REF! or #NAME? would pass for a comment, and its edge would be lost. */
static bool is_failed_cell(const char *text)
{
    if (*text != '#') {
        return false;
    }
    size_t length = strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    char next = text[1 + length];
    return strncmp(text, "#N/A", 4) == 0 || (length > 0 && (next == '!' || next == '?'));
}

static bool read_statement(const reader *self, char *text)
{
    text = skip_blanks(text);
    if (is_failed_cell(text)) {
        return refuse(self, "'%.40s' starts with a spreadsheet's error; put a node's number there",
                      text);
    }
    text[strcspn(text, "#")] = '\0';
    if (!take_word(&text, "version")) {
        return !*text || is_heading(text) || read_edge(self, text);
    }
    return (*text == '1' && !*skip_blanks(text + 1)) ||
           refuse(self, "version '%.40s' is not known; this program reads version 1", text);
}

bool graph_read(graph *self, FILE *stream, const char *name, graph_error *error)
{
    reader place = {self, {.stream = stream, .name = name, .number = 1}, error};
    char line[LONGEST_LINE] = "";
    for (int first; (first = hc_lines_getc(stream)) != EOF; place.lines.number++) {
        hc_line_verdict verdict = hc_lines_finish(&place.lines, first, line, sizeof line - 1, 0);
        if (verdict == HC_LINE_NOT_TEXT) {
            return refuse(&place, "this is binary or UTF-16; save the graph as UTF-8 text");
        }
        if (verdict == HC_LINE_TOO_LONG || place.lines.number > MOST_LINES) {
            return refuse(&place, "a graph has at most %d lines, of under %d bytes", MOST_LINES,
                          LONGEST_LINE);
        }
        if (!read_statement(&place, line)) {
            return false;
        }
    }
    return !ferror(stream) || refuse(&place, "%s", strerror(errno));
}
