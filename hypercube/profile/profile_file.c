#include "hypercube/profile/profile_file.h"

#include <ctype.h>
#include <errno.h>
#include <glob.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/support/home.h"
#include "hypercube/support/lines.h"
#include "hypercube/support/memory.h"

enum {
    MOST_LINES = 10000
};

typedef struct {
    hc_lines lines;
    hc_profile_pair *take;
    void *context;
    bool has_keys;
    bool failed;
    hc_error *error;
} reader;

char *hc_profile_file_bundled(const char *name)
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

char *hc_profile_file_beside(const char *name, const char *named_in)
{
    const char *slash = named_in && name[0] != '/' ? strrchr(named_in, '/') : NULL;
    return slash ? hc_format("%.*s/%s", (int)(slash - named_in), named_in, name)
                 : hc_format("%s", name);
}

static bool refuse_name(const char *path, const char *named_in, hc_error *error)
{
    const char *reason = strerror(errno);
    char *pattern = hc_home_path("profiles/*.ini");
    char names[512] = "";
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (int frozen = 0; frozen <= 1; frozen++) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            char *file = basename(found.gl_pathv[i]);
            char *suffix = strrchr(file, '.');
            size_t used = strlen(names);
            if ((strchr(file, '.') < suffix) == frozen) {
                snprintf(names + used, sizeof names - used, "%s %.*s", used ? "," : "",
                         (int)(suffix - file), file);
            }
        }
    }
    globfree(&found);
    free(pattern);
    return hc_error_set(error, "%s%scannot read profile '%s': %s; the bundled ones are%s",
                        named_in ? named_in : "", named_in ? ": base: " : "", path, reason, names);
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
    hc_error cause;
    if (!self->take(self->context, key, unquoted(copy), self->lines.number, &cause)) {
        self->failed = true;
        hc_lines_refuse(&self->lines, cause.text, self->error);
    }
    free(copy);
    return !self->failed;
}

/* Feeds inih, which would neither count lines for us nor notice one that is cut short. */
static char *next_line(char *line, int capacity, void *context)
{
    reader *self = context;
    if (self->failed || self->lines.ended) {
        return NULL;
    }
    self->failed = !hc_lines_read(&self->lines, line, (size_t)capacity - 2, self->error);
    if (!self->failed && self->lines.number > MOST_LINES && (*line || !self->lines.ended)) {
        hc_error cause;
        hc_error_set(&cause, "a profile has at most %d lines", MOST_LINES);
        self->failed = true;
        hc_lines_refuse(&self->lines, cause.text, self->error);
    }
    return self->failed ? NULL : line;
}

bool hc_profile_file_read(const char *path, const char *named_in, hc_profile_pair *take,
                          void *context, hc_error *error)
{
    FILE *stream = fopen(path, "re");
    if (!stream) {
        return refuse_name(path, named_in, error);
    }
    ini_allow_multiline = false;
    ini_allow_inline_comments = false;
    ini_stop_on_first_error = true;
    ini_max_line = HC_PROFILE_LINE_BYTES;
    reader self = {.lines = {.stream = stream, .name = path},
                   .take = take,
                   .context = context,
                   .error = error};
    int bad_line = ini_parse_stream(next_line, &self, on_pair, &self);
    fclose(stream);
    if (self.failed) {
        return false;
    }
    if (bad_line) {
        return hc_lines_refuse(&self.lines, "expected KEY = VALUE, a [heading] or a ; comment",
                               error);
    }
    return self.has_keys ||
           hc_error_set(error, "%s has no keys; nxrun --show-profile prints a profile", path);
}
