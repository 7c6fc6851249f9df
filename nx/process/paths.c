#include "nx/process/paths.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <utime.h>

#include "nx/core/call.h"
#include "nx/process/descriptors.h"
#include "nx/process/directory.h"
#include "nx/process/shadow.h"

typedef struct {
    char text[2 * PATH_MAX];
} path_room;

static const char MOUNT[] = "/cfs";

static bool is_on_cfs(const char *path)
{
    return path && strncmp(path, MOUNT, strlen(MOUNT)) == 0 &&
           (!path[strlen(MOUNT)] || path[strlen(MOUNT)] == '/');
}

/* The answer holds until the node next blocks. */
static const char *locate(const char *path, path_room *room)
{
    if (is_on_cfs(path) && !hc_setup.cfs[0]) {
        nx_warn(NX_WARN_NO_CFS, "uses /cfs; say which directory that is with --cfs DIR");
    }
    nx_directory_enter();
    if (!is_on_cfs(path) || !hc_setup.cfs[0]) {
        return path;
    }
    snprintf(room->text, sizeof room->text, "%s%s", hc_setup.cfs, path + strlen(MOUNT));
    return room->text;
}

/* A path that is read, changed, or taken as it is although the run is a rerun. */
#define READ(path) nx_shadow_locate(REAL(path), false, &(nx_shadow_room){""})
#define CHANGED(path) nx_shadow_locate(REAL(path), true, &(nx_shadow_room){""})
#define REAL(path) locate(path, &(path_room){""})

