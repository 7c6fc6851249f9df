/* The classes of work that the meter counts and that a profile prices.
 *
 * Compiled programs hold counts in this order, so new classes go at the end. */
#ifndef HC_OPERATIONS_H
#define HC_OPERATIONS_H

typedef enum {
    HC_OP_INTEGER,
    HC_OP_INTEGER_MULTIPLY,
    HC_OP_INTEGER_DIVIDE,
    HC_OP_BRANCH,
    HC_OP_CALL,
    HC_OP_LOAD, /* of an array element or through a pointer; scalars live in registers */
    HC_OP_STORE,
    HC_OP_SINGLE_ADD,
    HC_OP_SINGLE_MULTIPLY,
    HC_OP_SINGLE_DIVIDE,
    HC_OP_DOUBLE_ADD,
    HC_OP_DOUBLE_MULTIPLY,
    HC_OP_DOUBLE_DIVIDE,
    HC_OP_CONVERT,
    HC_OP_SQUARE_ROOT,
    HC_OP_TRANSCENDENTAL,
    HC_OP_COPY_BYTE,    /* each byte of memcpy, memset or a structure assignment */
    HC_OP_LIBRARY_CALL, /* a short libc routine, such as strcmp, malloc or rand */
    HC_OP_FORMAT,       /* a call of printf or scanf, or an item of Fortran I/O */
    HC_OP_COUNT
} hc_operation;

enum {
    HC_MOST_STREAMS = 48 /* loads and stores in a loop that is priced as a whole: see sweep.h */
};

#endif
