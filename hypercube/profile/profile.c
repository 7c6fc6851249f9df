/* A file is read before its base, and the first file to give a key wins. The default profile is
 * the last base of all, so a stored file still loads when a release adds keys. A file of format 1
 * gets the frozen copy of a bundled base, so it also keeps its times. */
#include "hypercube/profile/profile.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "hypercube/profile/profile_file.h"
#include "hypercube/support/memory.h"

#define DEFAULT_BASE "ipsc860"
#define FROZEN_SUFFIX "-0.1"

enum {
    FORMAT = 2,
    MOST_BASES = 8
};

typedef struct {
    char *value; /* null until a file gives it */
    const char *standing;
    hc_estimate *range; /* or null */
    char *source;
} setting;

struct hc_profile {
    hc_machine machine;
    char *name;
    char *description;
    char *bundled_base; /* the first bundled profile among this one and its bases */
    setting *settings;
};

/* One file, while it is read. */
typedef struct {
    hc_profile *profile;
    int depth; /* 0 for the file that was asked for, 1 for its base */
    long *line_of_key;
    char *base;
    int format;
} reader;

static void replace(char **field, const char *text)
{
    free(*field);
    *field = hc_format("%s", text);
}

static char *trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        text[--length] = '\0';
    }
    return text + strspn(text, " \t");
}

/* Ends `text` before its comment, and returns the comment. */
static char *cut_comment(char *text)
{
    char *comment = text + strcspn(text, ";#");
    if (*comment) {
        *comment++ = '\0';
    }
    return trim(comment);
}

static void clear(setting *self)
{
    free(self->value);
    free(self->source);
    hc_estimate_destroy(self->range);
}

static bool is_unsure(const setting *self)
{
    return strcmp(self->standing, "estimated") == 0 || strcmp(self->standing, "fitted") == 0;
}

/* Takes the standing from the start of `comment`, if it is there, and returns the rest. */
static char *take_standing(setting *self, char *comment)
{
    static const char *const STANDINGS[] = {"published", "fitted", "estimated", "defined", "set"};
    self->standing = "set";
    size_t length = strcspn(comment, " \t:[");
    char *rest = comment + length + strspn(comment + length, " \t");
    for (size_t i = 0; i < sizeof STANDINGS / sizeof *STANDINGS; i++) {
        if (strlen(STANDINGS[i]) == length && strncasecmp(comment, STANDINGS[i], length) == 0 &&
            strchr(":[", *rest)) {
            self->standing = STANDINGS[i];
            return rest;
        }
    }
    return comment;
}

/* Moves `*text` past the range that it starts with. */
static bool take_range(setting *self, size_t i, char **text, hc_error *error)
{
    char *close = strchr(*text, ']');
    if (!close || !is_unsure(self)) {
        return hc_error_set(error, "%s: %s", hc_profile_key(i),
                            close ? "only an estimated or a fitted value has a range"
                                  : "the range lacks its ]");
    }
    char *inside = hc_format("%.*s", (int)(close - *text - 1), *text + 1);
    self->range = hc_estimate_parse(trim(inside), i, self->value, error);
    free(inside);
    if (self->range) {
        *text = close + 1;
    }
    return self->range;
}

/* VALUE ; STANDING [RANGE]: SOURCE. In format 1 a comment may say anything. The caller clears
 * `self`, even after a failure. */
static bool read_setting(setting *self, size_t i, const char *text, int format, hc_machine *machine,
                         hc_error *error)
{
    char *copy = hc_format("%s", text);
    char *comment = cut_comment(copy);
    replace(&self->value, trim(copy));
    char *rest = take_standing(self, comment);
    bool ok = hc_profile_key_store(i, self->value, machine, error);
    if (ok && rest != comment) {
        ok = *rest != '[' || take_range(self, i, &rest, error) || format == 1;
        rest += strspn(rest, ": \t");
    }
    replace(&self->source, *rest ? rest : "no source given");
    free(copy);
    return ok;
}

