/* A library that looks at each signal's action, and puts it back. */
#include <signal.h>

main()
{
    struct sigaction old;
    void (*was)() = signal(SIGSEGV, SIG_IGN);

    signal(SIGSEGV, was);
    sigaction(SIGBUS, 0, &old);
    printf("%d %d\n", was == SIG_DFL, old.sa_handler == SIG_DFL);
    *(volatile int *) 8 = 1;
}
