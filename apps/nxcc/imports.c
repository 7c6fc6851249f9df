#include "apps/nxcc/imports.h"

#include <argz.h>
#include <error.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdbool.h>
#include <string.h>

#include "apps/nxcc/intrinsics.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"
#include "nx/blas/family.h"
#include "nx/libc/table.h"

static const char CHARGED_BLAS[] =
#define NX_ROUTINE(name, ...) #name " "
#include "nx/blas/routines.h"
    "";

/* The names in one table of symbols. */
typedef struct {
    nxcc_words undefined; /* of any type */
    nxcc_words imported;  /* the functions among those */
    nxcc_words defined;   /* functions */
} symbols;

/* Null if it cannot be read, which libelf takes for a file with no sections. */
static Elf *open_elf(const char *path)
{
    elf_version(EV_CURRENT);
    return elf_begin(open(path, O_RDONLY), ELF_C_READ_MMAP, NULL);
}

/* The contents of the section `name`, or null. */
static Elf_Data *find_section(Elf *file, const char *name, GElf_Shdr *header)
{
    size_t names = 0;
    elf_getshdrstrndx(file, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file, section));) {
        const char *found =
            gelf_getshdr(section, header) ? elf_strptr(file, names, header->sh_name) : NULL;
        if (found && strcmp(found, name) == 0) {
            return elf_getdata(section, NULL);
        }
    }
    return NULL;
}

static symbols symbols_of(Elf *file, const char *section)
{
    symbols names = {0};
    GElf_Shdr header = {0};
    Elf_Data *table = find_section(file, section, &header);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table, i, &symbol); i++) {
        const char *name = elf_strptr(file, header.sh_link, symbol.st_name);
        if (name && symbol.st_shndx == SHN_UNDEF) {
            nxcc_words_add(&names.undefined, name);
        }
        if (name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC) {
            nxcc_words_add(symbol.st_shndx == SHN_UNDEF ? &names.imported : &names.defined, name);
        }
    }
    return names;
}

static nxcc_words strings_of(Elf *file, const char *section)
{
    nxcc_words strings = {0};
    const Elf_Data *list = find_section(file, section, &(GElf_Shdr){0});
    for (char *text = NULL; list && (text = argz_next(list->d_buf, list->d_size, text));) {
        nxcc_words_add(&strings, text);
    }
    return strings;
}

/* Returns whether there was any. */
static bool name_misfits(Elf *file, const nxcc_words *undefined)
{
    nxcc_words list = strings_of(file, ".nx_misfits");
    bool any = false;
    for (size_t i = 0; i + 1 < list.count; i += 2) {
        if (nxcc_words_has(undefined, list.items[i])) {
            error(0, 0, "%s", list.items[i + 1]);
            any = true;
        }
    }
    return any;
}

bool nxcc_has_cxx_library(const char *program)
{
    return find_section(open_elf(program), "nx_cxx_library", &(GElf_Shdr){0});
}

static void name_uncharged(const char *program, const nxcc_words *imports, const char *bits)
{
    symbols runtime = symbols_of(open_elf(hc_format("%s/libnx.so", hc_home_path(bits))), ".dynsym");
    /* A libstdc++ that was built for an old C library also brings those that are named here. */
    static const char OF_CXX[] =
        NX_CXX_IMPORTS " strerror_r pthread_key_* pthread_getspecific pthread_setspecific";
    const char *paid_for = nxcc_has_cxx_library(program) ? OF_CXX : "";
    const char *list = "";
    for (size_t i = 0; i < imports->count; i++) {
        const char *name = imports->items[i];
        if (nx_library_is_uncharged(name) && !nxcc_words_has(&runtime.defined, name) &&
            !nx_library_lists(CHARGED_BLAS, name) && !nx_blas_family_of(name, &(char){0}) &&
            !nx_library_lists(paid_for, name)) {
            list = hc_format("%s %s", list, name);
        }
    }
    if (*list) {
        error(0, 0,
              "warning: %s: the time of these library routines is not charged:%s\n"
              "  To have it counted, compile their source with nxcc or nxf77.",
              program, list);
    }
}

static bool calls_intrinsic(const nxcc_words *imports, const char *name)
{
    static const char *const ENDINGS[] = {"", "_func", "_sub", "_i4", "_i4_sub"};
    bool found = strcmp(name, "gamma") == 0 &&
                 (nxcc_words_has(imports, "tgamma") || nxcc_words_has(imports, "tgammaf"));
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
        found |= nxcc_words_has(imports, hc_format("_gfortran_%s%s", name, ENDINGS[i]));
    }
    return found;
}

static void name_hidden(const char *program, Elf *file, const nxcc_words *imports)
{
    nxcc_words own = symbols_of(file, ".symtab").defined;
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
}

nxcc_words nxcc_objects_to_prefer(const char *program)
{
    Elf *file = open_elf(program);
    nxcc_words strings = strings_of(file, NXCC_INTRINSICS_SECTION);
    if (strings.count == 0) {
        return strings;
    }
    nxcc_words defined = symbols_of(file, ".symtab").defined;
    return nxcc_prefer_own_routines(&strings, &defined);
}

bool nxcc_check_imports(const char *program, const char *bits, bool is_relinked)
{
    Elf *file = open_elf(program);
    symbols dynamic = symbols_of(file, ".dynsym");
    if (name_misfits(file, &dynamic.undefined)) {
        return false;
    }
    name_uncharged(program, &dynamic.imported, bits);
    if (!is_relinked) {
        name_hidden(program, file, &dynamic.imported);
    }
    if (nxcc_words_has(&dynamic.imported, "idamax") ||
        nxcc_words_has(&dynamic.imported, "isamax")) {
        error(0, 0,
              "warning: %s: C's idamax counts from 0 here, as does isamax. What Intel's did is not "
              "known; idamax_ counts from 1.",
              program);
    }
    return true;
}
