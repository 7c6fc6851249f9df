#include "apps/period/paragon.h"

#include <error.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "apps/period/launch.h"
#include "hypercube/profile/switches.h"
#include "hypercube/run/executable.h"
#include "hypercube/support/memory.h"

static const char DEFAULT_SIZE[] = "NX_DFLT_SIZE";

/* One of the programs of a command line, which a word ";" parts from the next. */
typedef struct {
    char **command;
    hc_switches switches;
} part;

static period_session empty_cube(void)
{
    period_session cube;
    if (!period_session_read(&cube)) {
        cube.nodes = PERIOD_DEFAULT_NODES;
    }
    cube.load_count = 0;
    return cube;
}

static const char *default_size(void)
{
    const char *size = getenv(DEFAULT_SIZE);
    return size && *size ? size : NULL;
}

static char **find_word(char **words, const char *word)
{
    while (*words && strcmp(*words, word) != 0) {
        words++;
    }
    return words;
}

/* A bare name is looked for in the working directory, and then in PATH. */
static char *locate(char *name)
{
    char *folders = strchr(name, '/') || access(name, F_OK) == 0 ? NULL : getenv("PATH");
    for (folders = folders ? hc_format("%s", folders) : NULL; folders;) {
        char *path = hc_format("%s/%s", strsep(&folders, ":"), name);
        if (access(path, X_OK) == 0) {
            return path;
        }
    }
    return name;
}

static size_t read_parts(char **words, part **parts)
{
    size_t count = 0;
    for (*parts = NULL; *words; count++) {
        char **end = find_word(words, ";");
        if (end == words) {
            error(2, 0, "a program must come before ';'");
        }
        *parts = hc_grow(*parts, count, sizeof **parts);
        part *added = &(*parts)[count];
        *added = (part){.command = hc_allocate((size_t)(end - words) + 1, sizeof *words)};
        memcpy(added->command, words, (size_t)(end - words) * sizeof *words);
        *added->command = locate(*words);
        hc_error reason;
        if (!hc_switches_take(&added->switches, added->command + 1, &reason)) {
            error(2, 0, "%s", reason.text);
        }
        words = end + (*end != NULL);
    }
    return count;
}

static void set_size(period_session *cube, hc_size size)
{
    cube->nodes = size.nodes ? size.nodes : cube->nodes;
    if (size.columns) {
        cube->options = cube->options ? cube->options : json_array();
        json_array_append_new(cube->options, json_sprintf("--columns=%d", size.columns));
    }
}

static void choose_size(period_session *cube, const part *parts, size_t count)
{
    hc_size size = {0};
    for (const part *each = parts; each < parts + count; each++) {
        hc_size own = each->switches.size;
        if (size.nodes && own.nodes && own.nodes != size.nodes) {
            error(2, 0, "the programs ask for %d and %d nodes; give -sz once, for them all",
                  size.nodes, own.nodes);
        }
        size = size.columns || !own.nodes ? size : own;
    }
    hc_error reason;
    if (!size.nodes && default_size() && !hc_size_parse(default_size(), "xX", &size, &reason)) {
        error(2, 0, "%s: %s", DEFAULT_SIZE, reason.text);
    }
    set_size(cube, size);
}

static void choose_ptype(const part *parts, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (parts[i].switches.ptype != parts->switches.ptype) {
            error(2, 0, "the programs have the ptypes %d and %d; give all the same -pt",
                  parts->switches.ptype, parts[i].switches.ptype);
        }
    }
    if (parts->switches.ptype) {
        setenv(HC_PTYPE_VARIABLE, hc_format("%d", parts->switches.ptype), 1);
    }
}

static void place(period_session *cube, const char *list, char **command)
{
    bool *listed = hc_allocate((size_t)cube->nodes, sizeof *listed);
    hc_error reason;
    if (list && !hc_node_list_parse(list, cube->nodes, listed, &reason)) {
        error(2, 0, "%s", reason.text);
    }
    period_load load = {PERIOD_ALL_NODES, true, period_strings(command)};
    if (!list) {
        period_session_add(cube, load);
    }
    for (load.node = 0; load.node < cube->nodes; load.node++) {
        if (listed[load.node]) {
            period_session_add(cube, load);
        }
    }
    free(listed);
}

