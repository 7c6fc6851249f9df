/* Where a profile's file is, and the KEY = VALUE lines in it. profile.c gives them their meaning.
 *
 * `named_in` is the file that names this one as its base, or null. */
#ifndef HC_PROFILE_FILE_H
#define HC_PROFILE_FILE_H

#include "hypercube/support/error.h"

enum {
    HC_PROFILE_LINE_BYTES = 2048 /* with a line end and a zero byte */
};

/* The path of the bundled profile of that name, or null. The caller frees it. */
char *hc_profile_file_bundled(const char *name);

/* A base that is a file is found from the folder of the file that names it. The caller frees it. */
char *hc_profile_file_beside(const char *name, const char *named_in);

/* `text` still has its comment. On failure the reader adds the place to `error`. */
typedef bool hc_profile_pair(void *context, const char *key, const char *text, long line,
                             hc_error *error);

/* Gives each pair to `take`, until one is refused. A file that has none is refused too. */
bool hc_profile_file_read(const char *path, const char *named_in, hc_profile_pair *take,
                          void *context, hc_error *error);

#endif
