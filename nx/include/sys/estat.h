/* What estat and festat fill in: a `struct stat` whose size is an esize_t. */
#ifndef NX_SYS_ESTAT_H
#define NX_SYS_ESTAT_H

#include <nx.h>
#include <sys/stat.h>
#include <time.h>

struct estat {
    unsigned long st_dev;
    unsigned long st_ino;
    unsigned st_mode;
    unsigned st_nlink;
    unsigned st_uid;
    unsigned st_gid;
    esize_t st_size;
    /* <sys/stat.h> makes st_atime and its kin stand for the seconds of these. */
    struct timespec st_atim;
    struct timespec st_mtim;
    struct timespec st_ctim;
    long st_blksize;
    long st_blocks;
};

#endif
