/* The runs on each machine: first every block size, then scaling and adapting at the best. */

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/scratch.h"
#include "apps/nxlab/papers/mars/study.h"

static const char *const USUAL_MACHINES[MACHINES] = {"ideal", "ipsc860", "lan"};

/* In 1,024ths of the order. */
static const int64_t USUAL_BLOCKS[] = {32, 48, 64, 96, 128, 176, 256};

/* As shares of the undisturbed run. The last absence ends before that run would have. */
static const double FIRST_ABSENCE = 0.05;
static const double BETWEEN_ABSENCES = 0.08;
static const double ABSENCE = 0.1;

static lab_job *add_run(const mars_study *study, lab_jobs *jobs, const mars_machine *machine,
                        int workers, int block, const char *faults, const char *option)
{
    lab_job *job = lab_jobs_add_run(jobs, (lab_run){.program = "invert",
                                                    .nodes = workers + 1,
                                                    .machine = machine->given,
                                                    .faults = faults});
    lab_job_words(job, "--random %d --block %d %s", study->order, block, option);
    job->weight = 1 + (double)study->order / block / 16;
    return job;
}

static void choose_blocks(lab_list *blocks, int order)
{
    bool given = blocks->count > 0;
    for (size_t i = 0; !given && i < sizeof USUAL_BLOCKS / sizeof *USUAL_BLOCKS; i++) {
        int64_t block = (USUAL_BLOCKS[i] * order + 1023) / 1024;
        if (blocks->count == 0 || block > blocks->values[blocks->count - 1]) {
            blocks->values[blocks->count++] = block;
        }
    }
    if (blocks->values[blocks->count - 1] > order) {
        lab_refuse("--blocks: no size may be above the order, %d", order);
    }
}

static void add_block_sizes(void *data, const lab_options *options, lab_jobs *jobs)
{
    mars_study *study = data;
    choose_blocks(&study->blocks, study->order);
    study->count = options->machine_given ? 1 : MACHINES;
    for (size_t index = 0; index < study->count; index++) {
        mars_machine *it = &study->machines[index];
        it->given = options->machine_given ? options->machine : USUAL_MACHINES[index];
        it->profile = lab_options_load(options, it->given);
        it->name = hc_profile_name(it->profile);
        /* With nothing to share out, one block is quickest. */
        it->alone = add_run(study, jobs, it, 0, study->order, NULL, "");
        for (size_t i = 0; i < study->blocks.count; i++) {
            int block = (int)study->blocks.values[i];
            it->keeping[i] = add_run(study, jobs, it, study->workers, block, NULL, "");
            it->naive[i] = add_run(study, jobs, it, study->workers, block, NULL, "--naive");
        }
    }
}

static void plan_absences(mars_machine *self, int workers, int64_t seed)
{
    double start = lab_measured(self->best, "started");
    double seconds = lab_measured(self->best, "seconds");
    for (int i = 0; i < EVENTS; i++) {
        double from = start + (FIRST_ABSENCE + i * BETWEEN_ABSENCES) * seconds;
        lab_absence absence = {1 + i % workers, HC_NODE_RECLAIMED, from, from + ABSENCE * seconds};
        lab_absences_add(&self->absences[RECLAIMS], absence);
        absence.cause = HC_NODE_CRASHED;
        lab_absences_add(&self->absences[CRASHES], absence);
    }
    /* The paper's idle share, with its working day shrunk to the length of the run. */
    lab_owners owners = {.nodes = workers + 1,
                         .seconds = start + 2 * seconds,
                         .idle_share = LAB_MARS_IDLE_SHARE,
                         .visit_seconds = seconds / 24,
                         .mtbf_seconds = seconds * LAB_MARS_MTBF_SECONDS / (24 * 3600),
                         .repair_seconds = seconds / 24,
                         .seed = (uint64_t)seed};
    lab_absences_draw(&self->absences[OWNERS], &owners);
}

static const char *write_script(const lab_absences *absences)
{
    char *script = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&script, &bytes);
    if (!stream) {
        lab_fail("out of memory");
    }
    lab_absences_write(absences, stream);
    fclose(stream);
    return lab_scratch_text("%s", script);
}

static void add_scaling_and_adapting(void *data, const lab_options *options, lab_jobs *jobs)
{
    mars_study *study = data;
    for (mars_machine *it = study->machines; it < study->machines + study->count; it++) {
        for (size_t i = 0; i < study->blocks.count; i++) {
            if (i == 0 ||
                lab_measured(it->keeping[i], "seconds") < lab_measured(it->best, "seconds")) {
                it->best = it->keeping[i];
                it->block = (int)study->blocks.values[i];
            }
        }
        for (int i = 0; i < SCALES; i++) {
            it->scaled[i] = 1 << i == study->workers
                                ? it->best
                                : add_run(study, jobs, it, 1 << i, it->block, NULL, "");
        }
        plan_absences(it, study->workers, options->seed);
        for (int i = 0; i < SCENARIOS; i++) {
            const char *faults = write_script(&it->absences[i]);
            it->disturbed[i] = add_run(study, jobs, it, study->workers, it->block, faults, "");
            if (i < OWNERS) {
                it->logged[i] =
                    add_run(study, jobs, it, study->workers, it->block, faults, "--log");
            }
        }
    }
}

const lab_round lab_mars_rounds[] = {{"Block sizes", .add = add_block_sizes},
                                     {"Scaling and adapting", .add = add_scaling_and_adapting},
                                     {0}};
