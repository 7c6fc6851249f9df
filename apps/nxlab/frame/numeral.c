#include "apps/nxlab/frame/numeral.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define MINUS_SIGN "\u2212"

enum {
    MAX_NUMERAL = 80
};

/* The length of a mark between thousands at `text`, or 0. */
static size_t group_mark(const char *text, char decimal_mark)
{
    const char *const marks[] = {
        decimal_mark == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2009", "\u2019"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        size_t length = strlen(marks[i]);
        if (strncmp(text, marks[i], length) == 0 && strspn(text + length, DIGITS) == 3) {
            return length;
        }
    }
    return 0;
}

bool lab_numeral_read(const char *text, char decimal_mark, double *out)
{
    char plain[MAX_NUMERAL];
    char *next = plain;
    if (strlen(text) >= sizeof plain) {
        return false;
    }
    if (strncmp(text, MINUS_SIGN, strlen(MINUS_SIGN)) == 0) {
        text += strlen(MINUS_SIGN);
        *next++ = '-';
    } else if (*text == '-' || *text == '+') {
        *next++ = *text++;
    }
    size_t digits = strspn(text, DIGITS);
    bool may_group = digits >= 1 && digits <= 3 && *text != '0';
    next = mempcpy(next, text, digits);
    text += digits;
    for (size_t mark; may_group && (mark = group_mark(text, decimal_mark)); text += mark + 3) {
        next = mempcpy(next, text + mark, 3);
    }
    if (*text == decimal_mark) {
        *next++ = '.';
        text++;
    }
    for (; *text; text++) {
        if (!strchr(DIGITS "eEdD+-", *text)) {
            return false;
        }
        *next++ = (char)(*text == 'd' || *text == 'D' ? 'e' : *text);
    }
    *next = '\0';
    char *end;
    *out = strtod(plain, &end);
    return end > plain && *end == '\0' && isfinite(*out);
}
