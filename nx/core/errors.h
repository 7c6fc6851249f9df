/* Where a call was made, why it is refused, and warnings. */
#ifndef NX_ERRORS_H
#define NX_ERRORS_H

#include <errno.h>

#include "nx/core/callback.h"

/* Notes the source of the current call, if `return_address` lies in the program. A binding that
 * goes through the C calls notes its own caller first. */
static inline void nx_note_site(const void *return_address)
{
    if (nx_is_programs(return_address)) {
        hc_running->site = (uint32_t)((const char *)return_address - 1 - hc_running->copy.base);
    }
}

#define NX_NOTE_CALLER() (NX_NOTE_FRAME(), nx_note_site(__builtin_return_address(0)))

/* Sets errno, keeps the reason, and returns -1. */
__attribute__((format(printf, 2, 3), cold)) int32_t nx_refuse(int error_number, const char *format,
                                                              ...);

/* Ends the node with the reason for the last refusal. */
noreturn void nx_fail(void);

static inline long nx_checked(long result)
{
    if (result == -1) {
        nx_fail();
    }
    return result;
}

typedef enum {
    NX_WARN_CHANGED_BUFFER,
    NX_WARN_MEMORY,
    NX_WARN_OVERRUN,
    NX_WARN_OPEN_FILES,
    NX_WARN_NO_CFS
} nx_warning;

/* Tells the user, once for each node. The text continues "node 3 ...". */
__attribute__((format(printf, 2, 3), cold)) void nx_warn(nx_warning warning, const char *format,
                                                         ...);

#endif
