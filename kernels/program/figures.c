/* Built without the meter, so that asking for figures cannot move a program's times. The meter
 * charges each call where it is made, as it does a call of the C library. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/program/program.h"

enum {
    FORMAT_BYTES = 512
};

/* Makes "KEY=%CONVERSION\n" of each key and conversion in turn. */
static void make_format(char *lines, const char *keys, const char *format)
{
    for (size_t used = 0; *keys && used < FORMAT_BYTES && (format = strchr(format, '%'));) {
        format += 1 + strspn(format + 1, "-0123456789");
        int length = (int)strcspn(format, "%defgsu") + 1;
        int key_length = (int)strcspn(keys, " ");
        if (*format != '%') {
            used += (size_t)snprintf(lines + used, FORMAT_BYTES - used,
                                     *keys == '-' ? "%%.0s" : "%.*s=%%%.*s\n", key_length, keys,
                                     length, format);
            keys += key_length + (keys[key_length] == ' ');
        }
        format += length;
    }
}

__attribute__((format(printf, 3, 0))) static void print(FILE *stream, const char *keys,
                                                        const char *format, va_list values)
{
    char lines[FORMAT_BYTES] = "";
    if (getenv(PROGRAM_FIGURES)) {
        make_format(lines, keys, format);
        format = lines;
    }
    vfprintf(stream, format, values);
}

void program_printf(const char *keys, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print(stdout, keys, format, values);
    va_end(values);
}

void program_fprintf(FILE *stream, const char *keys, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print(stream, keys, format, values);
    va_end(values);
}

void program_figure(const char *key, long value)
{
    if (getenv(PROGRAM_FIGURES)) {
        printf("%s=%ld\n", key, value);
    }
}
