/* What the critical path waited for, where that was no message. */
#ifndef LAB_WAITS_H
#define LAB_WAITS_H

#include "apps/nxlab/report/tally.h"

typedef enum {
    LAB_WAIT_LOADING,
    LAB_WAIT_CUT_SHORT,
    LAB_WAIT_EVENT,
    LAB_WAIT_ENDINGS,
    LAB_WAIT_ASLEEP,
    LAB_WAIT_OTHER,
    LAB_WAIT_CAUSES
} lab_wait_cause;

typedef struct {
    double time;
    const hc_path_segment *longest; /* null if `time` is 0 */
} lab_wait;

void lab_waits_sort(const lab_tally *tally, lab_wait by_cause[LAB_WAIT_CAUSES]);

#endif
