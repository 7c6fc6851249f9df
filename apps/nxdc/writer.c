#include "apps/nxdc/writer.h"

#include <stdarg.h>
#include <string.h>

/* Past this column carets are not worth their padding. */
enum {
    MAX_PADDING = 200
};

static void write_marker(nxdc_writer *self, const nxdc_token *token)
{
    fprintf(self->stream, "\n# %d \"%s\"%s\n", token->line, token->file->name,
            token->file->is_system ? " 3" : "");
    *self = (nxdc_writer){self->stream, token->file, token->line, 0};
}

void nxdc_write_position(nxdc_writer *self, const nxdc_token *token)
{
    if (self->file == token->file && self->line + 1 == token->line) {
        fputc('\n', self->stream);
        self->line++;
        self->column = 0;
    } else if (self->file != token->file || self->line != token->line ||
               self->column > token->column) {
        write_marker(self, token);
    }
    int padding = token->column - self->column;
    fprintf(self->stream, "%*s", padding < MAX_PADDING ? padding : MAX_PADDING, "");
    self->column = token->column;
}

static void write_pragmas_before(nxdc_writer *self, const nxdc_token *token)
{
    static const char PRAGMA[] = "\n#pragma";
    const char *at = token[-1].text + token[-1].length;
    while ((at = memmem(at, (size_t)(token->text - at), PRAGMA, sizeof PRAGMA - 1))) {
        const char *end = memchr(at + 1, '\n', (size_t)(token->text - at - 1));
        end = end ? end : token->text;
        nxdc_write(self, token, "%.*s", (int)(end - at - 1), at + 1);
        at = end;
    }
}

void nxdc_write_tokens(nxdc_writer *self, const nxdc_token *first, const nxdc_token *end)
{
    for (const nxdc_token *token = first; token < end; token++) {
        if (token > first) {
            write_pragmas_before(self, token);
        }
        nxdc_write_position(self, token);
        const char *text = token->replacement ? token->replacement : token->text;
        int length = token->replacement ? (int)strlen(text) : token->length;
        fwrite(text, 1, (size_t)length, self->stream);
        self->column += length;
    }
}

void nxdc_write(nxdc_writer *self, const nxdc_token *at, const char *format, ...)
{
    if (at) {
        write_marker(self, at);
    }
    va_list values;
    va_start(values, format);
    vfprintf(self->stream, format, values);
    va_end(values);
    self->file = NULL;
}
