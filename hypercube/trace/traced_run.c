#include "hypercube/trace/traced_run.h"

#include <errno.h>

#include "hypercube/trace/writer.h"

hc_result *hc_traced_run(hc_run_config *config, const char *path, const volatile sig_atomic_t *stop,
                         int *trace_error, hc_error *error)
{
    hc_trace_writer *trace = path ? hc_trace_writer_open(config, path, error) : NULL;
    hc_result *result = trace || !path ? hc_run(config, stop, error) : NULL;
    *trace_error = trace && !hc_trace_writer_close(trace) ? errno : 0;
    return result;
}
