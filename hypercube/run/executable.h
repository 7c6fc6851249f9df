/* What a run knows of a program's file. Programs stay open for the life of the process. */
#ifndef HC_EXECUTABLE_H
#define HC_EXECUTABLE_H

#include <elfutils/libdw.h>

#include <gelf.h>

#include "hypercube/support/error.h"
#include "nx/libc/table.h"

typedef struct hc_executable {
    struct hc_executable *next;
    char *path;
    bool is_32_bit;
    bool is_host;
    bool controls;         /* it calls nx_initve, as a Paragon's controlling process does */
    int64_t image_bytes;   /* its code and static data */
    nx_packing packing;    /* the worst among its imports */
    const char *obstacle;  /* the first import that is not safe when packed, or null */
    const char *sanitizer; /* its library, if the program was built with one; or null */
    bool noted;            /* the user has been told of it */
    Elf *file;
    Dwarf *lines;
} hc_executable;

/* The absolute path of the program that a user names, which the caller frees. A bare name is a
 * file in the working directory, or else a bundled program. Null on failure. */
char *hc_executable_find(const char *name, hc_error *error);

/* Null if the file is no NX program, or cannot run here. */
hc_executable *hc_executable_open(const char *path, hc_error *error);

/* The source file, without its folders, and the line of an hc_record's `site`. Null if unknown. */
const char *hc_executable_source(hc_executable *self, uint32_t site, int *line);

/* ", at solve.f:88", or "" if that is unknown. The caller frees it. */
char *hc_executable_place(hc_executable *self, uint32_t site);

#endif
