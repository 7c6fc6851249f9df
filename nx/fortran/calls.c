/* The NX calls for Fortran, but for those on files. A buffer may be CHARACTER: its length comes
 * after the last argument, and is never read. */
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"
#include "nx/calls/host.h"
#include "nx/calls/narrow.h"
#include "nx/fortran/binding.h"

enum {
    LONGEST_STRING = 65535 /* no pointer is as low as this */
};

char *nx_fortran_string(const char *text, size_t length)
{
    length = strnlen(text, length);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return hc_format("%.*s", (int)length, text);
}

/* The lengths of the three strings follow the arguments, of which there may be a fifth. */
static void allocate(const char *type, const size_t *after_fourth)
{
    char *text = nx_fortran_string(type, after_fourth[after_fourth[0] > LONGEST_STRING ? 2 : 1]);
    getcube(NULL, text, NULL, 0);
    free(text);
}

static void load_named(const char *file, size_t length, long node, long pid)
{
    char *name = nx_fortran_string(file, length);
    load(name, node, pid);
    free(name);
}

/* Fortran has no lists of strings to pass, so NX_LOADVE's go unread. */
static long load_listed(integer nodes, long n, long ptype, int32_t *pids, const char *file,
                        size_t length)
{
    char *name = nx_fortran_string(file, length);
    long started = nx_int_nx_load(nodes, n, ptype, pids, name);
    free(name);
    return started;
}

static void explain(const char *prefix, size_t length)
{
    int cause = errno;
    char *text = nx_fortran_string(prefix, length);
    errno = cause;
    nx_perror(text);
    free(text);
}

static void pad_with_blanks(char *to, size_t length, const char *text)
{
    size_t used = strnlen(text, length);
    memset(mempcpy(to, text, used), ' ', length - used);
}

static long describe_cubes(char *table, long slots)
{
    struct cubetable cube;
    long count = cubeinfo(&cube, slots, 0);
    for (size_t at = 0; count && at < sizeof cube; at += NAMELEN) {
        pad_with_blanks(table + at, NAMELEN, (const char *)&cube + at);
    }
    return count;
}

static void spell_size(esize_t size, char *text, size_t length)
{
    char digits[sizeof "-9223372036854775808"];
    etos(size, digits);
    if (strlen(digits) > length) {
        nx_checked(nx_refuse(EINVAL, "%s does not fit %zu characters", digits, length));
    }
    pad_with_blanks(text, length, digits);
}

static esize_t read_size(const char *text, size_t length)
{
    char *digits = nx_fortran_string(text, length);
    esize_t size = stoe(digits);
    free(digits);
    return size;
}

/* clang-format off */
#define UNUSED __attribute__((unused))
#define SEND integer type, void *buf, integer len, integer node, integer pid
#define SENT *type, buf, *len, *node, *pid
#define RECEIVE integer typesel, void *rbuf, integer rlen
#define RECEIVED *typesel, rbuf, *rlen
#define SELECT integer nodesel, integer ptypesel, int32_t *info
#define SELECTED *nodesel, *ptypesel, info

NX_SUBROUTINE(csend, (SEND), csend(SENT))
NX_SUBROUTINE(crecv, (RECEIVE), crecv(RECEIVED))
NX_FUNCTION(isend, (SEND), isend(SENT))
NX_FUNCTION(irecv, (RECEIVE), irecv(RECEIVED))
NX_FUNCTION(csendrecv, (SEND, RECEIVE), csendrecv(SENT, RECEIVED))
NX_FUNCTION(isendrecv, (SEND, RECEIVE), isendrecv(SENT, RECEIVED))
NX_SUBROUTINE(msgwait, (integer id), msgwait(*id))
NX_FUNCTION(msgdone, (integer id), msgdone(*id))
NX_SUBROUTINE(msgcancel, (integer id), msgcancel(*id))
NX_SUBROUTINE(msgignore, (integer id), msgignore(*id))
NX_FUNCTION(msgmerge, (integer id1, integer id2), msgmerge(*id1, *id2))
NX_SUBROUTINE(cprobe, (integer typesel), cprobe(*typesel))
NX_FUNCTION(iprobe, (integer typesel), iprobe(*typesel))
NX_SUBROUTINE(flushmsg, (integer typesel, integer node, integer pid),
              flushmsg(*typesel, *node, *pid))
