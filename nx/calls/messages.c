/* The calls that send, receive and probe. */
#include "hypercube/support/hints.h"
#include "nx/calls/arguments.h"
#include "nx/calls/ids.h"
#include "nx/calls/narrow.h"
#include "nx/checker/checker.h"
#include "nx/core/call.h"
#include "nx/core/handlers.h"

HC_APART HC_FLAT static int32_t start_send(long type, const void *buf, long len, long node,
                                           long pid, uint16_t flags)
{
    nx_envelope envelope;
    return nx_check_send(&envelope, type, buf, len, node, pid)
               ? nx_message_send(envelope, buf, flags)
               : -1;
}

HC_APART HC_FLAT static int32_t start_receive(long typesel, void *buf, long len, long nodesel,
                                              long pidsel, uint16_t flags)
{
    nx_envelope selection;
    return nx_check_receive(&selection, typesel, buf, len, nodesel, pidsel)
               ? nx_message_post(selection, buf, flags)
               : -1;
}

static int32_t finished(int32_t id)
{
    return id < 0 ? -1 : nx_id_finish(id);
}

static int32_t published(int32_t id, const void *buf)
{
    if (nx_is_checked() && id >= 0) {
        nx_checker_started(id, buf);
    }
    return nx_id_publish(id);
}

static int32_t watched(int32_t id, const void *buf)
{
    if (id >= 0) {
        nx_ticket_watch(id, buf);
    }
    return id;
}

static int32_t described_in(int32_t id, void *info, uint8_t info_bytes)
{
    if (id >= 0) {
        nx_ticket_of(id)->info = info;
        nx_ticket_of(id)->info_bytes = info_bytes;
    }
    return id;
}

typedef enum {
    WAITING,
    BY_ID,
    BY_HANDLER,
    BY_FORTRAN_HANDLER
} manner;

static bool check_handler(hc_function proc)
{
    return nx_check_pointer(proc != NULL, "the handler");
}

static int32_t handled_by(int32_t id, hc_function proc, long parameter, manner how)
{
    if (id >= 0) {
        nx_ticket_of(id)->handler = (nx_handler_function *)proc;
        nx_ticket_of(id)->parameter = parameter;
        nx_ticket_of(id)->by_reference = how == BY_FORTRAN_HANDLER;
        nx_ticket_of(id)->site = hc_running->site;
    }
    return id;
}

/* The receive is posted first, so that a reply of a force type finds it. */
static int32_t send_and_receive(long type, const void *sbuf, long slen, long node, long pid,
                                long typesel, void *rbuf, long rlen, manner how, hc_function proc)
{
    nx_envelope envelope;
    nx_envelope selection;
    if (!nx_check_send(&envelope, type, sbuf, slen, node, pid) ||
        !nx_check_receive(&selection, typesel, rbuf, rlen, HC_ANY, HC_ANY) ||
        (how >= BY_HANDLER && !check_handler(proc))) {
        return -1;
    }
    int32_t receive = nx_message_post(selection, rbuf, how >= BY_HANDLER ? HC_INTERRUPTS : 0);
    int32_t send = nx_message_send(envelope, sbuf, 0);
    if (how >= BY_HANDLER) {
        nx_ticket_of(send)->ignored = true;
        return handled_by(receive, proc, 0, how);
    }
    if (how == BY_ID) {
        published(receive, rbuf);
        return nx_id_merge(published(send, sbuf), receive);
    }
    nx_id_finish(send);
    return nx_id_finish(receive);
}

static int32_t probe(long typesel, long nodesel, long pidsel, bool wait, void *info,
                     size_t info_bytes)
{
    nx_envelope selection;
    nx_envelope message;
    if (!nx_check_receive(&selection, typesel, NULL, 0, nodesel, pidsel)) {
        return -1;
    }
    nx_handlers_run_for_poll();
    nx_spend_on(HC_SPAN_POLL, hc_setup.machine.poll_time);
    if (wait) {
        nx_message_await(selection, &message);
    } else if (!nx_message_probe(selection, &message)) {
        nx_note_vain_poll();
        return 0;
    }
    nx_describe(&message, info, info_bytes);
    return 1;
}

static int32_t flush(long typesel, long node, long pid)
{
    hc_record request = {.kind = HC_FLUSH,
                         .ticket = HC_NO_TICKET,
                         .type = nx_word(typesel),
                         .peer_pid = nx_word(pid)};
    if (!nx_check_selector(typesel) || !nx_check_node(node, &request.peer)) {
        return -1;
    }
    nx_spend_on_sending();
    nx_request(&request, NULL);
    return 0;
}

/* A list with one bad node sends nothing. */
static int32_t send_to_each(long type, const void *x, long len, const void *nodes, size_t width,
                            long n)
{
    if (!nx_check_buffer(nodes, n, width)) {
        return -1;
    }
    nx_envelope envelope;
    for (size_t i = 0; i < (size_t)nx_word(n); i++) {
        if (!nx_check_send(&envelope, type, x, len, nx_element(nodes, width, i), 0)) {
            return -1;
        }
    }
    for (size_t i = 0; i < (size_t)nx_word(n); i++) {
        finished(start_send(type, x, len, nx_element(nodes, width, i), 0, 0));
    }
    return 0;
}

