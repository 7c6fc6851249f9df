/* What the libraries' Fortran routines return, and the arguments whose kind matters to them.
 *
 * An INTEGER that is only read needs no entry, since the first four bytes of a wider one hold the
 * same number. */
#ifndef NX_METER_SIGNATURES_H
#define NX_METER_SIGNATURES_H

#include "nx/meter/gcc.h"

namespace nx
{

/* The letters of `arguments`. */
enum argument_kind : char {
    ANY_KIND = '.',
    SINGLE = 's',
    DOUBLE = 'd',
    INTEGER_RESULT = 'r',
    INTEGER_ARRAY = 'i',
    TWO_WORDS = 'w', /* an array of two integers, or one of 8 bytes */
    CALLBACK = 'c'   /* a procedure that is given integers */
};

enum class home {
    NONE,   /* no library has the name */
    NX,     /* libnx.so */
    STATIC, /* libgossip.a or libdetect.a, which become part of the program */
    BLAS,   /* the first letter gives the precision, and integers are only read */
    LAPACK  /* likewise, but integers are written too; any unknown name may be one of these */
};

struct signature {
    home library;
    machine_mode result;
    std::string arguments;
    bool has_wide_form; /* nx_wide_NAME takes REAL or INTEGER elements of 8 bytes */
};

/* `name` is in lower case, with no underscore at its end. */
signature signature_of(const std::string &name);

} // namespace nx

#endif
