/* Links: apps/nxlab/sweep/vary.c apps/nxlab/frame/job.c apps/nxlab/frame/list.c apps/nxlab/frame/text.c hypercube/profile/draw.c hypercube/model/machine.c hypercube/profile/profile.c hypercube/profile/profile_file.c hypercube/profile/profile_keys.c hypercube/profile/estimate.c hypercube/profile/units.c hypercube/support/ -linih -lm */
/* What nxlab sweep reads from a user. The input's first line is a --vary and a --value, and the
 * rest is an argument of the program and what the program printed. */
#include <assert.h>
#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/job.h"
#include "apps/nxlab/sweep/sweep.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int __lsan_is_turned_off(void); /* NOLINT */

static jmp_buf refused;

/* A refusal ends nxlab, so it frees nothing. */
int __lsan_is_turned_off(void) /* NOLINT */
{
    return 1;
}

void lab_refuse(const char *format, ...)
{
    (void)format;
    longjmp(refused, 1);
}

void lab_fail(const char *format, ...)
{
    (void)format;
    abort();
}

/* Profiles' values have a target of their own. */
hc_profile *lab_options_load(const lab_options *self, const char *machine)
{
    (void)self;
    lab_refuse("%s", machine);
}

/* So have shapes. */
hc_shape lab_option_shape(const char *option, const char *text)
{
    lab_refuse("%s %s", option, text);
}

static void vary(const char *assignment, char *argument)
{
    static lab_sweep_plan plan;
    plan = (lab_sweep_plan){.words = (char *[]){argument, NULL}, .variant_count = 1};
    if (!setjmp(refused)) {
        lab_sweep_vary(&plan, &assignment, 1);
        assert(plan.variant_count > 0 && plan.variant_count <= LAB_MAX_LIST);
        char *filled = lab_sweep_fill(&plan, plan.variant_count - 1, HC_MAX_NODES, argument);
        assert(plan.knobs[0].target == LAB_SWEEP_PLACEHOLDER || strstr(argument, "{nodes}") ||
               strcmp(filled, argument) == 0);
        free(filled);
    }
    for (size_t i = 0; i < plan.knobs[0].count; i++) {
        free(plan.knobs[0].values[i]);
    }
    free(plan.knobs[0].values);
    free(plan.knobs[0].key);
    plan.words = NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    char *rest = text;
    const char *line = strsep(&rest, "\n");
    if (rest) {
        vary(line, rest);
        lab_job job = {.out = rest, .err = rest, .status = 1};
        assert(!isinf(lab_job_value(&job, line)));
        free(lab_job_cause(&job));
    }
    free(text);
    return 0;
}
