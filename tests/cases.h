/* The frame of a test program that holds several cases, and runs the one its argument names. */
#ifndef CASES_H
#define CASES_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    void (*run)(void);
} test_case;

#define CASE(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }

/* The words after the case's name. */
static char **case_words;

static inline long case_number(int index)
{
    return strtol(case_words[index], NULL, 10);
}

static inline int run_case(const test_case *cases, size_t count, int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && i < count; i++) {
        if (strcmp(cases[i].name, argv[1]) == 0) {
            case_words = argv + 2;
            cases[i].run();
            return 0;
        }
    }
    for (size_t i = 0; i < count; i++) {
        puts(cases[i].name);
    }
    return argc > 1;
}

/* With no argument, the program lists its cases. */
#define MAIN(...)                                                                                  \
    int main(int argc, char **argv)                                                                \
    {                                                                                              \
        static const test_case cases[] = {__VA_ARGS__};                                            \
        return run_case(cases, sizeof cases / sizeof *cases, argc, argv);                          \
    }

#endif
