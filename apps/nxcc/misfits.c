#include "apps/nxcc/misfits.h"

#include <argz.h>
#include <error.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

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

static bool imports(Elf *file, const char *name)
{
    GElf_Shdr header = {0};
    Elf_Data *table = find_section(file, ".dynsym", &header);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table, i, &symbol); i++) {
        const char *found = elf_strptr(file, header.sh_link, symbol.st_name);
        if (symbol.st_shndx == SHN_UNDEF && found && strcmp(found, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool report(Elf *file)
{
    GElf_Shdr header;
    const Elf_Data *list = find_section(file, ".nx_misfits", &header);
    bool any = false;
    for (char *text = NULL; list && (text = argz_next(list->d_buf, list->d_size, text));) {
        const char *symbol = text;
        text = argz_next(list->d_buf, list->d_size, text);
        if (!text) {
            break;
        }
        if (imports(file, symbol)) {
            error(0, 0, "%s", text);
            any = true;
        }
    }
    return any;
}

bool nxcc_report_misfits(const char *program)
{
    int descriptor = open(program, O_RDONLY);
    if (descriptor < 0) {
        return false;
    }
    elf_version(EV_CURRENT);
    Elf *file = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    bool any = report(file);
    elf_end(file);
    close(descriptor);
    return any;
}
