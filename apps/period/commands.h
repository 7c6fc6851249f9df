/* The shell commands that managed a cube. Each refuses bad input with a message and status 2. */
#ifndef PERIOD_COMMANDS_H
#define PERIOD_COMMANDS_H

#include <stdbool.h>

typedef struct {
    const char *name; /* -c */
    const char *type; /* -t */
    bool halted;      /* -H */
    char **operands;  /* ends with a null */
} period_arguments;

void period_getcube(const period_arguments *arguments);
void period_cubeinfo(const period_arguments *arguments);
void period_load_program(const period_arguments *arguments);
void period_startcube(const period_arguments *arguments);
void period_waitcube(const period_arguments *arguments);
void period_killcube(const period_arguments *arguments);
void period_relcube(const period_arguments *arguments);

/* Runs a program that was started from the shell, on the user's cube if there is one. */
_Noreturn void period_run_direct(char **command);

#endif
