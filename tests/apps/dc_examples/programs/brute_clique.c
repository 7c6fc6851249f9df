/* Reads the output of `clique --edges`. Tries every set of vertices that could beat the clique
 * reported, and checks that one too. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    VERTICES = 64
};

static bool joined[VERTICES][VERTICES];
static int chosen[VERTICES + 1];

static bool fits(int count)
{
    for (int i = 0; i < count; i++) {
        if (!joined[chosen[i]][chosen[count]]) {
            return false;
        }
    }
    return true;
}

static bool exists(int count, int wanted)
{
    if (count == wanted) {
        return true;
    }
    for (chosen[count] = count ? chosen[count - 1] + 1 : 0; chosen[count] < VERTICES;
         chosen[count]++) {
        if (fits(count) && exists(count + 1, wanted)) {
            return true;
        }
    }
    return false;
}

int main(void)
{
    char line[400];
    while (fgets(line, sizeof line, stdin) && strncmp(line, "edge ", 5) == 0) {
        char *rest = NULL;
        long from = strtol(line + 5, &rest, 10);
        joined[from][strtol(rest, NULL, 10)] = true;
    }
    char *rest = NULL;
    int size = (int)strtol(line + strlen("largest clique = "), &rest, 10);
    for (int i = 0; i < size; i++) {
        chosen[i] = (int)strtol(rest + 1, &rest, 10);
        if (!fits(i)) {
            return 1;
        }
    }
    return exists(0, size + 1);
}
