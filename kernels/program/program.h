/* The command line of a bundled node program, and how it ends on bad input.
 *
 * Every node runs the same code, yet the user should read one message. So the calls that refuse
 * print on one node and exit with status 2 on all. Only `main` and its helpers should use them. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* One long option. Exactly one of the five pointers is set, and what it points at holds the
 * default. --help shows a default that is within range. */
typedef struct {
    const char *name;     /* without the dashes */
    const char *argument; /* its name in --help; null for a flag */
    const char *help;
    bool *flag;
    long *integer;
    double *real;
    const char **text;
    int *choice;                /* an index into `choices` */
    const char *const *choices; /* ends with null */
    double least;               /* the range of an integer or a real, ends included */
    double most;
} program_option;

typedef struct {
    const char *name;
    const char *operands;          /* as --help shows them; null if none are allowed */
    const char *summary;           /* lines of at most 80 columns */
    const program_option *options; /* at most 64, then {0} */
} program_command;

/* Stores the options and returns the index of the first operand. Answers --help and --version,
 * and refuses what is unknown or out of range. Sends no message. */
int program_parse(const program_command *command, int argc, char **argv);

/* The number in `text`, such as an operand. Refuses anything else, calling it `what`. */
long program_integer(const char *what, const char *text, long least, long most);
double program_real(const char *what, const char *text, double least, double most);

/* For a fault that every node finds for itself. Sends no message. */
__attribute__((format(printf, 1, 2))) _Noreturn void program_refuse(const char *format, ...);

/* For a fault that only some nodes can find, as in a file that node 0 reads. Every node calls
 * it. If any passes false, the lowest of those prints its message and all exit. */
__attribute__((format(printf, 2, 3))) void program_require(bool holds, const char *format, ...);

/* As calloc, but a node that gets no memory says so and exits with status 1. */
void *program_allocate(size_t count, size_t size);

/* Setting this environment variable asks a program for its figures. It moves no virtual time. */
#define PROGRAM_FIGURES "NXCUBE_FIGURES"

/* As printf and fprintf. If figures are asked for, they print instead a line KEY=VALUE for each of
 * the `keys`, which spaces part, with the digits of the next conversion in `format`. The key "-"
 * passes over a string. */
__attribute__((format(printf, 2, 3))) void program_printf(const char *keys, const char *format,
                                                          ...);
__attribute__((format(printf, 3, 4))) void program_fprintf(FILE *stream, const char *keys,
                                                           const char *format, ...);

/* Prints only if figures are asked for. */
void program_figure(const char *key, long value);

#endif
