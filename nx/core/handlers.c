#include "nx/core/handlers.h"

#include "hypercube/support/hints.h"
#include "nx/core/clock.h"
#include "nx/core/errors.h"
#include "nx/core/messages.h"
#include "nx/core/sites.h"

void nx_handlers_defer(void)
{
    nx_self()->deferrals++;
}

void nx_handlers_allow(void)
{
    nx_self()->deferrals--;
    nx_set_budget();
}

/* The unwinder asks this about call_handler's frame. What was interrupted could not catch rightly.
 */
__attribute__((used, visibility("hidden"))) void nx_handler_personality(void);

void nx_handler_personality(void)
{
    nx_abort("threw an exception out of a handler");
}

/* What was interrupted finds the node as it left it. */
__attribute__((noinline)) static void call_handler(nx_node *self, int32_t id)
{
    __asm__(".cfi_personality 0x1b, nx_handler_personality"); /* as a 4-byte relative address */
    static const char name[HC_CALL_NAME_BYTES] = "hrecv";
    const char *call = self->base.call;
    uint32_t site = self->base.site;
    nx_envelope info = self->info;
    int error_number = errno;

    nx_handler_function *handler = nx_ticket_of(id)->handler;
    long parameter = nx_ticket_of(id)->parameter;
    bool by_reference = nx_ticket_of(id)->by_reference;
    nx_envelope message;
    self->base.call = name;
    self->base.site = nx_ticket_of(id)->site;
    nx_handlers_defer();
    nx_trace(HC_SPAN_HANDLER, 0);
    nx_spend_untraced(hc_setup.machine.handler_time);
    nx_checked(nx_message_finish(id, &message));
    nx_set_budget();
    message.node = nx_number_of(message.node);
    if (by_reference) {
        NX_CALL_BACK(handler, (uintptr_t)&message.type, (uintptr_t)&message.count,
                     (uintptr_t)&message.node, (uintptr_t)&message.pid,
                     (uintptr_t) & (int32_t){(int32_t)parameter});
    } else {
        NX_CALL_BACK(handler, (uintptr_t)message.type, (uintptr_t)message.count,
                     (uintptr_t)message.node, (uintptr_t)message.pid, (uintptr_t)parameter);
    }
    nx_trace(HC_SPAN_RETURN, 0);
    nx_handlers_allow();

    errno = error_number;
    self->info = info;
    self->base.site = site;
    self->base.call = call;
}

static void close_ignored(nx_node *self, int32_t id)
{
    static const char name[HC_CALL_NAME_BYTES] = "msgignore";
    if (!nx_message_fits(nx_ticket_of(id))) {
        self->base.call = name;
        self->base.site = nx_ticket_of(id)->site;
        nx_fail();
    }
    nx_ticket_close(id);
}

HC_APART void nx_handlers_run_due(void)
{
    nx_node *self = nx_self();
    while (nx_handlers_may_run()) {
        while (hc_node_now() >= self->base.trap_horizon) {
            nx_yield_until(hc_node_now());
        }
        if (!self->due_handlers.first) {
            break;
        }
        int32_t id = self->due_handlers.first - 1;
        self->due_handlers.first = self->tickets[id].next_due;
        self->armed--;
        nx_tickets_land(id);
        if (self->tickets[id].ignored) {
            close_ignored(self, id);
        } else {
            call_handler(self, id);
        }
    }
    nx_set_budget();
}
