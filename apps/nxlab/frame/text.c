#include "apps/nxlab/frame/text.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

void lab_append(char **text, const char *format, ...)
{
    char *tail;
    LAB_FORMAT(tail, format);
    char *whole = hc_format("%s%s", *text ? *text : "", tail);
    free(tail);
    free(*text);
    *text = whole;
}

static bool needs_no_quotes(const char *word)
{
    for (const char *c = word; *c; c++) {
        if (!isalnum((unsigned char)*c) && !strchr("%+,-./:=@_", *c)) {
            return false;
        }
    }
    return *word != '\0';
}

static void append_quoted(char **line, const char *word)
{
    lab_append(line, "'");
    for (const char *quote; (quote = strchr(word, '\'')); word = quote + 1) {
        lab_append(line, "%.*s'\\''", (int)(quote - word), word);
    }
    lab_append(line, "%s'", word);
}

char *lab_command_line(char *const *words)
{
    char *line = hc_allocate(1, 1);
    for (char *const *word = words; *word; word++) {
        lab_append(&line, "%s", word == words ? "" : " ");
        if (needs_no_quotes(*word)) {
            lab_append(&line, "%s", *word);
        } else {
            append_quoted(&line, *word);
        }
    }
    return line;
}

char *lab_seconds_text(double seconds)
{
    if (seconds == 0) {
        return hc_format("0");
    }
    double size = fabs(seconds);
    const char *unit = size >= 0.9995 ? "s" : size >= 0.9995e-3 ? "ms" : "us";
    double value = seconds * (*unit == 's' ? 1 : *unit == 'm' ? 1e3 : 1e6);
    int decimals = fabs(value) >= 99.95 ? 0 : fabs(value) >= 9.995 ? 1 : 2;
    return hc_format("%.*f %s", decimals, value, unit);
}

char *lab_bytes_text(double bytes)
{
    static const char *const UNITS[] = {"", "K", "M", "G"};
    size_t unit = 0;
    for (; unit < 3 && bytes != 0 && fmod(bytes, 1024) == 0; unit++) {
        bytes /= 1024;
    }
    return hc_format("%.0f%s", bytes, UNITS[unit]);
}

/* A signed number, perhaps a percentage, is the only harmless thing that starts like a formula. */
static bool looks_like_formula(const char *text)
{
    if (*text == '\0' || !strchr("=+-@\t\r", *text)) {
        return false;
    }
    char *end;
    strtod(text, &end);
    return end == text || (*end != '\0' && strcmp(end, "%") != 0);
}

void lab_write_csv(FILE *stream, const char *text)
{
    const char *quote = strpbrk(text, ",;\"\t\r\n") ? "\"" : "";
    fprintf(stream, "%s%s", quote, looks_like_formula(text) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"') {
            fputc('"', stream);
        }
        fputc(*text, stream);
    }
    fputs(quote, stream);
}
