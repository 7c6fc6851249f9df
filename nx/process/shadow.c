/* A run's folder is flat. A copy is named by a hash of its path, and a mark beside it says that the
 * run knows that path, since the lack of a file must be remembered too. */
#include "nx/process/shadow.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hypercube/support/folder.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/random.h"
#include "nx/core/call.h"

static uint64_t mix_text(uint64_t hash, const char *text)
{
    for (; *text; text++) {
        hash = hc_random_mix(hash, (unsigned char)*text);
    }
    return hc_random_mix(hash, '/');
}

/* The same for every spelling of a path, whether or not its folders exist. */
static uint64_t hash_of(const char *path)
{
    char *whole = realpath(path, NULL);
    char *copies[] = {hc_format("%s", whole ? whole : path), hc_format("%s", whole ? whole : path)};
    const char *folder = dirname(copies[0]);
    const char *name = basename(copies[1]);
    uint64_t hash = strcmp(folder, name) == 0 && strchr("./", *name) && !name[1] ? 0
                    : strcmp(name, ".") == 0                                     ? hash_of(folder)
                                             : mix_text(hash_of(folder), name);
    free(copies[0]);
    free(copies[1]);
    free(whole);
    return hash;
}

static const char *entry(int64_t run, uint64_t hash, const char *suffix, nx_shadow_room *room)
{
    snprintf(room->text, sizeof room->text, "%s/%" PRId64 "/%016" PRIx64 "%s", hc_setup.shadow, run,
             hash, suffix);
    return room->text;
}

static bool knows(int64_t run, uint64_t hash, nx_shadow_room *room)
{
    return access(entry(run, hash, ".known", room), F_OK) == 0;
}

static const char *to_read(const char *path, uint64_t hash, nx_shadow_room *room)
{
    return !hc_setup.rerun                     ? path
           : knows(hc_setup.rerun, hash, room) ? entry(hc_setup.rerun, hash, "", room)
           : knows(0, hash, room)              ? entry(0, hash, "", room)
                                               : path;
}

/* A file that cannot be read becomes an empty one. */
static bool copy_file(const char *from, const char *to, mode_t mode)
{
    int in = open64(from, O_RDONLY | O_CLOEXEC);
    int out = open64(to, O_WRONLY | O_CREAT | O_CLOEXEC, mode);
    ssize_t bytes = out < 0 ? -1 : in >= 0;
    while (bytes > 0) {
        bytes = sendfile64(out, in, NULL, 1 << 30);
    }
    close(in);
    return close(out) == 0 && bytes == 0;
}

/* `status` is null if there is no such file. On failure the whole folder goes, which nxrun sees. */
static void keep_copy(const char *from, const struct stat64 *status, uint64_t hash)
{
    nx_shadow_room room;
    const char *to = entry(hc_setup.rerun, hash, "", &room);
    bool kept = !status || (S_ISDIR(status->st_mode) ? mkdir(to, S_IRWXU) == 0
                                                     : copy_file(from, to, status->st_mode));
    if (!kept || close(creat(entry(hc_setup.rerun, hash, ".known", &room), S_IRWXU)) != 0) {
        hc_folder_remove(hc_setup.shadow);
    }
}

static bool has_folder(const char *path, nx_shadow_room *room)
{
    char *copy = hc_format("%s", path);
    const char *folder = dirname(copy);
    bool found = access(to_read(folder, hash_of(folder), room), F_OK) == 0;
    free(copy);
    return found;
}

static const char *to_change(const char *path, uint64_t hash, nx_shadow_room *room)
{
    if (hc_setup.rerun && !has_folder(path, room)) {
        return entry(hc_setup.rerun, hash, ".absent/file", room);
    }
    if (!knows(hc_setup.rerun, hash, room)) {
        const char *from = to_read(path, hash, room);
        struct stat64 status;
        bool exists = stat64(from, &status) == 0;
        if (exists && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
            /* A rerun's writes to a device or a pipe go nowhere, through a link of its own. */
            if (hc_setup.rerun &&
                symlink("/dev/null", entry(hc_setup.rerun, hash, "", room)) == 0) {
                keep_copy(from, NULL, hash);
            }
        } else {
            keep_copy(from, exists ? &status : NULL, hash);
        }
    }
    return hc_setup.rerun ? entry(hc_setup.rerun, hash, "", room) : path;
}

const char *nx_shadow_locate(const char *path, bool changing, nx_shadow_room *room)
{
    if (!hc_setup.shadow[0] || !path || !*path || strlen(path) >= PATH_MAX) {
        return path;
    }
    int before = errno;
    path = (changing ? to_change : to_read)(path, hash_of(path), room);
    errno = before;
    return path;
}

char *nx_shadow_pattern(char *path, nx_shadow_room *room)
{
    if (!hc_setup.rerun) {
        return path;
    }
    entry(hc_setup.rerun, 0, "XXXXXX", room);
    return room->text;
}
