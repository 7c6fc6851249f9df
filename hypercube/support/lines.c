#include "hypercube/support/lines.h"

#include <errno.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\uFEFF";
static const char NO_BREAK_SPACE[] = "\u00A0";

bool hc_lines_refuse(const hc_lines *self, const char *cause, hc_error *error)
{
    return hc_error_set(error, "%s:%ld: %s", self->name, self->number, cause);
}

static void make_plain(char *line)
{
    size_t mark_bytes = strlen(BYTE_ORDER_MARK);
    if (strncmp(line, BYTE_ORDER_MARK, mark_bytes) == 0) {
        memmove(line, line + mark_bytes, strlen(line + mark_bytes) + 1);
    }
    for (char *at = line; (at = strstr(at, NO_BREAK_SPACE));) {
        memset(at, ' ', strlen(NO_BREAK_SPACE));
    }
}

bool hc_lines_read(hc_lines *self, char *line, size_t most_bytes, hc_error *error)
{
    self->number++;
    size_t length = 0;
    int c = 0;
    while ((c = getc(self->stream)) != EOF && c != '\n' && c != '\r') {
        if (c == '\0') {
            return hc_lines_refuse(
                self, "this is not plain text, but binary or UTF-16; save it as UTF-8", error);
        }
        if (length == most_bytes) {
            hc_error cause;
            hc_error_set(&cause, "the line is longer than %zu bytes", most_bytes);
            return hc_lines_refuse(self, cause.text, error);
        }
        line[length++] = (char)c;
    }
    if (ferror(self->stream)) {
        return hc_error_set(error, "cannot read %s: %s", self->name, strerror(errno));
    }
    if (c == '\r' && (c = getc(self->stream)) != '\n') {
        ungetc(c, self->stream);
    }
    self->ended = c == EOF;
    line[length] = '\0';
    make_plain(line);
    return true;
}
