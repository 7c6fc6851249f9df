/* Pending messages and posted receives of every node, and NX's rules for matching them.
 *
 * A selector of 0 or more is a type. A negative one is a mask of classes: types 0 to 29 are a
 * class each, and class 30 is every higher ordinary type. Matching takes constant time, but for
 * stepping over posted masks that do not fit, and for a receive that names a sender: that steps
 * over the sender's other types or the type's other senders, whichever are fewer. */
#ifndef HC_MAILBOX_H
#define HC_MAILBOX_H

#include "hypercube/engine/message.h"

typedef struct hc_mailbox hc_mailbox;

/* It owns neither messages nor receives. */
hc_mailbox *hc_mailbox_create(void);
void hc_mailbox_destroy(hc_mailbox *self);

void hc_mailbox_add_message(hc_mailbox *self, hc_message *message);
void hc_mailbox_remove_message(hc_mailbox *self, hc_message *message);

/* The earliest pending message that a receive or a probe selects, or null. */
hc_message *hc_mailbox_find_message(const hc_mailbox *self, const hc_record *receive);

/* The messages pending at `node` in order of arrival, in an array that the caller frees. */
hc_message **hc_mailbox_list(const hc_mailbox *self, int32_t node, size_t *count);

void hc_mailbox_add_receive(hc_mailbox *self, hc_request *receive);
void hc_mailbox_remove_receive(hc_mailbox *self, hc_request *receive);

/* The oldest posted receive that selects `message`, or null. */
hc_request *hc_mailbox_find_receive(const hc_mailbox *self, const hc_message *message);

bool hc_selector_admits(int32_t selector, int32_t type);

#endif
