/* A choice among subcommands. */
#ifndef LAB_MENU_H
#define LAB_MENU_H

typedef struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} lab_menu_item;

/* Runs the item that argv[1] names and returns its status, or answers --help or --version.
 * `operand` is the choice's name in the usage line. `items` ends with {0}. */
int lab_menu_run(const char *command, const char *operand, const char *summary,
                 const lab_menu_item *items, int argc, char **argv);

#endif
