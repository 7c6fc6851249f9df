/* What the checker tells nxrun. */
#ifndef NX_CHECKER_REPORT_H
#define NX_CHECKER_REPORT_H

#include "nx/checker/state.h"

/* The place of the call that returns to `return_address`, or of the latest NX call if that lies
 * outside the program. */
nx_place_in_code nx_checker_place_of(const void *return_address);

static inline nx_place_in_code nx_checker_this_call(void)
{
    return (nx_place_in_code){hc_running->site, 0};
}

/* Reports a mistake, once for each format and places. The text continues "node 3 ...". If there is
 * an `other_site`, it ends with a clause that leads to it, as "; the irecv is". */
__attribute__((format(printf, 3, 4), cold)) void
nx_checker_report(nx_place_in_code place, uint32_t other_site, const char *format, ...);

#endif
