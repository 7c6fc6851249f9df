#include "hypercube/board/import.h"

#include <assert.h>
#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hypercube/support/memory.h"

#ifdef __x86_64__
typedef Elf64_Rela relocation;
#define SYMBOL_OF ELF64_R_SYM
#define RELOCATIONS DT_RELA
#define RELOCATION_BYTES DT_RELASZ
#else
typedef Elf32_Rel relocation;
#define SYMBOL_OF ELF32_R_SYM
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
static void scan(hc_patches *self, void *handle, const hc_import *const *tables, intptr_t tag,
                 intptr_t size_tag)
{
    const ElfW(Sym) *symbols = (const ElfW(Sym) *)value_of(handle, DT_SYMTAB);
    const char *names = (const char *)value_of(handle, DT_STRTAB);
    const relocation *list = (const relocation *)value_of(handle, tag);
    size_t count = list && symbols ? value_of(handle, size_tag) / sizeof *list : 0;
    for (size_t i = 0; i < count; i++) {
        const ElfW(Sym) *symbol = &symbols[SYMBOL_OF(list[i].r_info)];
        const hc_import *row = symbol->st_name && symbol->st_shndx == SHN_UNDEF
                                   ? find_row(tables, names + symbol->st_name)
                                   : NULL;
        if (!row) {
            continue;
        }
        if (row->original && !*row->original) {
            memcpy(row->original, hc_load_address(handle) + list[i].r_offset, sizeof(hc_function));
        }
        self->entries[self->count].offset = list[i].r_offset;
        self->entries[self->count++].replacement = row->replacement;
    }
}

hc_patches *hc_patches_find(void *handle, const hc_import *const *tables)
{
    size_t most =
        (value_of(handle, RELOCATION_BYTES) + value_of(handle, DT_PLTRELSZ)) / sizeof(relocation);
    hc_patches *self = hc_allocate(1, sizeof *self + most * sizeof self->entries[0]);
    scan(self, handle, tables, RELOCATIONS, RELOCATION_BYTES);
    scan(self, handle, tables, DT_JMPREL, DT_PLTRELSZ);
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
