/* The library routines that a checked program reaches through the checker. Each says what the
 * routine will read and write, and then calls it. */
#include <printf.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "nx/checker/accesses.h"
#include "nx/checker/transfers.h"

enum {
    MOST_FORMATTED = 32
};

#define TOUCH(address, bytes, use)                                                                 \
    nx_checker_touch_by(__builtin_return_address(0), address, bytes, use)
#define READS(address, bytes) TOUCH(address, bytes, NX_READS)
#define WRITES(address, bytes) TOUCH(address, bytes, NX_WRITES)
#define READS_TEXT(text) READS(text, 1)

/* clang-format off */
#define COPY(EACH, name) \
    EACH(void *, name, (void *to, void *from, size_t n), (to, from, n), \
         READS(from, n); WRITES(to, n))
#define ITEM(EACH, name, use) \
    EACH(void *, _gfortran_transfer_##name, (void *statement, void *item, size_t size), \
         (statement, item, size), TOUCH(item, (uint32_t)size, use))
#define ITEMS(EACH, type) ITEM(EACH, type, NX_WRITES) ITEM(EACH, type##_write, NX_READS)
#define TEXT(EACH, result, name) EACH(result, name, (char *text), (text), READS_TEXT(text))

/* A Fortran array's descriptor begins with its address. */
#define ARRAY(EACH, name, use) \
    EACH(void *, _gfortran_transfer_##name, (void *statement, void **array, int kind, size_t n), \
         (statement, array, kind, n), TOUCH(*array, 1, use))

/* What returns nothing is taken to return a pointer, which nobody reads. */
#define ROUTINES(EACH)                                                                             \
    COPY(EACH, memcpy) COPY(EACH, memmove) COPY(EACH, mempcpy)                                     \
    EACH(void *, bcopy, (void *from, void *to, size_t n), (from, to, n),                           \
         READS(from, n); WRITES(to, n))                                                            \
    EACH(void *, memset, (void *to, int byte, size_t n), (to, byte, n), WRITES(to, n))             \
    EACH(void *, bzero, (void *to, size_t n), (to, n), WRITES(to, n))                              \
    EACH(int, memcmp, (void *a, void *b, size_t n), (a, b, n), READS(a, n); READS(b, n))           \
    EACH(char *, strcpy, (char *to, char *from), (to, from), READS_TEXT(from); WRITES(to, 1))      \
    EACH(char *, stpcpy, (char *to, char *from), (to, from), READS_TEXT(from); WRITES(to, 1))      \
    EACH(char *, strncpy, (char *to, char *from, size_t n), (to, from, n),                         \
         READS(from, n > 0); WRITES(to, n))                                                        \
    EACH(int, strcmp, (char *a, char *b), (a, b), READS_TEXT(a); READS_TEXT(b))                    \
    TEXT(EACH, size_t, strlen) TEXT(EACH, int, puts)                                               \
    EACH(int, fputs, (char *text, FILE *file), (text, file), READS_TEXT(text))                     \
    EACH(size_t, fwrite, (void *from, size_t size, size_t n, FILE *file), (from, size, n, file),   \
         READS(from, size * n))                                                                    \
    EACH(size_t, fread, (void *to, size_t size, size_t n, FILE *file), (to, size, n, file),        \
         WRITES(to, size && n))                                                                    \
    ITEMS(EACH, integer) ITEMS(EACH, real) ITEMS(EACH, complex) ITEMS(EACH, logical)               \
    ITEMS(EACH, character) ARRAY(EACH, array, NX_WRITES) ARRAY(EACH, array_write, NX_READS)
/* clang-format on */

#define DEFINE(result, name, parameters, arguments, touches)                                       \
    static hc_function original_##name;                                                            \
    static result checked_##name parameters                                                        \
    {                                                                                              \
        touches;                                                                                   \
        return ((result(*) parameters)original_##name)arguments;                                   \
    }
ROUTINES(DEFINE)

/* The strings that a format will print. */
static void read_strings(const void *caller, const char *format, va_list arguments)
{
    int types[MOST_FORMATTED];
    size_t count =
        nx_checker_is_watching() ? parse_printf_format(format, MOST_FORMATTED, types) : 0;
    va_list rest;
    va_copy(rest, arguments);
    for (size_t i = 0; i < count && i < MOST_FORMATTED; i++) {
        /* NOLINTBEGIN(bugprone-branch-clone): each takes an argument of another size */
        if (types[i] == PA_STRING) {
            nx_checker_touch_by(caller, va_arg(rest, const char *), 1, NX_READS);
        } else if (types[i] == (PA_DOUBLE | PA_FLAG_LONG_DOUBLE)) {
            (void)va_arg(rest, long double);
        } else if (types[i] == PA_DOUBLE) {
            (void)va_arg(rest, double);
        } else if (types[i] == (PA_INT | PA_FLAG_LONG_LONG)) {
            (void)va_arg(rest, long long);
        } else {
            (void)va_arg(rest, long);
        }
        /* NOLINTEND(bugprone-branch-clone) */
    }
    va_end(rest);
}

/* clang-format off */
#define FORMATS(EACH)                                                                              \
    EACH(printf, (const char *format, ...), vprintf(format, list), )                               \
    EACH(fprintf, (FILE *file, const char *format, ...), vfprintf(file, format, list), )           \
    EACH(sprintf, (char *to, const char *format, ...), vsprintf(to, format, list), WRITES(to, 1))  \
    EACH(snprintf, (char *to, size_t n, const char *format, ...), vsnprintf(to, n, format, list),  \
         WRITES(to, n > 0))
/* clang-format on */

#pragma GCC diagnostic ignored "-Wformat-nonliteral"
#define DEFINE_FORMAT(name, parameters, call, touches)                                             \
    static int checked_##name parameters                                                           \
    {                                                                                              \
        va_list list;                                                                              \
        va_start(list, format);                                                                    \
        read_strings(__builtin_return_address(0), format, list);                                   \
        touches;                                                                                   \
        int result = call;                                                                         \
        va_end(list);                                                                              \
        return result;                                                                             \
    }
FORMATS(DEFINE_FORMAT)

#define ROW(result, name, ...) {#name, (hc_function)checked_##name, &original_##name},
#define FORMAT_ROW(name, ...) {#name, (hc_function)checked_##name, NULL},
const hc_import nx_checker_imports[] = {
    {"nx_meter_sweep", (hc_function)nx_checker_sweep, NULL},
    ROUTINES(ROW) FORMATS(FORMAT_ROW){0},
};
