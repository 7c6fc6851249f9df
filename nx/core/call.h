/* How an NX call is defined: what each does on its way in and out. */
#ifndef NX_CORE_CALL_H
#define NX_CORE_CALL_H

#include "nx/core/errors.h"
#include "nx/core/waits.h"
#include "nx/core/words.h"

/* Begins a call, which is a meter check too. */
#define NX_ENTER(name)                                                                             \
    static const char call_name[HC_CALL_NAME_BYTES] = #name;                                       \
    if (nx_meter_budget <= 0) {                                                                    \
        NX_NOTE_FRAME();                                                                           \
        nx_meter_expired();                                                                        \
    }                                                                                              \
    hc_running->call = call_name;                                                                  \
    NX_NOTE_CALLER()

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

#endif
