/* Fortran calls whose kinds do not fit a library's routine: see nx/meter/kinds.h. */
#ifndef NXCC_MISFITS_H
#define NXCC_MISFITS_H

#include <stdbool.h>

/* Names each such call in the linked `program`, and returns whether there was any. */
bool nxcc_report_misfits(const char *program);

#endif
