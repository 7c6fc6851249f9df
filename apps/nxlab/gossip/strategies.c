/* The strategies are those that the trial program lists, so nxlab keeps no list of its own. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/scratch.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/gossip/comparison.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

static const char *compile(lab_jobs *jobs, const char *file)
{
    if (access(file, R_OK) != 0) {
        lab_refuse("--strategy-file: cannot read %s: %s", file, strerror(errno));
    }
    const char *program = lab_scratch("gossip");
    lab_job *job = lab_jobs_add(jobs, hc_home_command("nxcc"));
    lab_job_words(job, "-O2 -g -Wall -DNX_PROTOTYPES -Werror=implicit-function-declaration -x c");
    lab_job_argument(job, "%s%s", strchr("-@", *file) ? "./" : "", file);
    lab_job_words(job, "-lgossip_main -lgossip -o");
    lab_job_argument(job, "%s", program);
    lab_jobs_run(jobs, NULL);
    fputs(job->err, stderr);
    if (job->status != 0) {
        lab_refuse("%s does not compile; `nxlab gossip --template' prints a file that does", file);
    }
    return program;
}

/* What `program` prints for --list. */
static const char *listing(lab_jobs *jobs, const char *program)
{
    lab_job *job = lab_jobs_add_run(jobs, (lab_run){.program = program, .nodes = 1});
    lab_job_argument(job, "--list");
    lab_jobs_run(jobs, NULL);
    lab_job_require(job);
    return job->out;
}

/* Returns the next line. */
static const char *add_line(lab_gossip_comparison *self, const char *line, bool own)
{
    lab_gossip_strategy *strategy = &self->strategies[self->strategy_count++];
    size_t length = strcspn(line, "\t\n");
    strategy->name = hc_format("%.*s", (int)length, line);
    line += length + (line[length] == '\t');
    length = strcspn(line, "\n");
    strategy->summary = hc_format("%.*s", (int)length, line);
    strategy->own = own;
    return line + length + (line[length] == '\n');
}

static void add_own(lab_gossip_comparison *self, const char *file, const char *line)
{
    if (*line == '\0') {
        lab_refuse("%s defines no gossip_own_strategy with a .name and a .run; "
                   "`nxlab gossip --template' prints an example",
                   file);
    }
    size_t length = strspn(line, LAB_NAME_SIGNS);
    if (length == 0 || length > LAB_GOSSIP_MAX_NAME || line[length] != '\t') {
        lab_refuse("%s: the name '%.*s' must be 1 to %d letters, digits, '-' or '_'", file,
                   (int)strcspn(line, "\t"), line, LAB_GOSSIP_MAX_NAME);
    }
    for (size_t i = 0; i < self->strategy_count; i++) {
        const char *name = self->strategies[i].name;
        if (strlen(name) == length && strncasecmp(name, line, length) == 0) {
            lab_refuse("%s: the name '%s' is taken; choose another", file, name);
        }
    }
    add_line(self, line, true);
}

/* Keeps those that `names` lists, and the user's. */
static void choose(lab_gossip_comparison *self, const char *names)
{
    const char *choices[LAB_GOSSIP_MAX_STRATEGIES + 1] = {0};
    for (size_t i = 0; i < self->strategy_count; i++) {
        choices[i] = self->strategies[i].name;
    }
    bool chosen[LAB_GOSSIP_MAX_STRATEGIES] = {0};
    for (char name[LAB_MAX_WORD]; names;) {
        lab_option_word("--strategies", &names, name);
        chosen[lab_option_choice("--strategies", name, choices)] = true;
    }
    self->strategy_count = 0;
    for (size_t i = 0; choices[i]; i++) {
        if (chosen[i] || self->strategies[i].own) {
            self->strategies[self->strategy_count++] = self->strategies[i];
        }
    }
}

void lab_gossip_find_strategies(lab_gossip_comparison *self, const char *names,
                                const char *strategy_file)
{
    lab_jobs *jobs = lab_jobs_create(&self->options);
    const char *bundled = listing(jobs, self->program);
    for (const char *line = bundled;
         *line && self->strategy_count + 1 < LAB_GOSSIP_MAX_STRATEGIES;) {
        line = add_line(self, line, false);
    }
    if (strategy_file) {
        self->own_program = compile(jobs, strategy_file);
        const char *longer = strstr(listing(jobs, self->own_program), bundled);
        add_own(self, strategy_file, longer ? longer + strlen(bundled) : "");
    }
    if (names) {
        choose(self, names);
    }
}
