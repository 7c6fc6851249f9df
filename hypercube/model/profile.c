/* A file is read before its base, and the first file to give a key wins. The default profile is
 * the last base of all, so a stored file still loads when a release adds keys. */
#include "hypercube/model/profile.h"

#include <ctype.h>
#include <errno.h>
#include <glob.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

#define DEFAULT_BASE "ipsc860"
#define FORMAT "1"

enum {
    MOST_BASES = 8,
    MOST_LINES = 10000,
    LINE_BYTES = 2048
};

typedef struct {
    char *value; /* null until a file gives it */
    const char *standing;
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
    const char *path;
    FILE *stream;
    int depth; /* 0 for the file that was asked for, 1 for its base */
    int line;
    int *line_of_key;
    char *base;
    bool has_keys;
    bool failed;
    hc_error cause;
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

static void note_source(setting *self, char *comment)
{
    static const char *const STANDINGS[] = {"published", "fitted", "estimated", "set"};
    self->standing = "set";
    for (size_t i = 0; i < sizeof STANDINGS / sizeof *STANDINGS; i++) {
        size_t length = strlen(STANDINGS[i]);
        if (strncasecmp(comment, STANDINGS[i], length) == 0 && strchr(":", comment[length])) {
            self->standing = STANDINGS[i];
            comment += length + strspn(comment + length, ": \t");
            break;
        }
    }
    replace(&self->source, *comment ? comment : "no source given");
}

static bool assign(hc_profile *self, size_t i, const char *text, hc_error *error)
{
    char *copy = hc_format("%s", text);
    char *comment = cut_comment(copy);
    const char *value = trim(copy);
    bool ok = hc_profile_key_store(i, value, &self->machine, error);
    if (ok) {
        replace(&self->settings[i].value, value);
        note_source(&self->settings[i], comment);
    }
    free(copy);
    return ok;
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

static bool read_format(const char *text, hc_error *error)
{
    size_t length = strcspn(text, " \t;#");
    return (length == strlen(FORMAT) && strncmp(text, FORMAT, length) == 0) ||
           hc_error_set(error, "format '%.20s' is not known; this release reads format " FORMAT,
                        text);
}

static bool read_pair(reader *self, const char *key, const char *text)
{
    if (is_label(key)) {
        if (self->depth == 0) {
            set_label(self->profile, key, text);
        }
        return true;
    }
    if (strcasecmp(key, "format") == 0) {
        return read_format(text, &self->cause);
    }
    if (strcasecmp(key, "base") == 0) {
        replace(&self->base, text);
        cut_comment(self->base);
        trim(self->base);
        return true;
    }
    size_t i;
    if (!hc_profile_key_find(key, &i, &self->cause)) {
        return false;
    }
    if (self->line_of_key[i]) {
        return hc_error_set(&self->cause, "%s is also on line %d; keep one of them",
                            hc_profile_key(i), self->line_of_key[i]);
    }
    self->line_of_key[i] = self->line;
    return self->profile->settings[i].value || assign(self->profile, i, text, &self->cause);
}

/* Takes away quotation marks that stand around the whole value, as other INI files have them. */
static char *unquoted(char *text)
{
    char *close = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    if (!close || !strchr(";#", close[1 + strspn(close + 1, " \t")])) {
        return text;
    }
    memmove(close, close + 1, strlen(close));
    return text + 1;
}

static int on_pair(void *context, const char *section, const char *key, const char *text)
{
    (void)section;
    reader *self = context;
    self->has_keys = true;
    char *copy = hc_format("%s", text);
    self->failed = !read_pair(self, key, unquoted(copy));
    free(copy);
    return !self->failed;
}

/* Text that was pasted from a page has no-break spaces, which look like any other. */
static char *with_plain_spaces(char *line)
{
    for (char *at = line; (at = strstr(at, "\u00a0"));) {
        memset(at, ' ', strlen("\u00a0"));
    }
    return line;
}

/* Feeds inih, which would neither count lines for us nor notice one that is cut short. */
static char *next_line(char *line, int capacity, void *context)
{
    reader *self = context;
    if (self->failed || !fgets(line, capacity, self->stream)) {
        return NULL;
    }
    const char *after_return = line + strcspn(line, "\r");
    if (++self->line > MOST_LINES) {
        hc_error_set(&self->cause, "a profile has at most %d lines", MOST_LINES);
    } else if (after_return[strspn(after_return, "\r\n")]) {
        hc_error_set(&self->cause, "lines end with a bare CR; save the file with LF or CRLF");
    } else if (strchr(line, '\n') || feof(self->stream)) {
        return with_plain_spaces(line);
    } else if (strlen(line) + 1 < (size_t)capacity) {
        hc_error_set(&self->cause, "this is not plain text; save it as UTF-8");
    } else {
        hc_error_set(&self->cause, "the line is longer than %d bytes", capacity - 2);
    }
    self->failed = true;
    return NULL;
}

static bool parse(reader *self, hc_error *error)
{
    ini_allow_multiline = false;
    ini_allow_inline_comments = false;
    ini_stop_on_first_error = true;
    ini_max_line = LINE_BYTES;
    int bad_line = ini_parse_stream(next_line, self, on_pair, self);
    if (ferror(self->stream)) {
        return hc_error_set(error, "cannot read profile %s: %s", self->path, strerror(errno));
    }
    if (self->failed || bad_line) {
        return hc_error_set(error, "%s:%d: %s", self->path, self->line,
                            self->failed ? self->cause.text
                                         : "expected KEY = VALUE, a [heading] or a ; comment");
    }
    return self->has_keys ||
           hc_error_set(error, "%s has no keys; nxrun --show-profile prints a profile", self->path);
}

/* The path of the bundled profile of that name, or null. */
static char *find_bundled(const char *name)
{
    char *relative = hc_format("profiles/%s.ini", name);
    for (char *letter = relative; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    char *path = hc_home_path(relative);
    free(relative);
    if (strchr(name, '/') || access(path, F_OK) != 0) {
        free(path);
        return NULL;
    }
    return path;
}

/* A base that is a file is found from the folder of the file that names it. */
static char *find_file(const char *name, const char *named_in)
{
    const char *slash = named_in && name[0] != '/' ? strrchr(named_in, '/') : NULL;
    return slash ? hc_format("%.*s/%s", (int)(slash - named_in), named_in, name)
                 : hc_format("%s", name);
}

static bool refuse_name(const char *path, const char *named_in, hc_error *error)
{
    const char *reason = strerror(errno);
    char *pattern = hc_home_path("profiles/*.ini");
    char names[256] = "";
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *file = basename(found.gl_pathv[i]);
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s %.*s", i ? "," : "",
                 (int)strcspn(file, "."), file);
    }
    globfree(&found);
    free(pattern);
    return hc_error_set(error, "%s%scannot read profile '%s': %s; the bundled ones are%s",
                        named_in ? named_in : "", named_in ? ": base: " : "", path, reason, names);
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

static bool read_with_bases(hc_profile *self, const char *name, const char *named_in, int depth,
                            hc_error *error)
{
    if (depth > MOST_BASES) {
        return hc_error_set(error, "%s: more than %d bases deep; is a profile its own base?",
                            named_in, MOST_BASES);
    }
    char *path = find_bundled(name);
    if (!path) {
        path = find_file(name, named_in);
    } else if (!self->bundled_base) {
        replace(&self->bundled_base, name);
    }
    reader file = {.profile = self, .path = path, .stream = fopen(path, "re"), .depth = depth};
    bool ok = file.stream || refuse_name(path, named_in, error);
    if (file.stream) {
        file.line_of_key = hc_allocate(hc_profile_key_count(), sizeof *file.line_of_key);
        ok = parse(&file, error);
        free(file.line_of_key);
        fclose(file.stream);
    }
    if (ok && (file.base || !is_whole(self))) {
        ok = read_with_bases(self, file.base ? file.base : DEFAULT_BASE, path, depth + 1, error);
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
    if (!equals || strpbrk(assignment, "\r\n") || strlen(assignment) > LINE_BYTES / 2) {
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
        ok = hc_profile_key_find(key, &i, error) && assign(self, i, equals + 1, error);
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

char *hc_profile_value(const hc_profile *self, size_t i)
{
    return hc_format("%s", self->settings[i].value);
}

void hc_profile_write(const hc_profile *self, FILE *stream)
{
    fprintf(stream, "; KEY = VALUE ; STANDING: SOURCE\n\n[profile]\nformat = " FORMAT "\n");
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
        fprintf(stream, "%-21s = %-14s ; %s: %s\n", hc_profile_key(i), entry->value,
                entry->standing, entry->source);
    }
}

void hc_profile_destroy(hc_profile *self)
{
    if (!self) {
        return;
    }
    for (size_t i = 0; i < hc_profile_key_count(); i++) {
        free(self->settings[i].value);
        free(self->settings[i].source);
    }
    free(self->settings);
    free(self->bundled_base);
    free(self->description);
    free(self->name);
    free(self);
}
