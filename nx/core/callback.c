#include "nx/core/callback.h"

enum {
    /* More than our frames take. Before and after `main` they are few, and need no second page. */
    USUAL_GAP_BYTES = 4096,
    FIRST_GAP_BYTES = 1024,
    OWN_FRAME_BYTES = 128
};

uintptr_t nx_call_back(hc_function routine, const uintptr_t arguments[HC_CALL_ARGUMENTS])
{
    nx_node *self = nx_self();
    char *frame = self->frame;
    uintptr_t gap = frame == self->base.stack.top ? FIRST_GAP_BYTES : USUAL_GAP_BYTES;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0) - OWN_FRAME_BYTES;
    /* A program's own threads have small stacks, and the frame may be another's. */
    bool is_placed = (uintptr_t)frame - here < gap &&
                     here - (uintptr_t)self->base.stack.base < self->base.stack.bytes;
    uintptr_t result = hc_stack_call(is_placed ? frame - gap : NULL, routine, arguments);
    self->frame = frame;
    return result;
}
