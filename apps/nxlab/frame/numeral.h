/* Numbers as spreadsheets write them in any country: 1,234.5 or 1.234,5 or 1 234,5. */
#ifndef LAB_NUMERAL_H
#define LAB_NUMERAL_H

#include <stdbool.h>

/* Reads `text` with '.' or ',' as its decimal mark. The other mark, a space or an apostrophe may
 * part groups of three digits. False unless the whole text is one finite number. */
bool lab_numeral_read(const char *text, char decimal_mark, double *out);

#endif
