/* Lengths that reach beyond their buffers. */
#ifndef NX_CHECKER_LENGTHS_H
#define NX_CHECKER_LENGTHS_H

#include <stdint.h>

/* Learns the sizes of the running program's static variables. */
void nx_checker_find_variables(void);

/* For metered code, which is about to give a call more bytes of a local variable than it has. */
void nx_meter_too_long(int64_t bytes, int64_t room);

#endif
