/* Routines that cannot be right on a node. A program may link them, and ends if it calls one. */
#include "nx/core/sites.h"
#include "nx/process/process.h"

#define ONE_THREAD "a node has one thread"
#define REAL_TIME "it would wait or count in real time; use setitimer, sleep or select"
#define BYTES_ONLY "a node's streams are read as bytes; use fgets and mbstowcs"

/* clang-format off */
#define ROUTINES(EACH)                                                                             \
    EACH(pthread_create, ONE_THREAD) EACH(thrd_create, ONE_THREAD)                                 \
    EACH(timer_create, REAL_TIME) EACH(timerfd_create, REAL_TIME) EACH(sigwait, REAL_TIME)         \
    EACH(sigwaitinfo, REAL_TIME) EACH(sigtimedwait, REAL_TIME) EACH(epoll_wait, REAL_TIME)         \
    EACH(epoll_pwait, REAL_TIME) EACH(pthread_cond_timedwait, REAL_TIME)                           \
    EACH(sem_timedwait, REAL_TIME)                                                                 \
    EACH(fgetwc, BYTES_ONLY) EACH(getwc, BYTES_ONLY) EACH(getwchar, BYTES_ONLY)                    \
    EACH(ungetwc, BYTES_ONLY) EACH(fgetws, BYTES_ONLY) EACH(__fgetws_chk, BYTES_ONLY)              \
    EACH(wscanf, BYTES_ONLY) EACH(__isoc99_wscanf, BYTES_ONLY) EACH(__isoc23_wscanf, BYTES_ONLY)   \
    EACH(fwscanf, BYTES_ONLY) EACH(__isoc99_fwscanf, BYTES_ONLY) EACH(__isoc23_fwscanf, BYTES_ONLY)
/* clang-format on */

#define DEFINE(name, reason)                                                                       \
    NX_LIBC(noreturn void, name, (void))                                                           \
    {                                                                                              \
        nx_find_site();                                                                            \
        hc_node_end(HC_REFUSED, 1, "cannot call " #name ": " reason);                              \
    }
ROUTINES(DEFINE)
