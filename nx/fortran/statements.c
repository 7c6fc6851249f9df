/* The statements and intrinsics that mean more on a node than gfortran's library knows. */
#include <cube.h>

#include "nx/core/call.h"
#include "nx/core/handlers.h"
#include "nx/fortran/library.h"
#include "nx/fortran/units.h"

/* How the parameters of every I/O statement begin. */
typedef struct {
    int32_t flags;
    int32_t unit;
} statement;

#define ORIGINAL(name, parameters) ((void(*) parameters)original_##name)

/* Defines a replacement that notes its place, and does `before` and `after`. */
#define AROUND(name, parameters, arguments, before, after)                                         \
    static hc_function original_##name;                                                            \
    static void around_##name parameters                                                           \
    {                                                                                              \
        NX_NOTE_CALLER();                                                                          \
        before;                                                                                    \
        ORIGINAL(name, parameters) arguments;                                                      \
        after;                                                                                     \
    }

static void choose_status(void)
{
    nx_self()->fortran->chose_status = true;
}

/* A transfer holds its unit's lock while the program works out the list, so handlers wait. */
static void begin_transfer(void)
{
    nx_self()->statements++;
    nx_handlers_defer();
}

static void end_transfer(void)
{
    nx_self()->statements--;
    nx_handlers_allow();
    nx_handlers_run();
}

/* clang-format off */
#define ROUTINES(EACH)                                                                             \
    EACH(st_read, (statement *s), (s), nx_unit_check_read(s->unit); begin_transfer(), )            \
    EACH(st_read_done, (statement *s), (s), , end_transfer())                                      \
    EACH(st_write, (statement *s), (s), begin_transfer(), )                                        \
    EACH(st_write_done, (statement *s), (s), , nx_unit_written(s->unit); end_transfer())           \
    EACH(st_rewind, (statement *s), (s), if (nx_unit_rewind_shared(s->unit)) { return; }, )        \
    EACH(st_open, (statement *s), (s), , )                                                         \
    EACH(st_close, (statement *s), (s), , )                                                        \
    EACH(stop_numeric, (int code, bool quiet), (code, quiet), choose_status(), )                   \
    EACH(error_stop_numeric, (int code, bool quiet), (code, quiet), choose_status(), )             \
    EACH(exit_i4, (int32_t *code), (code), choose_status(), )                                      \
    EACH(exit_i8, (int64_t *code), (code), choose_status(), )                                      \
    EACH(abort, (void), (), , )                                                                    \
    EACH(kill_sub, (int pid, int number, int *status), (pid, number, status), , )                  \
    EACH(sleep_i4_sub, (int32_t *seconds), (seconds), , )
/* clang-format on */

ROUTINES(AROUND)

/* gfortran has an MCLOCK of its own, which counts microseconds. */
static int32_t milliseconds(void)
{
    return (int32_t)mclock();
}

#define ROW(name, ...) {"_gfortran_" #name, (hc_function)around_##name, &original_##name},
const hc_import nx_fortran_imports[] = {
    NX_REPLACE(_gfortran_mclock, milliseconds),
    ROUTINES(ROW){0},
};
