/* The C for a parsed file, in terms of kernels/dc/dc.h.
 *
 * The plain C stays where it was, and each node leaves its _IN and _OUT structures in its place.
 * The nodes' code and tables go at the end, so a node may use anything in the file. */
#ifndef NXDC_GENERATE_H
#define NXDC_GENERATE_H

#include "apps/nxdc/syntax.h"
#include "apps/nxdc/writer.h"

void nxdc_generate_file(nxdc_writer *out, const nxdc_source *source, const nxdc_syntax *syntax);

/* The function dc_run_NAME, which holds all of a node's blocks. */
void nxdc_generate_code(nxdc_writer *out, const nxdc_node *node);

/* The tables that describe the nodes, and C's main. */
void nxdc_generate_tables(nxdc_writer *out, const nxdc_syntax *syntax);

#endif
