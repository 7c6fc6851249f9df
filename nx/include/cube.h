/* The NX calls of the iPSC/860. docs/calls.md describes each.
 *
 * Period programs declare these calls for themselves, in ways that disagree, so by default they
 * are declared here without prototypes. Define NX_PROTOTYPES to have arguments checked.
 * C++ always has prototypes. */
#ifndef NX_CUBE_H
#define NX_CUBE_H

#define FORCE_TYPE 0x40000000
#define NAMELEN 16

/* An integer of 64 bits: a place in a large file, or the two words that hwclock fills. */
typedef struct {
    int slow;
    int shigh;
} esize_t;

/* What cubeinfo says of a cube. */
struct cubetable {
    char cubename[NAMELEN];
    char username[NAMELEN];
    char srmname[NAMELEN];
    char hostname[NAMELEN];
    char cubetype[NAMELEN];
    char tty[NAMELEN];
};

/* <sys/estat.h> has its members. */
struct estat;

/* Each call has a twin with a leading underscore, which returns -1 and sets errno on an error. */
#ifdef __cplusplus
#undef NX_PROTOTYPES
#define NX_PROTOTYPES 1
#define NX_DECLARE(result, name, parameters) extern "C" result name parameters
#elif defined NX_PROTOTYPES
#define NX_DECLARE(result, name, parameters) result name parameters
#else
#define NX_DECLARE(result, name, parameters) result name()
#endif
#ifdef NX_PROTOTYPES
typedef void (*nx_handler)(long type, long count, long node, long pid);
typedef long (*nx_fold)(void *x, void *work);
#endif
#define NX_CALL(result, name, parameters)                                                          \
    NX_DECLARE(result, name, parameters);                                                          \
    NX_DECLARE(long, _##name, parameters)
#define NX_SIZE_CALL(name, parameters)                                                             \
    NX_DECLARE(esize_t, name, parameters);                                                         \
    NX_DECLARE(esize_t, _##name, parameters)

/* clang-format off */

/* Messages */
NX_CALL(void, csend, (long type, const void *buf, long len, long node, long pid));
NX_CALL(void, crecv, (long typesel, void *buf, long len));
NX_CALL(long, isend, (long type, const void *buf, long len, long node, long pid));
NX_CALL(long, irecv, (long typesel, void *buf, long len));
NX_CALL(long, csendrecv, (long type, const void *sbuf, long slen, long node, long pid,
                          long typesel, void *rbuf, long rlen));
NX_CALL(long, isendrecv, (long type, const void *sbuf, long slen, long node, long pid,
                          long typesel, void *rbuf, long rlen));
NX_CALL(void, msgwait, (long id));
NX_CALL(long, msgdone, (long id));
NX_CALL(void, msgcancel, (long id));
NX_CALL(void, msgignore, (long id));
NX_CALL(long, msgmerge, (long id1, long id2));
NX_CALL(void, cprobe, (long typesel));
NX_CALL(long, iprobe, (long typesel));
NX_CALL(long, infotype, (void));
NX_CALL(long, infocount, (void));
NX_CALL(long, infonode, (void));
NX_CALL(long, infopid, (void));
NX_CALL(void, flushmsg, (long typesel, long node, long pid));

/* Handlers */
NX_CALL(void, hrecv, (long typesel, void *buf, long len, nx_handler proc));
NX_CALL(void, hsend, (long type, const void *buf, long len, long node, long pid, nx_handler proc));
NX_CALL(void, hsendrecv, (long type, const void *sbuf, long slen, long node, long pid,
                          long typesel, void *rbuf, long rlen, nx_handler proc));
NX_CALL(long, masktrap, (long state));

/* Global operations */
NX_CALL(void, gsync, (void));
NX_CALL(void, gdsum, (double *x, long n, double *work));
NX_CALL(void, gdprod, (double *x, long n, double *work));
NX_CALL(void, gdhigh, (double *x, long n, double *work));
NX_CALL(void, gdlow, (double *x, long n, double *work));
NX_CALL(void, gssum, (float *x, long n, float *work));
NX_CALL(void, gsprod, (float *x, long n, float *work));
NX_CALL(void, gshigh, (float *x, long n, float *work));
NX_CALL(void, gslow, (float *x, long n, float *work));
NX_CALL(void, gisum, (long *x, long n, long *work));
NX_CALL(void, giprod, (long *x, long n, long *work));
NX_CALL(void, gihigh, (long *x, long n, long *work));
NX_CALL(void, gilow, (long *x, long n, long *work));
NX_CALL(void, giand, (long *x, long n, long *work));
NX_CALL(void, gior, (long *x, long n, long *work));
NX_CALL(void, gixor, (long *x, long n, long *work));
NX_CALL(void, gland, (long *x, long n, long *work));
NX_CALL(void, glor, (long *x, long n, long *work));
NX_CALL(void, glxor, (long *x, long n, long *work));
NX_CALL(void, gopf, (void *x, long xlen, void *work, nx_fold f));
NX_CALL(void, gcol, (const void *x, long xlen, void *y, long ylen, long *total));
NX_CALL(void, gcolx, (const void *x, const long *xlens, void *y));
NX_CALL(void, gsendx, (long type, const void *x, long len, const long *nodes, long n));

/* Identity and time */
NX_CALL(long, mynode, (void));
NX_CALL(long, numnodes, (void));
NX_CALL(long, nodedim, (void));
NX_CALL(long, mypid, (void));
NX_CALL(long, myhost, (void));
NX_CALL(long, gray, (long j));
NX_CALL(long, ginv, (long j));
NX_CALL(void, flick, (void));
NX_CALL(void, led, (long state));
NX_CALL(unsigned long, mclock, (void));
NX_CALL(void, hwclock, (unsigned long *ticks));
NX_DECLARE(double, dclock, (void));
NX_DECLARE(double, _dclock, (void));

/* Byte order between host and cube, which are both little-endian here */
NX_DECLARE(void, HTOCL, (void *values, long count));
NX_DECLARE(void, HTOCS, (void *values, long count));
NX_DECLARE(void, HTOCF, (void *values, long count));
NX_DECLARE(void, HTOCD, (void *values, long count));
NX_DECLARE(void, HTOCC, (void *values, long count));
NX_DECLARE(void, CTOHL, (void *values, long count));
NX_DECLARE(void, CTOHS, (void *values, long count));
NX_DECLARE(void, CTOHF, (void *values, long count));
NX_DECLARE(void, CTOHD, (void *values, long count));
NX_DECLARE(void, CTOHC, (void *values, long count));

/* The host */
NX_CALL(void, getcube, (const char *name, const char *type, const char *srm, long keep, ...));
NX_CALL(void, attachcube, (const char *name));
NX_CALL(void, relcube, (const char *name));
NX_CALL(long, cubeinfo, (struct cubetable *table, long slots, long global));
NX_CALL(void, setpid, (long pid));
NX_CALL(void, load, (const char *file, long node, long pid));
NX_CALL(void, killproc, (long node, long pid));
NX_CALL(void, killcube, (long node, long pid));
NX_CALL(void, waitall, (long node, long pid));
NX_CALL(void, waitone, (long node, long pid, long *cnode, long *cpid, long *ccode));

/* Files */
NX_CALL(long, cread, (long fd, void *buf, long n));
NX_CALL(long, cwrite, (long fd, const void *buf, long n));
NX_CALL(long, iread, (long fd, void *buf, long n));
NX_CALL(long, iwrite, (long fd, const void *buf, long n));
NX_CALL(void, iowait, (long id));
NX_CALL(long, iodone, (long id));
NX_CALL(long, iseof, (long fd));
NX_CALL(long, lsize, (long fd, long offset, long whence));
NX_CALL(long, iomode, (long fd));
NX_CALL(void, setiomode, (long fd, long mode));

/* Files beyond 2 GB */
NX_SIZE_CALL(eseek, (long fd, esize_t offset, long whence));
NX_SIZE_CALL(esize, (long fd, esize_t offset, long whence));
NX_CALL(long, estat, (const char *path, struct estat *status));
NX_CALL(long, festat, (long fd, struct estat *status));
NX_SIZE_CALL(eadd, (esize_t e1, esize_t e2));
NX_SIZE_CALL(esub, (esize_t e1, esize_t e2));
NX_SIZE_CALL(emul, (esize_t e, long n));
NX_CALL(long, ediv, (esize_t e, long n));
NX_CALL(long, emod, (esize_t e, long n));
NX_CALL(long, ecmp, (esize_t e1, esize_t e2));
NX_CALL(void, etos, (esize_t e, char *text));
NX_SIZE_CALL(stoe, (const char *text));

/* clang-format on */

#endif
