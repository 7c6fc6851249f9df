/* Names that period programs use and that today's libraries lack. Each node has its own copy. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ERROR_COUNT = 132
};

__attribute__((weak)) long msginfo[8];

const int sys_nerr = ERROR_COUNT;
const char *sys_errlist[ERROR_COUNT];

__attribute__((constructor)) static void list_errors(void)
{
    for (int number = 0; number < ERROR_COUNT; number++) {
        sys_errlist[number] = strerror(number);
    }
}

__attribute__((weak)) void cfree(void *memory);

void cfree(void *memory)
{
    free(memory);
}

/* What vfprintf was called before ANSI C. */
__attribute__((weak, format(printf, 1, 0))) int _doprnt(const char *format, va_list arguments,
                                                        FILE *file);

int _doprnt(const char *format, va_list arguments, FILE *file)
{
    return vfprintf(file, format, arguments);
}

/* stdin, stdout and stderr were constants. Where one initialises an object, nxcc has put its
 * address there, and a call of this after it. */
int nx_settle_streams(void *object, size_t bytes);

int nx_settle_streams(void *object, size_t bytes)
{
    FILE **places = object;
    for (size_t i = 0; i < bytes / sizeof(void *); i++) {
        void *held = places[i];
        if (held == &stdin || held == &stdout || held == &stderr) {
            places[i] = *(FILE **)held;
        }
    }
    return 0;
}
