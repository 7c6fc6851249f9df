#include "hypercube/board/import.h"

#include <assert.h>
#include <dlfcn.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hypercube/support/memory.h"

#ifdef __x86_64__
typedef Elf64_Rela relocation;
#define SYMBOL_OF ELF64_R_SYM
#define TYPE_OF ELF64_R_TYPE
#define RELOCATIONS DT_RELA
#define RELOCATION_BYTES DT_RELASZ
#else
typedef Elf32_Rel relocation;
#define SYMBOL_OF ELF32_R_SYM
#define TYPE_OF ELF32_R_TYPE
#define RELOCATIONS DT_REL
#define RELOCATION_BYTES DT_RELSZ
#endif

struct hc_patches {
    size_t count;
    struct {
        uintptr_t offset;
        hc_function replacement;
    } entries[];
};

static struct link_map *map_of(void *handle)
{
    struct link_map *map = NULL;
    dlinfo(handle, RTLD_DI_LINKMAP, &map);
    return map;
}

char *hc_load_address(void *handle)
{
    return (char *)map_of(handle)->l_addr;
}

const ElfW(Phdr) * hc_segments(void *handle, size_t *count)
{
    const char *base = hc_load_address(handle);
    const ElfW(Ehdr) *header = (const void *)base;
    *count = header->e_phnum;
    return (const void *)(base + header->e_phoff);
}

uintptr_t *hc_dynamic_entry(void *handle, intptr_t tag)
{
    for (ElfW(Dyn) *entry = map_of(handle)->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == tag) {
            return (uintptr_t *)&entry->d_un.d_ptr;
        }
    }
    return NULL;
}

static uintptr_t value_of(void *handle, intptr_t tag)
{
    const uintptr_t *entry = hc_dynamic_entry(handle, tag);
    return entry ? *entry : 0;
}

bool hc_needs_library(void *handle, const char *soname)
{
    const char *names = (const char *)value_of(handle, DT_STRTAB);
    for (const ElfW(Dyn) *entry = map_of(handle)->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_NEEDED && names && strcmp(names + entry->d_un.d_val, soname) == 0) {
            return true;
        }
    }
    return false;
}

static const hc_import *find_row(const hc_import *const *tables, const char *name)
{
    for (; *tables; tables++) {
        const hc_import *row = *tables;
        while (row->name && strcmp(row->name, name) != 0) {
            row++;
        }
        if (!row->name) {
            row = row->replacement ? ((hc_import_finder *)row->replacement)(name) : NULL;
        }
        if (row) {
            return row;
        }
    }
    return NULL;
}

/* The loader has already made the dynamic section's addresses absolute. */
bool hc_relocations_visit(void *handle, bool (*visit)(void *context, hc_relocation relocation),
                          void *context)
{
    static const intptr_t TABLES[][2] = {{RELOCATIONS, RELOCATION_BYTES}, {DT_JMPREL, DT_PLTRELSZ}};
    const ElfW(Sym) *symbols = (const ElfW(Sym) *)value_of(handle, DT_SYMTAB);
    const char *names = (const char *)value_of(handle, DT_STRTAB);
    for (size_t table = 0; table < sizeof TABLES / sizeof *TABLES; table++) {
        const relocation *list = (const relocation *)value_of(handle, TABLES[table][0]);
        size_t count = list && symbols ? value_of(handle, TABLES[table][1]) / sizeof *list : 0;
        for (size_t i = 0; i < count; i++) {
            const ElfW(Sym) *symbol = &symbols[SYMBOL_OF(list[i].r_info)];
            bool is_import = symbol->st_name && symbol->st_shndx == SHN_UNDEF;
            if (!visit(context, (hc_relocation){list[i].r_offset, (uint32_t)TYPE_OF(list[i].r_info),
                                                is_import ? names + symbol->st_name : NULL})) {
                return false;
            }
        }
    }
    return true;
}

typedef struct {
    hc_patches *patches;
    const char *base;
    const hc_import *const *tables;
} search;

static bool add_patch(void *context, hc_relocation entry)
{
    const search *self = context;
    const hc_import *row = entry.import ? find_row(self->tables, entry.import) : NULL;
    if (row && row->original && !*row->original) {
        memcpy(row->original, self->base + entry.offset, sizeof(hc_function));
    }
    if (row) {
        self->patches->entries[self->patches->count].offset = entry.offset;
        self->patches->entries[self->patches->count++].replacement = row->replacement;
    }
    return true;
}

hc_patches *hc_patches_find(void *handle, const hc_import *const *tables)
{
    size_t most =
        (value_of(handle, RELOCATION_BYTES) + value_of(handle, DT_PLTRELSZ)) / sizeof(relocation);
    hc_patches *self = hc_allocate(1, sizeof *self + most * sizeof self->entries[0]);
    hc_relocations_visit(handle, add_patch, &(search){self, hc_load_address(handle), tables});
    return self;
}

void hc_patches_apply(const hc_patches *self, void *handle)
{
    char *base = hc_load_address(handle);
    assert(base);
    uintptr_t page_bytes = (uintptr_t)getpagesize();
    char *writable = NULL;
    for (size_t i = 0; i < self->count; i++) {
        char *entry = base + self->entries[i].offset;
        char *page = entry - (uintptr_t)entry % page_bytes;
        if (page != writable) {
            mprotect(page, page_bytes, PROT_READ | PROT_WRITE);
            writable = page;
        }
        memcpy(entry, &self->entries[i].replacement, sizeof(hc_function));
    }
}
