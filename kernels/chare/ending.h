/* How a program ends.
 *
 * Every way of ending is the same: node 0 orders a stop, each node discards its work, and all go
 * on receiving until the cube is quiescent. So no envelope is left over, and no node is left
 * waiting for one that has gone. */
#ifndef CHARE_ENDING_H
#define CHARE_ENDING_H

/* Serves until the cube is quiescent, and returns the status that the nodes then agree on. */
int chare_ending_await(void);

/* For atexit. An entry that calls exit would otherwise leave the other nodes waiting for this one.
 */
void chare_ending_at_exit(void);

#endif
