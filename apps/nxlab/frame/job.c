#include "apps/nxlab/frame/job.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

enum {
    CAUSE_LINES = 2
};

/* Takes over `word`, and returns it. */
static char *add_word(lab_words *self, char *word)
{
    self->all = hc_reallocate(self->all, self->count + 2, sizeof *self->all);
    self->all[self->count++] = word;
    self->all[self->count] = NULL;
    return word;
}

static void free_words(lab_words *self)
{
    while (self->count) {
        free(self->all[--self->count]);
    }
    free(self->all);
}

static const char *keep(lab_words *words, const char *text)
{
    return text ? add_word(words, hc_format("%s", text)) : NULL;
}

lab_job *lab_job_create(lab_run run)
{
    lab_job *self = hc_allocate(1, sizeof *self);
    self->weight = 1;
    self->settings.all = hc_allocate(1, sizeof *self->settings.all);
    run.program = keep(&self->words, run.program);
    run.machine = keep(&self->kept, run.machine);
    run.faults = keep(&self->kept, run.faults);
    run.cfs = keep(&self->kept, run.cfs);
    run.trace = keep(&self->kept, run.trace);
    self->run = run;
    return self;
}

void lab_job_argument(lab_job *self, const char *format, ...)
{
    char *word;
    LAB_FORMAT(word, format);
    add_word(&self->words, word);
}

void lab_job_words(lab_job *self, const char *format, ...)
{
    char *text;
    LAB_FORMAT(text, format);
    char *rest;
    for (char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        lab_job_argument(self, "%s", word);
    }
    free(text);
}

void lab_job_set(lab_job *self, const char *format, ...)
{
    char *setting;
    LAB_FORMAT(setting, format);
    add_word(&self->settings, setting);
}

static void add_option(char **command, const char *option, const char *value)
{
    if (value) {
        char *quoted = lab_command_line((char *const[]){(char *)value, NULL});
        lab_append(command, " %s %s", option, quoted);
        free(quoted);
    }
}

static char *nxrun_command(const lab_run *self, char *const *settings, char *const *words)
{
    char *command = hc_format("nxrun -n %" PRId64, self->nodes);
    if (self->shape.rows) {
        lab_append(&command, " --shape %dx%d", self->shape.rows, self->shape.columns);
    }
    add_option(&command, "-m", self->machine);
    while (*settings) {
        add_option(&command, "--set", *settings++);
    }
    char *draw = self->draw.number ? hc_draw_text(self->draw) : NULL;
    add_option(&command, "--draw", draw);
    free(draw);
    add_option(&command, "--faults", self->faults);
    add_option(&command, "--cfs", self->cfs);
    add_option(&command, "--trace", self->trace);
    if (self->seeded) {
        lab_append(&command, " --seed %" PRId64, self->seed);
    }
    if (self->has_jitter) {
        lab_append(&command, " --jitter %.15gs", hc_seconds(self->jitter));
    }
    if (self->has_time_limit) {
        lab_append(&command, " --time-limit %.15g", hc_seconds(self->time_limit));
    }
    char *program = lab_command_line(words);
    lab_append(&command, "%s %s", **words == '-' ? " --" : "", program);
    free(program);
    return command;
}

char *lab_job_command(const lab_job *self)
{
    return self->run.nodes ? nxrun_command(&self->run, self->settings.all, self->words.all)
                           : lab_command_line(self->words.all);
}

const char *lab_job_next_figure(const char *line, const char *key)
{
    size_t length = strlen(key);
    for (const char *at = line; at && (at = strstr(at, key)); at++) {
        if ((at == line || at[-1] == '\n') && at[length] == '=') {
            return at + length + 1;
        }
    }
    return NULL;
}

double lab_job_first_figure(const char *line, const char *key)
{
    const char *text = lab_job_next_figure(line, key);
    return text ? strtod(text, NULL) : NAN;
}

double *lab_job_figures(const lab_job *self, const char *key, size_t *count)
{
    double *values = NULL;
    *count = 0;
    for (const char *at = self->out; (at = lab_job_next_figure(at, key));) {
        values = hc_reallocate(values, *count + 1, sizeof *values);
        values[(*count)++] = strtod(at, NULL);
    }
    return values;
}

double lab_job_figure(const lab_job *self, const char *key)
{
    double value = NAN;
    for (const char *at = self->out; (at = lab_job_next_figure(at, key));) {
        value = strtod(at, NULL);
    }
    return value;
}

/* The caller frees it. */
static char *ending_of(const lab_job *self)
{
    if (self->status > LAB_JOB_KILLED) {
        return hc_format("ended by a signal (%s)", strsignal(self->status - LAB_JOB_KILLED));
    }
    return hc_format("ended with status %d", self->status);
}

void lab_job_require(const lab_job *self)
{
    if (self->status == 0) {
        return;
    }
    fputs(self->err, stderr);
    char *command = lab_job_command(self);
    if (self->status == HC_STATUS_BAD_INPUT) {
        lab_refuse("this command refused its input: %s", command);
    }
    lab_fail("this command %s: %s", ending_of(self), command);
}

static const char *last_line(const char *text)
{
    const char *last = text;
    for (; *text; text += strspn(text, "\n")) {
        last = text;
        text += strcspn(text, "\n");
    }
    return last;
}

/* The run's own finding says most. What a program printed last comes next. */
char *lab_job_cause(const lab_job *self)
{
    char *cause = NULL;
    const char *found = self->result.cause;
    const char *line = found && *found ? found : last_line(self->err);
    for (int i = 0; i < CAUSE_LINES && *line && (i == 0 || *line == ' '); i++) {
        line += strspn(line, " ");
        size_t length = strcspn(line, "\n");
        lab_append(&cause, "%s%.*s", i ? ": " : "", (int)length, line);
        line += length + (line[length] == '\n');
    }
    return cause ? cause : ending_of(self);
}

static bool in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Fortran may print its exponent with a D. */
static double number_at(const char *text)
{
    char digits[64];
    size_t length = strspn(text, "0123456789+-.eEdD");
    snprintf(digits, sizeof digits, "%.*s", (int)(length < sizeof digits ? length : 0), text);
    char *exponent = strpbrk(digits, "dD");
    if (exponent) {
        *exponent = 'e';
    }
    char *end;
    double value = strtod(digits, &end);
    return end > digits && isfinite(value) ? value : NAN;
}

double lab_job_value(const lab_job *self, const char *label)
{
    double value = NAN;
    for (const char *at = self->out; *at && (at = strstr(at, label)); at++) {
        const char *after = at + strlen(label);
        double found = number_at(after + strspn(after, " \t=:"));
        if (!isnan(found) && (at == self->out || !in_word(at[-1]) || !in_word(*at))) {
            value = found;
        }
    }
    return value;
}

void lab_job_destroy(lab_job *self)
{
    free_words(&self->words);
    free_words(&self->settings);
    free_words(&self->kept);
    if (!self->twin) {
        free(self->out);
        free(self->err);
        free(self->extra);
    }
    free(self);
}
