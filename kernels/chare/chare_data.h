/* The part of <chare.h> that describes a program, and makes its messages and shared blocks. */
#ifndef CHARE_DATA_H
#define CHARE_DATA_H

#include <stddef.h>

/* Names a chare from any node. It may be copied into messages, and is never given out again. */
typedef struct {
    int node;
    int slot;
    unsigned serial;
} chare_id;

/* `data` is the chare's own, zeroed at first. The entry owns `message`: it may keep it, send it
 * on, or chare_free it. */
typedef void chare_entry(void *data, void *message);

typedef struct {
    const char *name;
    size_t data_bytes;
    chare_entry *const *entries; /* the first receives the message that created the chare */
    int entry_count;
} chare_type;

/* A variable that the main chare's first entry sets, and that every node may then read. */
typedef struct chare_region {
    void *address;
    size_t bytes;
} chare_region;

typedef struct {
    const chare_type *types; /* the first is the main chare, which starts on node 0 */
    int type_count;
    const chare_region *readonly;
    int readonly_count;
} chare_program;

/* The message that creates the main chare: the command line, less the kernel's options. */
typedef struct {
    int argc;
    char **argv;
} chare_arguments;

/* A zeroed message of up to CHARE_MAX_BYTES. Pointers in it mean nothing on another node. */
enum {
    CHARE_MAX_BYTES = 1 << 27
};
void *chare_message(size_t bytes);

/* The size of a message. Null is a message of no bytes, to this and to the calls that take one. */
size_t chare_message_bytes(const void *message);
void chare_free(void *message);

/* Zeroed read-only memory, whose size is known only at run time. Call it in the main chare's first
 * entry, and keep the result in a read-only pointer: on each node that will point at a copy. */
void *chare_share(size_t bytes);

#endif
