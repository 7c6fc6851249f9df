#include "apps/nxlab/frame/options.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"
#include "apps/nxlab/frame/provenance.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/profile/switches.h"
#include "hypercube/profile/units.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/values.h"

const char *argp_program_version = "nxlab " HC_VERSION;

enum {
    KEY_SET = 0x1000,
    KEY_CSV,
    KEY_SEED,
    KEY_UNCERTAINTY,
    KEY_SHAPE
};

/* In the order of their bits. */
static const struct argp_option SHARED[] = {
    {"machine", 'm', "PROFILE", 0, "A bundled machine's name, or a profile file", 0},
    {"set", KEY_SET, "KEY=VALUE", 0, "Change one value of the profile; may be repeated", 0},
    {"csv", KEY_CSV, NULL, 0, "Print the table as CSV, and nothing else", 0},
    {"out", 'o', "DIR", 0, "Also write figures, their data and a page into DIR", 0},
    {"seed", KEY_SEED, "N", 0, "Seed for whatever is random", 0},
    {"jobs", 'j', "N", 0, "Runs at once (default: one for each core); never changes a result", 0},
    {"uncertainty", KEY_UNCERTAINTY, "DRAWS", 0,
     "Repeat on this many plausible machines, and say how far the results move", 0},
    {"shape", KEY_SHAPE, "ROWSxCOLUMNS", 0, "The mesh or torus, which the nodes fill row by row",
     0},
};

enum {
    SHARED_COUNT = sizeof SHARED / sizeof *SHARED
};

/* Takes the option just read out of the essence, unless it shares its word with another. */
static void leave_out(lab_options *self, int key, const char *text, const struct argp_state *state)
{
    int last = state->next - 1;
    int first = text == state->argv[last] ? last - 1 : last;
    char letter = state->argv[first][1];
    for (int i = first; i <= last && (letter == '-' || letter == key); i++) {
        self->essence[i] = NULL;
    }
}

