/* The state that a process owns, changed and read with a switch between nodes at every step.
 * Node N prints what the program prints as a plain process with NODE=N. */
#include <cube.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <locale.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wchar.h>

#include "tests/cases.h"

#define SHOW(expression) show(#expression, (long)(expression))

static void show(const char *what, long value)
{
    printf("%ld: %s = %ld\n", mynode(), what, value);
    gsync();
}

static const char *own(const char *stem)
{
    static char name[64];
    sprintf(name, "%s.%ld", stem, mynode());
    return name;
}

static void numbers(void)
{
    char text[8] = "";
    SHOW(open(own("file"), O_RDWR | O_CREAT | O_TRUNC, 0644));
    SHOW(dup2(3, 40));
    SHOW(write(40, "abcdef", (size_t)mynode() + 1));
    SHOW(lseek(3, 0, SEEK_CUR));
    SHOW(pread(3, text, (size_t)mynode() + 2, 0));
    SHOW(dup(1));
    SHOW(dprintf(4, "%ld: by a copy\n", mynode()));
    DIR *folder = opendir(".");
    SHOW(dup(0));
    SHOW(folder && closedir(folder) == 0);
    SHOW(fileno(tmpfile()));
    SHOW(readv(open("/dev/fd/77", O_RDONLY), &(struct iovec){text, 1}, 1));
    SHOW(poll(&(struct pollfd){3, POLLIN, 0}, 1, 1000));
    for (int number = 3; number < 1100; number++) {
        close(number);
    }
    SHOW(write(3, text, 1) < 0 && errno == EBADF);
    SHOW(write(9, text, 1) < 0 && errno == EBADF);
    SHOW(fdopen(5, "r") == NULL);
    SHOW(close(0) + open("/dev/null", O_RDONLY));
}

static void streams(void)
{
    FILE *file = fopen(own("stream"), "w");
    SHOW(fputs("abc", file) >= 0 && fgetc(file) == EOF && fclose(file) == 0);
    file = fopen(own("stream"), "a");
    SHOW(fputs("de", file) >= 0 ? ftell(file) : -1);
    file = freopen(own("stream"), "r", file);
    SHOW(fputc('x', file));
    clearerr(file);
    size_t room = 2;
    char *line = malloc(room);
    SHOW(getline(&line, &room, file) + (strcmp(line, "abcde") == 0) * 100 + (room > 5) * 1000);
    SHOW(getline(&line, &room, file));
    free(line);
    fclose(file);
}

static void floats(void)
{
    static const int modes[] = {FE_UPWARD, FE_TONEAREST, FE_DOWNWARD};
    static volatile double zero;
    static volatile long double long_one = 1;
    static volatile double result;
    static volatile long double long_result;
    result = mynode() == 1 ? 1 / zero : 0;
    long_result = mynode() == 2 ? zero / (long_one - 1) : 0;
    gsync();
    SHOW(fetestexcept(FE_DIVBYZERO | FE_INVALID));
    SHOW(fesetround(modes[mynode() % 3]));
    result = (zero + 1) / 3;
    long_result = long_one / 3;
    printf("%ld: %a %La\n", mynode(), result, long_result);
    SHOW(mynode() == 0 ? feenableexcept(FE_DIVBYZERO) : 0);
    result = mynode() == 0 ? 0 : 1 / zero;
    SHOW(fegetexcept());
}

static void heap(void)
{
    enum {
        SLOTS = 40
    };
    unsigned char *blocks[SLOTS] = {0};
    size_t sizes[SLOTS] = {0};
    long wrong = 0;
    srand48(mynode());
    for (int step = 0; step < 3000; step++) {
        long slot = lrand48() % SLOTS;
        size_t bytes = 1 + (size_t)lrand48() % ((size_t)1 << lrand48() % 19);
        size_t kept = sizes[slot] < bytes ? sizes[slot] : bytes;
        if (step % 3 == 0) {
            blocks[slot] = realloc(blocks[slot], bytes); /* NOLINT: a failure crashes the test */
            wrong += kept && (blocks[slot][0] != slot || blocks[slot][kept - 1] != slot);
        } else {
            free(blocks[slot]);
            blocks[slot] = step % 3 == 1 ? calloc(bytes, 1) : memalign(256, bytes);
            wrong +=
                step % 3 == 1 ? blocks[slot][bytes / 2] : (long)((uintptr_t)blocks[slot] % 256);
        }
        wrong += malloc_usable_size(blocks[slot]) < bytes || (uintptr_t)blocks[slot] % 16;
        memset(blocks[slot], (int)slot, sizes[slot] = bytes);
        if (step % 500 == 0) {
            SHOW(wrong);
        }
    }
    SHOW(wrong);
    /* GCC 15 drops an allocation that is only compared with null. */
    void *volatile too_large = calloc(SIZE_MAX / (size_t)(wrong + 2), 4);
    SHOW(too_large == NULL && errno == ENOMEM);
}

