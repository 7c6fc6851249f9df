/* The main chare makes ten tasks of a quarter of a second. Each prints its node and its number. */
#include <chare.h>
#include <cube.h>
#include <stdio.h>
#include <unistd.h>

enum {
    TASKS = 10
};

static void start(void *data, void *message)
{
    (void)data;
    chare_free(message);
    for (int i = 0; i < TASKS; i++) {
        int *number = chare_message(sizeof *number);
        *number = i;
        chare_create(1, number);
    }
    chare_end();
}

static void task(void *data, void *message)
{
    (void)data;
    printf("%ld %d\n", mynode(), *(int *)message);
    chare_free(message);
    usleep(250000);
    chare_end();
}

int main(int argc, char **argv)
{
    static chare_entry *const ENTRIES[] = {start, task};
    static const chare_type TYPES[] = {{"main", 0, ENTRIES, 1}, {"task", 0, ENTRIES + 1, 1}};
    return chare_run(&(chare_program){TYPES, 2, NULL, 0}, argc, argv);
}