NX_SUBROUTINE(crecvx, (RECEIVE, SELECT), nx_int_crecvx(RECEIVED, SELECTED))
NX_FUNCTION(irecvx, (RECEIVE, SELECT), nx_int_irecvx(RECEIVED, SELECTED))
NX_SUBROUTINE(cprobex, (integer typesel, SELECT), nx_int_cprobex(*typesel, SELECTED))
NX_FUNCTION(iprobex, (integer typesel, SELECT), nx_int_iprobex(*typesel, SELECTED))

NX_SUBROUTINE(hrecv, (RECEIVE, nx_handler proc), nx_int_hrecv(RECEIVED, proc))
NX_SUBROUTINE(hsend, (SEND, nx_handler proc), nx_int_hsend(SENT, proc))
NX_SUBROUTINE(hsendrecv, (SEND, RECEIVE, nx_handler proc), nx_int_hsendrecv(SENT, RECEIVED, proc))
NX_SUBROUTINE(hrecvx, (RECEIVE, integer nodesel, integer ptypesel, nx_xhandler proc,
                       integer hparam), nx_int_hrecvx(RECEIVED, *nodesel, *ptypesel, proc, *hparam))
NX_SUBROUTINE(hsendx, (SEND, nx_xhandler proc, integer hparam), nx_int_hsendx(SENT, proc, *hparam))
NX_FUNCTION(masktrap, (integer state), masktrap(*state))

#define REDUCTION(name, call) \
    NX_SUBROUTINE(name, (void *x, integer n, void *work), call(x, *n, work))
