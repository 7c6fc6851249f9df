/* A host that leaves before its nodes do, or kills them. */
#include <cube.h>

main(argc, argv)
char **argv;
{
    int forever = argc > 1, reply;

    getcube("", "2m8", "", 0);
    setpid(100);
    load("worker", -1, 0);
    csend(1, &forever, sizeof forever, -1, 0);
    if (forever) {
        crecv(2, &reply, sizeof reply);
        crecv(2, &reply, sizeof reply);
        killcube(-1, -1);
        relcube("");
    }
    printf("host done\n");
}
