#include <dirent.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>

struct own {
    int count;
    double sum;
};

int main(void)
{
    struct stat status;
    int failed = stat("five", &status);
    printf("stat %d %lld\n", failed, (long long)status.st_size);
    printf("sizes %zu %zu %zu %zu %zu %zu\n", sizeof status, sizeof(struct flock),
           sizeof(struct dirent), sizeof(struct statvfs), sizeof(struct rusage),
           sizeof(struct timespec));
    printf("offsets %zu %zu\n", offsetof(struct stat, st_size), offsetof(struct flock, l_start));
    printf("own %zu\n", sizeof(struct own));
    return 0;
}
