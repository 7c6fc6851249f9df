#include "hypercube/engine/mailbox.h"

#include <stdlib.h>

#include "hypercube/support/memory.h"

enum {
    HIGH_CLASS = 30,
    SYSTEM_CLASS = 31 /* in no mask */
};

typedef struct {
    uint32_t pending_classes;
    uint32_t masked_receives;
} summary;

struct hc_mailbox {
    hc_queues by_type;
    hc_queues by_class;
    hc_queues by_sender;
    hc_queues receives; /* by type; those with a mask are one queue for each node */
    uint64_t arrivals;
    summary nodes[HC_HOST + 1];
};

static uint64_t key_of(int32_t node, int32_t label)
{
    return (uint64_t)node << 32 | (uint32_t)label;
}

static int32_t class_of(int32_t type)
{
    if (type > HC_LAST_ORDINARY_TYPE) {
        return SYSTEM_CLASS;
    }
    return type < HIGH_CLASS ? type : HIGH_CLASS;
}

static uint32_t classes_of(int32_t mask)
{
    return (uint32_t)mask & ~(1U << SYSTEM_CLASS);
}

bool hc_selector_admits(int32_t selector, int32_t type)
{
    return selector >= 0 ? selector == type : classes_of(selector) >> class_of(type) & 1;
}

/* Only the host runs several processes, so only it minds the pid that a message is sent to. */
static bool parties_agree(const hc_record *receive, const hc_record *send)
{
    return (receive->peer == HC_ANY || receive->peer == send->node) &&
           (receive->peer_pid == HC_ANY || receive->peer_pid == send->pid) &&
           (receive->node != HC_HOST || send->peer_pid == HC_ANY || send->peer_pid == receive->pid);
}

hc_mailbox *hc_mailbox_create(void)
{
    hc_mailbox *self = hc_allocate(1, sizeof *self);
    hc_queues_init(&self->by_type);
    hc_queues_init(&self->by_class);
    hc_queues_init(&self->by_sender);
    hc_queues_init(&self->receives);
    return self;
}

void hc_mailbox_destroy(hc_mailbox *self)
{
    if (self) {
        hc_queues_free(&self->by_type);
        hc_queues_free(&self->by_class);
        hc_queues_free(&self->by_sender);
        hc_queues_free(&self->receives);
        free(self);
    }
}

void hc_mailbox_add_message(hc_mailbox *self, hc_message *message)
{
    int32_t node = message->transfer.to;
    int32_t type = message->send->record.type;
    message->rank = self->arrivals++;
    hc_queues_append(&self->by_type, key_of(node, type), &message->by_type);
    hc_queues_append(&self->by_class, key_of(node, class_of(type)), &message->by_class);
    hc_queues_append(&self->by_sender, key_of(node, message->send->record.node),
                     &message->by_sender);
    self->nodes[node].pending_classes |= 1U << class_of(type);
}

void hc_mailbox_remove_message(hc_mailbox *self, hc_message *message)
{
    if (message->by_class.next == &message->by_class) {
        self->nodes[message->transfer.to].pending_classes &=
            ~(1U << class_of(message->send->record.type));
    }
    hc_queues_remove(&self->by_type, &message->by_type);
    hc_queues_remove(&self->by_class, &message->by_class);
    hc_queues_remove(&self->by_sender, &message->by_sender);
}

static bool selects(const hc_record *receive, const hc_record *send)
{
    return hc_selector_admits(receive->type, send->type) && parties_agree(receive, send);
}

/* `offset` says which of a message's links the queue is made of. The queue of a named sender is
 * searched in step with it, so that many messages from others cost nothing. */
static hc_message *first_agreeing(const hc_mailbox *self, hc_link *link, size_t offset,
                                  const hc_record *receive)
{
    bool names_sender = link && receive->peer != HC_ANY;
    hc_link *other = names_sender
                         ? hc_queues_first(&self->by_sender, key_of(receive->node, receive->peer))
                         : NULL;
    for (; link && (other || !names_sender); link = hc_link_next(link)) {
        hc_message *message = (hc_message *)(void *)((char *)link - offset);
        if (parties_agree(receive, &message->send->record)) {
            return message;
        }
        if (other) {
            message = HC_OWNER(other, hc_message, by_sender);
            if (selects(receive, &message->send->record)) {
                return message;
            }
            other = hc_link_next(other);
        }
    }
    return NULL;
}

hc_message *hc_mailbox_find_message(const hc_mailbox *self, const hc_record *receive)
{
    uint32_t pending = self->nodes[receive->node].pending_classes;
    if (!pending) {
        return NULL;
    }
    if (receive->type >= 0) {
        return first_agreeing(self,
                              hc_queues_first(&self->by_type, key_of(receive->node, receive->type)),
                              offsetof(hc_message, by_type), receive);
    }
    hc_message *earliest = NULL;
    for (uint32_t left = pending & classes_of(receive->type); left; left &= left - 1) {
        uint64_t key = key_of(receive->node, __builtin_ctz(left));
        hc_message *found = first_agreeing(self, hc_queues_first(&self->by_class, key),
                                           offsetof(hc_message, by_class), receive);
        if (found && (!earliest || found->rank < earliest->rank)) {
            earliest = found;
        }
    }
    return earliest;
}

static int compare_ranks(const void *a, const void *b)
{
    return (*(hc_message *const *)a)->rank < (*(hc_message *const *)b)->rank ? -1 : 1;
}

hc_message **hc_mailbox_list(const hc_mailbox *self, int32_t node, size_t *count)
{
    hc_message **list = hc_grow(NULL, 0, sizeof *list);
    *count = 0;
    for (uint32_t left = self->nodes[node].pending_classes; left; left &= left - 1) {
        hc_link *link = hc_queues_first(&self->by_class, key_of(node, __builtin_ctz(left)));
        for (; link; link = hc_link_next(link)) {
            list = hc_grow(list, *count, sizeof *list);
            list[(*count)++] = HC_OWNER(link, hc_message, by_class);
        }
    }
    qsort(list, *count, sizeof *list, compare_ranks);
    return list;
}

void hc_mailbox_add_receive(hc_mailbox *self, hc_request *receive)
{
    const hc_record *record = &receive->record;
    self->nodes[record->node].masked_receives += record->type < 0;
    hc_queues_append(&self->receives,
                     key_of(record->node, record->type < 0 ? HC_ANY : record->type),
                     &receive->by_selector);
}

void hc_mailbox_remove_receive(hc_mailbox *self, hc_request *receive)
{
    self->nodes[receive->record.node].masked_receives -= receive->record.type < 0;
    hc_queues_remove(&self->receives, &receive->by_selector);
}

static hc_request *first_selecting(const hc_mailbox *self, uint64_t key, const hc_record *send)
{
    for (hc_link *link = hc_queues_first(&self->receives, key); link; link = hc_link_next(link)) {
        hc_request *receive = HC_OWNER(link, hc_request, by_selector);
        if (selects(&receive->record, send)) {
            return receive;
        }
    }
    return NULL;
}

hc_request *hc_mailbox_find_receive(const hc_mailbox *self, const hc_message *message)
{
    const hc_record *send = &message->send->record;
    int32_t node = message->transfer.to;
    hc_request *exact = first_selecting(self, key_of(node, send->type), send);
    if (!self->nodes[node].masked_receives) {
        return exact;
    }
    hc_request *masked = first_selecting(self, key_of(node, HC_ANY), send);
    return exact && (!masked || exact->record.time < masked->record.time) ? exact : masked;
}
