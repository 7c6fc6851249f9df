#include "apps/nxlab/frame/twins.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "hypercube/run/config.h"

typedef struct {
    char *key;
    const lab_job *job;
    hc_profile *profile;
} entry;

static int compare(const void *first, const void *second)
{
    return strcmp(((const entry *)first)->key, ((const entry *)second)->key);
}

static void destroy(void *item)
{
    entry *self = item;
    hc_profile_destroy(self->profile);
    free(self->key);
    free(self);
}

/* Takes over `key`. An entry that is new has `job`. */
static entry *entry_of(void **tree, char *key, const lab_job *job)
{
    entry *wanted = hc_allocate(1, sizeof *wanted);
    wanted->key = key;
    wanted->job = job;
    entry *found = *(entry **)tsearch(wanted, tree, compare);
    if (found != wanted) {
        destroy(wanted);
    }
    return found;
}

/* Null if it is bad, which the run itself will report. */
static const hc_profile *profile_of(lab_twins *self, const lab_job *job)
{
    char *key = lab_command_line(job->settings.all);
    lab_append(&key, "\n%s", job->run.machine);
    entry *known = entry_of(&self->profiles, key, job);
    if (known->job == job) {
        hc_run_config config = {0};
        bool good =
            hc_run_load_machine(&config, job->run.machine, job->settings.all, &(hc_error){0});
        known->profile = good ? config.profile : NULL;
    }
    return known->profile;
}

const lab_job *lab_twins_find(lab_twins *self, lab_job *job)
{
    const hc_profile *profile = job->run.draw.count ? profile_of(self, job) : NULL;
    if (!profile) {
        return NULL;
    }
    lab_job alike = *job;
    alike.run.draw.number = hc_draw_first_alike(job->run.draw, profile);
    const lab_job *first = entry_of(&self->jobs, lab_job_command(&alike), job)->job;
    return first == job ? NULL : first;
}

void lab_twins_release(lab_twins *self)
{
    tdestroy(self->profiles, destroy);
    tdestroy(self->jobs, destroy);
}
