#include "apps/nxcc/intrinsics.h"

#include <ctype.h>
#include <errno.h>
#include <error.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "apps/nxcc/toolchain.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"
#include "nx/libc/table.h"

static const char COMMENT[] = "\n" FORTRAN_OPTIONAL "EXTERNAL";

/* The meter has already given a few routines the intrinsic's own symbol: see nx/meter/names.cc. */
static bool is_hidden(const char *name, const nxcc_words *defined)
{
    return nxcc_words_has(defined, hc_format("%s_", name)) &&
           !nxcc_words_has(defined, hc_format("_gfortran_%s", strcmp(name, "ran") ? name : "rand"));
}

/* Makes statements of the comments that name the program's routines, and returns those names. */
static nxcc_words declare_own(char *text, const nxcc_words *defined, const char *subroutines)
{
    nxcc_words names = {0};
    for (char *line = text; (line = strstr(line, COMMENT)); line++) {
        const char *start = line + strlen(COMMENT);
        char *name = hc_format("%.*s", (int)strcspn(start, ";\n"), start);
        bool fits = start[strlen(name)] == ';' || !nx_library_lists(subroutines, name);
        for (char *letter = name; *letter; letter++) {
            *letter = (char)tolower((unsigned char)*letter);
        }
        if (fits && is_hidden(name, defined)) {
            memset(line + 1, ' ', strlen(FORTRAN_OPTIONAL));
            nxcc_words_add(&names, name);
        }
    }
    return names;
}

static char *temporary_file(const char *text)
{
    int file = memfd_create("nxcc", MFD_CLOEXEC);
    if (file < 0 || dprintf(file, "%s", text) < 0) {
        error(1, errno, "cannot make a temporary file");
    }
    return hc_format("/proc/%d/fd/%d", getpid(), file);
}

/* Null if it does not compile. */
static char *compile_again(const char *text, const char *options)
{
    char *object = temporary_file("");
    nxcc_words command = {0};
    nxcc_words_add(&command, hc_home_command("nxf77"));
    nxcc_words_add_each(&command, hc_format("-w%s -fpreprocessed -c -o %s -x f77 %s", options,
                                            object, temporary_file(text)));
    return nxcc_toolchain_run(&command) == 0 ? object : NULL;
}

nxcc_words nxcc_prefer_own_routines(const nxcc_words *strings, const nxcc_words *defined)
{
    const char *subroutines = "";
    for (size_t i = 0; i + 2 < strings->count; i += 3) {
        subroutines = hc_format("%s%s", subroutines, strings->items[i]);
    }
    nxcc_words objects = {0};
    nxcc_words told = {0};
    for (size_t i = 0; i + 2 < strings->count; i += 3) {
        nxcc_words names = declare_own(strings->items[i + 2], defined, subroutines);
        char *object =
            names.count ? compile_again(strings->items[i + 2], strings->items[i + 1]) : NULL;
        if (object) {
            nxcc_words_add(&objects, object);
        }
        for (size_t j = 0; j < names.count; j++) {
            if (!object) {
                error(0, 0,
                      "warning: the program has its own routine '%s', but calls gfortran's "
                      "intrinsic of that name. Declare it EXTERNAL where it is called.",
                      names.items[j]);
            } else if (!nxcc_words_has(&told, names.items[j])) {
                nxcc_words_add(&told, names.items[j]);
                error(0, 0,
                      "note: calls of '%s' go to the program's own routine; declare it INTRINSIC "
                      "where gfortran's is meant",
                      names.items[j]);
            }
        }
    }
    return objects;
}
