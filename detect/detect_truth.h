/* Judges detections by what the nodes really did. Link with -ldetect.
 *
 * Each node notes when it is quiet and when it stops, and knows nothing of the protocol. The
 * notes can be compared because the emulator's dclock is one clock for all nodes, as a real
 * machine's was not. They stay in memory until the run is over, and cost a dclock for each change.
 */
#ifndef DETECT_TRUTH_H
#define DETECT_TRUTH_H

#include <stdbool.h>

typedef struct detect_truth detect_truth;

typedef struct {
    long detections;

    /* Those in which, up to the first node's stop, there was no instant when all were quiet. */
    long false_detections;

    /* The mean, over the others, from when all last became quiet to the last node's stop. */
    double delay_seconds;
} detect_verdict;

/* Returns null if there is no memory. */
detect_truth *detect_truth_create(void);

/* Call it after each iteration, before detect_step. */
void detect_truth_note(detect_truth *self, bool quiet);

/* Call it when this node is told to stop. Later notes belong to the next detection. */
void detect_truth_stop(detect_truth *self);

/* Every node calls it, after the same number of stops, and gets the same verdict. Returns false
 * on all if any ran out of memory for its notes. */
bool detect_truth_judge(const detect_truth *self, detect_verdict *verdict);

/* Tolerates null. */
void detect_truth_destroy(detect_truth *self);

#endif
