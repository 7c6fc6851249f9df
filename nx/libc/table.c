#include "nx/libc/table.h"

#include <string.h>

enum {
    NAME_BYTES = 64
};

#define CHARGED(...) true, false, __VA_ARGS__
#define FREE false, true, 0, 0, 0, false
#define UNCHARGED false, false, 0, 0, 0, false

const nx_routine nx_routines[] = {
#include "nx/libc/routines.h"
    {0},
};

static const char PACKED_LIBRARIES[] =
    "libnx.so libc.so.6 libm.so.6 libmvec.so.1 libgcc_s.so.1 ld-linux* libblas.so.3 liblapack.so.3 "
    "libopenblas.so.0 libgfortran.so.5 libquadmath.so.0";

bool nx_library_lists(const char *names, const char *name)
{
    while (*names) {
        size_t length = strcspn(names, " =");
        bool prefix = length > 0 && names[length - 1] == '*';
        if (*names == *name && strncmp(names, name, length - prefix) == 0 &&
            (prefix || !name[length])) {
            return true;
        }
        names += strcspn(names, " ");
        names += strspn(names, " ");
    }
    return false;
}

static const nx_routine *find(const char *name)
{
    const nx_routine *row = nx_routines;
    while (row->names && !nx_library_lists(row->names, name)) {
        row++;
    }
    return row->names ? row : NULL;
}

/* sinf and sinl cost what sin does. */
static const nx_routine *find_other_precision(const char *name)
{
    char stem[32] = "";
    size_t length = strlen(name);
    if (length < 2 || length > sizeof stem || !strchr("fl", name[length - 1])) {
        return NULL;
    }
    memcpy(stem, name, length - 1);
    const nx_routine *charge = find(stem);
    bool numerical = charge && charge->operation >= HC_OP_DOUBLE_ADD &&
                     charge->operation <= HC_OP_TRANSCENDENTAL;
    return numerical ? charge : NULL;
}

/* The routine that a compiler's or a header's name stands for, as printf for __printf_chk. */
static const char *plain_name(const char *name, char *room)
{
    static const char *const DECORATIONS[] = {"__builtin_", "__isoc99_", "__isoc23_"};
    static const char CHECKED[] = "_chk";
    for (size_t i = 0; i < sizeof DECORATIONS / sizeof *DECORATIONS; i++) {
        if (strncmp(name, DECORATIONS[i], strlen(DECORATIONS[i])) == 0) {
            name += strlen(DECORATIONS[i]);
        }
    }
    size_t length = strlen(name);
    if (strncmp(name, "__", 2) != 0 || length < 2 + sizeof CHECKED || length >= NAME_BYTES ||
        strcmp(name + length - strlen(CHECKED), CHECKED) != 0) {
        return name;
    }
    *(char *)mempcpy(room, name + 2, length - 2 - strlen(CHECKED)) = '\0';
    return room;
}

static const nx_routine *row_of(const char *name)
{
    char room[NAME_BYTES];
    const char *plain = plain_name(name, room);
    const nx_routine *row = find(name);
    row = row || plain == name ? row : find(plain);
    return row ? row : find_other_precision(plain);
}

const nx_routine *nx_library_charge_of(const char *name)
{
    const nx_routine *row = row_of(name);
    return row && row->is_charged ? row : NULL;
}

/* Names that begin with an underscore are a library's own bookkeeping. */
bool nx_library_is_uncharged(const char *name)
{
    const nx_routine *row = *name == '_' ? find(name) : row_of(name);
    return row ? !row->is_charged && !row->is_free : *name != '_';
}

nx_packing nx_packing_of_import(const char *name, const char *library)
{
    /* With 32 bits and _TIME_BITS=64, every routine that takes a time has another name. */
    if (strstr(name, "time64") && strncmp(name, "__", 2) == 0) {
        return NX_READS_REAL_CLOCK;
    }
    const nx_routine *row = row_of(name);
    if (row) {
        return row->packing;
    }
    return nx_library_lists("libc.so.6 ld-linux*", library) ? NX_ISOLATES : NX_PACKS;
}

nx_packing nx_packing_of_library(const char *library)
{
    return nx_library_lists(PACKED_LIBRARIES, library) ? NX_PACKS : NX_NEEDS_PROCESS_HEAP;
}
