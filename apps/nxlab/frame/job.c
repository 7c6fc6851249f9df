#include "apps/nxlab/frame/job.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

enum {
    CAUSE_LINES = 2
};

void lab_job_argument(lab_job *self, const char *format, ...)
{
    self->words = hc_reallocate(self->words, self->word_count + 2, sizeof *self->words);
    LAB_FORMAT(self->words[self->word_count], format);
    self->words[++self->word_count] = NULL;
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
    lab_job_argument(self, "--set=%s", setting);
    free(setting);
    char **place = self->words + self->program_word++;
    char *word = self->words[self->word_count - 1];
    memmove(place + 1, place, (self->word_count - self->program_word) * sizeof *place);
    *place = word;
}

/* Returns the value of the next line "KEY=VALUE" from `line` on, or null. */
static const char *next_figure(const char *line, const char *key)
{
    size_t length = strlen(key);
    for (; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        if (strncmp(line, key, length) == 0 && line[length] == '=') {
            return line + length + 1;
        }
    }
    return NULL;
}

double *lab_job_figures(const lab_job *self, const char *key, size_t *count)
{
    double *values = NULL;
    *count = 0;
    for (const char *at = self->out; (at = next_figure(at, key));) {
        values = hc_reallocate(values, *count + 1, sizeof *values);
        values[(*count)++] = strtod(at, NULL);
    }
    return values;
}

double lab_job_figure(const lab_job *self, const char *key)
{
    double value = NAN;
    for (const char *at = self->out; (at = next_figure(at, key));) {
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
    char *command = lab_command_line(self->words);
    if (self->status == LAB_JOB_REFUSED) {
        lab_refuse("this command refused its input: %s", command);
    }
    lab_fail("this command %s: %s", ending_of(self), command);
}

static bool starts_with(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

bool lab_job_is_remark(const char *line)
{
    return starts_with(line, "nxrun: warning: ") || starts_with(line, "nxrun: note: ");
}

/* nxrun's own report says most. What a program printed last comes next. */
static const char *start_of_cause(const char *err)
{
    const char *last = err;
    const char *report = NULL;
    for (const char *line = err; *line; line += strspn(line, "\n")) {
        if (!report && starts_with(line, "nxrun: ") && !lab_job_is_remark(line)) {
            report = line + strlen("nxrun: ");
        }
        last = report ? last : line;
        line += strcspn(line, "\n");
    }
    return report ? report : last;
}

char *lab_job_cause(const lab_job *self)
{
    char *cause = NULL;
    const char *line = start_of_cause(self->err);
    for (int i = 0; i < CAUSE_LINES && *line && (i == 0 || *line == ' '); i++) {
        line += strspn(line, " ");
        size_t length = strcspn(line, "\n");
        lab_append(&cause, "%s%.*s", i ? ": " : "", (int)length, line);
        line += length + (line[length] == '\n');
    }
    return cause ? cause : ending_of(self);
}

double lab_job_stat(const lab_job *self, const char *key)
{
    const json_t *value = json_object_get(self->stats, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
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
    for (size_t i = 0; i < self->word_count; i++) {
        free(self->words[i]);
    }
    free(self->words);
    free(self->out);
    free(self->err);
    free(self->extra);
    free(self->result.compute_seconds);
    free(self->result.intervals);
    json_decref(self->stats);
    free(self);
}
