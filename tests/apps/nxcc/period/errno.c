/* Without <errno.h>, only a global errno is the library's. */
#include <stdio.h>

int errno;

struct result {
    int errno;
};

static int own(int errno)
{
    fopen("absent", "r");
    return errno;
}

static int counted(void)
{
    static int errno;
    return ++errno;
}

static int library(void)
{
    extern int errno;
    int *place = &errno;
    errno = 0;
    fopen("errno.c/absent", "r");
    int nested(void)
    {
        return errno;
    }
    int copy = nested();
    return copy + *place;
}

int main(void)
{
    struct result result = {own(5)};
    int global = errno;
    int errno = 9;
    counted();
    int second = library();
    printf("%d %d %d %d %d\n", result.errno, global, errno, counted(), second);
    return 0;
}
