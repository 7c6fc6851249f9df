/* The calls that take arrays of `long`, for arrays of 32-bit integers.
 *
 * On the i860 the two were one type. The meter turns a call into one of these where it sees such
 * an array, and the Fortran bindings use them for INTEGER. */
#ifndef NX_NARROW_H
#define NX_NARROW_H

#include <nx.h>
#include <stdint.h>

#define NX_NARROW(result, name, parameters)                                                        \
    result nx_int_##name parameters;                                                               \
    long nx_int__##name parameters

/* clang-format off */
NX_NARROW(void, gisum, (int32_t *x, long n, int32_t *work));
NX_NARROW(void, giprod, (int32_t *x, long n, int32_t *work));
NX_NARROW(void, gihigh, (int32_t *x, long n, int32_t *work));
NX_NARROW(void, gilow, (int32_t *x, long n, int32_t *work));
NX_NARROW(void, giand, (int32_t *x, long n, int32_t *work));
NX_NARROW(void, gior, (int32_t *x, long n, int32_t *work));
NX_NARROW(void, gixor, (int32_t *x, long n, int32_t *work));
NX_NARROW(void, gland, (int32_t *x, long n, int32_t *work));
NX_NARROW(void, glor, (int32_t *x, long n, int32_t *work));
NX_NARROW(void, glxor, (int32_t *x, long n, int32_t *work));
NX_NARROW(void, gcol, (const void *x, long xlen, void *y, long ylen, int32_t *total));
NX_NARROW(void, gcolx, (const void *x, const int32_t *xlens, void *y));
NX_NARROW(void, gsendx, (long type, const void *x, long len, const int32_t *nodes, long n));
NX_NARROW(void, hwclock, (uint32_t *ticks));
NX_NARROW(void, waitone, (long node, long pid, int32_t *cnode, int32_t *cpid, int32_t *ccode));
NX_NARROW(void, mypart, (int32_t *rows, int32_t *cols));
NX_NARROW(void, crecvx, (long typesel, void *buf, long len, long nodesel, long ptypesel,
                         int32_t *info));
NX_NARROW(long, irecvx, (long typesel, void *buf, long len, long nodesel, long ptypesel,
                         int32_t *info));
NX_NARROW(void, cprobex, (long typesel, long nodesel, long ptypesel, int32_t *info));
NX_NARROW(long, iprobex, (long typesel, long nodesel, long ptypesel, int32_t *info));
NX_NARROW(long, nx_app_rect, (int32_t *rows, int32_t *cols));
NX_NARROW(long, nx_app_nodes, (long group, nx_nodes_t *list, uint32_t *count));
NX_NARROW(long, nx_nfork, (const int32_t *nodes, long n, long ptype, int32_t *pids));
NX_NARROW(long, nx_load, (const int32_t *nodes, long n, long ptype, int32_t *pids,
                          const char *file));
NX_NARROW(long, nx_loadve, (const int32_t *nodes, long n, long ptype, int32_t *pids,
                            const char *file, char *const *argv, char *const *envp));

/* For Fortran alone: `proc` gets pointers to its integers. */
NX_NARROW(void, hrecv, (long typesel, void *buf, long len, nx_handler proc));
NX_NARROW(void, hsend, (long type, const void *buf, long len, long node, long pid,
                        nx_handler proc));
NX_NARROW(void, hsendrecv, (long type, const void *buf, long len, long node, long pid,
                            long typesel, void *rbuf, long rlen, nx_handler proc));
NX_NARROW(void, hrecvx, (long typesel, void *buf, long len, long nodesel, long ptypesel,
                         nx_xhandler proc, long hparam));
NX_NARROW(void, hsendx, (long type, const void *buf, long len, long node, long ptype,
                         nx_xhandler proc, long hparam));
/* clang-format on */

#endif
