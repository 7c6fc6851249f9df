#include "kernels/program/result.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_DRAFTS = 100,
    DRAFT_SUFFIX_BYTES = 24
};

bool program_result_is_stdout(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           strcmp(path, "/dev/fd/1") == 0;
}

/* Opening these by name would truncate a file that the shell has redirected them to. */
static FILE *standard_stream(const char *path)
{
    if (program_result_is_stdout(path)) {
        return stdout;
    }
    return strcmp(path, "/dev/stderr") == 0 || strcmp(path, "/dev/fd/2") == 0 ? stderr : NULL;
}

static bool is_device_or_pipe(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

/* Removes a draft that was not renamed. */
static void release(program_result *self, bool remove_draft)
{
    int cause = errno;
    if (remove_draft) {
        unlink(self->draft);
    }
    free(self->target);
    free(self->draft);
    *self = (program_result){0};
    errno = cause;
}

/* Another run may be writing a draft of the same file, so the first free name is taken. */
static FILE *create_draft(program_result *self)
{
    size_t size = strlen(self->target) + DRAFT_SUFFIX_BYTES;
    self->draft = malloc(size);
    for (int attempt = 0; self->draft != NULL && attempt < MAX_DRAFTS; attempt++) {
        snprintf(self->draft, size, "%s.part%d", self->target, attempt);
        FILE *stream = fopen(self->draft, "wx");
        if (stream != NULL || errno != EEXIST) {
            return stream;
        }
    }
    return NULL;
}

static bool open_draft(program_result *self, const char *path)
{
    struct stat older;
    bool replaces = stat(path, &older) == 0;
    if (*path == '\0' || (replaces && access(path, W_OK) != 0)) {
        return false;
    }
    if (replaces && S_ISDIR(older.st_mode)) {
        errno = EISDIR;
        return false;
    }
    /* A symbolic link stays one. */
    self->target = replaces ? realpath(path, NULL) : strdup(path);
    self->stream = self->target != NULL ? create_draft(self) : NULL;
    if (self->stream == NULL) {
        release(self, false);
        return false;
    }
    if (replaces) {
        chmod(self->draft, older.st_mode & ACCESSPERMS);
    }
    return true;
}

bool program_result_possible(const char *path)
{
    if (standard_stream(path) != NULL) {
        return true;
    }
    if (is_device_or_pipe(path)) {
        return access(path, W_OK) == 0;
    }
    program_result trial = {0};
    if (!open_draft(&trial, path)) {
        return false;
    }
    fclose(trial.stream);
    release(&trial, true);
    return true;
}

bool program_result_claim(const char *path)
{
    if (standard_stream(path) != NULL || is_device_or_pipe(path)) {
        return program_result_possible(path);
    }
    program_result trial = {0};
    if (!open_draft(&trial, path)) {
        return false;
    }
    fclose(trial.stream);
    /* The trial got the first free name, which is .part0 unless drafts were left. */
    char *number = strrchr(trial.draft, 't') + 1;
    for (int older = *number == '0' ? 0 : MAX_DRAFTS; older > 0; older--) {
        unlink(trial.draft);
        sprintf(number, "%d", older - 1);
    }
    release(&trial, true);
    return true;
}

bool program_result_collides(const char *path, const char *other)
{
    if (standard_stream(path) != NULL || is_device_or_pipe(path)) {
        return false;
    }
    struct stat first;
    struct stat second;
    return strcmp(path, other) == 0 ||
           (stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
            first.st_ino == second.st_ino);
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool program_result_shares_place(const char *path, const char *other)
{
    const char *name = last_part(path);
    const char *other_name = last_part(other);
    char folder[PATH_MAX];
    char other_folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    snprintf(other_folder, sizeof other_folder, "%.*s.", (int)(other_name - other), other);
    return program_result_collides(path, other) ||
           (standard_stream(path) == NULL && !is_device_or_pipe(path) &&
            strcmp(name, other_name) == 0 && program_result_collides(folder, other_folder));
}

bool program_result_open(program_result *self, const char *path)
{
    *self = (program_result){.stream = standard_stream(path)};
    if (self->stream != NULL) {
        return true;
    }
    if (is_device_or_pipe(path)) {
        self->stream = fopen(path, "w");
        return self->stream != NULL;
    }
    return open_draft(self, path);
}

bool program_result_close(program_result *self)
{
    bool whole = fflush(self->stream) == 0 && !ferror(self->stream);
    if (self->stream != stdout && self->stream != stderr) {
        whole = fclose(self->stream) == 0 && whole;
    }
    if (self->draft != NULL) {
        whole = whole && rename(self->draft, self->target) == 0;
        release(self, !whole);
    }
    return whole;
}

void program_result_abandon(program_result *self)
{
    int cause = errno;
    if (self->stream != stdout && self->stream != stderr) {
        fclose(self->stream);
    }
    errno = cause;
    release(self, self->draft != NULL);
}
