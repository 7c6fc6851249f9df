#include "nx/process/paths.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "nx/core/call.h"
#include "nx/process/descriptors.h"

typedef struct {
    char text[2 * PATH_MAX];
} path_room;

static const char MOUNT[] = "/cfs";

static bool is_on_cfs(const char *path)
{
    return path && strncmp(path, MOUNT, strlen(MOUNT)) == 0 &&
           (!path[strlen(MOUNT)] || path[strlen(MOUNT)] == '/');
}

static const char *locate(const char *path, path_room *room)
{
    if (!is_on_cfs(path)) {
        return path;
    }
    if (!hc_setup.cfs[0]) {
        nx_warn(NX_WARN_NO_CFS, "uses /cfs; say which directory that is with --cfs DIR");
        return path;
    }
    snprintf(room->text, sizeof room->text, "%s%s", hc_setup.cfs, path + strlen(MOUNT));
    return room->text;
}

/* These name the node's own streams, not the board's. */
static int standard_number(const char *path)
{
    static const char *const names[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int number = 0; path && number < NX_STANDARD_COUNT; number++) {
        if (strcmp(path, names[number]) == 0) {
            return number;
        }
    }
    return -1;
}

int nx_open(const char *path, int flags, mode_t mode)
{
    if (standard_number(path) >= 0) {
        return nx_dup(standard_number(path));
    }
    path_room room;
    if (is_on_cfs(path)) {
        nx_spend(hc_setup.machine.file_call_time);
    }
    nx_take_turn();
    return nx_descriptor_adopt(open64(locate(path, &room), flags, mode), is_on_cfs(path));
}

static int node_open(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return nx_open(path, flags, mode);
}

static int node_creat(const char *path, mode_t mode)
{
    return nx_open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

#define PATH locate(path, &(path_room){""})
#define OTHER locate(other, &(path_room){""})

/* clang-format off */
#define ROUTINES(EACH)                                                                             \
    EACH(int, stat, (const char *path, struct stat *status), (PATH, status))                       \
    EACH(int, stat64, (const char *path, struct stat64 *status), (PATH, status))                   \
    EACH(int, lstat, (const char *path, struct stat *status), (PATH, status))                      \
    EACH(int, lstat64, (const char *path, struct stat64 *status), (PATH, status))                  \
    EACH(int, access, (const char *path, int mode), (PATH, mode))                                  \
    EACH(int, chmod, (const char *path, mode_t mode), (PATH, mode))                                \
    EACH(int, mkdir, (const char *path, mode_t mode), (PATH, mode))                                \
    EACH(int, truncate, (const char *path, off_t bytes), (PATH, bytes))                            \
    EACH(int, rmdir, (const char *path), (PATH))                                                   \
    EACH(int, chdir, (const char *path), (PATH))                                                   \
    EACH(int, unlink, (const char *path), (PATH))                                                  \
    EACH(int, remove, (const char *path), (PATH))                                                  \
    EACH(int, rename, (const char *path, const char *other), (PATH, OTHER))                        \
    EACH(int, link, (const char *path, const char *other), (PATH, OTHER))                          \
    EACH(DIR *, opendir, (const char *path), (PATH))                                               \
    EACH(char *, realpath, (const char *path, char *resolved), (PATH, resolved))
/* clang-format on */

#define DEFINE(result, name, parameters, arguments)                                                \
    static result node_##name parameters                                                           \
    {                                                                                              \
        nx_take_turn();                                                                            \
        return name arguments;                                                                     \
    }
ROUTINES(DEFINE)

char *nx_realpath(const char *path, char *resolved)
{
    return node_realpath(path, resolved);
}

#define ROW(result, name, parameters, arguments) NX_REPLACE(name, node_##name),
const hc_import nx_path_imports[] = {
    NX_REPLACE_64(open, node_open),
    NX_REPLACE_64(creat, node_creat),
    ROUTINES(ROW){0},
};
