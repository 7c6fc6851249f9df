/* The checkpoint format: a header, the unfinished units, every block, and a checksum of all that.
 * Sends no message. */
#ifndef ADAPTIVE_CHECKPOINT_H
#define ADAPTIVE_CHECKPOINT_H

#include <stdio.h>

#include "kernels/adaptive/ledger.h"

/* Tells one computation from another, when taken of the blocks before any work is done. */
uint64_t adaptive_fingerprint(const adaptive_application *application);

/* The caller checks the stream for errors. */
void adaptive_checkpoint_write(FILE *stream, const adaptive_application *application,
                               uint64_t fingerprint, const adaptive_ledger *ledger);

/* Fills the blocks and the empty ledger, in which every unit then waits. Returns null, or what is
 * wrong with the file ("is damaged"); then the blocks may hold anything. */
const char *adaptive_checkpoint_read(FILE *stream, const adaptive_application *application,
                                     uint64_t fingerprint, adaptive_ledger *ledger);

#endif
