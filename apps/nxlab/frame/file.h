/* Output files, which appear whole or not at all. Any failure ends nxlab with the cause. */
#ifndef LAB_FILE_H
#define LAB_FILE_H

#include "kernels/program/result.h"

typedef struct {
    FILE *stream; /* write here */
    char *path;
    program_result result;
} lab_file;

/* The format gives the path. */
__attribute__((format(printf, 1, 2))) lab_file lab_file_open(const char *format, ...);
void lab_file_close(lab_file *self);

/* Makes a folder and its parents, and refuses one that cannot be written in. */
void lab_make_folder(const char *path);

#endif
