/* Routines that name a file. /cfs stands for the directory that the user gave to nxrun. */
#ifndef NX_PATHS_H
#define NX_PATHS_H

#include <sys/stat.h>

/* As their namesakes. */
int nx_open(const char *path, int flags, mode_t mode);
char *nx_realpath(const char *path, char *resolved);
int nx_libc_stat64(const char *path, struct stat64 *status);

#endif
