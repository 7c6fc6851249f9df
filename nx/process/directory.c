#include "nx/process/directory.h"

#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static struct {
    int home; /* a descriptor, or 0 until a node has changed its directory */
    bool is_away;
} board;

static int checked(int result)
{
    if (result < 0) {
        char text[128];
        snprintf(text, sizeof text, "cannot keep its own working directory (%s); use --isolate",
                 strerror(errno));
        hc_node_end(HC_REFUSED, 1, text);
    }
    return result;
}

static int open_current(void)
{
    return checked(open(".", O_PATH | O_CLOEXEC));
}

void nx_directory_enter(void)
{
    if (nx_my_process()->directory && !board.is_away) {
        checked(fchdir(nx_my_process()->directory));
        board.is_away = true;
    }
}

void nx_directory_leave(void)
{
    if (board.is_away && fchdir(board.home) != 0) {
        error(0, errno, "cannot return to the working directory; use --isolate");
        _exit(1);
    }
    board.is_away = false;
}

int nx_directory_change(const char *path)
{
    if (hc_setup.alone) {
        return chdir(path);
    }
    board.home = board.home ? board.home : open_current();
    if (chdir(path) != 0) {
        return -1;
    }
    board.is_away = true;
    nx_directory_discard(nx_my_process());
    nx_my_process()->directory = open_current();
    return 0;
}

void nx_directory_discard(nx_process *process)
{
    if (process->directory) {
        close(process->directory);
        process->directory = 0;
    }
}

NX_LIBC(char *, getcwd, (char *path, size_t room))
{
    nx_directory_enter();
    return getcwd(path, room);
}
