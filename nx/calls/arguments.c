#include "nx/calls/arguments.h"

#include "nx/checker/checker.h"
#include "nx/core/call.h"

bool nx_check_node(long node, int32_t *address)
{
    int32_t number = nx_word(node);
    int32_t nodes = hc_running->cube_nodes;
    if (number < HC_ANY || number > nodes) {
        nx_refuse(EINVAL, "there is no node %d; the cube has nodes 0 to %d", number, nodes - 1);
        return false;
    }
    *address = number == nodes ? HC_HOST : number;
    return true;
}

bool nx_check_buffer(const void *buffer, long count, size_t item_bytes)
{
    int64_t bytes = (int64_t)nx_word(count) * (int64_t)item_bytes;
    if (bytes < 0) {
        nx_refuse(EINVAL, "the length %d is negative", nx_word(count));
    } else if (bytes > HC_MAX_MESSAGE_BYTES) {
        nx_refuse(EMSGSIZE, "%lld bytes are more than the limit of %d MB for a message",
                  (long long)bytes, HC_MAX_MESSAGE_BYTES >> 20);
    } else if (bytes > 0 && !buffer) {
        nx_refuse(EFAULT, "the buffer is a null pointer");
    } else {
        return true;
    }
    return false;
}

static bool check_type(int32_t type)
{
    if ((type >= 0 && type <= HC_LAST_ORDINARY_TYPE) || hc_is_force_type(type)) {
        return true;
    }
    nx_refuse(EINVAL, "type %d is the system's; use 0 to %d, or a force type", type,
              HC_LAST_ORDINARY_TYPE);
    return false;
}

bool nx_check_selector(long typesel)
{
    return nx_word(typesel) < 0 || check_type(nx_word(typesel));
}

static inline bool show_checker(const void *buffer, long length, nx_use use)
{
    if (nx_is_checked()) {
        nx_checker_buffer(buffer, nx_word(length), use);
    }
    return true;
}

bool nx_check_send(nx_envelope *envelope, long type, const void *buf, long len, long node, long pid)
{
    *envelope = (nx_envelope){.type = nx_word(type), .pid = nx_word(pid), .count = nx_word(len)};
    return check_type(envelope->type) && nx_check_buffer(buf, len, 1) &&
           nx_check_node(node, &envelope->node) && show_checker(buf, len, NX_READS);
}

/* A buffer may be larger than any message can be. */
bool nx_check_receive(nx_envelope *selection, long typesel, const void *buf, long len, long nodesel,
                      long pidsel)
{
    int32_t room = nx_word(len) > HC_MAX_MESSAGE_BYTES ? HC_MAX_MESSAGE_BYTES : nx_word(len);
    *selection = (nx_envelope){.type = nx_word(typesel), .pid = nx_word(pidsel), .count = room};
    return nx_check_selector(typesel) && nx_check_buffer(buf, room, 1) &&
           nx_check_node(nodesel, &selection->node) && show_checker(buf, room, NX_MAY_WRITE);
}
