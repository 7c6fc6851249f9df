/* What the iPSC's host calls and the Paragon's share. Each gives -1 or null after nx_refuse. */
#ifndef NX_CALLS_HOST_H
#define NX_CALLS_HOST_H

#include "hypercube/profile/switches.h"
#include "nx/core/node.h"

int32_t nx_host_resize(hc_size size);

/* The absolute path of a program, which the caller frees. */
char *nx_host_find(const char *file);

/* Submits `request` as an HC_LOAD. */
int32_t nx_host_load(hc_record request, const char *command);

/* Gives the node that ended, with its pid, and its status as the count. */
int32_t nx_host_join(long node, uint16_t flags, nx_envelope *ended);

/* nx_app_nodes, for a list and a count of these widths. `list` is the place of a pointer. */
int32_t nx_list_nodes(void *list, size_t width, void *count, size_t count_width);

#endif
