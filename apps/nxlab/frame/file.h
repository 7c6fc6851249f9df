/* Output files, which appear whole or not at all. Any failure ends nxlab with the cause. */
#ifndef LAB_FILE_H
#define LAB_FILE_H

#include "hypercube/support/result_file.h"

typedef struct {
    FILE *stream; /* write here */
    char *path;
    hc_result_file result;
} lab_file;

/* The format gives the path. */
__attribute__((format(printf, 1, 2))) lab_file lab_file_open(const char *format, ...);
void lab_file_close(lab_file *self);

/* Names one of the user's inputs, which no file may then replace. `path` must last. */
void lab_file_protect(const char *path);

/* Refuses a path that is one of those inputs. */
void lab_file_refuse_input(const char *path);

/* Makes a folder and its parents, and keeps other runs of nxlab out of it. Refuses one that cannot
 * be written in. */
void lab_make_folder(const char *path);

#endif
