/* Checks of what programs pass. Each returns false after nx_refuse. */
#ifndef NX_ARGUMENTS_H
#define NX_ARGUMENTS_H

#include "nx/core/errors.h"

/* A node's number, the host's, or -1 for HC_ANY. */
bool nx_check_node(long node, int32_t *address);

/* `count` items of `item_bytes` each, which a message must be able to hold. */
bool nx_check_buffer(const void *buffer, long count, size_t item_bytes);

/* `what` names it, as "the handler". */
static inline bool nx_check_pointer(bool is_given, const char *what)
{
    if (!is_given) {
        nx_refuse(EFAULT, "%s is a null pointer", what);
    }
    return is_given;
}

bool nx_check_selector(long typesel);

bool nx_check_send(nx_envelope *envelope, long type, const void *buf, long len, long node,
                   long pid);
bool nx_check_receive(nx_envelope *selection, long typesel, const void *buf, long len, long nodesel,
                      long pidsel);

#endif