static const hc_executable *inspect(const char *name)
{
    hc_error unused;
    return hc_executable_open(name, &unused);
}

/* A controlling process keeps its switches, for nx_initve to take. */
_Noreturn static void start_application(char **words)
{
    part *parts = NULL;
    size_t count = read_parts(words, &parts);
    period_session cube = empty_cube();
    choose_size(&cube, parts, count);
    const hc_executable *first = inspect(*parts->command);
    if (first && first->controls) {
        *words = *parts->command;
        period_launch(&cube, words);
    }
    choose_ptype(parts, count);
    if (count == 1 && !parts->switches.on) {
        period_launch(&cube, parts->command);
    }
    for (const part *each = parts; each < parts + count; each++) {
        place(&cube, each->switches.on, each->command);
    }
    period_launch(&cube, (char *[]){NULL});
}

/* An iPSC's host program is no application, so all its arguments are its own. */
void period_try_application(char **command)
{
    if (!*find_word(command + 1, "-sz") &&
        (!default_size() || period_session_read(&(period_session){0}))) {
        return;
    }
    const hc_executable *program = inspect(*command);
    if (program && (program->controls || !program->is_host)) {
        start_application(command);
    }
}

/* The words of `text`, with room for `spare` more before the null. */
static char **split(const char *text, size_t spare)
{
    char **words = hc_allocate(strlen(text) + spare + 1, sizeof *words);
    char *rest = NULL;
    words[0] = strtok_r(hc_format("%s", text), " \t", &rest);
    for (char **word = words; *word;) {
        *++word = strtok_r(NULL, " \t", &rest);
    }
    return words;
}

void period_pexec(char **words)
{
    if (words[0] && !words[1] && access(*words, F_OK) != 0) {
        words = split(*words, 0);
    }
    if (!*words || **words == '-') {
        error(2, 0, "name a program: pexec PROGRAM [-sz SIZE] [ARGUMENT...]");
    }
    start_application(words);
}

_Noreturn static void refuse_mexec(void)
{
    error(0, 0, "use: mexec -t \"(ROWS,COLUMNS)\" -f \"[NODE...] PROGRAM [ARGUMENT...]\"...");
    exit(2);
}

/* Takes an option's value, which may be joined to it. */
static const char *take_value(char ***words)
{
    const char *option = *(*words)++;
    if (!option[2] && !**words) {
        refuse_mexec();
    }
    return option[2] ? option + 2 : *(*words)++;
}

static hc_size mesh_size(const char *text)
{
    size_t length = strlen(text);
    if (length > 1 && text[0] == '(' && text[length - 1] == ')') {
        text = hc_format("%.*s", (int)length - 2, text + 1);
    }
    hc_size size = {0};
    hc_error reason;
    if (!hc_size_parse(text, ",", &size, &reason)) {
        error(2, 0, "-t: %s", reason.text);
    }
    return size;
}

/* Scripts went through rsh, which lost their quotes. So all up to the next -f is the program's. */
static void take_program(period_session *cube, char ***words)
{
    const char *value = take_value(words);
    char **end = find_word(*words, "-f");
    char **command = split(value, (size_t)(end - *words));
    char **last = command;
    while (*last) {
        last++;
    }
    memcpy(last, *words, (size_t)(end - *words) * sizeof *last);
    *words = end;
    char *list = NULL;
    for (; *command && !(*command)[strspn(*command, "0123456789")]; command++) {
        list = list ? hc_format("%s,%s", list, *command) : *command;
    }
    if (!*command) {
        refuse_mexec();
    }
    *command = locate(*command);
    place(cube, list, command);
}

void period_mexec(char **words)
{
    period_session cube = empty_cube();
    while (*words && strncmp(*words, "-t", 2) == 0) {
        set_size(&cube, mesh_size(take_value(&words)));
    }
    do {
        if (!*words || strncmp(*words, "-f", 2) != 0) {
            refuse_mexec();
        }
        take_program(&cube, &words);
    } while (*words);
    period_launch(&cube, (char *[]){NULL});
}
