/* The label of each call in each program, spelled once. */
#ifndef HC_LABELS_H
#define HC_LABELS_H

#include "hypercube/run/executable.h"
#include "hypercube/trace/format.h"

enum {
    HC_LABEL_BUCKETS = 1 << 12
};

/* Start with `format` set, and the rest zero. Labels last for the life of the process. */
typedef struct {
    const hc_trace_format *format;
    struct hc_label_entry *buckets[HC_LABEL_BUCKETS];
    void *endings; /* a tsearch tree */
} hc_labels;

/* `call` has HC_CALL_NAME_BYTES bytes. The label of HC_LABEL_PROGRAM is the program's name. */
const hc_label *hc_labels_find(hc_labels *self, int32_t activity, const char *call,
                               hc_executable *program, uint32_t site);

/* A label of HC_LABEL_ENDED. Frees `how`. */
const hc_label *hc_labels_ending(hc_labels *self, hc_ending ending, int32_t status, char *how);

#endif
