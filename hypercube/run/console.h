/* The nodes' standard streams, joined to the run's: whole lines, in the order that they end. */
#ifndef HC_CONSOLE_H
#define HC_CONSOLE_H

#include <stdint.h>
#include <stdio.h>

#include "hypercube/support/error.h"

typedef struct hc_console hc_console;

/* The streams stay the caller's. It lasts as long as the process, which makes one run. */
hc_console *hc_console_create(FILE *in, FILE *out, FILE *err);

/* `stream` is 1 or 2. */
void hc_console_write(hc_console *self, int32_t address, int32_t stream, const char *text,
                      size_t bytes);

/* Whether the node has written to standard error. */
bool hc_console_has_complained(const hc_console *self, int32_t address);

/* Shows the unfinished lines of one node, or for HC_ANY of all. */
void hc_console_show(hc_console *self, int32_t address);

/* As hc_engine_client's read_input. Only node 0 and the host get any. */
const char *hc_console_read(hc_console *self, int32_t address, size_t room, size_t *bytes);

/* The size of a stream, or -1 unless it is a file. */
int64_t hc_console_input_bytes(FILE *in);

/* Passes on what has been shown. False if that, or anything before it, could not be written. */
bool hc_console_flush(hc_console *self, hc_error *error);

/* Makes way for a message about the run. */
void hc_console_yield(hc_console *self);

#endif
