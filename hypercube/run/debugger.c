#include "hypercube/run/debugger.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

static int commands;
static int answers;

void hc_debugger_prepare(void)
{
    int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    commands = terminal >= 0 ? terminal : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    answers = terminal >= 0 ? terminal : STDERR_FILENO;
    if (terminal < 0 || isatty(STDIN_FILENO)) {
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    }
    signal(SIGINT, SIG_IGN);
}

int hc_debugger_spawn(pid_t *pid, char *const *board)
{
    char *script = hc_home_path("gdb/debugger.gdb");
    const char *const own[] = {"gdb", "--quiet", "--command", script, "--args"};
    size_t count = 0;
    while (board[count]) {
        count++;
    }
    char **words = hc_allocate(sizeof own / sizeof *own + count + 1, sizeof *words);
    memcpy(mempcpy(words, own, sizeof own), board, count * sizeof *board);

    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, commands, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, answers, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, answers, STDERR_FILENO);
    int failure = posix_spawnp(pid, words[0], &streams, NULL, words, environ);
    posix_spawn_file_actions_destroy(&streams);
    free(words);
    free(script);
    return failure;
}
