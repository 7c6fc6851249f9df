/* Wide output, which the C library does not offer on streams such as a node's. */
#include <stdarg.h>
#include <wchar.h>

#include "nx/process/process.h"

static int node_fputws(const wchar_t *text, FILE *file)
{
    return fprintf(file, "%ls", text);
}

static wint_t node_fputwc(wchar_t letter, FILE *file)
{
    return fprintf(file, "%lc", (wint_t)letter) < 0 ? WEOF : (wint_t)letter;
}

static wint_t node_putwchar(wchar_t letter)
{
    return node_fputwc(letter, stdout);
}

static int node_vfwprintf(FILE *file, const wchar_t *format, va_list arguments)
{
    wchar_t *text = NULL;
    size_t length = 0;
    FILE *memory = open_wmemstream(&text, &length);
    int count = memory ? vfwprintf(memory, format, arguments) : -1;
    if (memory && fclose(memory) == 0 && count >= 0 && node_fputws(text, file) < 0) {
        count = -1;
    }
    free(text);
    return count;
}

static int node_vwprintf(const wchar_t *format, va_list arguments)
{
    return node_vfwprintf(stdout, format, arguments);
}

#define DEFINE_PRINT(name, target, ...)                                                            \
    static int node_##name(__VA_ARGS__, ...)                                                       \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        int count = node_vfwprintf(target, format, arguments);                                     \
        va_end(arguments);                                                                         \
        return count;                                                                              \
    }
#define FLAG __attribute__((unused)) int flag
DEFINE_PRINT(wprintf, stdout, const wchar_t *format)
DEFINE_PRINT(fwprintf, file, FILE *file, const wchar_t *format)
DEFINE_PRINT(__wprintf_chk, stdout, FLAG, const wchar_t *format)
DEFINE_PRINT(__fwprintf_chk, file, FILE *file, FLAG, const wchar_t *format)

static int node___vfwprintf_chk(FILE *file, FLAG, const wchar_t *format, va_list arguments)
{
    return node_vfwprintf(file, format, arguments);
}

static int node___vwprintf_chk(FLAG, const wchar_t *format, va_list arguments)
{
    return node_vfwprintf(stdout, format, arguments);
}

const hc_import nx_wide_imports[] = {
    NX_REPLACE(fputws, node_fputws),
    NX_REPLACE(fputwc, node_fputwc),
    NX_REPLACE(putwc, node_fputwc),
    NX_REPLACE(putwchar, node_putwchar),
    NX_REPLACE(wprintf, node_wprintf),
    NX_REPLACE(fwprintf, node_fwprintf),
    NX_REPLACE(vwprintf, node_vwprintf),
    NX_REPLACE(vfwprintf, node_vfwprintf),
    NX_REPLACE(__wprintf_chk, node___wprintf_chk),
    NX_REPLACE(__fwprintf_chk, node___fwprintf_chk),
    NX_REPLACE(__vwprintf_chk, node___vwprintf_chk),
    NX_REPLACE(__vfwprintf_chk, node___vfwprintf_chk),
    {0},
};