static int32_t mask(long state)
{
    nx_node *self = nx_self();
    bool was_masked = self->masked;
    self->masked = nx_word(state) != 0;
    if (self->masked && !was_masked) {
        nx_handlers_defer();
    } else if (was_masked && !self->masked) {
        nx_handlers_allow();
        nx_handlers_run();
    }
    return was_masked;
}

/* clang-format off */
#define SEND long type, const void *buf, long len, long node, long pid
#define RECEIVE long typesel, void *buf, long len
#define REPLY long typesel, void *rbuf, long rlen
#define BOTH type, buf, len, node, pid, typesel, rbuf, rlen
#define SELECT long nodesel, long ptypesel
#define RECEIVE_SELECTED described_in(start_receive(typesel, buf, len, nodesel, ptypesel, 0), \
                                      info, sizeof *info)

NX_DEFINE_VOID(csend, (SEND), finished(start_send(type, buf, len, node, pid, 0)))
NX_DEFINE(isend, (SEND), published(watched(start_send(type, buf, len, node, pid, 0), buf), buf))

NX_DEFINE_VOID(crecv, (RECEIVE), finished(start_receive(typesel, buf, len, HC_ANY, HC_ANY, 0)))
NX_DEFINE(irecv, (RECEIVE), published(start_receive(typesel, buf, len, HC_ANY, HC_ANY, 0), buf))

NX_DEFINE(csendrecv, (SEND, REPLY), send_and_receive(BOTH, WAITING, NULL))
NX_DEFINE(isendrecv, (SEND, REPLY), send_and_receive(BOTH, BY_ID, NULL))

NX_DEFINE_VOID(cprobe, (long typesel), probe(typesel, HC_ANY, HC_ANY, true, NULL, 0))
NX_DEFINE(iprobe, (long typesel), probe(typesel, HC_ANY, HC_ANY, false, NULL, 0))
NX_DEFINE_VOID(flushmsg, (long typesel, long node, long pid), flush(typesel, node, pid))
NX_DEFINE(masktrap, (long state), mask(state))

#define HANDLED(start, hparam, how) \
    (check_handler((hc_function)proc) ? handled_by(start, (hc_function)proc, hparam, how) : -1)
#define DEFINE_WITH_HANDLERS(DEFINE, how)                                                          \
    DEFINE(hsend, (SEND, nx_handler proc),                                                         \
           HANDLED(start_send(type, buf, len, node, pid, HC_INTERRUPTS), 0, how))                  \
    DEFINE(hsendx, (SEND, nx_xhandler proc, long hparam),                                          \
           HANDLED(start_send(type, buf, len, node, pid, HC_INTERRUPTS), hparam, how))             \
    DEFINE(hrecv, (RECEIVE, nx_handler proc),                                                      \
           HANDLED(start_receive(typesel, buf, len, HC_ANY, HC_ANY, HC_INTERRUPTS), 0, how))       \
    DEFINE(hrecvx, (RECEIVE, SELECT, nx_xhandler proc, long hparam),                               \
           HANDLED(start_receive(typesel, buf, len, nodesel, ptypesel, HC_INTERRUPTS), hparam,     \
                   how))                                                                           \
    DEFINE(hsendrecv, (SEND, REPLY, nx_handler proc),                                              \
           send_and_receive(BOTH, how, (hc_function)proc))

DEFINE_WITH_HANDLERS(NX_DEFINE_VOID, BY_HANDLER)
DEFINE_WITH_HANDLERS(NX_DEFINE_NARROW_VOID, BY_FORTRAN_HANDLER)

/* These come in two widths. */
#define DEFINE_WITH_ARRAYS(DEFINE, DEFINE_VOID, integer)                                           \
    DEFINE_VOID(crecvx, (RECEIVE, SELECT, integer *info), finished(RECEIVE_SELECTED))              \
    DEFINE(irecvx, (RECEIVE, SELECT, integer *info), published(RECEIVE_SELECTED, buf))             \
    DEFINE_VOID(cprobex, (long typesel, SELECT, integer *info),                                    \
                probe(typesel, nodesel, ptypesel, true, info, sizeof *info))                       \
    DEFINE(iprobex, (long typesel, SELECT, integer *info),                                         \
           probe(typesel, nodesel, ptypesel, false, info, sizeof *info))                           \
    DEFINE_VOID(gsendx, (long type, const void *x, long len, const integer *nodes, long n),        \
                send_to_each(type, x, len, nodes, sizeof *nodes, n))

DEFINE_WITH_ARRAYS(NX_DEFINE, NX_DEFINE_VOID, long)
DEFINE_WITH_ARRAYS(NX_DEFINE_NARROW, NX_DEFINE_NARROW_VOID, int32_t)
/* clang-format on */
