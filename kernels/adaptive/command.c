#include "kernels/adaptive/command.h"

#include <cube.h>
#include <inttypes.h>
#include <stdlib.h>

void adaptive_command_start(const char *name, adaptive_step step, const adaptive_options *options)
{
    if (mynode() == 0) {
        atexit(adaptive_dismiss);
        return;
    }
    if (!adaptive_work(step, options)) {
        fprintf(stderr, "%s: node %ld has run out of memory\n", name, mynode());
        exit(EXIT_FAILURE);
    }
    exit(EXIT_SUCCESS);
}

void adaptive_command_check(const char *name, const adaptive_report *report)
{
    if (report->outcome != ADAPTIVE_FINISHED) {
        fprintf(stderr, "%s: %s\n", name, report->error);
        exit(report->outcome == ADAPTIVE_BAD_CHECKPOINT ? 2 : EXIT_FAILURE);
    }
}

void adaptive_command_print(const adaptive_report *report, FILE *stream)
{
    long workers = numnodes() > 1 ? numnodes() - 1 : 1;
    fprintf(stream, "started      %.6f\n", report->start_seconds);
    fprintf(stream, "seconds      %.6f\n", report->seconds);
    fprintf(stream, "workers      %ld, busy %.1f%% of the time\n", workers,
            100 * report->busy_seconds / (report->seconds * (double)workers));
    fprintf(stream, "operations   %" PRIu64 "\n", report->operations);
    if (report->resumed) {
        fprintf(stream, "restored     %" PRIu64 " operations, from the checkpoint\n",
                report->restored_operations);
    }
    fprintf(stream, "units        %ld\n", report->units);
    fprintf(stream, "folded       %ld\n", report->folds);
    fprintf(stream, "redone       %ld\n", report->lost_units);
    fprintf(stream, "ignored      %ld late or repeated results\n", report->ignored_results);
    fprintf(stream, "checkpoints  %ld\n", report->checkpoints);
    fprintf(stream, "sent         %" PRIu64 " bytes\n", report->bytes_out);
    fprintf(stream, "received     %" PRIu64 " bytes\n", report->bytes_in);
}
