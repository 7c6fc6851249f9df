#include "nx/core/errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "hypercube/support/hints.h"

static hc_error refusal;

HC_APART int32_t nx_refuse(int error_number, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(refusal.text, sizeof refusal.text, format, arguments);
    va_end(arguments);
    errno = error_number;
    return -1;
}

HC_APART void nx_fail(void)
{
    char text[sizeof refusal.text + 2 * HC_CALL_NAME_BYTES];
    snprintf(text, sizeof text, "failed in %s: %s", hc_running->call, refusal.text);
    hc_node_end(HC_REFUSED, 1, text);
}

void nx_warn(nx_warning warning, const char *format, ...)
{
    nx_node *self = nx_self();
    if (self->warned >> warning & 1 || self->base.forked) {
        return;
    }
    self->warned |= 1U << warning;
    /* The checker says it better. The request would have taken a picosecond. */
    if (hc_setup.checking && warning == NX_WARN_CHANGED_BUFFER) {
        nx_meter_budget--;
        return;
    }
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    hc_node_request(&(hc_record){.kind = HC_WARN,
                                 .ticket = HC_NO_TICKET,
                                 .payload_bytes = (uint32_t)strlen(text)},
                    text);
}
