/* Two nodes exchange messages. Node 0 then does to files what its argument says. */
#include <assert.h>
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_time(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    assert(file && fprintf(file, "%.9f\n", dclock()) > 0 && fclose(file) == 0);
}

static long size_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (long)status.st_size : -1;
}

/* None of this would work twice. */
static void change_files(void)
{
    char line[16] = "";
    assert(fgets(line, sizeof line, stdin) && strcmp(line, "a line\n") == 0);
    assert(size_of("log") == 4 && size_of("/cfs/result") < 0 && size_of("made/kept") < 0);
    write_time("./log", "a");
    assert(size_of("log") > 4 && !fopen("made/draft", "w"));
    assert(unlink("doomed") == 0 && mkdir("made", 0777) == 0);
    write_time("made/draft", "wx");
    assert(rename("made/draft", "made/../made/kept") == 0 && size_of("made/kept") > 0);
    write_time("/cfs/result", "wx");
    write_time("/dev/null", "w");
    char name[] = "workXXXXXX";
    assert(close(mkstemp(name)) == 0 && unlink(name) == 0);
    printf("%.9f\n", dclock());
}

int main(int argc, char **argv)
{
    static char data[1000];
    const char *task = argc > 1 ? argv[1] : "";
    long bytes = strcmp(task, "cross") == 0 ? (long)sizeof data : 8;
    for (int round = 0; round < 10; round++) {
        csend(1, data, bytes, 1 - mynode(), 0);
        crecv(1, data, bytes);
    }
    if (mynode() == 0 && strcmp(task, "files") == 0) {
        change_files();
    }
#ifdef COUNT_RUNS
    /* A command's files are not shadowed. */
    assert(mynode() > 0 || system("echo ran >>runs") == 0);
#endif
    return 0;
}