static void say_status(int status, void *word)
{
    printf("%ld: %s %d\n", mynode(), (const char *)word, status);
}

static char *words(void)
{
    static char none[] = "unset";
    char *value = getenv("WORDS");
    return value ? value : none;
}

static int first_draw;
static _Thread_local long visits;

__attribute__((constructor)) static void begin(void)
{
    srand((unsigned)mynode());
    first_draw = rand(); /* NOLINT: it is what is tested */
    gsync();
}

static void environment(void)
{
    SHOW(first_draw ^ rand()); /* NOLINT */
    SHOW(++visits);
    SHOW(strlen(words()));
    SHOW(mynode() == 0 ? strlen(strtok(words(), ":")) : 0);
    SHOW(strlen(words()));
    on_exit(say_status, (void *)"left with");
}

static void directories(void)
{
    char path[4096] = "";
    char moved[64];
    sprintf(moved, "../%s", own("moved"));
    mkdir(own("room"), 0777);
    SHOW(chdir("absent") < 0 && errno == ENOENT);
    SHOW(mynode() == 1 || chdir(own("room")) == 0);
    SHOW(strcmp(strrchr(getcwd(path, sizeof path), '/') + 1, own("room")) == 0);
    SHOW(fclose(fopen(own("note"), "w")));
    SHOW(access(own("room"), F_OK));
    SHOW(mynode() == 1 || rename(path, moved) == 0);
    SHOW(unlink(own("note")));
    SHOW(mynode() == 1 || chdir("..") == 0);
    SHOW(rmdir(own("room")) + 2 * rmdir(own("moved")));
    SHOW(kill(getpid(), 0) + raise(SIGCHLD) + kill(getpid(), 1000));
}

#ifdef UNPACKED
static volatile sig_atomic_t caught;

static void count_signal(int signal_number)
{
    caught += signal_number;
}

static void whole_process(void)
{
    struct stat status = {0};
    sigset_t set;
    umask(mynode() ? 077 : 022);
    SHOW(setenv("WORDS", own("new"), 1));
    SHOW(mynode() == 1 && setlocale(LC_ALL, "C.UTF-8"));
    SHOW(MB_CUR_MAX + 10 * (strcmp(words(), own("new")) == 0));
    SHOW(fstat(creat(own("mode"), 0666), &status) + (status.st_mode & 0777));
    signal(SIGINT, count_signal);
    signal(SIGUSR1, mynode() ? count_signal : SIG_IGN);
    sigemptyset(&set);
    sigaddset(&set, SIGUSR1);
    sigprocmask(SIG_BLOCK, &set, NULL);
    SHOW(raise(SIGINT) + raise(SIGUSR1) + caught);
    SHOW(sigprocmask(SIG_UNBLOCK, &set, NULL) + caught);
    SHOW(fcntl(3, F_DUPFD, 39));
    SHOW(fcntl(3, F_DUPFD_CLOEXEC, 39));
    SHOW(fcntl(40, F_GETFD) + 2 * fcntl(39, F_GETFD));
    int ends[2] = {0};
    SHOW(pipe(ends) + 100 * ends[0] + ends[1]);
    if (fork() == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execlp("echo", "echo", "abc", NULL);
    }
    SHOW(poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, -1) + read(ends[0], (char[9]){0}, 9));
    SHOW(wait(NULL) > 0);
}

static void wide(void)
{
    wprintf(L"%ld: %ls", mynode(), L"wide");
    putwchar(L'\n');
}

MAIN(CASE(whole_process), CASE(wide))
#else
MAIN(CASE(numbers), CASE(streams), CASE(floats), CASE(heap), CASE(environment), CASE(directories))
#endif
