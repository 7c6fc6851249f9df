#include "apps/nxlab/detect/plan.h"

#include <string.h>
#include <strings.h>

#include "apps/nxlab/detect/show.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"
#include "apps/nxlab/frame/scratch.h"
#include "detect/detect_tokens.h"
#include "detect/trial.h"
#include "hypercube/profile/fault_script.h"
#include "hypercube/support/memory.h"

enum {
    KEY_RUNS = 256,
    KEY_PROTOCOLS,
    KEY_QUIET,
    KEY_WAIT,
    KEY_FAULTS
};
enum {
    MOST_NODES = 1024,
    MOST_RUNS = 10000,
    MOST_QUIET = 10000,
    LONGEST_WAIT_SECONDS = 100
};

static const struct argp_option OPTIONS[] = {
    {"nodes", 'n', "N", 0, "Number of nodes (default 8, or all of --shape)", 0},
    {"runs", KEY_RUNS, "N", 0, "Runs for each row, with seeds from --seed up (default 100)", 0},
    {"protocols", KEY_PROTOCOLS, "LIST", 0,
     "Of practical, theoretical, centralized, forwarded and synchronous; for coupled, of window "
     "and published (default all)",
     0},
    {"quiet-iterations", KEY_QUIET, "LIST", 0,
     "How many in a row make a node converged, such as 1,3,10 (default 3)", 0},
    {"wait", KEY_WAIT, "LIST", 0,
     "How long agreement must last, such as 0,5ms,auto (default auto, which covers the faults' "
     "delays)",
     0},
    {"faults", KEY_FAULTS, "FILE", 0,
     "A fault script in place of the usual one; data has type 1, and the detector's messages type "
     "2",
     0},
    {0},
};

static void read_protocols(lab_detect_plan *self)
{
    const char *const *names = self->lock_step ? detect_rule_names : detect_protocol_names;
    const char *rest = self->protocols_text;
    for (int i = 0; names[i]; i++) {
        self->protocols[i] = !rest;
    }
    for (char word[LAB_MAX_WORD]; rest;) {
        lab_option_word("--protocols", &rest, word);
        self->protocols[lab_option_choice("--protocols", word, names)] = true;
    }
}

static void read_waits(lab_detect_plan *self, const char *rest)
{
    self->wait_count = 0;
    for (char word[LAB_MAX_WORD]; rest;) {
        lab_option_word("--wait", &rest, word);
        if (self->wait_count == LAB_MAX_WAITS) {
            lab_refuse("--wait: more than %d values", LAB_MAX_WAITS);
        }
        double seconds =
            strcasecmp(word, "auto") == 0 ? DETECT_AUTOMATIC : lab_option_seconds("--wait", word);
        if (seconds > LONGEST_WAIT_SECONDS) {
            lab_refuse("--wait: '%s' is more than the limit of %d s", word, LONGEST_WAIT_SECONDS);
        }
        self->waits[self->wait_count++] = seconds;
    }
}

/* Each row sets these, so one among the program's arguments would be lost or mislabel the row. */
static void check_program_argument(const char *word)
{
    static const char *const taken[][2] = {
        {"--detector", "--protocols"},
        {"--rule", "--protocols"},
        {"--quiet-iterations", "--quiet-iterations"},
        {"--wait", "--wait"},
        {"--delay", "--faults or --wait"},
    };
    size_t length = strcspn(word, "=");
    for (size_t i = 0; length > strlen("--") && i < sizeof taken / sizeof *taken; i++) {
        if (strncmp(word, taken[i][0], length) == 0) {
            lab_refuse("nxlab sets the program's %s; give %s before the program's name",
                       taken[i][0], taken[i][1]);
        }
    }
}

