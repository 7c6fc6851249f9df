/* The edits for period C and C++ that no mending covers. */
#ifndef NXCC_ADVICE_H
#define NXCC_ADVICE_H

/* A note for each of GCC's `diagnostics` that points at such a form. The text may be empty. */
char *mend_advice(const char *diagnostics);

#endif
