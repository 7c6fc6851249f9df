/* A host that computes, loads ./scenes with no arguments, and waits for its end. */
#include <cube.h>

int main(void)
{
    getcube("test", "8", "", 0);
    setpid(0);
    for (double end = dclock() + 0.5; dclock() < end;) {
    }
    load("./scenes", -1, 0);
    waitall(-1, -1);
    return 0;
}
