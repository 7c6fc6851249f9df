#include "nx/calls/ids.h"

#include <nx.h>

#include "nx/checker/checker.h"
#include "nx/core/call.h"
#include "nx/core/handlers.h"

int32_t nx_id_publish(int32_t id)
{
    if (id >= 0) {
        nx_ticket_of(id)->is_public = true;
        nx_ticket_of(id)->last_merged = id;
    }
    return id;
}

__attribute__((cold, noinline)) static void refuse_id(int32_t id)
{
    if (nx_is_checked()) {
        nx_checker_unknown_id(id);
    }
    nx_refuse(EINVAL, "%d is not the id of a transfer in progress; each id is freed when it ends",
              id);
}

static inline bool is_held(int32_t id)
{
    if (id >= 0 && id < nx_self()->ticket_count && nx_ticket_of(id)->is_public) {
        return true;
    }
    refuse_id(id);
    return false;
}

/* The next ticket that shares a public id, or -1. */
static int32_t next_merged(int32_t id)
{
    return nx_ticket_of(id)->merged - 1;
}

void nx_describe(const nx_envelope *message, void *info, size_t info_bytes)
{
    nx_self()->info = *message;
    if (!info || !info_bytes) {
        return;
    }
    long fields[] = {message->type, message->count, nx_number_of(message->node), message->pid};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        nx_set_element(info, info_bytes, i, fields[i]);
    }
}

int32_t nx_id_finish(int32_t id)
{
    nx_envelope message;
    int32_t result = nx_message_wait(id, &message);
    const nx_ticket *ticket = nx_ticket_of(id);
    if (ticket->purpose == HC_RECEIVING) {
        nx_describe(&message, ticket->info, ticket->info_bytes);
    }
    return result;
}

int32_t nx_id_wait(long id)
{
    if (!is_held(nx_word(id))) {
        return -1;
    }
    nx_ticket_of(nx_word(id))->is_public = false;
    int32_t result = 0;
    for (int32_t each = nx_word(id), next = 0; each >= 0; each = next) {
        next = next_merged(each);
        result = nx_id_finish(each) < 0 ? -1 : result;
        if (nx_is_checked()) {
            nx_checker_waited(each);
        }
    }
    return result;
}

static bool is_delivered(int32_t id)
{
    while (id >= 0 && nx_ticket_of(id)->state != NX_TICKET_OPEN) {
        id = next_merged(id);
    }
    return id < 0;
}

int32_t nx_id_poll(long id)
{
    nx_handlers_run_for_poll();
    if (!is_held(nx_word(id))) {
        return -1;
    }
    nx_spend_on(HC_SPAN_POLL, hc_setup.machine.poll_time);
    if (!is_delivered(nx_word(id))) {
        nx_catch_up();
    }
    if (is_delivered(nx_word(id))) {
        return nx_id_wait(id) < 0 ? -1 : 1;
    }
    if (nx_is_checked()) {
        for (int32_t each = nx_word(id); each >= 0; each = next_merged(each)) {
            nx_checker_polled(each);
        }
    }
    nx_tickets_land(HC_NO_TICKET);
    nx_note_vain_poll();
    return 0;
}

int32_t nx_id_merge(long id1, long id2)
{
    int32_t first = nx_word(id1);
    int32_t second = nx_word(id2);
    if (!is_held(first) || !is_held(second)) {
        return -1;
    }
    if (first != second) {
        nx_ticket *head = nx_ticket_of(first);
        nx_ticket_of(head->last_merged)->merged = second + 1;
        head->last_merged = nx_ticket_of(second)->last_merged;
        nx_ticket_of(second)->is_public = false;
    }
    return first;
}

/* An ignored receive lands as a handler would run, since the program may watch its buffer. */
static bool let_go(int32_t id, bool cancel)
{
    nx_ticket *ticket = nx_ticket_of(id);
    ticket->is_public = ticket->watched = false;
    if (ticket->state == NX_TICKET_OPEN && ticket->purpose == HC_RECEIVING && cancel) {
        nx_ask(&(hc_record){.kind = HC_CANCEL, .value = id}, NULL, NULL);
        nx_ticket_close(id);
    } else if (ticket->state == NX_TICKET_OPEN) {
        ticket->ignored = true;
        ticket->interrupts = ticket->purpose == HC_RECEIVING;
        ticket->site = hc_running->site;
        nx_self()->armed += ticket->interrupts;
        if (ticket->interrupts) {
            hc_running->hides_traps = true;
            hc_running->trap_horizon = hc_running->horizon;
        }
        nx_set_budget();
    } else {
        nx_ticket_close(id);
        return cancel || nx_message_fits(ticket);
    }
    return true;
}

static int32_t let_all_go(long id, bool cancel)
{
    if (!is_held(nx_word(id))) {
        return -1;
    }
    nx_spend(hc_setup.machine.post_time);
    int32_t result = 0;
    for (int32_t each = nx_word(id), next = 0; each >= 0; each = next) {
        next = next_merged(each);
        nx_ticket_of(each)->watched = false;
        if (nx_is_checked()) {
            nx_checker_let_go(each);
        }
        nx_catch_up();
        nx_tickets_land(HC_NO_TICKET);
        result = let_go(each, cancel) ? result : -1;
    }
    return result;
}

NX_DEFINE_VOID(msgwait, (long id), nx_id_wait(id))
NX_DEFINE(msgdone, (long id), nx_id_poll(id))
NX_DEFINE_VOID(msgcancel, (long id), let_all_go(id, true))
NX_DEFINE_VOID(msgignore, (long id), let_all_go(id, false))

/* -1 stands for no id, so it is not always an error here. */
static bool are_none(long id1, long id2)
{
    return nx_word(id1) == -1 && nx_word(id2) == -1;
}

static int32_t merge_some(long id1, long id2)
{
    return nx_id_merge(nx_word(id1) == -1 ? id2 : id1, nx_word(id2) == -1 ? id1 : id2);
}

/* clang-format off */
NX_DEFINE_TWIN(_msgmerge, msgmerge, (long id1, long id2),
               are_none(id1, id2) ? -1 : merge_some(id1, id2))
NX_DEFINE_TWIN(msgmerge, msgmerge, (long id1, long id2),
               are_none(id1, id2) ? -1 : nx_checked(merge_some(id1, id2)))
/* clang-format on */
