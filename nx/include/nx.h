/* The iPSC/860's calls, and those of the Delta and the Paragon that iPSC code also uses. */
#ifndef NX_NX_H
#define NX_NX_H

#include <cube.h>

/* clang-format off */

/* `info` is 8 longs, beginning with the message's type, count, node and ptype. */
NX_CALL(void, crecvx, (long typesel, void *buf, long len, long nodesel, long ptypesel, long *info));
NX_CALL(long, irecvx, (long typesel, void *buf, long len, long nodesel, long ptypesel, long *info));
NX_CALL(void, cprobex, (long typesel, long nodesel, long ptypesel, long *info));
NX_CALL(long, iprobex, (long typesel, long nodesel, long ptypesel, long *info));
NX_CALL(long, myptype, (void));
NX_CALL(void, setptype, (long ptype));
NX_CALL(long, infoptype, (void));
NX_CALL(void, mypart, (long *rows, long *cols));
NX_CALL(long, gopen, (const char *path, long flags, long mode, long permissions));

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
