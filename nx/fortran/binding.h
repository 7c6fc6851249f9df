/* How a routine is given to Fortran: its name and an underscore, with arguments by reference. */
#ifndef NX_FORTRAN_BINDING_H
#define NX_FORTRAN_BINDING_H

#include "nx/core/call.h"

typedef const int32_t *integer;

#define NX_BINDING(result, name, parameters)                                                       \
    result name##_ parameters;                                                                     \
    result name##_ parameters

#define NX_SUBROUTINE(name, parameters, statement)                                                 \
    NX_BINDING(void, name, parameters)                                                             \
    {                                                                                              \
        NX_NOTE_CALLER();                                                                          \
        statement;                                                                                 \
    }
#define NX_FUNCTION(name, parameters, expression)                                                  \
    NX_BINDING(int32_t, name, parameters)                                                          \
    {                                                                                              \
        NX_NOTE_CALLER();                                                                          \
        return (int32_t)(expression);                                                              \
    }

/* For one that can neither wait nor fail, and so needs no place. */
#define NX_QUERY(result, name, parameters, expression)                                             \
    NX_BINDING(result, name, parameters)                                                           \
    {                                                                                              \
        return (result)(expression);                                                               \
    }

/* A CHARACTER argument as a C string, without its trailing blanks. The caller frees it. */
char *nx_fortran_string(const char *text, size_t length);

#endif
