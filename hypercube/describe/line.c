#include "hypercube/describe/line.h"

#include <stdio.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"

void hc_line_print(void *stream, hc_line_kind kind, const char *text)
{
    static const char *const prefixes[] = {
        [HC_LINE_PLAIN] = "nxrun: ",      [HC_LINE_CAUSE] = "nxrun: ",
        [HC_LINE_DETAIL] = "  ",          [HC_LINE_WARNING] = "nxrun: warning: ",
        [HC_LINE_NOTE] = "nxrun: note: ", [HC_LINE_MISTAKE] = "nxrun: mistake: "};
    fprintf(stream, "%s%s\n", prefixes[kind], text);
}

void hc_say(const hc_reader *reader, hc_line_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = hc_vformat(format, arguments);
    va_end(arguments);
    reader->take(reader->context, kind, text);
    free(text);
}
