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

#include <chare_data.h>

/* Every node calls this. It takes --balancer NAME and --chare-stats out of `argv`, and runs until
 * chare_exit, or until no node has work. No message is then left in the cube.
 *
 * Returns the same on every node: chare_exit's status, or 0 if every chare has ended. After node 0
 * has said why, it returns 1 if chares wait for messages that cannot come, and 2 for a bad option.
 * If an entry calls exit, the other nodes return 0. */
int chare_run(const chare_program *program, int argc, char **argv);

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

/* Ends the program once the running entries return. Work that has not run is discarded. */
void chare_exit(int status);

/* Ends the program with status 1. Only the first failure to reach node 0 is printed. */
__attribute__((format(printf, 1, 2), noreturn)) void chare_fail(const char *format, ...);

#endif