static bool assign(hc_profile *self, size_t i, const char *text, int format, hc_error *error)
{
    setting read = {0};
    hc_machine machine = self->machine;
    if (!read_setting(&read, i, text, format, &machine, error)) {
        clear(&read);
        return false;
    }
    clear(&self->settings[i]);
    self->settings[i] = read;
    self->machine = machine;
    return true;
}

/* An estimate that only repeats its base's value, as those in a file of format 1 do, is as sure as
 * the base says. */
static void inherit_range(setting *self, size_t i, const char *base_text)
{
    setting base = {0};
    if (!self->range && is_unsure(self) &&
        read_setting(&base, i, base_text, FORMAT, &(hc_machine){0}, &(hc_error){0}) &&
        strcmp(base.value, self->value) == 0) {
        self->range = base.range;
        base.range = NULL;
        if (strcmp(base.standing, "defined") == 0) {
            self->standing = base.standing;
        }
    }
    clear(&base);
}

static bool is_label(const char *key)
{
    return strcasecmp(key, "name") == 0 || strcasecmp(key, "description") == 0;
}

static void set_label(hc_profile *self, const char *key, const char *text)
{
    replace(strcasecmp(key, "name") == 0 ? &self->name : &self->description,
            text + strspn(text, " \t"));
}

static bool read_format(reader *self, const char *text, hc_error *error)
{
    self->format = *text - '0';
    return (strcspn(text, " \t;#") == 1 && self->format >= 1 && self->format <= FORMAT) ||
           hc_error_set(error, "format '%.20s' is not known; this release reads formats 1 to %d",
                        text, FORMAT);
}

static bool read_pair(void *context, const char *key, const char *text, long line, hc_error *error)
{
    reader *self = context;
    if (is_label(key)) {
        if (self->depth == 0) {
            set_label(self->profile, key, text);
        }
        return true;
    }
    if (strcasecmp(key, "format") == 0) {
        return read_format(self, text, error);
    }
    if (strcasecmp(key, "base") == 0) {
        replace(&self->base, text);
        cut_comment(self->base);
        trim(self->base);
        return true;
    }
    size_t i;
    if (!hc_profile_key_find(key, &i, error)) {
        return false;
    }
    if (self->line_of_key[i]) {
        return hc_error_set(error, "%s is also on line %ld; keep one of them", hc_profile_key(i),
                            self->line_of_key[i]);
    }
    self->line_of_key[i] = line;
    if (!self->profile->settings[i].value) {
        return assign(self->profile, i, text, self->format, error);
    }
    inherit_range(&self->profile->settings[i], i, text);
    return true;
}

static bool is_whole(const hc_profile *self)
{
    for (size_t i = 0; i < hc_profile_key_count(); i++) {
        if (!self->settings[i].value) {
            return false;
        }
    }
    return true;
}

static char *base_of(const reader *file)
{
    const char *name = file->base ? file->base : DEFAULT_BASE;
    char *frozen = hc_format("%s" FROZEN_SUFFIX, name);
    char *path = file->format == 1 ? hc_profile_file_bundled(frozen) : NULL;
    if (!path) {
        replace(&frozen, name);
    }
    free(path);
    return frozen;
}

static bool read_with_bases(hc_profile *self, const char *name, const char *named_in, int depth,
                            hc_error *error)
{
    if (depth > MOST_BASES) {
        return hc_error_set(error, "%s: more than %d bases deep; is a profile its own base?",
                            named_in, MOST_BASES);
    }
    char *path = hc_profile_file_bundled(name);
    if (!path) {
        path = hc_profile_file_beside(name, named_in);
    } else if (!self->bundled_base) {
        replace(&self->bundled_base, name);
    }
    reader file = {.profile = self, .depth = depth, .format = 1};
    file.line_of_key = hc_allocate(hc_profile_key_count(), sizeof *file.line_of_key);
    bool ok = hc_profile_file_read(path, named_in, read_pair, &file, error);
    free(file.line_of_key);
    if (ok && (file.base || !is_whole(self))) {
        char *base = base_of(&file);
        ok = read_with_bases(self, base, path, depth + 1, error);
        free(base);
    }
    free(file.base);
    free(path);
    return ok;
}

