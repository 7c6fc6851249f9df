/* The kernel used directly. One worker on each node, and as many that the balancer places, each
 * send the main chare a numbered series of long messages. The argument chooses how it all ends. */
#include <chare.h>
#include <cube.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAIN,
    WORKER
};
enum {
    START,
    HEAR
};
enum {
    SERIES = 5,
    MAX_WORKERS = 64
};

typedef struct {
    int worker;
    int number;
    int node;
    char words[300];
} letter;

typedef struct {
    int heard[MAX_WORKERS];
    long total;
} main_data;

static chare_id main_id;
static char ending;
static char *words;

static void start_main(void *data, void *message)
{
    (void)data;
    ending = ((chare_arguments *)message)->argv[1][0];
    chare_free(message);
    main_id = chare_self();
    words = memcpy(chare_share(sizeof "shared"), "shared", sizeof "shared");
    for (int worker = 0; worker < 2 * numnodes(); worker++) {
        int *seed = chare_message(sizeof *seed);
        *seed = worker;
        if (worker < numnodes()) {
            chare_create_on(worker, WORKER, seed);
        } else {
            chare_create(WORKER, seed);
        }
    }
}

static void hear(void *data, void *message)
{
    main_data *self = data;
    letter *got = message;
    if (got->number != self->heard[got->worker]++ || strcmp(got->words, "shared") != 0 ||
        (got->worker < numnodes() && got->node != got->worker) ||
        chare_message_bytes(got) != sizeof *got) {
        chare_fail("a wrong letter from worker %d", got->worker);
    }
    chare_free(message);
    if (ending == 'e') {
        chare_exit(0);
    }
    if (++self->total == 2 * numnodes() * SERIES) {
        printf("%ld letters\n", self->total);
        if (ending != 'w') {
            chare_end();
        }
    }
}

static void work(void *data, void *message)
{
    (void)data;
    for (int number = 0; number < SERIES; number++) {
        letter *sent = chare_message(sizeof *sent);
        *sent = (letter){*(int *)message, number, (int)mynode(), ""};
        snprintf(sent->words, sizeof sent->words, "%s", words);
        chare_send(main_id, ending == 'b' ? 7 : HEAR, sent);
    }
    chare_free(message);
    chare_send(chare_self(), 7, NULL); /* dropped, since this chare will have ended */
    chare_end();
    if (ending == 's' && mynode() == numnodes() - 1) {
        chare_exit(5);
    }
}

int main(int argc, char **argv)
{
    static chare_entry *const MAIN_ENTRIES[] = {[START] = start_main, [HEAR] = hear};
    static chare_entry *const WORKER_ENTRIES[] = {[START] = work};
    static const chare_type TYPES[] = {[MAIN] = {"main", sizeof(main_data), MAIN_ENTRIES, 2},
                                       [WORKER] = {"worker", 0, WORKER_ENTRIES, 1}};
    static const chare_region READONLY[] = {
        {&main_id, sizeof main_id}, {&ending, sizeof ending}, {&words, sizeof words}};
    static const chare_program PROGRAM = {TYPES, 2, READONLY, 3};

    /* Twice, and each time the cube must be left empty and of one mind. */
    for (int round = 0; round < 2; round++) {
        char *copy[8] = {0};
        memcpy(copy, argv, (size_t)argc * sizeof *argv);
        long status = chare_run(&PROGRAM, argc, copy);
        for (double until = dclock() + 0.01; dclock() < until;) {
        }
        long highs[] = {status, -status, iprobe(-1)};
        long scratch[3];
        gihigh(highs, 3, scratch);
        if (mynode() == 0) {
            printf("status %ld to %ld, %ld left\n", -highs[1], highs[0], highs[2]);
        }
    }
    return 0;
}
