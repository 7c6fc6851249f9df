/* The Unix routines of period Fortran libraries.
 *
 * gfortran has these as intrinsics, so a program comes here only if it declares one EXTERNAL. */
#include "nx/fortran/binding.h"
#include "nx/fortran/library.h"
#include "nx/process/exit.h"

/* clang-format off */
#define FUNCTION(result, name, routine, parameters, arguments) \
    NX_LIBRARY_FUNCTION(result, routine, parameters, arguments) \
    NX_QUERY(result, name, parameters, library_##routine arguments)
#define SUBROUTINE(name, routine, parameters, arguments) \
    NX_LIBRARY_SUBROUTINE(routine, parameters, arguments) \
    NX_SUBROUTINE(name, parameters, library_##routine arguments)

FUNCTION(float, second, second, (void), ())
FUNCTION(int32_t, time, time_func, (void), ())
FUNCTION(int32_t, iargc, iargc, (void), ())
FUNCTION(int32_t, getpid, getpid, (void), ())
FUNCTION(float, rand, rand, (integer flag), (flag))
FUNCTION(int32_t, irand, irand, (integer flag), (flag))
FUNCTION(int32_t, hostnm, hostnm, (char *name, size_t length), (name, length))
FUNCTION(int32_t, unlink, unlink, (char *name, size_t length), (name, length))
FUNCTION(int32_t, chdir, chdir_i4, (char *name, size_t length), (name, length))
FUNCTION(int32_t, system, system, (char *command, size_t length), (command, length))
SUBROUTINE(srand, srand, (integer seed), (seed))
SUBROUTINE(sleep, sleep_i4_sub, (integer seconds), (seconds))
SUBROUTINE(flush, flush_i4, (integer unit), (unit))
SUBROUTINE(abort, abort, (void), ())
SUBROUTINE(fdate, fdate_sub, (char *date, size_t length), (date, length))
SUBROUTINE(getarg, getarg_i4, (integer index, char *value, size_t length), (index, value, length))
SUBROUTINE(getenv, getenv, (char *name, char *value, size_t name_length, size_t value_length),
           (name, value, name_length, value_length))
NX_SUBROUTINE(exit, (integer status), nx_exit(status ? *status : 0))
NX_SUBROUTINE(forflush, (integer unit), library_flush_i4(unit))

NX_LIBRARY_FUNCTION(int32_t, kill, (int32_t pid, int32_t number), (pid, number))
NX_FUNCTION(kill, (integer pid, integer number), library_kill(*pid, *number))
NX_LIBRARY_FUNCTION(size_t, string_len_trim, (size_t length, char *text), (length, text))
NX_QUERY(int32_t, lnblnk, (char *text, size_t length), library_string_len_trim(length, text))
/* clang-format on */

/* All of a node's time is the user's. */
static float split(float *times, hc_time spent)
{
    times[1] = 0;
    return times[0] = (float)hc_seconds(spent);
}

NX_QUERY(float, etime, (float *times), split(times, nx_read_clock()))

/* LAPACK's own would read the host's clock. */
NX_QUERY(double, dsecnd, (void), hc_seconds(nx_read_clock()))

NX_BINDING(float, dtime, (float *times))
{
    hc_time before = nx_my_process()->lap_time;
    nx_my_process()->lap_time = nx_read_clock();
    return split(times, nx_my_process()->lap_time - before);
}
