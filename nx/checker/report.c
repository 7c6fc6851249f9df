#include "nx/checker/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "hypercube/support/memory.h"
#include "hypercube/support/random.h"
#include "nx/checker/checker.h"
#include "nx/core/errors.h"

nx_place_in_code nx_checker_place_of(const void *return_address)
{
    uint32_t site = hc_running->site;
    nx_note_site(return_address);
    nx_place_in_code place = nx_checker_this_call();
    hc_running->site = site;
    return place;
}

/* The picosecond that a request takes is given back. */
static void tell(hc_record record, uint32_t site, const char *text)
{
    if (hc_running->forked) {
        return;
    }
    uint32_t own_site = hc_running->site;
    hc_running->site = site;
    record.kind = HC_WARN;
    record.ticket = HC_NO_TICKET;
    record.payload_bytes = (uint32_t)strlen(text);
    nx_meter_budget++;
    hc_node_request(&record, text);
    hc_running->site = own_site;
}

static bool is_news(nx_checker *self, uint64_t hash)
{
    for (size_t i = 0; i < self->reported_count; i++) {
        if (self->reported[i] == hash) {
            return false;
        }
    }
    if (self->reported_count == NX_MOST_MISTAKES) {
        return false;
    }
    self->reported = hc_grow(self->reported, self->reported_count, sizeof hash);
    self->reported[self->reported_count++] = hash;
    return true;
}

void nx_checker_report(nx_place_in_code place, uint32_t other_site, const char *format, ...)
{
    int error_number = errno;
    uint64_t hash = hc_random_mix((uintptr_t)format, (uint64_t)place.site << 32 | other_site);
    if (is_news(nx_self()->checker, hc_random_mix(hash, (uint32_t)place.lines_on))) {
        char text[256];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        tell((hc_record){.flags = HC_MISTAKE, .type = place.lines_on, .value = other_site},
             place.site, text);
    }
    errno = error_number;
}

void nx_checker_global(int32_t bytes, uint64_t detail)
{
    if (hc_running->address != HC_HOST) {
        tell((hc_record){.flags = HC_GLOBAL,
                         .type = (int32_t)++nx_self()->checker->global_operations,
                         .peer = hc_running->cube_nodes,
                         .length = bytes,
                         .value = (int64_t)detail},
             hc_running->site, hc_running->call);
    }
}
