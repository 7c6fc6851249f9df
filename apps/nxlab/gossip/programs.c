#include "apps/nxlab/gossip/programs.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/scratch.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/result_file.h"

/* The calls that apps/gossip/transfers.c stands in for. */
#define STRICT                                                                                     \
    "-Wl,--wrap=isend,--wrap=irecv,--wrap=irecvx,--wrap=msgwait,--wrap=msgdone,--wrap=msgcancel,"  \
    "--wrap=msgignore,--wrap=msgmerge,--undefined=__wrap_isend"

const char *lab_gossip_command_name(const lab_gossip_comparison *self)
{
    return self->operation->kind == LAB_GOSSIP
               ? "nxlab gossip"
               : hc_format("nxlab collective %s", self->operation->name);
}

static lab_job *add_nxcc(lab_jobs *jobs, const char **output)
{
    static int count;
    *output = lab_scratch("gossip%.0d", count++);
    lab_job *job = lab_jobs_add(jobs, hc_home_command("nxcc"));
    lab_job_argument(job, "-o");
    lab_job_argument(job, "%s", *output);
    return job;
}

/* One file may hold both a strategy and the work. `unwanted` is the one that is not used. */
static const char *compile(const lab_gossip_comparison *self, const char *option, const char *file,
                           const char *unwanted)
{
    if (access(file, R_OK) != 0) {
        lab_refuse("%s: cannot read %s: %s", option, file, strerror(errno));
    }
    lab_file_protect(file);
    lab_jobs *jobs = lab_jobs_create(&self->options);
    const char *object;
    lab_job *job = add_nxcc(jobs, &object);
    lab_job_words(job, "-c -O2 -g -Wall -DNX_PROTOTYPES -Werror=implicit-function-declaration");
    if (unwanted) {
        lab_job_words(job, "-D%s=unused_%s", unwanted, unwanted);
    }
    lab_job_words(job, "-x c");
    lab_job_argument(job, "%s%s", strchr("-@", *file) ? "./" : "", file);
    lab_jobs_run(jobs, NULL);
    fputs(job->err, stderr);
    if (job->status != 0) {
        lab_refuse("%s does not compile; `%s --template' prints a file that does", file,
                   lab_gossip_command_name(self));
    }
    return object;
}

static const char *work_object(const lab_gossip_comparison *self)
{
    static const char *object;
    if (self->work_file && !object) {
        object = compile(self, "--work", self->work_file, "gossip_own_strategy");
    }
    return object;
}

/* `objects` ends with null. */
static const char *link_trial(const lab_gossip_comparison *self, const char *file,
                              const char *const *objects, const char *flags)
{
    lab_jobs *jobs = lab_jobs_create(&self->options);
    const char *program;
    lab_job *job = add_nxcc(jobs, &program);
    for (; *objects; objects++) {
        lab_job_argument(job, "%s", *objects);
    }
    lab_job_words(job, "%s -lgossip_main -lcollective -lgossip -lm", flags);
    lab_jobs_run(jobs, NULL);
    if (job->status != 0) {
        fputs(job->err, stderr);
        lab_refuse("%s does not link; it may use NX, the C library and <gossip.h>", file);
    }
    return program;
}

const char *lab_gossip_bundled_program(const lab_gossip_comparison *self)
{
    if (!self->work_file) {
        return hc_home_path("programs/gossip");
    }
    const char *program =
        link_trial(self, self->work_file, (const char *[]){work_object(self), NULL}, "");
    lab_jobs *jobs = lab_jobs_create(&self->options);
    lab_job *job = lab_jobs_add_run(jobs, (lab_run){.program = program, .nodes = 1});
    lab_job_words(job, "--own-work --bytes 8");
    lab_jobs_run(jobs, NULL);
    if (job->status != 0) {
        lab_refuse("--work: %s must define void gossip_own_work(const char *pieces, long bytes), "
                   "for any bytes: %s",
                   self->work_file, lab_job_cause(job));
    }
    return program;
}

void lab_gossip_build(const lab_gossip_comparison *self, const char *file,
                      lab_gossip_strategy *strategy)
{
    bool has_the_work = self->work_file && hc_result_file_collides(file, self->work_file);
    const char *objects[] = {
        compile(self, "--strategy-file", file, has_the_work ? NULL : "gossip_own_work"),
        has_the_work ? NULL : work_object(self), NULL};
    strategy->program = link_trial(self, file, objects, "");
    strategy->strict = link_trial(self, file, objects, STRICT);
}

const char *lab_gossip_listing(const lab_gossip_comparison *self, const char *program)
{
    lab_jobs *jobs = lab_jobs_create(&self->options);
    lab_job *job = lab_jobs_add_run(jobs, (lab_run){.program = program, .nodes = 1});
    lab_job_words(job, "--list --operation %s", self->operation->name);
    lab_jobs_run(jobs, NULL);
    lab_job_require(job);
    return job->out;
}
