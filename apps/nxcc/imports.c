#include "apps/nxcc/imports.h"

#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxcc/words.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"
#include "nx/libc/table.h"

static const char *const CHARGED_BLAS[] = {
#define NX_ROUTINE(name, ...) #name,
#include "nx/blas/routines.h"
};

static void add_symbols(nxcc_words *names, Elf *file, Elf_Scn *section, size_t strings,
                        bool defined)
{
    Elf_Data *table = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table, i, &symbol); i++) {
        const char *name = elf_strptr(file, strings, symbol.st_name);
        if (name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC &&
            (symbol.st_shndx != SHN_UNDEF) == defined) {
            nxcc_words_add(names, name);
        }
    }
}

/* The functions that a table of symbols defines, or those that it leaves undefined. */
static nxcc_words functions_of(const char *path, GElf_Word table, bool defined)
{
    nxcc_words names = {0};
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0) {
        return names;
    }
    Elf *file = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == table) {
            add_symbols(&names, file, section, header.sh_link, defined);
        }
    }
    elf_end(file);
    close(descriptor);
    return names;
}

static bool is_charged_blas(const char *name)
{
    for (size_t i = 0; i < sizeof CHARGED_BLAS / sizeof *CHARGED_BLAS; i++) {
        if (strcmp(name, CHARGED_BLAS[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_uncharged(const char *name, const nxcc_words *runtime)
{
    return nx_library_is_uncharged(name) && !nxcc_words_has(runtime, name) &&
           !is_charged_blas(name);
}

static void name_uncharged(const char *program, const nxcc_words *imports, const char *bits)
{
    char *folder = hc_home_path(bits);
    char *path = hc_format("%s/libnx.so", folder);
    nxcc_words runtime = functions_of(path, SHT_DYNSYM, true);
    bool any = false;
    for (size_t i = 0; i < imports->count; i++) {
        if (!is_uncharged(imports->items[i], &runtime)) {
            continue;
        }
        if (!any) {
            fprintf(stderr, "%s: warning: %s: the time of these library routines is not charged:",
                    program_invocation_name, program);
        }
        fprintf(stderr, " %s", imports->items[i]);
        any = true;
    }
    if (any) {
        fprintf(stderr, "\n  To have it counted, compile their source with nxcc or nxf77.\n");
    }
    nxcc_words_free(&runtime);
    free(path);
    free(folder);
}

static bool calls_intrinsic(const nxcc_words *imports, const char *name)
{
    static const char *const ENDINGS[] = {"", "_func", "_sub", "_i4", "_i4_sub"};
    bool found = strcmp(name, "gamma") == 0 &&
                 (nxcc_words_has(imports, "tgamma") || nxcc_words_has(imports, "tgammaf"));
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
        char *symbol = hc_format("_gfortran_%s%s", name, ENDINGS[i]);
        found |= nxcc_words_has(imports, symbol);
        free(symbol);
    }
    return found;
}

static void name_hidden(const char *program, const nxcc_words *imports)
{
    nxcc_words own = functions_of(program, SHT_SYMTAB, true);
    for (size_t i = 0; i < own.count; i++) {
        char *name = own.items[i];
        size_t length = strlen(name);
        if (length < 2 || name[length - 1] != '_') {
            continue;
        }
        name[length - 1] = '\0';
        if (calls_intrinsic(imports, strcmp(name, "ran") == 0 ? "rand" : name)) {
            error(0, 0,
                  "warning: %s has its own routine '%s', but calls gfortran's intrinsic of that "
                  "name. Declare it EXTERNAL where it is called.",
                  program, name);
        }
    }
    nxcc_words_free(&own);
}

void nxcc_check_imports(const char *program, const char *bits)
{
    elf_version(EV_CURRENT);
    nxcc_words imports = functions_of(program, SHT_DYNSYM, false);
    name_uncharged(program, &imports, bits);
    name_hidden(program, &imports);
    nxcc_words_free(&imports);
}
