/* Says where it runs and what it was given. */
#include <nx.h>

main(argc, argv, envp)
char **argv, **envp;
{
    char *getenv(), *colour = getenv("COLOUR");
    int i;
    sleep(mynode());
    printf("%d/%d ptype %d", mynode(), numnodes(), myptype());
    for (i = 1; i < argc; i++)
        printf(" [%s]", argv[i]);
    for (; colour && *envp; envp++)
        if (strncmp(*envp, "COLOUR=", 7) == 0)
            printf(" %s %s", colour, *envp);
    printf("\n");
}
