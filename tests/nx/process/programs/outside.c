/* What a node meets outside itself: clocks, timers, input and the file system. */
#include <cube.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <poll.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "tests/cases.h"

static char block[1000000];

static void say_time(const char *what, long result)
{
    printf("%s %ld at %.2f\n", what, result, dclock());
}

#ifdef UNPACKED
static volatile sig_atomic_t rings;
static sigjmp_buf escape;

static void count_ring(int signal_number)
{
    (void)signal_number;
    rings++;
}

static void give_up(int signal_number)
{
    siglongjmp(escape, signal_number);
}

static void timers(void)
{
    signal(SIGALRM, count_ring);
    alarm(5);
    say_time("alarm", alarm(2));
    while (!rings) {
    }
    say_time("spin", rings);
    alarm(1);
    say_time("sleep", sleep(10));
    ualarm(500000, 0);
    say_time("pause", pause());
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 2000}, {0, 10000}}, NULL);
    say_time("select", select(0, NULL, NULL, NULL, NULL) < 0 && errno == EINTR);
    while (rings < 13) {
        iprobe(1);
    }
    say_time("periods", rings);
    signal(SIGALRM, give_up);
    alarm(100);
    if (!sigsetjmp(escape, 1)) {
        crecv(1, block, 1);
    }
    say_time("crecv", alarm(0));
}

static void watchdog(void)
{
    alarm(600);
    crecv(1, block, 1); /* line: watchdog */
}

static void language(void)
{
    puts(setlocale(LC_ALL, ""));
    setenv("TZ", "EST5", 1);
    fputs(ctime(&(time_t){time(NULL)}), stdout);
}

static void locks(void)
{
    int file = open("lock", O_RDWR | O_CREAT, 0644);
    for (int way = 0; way < 2; way++) {
        int failed =
            way ? flock(file, LOCK_EX) : fcntl(file, F_SETLKW, &(struct flock){.l_type = F_WRLCK});
        printf("%d at %.0f\n", failed, dclock());
        sleep(1);
        way ? flock(file, LOCK_UN) : lockf(file, F_ULOCK, 0);
        gsync();
    }
}

static void real_timer(void)
{
    timer_t timer;
    timer_create(CLOCK_REALTIME, NULL, &timer);
}

MAIN(CASE(timers), CASE(watchdog), CASE(language), CASE(locks), CASE(real_timer))
#else
static void waits(void)
{
    fd_set set;
    FD_ZERO(&set);
    FD_SET(STDOUT_FILENO, &set);
    say_time("select", select(0, NULL, NULL, NULL, &(struct timeval){300, 0}));
    say_time("poll", poll(NULL, 0, 500));
    say_time("ready", select(2, NULL, &set, NULL, &(struct timeval){300, 0}));
}

static void calendar(void)
{
    time_t now = time(NULL);
    fputs(ctime(&now), stdout);
    printf("%d %ld\n", mktime(localtime(&now)) == now, sysconf(_SC_NPROCESSORS_ONLN));
}

static long count_letters(void)
{
    long count = 0;
    while (getchar() != EOF) {
        count++;
    }
    return count;
}

static void input(void)
{
    struct stat status;
    fstat(STDIN_FILENO, &status);
    long first = count_letters();
    int failed = fseek(stdin, 1, SEEK_SET);
    long second = count_letters();
    lseek(STDIN_FILENO, 0, SEEK_SET);
    printf("%ld %ld %d %ld %ld\n", (long)status.st_size, first, failed, second,
           (long)read(STDIN_FILENO, block, sizeof block));
}

/* The sizes come from outside, so that a fortified build checks them as it runs. */
static void disk(void)
{
    size_t bytes = (size_t)case_number(0);
    int file = open("/cfs/data", O_RDWR | O_CREAT, 0644);
    say_time("write", write(file, block, bytes));
    say_time("read", read(open("/cfs/data", (int)case_number(1)), block, bytes));
    say_time("pread", pread(file, block, bytes, 1));
    say_time("truncate", truncate("/cfs/data", 5) + lseek(file, 0, SEEK_END));
    for (size_t i = 0; i < 1000; i++) {
        memcpy(block + 100, block, bytes / 10000);
        sprintf(block, "%zu", i);
        strcpy(block + 50, case_words[0]); /* NOLINT: it is what gets fortified */
    }
    printf("%.6f\n", dclock());
}

static void many_files(void)
{
    long failures = 0;
    for (int i = 0; i < 3; i++) {
        failures += !fopen("/dev/null", "r");
    }
    gisum(&failures, 1, &(long){0});
    printf("%ld failed\n", failures);
}

MAIN(CASE(waits), CASE(calendar), CASE(input), CASE(disk), CASE(many_files))
#endif
