/* A Paragon's controlling process. Its first argument names a case. */
#include <assert.h>
#include <errno.h>
#include <nx.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/cases.h"

enum {
    NODES = 3,
    REPORT = 1,
    NEVER = 2
};

static long pids[256];
static int in_statics;

static void on_signal(int number)
{
    write(STDOUT_FILENO, number == SIGALRM ? "alarm\n" : "child\n", strlen("alarm\n"));
}

static void on_message(long type, long count, long node, long ptype)
{
    printf("handler on %ld: %ld %ld %ld %ld\n", mynode(), type, count, node, ptype);
}

/* Each node must find what the controlling process had, and change only its own. */
static void copy(void)
{
    int on_stack = 0;
    int *on_heap = malloc(sizeof *on_heap);
    FILE *data = fopen("data", "r");
    FILE *log = fopen("log", "w");
    char word[16];
    assert(scanf("%d", &in_statics) == 1 && fscanf(data, "%d %d", &on_stack, on_heap) == 2);
    fputs("before\n", log);
    printf("forking");
    signal(SIGCHLD, on_signal);
    setptype(9);
    hrecv(NEVER, NULL, 0, on_message);
    alarm(2);
    signal(SIGALRM, on_signal);
    if (nx_nfork(NULL, -1, 7, pids) == 0) {
        long me = mynode();
        sleep(2 + (unsigned)me);
        assert(fscanf(data, "%15s", word) == 1);
        printf("%ld: %d %d %d %s ptype %ld\n", me, in_statics, on_stack, *on_heap, word, myptype());
        in_statics = on_stack = *on_heap = -1;
        fprintf(log, "node %ld\n", me);
        csend(NEVER, NULL, 0, me, 7);
        crecv(NEVER, NULL, 0);
        long report[] = {getpid(), me};
        gisum(&report[1], 1, &me);
        csend(REPORT, report, sizeof report, myhost(), 9);
        sleep((unsigned)mynode());
        exit(0);
    }
    puts(" done");
    for (long node = 0; node < numnodes(); node++) {
        long report[2];
        crecvx(REPORT, report, sizeof report, node, 7, NULL);
        assert(report[0] == pids[node] && report[1] == numnodes() * (numnodes() - 1) / 2);
    }
    assert(nx_waitall() == 0);
    printf("host: %d %d %d\n", in_statics, on_stack, *on_heap);
    free(on_heap);
}

static double time_of_work(void)
{
    double start = dclock();
    for (volatile int i = 0; i < 100000; i++) {
    }
    return dclock() - start;
}

/* A forked node computes at a node's speed, whatever the host's. */
static void speed(void)
{
    double on_host = time_of_work();
    if (nx_nfork((int[]){1}, 1, 0, (int[1]){0}) == 0) {
        printf("%.6f %.6f\n", on_host, time_of_work());
    }
}

static void children(void)
{
    for (int round = 0; round < 2; round++) {
        pid_t some[2];
        if (nx_nfork((int[]){2, 0}, 2, 0, some) == 0) {
            if (mynode() == 0) {
                crecv(NEVER, NULL, 0);
            }
            exit(0);
        }
        int status = -1;
        assert(wait(&status) == some[0] && WIFEXITED(status) && WEXITSTATUS(status) == 0);
        assert(_nx_nfork((long[]){0}, 1, 0, pids) == -1 && errno == ENOEXEC);
        assert(kill(some[1], SIGKILL) == 0);
        assert(waitpid(some[1], &status, 0) == some[1] && WTERMSIG(status) == SIGKILL);
        assert(wait(&status) == -1 && errno == ECHILD);
    }
    puts("reaped");
}

static void loads(void)
{
    char *argv[] = {"other name", "two words", "", NULL};
    char *envp[] = {"COLOUR=green", NULL};
    assert(nx_loadve((long[]){2, 0}, 2, 5, pids, "whoami", argv, envp) == 2);
    setenv("COLOUR", "red", 1);
    assert(nx_load((long[]){1}, 1, 0, pids, "whoami") == 1);
}

static void refuse(void)
{
    assert(_nx_nfork((long[]){0, NODES}, 2, 0, pids) == -1 && errno == EINVAL);
    assert(_nx_nfork((long[]){1, 1}, 2, 0, pids) == -1 && errno == EINVAL);
    assert(_nx_nfork(NULL, 2, 0, pids) == -1 && errno == EFAULT);
    assert(_nx_nfork(NULL, -2, 0, pids) == -1 && errno == EINVAL);
    assert(_nx_nfork(NULL, -1, -1, pids) == -1 && errno == EINVAL);
    assert(_nx_initve(NULL, -1, NULL, NULL, NULL) == -1 && errno == EINVAL);
    assert(_nx_load(NULL, -1, 0, pids, "data") == -1 && errno == ENOEXEC);
    assert(_nx_load(NULL, -1, 0, pids, "absent") == -1 && errno == ENOENT);
    nx_perror("absent");
    assert(nx_initve_rect("", -1, 2, 3, "", NULL, NULL) == 6 && numnodes() == 6);
    if (nx_nfork(NULL, -1, 0, NULL) == 0 && mynode() == 4) {
        nx_nfork(NULL, -1, 0, NULL);
    }
}

/* The controlling process ends first. Then one node each crashes, is lost and waits for ever. */
static void fail(void)
{
    if (nx_nfork(NULL, -1, 0, pids) == 0) {
        fprintf(fopen("log", "a"), "node %ld\n", mynode());
        sleep(1);
        if (mynode() == 0) {
            *(volatile int *)pids[0] = 0;
        } else if (mynode() == 1) {
            execl("/bin/true", "true", NULL);
        }
        crecv(NEVER, NULL, 0);
    }
}

static void words(void)
{
    printf("%ld nodes:", numnodes());
    for (char **word = case_words; *word; word++) {
        printf(" %s", *word);
    }
    puts("");
}

int main(int argc, char **argv)
{
    static const test_case cases[] = {CASE(copy),   CASE(speed), CASE(children), CASE(loads),
                                      CASE(refuse), CASE(fail),  CASE(words)};
    long nodes = nx_initve("", getenv("ANY_SIZE") ? 0 : NODES, "", &argc, argv);
    assert(nodes == numnodes() && mynode() == myhost() && argv[argc - 1] && !argv[argc]);
    return run_case(cases, sizeof cases / sizeof *cases, argc, argv);
}
