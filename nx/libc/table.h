/* What nxcube knows of each routine of the C library, and of the other libraries that programs
 * link.
 *
 * The meter reads its cost, the loader its replacement, the link check whether anyone charges it,
 * and the layout whether it is safe when packed. The rows are in routines.h. */
#ifndef NX_LIBC_TABLE_H
#define NX_LIBC_TABLE_H

#include <stdbool.h>

#include "hypercube/model/operations.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Routines that libstdc++ brings into a program, which pays for its calls of that library. */
#define NX_CXX_IMPORTS                                                                             \
    "bind_textdomain_codeset bindtextdomain btowc dgettext gettext iconv iconv_close iconv_open "  \
    "mbrtowc mbsnrtowcs mbsrtowcs nl_langinfo putwc strtold_l wcrtomb wcscmp wcslen wcsnrtombs "   \
    "wctob wmem*"

typedef enum {
    NX_PACKS,
    NX_ISOLATES,
    NX_NEEDS_PROCESS_HEAP, /* it isolates, and may free what the program has allocated */
    NX_READS_REAL_CLOCK    /* the program cannot run */
} nx_packing;

typedef struct {
    const char *names;
    nx_packing packing;
    const char *replaced_in; /* or null */
    bool is_charged;
    bool is_free;
    hc_operation operation;
    unsigned count;
    unsigned bytes_argument; /* which argument, from 1, counts bytes to charge for; 0 for none */
    bool timeless;           /* it neither reads the clock nor calls the program back */
} nx_routine;

/* It ends with a row that has no names. */
extern const nx_routine nx_routines[];

/* The row of a routine that the meter charges where it is called, or null. */
const nx_routine *nx_library_charge_of(const char *name);

/* Whether its time goes uncounted, though it may compute much. */
bool nx_library_is_uncharged(const char *name);

/* `library` is where the import comes from, or "" if the program does not say. A routine of the C
 * library that has no row isolates, so that the unknown is slow and right. */
nx_packing nx_packing_of_import(const char *name, const char *library);
nx_packing nx_packing_of_library(const char *library);

/* Whether `name` is in a list such as a row's. */
bool nx_library_lists(const char *names, const char *name);

#ifdef __cplusplus
}
#endif

#endif
