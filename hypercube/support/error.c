#include "hypercube/support/error.h"

#include <stdarg.h>
#include <stdio.h>

bool hc_error_set(hc_error *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->text, sizeof self->text, format, arguments);
    va_end(arguments);
    return false;
}
