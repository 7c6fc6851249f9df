#include "apps/nxlab/validate/measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"

double lab_measure_line(const lab_job *run, const char *start)
{
    lab_job_require(run);
    double value = NAN;
    for (const char *line = run->out; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        const char *comma = memrchr(line, ',', length);
        if (comma && strncmp(line, start, strlen(start)) == 0) {
            value = strtod(comma + 1, NULL);
        }
        line += length;
    }
    if (isnan(value)) {
        lab_fail("no line starts with '%s' in the output of %s", start,
                 lab_command_line(run->words));
    }
    return value;
}

/* These two are of the line through the ping-pong probe's long messages between neighbours. */
static double megabytes_per_second(const lab_job *run)
{
    return (100000 - 1000) /
           (lab_measure_line(run, "100000,1,") - lab_measure_line(run, "1000,1,"));
}

static double long_startup(const lab_job *run)
{
    return lab_measure_line(run, "1000,1,") - 1000 / megabytes_per_second(run);
}

double lab_measure(const lab_published *figure, const lab_job *run)
{
    if (strcmp(figure->measure, "slope") == 0) {
        return megabytes_per_second(run);
    }
    if (strcmp(figure->measure, "intercept") == 0) {
        return long_startup(run);
    }
    return lab_measure_line(run, figure->measure);
}
