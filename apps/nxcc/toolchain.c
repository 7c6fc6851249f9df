#include "apps/nxcc/toolchain.h"

#include <error.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hypercube/support/home.h"

#define REMEDY "rebuild nxcube with 'make clean', 'make' and, if you use it, 'make install'"

enum {
    VERSION_LINE,
    C_LINE,
    FORTRAN_LINE,
    LINE_COUNT
};

typedef char line[PATH_MAX];

/* Reads `count` lines, without their ends, and closes `file`, which may be null. */
static bool read_lines(FILE *file, line *lines, size_t count)
{
    if (!file) {
        return false;
    }
    size_t done = 0;
    for (; done < count && fgets(lines[done], sizeof *lines, file); done++) {
        lines[done][strcspn(lines[done], "\n")] = '\0';
    }
    fclose(file);
    return done == count;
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

static bool ask_version(const char *compiler, line *version)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    nxcc_words question = {0};
    nxcc_words_add_each(&question, compiler);
    nxcc_words_add(&question, "-dumpfullversion");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    int status = run_with(&question, &actions);
    posix_spawn_file_actions_destroy(&actions);
    nxcc_words_free(&question);
    close(ends[1]);
    return read_lines(fdopen(ends[0], "r"), version, 1) && status == 0;
}

bool nxcc_toolchain_start(nxcc_words *command, bool fortran)
{
    line record[LINE_COUNT];
    char *path = hc_home_path("compiler/toolchain");
    bool recorded = read_lines(fopen(path, "r"), record, LINE_COUNT);
    const char *compiler = record[fortran ? FORTRAN_LINE : C_LINE];
    line version;
    if (!recorded) {
        error(0, 0, "cannot read %s; " REMEDY, path);
    } else if (!ask_version(compiler, &version)) {
        error(0, 0, "cannot run %s, which nxcube was built for; " REMEDY, compiler);
    } else if (strcmp(version, record[VERSION_LINE]) != 0) {
        error(0, 0, "%s is GCC %s, and nxcube was built for GCC %s; " REMEDY, compiler, version,
              record[VERSION_LINE]);
    } else {
        nxcc_words_add_each(command, compiler);
    }
    free(path);
    return command->count > 0;
}
