#include "apps/nxlab/detect/plan.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"
#include "detect/trial.h"
#include "hypercube/model/fault_script.h"
#include "hypercube/model/units.h"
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
    {"nodes", 'n', "N", 0, "Number of nodes (default 8)", 0},
    {"runs", KEY_RUNS, "N", 0, "Runs for each row, with seeds from --seed up (default 100)", 0},
    {"protocols", KEY_PROTOCOLS, "LIST", 0,
     "Of practical, theoretical, centralized, forwarded and synchronous (default all)", 0},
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

static void next_word(const char *option, const char **rest, char word[LAB_MAX_WORD])
{
    hc_error error;
    if (!lab_list_next_word(rest, word, &error)) {
        lab_refuse("%s: %s", option, error.text);
    }
}

static void read_protocols(lab_detect_plan *self, const char *rest)
{
    memset(self->protocols, 0, sizeof self->protocols);
    for (char word[LAB_MAX_WORD]; rest;) {
        next_word("--protocols", &rest, word);
        self->protocols[lab_option_choice("--protocols", word, detect_protocol_names)] = true;
    }
}

static double read_wait(const char *word)
{
    if (strcasecmp(word, "auto") == 0) {
        return DETECT_AUTOMATIC;
    }
    hc_time wait = 0;
    hc_error error;
    if (!hc_parse_time(word, HC_SECOND, &wait, &error)) {
        lab_refuse("--wait: %s", error.text);
    }
    if (hc_seconds(wait) > LONGEST_WAIT_SECONDS) {
        lab_refuse("--wait: '%s' is more than the limit of %d s", word, LONGEST_WAIT_SECONDS);
    }
    return hc_seconds(wait);
}

static void read_waits(lab_detect_plan *self, const char *rest)
{
    self->wait_count = 0;
    for (char word[LAB_MAX_WORD]; rest;) {
        next_word("--wait", &rest, word);
        if (self->wait_count == LAB_MAX_WAITS) {
            lab_refuse("--wait: more than %d values", LAB_MAX_WAITS);
        }
        self->waits[self->wait_count++] = read_wait(word);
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
        read_protocols(self, text);
        return 0;
    case KEY_QUIET:
        lab_option_list(&self->quiet_iterations, "--quiet-iterations", text, 1, MOST_QUIET);
        return 0;
    case KEY_WAIT:
        read_waits(self, text);
        return 0;
    case KEY_FAULTS:
        self->faults_path = text;
        return 0;
    case ARGP_KEY_ARG:
        self->program = state->argv + state->next - 1;
        state->next = state->argc;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static void write_usual_faults(lab_detect_plan *self)
{
    char *script = hc_format("slow 0-%d by 2\nreorder type %d by 0..20ms\ndrop type %d chance 20%%",
                             (int)(self->nodes - 1) / 2, DETECT_TRIAL_CONTROL, DETECT_TRIAL_DATA);
    self->faults_path = lab_scratch("faults");
    lab_file file = lab_file_open("%s", self->faults_path);
    fprintf(file.stream, "version 1\n%s\n", script);
    lab_file_close(&file);
    for (char *end = script; (end = strchr(end, '\n'));) {
        *end = ',';
    }
    self->faults_summary = script;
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
        bool reaches_control = rule->types.last >= DETECT_TRIAL_CONTROL;
        if (rule->kind == HC_FAULT_DROP && reaches_control &&
            rule->types.first <= DETECT_TRIAL_FINAL) {
            lab_refuse(
                "%s: messages of types %d to %d must arrive; write 'drop type %d' to lose data",
                self->faults_path, DETECT_TRIAL_CONTROL, DETECT_TRIAL_FINAL, DETECT_TRIAL_DATA);
        }
        if (reaches_control && rule->types.first <= DETECT_TRIAL_CONTROL) {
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
            "fifth of the data is lost."};
    *self = (lab_detect_plan){.nodes = 8,
                              .runs = 100,
                              .quiet_iterations = {1, {3}},
                              .waits = {DETECT_AUTOMATIC},
                              .wait_count = 1};
    for (int protocol = 0; protocol < DETECT_PROTOCOLS; protocol++) {
        self->protocols[protocol] = true;
    }
    lab_options_parse(&self->options, LAB_ALL_OPTIONS, &argp, self, argc, argv);
    if (self->faults_path) {
        self->faults_summary = hc_format("%s", self->faults_path);
    } else {
        write_usual_faults(self);
    }
    check_faults(self);
}

void lab_detect_plan_release(lab_detect_plan *self)
{
    free(self->faults_summary);
    lab_options_release(&self->options);
}
