#include "kernels/adaptive/command.h"

#include <cube.h>
#include <inttypes.h>
#include <stdlib.h>

#include "kernels/program/program.h"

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
    program_fprintf(stream, "started", "started      %.6f\n", report->start_seconds);
    program_fprintf(stream, "seconds", "seconds      %.6f\n", report->seconds);
    program_fprintf(stream, "workers busy_percent", "workers      %ld, busy %.1f%% of the time\n",
                    workers, 100 * report->busy_seconds / (report->seconds * (double)workers));
    program_fprintf(stream, "operations", "operations   %" PRIu64 "\n", report->operations);
    if (report->resumed) {
        program_fprintf(stream, "restored",
                        "restored     %" PRIu64 " operations, from the checkpoint\n",
                        report->restored_operations);
    }
    program_fprintf(stream, "units", "units        %ld\n", report->units);
    program_fprintf(stream, "folded", "folded       %ld\n", report->folds);
    program_fprintf(stream, "redone", "redone       %ld\n", report->lost_units);
    program_fprintf(stream, "ignored", "ignored      %ld late or repeated results\n",
                    report->ignored_results);
    program_fprintf(stream, "checkpoints", "checkpoints  %ld\n", report->checkpoints);
    program_fprintf(stream, "sent", "sent         %" PRIu64 " bytes\n", report->bytes_out);
    program_fprintf(stream, "received", "received     %" PRIu64 " bytes\n", report->bytes_in);
}
