/* Sends node 1 a message that it never receives, of the type given or else of type 7. */
#include <cube.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (mynode() == 0 && numnodes() > 1) {
        csend(argc > 1 ? strtol(argv[1], NULL, 10) : 7, NULL, 0, 1, 0);
    }
    gsync();
    return 0;
}
