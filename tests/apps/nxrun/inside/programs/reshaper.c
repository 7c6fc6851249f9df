/* A controlling process that runs one scene in a row of 8, and then in 4 rows of 2. */
#include <nx.h>
#include <stddef.h>

int main(void)
{
    char *words[] = {"./scenes", "bridge", NULL};
    for (long rows = 1; rows <= 4; rows += 3) {
        long pids[8];
        nx_initve_rect("", -1, rows, 8 / rows, "", NULL, NULL);
        nx_loadve(NULL, -1, 0, pids, words[0], words, NULL);
        nx_waitall();
    }
    return 0;
}