static error_t parse(int key, char *text, struct argp_state *state)
{
    lab_detect_plan *self = state->input;
    switch (key) {
    case 'n':
        self->nodes = lab_option_integer("--nodes", text, 1, MOST_NODES);
        return 0;
    case KEY_RUNS:
        self->runs = lab_option_integer("--runs", text, 1, MOST_RUNS);
        return 0;
    case KEY_PROTOCOLS:
        self->protocols_text = text;
        return 0;
    case KEY_QUIET:
        lab_option_list(&self->quiet_iterations, "--quiet-iterations", text, 1, MOST_QUIET);
        self->swept_option = "--quiet-iterations";
        return 0;
    case KEY_WAIT:
        read_waits(self, text);
        self->swept_option = "--wait";
        return 0;
    case KEY_FAULTS:
        self->faults_path = text;
        return 0;
    case ARGP_KEY_ARG:
        self->program = state->argv + state->next - 1;
        self->lock_step = strcmp(text, "coupled") == 0;
        for (; state->next < state->argc; state->next++) {
            check_program_argument(state->argv[state->next]);
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static char *usual_faults(const lab_detect_plan *self, const char *separator)
{
    int last_slow = (int)(self->nodes - 1) / 2;
    if (self->lock_step) {
        return hc_format("slow 0-%d by 2%sreorder by 0..20ms", last_slow, separator);
    }
    return hc_format("slow 0-%d by 2%sreorder type %d by 0..20ms%sdrop type %d chance 20%%",
                     last_slow, separator, DETECT_TRIAL_CONTROL, separator, DETECT_TRIAL_DATA);
}

static bool fits(const hc_message_fault *rule, int32_t first_type, int32_t last_type)
{
    return rule->types.first <= last_type && first_type <= rule->types.last;
}

/* No protocol here survives a lost control message or a lost node, so such runs would never end. */
static void check_faults(lab_detect_plan *self)
{
    hc_faults faults;
    hc_error error;
    if (!hc_faults_read(&faults, self->faults_path, (int32_t)self->nodes, &error)) {
        lab_refuse("%s", error.text);
    }
    for (size_t i = 0; i < faults.event_count; i++) {
        if (faults.events[i].kind == HC_NODE_CRASHED) {
            lab_refuse("%s: no detector ends after a crash; leave it out", self->faults_path);
        }
    }
    for (size_t i = 0; i < faults.message_count; i++) {
        const hc_message_fault *rule = &faults.messages[i];
        if (rule->kind == HC_FAULT_DROP && self->lock_step) {
            lab_refuse("%s: coupled needs every message; leave out 'drop'", self->faults_path);
        }
        if (rule->kind == HC_FAULT_DROP && fits(rule, DETECT_TRIAL_CONTROL, DETECT_TRIAL_FINAL)) {
            lab_refuse(
                "%s: messages of types %d to %d must arrive; write 'drop type %d' to lose data",
                self->faults_path, DETECT_TRIAL_CONTROL, DETECT_TRIAL_FINAL, DETECT_TRIAL_DATA);
        }
        /* Delayed data holds up the detector's messages behind it. */
        int32_t first = rule->kind == HC_FAULT_DELAY ? DETECT_TRIAL_DATA : DETECT_TRIAL_CONTROL;
        if (fits(rule, first, DETECT_TRIAL_CONTROL)) {
            self->delay_seconds += hc_seconds(rule->most_delay);
        }
    }
    hc_faults_free(&faults);
}

void lab_detect_plan_read(lab_detect_plan *self, int argc, char **argv)
{
    static const struct argp argp = {
        .options = OPTIONS,
        .parser = parse,
        .args_doc = "[PROGRAM [ARGUMENT...]]",
        .doc =
            "Judges convergence detectors against what the nodes really did, over many seeds.\v"
            "PROGRAM is oscillate, the default, or diurnal. In the usual faults half of the nodes "
            "are twice as slow, the detector's messages are reordered by up to 20 ms, and a "
            "fifth of the data is lost.\n\n"
            "With coupled as PROGRAM, it compares the two rules for tokens. No message is lost, "
            "and a quarter of the nodes relapse once unless coupled is given --relapse-chance."};
    static char *const usual_program[] = {(char *)"oscillate", NULL};
    *self = (lab_detect_plan){.runs = 100,
                              .quiet_iterations = {1, {3}},
                              .waits = {DETECT_AUTOMATIC},
                              .wait_count = 1,
                              .program = usual_program};
    lab_options_parse(&self->options, LAB_ALL_OPTIONS | LAB_SHAPE, &argp, self, argc, argv);
    int64_t room = (int64_t)self->options.shape.rows * self->options.shape.columns;
    if (!self->nodes && room > MOST_NODES) {
        lab_refuse("--shape holds over %d nodes; give fewer with --nodes", MOST_NODES);
    }
    self->nodes = self->nodes ? self->nodes : room ? room : 8;
    read_protocols(self);
    if (self->lock_step && self->swept_option) {
        lab_refuse("the tokens of coupled have no %s; leave it out", self->swept_option);
    }
    if (self->faults_path) {
        lab_file_protect(self->faults_path);
        self->faults_summary = self->faults_path;
    } else {
        self->faults_path = lab_scratch_text("version 1\n%s\n", usual_faults(self, "\n"));
        self->faults_summary = usual_faults(self, "; ");
    }
    check_faults(self);
}

lab_job **lab_detect_plan_run(const lab_detect_plan *self, lab_jobs *jobs, const char *label,
                              const char *words)
{
    lab_run run = {.program = self->program[0],
                   .nodes = self->nodes,
                   .faults = self->faults_path,
                   .seeded = true};
    lab_job **runs = hc_allocate((size_t)self->runs, sizeof *runs);
    for (int64_t i = 0; i < self->runs; i++) {
        run.seed = (self->options.seed + i) % 2000000000;
        lab_job *job = runs[i] = lab_jobs_add_run(jobs, run);
        if (self->lock_step || strcmp(run.program, "oscillate") == 0) {
            lab_job_words(job, "--problem %lld %s", (long long)run.seed,
                          self->lock_step ? "--relapse-chance 0.25" : "");
        }
        for (char *const *word = self->program + 1; *word; word++) {
            lab_job_argument(job, "%s", *word);
        }
        lab_job_words(job, "%s", words);
    }
    lab_jobs_run(jobs, label);
    return runs;
}

lab_page *lab_detect_plan_report(const lab_detect_plan *self, const char *title,
                                 const lab_table *table, char *const *names, const char *key)
{
    char *summary =
        hc_format("%s on %lld node%s of %s.\nFaults: %s.", self->program[0], (long long)self->nodes,
                  self->nodes == 1 ? "" : "s", self->options.machine, self->faults_summary);
    if (!self->options.csv) {
        printf("%s\n\n", summary);
    }
    lab_table_print(table, self->options.csv);
    if (!self->options.csv) {
        printf("\n%s\n", key);
    }
    lab_page *page = lab_page_create(&self->options, title);
    lab_page_text(page, "%s %s", summary, key);
    lab_detect_show(page, table, names);
    return page;
}
