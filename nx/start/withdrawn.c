/* Names that period programs use and that glibc no longer lets a new program link with. */
#include <stdlib.h>
#include <string.h>

enum {
    ERROR_COUNT = 132
};

const int sys_nerr = ERROR_COUNT;
const char *sys_errlist[ERROR_COUNT];

__attribute__((constructor)) static void list_errors(void)
{
    for (int number = 0; number < ERROR_COUNT; number++) {
        sys_errlist[number] = strerror(number);
    }
}

__attribute__((weak)) void cfree(void *memory);

void cfree(void *memory)
{
    free(memory);
}
