/* Scenes that show a network. Each node prints how many microseconds it took.
 *
 *   shape                       prints the rectangle
 *   send BYTES FROM TO ...      each pair sends at time 0
 *   shift BYTES DISTANCE        every node does, to the one that far on
 *   broadcast BYTES ROOT
 *   sum BYTES, fold BYTES       gdsum, and gopf; a checksum of the result follows the time
 *   join BYTES                  gcolx, of that much from each node
 *   disagree BYTES              gdsum, where the last node has half as much
 *   storm SEED                  many sends at once, to anywhere */
#include <assert.h>
#include <nx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NODES = 512,
    STORM_SENDS = 12,
    STORM_BYTES = 3000
};

static long number(const char *text)
{
    return strtol(text, NULL, 10);
}

static void send_pairs(char *data, long bytes, char **pairs)
{
    for (char **pair = pairs; *pair; pair += 2) {
        if (number(pair[0]) == mynode()) {
            msgignore(isend(0, data, bytes, number(pair[1]), 0));
        }
    }
    for (char **pair = pairs; *pair; pair += 2) {
        if (number(pair[1]) == mynode()) {
            crecv(0, data + bytes, bytes);
        }
    }
}

static void storm(long seed)
{
    static char data[STORM_BYTES];
    long due = 0;
    srand48(seed);
    for (long i = 0; i < STORM_SENDS * numnodes(); i++) {
        long to = lrand48() % numnodes();
        long bytes = lrand48() % STORM_BYTES;
        due += to == mynode();
        if (i % numnodes() == mynode()) {
            msgignore(isend(0, data, bytes, to, 0));
        }
    }
    for (char in[STORM_BYTES]; due; due--) {
        crecv(0, in, sizeof in);
    }
}

static long keep_lower(void *x, void *work)
{
    (void)x;
    (void)work;
    return 0;
}

static void join(char *all, long bytes)
{
    static long lengths[MOST_NODES];
    for (long node = 0; node < numnodes(); node++) {
        lengths[node] = bytes;
    }
    all[mynode() * bytes] = (char)mynode();
    gcolx(all + mynode() * bytes, lengths, all);
}

static void play(const char *scene, long bytes, char **rest, double *data)
{
    long count = bytes / (long)sizeof *data;
    if (strcmp(scene, "send") == 0) {
        send_pairs((char *)data, bytes, rest);
    } else if (strcmp(scene, "shift") == 0) {
        long id = irecv(0, data + count, bytes);
        csend(0, data, bytes, (mynode() + number(*rest)) % numnodes(), 0);
        msgwait(id);
    } else if (strcmp(scene, "broadcast") == 0) {
        mynode() == number(*rest) ? csend(0, data, bytes, -1, 0) : crecv(0, data, bytes);
    } else if (strcmp(scene, "fold") == 0) {
        gopf(data, bytes, data + count, keep_lower);
    } else if (strcmp(scene, "join") == 0) {
        join((char *)data, bytes);
    } else if (strcmp(scene, "storm") == 0) {
        storm(bytes);
    } else {
        gdsum(data, *scene == 'd' && mynode() == numnodes() - 1 ? count / 2 : count, NULL);
    }
}

int main(int argc, char **argv)
{
    if (argc == 2) {
        long rows = 0;
        long columns = 0;
        nx_app_rect(&rows, &columns);
        return mynode() == 0 && printf("%ldx%ld\n", rows, columns) < 0;
    }
    long bytes = number(argv[2]);
    long count = strcmp(argv[1], "sum") == 0 ? bytes / (long)sizeof(double) : 0;
    double *data = calloc((size_t)(*argv[1] == 'j' ? numnodes() : 2), (size_t)bytes + 1);
    for (long i = 0; i < count; i++) {
        data[i] = 1.0 / (double)(3 + i + mynode());
    }
    double start = dclock();
    play(argv[1], bytes, argv + 3, data);
    double time = 1e6 * (dclock() - start);
    unsigned long long checksum = 0;
    for (long i = 0; i < count; i++) {
        unsigned long long bits = 0;
        memcpy(&bits, &data[i], sizeof bits);
        checksum = 31 * checksum + bits;
    }
    for (long node = 0; *argv[1] == 'j' && node < numnodes(); node++) {
        assert(((char *)data)[node * bytes] == (char)node);
    }
    printf("%.3f %llx\n", time, checksum);
    free(data);
    return 0;
}
