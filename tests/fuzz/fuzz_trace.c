/* Links: apps/nxlab/report/json.c apps/nxlab/report/trace.c apps/nxlab/report/path.c apps/nxlab/report/tally.c apps/nxlab/report/findings.c apps/nxlab/report/words.c apps/nxlab/report/pack.c apps/nxlab/frame/text.c hypercube/support/error.c hypercube/support/memory.c -ljansson -lm */
#include <assert.h>

#include "apps/nxlab/report/findings.h"
#include "apps/nxlab/report/pack.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void analyse(const lab_trace *trace)
{
    lab_tally *tally = lab_tally_create(trace);
    int64_t reached = 0;
    for (size_t i = 0; i < tally->path.count; i++) {
        assert(tally->path.steps[i].begin == reached && tally->path.steps[i].end > reached);
        reached = tally->path.steps[i].end;
    }
    assert(reached == trace->end);
    lab_findings findings = lab_findings_make(tally);
    lab_findings_release(&findings);
    FILE *nowhere = fopen("/dev/null", "w");
    assert(nowhere);
    lab_pack(tally, nowhere);
    fclose(nowhere);
    lab_tally_destroy(tally);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *stream = fmemopen((void *)data, size, "r");
    assert(stream);
    hc_error error;
    lab_trace *trace = lab_trace_read(stream, "fuzz", &error);
    if (trace) {
        analyse(trace);
    }
    lab_trace_destroy(trace);
    fclose(stream);
    return 0;
}