/* The descriptor that a path names, which is the node's and not the board's. Otherwise -1. */
static int number_in(const char *path)
{
    static const char *const names[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (int number = 0; path && number < NX_STANDARD_COUNT; number++) {
        if (strcmp(path, names[number]) == 0) {
            return number;
        }
    }
    for (size_t i = 0; path && i < sizeof folders / sizeof *folders; i++) {
        if (strncmp(path, folders[i], strlen(folders[i])) == 0) {
            char *end = NULL;
            long number = strtol(path + strlen(folders[i]), &end, 10);
            return *end || end[-1] == '/' ? -1 : (int)number;
        }
    }
    return -1;
}

int nx_open(const char *path, int flags, mode_t mode)
{
    if (number_in(path) >= 0) {
        return nx_dup_from(number_in(path), 0);
    }
    if (is_on_cfs(path)) {
        nx_spend(hc_setup.machine.file_call_time);
    }
    nx_take_turn();
    bool changing = (flags & O_ACCMODE) != O_RDONLY || flags & (O_CREAT | O_TRUNC);
    const char *place = nx_shadow_locate(REAL(path), changing, &(nx_shadow_room){""});
    return nx_descriptor_adopt(open64(place, flags, mode), is_on_cfs(path));
}

NX_LIBC(int, open, (const char *path, int flags, ...))
{
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = __OPEN_NEEDS_MODE(flags) ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return nx_open(path, flags, mode);
}

NX_LIBC(int, creat, (const char *path, mode_t mode))
{
    return nx_open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

NX_LIBC(int, __open_2, (const char *path, int flags))
{
    return nx_open(path, flags, 0);
}

/* It takes no turn: the name is new, and gfortran's library has changed the umask meanwhile. */
NX_LIBC(int, mkostemp, (char *pattern, int flags))
{
    path_room room;
    nx_shadow_room elsewhere;
    char *located =
        nx_shadow_pattern(locate(pattern, &room) == pattern ? pattern : room.text, &elsewhere);
    int real = mkostemp64(located, flags);
    if (real >= 0) {
        size_t letters = strlen("XXXXXX");
        memmove(strchr(pattern, '\0') - letters, strchr(located, '\0') - letters, letters);
    }
    if (real >= 0 && located == elsewhere.text) {
        rename(located, CHANGED(pattern));
    }
    return nx_descriptor_adopt(real, is_on_cfs(pattern));
}

NX_LIBC(int, mkstemp, (char *pattern))
{
    return nx_libc_mkostemp(pattern, 0);
}

NX_LIBC(DIR *, opendir, (const char *path))
{
    nx_take_turn();
    DIR *folder = opendir(REAL(path));
    nx_descriptor_adopt(folder ? dirfd(folder) : -1, false);
    return folder;
}

NX_LIBC(int, closedir, (DIR * folder))
{
    nx_descriptor_disown(dirfd(folder));
    return closedir(folder);
}

/* clang-format off */
#define ROUTINES(EACH)                                                                             \
    EACH(int, stat, (const char *path, struct stat *status), (READ(path), status))                 \
    EACH(int, stat64, (const char *path, struct stat64 *status), (READ(path), status))             \
    EACH(int, lstat, (const char *path, struct stat *status), (READ(path), status))                \
    EACH(int, lstat64, (const char *path, struct stat64 *status), (READ(path), status))            \
    EACH(int, access, (const char *path, int mode), (READ(path), mode))                            \
    EACH(int, chmod, (const char *path, mode_t mode), (CHANGED(path), mode))                       \
    EACH(int, mkdir, (const char *path, mode_t mode), (CHANGED(path), mode))                       \
    EACH(int, truncate, (const char *path, off_t bytes), (CHANGED(path), bytes))                   \
    EACH(int, rmdir, (const char *path), (CHANGED(path)))                                          \
    EACH(int, unlink, (const char *path), (CHANGED(path)))                                         \
    EACH(int, remove, (const char *path), (CHANGED(path)))                                         \
    EACH(int, rename, (const char *path, const char *other), (CHANGED(path), CHANGED(other)))      \
    EACH(int, link, (const char *path, const char *other), (CHANGED(path), CHANGED(other)))        \
    EACH(int, symlink, (const char *path, const char *other), (REAL(path), CHANGED(other)))        \
    EACH(int, truncate64, (const char *path, off64_t bytes), (CHANGED(path), bytes))               \
    EACH(int, utime, (const char *path, const struct utimbuf *times), (CHANGED(path), times))      \
    EACH(int, statvfs, (const char *path, struct statvfs *status), (REAL(path), status))           \
    EACH(int, statvfs64, (const char *path, struct statvfs64 *status), (REAL(path), status))       \
    EACH(ssize_t, readlink, (const char *path, char *to, size_t room), (READ(path), to, room))     \
    EACH(char *, realpath, (const char *path, char *resolved), (REAL(path), resolved))
/* clang-format on */

#define DEFINE(result, name, parameters, arguments)                                                \
    NX_LIBC(result, name, parameters)                                                              \
    {                                                                                              \
        nx_take_turn();                                                                            \
        return name arguments;                                                                     \
    }
ROUTINES(DEFINE)

NX_LIBC(int, chdir, (const char *path))
{
    nx_take_turn();
    return nx_directory_change(REAL(path));
}

/* What libraries that were built before glibc 2.33 call. */
NX_LIBC(int, __xstat, (int version, const char *path, struct stat *status))
{
    (void)version;
    return nx_libc_stat(path, status);
}

NX_LIBC(int, __lxstat, (int version, const char *path, struct stat *status))
{
    (void)version;
    return nx_libc_lstat(path, status);
}

char *nx_realpath(const char *path, char *resolved)
{
    return nx_libc_realpath(path, resolved);
}

NX_LIBC(int, linkat, (int folder, const char *path, int other_folder, const char *other, int flags))
{
    char open_file[sizeof "/proc/self/fd/-2147483648"];
    sprintf(open_file, "/proc/self/fd/%d", nx_real_descriptor(number_in(path)));
    nx_take_turn();
    return linkat(folder < 0 ? folder : nx_real_descriptor(folder),
                  number_in(path) < 0 ? CHANGED(path) : open_file,
                  other_folder < 0 ? other_folder : nx_real_descriptor(other_folder),
                  CHANGED(other), flags);
}
