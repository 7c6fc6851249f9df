/* The ids that asynchronous calls give to programs, and the description of the last message. */
#ifndef NX_IDS_H
#define NX_IDS_H

#include "nx/core/messages.h"

/* Hands a ticket's id to the program. Passes -1 through. */
int32_t nx_id_publish(int32_t id);

/* These refuse an id that the program does not hold. */
int32_t nx_id_wait(long id);
int32_t nx_id_poll(long id);
int32_t nx_id_merge(long id1, long id2);

/* Waits for one ticket; if it is a receive, describes its message. Returns the length. */
int32_t nx_id_finish(int32_t id);

/* Sets what the info calls return, or else `info`, an array of elements `info_bytes` wide. */
void nx_describe(const nx_envelope *message, void *info, size_t info_bytes);

#endif
