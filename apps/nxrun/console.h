/* The nodes' standard streams, joined to nxrun's: whole lines, in the order that they end. */
#ifndef NXRUN_CONSOLE_H
#define NXRUN_CONSOLE_H

#include <stddef.h>
#include <stdint.h>

#include "hypercube/support/error.h"

typedef struct nxrun_console nxrun_console;

nxrun_console *nxrun_console_create(void);

/* `stream` is 1 or 2. */
void nxrun_console_write(nxrun_console *self, int32_t address, int32_t stream, const char *text,
                         size_t bytes);

/* Whether the node has written to standard error. */
bool nxrun_console_has_complained(const nxrun_console *self, int32_t address);

/* Shows the unfinished lines of one node, or for HC_ANY of all. */
void nxrun_console_show(nxrun_console *self, int32_t address);

/* As hc_engine_client's read_input. Only node 0 and the host get any. */
const char *nxrun_console_read(nxrun_console *self, int32_t address, size_t room, size_t *bytes);

/* As lseek on standard input, and its size; -1 unless it is a file. */
int64_t nxrun_console_seek(int64_t offset, int whence);
int64_t nxrun_console_input_bytes(void);

/* Passes on what has been shown. False if that, or anything before it, could not be written. */
bool nxrun_console_flush(nxrun_console *self, hc_error *error);

/* Makes way for a message of nxrun's own. */
void nxrun_console_yield(nxrun_console *self);

#endif
