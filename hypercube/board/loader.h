/* Gives a node its own copy of a program, so that globals, statics and COMMON are its own. */
#ifndef HC_LOADER_H
#define HC_LOADER_H

#include "hypercube/board/import.h"
#include "hypercube/board/program.h"
#include "hypercube/model/machine.h"
#include "hypercube/support/error.h"

typedef struct {
    void *handle; /* from dlopen; for a replica, its original's */
    bool is_replica;
    const hc_program *program;
    char *base;
    size_t code_bytes;  /* from `base` to the end of its instructions */
    size_t total_bytes; /* and to the end of its data */
    const hc_function *destructors;
    size_t destructor_count;
} hc_copy;

/* Loads the program and redirects its imports. `tables` must be the same at every call.
 * With `in_place`, which works once in a process, debuggers find the program's symbols. */
bool hc_copy_load(hc_copy *self, const char *path, bool in_place, const hc_import *const *tables,
                  hc_error *error);

/* As dlsym. */
void *hc_copy_symbol(const hc_copy *self, const char *name);

/* Fills in what each block of the program costs on a node of this speed. */
void hc_copy_price(const hc_copy *self, const hc_machine *machine, double speed);

/* Unloads the copy, if there is one, without running its destructors. */
void hc_copy_unload(hc_copy *self);

#endif