hc_profile *hc_profile_load(const char *name_or_file, hc_error *error)
{
    hc_profile *self = hc_allocate(1, sizeof *self);
    self->settings = hc_allocate(hc_profile_key_count(), sizeof *self->settings);
    replace(&self->name, basename(name_or_file));
    if (!read_with_bases(self, name_or_file, NULL, 0, error)) {
        hc_profile_destroy(self);
        return NULL;
    }
    return self;
}

bool hc_profile_set(hc_profile *self, const char *assignment, hc_error *error)
{
    const char *equals = strchr(assignment, '=');
    if (!equals || strpbrk(assignment, "\r\n") || strlen(assignment) > HC_PROFILE_LINE_BYTES / 2) {
        return hc_error_set(error,
                            "'%.80s' is not one short line of KEY=VALUE, such as "
                            "alpha_short=150us",
                            assignment);
    }
    char *copy = hc_format("%.*s", (int)(equals - assignment), assignment);
    const char *key = trim(copy);
    bool ok = true;
    if (is_label(key)) {
        set_label(self, key, equals + 1);
    } else {
        size_t i;
        ok = hc_profile_key_find(key, &i, error) && assign(self, i, equals + 1, FORMAT, error);
    }
    free(copy);
    return ok;
}

bool hc_profile_check(const hc_profile *self, hc_error *error)
{
    const hc_machine *machine = &self->machine;
    if (machine->send_share + machine->receive_share > 1 + 1e-9) {
        return hc_error_set(error,
                            "send_share (%g) and receive_share (%g) are parts of one start-up, "
                            "so their sum must be at most 1",
                            machine->send_share, machine->receive_share);
    }
    if (machine->poll_time == 0 || machine->clock_time == 0) {
        return hc_error_set(error, "poll_time and clock_time must be at least 1 ps, or a loop "
                                   "that waits on them might never end");
    }
    return true;
}

const hc_machine *hc_profile_machine(const hc_profile *self)
{
    return &self->machine;
}

const char *hc_profile_name(const hc_profile *self)
{
    return self->name;
}

const char *hc_profile_standing(const hc_profile *self, size_t i)
{
    return self->settings[i].standing;
}

const char *hc_profile_value(const hc_profile *self, size_t i)
{
    return self->settings[i].value;
}

const hc_estimate *hc_profile_estimate(const hc_profile *self, size_t i)
{
    return self->settings[i].range;
}

void hc_profile_write(const hc_profile *self, FILE *stream)
{
    fprintf(stream, "; KEY = VALUE ; STANDING [RANGE]: SOURCE\n\n[profile]\nformat = %d\n", FORMAT);
    fprintf(stream, "name = %s\n", self->name);
    if (self->description) {
        fprintf(stream, "description = %s\n", self->description);
    }
    if (self->bundled_base) {
        fprintf(stream, "base = %s ; for keys that a later release adds\n", self->bundled_base);
    }
    for (size_t i = 0; i < hc_profile_key_count(); i++) {
        const char *section = hc_profile_key_section(i);
        if (i == 0 || strcmp(section, hc_profile_key_section(i - 1)) != 0) {
            fprintf(stream, "\n[%s]\n", section);
        }
        const setting *entry = &self->settings[i];
        fprintf(stream, "%-21s = %-14s ; %s", hc_profile_key(i), entry->value, entry->standing);
        if (entry->range) {
            fprintf(stream, " [%s]", hc_estimate_text(entry->range));
        }
        fprintf(stream, ": %s\n", entry->source);
    }
}

void hc_profile_destroy(hc_profile *self)
{
    if (!self) {
        return;
    }
    for (size_t i = 0; i < hc_profile_key_count(); i++) {
        clear(&self->settings[i]);
    }
    free(self->settings);
    free(self->bundled_base);
    free(self->description);
    free(self->name);
    free(self);
}
