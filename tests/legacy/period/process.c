/* A node as a process: it has a directory of its own, and can abort the job. */
#include <stdio.h>

main(argc, argv)
char **argv;
{
    char name[20];
    int me = mynode();
    FILE *file;

    if (argc > 1) {
        if (me == 1) {
            printf("giving up\n");
            fflush(stdout);
            kill(0, 9);
        }
        for (;;)
            ;
    }
    sprintf(name, "room%d", me);
    mkdir(name, 0777);
    chdir(name);
    gsync();
    file = fopen("note", "w");
    fprintf(file, "from%d\n", me);
    fclose(file);
    gsync();
    if (me == 0) {
        fscanf(fopen("note", "r"), "%s", name);
        printf("%s\n", name);
        fscanf(fopen("../room1/note", "r"), "%s", name);
        printf("%s\n", name);
    }
    exit();
}