static error_t parse_shared(int key, char *text, struct argp_state *state)
{
    lab_options *self = state->input;
    if (key == KEY_CSV || key == 'o' || key == 'j') {
        leave_out(self, key, text, state);
    }
    switch (key) {
    case 'm':
        self->machine = text;
        self->machine_given = true;
        return 0;
    case KEY_SET:
        if (self->setting_count == LAB_MAX_SETTINGS) {
            lab_refuse("--set: more than %d settings; put them in a profile", LAB_MAX_SETTINGS);
        }
        self->settings[self->setting_count++] = text;
        return 0;
    case KEY_CSV:
        self->csv = true;
        return 0;
    case 'o':
        self->out = text;
        return 0;
    case KEY_SEED:
        self->seed = lab_option_integer("--seed", text, 0, INT32_MAX);
        self->seed_given = true;
        return 0;
    case KEY_SHAPE:
        self->shape = lab_option_shape("--shape", text);
        return 0;
    case 'j':
        self->jobs = (size_t)lab_option_integer("--jobs", text, 1, LAB_MAX_CHILDREN);
        return 0;
    case KEY_UNCERTAINTY:
        self->draw.count =
            (int32_t)lab_option_integer("--uncertainty", text, HC_LEAST_DRAWS, HC_MOST_DRAWS);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static error_t parse_whole(int key, char *text, struct argp_state *state)
{
    (void)text;
    if (key == 'h') {
        argp_state_help(state, stdout, ARGP_HELP_STD_HELP);
    }
    if (key != ARGP_KEY_INIT) {
        return ARGP_ERR_UNKNOWN;
    }
    memcpy(state->child_inputs, state->input, 2 * sizeof(void *));
    return 0;
}

static size_t core_count(void)
{
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < LAB_MAX_CHILDREN ? (size_t)count : LAB_MAX_CHILDREN;
}

/* The words as they would be typed, without those that are null. */
static char *typed(const char *const *words, size_t count)
{
    char **kept = hc_allocate(count + 1, sizeof *kept);
    for (size_t i = 0, used = 0; i < count; i++) {
        kept[used] = (char *)words[i];
        used += words[i] != NULL;
    }
    char *line = lab_command_line(kept);
    free(kept);
    return line;
}

/* The first word is the command's name, with its spaces. */
static char *command_of(char **words, int count)
{
    char *arguments = typed((const char *const *)words + 1, (size_t)count - 1);
    char *command = hc_format("%s%s%s", words[0], *arguments ? " " : "", arguments);
    free(arguments);
    return command;
}

static void set_defaults(lab_options *self, int argc, char **argv)
{
    self->machine = self->machine ? self->machine : "ipsc860";
    self->seed = self->seed ? self->seed : 1;
    self->jobs = core_count();
    self->command = command_of(argv, argc);
    self->essence =
        memcpy(hc_allocate((size_t)argc, sizeof *argv), argv, (size_t)argc * sizeof *argv);
}

void lab_options_parse(lab_options *self, unsigned which, const struct argp *own, void *input,
                       int argc, char **argv)
{
    struct argp_option taken[SHARED_COUNT + 1] = {0};
    for (size_t i = 0, count = 0; i < SHARED_COUNT; i++) {
        if (which & 1U << i) {
            taken[count++] = SHARED[i];
        }
    }
    struct argp shared = {.options = taken, .parser = parse_shared};
    struct argp_child parts[] = {
        {.argp = own, .group = 1}, {.argp = &shared, .header = which ? "" : NULL, .group = 2}, {0}};
    struct argp_option short_help[] = {{.key = 'h', .flags = OPTION_HIDDEN}, {0}};
    struct argp whole = {.options = short_help, .parser = parse_whole, .children = parts};
    void *inputs[] = {input, self};

    set_defaults(self, argc, argv);
    argp_err_exit_status = 2;
    argp_parse(&whole, argc, argv, ARGP_IN_ORDER, NULL, inputs);
    self->profile = lab_options_load(self, self->machine);
    self->draw.seed = self->seed == LAB_NO_SEED ? 1 : (uint64_t)self->seed;
    if (which & LAB_SET) {
        lab_provenance_start(self->machine, typed(self->settings, self->setting_count),
                             command_of(self->essence, argc));
    }
    char *warning = self->draw.count ? hc_draw_warning(self->profile) : NULL;
    if (warning) {
        fprintf(stderr, "nxlab: warning: %s\n", warning);
        free(warning);
    }
    if (self->out) {
        lab_make_folder(self->out);
    }
}

const lab_options *lab_options_in_draw(const lab_options *self, int32_t number)
{
    lab_options *drawn = memcpy(hc_allocate(1, sizeof *self), self, sizeof *self);
    drawn->draw.number = number;
    drawn->profile = lab_options_load(drawn, drawn->machine);
    return drawn;
}

hc_profile *lab_options_load(const lab_options *self, const char *machine)
{
    hc_error error;
    hc_profile *profile = hc_profile_load(machine, &error);
    if (!profile) {
        lab_refuse("%s", error.text);
    }
    for (size_t i = 0; i < self->setting_count; i++) {
        if (!hc_profile_set(profile, self->settings[i], &error)) {
            lab_refuse("--set: %s", error.text);
        }
    }
    if (!hc_profile_check(profile, &error)) {
        lab_refuse("%s", error.text);
    }
    hc_draw_apply(self->draw, profile);
    return profile;
}

void lab_option_list(lab_list *list, const char *option, const char *text, int64_t least,
                     int64_t most)
{
    hc_error error;
    if (!lab_list_parse(text, least, most, list, &error)) {
        lab_refuse("%s: %s", option, error.text);
    }
}

int64_t lab_option_integer(const char *option, const char *text, int64_t least, int64_t most)
{
    hc_error error;
    int64_t value;
    if (!lab_integer_parse(text, least, most, &value, &error)) {
        lab_refuse("%s: %s", option, error.text);
    }
    return value;
}

double lab_option_real(const char *option, const char *text, double least, double most)
{
    double value;
    if (!hc_parse_real(text, least, most, &value)) {
        lab_refuse("%s: '%s' is not a number from %g to %g", option, text, least, most);
    }
    return value;
}

hc_shape lab_option_shape(const char *option, const char *text)
{
    hc_shape shape;
    hc_error error;
    if (!hc_shape_parse(text, &shape, &error)) {
        lab_refuse("%s %s", option, error.text);
    }
    return shape;
}

double lab_option_seconds(const char *option, const char *text)
{
    hc_error error;
    hc_time time;
    if (!hc_parse_time(text, HC_SECOND, &time, &error)) {
        lab_refuse("%s: %s", option, error.text);
    }
    return hc_seconds(time);
}

void lab_option_word(const char *option, const char **rest, char word[LAB_MAX_WORD])
{
    hc_error error;
    if (!lab_list_next_word(rest, word, &error)) {
        lab_refuse("%s: %s", option, error.text);
    }
}

int lab_option_choice(const char *option, const char *text, const char *const *choices)
{
    int chosen = hc_parse_choice(text, choices);
    if (chosen >= 0) {
        return chosen;
    }
    char *known = NULL;
    for (int i = 0; choices[i]; i++) {
        lab_append(&known, "%s%s", i ? ", " : "", choices[i]);
    }
    lab_refuse("%s: '%s' is not one of %s", option, text, known);
}
