/* A file that a second thread writes, so that a run pays only for filling the buffers. */
#ifndef NXRUN_SPOOL_H
#define NXRUN_SPOOL_H

#include <stdbool.h>
#include <stddef.h>

enum {
    NXRUN_SPOOL_ROOM = 64 << 10
};

typedef struct nxrun_spool nxrun_spool;

/* The file takes its place only when it is closed. Null on failure, with the cause in errno. */
nxrun_spool *nxrun_spool_open(const char *path);

/* Where to put up to NXRUN_SPOOL_ROOM bytes, and then where they ended. */
char *nxrun_spool_cursor(const nxrun_spool *self);
void nxrun_spool_advance(nxrun_spool *self, char *cursor);

/* For a text of any length. */
void nxrun_spool_put(nxrun_spool *self, const char *text);

/* Frees `self`. False if anything could not be written, with the cause in errno. */
bool nxrun_spool_close(nxrun_spool *self, bool keep);

#endif
