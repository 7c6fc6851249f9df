/* The library routines that the meter charges where they are called, since their own code is not
 * metered. nxcc reads the same table to name the routines that nobody charges. */
#ifndef NX_METER_LIBRARY_H
#define NX_METER_LIBRARY_H

#include <stdbool.h>

#include "hypercube/model/operations.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *names; /* between spaces; a name that ends in * is a prefix */
    hc_operation operation;
    unsigned count;
    unsigned bytes_argument; /* which argument, from 1, counts bytes to charge for; 0 for none */
    bool timeless;           /* it neither reads the clock nor calls the program back */
} nx_library_charge;

enum {
    NX_LIBRARY_NAME_BYTES = 64
};

/* The routine that a compiler's or a header's name stands for, as printf for __printf_chk. It may
 * be put in `room`, of NX_LIBRARY_NAME_BYTES. */
const char *nx_library_plain_name(const char *name, char *room);

/* The charge for the routine `name`, or null if it has none. */
const nx_library_charge *nx_library_charge_of(const char *name);

/* Whether `name` is in a list such as `names` above. */
bool nx_library_lists(const char *names, const char *name);

#ifdef __cplusplus
}
#endif

#endif
