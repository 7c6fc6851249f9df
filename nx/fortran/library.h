/* gfortran's library, as if each node had a copy.
 *
 * A copy for each node would take gigabytes, and libgfortran.a cannot go into a shared object.
 * But its units, options and generators all hang from 2 KB of variables. So a board has one copy
 * of the code, and each node has an image of the variables, on which the library's constructors
 * and destructors run. Its imports are redirected as a program's are. */
#ifndef NX_FORTRAN_LIBRARY_H
#define NX_FORTRAN_LIBRARY_H

#include "nx/process/process.h"

typedef struct nx_fortran {
    bool finished;
    bool chose_status;     /* by STOP or CALL EXIT, so that 2 does not mean an error */
    bool has_shared_units; /* it has called SETIOMODE */
    char image[];
} nx_fortran;

/* Starts the library for the running node, if its program was linked with it. */
void nx_fortran_start(void);

/* Gives the library this node's variables. Only Fortran nodes need it, at a switch. */
void nx_fortran_enter(nx_fortran *self);

/* Closes the running node's units, if it has any. */
void nx_fortran_finish(void);

void nx_fortran_discard(nx_fortran *self);

/* The library's routine `name`, started for the running node. `*known` remembers it. */
hc_function nx_fortran_routine(const char *name, hc_function *known);

/* Defines library_NAME, which calls _gfortran_NAME. */
#define NX_FROM_LIBRARY(result, verb, name, parameters, arguments)                                 \
    static result library_##name parameters                                                        \
    {                                                                                              \
        static hc_function known;                                                                  \
        verb((result(*) parameters)nx_fortran_routine("_gfortran_" #name, &known)) arguments;      \
    }
#define NX_LIBRARY_FUNCTION(result, name, parameters, arguments)                                   \
    NX_FROM_LIBRARY(result, return, name, parameters, arguments)
#define NX_LIBRARY_SUBROUTINE(name, parameters, arguments)                                         \
    NX_FROM_LIBRARY(void, , name, parameters, arguments)

#define NX_REPLACE(name, function)                                                                 \
    {                                                                                              \
#name, (hc_function)(function), NULL                                                       \
    }

/* What a program reaches in place of some of the library's routines. */
extern const hc_import nx_fortran_imports[];

#endif
