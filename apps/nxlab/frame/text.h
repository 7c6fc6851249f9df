/* Text made from formats, and text made safe for where it goes. Callers free what they get. */
#ifndef LAB_TEXT_H
#define LAB_TEXT_H

#include <stdarg.h>
#include <stdio.h>

#include "hypercube/support/memory.h"

/* What a name that is part of a key or of a file's name may be made of. */
#define LAB_NAME_SIGNS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

/* In a function whose last named parameter is `format`: sets `text` to the formatted string. */
#define LAB_FORMAT(text, format)                                                                   \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        (text) = hc_vformat(format, arguments);                                                    \
        va_end(arguments);                                                                         \
    } while (0)

/* Adds to the end of `*text`, which may start null. */
__attribute__((format(printf, 2, 3))) void lab_append(char **text, const char *format, ...);

/* The words, which end with null, as they would be typed at a shell. */
char *lab_command_line(char *const *words);

/* "512 us", "3.21 ms", "12.0 s". */
char *lab_seconds_text(double seconds);

/* "8", "100", "16K", "1M". */
char *lab_bytes_text(double bytes);

/* As one field, which a spreadsheet will not take for a formula. */
void lab_write_csv(FILE *stream, const char *text);

#endif
