/* The Concurrent File System: its four modes of sharing a file pointer, and its time.
 *
 * Data moves at once, in the node's turn. The time that the disks would take is paid after. */
#ifndef NX_CFS_H
#define NX_CFS_H

#include "nx/process/descriptors.h"

typedef enum {
    NX_MODE_OWN,     /* a pointer for each node */
    NX_MODE_ARRIVAL, /* one pointer, taken in order of arrival */
    NX_MODE_ORDERED, /* one pointer, taken by all nodes together in node order */
    NX_MODE_RECORDS, /* equal records, dealt to the nodes in turn */
    NX_MODE_COUNT
} nx_io_mode;

/* As read or write, but it does not wait: `*id` is a ticket that lands when the disks are done. */
ssize_t nx_cfs_start(int number, void *buffer, size_t bytes, bool writing, int32_t *id);

ssize_t nx_cfs_transfer(int number, void *buffer, size_t bytes, bool writing);

/* As lseek. */
off64_t nx_cfs_seek(int number, off64_t offset, int whence);

/* Every node calls it. Returns 0, or -1 after nx_refuse. */
int32_t nx_cfs_set_mode(nx_descriptor *descriptor, nx_io_mode mode);

#endif
