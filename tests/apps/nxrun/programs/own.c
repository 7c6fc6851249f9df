/* State that each node has to itself, with a switch between nodes at every step. */
#include <cube.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static long counter = 10;

static void say_goodbye(void)
{
    printf("goodbye %ld\n", counter);
}

int main(int argc, char **argv)
{
    char words[] = "a b";
    atexit(say_goodbye);
    for (int step = 0; step < 2; step++) {
        counter++;
        printf("%d %.17g ", rand(), drand48());
        errno = (int)mynode() + 1;
        gsync();
        printf("%d %s ", errno == mynode() + 1, strtok(step ? NULL : words, " "));
        printf("%c ", getopt(argc, argv, "xy"));
    }
    printf("%ld\n", counter);
    if (mynode() == 0) {
        exit(0);
    }
    sleep(1);
    return 0;
}
