/* Second tries at source that Intel's compilers took and GCC does not.
 *
 * GCC runs each of its passes through lib/nxcube/compiler/mend. That runs the compiler proper on
 * the user's own file first, and rewrites nothing that GCC reads as it was meant. Otherwise a copy
 * is mended, in a private folder, with line markers that keep the user's file names and lines.
 *
 * The command is short, and its end frees everything. */
#ifndef NXCC_MEND_H
#define NXCC_MEND_H

#include <stdbool.h>

#include "apps/nxcc/words.h"

/* One source file that did not compile. */
typedef struct {
    nxcc_words command; /* of cc1, cc1plus, f951 or as, as GCC gave it */
    const char *source; /* the word of `command` that names the file */
    char *diagnostics;  /* of the latest try, in English and ASCII; the user sees the last */
} mend_job;

/* One for each language. Returns true once a try has compiled. */
bool mend_c(mend_job *job);
bool mend_cxx(mend_job *job);
bool mend_fortran(mend_job *job);
bool mend_assembly(mend_job *job);

/* For Fortran that GCC has compiled: adds warnings, and what the link needs (see intrinsics.h). */
void mend_accept_fortran(mend_job *job);

/* Has nx.h define those of NULL, TRUE and FALSE that the latest try lacked. False if none. */
bool mend_ask_for_names(mend_job *job);

/* Whether C that GCC has compiled meant something else, being written for a K&R preprocessor. */
bool mend_c_is_due(const mend_job *job);

/* What nxcc defines for -traditional. */
#define MEND_TRADITIONAL_MACRO "__nx_traditional__"

/* Runs the job's command on `source`, with the words of `options` added, and returns whether that
 * succeeded. An `output` that is not null takes the place of the command's own. */
bool mend_try(mend_job *job, const char *source, const char *options, const char *output);

/* The path of `name` in the private folder, which is removed when the command ends. */
char *mend_path(const char *name);

/* A file's text, or null if it cannot be read. */
char *mend_read(const char *path);

/* Writes `text` as `name` in the private folder, and returns its path. */
char *mend_write(const char *name, const char *text);

#endif
