/* Wide output, which the C library does not offer on streams such as a node's. */
#include <stdarg.h>
#include <wchar.h>

#include "nx/process/process.h"

NX_LIBC(int, fputws, (const wchar_t *text, FILE *file))
{
    return fprintf(file, "%ls", text);
}

NX_LIBC(wint_t, fputwc, (wchar_t letter, FILE *file))
{
    return fprintf(file, "%lc", (wint_t)letter) < 0 ? WEOF : (wint_t)letter;
}

NX_LIBC(wint_t, putwchar, (wchar_t letter))
{
    return nx_libc_fputwc(letter, stdout);
}

NX_LIBC(int, vfwprintf, (FILE * file, const wchar_t *format, va_list arguments))
{
    wchar_t *text = NULL;
    size_t length = 0;
    FILE *memory = open_wmemstream(&text, &length);
    int count = memory ? vfwprintf(memory, format, arguments) : -1;
    if (memory && fclose(memory) == 0 && count >= 0 && nx_libc_fputws(text, file) < 0) {
        count = -1;
    }
    free(text);
    return count;
}

NX_LIBC(int, vwprintf, (const wchar_t *format, va_list arguments))
{
    return nx_libc_vfwprintf(stdout, format, arguments);
}

#define DEFINE_PRINT(name, target, ...)                                                            \
    NX_LIBC(int, name, (__VA_ARGS__, ...))                                                         \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        int count = nx_libc_vfwprintf(target, format, arguments);                                  \
        va_end(arguments);                                                                         \
        return count;                                                                              \
    }
#define FLAG __attribute__((unused)) int flag
DEFINE_PRINT(wprintf, stdout, const wchar_t *format)
DEFINE_PRINT(fwprintf, file, FILE *file, const wchar_t *format)
DEFINE_PRINT(__wprintf_chk, stdout, FLAG, const wchar_t *format)
DEFINE_PRINT(__fwprintf_chk, file, FILE *file, FLAG, const wchar_t *format)

NX_LIBC(int, __vfwprintf_chk, (FILE * file, FLAG, const wchar_t *format, va_list arguments))
{
    return nx_libc_vfwprintf(file, format, arguments);
}

NX_LIBC(int, __vwprintf_chk, (FLAG, const wchar_t *format, va_list arguments))
{
    return nx_libc_vfwprintf(stdout, format, arguments);
}
