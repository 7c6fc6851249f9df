/* What every NX call does on its way in and out: its name and place, errors and warnings. */
#ifndef NX_CORE_CALL_H
#define NX_CORE_CALL_H

#include <errno.h>

#include "nx/core/clock.h"

/* Notes the source of the current call, if `return_address` lies in the program. A binding that
 * goes through the C calls notes its own caller first. */
static inline void nx_note_site(const void *return_address)
{
    uintptr_t offset = (uintptr_t)return_address - 1 - (uintptr_t)hc_running->copy.base;
    if (offset < hc_running->copy.code_bytes) {
        hc_running->site = (uint32_t)offset;
    }
}

/* Begins a call, which is a meter check too. */
#define NX_ENTER(name)                                                                             \
    static const char call_name[HC_CALL_NAME_BYTES] = #name;                                       \
    if (nx_meter_budget <= 0) {                                                                    \
        nx_meter_expired();                                                                        \
    }                                                                                              \
    hc_running->call = call_name;                                                                  \
    nx_note_site(__builtin_return_address(0))

/* Defines a call and its underscore twin from one expression, which is -1 after nx_refuse. */
#define NX_DEFINE_TWIN(symbol, name, parameters, expression)                                       \
    long symbol parameters                                                                         \
    {                                                                                              \
        NX_ENTER(name);                                                                            \
        return (expression);                                                                       \
    }
#define NX_DEFINE_AS(symbol, twin, name, parameters, expression)                                   \
    NX_DEFINE_TWIN(twin, name, parameters, expression)                                             \
    NX_DEFINE_TWIN(symbol, name, parameters, nx_checked(expression))
#define NX_DEFINE_VOID_AS(symbol, twin, name, parameters, expression)                              \
    NX_DEFINE_TWIN(twin, name, parameters, (expression) < 0 ? -1 : 0)                              \
    void symbol parameters                                                                         \
    {                                                                                              \
        NX_ENTER(name);                                                                            \
        nx_checked(expression);                                                                    \
    }
#define NX_DEFINE(name, parameters, expression)                                                    \
    NX_DEFINE_AS(name, _##name, name, parameters, expression)
#define NX_DEFINE_VOID(name, parameters, expression)                                               \
    NX_DEFINE_VOID_AS(name, _##name, name, parameters, expression)

/* The same for the forms in nx/calls/narrow.h. */
#define NX_DEFINE_NARROW(name, parameters, expression)                                             \
    NX_DEFINE_AS(nx_int_##name, nx_int__##name, name, parameters, expression)
#define NX_DEFINE_NARROW_VOID(name, parameters, expression)                                        \
    NX_DEFINE_VOID_AS(nx_int_##name, nx_int__##name, name, parameters, expression)

/* A `long` had 32 bits, and an unprototyped caller leaves the upper half undefined. */
static inline int32_t nx_word(long value)
{
    return (int32_t)(uint32_t)value;
}

/* Element `index` of a program's array of int or of long, which are `bytes` wide. */
int32_t nx_element(const void *array, size_t bytes, size_t index);
void nx_set_element(void *array, size_t bytes, size_t index, long value);

/* Sets errno, keeps the reason, and returns -1. */
__attribute__((format(printf, 2, 3), cold)) int32_t nx_refuse(int error_number, const char *format,
                                                              ...);

/* Ends the node with the reason for the last refusal. */
noreturn void nx_fail(void);

static inline long nx_checked(long result)
{
    if (result == -1) {
        nx_fail();
    }
    return result;
}

typedef enum {
    NX_WARN_CHANGED_BUFFER,
    NX_WARN_MEMORY,
    NX_WARN_OVERRUN,
    NX_WARN_OPEN_FILES,
    NX_WARN_NO_CFS
} nx_warning;

/* Tells the user, once for each node. The text continues "node 3 ...". */
__attribute__((format(printf, 2, 3), cold)) void nx_warn(nx_warning warning, const char *format,
                                                         ...);

#endif
