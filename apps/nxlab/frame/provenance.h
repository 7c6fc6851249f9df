/* What made the results: every CSV file has it as its last columns, and every figure at its foot.
 */
#ifndef LAB_PROVENANCE_H
#define LAB_PROVENANCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* `machine` stands until a run names one. The texts must last. */
void lab_provenance_start(const char *machine, const char *settings, const char *command);

/* Notes that a run uses this name or file. */
void lab_provenance_add_machine(const char *machine);

/* In the order of first use. */
const char *const *lab_provenance_machines(size_t *count);

/* Ends a line of CSV with the columns' values, or their names. Those begin with `prefix`. */
void lab_provenance_end_row(FILE *stream);
void lab_provenance_end_header(FILE *stream, const char *prefix);

/* Whether a column of that name would be taken for one of these. */
bool lab_provenance_has_column(const char *name);

/* As a sentence, for the caller to free. */
char *lab_provenance_text(void);

#endif
