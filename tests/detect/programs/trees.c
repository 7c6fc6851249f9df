/* Detectors one after another, on trees that the program gives. */
#include <cube.h>
#include <detect.h>
#include <errno.h>
#include <stdio.h>

static void try_tree(const char *name, const int *parents)
{
    detect_options options = detect_defaults();
    options.parents = parents;
    detect *detector = detect_create(&options);
    int refusal = detector ? 0 : errno;
    /* Node 2 is the last to converge, so nobody may stop before it has. */
    double converges = mynode() == 2 ? dclock() + 0.01 : 0;
    while (detector && !detect_step(detector, dclock() > converges)) {
    }
    double stopped = dclock();
    double work = 0;
    gdlow(&stopped, 1, &work);
    gdhigh(&converges, 1, &work);
    if (mynode() == 0) {
        printf("%s: %s\n", name,
               refusal == EINVAL     ? "refused"
               : stopped > converges ? "waited"
                                     : "early");
    }
    detect_destroy(detector);
}

int main(void)
{
    try_tree("chain", (const int[]){0, 2, 3, 0});
    try_tree("cycle", (const int[]){0, 0, 3, 2});
    try_tree("stranger", (const int[]){0, 0, 4, 0});
    try_tree("star", (const int[]){0, 0, 0, 0});
    return 0;
}
