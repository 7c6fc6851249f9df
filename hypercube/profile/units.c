#include "hypercube/profile/units.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    UNIT_BYTES = 32
};

/* "2.8 MB / s" is the number 2.8 of the unit "MB", per "s". */
typedef struct {
    double number;
    char unit[UNIT_BYTES];
    char per[UNIT_BYTES];
} quantity;

/* A table of these ends with null spellings. */
typedef struct {
    const char *spellings; /* separated by spaces; letter case is ignored */
    double size;
} unit;

static const unit PICOSECONDS[] = {
    {"ps picosecond picoseconds", 1},
    {"ns nsec nanosecond nanoseconds", 1e3},
    {"us \u00b5s \u03bcs usec usecs microsecond microseconds", 1e6},
    {"ms msec msecs millisecond milliseconds", 1e9},
    {"s sec secs second seconds", 1e12},
    {"min minute minutes", 60e12},
    {"h hour hours", 3600e12},
    {0},
};

static const unit BYTES[] = {
    {"b byte bytes", 1},      {"kb kbyte kbytes", 1e3}, {"mb mbyte mbytes", 1e6},
    {"gb gbyte gbytes", 1e9}, {"k kib", 0x1p10},        {"m mib", 0x1p20},
    {"g gib", 0x1p30},        {"bit bits", 1 / 8.0},    {"kbit kbits", 1e3 / 8},
    {"mbit mbits", 1e6 / 8},  {"gbit gbits", 1e9 / 8},  {0},
};

static const unit FLOPS[] = {
    {"flop flops", 1}, {"kflop kflops", 1e3}, {"mflop mflops", 1e6}, {"gflop gflops", 1e9}, {0},
};

/* 0 if the table lacks it. */
static double size_of(const unit *table, const char *name)
{
    size_t length = strlen(name);
    for (; table->spellings; table++) {
        for (const char *word = table->spellings; *word; word += strspn(word, " ")) {
            size_t word_length = strcspn(word, " ");
            if (word_length == length && strncasecmp(word, name, length) == 0) {
                return table->size;
            }
            word += word_length;
        }
    }
    return 0;
}

/* Copies what stands before a slash or the end, without spaces, and returns the rest. */
static const char *take_unit(const char *text, char *name)
{
    size_t length = 0;
    for (; *text && *text != '/'; text++) {
        if (!isspace((unsigned char)*text) && length + 1 < UNIT_BYTES) {
            name[length++] = *text;
        }
    }
    name[length] = '\0';
    return text;
}

static bool split(const char *text, quantity *out, hc_error *error)
{
    *out = (quantity){0};
    const char *start = text + strspn(text, " \t");
    char *end;
    out->number = strtod(start, &end);
    if (end == start || (size_t)(end - start) > strspn(start, "0123456789+-.eE")) {
        return hc_error_set(error, "'%.80s' does not start with a decimal number", text);
    }
    if (*end == ',') {
        return hc_error_set(error,
                            "'%.80s' has a comma; write a decimal point, and no "
                            "separator of thousands",
                            text);
    }
    if (out->number < 0) {
        return hc_error_set(error, "'%.80s' is negative", text);
    }
    const char *rest = take_unit(end, out->unit);
    if (*rest && (*take_unit(rest + 1, out->per) || !out->per[0] || !out->unit[0])) {
        return hc_error_set(error, "'%.80s' has a misplaced slash", text);
    }
    return true;
}

static bool is_bare_zero(const quantity *value)
{
    return value->number == 0 && !value->unit[0];
}

static bool refuse_unit(const char *text, const quantity *value, const char *examples,
                        hc_error *error)
{
    return hc_error_set(error, "'%.80s' %s; write it like %s", text,
                        value->unit[0] ? "has the wrong unit" : "needs a unit", examples);
}

static bool round_time(const char *text, double picoseconds, hc_time *out, hc_error *error)
{
    if (picoseconds > (double)HC_TIME_LIMIT) {
        return hc_error_set(error, "'%.80s' comes to more than the limit of %.0f s", text,
                            hc_seconds(HC_TIME_LIMIT));
    }
    *out = hc_time_round(picoseconds);
    return true;
}

