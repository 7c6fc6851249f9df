#include "hypercube/support/lines.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char NO_BREAK_SPACE[] = "\xC2\xA0";

int hc_lines_getc(FILE *stream)
{
    int character = getc(stream);
    if (character != '\r') {
        return character;
    }
    character = getc(stream);
    if (character != '\n') {
        ungetc(character, stream);
    }
    return '\n';
}

static void blank_out(char *text, const char *invisible)
{
    while ((text = strstr(text, invisible)) != NULL) {
        memset(text, ' ', strlen(invisible));
    }
}

hc_line_verdict hc_lines_finish(const hc_lines *self, int first, char *line, size_t most_bytes,
                                int comment)
{
    size_t length = 0;
    bool in_comment = false;
    for (int c = first; c != '\n' && c != EOF; c = hc_lines_getc(self->stream)) {
        in_comment = in_comment || (comment && c == comment);
        if (c == '\0') {
            return HC_LINE_NOT_TEXT;
        }
        if (in_comment) {
            continue;
        }
        if (length == most_bytes) {
            return HC_LINE_TOO_LONG;
        }
        line[length++] = (char)c;
    }
    line[length] = '\0';
    blank_out(line, BYTE_ORDER_MARK);
    blank_out(line, NO_BREAK_SPACE);
    return HC_LINE_SOUND;
}

bool hc_lines_refuse(const hc_lines *self, const char *cause, hc_error *error)
{
    return hc_error_set(error, "%s:%d: %s", self->name, self->number, cause);
}

bool hc_lines_read(hc_lines *self, char *line, size_t most_bytes, hc_error *error)
{
    self->number += self->number < INT_MAX;
    hc_line_verdict verdict =
        hc_lines_finish(self, hc_lines_getc(self->stream), line, most_bytes, 0);
    if (verdict == HC_LINE_NOT_TEXT) {
        return hc_lines_refuse(
            self, "this is not plain text, but binary or UTF-16; save it as UTF-8", error);
    }
    if (verdict == HC_LINE_TOO_LONG) {
        hc_error cause;
        hc_error_set(&cause, "the line is longer than %zu bytes", most_bytes);
        return hc_lines_refuse(self, cause.text, error);
    }
    self->ended = feof(self->stream);
    return !ferror(self->stream) ||
           hc_error_set(error, "cannot read %s: %s", self->name, strerror(errno));
}
