/* The label of each call in each program, spelled once. */
#ifndef NXRUN_LABELS_H
#define NXRUN_LABELS_H

#include "apps/nxrun/program.h"
#include "apps/nxrun/trace/format.h"

typedef struct nxrun_labels nxrun_labels;

/* It and its labels last for the life of the process. */
nxrun_labels *nxrun_labels_create(const nxrun_trace_format *format);

/* `call` has HC_CALL_NAME_BYTES bytes. The label of NXRUN_PROGRAM is the program's name. */
const nxrun_label *nxrun_labels_find(nxrun_labels *self, int32_t activity, const char *call,
                                     nxrun_program *program, uint32_t site);

#endif
