#include "hypercube/run/console.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hypercube/engine/record.h"
#include "hypercube/support/memory.h"

enum {
    LONGEST_LINE_BYTES = 1 << 20, /* more is shown without waiting for its end */
    NOBODY = -1
};

typedef struct {
    char *text;
    size_t bytes;
    bool ever_begun;
} unfinished_line;

typedef struct {
    FILE *file;
    int32_t in_mid_line; /* the node whose unfinished line has been shown */
    unfinished_line lines[HC_HOST + 1];
} outlet;

struct hc_console {
    FILE *in;
    outlet out;
    outlet err;
    bool unflushed;
    int error_number;
    char input[BUFSIZ];
};

hc_console *hc_console_create(FILE *in, FILE *out, FILE *err)
{
    hc_console *self = hc_allocate(1, sizeof *self);
    self->in = in;
    self->out.file = out;
    self->err.file = err;
    self->out.in_mid_line = self->err.in_mid_line = NOBODY;
    return self;
}

static void flush(hc_console *self)
{
    if (self->unflushed && fflush(self->out.file) != 0 && !self->error_number) {
        self->error_number = errno;
    }
    self->unflushed = false;
}

static void end_line(outlet *to)
{
    if (to->in_mid_line != NOBODY) {
        fputc('\n', to->file);
        to->in_mid_line = NOBODY;
    }
}

static void put(hc_console *self, outlet *to, int32_t address, const char *text, size_t bytes)
{
    if (!bytes) {
        return;
    }
    if (to == &self->err) {
        flush(self);
    }
    if (to->in_mid_line != address) {
        end_line(to);
    }
    if (fwrite(text, 1, bytes, to->file) < bytes && to == &self->out && !self->error_number) {
        self->error_number = errno;
    }
    to->in_mid_line = text[bytes - 1] == '\n' ? NOBODY : address;
    self->unflushed |= to == &self->out;
}

static void show(hc_console *self, outlet *to, int32_t address)
{
    unfinished_line *line = &to->lines[address];
    if (line->bytes) {
        put(self, to, address, line->text, line->bytes);
        line->bytes = 0;
    }
}

void hc_console_write(hc_console *self, int32_t address, int32_t stream, const char *text,
                      size_t bytes)
{
    outlet *to = stream == STDERR_FILENO ? &self->err : &self->out;
    unfinished_line *line = &to->lines[address];
    const char *last_end = memrchr(text, '\n', bytes);
    size_t whole = last_end ? (size_t)(last_end + 1 - text) : 0;
    line->ever_begun = true;
    if (whole || line->bytes > LONGEST_LINE_BYTES) {
        show(self, to, address);
        put(self, to, address, text, whole);
    }
    if (whole < bytes) {
        line->text = hc_reallocate(line->text, line->bytes + bytes - whole, 1);
        memcpy(line->text + line->bytes, text + whole, bytes - whole);
        line->bytes += bytes - whole;
    }
}

bool hc_console_has_complained(const hc_console *self, int32_t address)
{
    return self->err.lines[address].ever_begun;
}

void hc_console_show(hc_console *self, int32_t address)
{
    int32_t last = address == HC_ANY ? HC_HOST : address;
    for (address = address == HC_ANY ? 0 : address; address <= last; address++) {
        show(self, &self->out, address);
        show(self, &self->err, address);
    }
}

const char *hc_console_read(hc_console *self, int32_t address, size_t room, size_t *bytes)
{
    *bytes = 0;
    if (address != 0 && address != HC_HOST) {
        return self->input;
    }
    hc_console_show(self, address);
    flush(self);
    clearerr(self->in);
    for (int letter = 0; letter != '\n' && *bytes < room && *bytes < sizeof self->input &&
                         (letter = getc(self->in)) != EOF;) {
        self->input[(*bytes)++] = (char)letter;
    }
    return self->input;
}

int64_t hc_console_input_bytes(FILE *in)
{
    struct stat status;
    return fstat(fileno(in), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

bool hc_console_flush(hc_console *self, hc_error *error)
{
    flush(self);
    return !self->error_number || hc_error_set(error, "cannot write the program's output: %s",
                                               strerror(self->error_number));
}

/* As on a terminal, or after 2>&1. */
static bool streams_share_a_line(const hc_console *self)
{
    struct stat out;
    struct stat err;
    return fstat(fileno(self->out.file), &out) == 0 && fstat(fileno(self->err.file), &err) == 0 &&
           out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

void hc_console_yield(hc_console *self)
{
    flush(self);
    if (self->out.in_mid_line != NOBODY && self->err.in_mid_line == NOBODY &&
        streams_share_a_line(self)) {
        fputc('\n', self->err.file);
        self->out.in_mid_line = NOBODY;
    }
    end_line(&self->err);
}
