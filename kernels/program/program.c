#include "kernels/program/program.h"

#include <assert.h>
#include <cube.h>
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    STATUS_REFUSED = 2,
    MAX_OPTIONS = 64,
    FIRST_CODE = 256, /* getopt_long's code for an option is this plus its index */
    HELP_CODE = 'h',
    VERSION_CODE = 'V',
    HELP_INDENT = 26,
    HELP_WIDTH = 80,
    TEXT_BYTES = 1024
};

static const char *program_name = "program";

__attribute__((format(printf, 1, 0))) static void complain(const char *format, va_list arguments)
{
    fprintf(stderr, "%s: ", program_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void program_refuse(const char *format, ...)
{
    if (mynode() == 0) {
        va_list arguments;
        va_start(arguments, format);
        complain(format, arguments);
        va_end(arguments);
    }
    exit(STATUS_REFUSED);
}

void program_require(bool holds, const char *format, ...)
{
    long first_to_fail = holds ? numnodes() : mynode();
    long work;
    gilow(&first_to_fail, 1, &work);
    if (first_to_fail == numnodes()) {
        return;
    }
    if (first_to_fail == mynode()) {
        va_list arguments;
        va_start(arguments, format);
        complain(format, arguments);
        va_end(arguments);
    }
    exit(STATUS_REFUSED);
}

void *program_allocate(size_t count, size_t size)
{
    void *memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL) {
        fprintf(stderr, "%s: node %ld has no memory for %zu items of %zu bytes\n", program_name,
                mynode(), count, size);
        exit(EXIT_FAILURE);
    }
    return memory;
}

long program_integer(const char *what, const char *text, long least, long most)
{
    char *end;
    errno = 0;
    long value = strtol(text, &end, 10);
    if (end == text || *end != '\0' || errno != 0 || value < least || value > most) {
        program_refuse("%s is '%s'; give a whole number from %ld to %ld", what, text, least, most);
    }
    return value;
}

double program_real(const char *what, const char *text, double least, double most)
{
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end != '\0' || !(value >= least && value <= most)) {
        program_refuse("%s is '%s'; give a number from %g to %g", what, text, least, most);
    }
    return value;
}

__attribute__((format(printf, 2, 3))) static void append(char *text, const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, TEXT_BYTES - used, format, arguments);
    va_end(arguments);
}

static void append_choices(char *text, const char *const *choices)
{
    for (int i = 0; choices[i] != NULL; i++) {
        const char *joint = choices[i + 1] == NULL ? " or " : ", ";
        append(text, "%s%s", i == 0 ? "" : joint, choices[i]);
    }
}

static int choose(const char *what, const char *text, const char *const *choices)
{
    for (int i = 0; choices[i] != NULL; i++) {
        if (strcasecmp(text, choices[i]) == 0) {
            return i;
        }
    }
    char list[TEXT_BYTES] = "";
    append_choices(list, choices);
    program_refuse("%s is '%s'; give %s", what, text, list);
}

static void store(const program_option *option, const char *text)
{
    char what[TEXT_BYTES] = "--";
    append(what, "%s", option->name);
    if (option->flag != NULL) {
        *option->flag = true;
    } else if (option->integer != NULL) {
        *option->integer = program_integer(what, text, (long)option->least, (long)option->most);
    } else if (option->real != NULL) {
        *option->real = program_real(what, text, option->least, option->most);
    } else if (option->choice != NULL) {
        *option->choice = choose(what, text, option->choices);
    } else {
        *option->text = text;
    }
}

static void append_default(char *text, const program_option *option)
{
    if (option->integer != NULL || option->real != NULL) {
        double value = option->real != NULL ? *option->real : (double)*option->integer;
        if (value >= option->least && value <= option->most) {
            append(text, " (default %.10g)", value);
        }
    } else if (option->choice != NULL && *option->choice >= 0) {
        append(text, " (default %s)", option->choices[*option->choice]);
    } else if (option->text != NULL && *option->text != NULL) {
        append(text, " (default %s)", *option->text);
    }
}

static void print_option(const program_option *option)
{
    char text[TEXT_BYTES] = "";
    append(text, "%s", option->help);
    if (option->choice != NULL) {
        append(text, ": ");
        append_choices(text, option->choices);
    }
    append_default(text, option);

    int column = printf("  --%s %s", option->name, option->argument ? option->argument : "");
    for (const char *word = text; *word != '\0'; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (column + 1 + length > HELP_WIDTH) {
            putchar('\n');
            column = 0;
        }
        int gap = column < HELP_INDENT ? HELP_INDENT - column : 1;
        column += printf("%*s%.*s", gap, "", length, word);
        word += length;
    }
    putchar('\n');
}

static void print_help(const program_command *command)
{
    printf("Usage: nxrun [-n NODES] %s [OPTION...]%s%s\n%s\n\n", command->name,
           command->operands ? " " : "", command->operands ? command->operands : "",
           command->summary);
    for (const program_option *option = command->options; option->name != NULL; option++) {
        print_option(option);
    }
    print_option(&(program_option){.name = "help", .help = "show this list"});
    print_option(&(program_option){.name = "version", .help = "show the version"});
}

/* Looks for the two options that end the program before any other changes a default. */
static void answer_questions(const program_command *command, const struct option *table, int argc,
                             char **argv)
{
    int code;
    /* The leading '-' keeps the arguments in their order for the second pass. */
    while ((code = getopt_long(argc, argv, "-:h", table, NULL)) != -1) {
        if (code == HELP_CODE && mynode() == 0) {
            print_help(command);
        } else if (code == VERSION_CODE && mynode() == 0) {
            printf("%s (nxcube) %s\n", command->name, HC_VERSION);
        }
        if (code == HELP_CODE || code == VERSION_CODE) {
            exit(EXIT_SUCCESS);
        }
    }
    optind = 0;
}

static _Noreturn void refuse_option(const program_command *command, int code, const char *word)
{
    if (optopt >= FIRST_CODE) {
        program_refuse("--%s %s", command->options[optopt - FIRST_CODE].name,
                       code == ':' ? "needs a value" : "takes no value");
    }
    char letter[] = {'-', (char)optopt, '\0'};
    program_refuse("unknown or ambiguous option '%s'; 'nxrun %s --help' lists the options, and "
                   "nxrun's own go before '%s'",
                   optopt != 0 ? letter : word, command->name, command->name);
}

int program_parse(const program_command *command, int argc, char **argv)
{
    program_name = command->name;
    struct option table[MAX_OPTIONS + 3] = {{"help", no_argument, NULL, HELP_CODE},
                                            {"version", no_argument, NULL, VERSION_CODE}};
    for (int i = 0; command->options[i].name != NULL; i++) {
        assert(i < MAX_OPTIONS);
        const program_option *option = &command->options[i];
        table[i + 2] = (struct option){option->name, option->flag ? no_argument : required_argument,
                                       NULL, FIRST_CODE + i};
    }
    answer_questions(command, table, argc, argv);

    int code;
    while ((code = getopt_long(argc, argv, ":", table, NULL)) != -1) {
        if (code < FIRST_CODE) {
            refuse_option(command, code, argv[optind - 1]);
        }
        store(&command->options[code - FIRST_CODE], optarg);
    }
    if (command->operands == NULL && optind < argc) {
        program_refuse("'%s' belongs to no option; 'nxrun %s --help' lists them", argv[optind],
                       command->name);
    }
    return optind;
}
