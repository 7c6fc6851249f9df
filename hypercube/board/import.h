/* Library functions that a node reaches through a replacement.
 *
 * The entries of one loaded object's offset table are rewritten. Unlike interposing, that
 * leaves the board's own libc alone; unlike --wrap, it lets a program's own definition win. */
#ifndef HC_IMPORT_H
#define HC_IMPORT_H

#include <link.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef void (*hc_function)(void);

/* A table of these ends with a null name. That row's replacement is null or an hc_import_finder. */
typedef struct {
    const char *name;
    hc_function replacement;
    hc_function *original; /* if not null, receives the library's own function */
} hc_import;

/* Makes a lasting row for a name that its table does not list, or returns null. */
typedef const hc_import *hc_import_finder(const char *name);

/* The entries to rewrite, which are the same in every copy of a file. */
typedef struct hc_patches hc_patches;

/* `handle` is from dlopen with RTLD_NOW. `tables` ends with null, and the first row for a name
 * wins. The caller frees the result. */
hc_patches *hc_patches_find(void *handle, const hc_import *const *tables);
void hc_patches_apply(const hc_patches *self, void *handle);

typedef struct {
    uintptr_t offset; /* of the word that it sets */
    uint32_t type;
    const char *import; /* the symbol's name, if another object defines it; or null */
} hc_relocation;

/* Calls `visit` with each relocation of the object, until one returns false. Returns whether none
 * did. */
bool hc_relocations_visit(void *handle, bool (*visit)(void *context, hc_relocation relocation),
                          void *context);

/* The object's program headers. */
const ElfW(Phdr) * hc_segments(void *handle, size_t *count);

/* The value of a tag in the object's dynamic section, or null if it has none. */
uintptr_t *hc_dynamic_entry(void *handle, intptr_t tag);

/* Whether the object itself was linked with the library `soname`. */
bool hc_needs_library(void *handle, const char *soname);

/* Where the object's address 0 lies. */
char *hc_load_address(void *handle);

#endif
