/* What a checked run has found, in words. */
#ifndef HC_MISTAKES_H
#define HC_MISTAKES_H

#include "hypercube/describe/line.h"
#include "hypercube/run/result.h"

/* Each returns whether it had anything to say. */
bool hc_describe_mistakes(const hc_reader *reader, const hc_result *result);

/* For the rerun, with no pool, of a run that succeeded: the sends that then never end. */
bool hc_describe_need_of_buffers(const hc_reader *reader, const hc_result *unbuffered);

#endif
