#include "apps/nxcc/toolchain.h"

#include <error.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hypercube/support/home.h"

#define REMEDY "rebuild nxcube with 'make clean', 'make' and, if you use it, 'make install'"

/* The next line without its end, or null. `file` may be null. */
static char *read_line(FILE *file)
{
    char *line = NULL;
    if (!file || getline(&line, &(size_t){0}, file) < 0) {
        return NULL;
    }
    return strsep(&line, "\n");
}

static int run_with(const nxcc_words *command, const posix_spawn_file_actions_t *actions)
{
    pid_t child;
    int status = 0;
    bool ran = posix_spawnp(&child, *command->items, actions, NULL, command->items, environ) == 0 &&
               waitpid(child, &status, 0) == child && WIFEXITED(status);
    return ran ? WEXITSTATUS(status) : 1;
}

int nxcc_toolchain_run(const nxcc_words *command)
{
    return run_with(command, NULL);
}

int nxcc_toolchain_run_into(const nxcc_words *command, int stream, int file)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, file, stream);
    return run_with(command, &actions);
}

/* Null if the compiler cannot be run. */
static const char *ask_version(const char *compiler)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return NULL;
    }
    nxcc_words question = {0};
    nxcc_words_add_each(&question, compiler);
    nxcc_words_add(&question, "-dumpfullversion");
    int status = nxcc_toolchain_run_into(&question, STDOUT_FILENO, ends[1]);
    close(ends[1]);
    return status == 0 ? read_line(fdopen(ends[0], "r")) : NULL;
}

nxcc_words nxcc_toolchain_command(nxcc_language language)
{
    char *path = hc_home_path("compiler/toolchain");
    FILE *record = fopen(path, "re");
    const char *built_for = read_line(record);
    const char *compiler = NULL;
    for (int row = NXCC_C; row <= (int)language; row++) {
        compiler = read_line(record);
    }
    if (!built_for || !compiler) {
        error(1, 0, "cannot read %s; " REMEDY, path);
    }
    const char *version = ask_version(compiler);
    if (!version) {
        error(1, 0, "cannot run %s, which nxcube was built for; " REMEDY, compiler);
    } else if (strcmp(version, built_for) != 0) {
        error(1, 0, "%s is GCC %s, and nxcube was built for GCC %s; " REMEDY, compiler, version,
              built_for);
    }
    nxcc_words command = {0};
    nxcc_words_add_each(&command, compiler);
    return command;
}
