/* Lets a rerun find the files as the first run found them, and leave them as that one left them.
 *
 * The setup names a private folder, with one inside it for each run: "0" for the first. Before the
 * first run changes a file, the old one is copied to its folder. A rerun changes only copies in its
 * own, and reads the first of those two that has the file, or else the file itself.
 *
 * Without such a folder, each call returns `path`. None changes errno. */
#ifndef NX_SHADOW_H
#define NX_SHADOW_H

#include <linux/limits.h>
#include <stdbool.h>

typedef struct {
    char text[PATH_MAX + 64];
} nx_shadow_room;

/* Where this run finds `path`, to read it or to change it. */
const char *nx_shadow_locate(const char *path, bool changing, nx_shadow_room *room);

/* Where it makes a file from a pattern for mkstemp. Once the name is known, a file that was made
 * elsewhere goes to where nx_shadow_locate says. */
char *nx_shadow_pattern(char *path, nx_shadow_room *room);

#endif