#define ARITHMETIC(prefix, call) \
    REDUCTION(prefix##sum, call##sum) REDUCTION(prefix##prod, call##prod) \
    REDUCTION(prefix##high, call##high) REDUCTION(prefix##low, call##low)
#define LOGIC(prefix, call) \
    REDUCTION(prefix##and, call##and) REDUCTION(prefix##or, call##or) \
    REDUCTION(prefix##xor, call##xor)

ARITHMETIC(gd, gd)
ARITHMETIC(gs, gs)
ARITHMETIC(gi, nx_int_gi)
LOGIC(gi, nx_int_gi)
LOGIC(gl, nx_int_gl)
NX_SUBROUTINE(gsync, (void), gsync())
NX_SUBROUTINE(gopf, (void *x, integer xlen, void *work, nx_fold f), gopf(x, *xlen, work, f))
NX_SUBROUTINE(gcol, (void *x, integer xlen, void *y, integer ylen, int32_t *total),
              nx_int_gcol(x, *xlen, y, *ylen, total))
NX_SUBROUTINE(gcolx, (void *x, integer xlens, void *y), nx_int_gcolx(x, xlens, y))
NX_SUBROUTINE(gsendx, (integer type, void *x, integer len, integer nodes, integer n),
              nx_int_gsendx(*type, x, *len, nodes, *n))

#define QUERY(name) NX_QUERY(int32_t, name, (void), name())
QUERY(mynode) QUERY(numnodes) QUERY(nodedim) QUERY(myhost) QUERY(mypid) QUERY(myptype)
QUERY(infotype) QUERY(infocount) QUERY(infonode) QUERY(infopid) QUERY(infoptype) QUERY(mclock)
NX_QUERY(double, dclock, (void), dclock())
NX_QUERY(int32_t, gray, (integer j), gray(*j))
NX_QUERY(int32_t, ginv, (integer j), ginv(*j))
NX_SUBROUTINE(hwclock, (uint32_t *ticks), nx_int_hwclock(ticks))
NX_SUBROUTINE(mypart, (int32_t *rows, int32_t *cols), nx_int_mypart(rows, cols))
NX_SUBROUTINE(setpid, (integer pid), setpid(*pid))
NX_SUBROUTINE(setptype, (integer ptype), setptype(*ptype))
NX_SUBROUTINE(flick, (void), flick())
NX_SUBROUTINE(led, (integer state), led(*state))

#define ORDER(name, call) NX_SUBROUTINE(name, (void *values, integer count), call(values, *count))
ORDER(htocl, HTOCL) ORDER(htocs, HTOCS) ORDER(htocf, HTOCF) ORDER(htocd, HTOCD) ORDER(htocc, HTOCC)
ORDER(ctohl, CTOHL) ORDER(ctohs, CTOHS) ORDER(ctohf, CTOHF) ORDER(ctohd, CTOHD) ORDER(ctohc, CTOHC)

NX_SUBROUTINE(getcube, (UNUSED char *name, char *type, UNUSED char *srm, UNUSED integer keep,
                        size_t a, size_t b, size_t c), allocate(type, (size_t[]){a, b, c}))
NX_SUBROUTINE(attachcube, (UNUSED char *name), attachcube(NULL))
NX_SUBROUTINE(relcube, (UNUSED char *name), relcube(NULL))
NX_FUNCTION(cubeinfo, (char *table, integer slots), describe_cubes(table, *slots))
NX_SUBROUTINE(load, (char *file, integer node, integer pid, size_t length),
              load_named(file, length, *node, *pid))
NX_SUBROUTINE(killproc, (integer node, integer pid), killproc(*node, *pid))
NX_SUBROUTINE(killcube, (integer node, integer pid), killcube(*node, *pid))
NX_SUBROUTINE(waitall, (integer node, integer pid), waitall(*node, *pid))
NX_SUBROUTINE(waitone, (integer node, integer pid, int32_t *cnode, int32_t *cpid, int32_t *ccode),
              nx_int_waitone(*node, *pid, cnode, cpid, ccode))

#define PLACE integer nodes, integer n, integer ptype, int32_t *pids
#define PLACED nodes, *n, *ptype, pids
NX_FUNCTION(nx_initve, (UNUSED char *partition, integer size),
            nx_initve(NULL, *size, NULL, NULL, NULL))
NX_FUNCTION(nx_initve_rect, (UNUSED char *partition, integer anchor, integer rows, integer cols),
            nx_initve_rect(NULL, *anchor, *rows, *cols, NULL, NULL, NULL))
NX_FUNCTION(nx_nfork, (PLACE), nx_int_nx_nfork(PLACED))
NX_FUNCTION(nx_load, (PLACE, char *file, size_t length), load_listed(PLACED, file, length))
NX_FUNCTION(nx_loadve, (PLACE, char *file, UNUSED void *argv, UNUSED void *envp, size_t length),
            load_listed(PLACED, file, length))
NX_FUNCTION(nx_waitall, (void), nx_waitall())
NX_FUNCTION(nx_app_rect, (int32_t *rows, int32_t *cols), nx_int_nx_app_rect(rows, cols))
NX_FUNCTION(nx_app_nodes, (UNUSED integer group, int32_t **list, int32_t *count),
            nx_checked(nx_list_nodes(list, sizeof **list, count, sizeof *count)))
NX_SUBROUTINE(nx_perror, (char *prefix, size_t length), explain(prefix, length))

/* An esize_t is two INTEGERs, and a result comes last. */
typedef const esize_t *extended;
NX_SUBROUTINE(eadd, (extended e1, extended e2, esize_t *sum), *sum = eadd(*e1, *e2))
NX_SUBROUTINE(esub, (extended e1, extended e2, esize_t *rest), *rest = esub(*e1, *e2))
NX_SUBROUTINE(emul, (extended e, integer n, esize_t *product), *product = emul(*e, *n))
NX_SUBROUTINE(ediv, (extended e, integer n, int32_t *share), *share = (int32_t)ediv(*e, *n))
NX_SUBROUTINE(emod, (extended e, integer n, int32_t *rest), *rest = (int32_t)emod(*e, *n))
NX_FUNCTION(ecmp, (extended e1, extended e2), ecmp(*e1, *e2))
NX_SUBROUTINE(etos, (extended e, char *text, size_t length), spell_size(*e, text, length))
NX_SUBROUTINE(stoe, (char *text, esize_t *e, size_t length), *e = read_size(text, length))
/* clang-format on */
