/* The iPSC/860's calls, and those of the Delta and the Paragon. */
#ifndef NX_NX_H
#define NX_NX_H

#include <cube.h>

/* Some programs expect these three from here, and others have their own, even as enumerators. So
 * nxcc asks for one only when a file does not compile for want of it. */
#if defined NX_WANTS_NULL || defined __cplusplus
#define __need_NULL
#include <stddef.h>
#endif
#if defined NX_WANTS_TRUE && !defined TRUE
#define TRUE 1
#endif
#if defined NX_WANTS_FALSE && !defined FALSE
#define FALSE 0
#endif

/* The modes of setiomode and gopen. */
#define M_UNIX 0
#define M_LOG 1
#define M_SYNC 2
#define M_RECORD 3
#define M_GLOBAL 4
#define M_ASYNC 5

typedef unsigned long *nx_nodes_t;
#ifdef NX_PROTOTYPES
typedef void (*nx_xhandler)(long type, long count, long node, long ptype, long hparam);
#endif

/* clang-format off */

/* `info` is 8 longs, beginning with the message's type, count, node and ptype. */
NX_CALL(void, crecvx, (long typesel, void *buf, long len, long nodesel, long ptypesel, long *info));
NX_CALL(long, irecvx, (long typesel, void *buf, long len, long nodesel, long ptypesel, long *info));
NX_CALL(void, cprobex, (long typesel, long nodesel, long ptypesel, long *info));
NX_CALL(long, iprobex, (long typesel, long nodesel, long ptypesel, long *info));
NX_CALL(void, hrecvx, (long typesel, void *buf, long len, long nodesel, long ptypesel,
                       nx_xhandler proc, long hparam));
NX_CALL(void, hsendx, (long type, const void *buf, long len, long node, long ptype,
                       nx_xhandler proc, long hparam));
NX_CALL(long, myptype, (void));
NX_CALL(void, setptype, (long ptype));
NX_CALL(long, infoptype, (void));
NX_CALL(void, mypart, (long *rows, long *cols));
NX_CALL(long, gopen, (const char *path, long flags, long mode, long permissions));
NX_CALL(long, nx_app_rect, (long *rows, long *cols));
NX_CALL(long, nx_app_nodes, (long group, nx_nodes_t *list, unsigned long *count));
NX_CALL(void, nx_perror, (const char *prefix));

/* A controlling process */
NX_CALL(long, nx_initve, (const char *partition, long size, const char *account, int *argc,
                          char **argv));
NX_CALL(long, nx_initve_rect, (const char *partition, long anchor, long rows, long cols,
                               const char *account, int *argc, char **argv));
NX_CALL(long, nx_nfork, (const long *nodes, long n, long ptype, long *pids));
NX_CALL(long, nx_load, (const long *nodes, long n, long ptype, long *pids, const char *file));
NX_CALL(long, nx_loadve, (const long *nodes, long n, long ptype, long *pids, const char *file,
                          char *const *argv, char *const *envp));
NX_CALL(long, nx_waitall, (void));

/* clang-format on */

/* An `info` for programs that have none of their own. */
extern long msginfo[8];

/* The node events of a fault script come as messages of this ordinary type, from myhost(), as
 * they would from a resource manager. Each is two 32-bit integers: the event and its node.
 * Node 0 hears of every event, and a node that is reclaimed or becomes available hears too. */
#define NX_EVENT_TYPE 999999000
#define NX_EVENT_RECLAIMED 1
#define NX_EVENT_AVAILABLE 2
#define NX_EVENT_CRASHED 3

#endif
