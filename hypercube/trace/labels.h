/* The label of each call in each program, spelled once. */
#ifndef HC_LABELS_H
#define HC_LABELS_H

#include "hypercube/run/executable.h"
#include "hypercube/trace/format.h"

typedef struct hc_labels hc_labels;

/* It and its labels last for the life of the process. */
hc_labels *hc_labels_create(const hc_trace_format *format);

/* `call` has HC_CALL_NAME_BYTES bytes. The label of HC_LABEL_PROGRAM is the program's name. */
const hc_label *hc_labels_find(hc_labels *self, int32_t activity, const char *call,
                               hc_executable *program, uint32_t site);

#endif
