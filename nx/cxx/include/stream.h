/* The streams of cfront 1.2, which made text of a value before they printed it. */
#ifndef NX_STREAM_H
#define NX_STREAM_H

#include <fstream.h>
#include <iomanip.h>
#include <stdarg.h>
#include <stdiostream.h>

/* The text lasts for the next 15 calls, and is cut at 1,023 characters. */
inline char *form(const char *format, ...)
{
    static char texts[16][1024];
    static unsigned calls;
    char *text = texts[calls++ % 16];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof *texts, format, arguments);
    va_end(arguments);
    return text;
}

/* clang-format off */
inline char *dec(long value, int width = 0) { return form("%*ld", width, value); }
inline char *hex(long value, int width = 0) { return form("%*lx", width, value); }
inline char *oct(long value, int width = 0) { return form("%*lo", width, value); }
inline char *chr(int letter, int width = 0) { return form("%*c", width, letter); }
inline char *str(const char *text, int width = 0) { return form("%*s", width, text); }
/* clang-format on */

#endif
