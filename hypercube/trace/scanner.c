#include "hypercube/trace/scanner.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

enum {
    BUFFER_BYTES = 1 << 16,
    MOST_NUMBER_BYTES = 40,
    MOST_DEPTH = 32
};

struct hc_scanner {
    FILE *stream;
    const char *name;
    hc_error *error;
    bool failed;
    int64_t most_bytes;
    int64_t bytes;
    size_t line;
    const unsigned char *next;
    const unsigned char *end;
    unsigned char buffer[BUFFER_BYTES];
    char text[HC_SCANNER_MOST_STRING_BYTES + 3];
};

void hc_scanner_fail(hc_scanner *self, const char *format, ...)
{
    if (!self->failed) {
        va_list arguments;
        va_start(arguments, format);
        char *cause = hc_vformat(format, arguments);
        va_end(arguments);
        hc_error_set(self->error, "%s:%zu: %s", self->name, self->line, cause);
        free(cause);
    }
    self->failed = true;
    self->next = self->end;
}

bool hc_scanner_failed(const hc_scanner *self)
{
    return self->failed;
}

static bool refill(hc_scanner *self)
{
    size_t bytes = self->failed ? 0 : fread(self->buffer, 1, BUFFER_BYTES, self->stream);
    self->next = self->buffer;
    self->end = self->buffer + bytes;
    self->bytes += (int64_t)bytes;
    if (ferror(self->stream)) {
        hc_scanner_fail(self, "%s", strerror(errno));
    } else if (self->bytes > self->most_bytes) {
        hc_scanner_fail(self, "the file passes the limit of %" PRId64 " bytes", self->most_bytes);
    }
    return self->next < self->end;
}

static inline int look(hc_scanner *self)
{
    return self->next < self->end || refill(self) ? *self->next : EOF;
}

hc_scanner *hc_scanner_create(FILE *stream, const char *name, int64_t most_bytes, hc_error *error)
{
    static const char MARK[] = "\xEF\xBB\xBF";
    hc_scanner *self = hc_allocate(1, sizeof *self);
    self->stream = stream;
    self->name = name;
    self->error = error;
    self->most_bytes = most_bytes;
    self->line = 1;
    if (refill(self) && memcmp(self->buffer, MARK, strlen(MARK)) == 0) {
        self->next += strlen(MARK);
    }
    return self;
}

void hc_scanner_destroy(hc_scanner *self)
{
    free(self);
}

int hc_scanner_peek(hc_scanner *self)
{
    int letter = 0;
    for (; (letter = look(self)) <= ' ' && letter != EOF && isspace(letter); self->next++) {
        self->line += letter == '\n';
    }
    return letter;
}

static void fail_for_want_of(hc_scanner *self, const char *wanted)
{
    if (look(self) == EOF) {
        hc_scanner_fail(self, "the file is cut short");
    } else {
        hc_scanner_fail(self, "expected %s", wanted);
    }
}

static inline bool take(hc_scanner *self, char letter)
{
    bool is_there = look(self) == letter || hc_scanner_peek(self) == letter;
    self->next += is_there;
    return is_there;
}

static inline bool expect(hc_scanner *self, char letter)
{
    if (!take(self, letter)) {
        fail_for_want_of(self, (char[]){'\'', letter, '\'', '\0'});
    }
    return !self->failed;
}

static inline bool step(hc_scanner *self, size_t index, char opening, char closing)
{
    if (index == 0) {
        return expect(self, opening) && !take(self, closing);
    }
    if (take(self, ',')) {
        return true;
    }
    expect(self, closing);
    return false;
}

const char *hc_scanner_member(hc_scanner *self, size_t index)
{
    if (!step(self, index, '{', '}')) {
        return NULL;
    }
    const char *key = hc_scanner_string(self);
    return expect(self, ':') ? key : NULL;
}

bool hc_scanner_element(hc_scanner *self, size_t index)
{
    return step(self, index, '[', ']');
}

/* `text` holds a string with its quotes. What that means is never longer. */
static void unescape(hc_scanner *self, size_t bytes)
{
    json_t *string = json_loadb(self->text, bytes, JSON_DECODE_ANY, NULL);
    if (string) {
        memcpy(self->text + 1, json_string_value(string), json_string_length(string) + 1);
    } else {
        hc_scanner_fail(self, "a string is not valid JSON");
    }
    json_decref(string);
}

const char *hc_scanner_string(hc_scanner *self)
{
    char *at = self->text;
    bool has_escapes = false;
    *at++ = '"';
    expect(self, '"');
    for (int letter = 0; (letter = look(self)) != '"'; self->next++) {
        if (letter == '\\') {
            has_escapes = true;
            *at++ = (char)*self->next++;
            letter = look(self);
        }
        if (letter < ' ' || at >= self->text + HC_SCANNER_MOST_STRING_BYTES) {
            fail_for_want_of(self, "the end of a string");
            return "";
        }
        *at++ = (char)letter;
    }
    self->next++;
    *at = has_escapes ? '"' : '\0';
    if (has_escapes) {
        unescape(self, (size_t)(at + 1 - self->text));
    }
    return self->failed ? "" : self->text + 1;
}

/* A number, or true, false or null. */
static void read_word(hc_scanner *self, char word[MOST_NUMBER_BYTES + 1])
{
    size_t bytes = 0;
    for (int letter = hc_scanner_peek(self);
         bytes < MOST_NUMBER_BYTES &&
         (isalnum(letter) || letter == '.' || letter == '-' || letter == '+');
         letter = look(self)) {
        word[bytes++] = (char)*self->next++;
    }
    word[bytes] = '\0';
    if (!bytes) {
        fail_for_want_of(self, "a value");
    }
}

/* strtod would be most of the time that a trace takes, so plain decimals go without it. */
static bool read_plain(const char *word, int64_t scale, int64_t most, int64_t *value)
{
    for (*value = 0; isdigit((unsigned char)*word) && *value <= most; word++) {
        *value = 10 * *value + (*word - '0') * scale;
    }
    for (word += *word == '.'; isdigit((unsigned char)*word) && scale >= 10; word++) {
        scale /= 10;
        *value += (*word - '0') * scale;
    }
    return *word == '\0' && *value <= most;
}

int64_t hc_scanner_number(hc_scanner *self, int64_t scale, int64_t most)
{
    char word[MOST_NUMBER_BYTES + 1] = "";
    int64_t value = 0;
    read_word(self, word);
    if (read_plain(word, scale, most, &value)) {
        return value;
    }
    char *end = NULL;
    double real = strtod(word, &end) * (double)scale;
    if (*end || !(real >= 0 && real <= (double)most)) {
        hc_scanner_fail(self, "expected a number from 0 to %" PRId64 ", not %s", most / scale,
                        word);
        return 0;
    }
    return llround(real);
}

static void skip(hc_scanner *self, int depth)
{
    int letter = hc_scanner_peek(self);
    if (depth > MOST_DEPTH) {
        hc_scanner_fail(self, "values are nested more than %d deep", MOST_DEPTH);
    } else if (letter == '"') {
        hc_scanner_string(self);
    } else if (letter == '{' || letter == '[') {
        for (size_t i = 0;
             letter == '{' ? !!hc_scanner_member(self, i) : hc_scanner_element(self, i); i++) {
            skip(self, depth + 1);
        }
    } else {
        read_word(self, (char[MOST_NUMBER_BYTES + 1]){0});
    }
}

void hc_scanner_skip(hc_scanner *self)
{
    skip(self, 0);
}
