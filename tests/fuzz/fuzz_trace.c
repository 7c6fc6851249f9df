/* Links: hypercube/trace/critical_path.c hypercube/trace/reader.c hypercube/trace/builder.c hypercube/trace/fate.c hypercube/trace/scanner.c hypercube/trace/timeline.c hypercube/model/hypercube.c hypercube/model/mesh.c hypercube/model/torus.c hypercube/model/ring.c hypercube/model/topology.c hypercube/model/machine.c apps/nxlab/report/tally.c apps/nxlab/report/findings.c apps/nxlab/report/story.c apps/nxlab/report/waits.c apps/nxlab/report/words.c apps/nxlab/report/pack.c apps/nxlab/frame/text.c hypercube/support/error.c hypercube/support/memory.c hypercube/support/values.c -ljansson -lm */
#include <assert.h>

#include "apps/nxlab/report/findings.h"
#include "apps/nxlab/report/pack.h"
#include "apps/nxlab/report/story.h"
#include "hypercube/trace/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void analyse(const hc_timeline *trace)
{
    lab_tally *tally = lab_tally_create(trace);
    int64_t reached = 0;
    for (size_t i = 0; i < tally->path.count; i++) {
        assert(tally->path.segments[i].begin == reached && tally->path.segments[i].end > reached);
        reached = tally->path.segments[i].end;
    }
    assert(reached == trace->end);
    lab_findings findings = lab_findings_make(tally);
    lab_findings_release(&findings);
    lab_story story = lab_story_tell(tally);
    lab_story_release(&story);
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
    hc_timeline *trace = hc_timeline_read(stream, "fuzz", &error);
    if (trace) {
        analyse(trace);
    }
    hc_timeline_destroy(trace);
    fclose(stream);
    return 0;
}
