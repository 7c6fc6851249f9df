/* Calls from the runtime into the program.
 *
 * Where a routine's local arrays lie decides what they cost in the cache, and the sizes of our own
 * frames differ between builds. So the routine begins a fixed way below the program's own call. */
#ifndef NX_CALLBACK_H
#define NX_CALLBACK_H

#include "nx/core/node.h"

/* Notes where the program's stack stood, if it is the program that called this function. */
#define NX_NOTE_FRAME()                                                                            \
    (nx_is_programs(__builtin_return_address(0)) ? nx_self()->frame = __builtin_dwarf_cfa() : NULL)

static inline bool nx_is_programs(const void *return_address)
{
    return (uintptr_t)return_address - 1 - (uintptr_t)hc_running->copy.base <
           hc_running->copy.code_bytes;
}

uintptr_t nx_call_back(hc_function routine, const uintptr_t arguments[HC_CALL_ARGUMENTS]);

/* Each argument is a whole number or a pointer, as a uintptr_t. */
#define NX_CALL_BACK(routine, ...)                                                                 \
    nx_call_back((hc_function)(routine), (const uintptr_t[HC_CALL_ARGUMENTS]){__VA_ARGS__})

#endif
