/* The table's replacements, as the loader takes them. */
#ifndef NX_LIBC_IMPORTS_H
#define NX_LIBC_IMPORTS_H

#include "hypercube/board/import.h"

/* It lasts for the life of the process. */
const hc_import *nx_libc_imports(void);

#endif
