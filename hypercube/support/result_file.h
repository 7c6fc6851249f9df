/* A result file that appears whole or not at all.
 *
 * It is written beside its place and renamed at the end, so an older file of that name outlives
 * any failure. "-" and /dev/stdout mean the node's standard output; devices and pipes are written
 * as they are. Each call returns false on failure, with the cause in errno. */
#ifndef HC_RESULT_FILE_H
#define HC_RESULT_FILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream; /* write here; errors show at the close */
    char *target; /* null when the stream is the destination itself */
    char *draft;  /* its name, once `is_named` */
    bool is_named;
} hc_result_file;

/* Whether `path` could be written. Leaves nothing behind, so ask before a long computation. */
bool hc_result_file_possible(const char *path);

/* The same, for a file that no other run is writing. It also removes the drafts that killed runs
 * have left of it. */
bool hc_result_file_claim(const char *path);

bool hc_result_file_open(hc_result_file *self, const char *path);

/* Puts the file in its place, and releases `self` whether that worked or not. */
bool hc_result_file_close(hc_result_file *self);

/* Releases `self`, and leaves an older file as it was. */
void hc_result_file_abandon(hc_result_file *self);

/* Whether writing `path` would replace the file `other`, such as the program's own input. */
bool hc_result_file_collides(const char *path, const char *other);

/* The same for two results, which need not exist yet: "values" and "./values" are one. */
bool hc_result_file_shares_place(const char *path, const char *other);

/* Whether `path` names the node's standard output. */
bool hc_result_file_is_stdout(const char *path);

#endif