bool hc_parse_time(const char *text, hc_time bare_unit, hc_time *out, hc_error *error)
{
    quantity value;
    if (!split(text, &value, error)) {
        return false;
    }
    double size = value.unit[0] ? size_of(PICOSECONDS, value.unit) : (double)bare_unit;
    if ((size == 0 && !is_bare_zero(&value)) || value.per[0]) {
        return refuse_unit(text, &value, "150us, 0.15ms or 150e-6s", error);
    }
    return round_time(text, value.number * size, out, error);
}

bool hc_parse_bytes(const char *text, int64_t *out, hc_error *error)
{
    quantity value;
    if (!split(text, &value, error)) {
        return false;
    }
    double size = value.unit[0] ? size_of(BYTES, value.unit) : 1;
    if (size == 0 || value.per[0]) {
        return refuse_unit(text, &value, "100, 64kB or 8MiB", error);
    }
    double bytes = value.number * size;
    if (bytes > 0x1p50) {
        return hc_error_set(error, "'%.80s' is more than the limit of 2^50 bytes", text);
    }
    if (size == 1 && bytes != (double)(int64_t)bytes) {
        return hc_error_set(error, "'%.80s' is not a whole number of bytes", text);
    }
    *out = (int64_t)(bytes + 0.5);
    return true;
}

/* The time for one of `items`, from a time, a time per items, or items per time. */
static bool time_per_item(const char *text, const quantity *value, const unit *items,
                          const char *examples, hc_time *out, hc_error *error)
{
    double time = size_of(PICOSECONDS, value->unit);
    double count = value->per[0] ? size_of(items, value->per) : 1;
    if (is_bare_zero(value) || (time > 0 && count > 0)) {
        return round_time(text, value->number * time / count, out, error);
    }
    time = size_of(PICOSECONDS, value->per);
    count = size_of(items, value->unit);
    if (time == 0 || count == 0) {
        return refuse_unit(text, value, examples, error);
    }
    if (value->number == 0) {
        return hc_error_set(error, "a rate of '%.80s' never ends; for no cost, write 0", text);
    }
    return round_time(text, time / (value->number * count), out, error);
}

/* In a rate, B means bytes and b means bits. */
static bool spell_out_rate(const char *text, quantity *value, hc_error *error)
{
    size_t length = strlen(value->unit);
    if (length >= 3 && !value->per[0] && strcasecmp(value->unit + length - 3, "bps") == 0) {
        length -= 2;
        value->unit[length] = '\0';
        memcpy(value->per, "s", sizeof "s");
    }
    if (length == 0 || length > 2 || value->unit[length - 1] != 'b') {
        return true;
    }
    if (value->unit[0] == 'm' || value->unit[0] == 'g') {
        return hc_error_set(error, "'%.80s' could be bits or bytes; write MB/s or Mbit/s", text);
    }
    memcpy(value->unit + length, "it", sizeof "it");
    return true;
}

bool hc_parse_time_per_byte(const char *text, hc_time *out, hc_error *error)
{
    quantity value;
    return split(text, &value, error) && spell_out_rate(text, &value, error) &&
           time_per_item(text, &value, BYTES, "0.4us/byte, 2.5MB/s or 20Mbit/s", out, error);
}

bool hc_parse_time_per_flop(const char *text, hc_time *out, hc_error *error)
{
    quantity value;
    if (!split(text, &value, error)) {
        return false;
    }
    if (!value.per[0] && size_of(FLOPS, value.unit) > 0) {
        memcpy(value.per, "s", sizeof "s");
    }
    return time_per_item(text, &value, FLOPS, "35Mflops or 28ns/flop", out, error);
}

bool hc_parse_ratio(const char *text, double *out, hc_error *error)
{
    quantity value;
    if (!split(text, &value, error)) {
        return false;
    }
    bool percent = strcmp(value.unit, "%") == 0;
    if ((value.unit[0] && !percent) || value.per[0]) {
        return refuse_unit(text, &value, "0.4 or 40%", error);
    }
    *out = percent ? value.number / 100 : value.number;
    return true;
}
