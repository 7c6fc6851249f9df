#include "hypercube/run/executable.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

static char *find_bundled(const char *name)
{
    char *folder = hc_home_path("programs");
    char *path = hc_format("%s/%s", folder, name);
    char *found = *name && *name != '.' && !strchr(name, '/') ? realpath(path, NULL) : NULL;
    free(path);
    free(folder);
    return found;
}

char *hc_executable_find(const char *name, hc_error *error)
{
    char *path = realpath(name, NULL);
    int cause = errno;
    char *bundled = find_bundled(name);
    if (bundled && !(path && hc_executable_open(path, error))) {
        free(path);
        return bundled;
    }
    free(bundled);
    if (!path) {
        hc_error_set(error, "cannot run %s: %s%s", name, strerror(cause),
                     strchr(name, '/') ? "" : ", and no bundled program has that name");
    }
    return path;
}

static Elf_Scn *section_of(Elf *file, GElf_Word type, GElf_Shdr *header)
{
    Elf_Scn *section = NULL;
    while ((section = elf_nextscn(file, section)) &&
           !(gelf_getshdr(section, header) && header->sh_type == type)) {
    }
    return section;
}

static void note_packing(hc_executable *self, const char *name, nx_packing packing)
{
    /* The user knows a call by the name that it has for arrays of long. */
    name += strncmp(name, "nx_int_", strlen("nx_int_")) == 0 ? strlen("nx_int_") : 0;
    self->obstacle = packing == NX_PACKS || self->obstacle ? self->obstacle : name;
    self->packing = packing > self->packing ? packing : self->packing;
}

static void read_libraries(hc_executable *self)
{
    GElf_Shdr header = {0};
    Elf_Data *entries = elf_getdata(section_of(self->file, SHT_DYNAMIC, &header), NULL);
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(entries, i, &entry); i++) {
        const char *name = entry.d_tag == DT_NEEDED
                               ? elf_strptr(self->file, header.sh_link, (size_t)entry.d_un.d_val)
                               : NULL;
        if (name) {
            note_packing(self, name, nx_packing_of_library(name));
            self->sanitizer = nx_library_lists("libasan*", name) ? name : self->sanitizer;
        }
    }
}

/* The library that a symbol's version comes from, or "" if it has none. */
static const char *library_of(Elf *file, int symbol)
{
    GElf_Shdr header = {0};
    GElf_Versym version = 0;
    gelf_getversym(elf_getdata(section_of(file, SHT_GNU_versym, &header), NULL), symbol, &version);
    Elf_Data *needs = elf_getdata(section_of(file, SHT_GNU_verneed, &header), NULL);
    GElf_Verneed need = {.vn_next = 1};
    for (int at = 0; need.vn_next && gelf_getverneed(needs, at, &need); at += (int)need.vn_next) {
        GElf_Vernaux each = {.vna_next = 1};
        for (int in = at + (int)need.vn_aux; each.vna_next && gelf_getvernaux(needs, in, &each);
             in += (int)each.vna_next) {
            const char *name = elf_strptr(file, header.sh_link, need.vn_file);
            if (each.vna_other == version && name) {
                return name;
            }
        }
    }
    return "";
}

/* False if it exports no nx_program. */
static bool read_symbols(hc_executable *self)
{
    bool is_program = false;
    bool sets_action = false;
    bool sends_signal = false;
    GElf_Shdr header = {0};
    Elf_Data *symbols = elf_getdata(section_of(self->file, SHT_DYNSYM, &header), NULL);
    GElf_Sym symbol;
    for (int i = 1; gelf_getsym(symbols, i, &symbol); i++) {
        const char *name = elf_strptr(self->file, header.sh_link, symbol.st_name);
        if (name && symbol.st_shndx == SHN_UNDEF) {
            note_packing(self, name, nx_packing_of_import(name, library_of(self->file, i)));
            self->controls |= nx_library_lists("nx_initve* _nx_initve*", name);
            sets_action |= strcmp(name, "signal") == 0;
            sends_signal |= nx_library_lists("kill killpg raise _gfortran_kill*", name);
        } else if (name) {
            is_program |= strcmp(name, "nx_program") == 0;
            self->is_host |= strcmp(name, "nx_program_is_host") == 0;
        }
    }
    /* Either alone is safe when packed. */
    if (sets_action && sends_signal) {
        note_packing(self, "signal", NX_ISOLATES);
    }
    return is_program;
}

static int64_t image_bytes_of(Elf *file)
{
    int64_t end = 0;
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(file, i, &segment); i++) {
        end = segment.p_type == PT_LOAD ? (int64_t)(segment.p_vaddr + segment.p_memsz) : end;
    }
    return end;
}

static bool has_32_bit_board(void)
{
    char *path = hc_home_path("32/nxboard");
    bool present = access(path, X_OK) == 0;
    free(path);
    return present;
}

static bool inspect(hc_executable *self, const char *path, hc_error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return hc_error_set(error, "cannot run %s: %s", path, strerror(errno));
    }
    elf_version(EV_CURRENT);
    self->file = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    elf_cntl(self->file, ELF_C_FDDONE);
    close(descriptor);
    read_libraries(self);
    if (!read_symbols(self)) {
        return hc_error_set(error, "%s is not an NX program; link it with nxcc or nxf77", path);
    }
    if (self->packing == NX_READS_REAL_CLOCK) {
        return hc_error_set(error, "%s would read the real clock; build it without -D_TIME_BITS=64",
                            path);
    }
    self->image_bytes = image_bytes_of(self->file);
    self->is_32_bit = gelf_getclass(self->file) == ELFCLASS32;
    return !self->is_32_bit || has_32_bit_board() ||
           hc_error_set(error, "%s was built with -m32; 'make m32' sets up what runs it", path);
}

hc_executable *hc_executable_open(const char *path, hc_error *error)
{
    static hc_executable *opened;
    for (hc_executable *each = opened; each; each = each->next) {
        if (strcmp(each->path, path) == 0) {
            return each;
        }
    }
    hc_executable *self = hc_allocate(1, sizeof *self);
    if (!inspect(self, path, error)) {
        elf_end(self->file);
        free(self);
        return NULL;
    }
    self->path = hc_format("%s", path);
    self->next = opened;
    opened = self;
    return self;
}

const char *hc_executable_source(hc_executable *self, uint32_t site, int *line)
{
    if (!self || !site) {
        return NULL;
    }
    if (!self->lines) {
        self->lines = dwarf_begin_elf(self->file, DWARF_C_READ, NULL);
    }
    Dwarf_Die unit;
    Dwarf_Line *row =
        dwarf_addrdie(self->lines, site, &unit) ? dwarf_getsrc_die(&unit, site) : NULL;
    const char *file = dwarf_linesrc(row, NULL, NULL);
    return file && dwarf_lineno(row, line) == 0 ? basename(file) : NULL;
}

char *hc_executable_place(hc_executable *self, uint32_t site)
{
    int line = 0;
    const char *file = hc_executable_source(self, site, &line);
    return file ? hc_format(", at %s:%d", file, line) : hc_format("%s", "");
}
