#include "apps/nxlab/frame/menu.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/options.h"
#include "hypercube/support/memory.h"

static int run_item(const char *command, const lab_menu_item *item, int argc, char **argv)
{
    char *typed = argv[0];
    char *name = hc_format("%s %s", command, item->name);
    argv[0] = name;
    int status = item->run(argc, argv);
    argv[0] = typed;
    free(name);
    return status;
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-?") == 0 || strcmp(word, "-h") == 0 ||
           strcmp(word, "help") == 0;
}

int lab_menu_run(const char *command, const char *operand, const char *summary,
                 const lab_menu_item *items, int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : "";
    for (const lab_menu_item *item = items; item->name; item++) {
        if (strcmp(word, item->name) == 0) {
            return run_item(command, item, argc - 1, argv + 1);
        }
    }
    if (strcmp(word, "--version") == 0 || strcmp(word, "-V") == 0) {
        puts(argp_program_version);
        return 0;
    }
    bool help = asks_for_help(word);
    FILE *stream = help ? stdout : stderr;
    if (!help && argc > 1) {
        fprintf(stream, "%s: unknown %s '%s'\n", command, operand, word);
    }
    fprintf(stream, "Usage: %s %s [OPTION...]\n%s\n\n", command, operand, summary);
    for (const lab_menu_item *item = items; item->name; item++) {
        fprintf(stream, "  %-20s%s\n", item->name, item->summary);
    }
    fprintf(stream, "\n`%s %s --help' lists the options of each.\n", command, operand);
    return help ? 0 : 2;
}
