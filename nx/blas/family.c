#include "nx/blas/family.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "nx/libc/table.h"

static const struct {
    const char *letters;
    const char *stems;
    int line;
} FAMILIES[] = {
#define FAMILY(letters, stems, ...) {letters, stems, __LINE__},
#include "nx/blas/families.h"
};

int nx_blas_family_of(const char *name, char *letter)
{
    int prefix = strncmp(name, "cblas_", 6) == 0 ? 6 : 0;
    int length = (int)strlen(name + prefix);
    if (length < 3 || (!prefix && name[length - 1] != '_')) {
        return 0;
    }
    char stem[32];
    snprintf(stem, sizeof stem, "%.*s%.*s", prefix, name, length - (prefix ? 1 : 2),
             name + prefix + 1);
    *letter = name[prefix];
    for (size_t row = 0; row < sizeof FAMILIES / sizeof *FAMILIES; row++) {
        if (strchr(FAMILIES[row].letters, *letter) && nx_library_lists(FAMILIES[row].stems, stem)) {
            return FAMILIES[row].line;
        }
    }
    return 0;
}
