#include "hypercube/support/result_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_DRAFTS = 100,
    DRAFT_SUFFIX_BYTES = 24
};

bool hc_result_file_is_stdout(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           strcmp(path, "/dev/fd/1") == 0;
}

/* Opening these by name would truncate a file that the shell has redirected them to. */
static FILE *standard_stream(const char *path)
{
    if (hc_result_file_is_stdout(path)) {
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
static void release(hc_result_file *self, bool remove_draft)
{
    int cause = errno;
    if (remove_draft && self->is_named) {
        unlink(self->draft); /* NOLINT(clang-analyzer-core.NonNullParamChecker): it has a name */
    }
    free(self->target);
    free(self->draft);
    *self = (hc_result_file){0};
    errno = cause;
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

static const char *draft_name(const hc_result_file *self, int number)
{
    sprintf(self->draft, "%s.part%d", self->target, number);
    return self->draft;
}

/* Links the open draft, or else makes one. Another run may be writing a draft of the same file,
 * so the first free name is taken. */
static bool name_draft(hc_result_file *self)
{
    char open_file[DRAFT_SUFFIX_BYTES + sizeof "/proc/self/fd/"];
    sprintf(open_file, "/proc/self/fd/%d", self->stream != NULL ? fileno(self->stream) : -1);
    errno = EEXIST;
    for (int number = 0; !self->is_named && errno == EEXIST && number < MAX_DRAFTS; number++) {
        const char *name = draft_name(self, number);
        self->is_named = self->stream != NULL
                             ? linkat(AT_FDCWD, open_file, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0
                             : (self->stream = fopen(name, "wxe")) != NULL;
    }
    return self->is_named;
}

/* A draft has no name until it is whole, so a kill leaves nothing. NFS cannot do that. */
static bool create_draft(hc_result_file *self)
{
    self->draft = malloc(strlen(self->target) + DRAFT_SUFFIX_BYTES);
    if (self->draft == NULL) {
        return false;
    }
    sprintf(self->draft, "%.*s.", (int)(last_part(self->target) - self->target), self->target);
    int file = open(self->draft, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    self->stream = file < 0 ? NULL : fdopen(file, "w");
    return self->stream != NULL || name_draft(self);
}

static bool open_draft(hc_result_file *self, const char *path)
{
    struct stat older;
    bool replaces = stat(path, &older) == 0;
    if (*path == '\0' || (replaces ? access(path, W_OK) != 0 : errno != ENOENT)) {
        return false;
    }
    if (replaces && S_ISDIR(older.st_mode)) {
        errno = EISDIR;
        return false;
    }
    /* A symbolic link stays one. */
    self->target = replaces ? realpath(path, NULL) : strdup(path);
    if (self->target == NULL || !create_draft(self)) {
        release(self, false);
        return false;
    }
    if (replaces) {
        fchmod(fileno(self->stream), older.st_mode & ACCESSPERMS);
    }
    return true;
}

static bool try_draft(const char *path, bool clears)
{
    if (standard_stream(path) != NULL) {
        return true;
    }
    if (is_device_or_pipe(path)) {
        return access(path, W_OK) == 0;
    }
    hc_result_file trial = {0};
    if (!open_draft(&trial, path)) {
        return false;
    }
    bool named = name_draft(&trial);
    int cause = errno;
    fclose(trial.stream);
    if (named && clears && strcmp(strrchr(trial.draft, '.'), ".part0") != 0) {
        for (int number = 0; number < MAX_DRAFTS; number++) {
            unlink(draft_name(&trial, number));
        }
    }
    errno = cause;
    release(&trial, true);
    return named;
}

bool hc_result_file_possible(const char *path)
{
    return try_draft(path, false);
}

bool hc_result_file_claim(const char *path)
{
    return try_draft(path, true);
}

bool hc_result_file_collides(const char *path, const char *other)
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

bool hc_result_file_shares_place(const char *path, const char *other)
{
    const char *name = last_part(path);
    const char *other_name = last_part(other);
    char folder[PATH_MAX];
    char other_folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    snprintf(other_folder, sizeof other_folder, "%.*s.", (int)(other_name - other), other);
    return hc_result_file_collides(path, other) ||
           (standard_stream(path) == NULL && !is_device_or_pipe(path) &&
            strcmp(name, other_name) == 0 && hc_result_file_collides(folder, other_folder));
}

bool hc_result_file_open(hc_result_file *self, const char *path)
{
    *self = (hc_result_file){.stream = standard_stream(path)};
    if (self->stream != NULL) {
        return true;
    }
    if (is_device_or_pipe(path)) {
        self->stream = fopen(path, "we");
        return self->stream != NULL;
    }
    return open_draft(self, path);
}

bool hc_result_file_close(hc_result_file *self)
{
    bool whole = fflush(self->stream) == 0 && !ferror(self->stream);
    if (self->draft != NULL) {
        whole = whole && (self->is_named ? fsync(fileno(self->stream)) == 0 : name_draft(self)) &&
                rename(self->draft, self->target) == 0;
    }
    int cause = errno;
    if (self->stream != stdout && self->stream != stderr && fclose(self->stream) != 0 && whole) {
        cause = errno;
        whole = false;
    }
    errno = cause;
    release(self, !whole);
    return whole;
}

void hc_result_file_abandon(hc_result_file *self)
{
    int cause = errno;
    if (self->stream != stdout && self->stream != stderr) {
        fclose(self->stream);
    }
    errno = cause;
    release(self, true);
}
