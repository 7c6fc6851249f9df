#include "nx/libc/imports.h"

#include <assert.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"
#include "nx/libc/table.h"

/* Takes NAME or NAME=OTHER. */
static hc_import import_of(char *word)
{
    hc_import import = {.name = strsep(&word, "=")};
    const char *other = word ? word : import.name;
    char *symbol = hc_format("%s%s", strncmp(other, "nx_", 3) == 0 ? "" : "nx_libc_", other);
    *(void **)&import.replacement = dlsym(RTLD_DEFAULT, symbol);
    assert(import.replacement);
    free(symbol);
    return import;
}

const hc_import *nx_libc_imports(void)
{
    static hc_import *imports;
    if (imports) {
        return imports;
    }
    size_t count = 0;
    for (const nx_routine *row = nx_routines; row->names; row++) {
        for (char *names = row->replaced_in ? hc_format("%s", row->names) : NULL; names;) {
            imports = hc_grow(imports, count, sizeof *imports);
            imports[count++] = import_of(strsep(&names, " "));
        }
    }
    imports = hc_grow(imports, count, sizeof *imports);
    imports[count] = (hc_import){0};
    return imports;
}
