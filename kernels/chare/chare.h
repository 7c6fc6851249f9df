/* A Chare Kernel on NX calls. Link with -lchare; docs/chare.md has a whole program.
 *
 * A chare is a block of data with entry points. A message to an entry point runs it to its end,
 * and nothing interrupts it. A chare that has yet to start is a seed: the balancer moves seeds
 * between nodes, but never a chare that has started.
 *
 * Misuse, and running out of memory, end the program as chare_fail does.
 * The kernel uses message types 999,000,000 and 999,000,001. */
#ifndef CHARE_H
#define CHARE_H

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

/* Every node calls this. It takes --balancer NAME and --chare-stats out of `argv`, and runs until
 * chare_exit, or until no node has work. No message is then left in the cube.
 *
 * Returns the same on every node: chare_exit's status, or 0 if every chare has ended. After node 0
 * has said why, it returns 1 if chares wait for messages that cannot come, and 2 for a bad option.
 * If an entry calls exit, the other nodes return 0. */
int chare_run(const chare_program *program, int argc, char **argv);

/* A zeroed message of up to CHARE_MAX_BYTES. Pointers in it mean nothing on another node. */
enum {
    CHARE_MAX_BYTES = 1 << 27
};
void *chare_message(size_t bytes);

/* The size of a message. Null is a message of no bytes, to this and to the calls that take one. */
size_t chare_message_bytes(const void *message);
void chare_free(void *message);

/* Only an entry may make the calls below. Those that are given a message own it from then on. */

/* Creates a chare of the program's `type`, where the balancer sees fit or on `node`. */
void chare_create(int type, void *message);
void chare_create_on(int node, int type, void *message);

/* One node's messages to a chare arrive in order. Those to a chare that has ended are dropped. */
void chare_send(chare_id chare, int entry, void *message);

/* The running chare, its type, and its generations below the main chare. */
chare_id chare_self(void);
int chare_self_type(void);
int chare_self_depth(void);

/* The running chare ends, and its data is freed, when the entry returns. */
void chare_end(void);

/* Zeroed read-only memory, whose size is known only at run time. Call it in the main chare's first
 * entry, and keep the result in a read-only pointer: on each node that will point at a copy. */
void *chare_share(size_t bytes);

/* Ends the program once the running entries return. Work that has not run is discarded. */
void chare_exit(int status);

/* Ends the program with status 1. Only the first failure to reach node 0 is printed. */
__attribute__((format(printf, 1, 2), noreturn)) void chare_fail(const char *format, ...);

#endif
