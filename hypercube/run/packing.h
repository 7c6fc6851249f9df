/* What a program may use and still share a process with other nodes.
 *
 * For the C library this is an allow-list, so that the unknown is slow and right. */
#ifndef HC_PACKING_H
#define HC_PACKING_H

#include <stdbool.h>

bool hc_packs_library(const char *library);

/* `library` is where the import comes from, or "" if the program does not say. */
bool hc_packs_import(const char *name, const char *library);

#endif
