/* Fortran units in the calls of the Concurrent File System.
 *
 * gfortran's library buffers a unit, and keeps its own idea of the position. In mode 0 that idea
 * is the true one, and each call brings the descriptor to it. In the other modes the descriptor's
 * pointer is shared, so it is the true one, and nothing may stay in the buffer. */
#ifndef NX_FORTRAN_UNITS_H
#define NX_FORTRAN_UNITS_H

#include <stdbool.h>
#include <stdint.h>

/* Before a READ, and after a WRITE. */
void nx_unit_check_read(int32_t unit);
void nx_unit_written(int32_t unit);

/* False if the unit is in mode 0, and so is the library's to rewind. */
bool nx_unit_rewind_shared(int32_t unit);

/* Writes what every unit still buffers, if the program has any Fortran. */
void nx_units_flush(void);

#endif
