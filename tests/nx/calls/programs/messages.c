/* The rules of NX's message calls. Each case runs on four nodes, and asserts for itself. */
#include <assert.h>
#include <errno.h>
#include <nx.h>
#include <unistd.h>

#include "tests/cases.h"

enum {
    LONG_BYTES = 5000,
    MANY = 5000
};

static char buffer[LONG_BYTES];

static void settle(void)
{
    usleep(100000);
}

static void send_from(long node, long type, long bytes)
{
    if (mynode() == node) {
        csend(type, buffer, bytes, 0, 0);
    }
}

static void expect(long selector, long type, long bytes, long node)
{
    if (mynode() == 0) {
        crecv(selector, buffer, sizeof buffer);
        assert(infotype() == type && infocount() == bytes && infonode() == node && !infopid());
    }
}

static void selectors(void)
{
    static const long types[] = {3, 29, 30, 999999999, 0, 1};
    for (int i = 0; i < 6; i++) {
        send_from(1, types[i], i);
    }
    settle();
    expect(0x80000003, 0, 4, 1);
    expect(0xC0000000, 30, 2, 1);
    expect(0xA0000000, 29, 1, 1);
    expect(999999999, 999999999, 3, 1);
    expect(4294967295, 3, 0, 1);
    expect(-1, 1, 5, 1);
}

static void a_short_message_never_overtakes(void)
{
    if (mynode() == 3) {
        msgignore(isend(1, buffer, LONG_BYTES, 0, 0));
        msgignore(isend(1, buffer, LONG_BYTES - 1, -1, 0));
        csend(1, buffer, 1, 0, 0);
    } else if (mynode() != 0) {
        crecv(1, buffer, LONG_BYTES);
    }
    expect(1, 1, LONG_BYTES, 3);
    expect(1, 1, LONG_BYTES - 1, 3);
    expect(1, 1, 1, 3);
}

static void the_earliest_arrival_and_the_oldest_receive_match(void)
{
    usleep((useconds_t)(1000 * (4 - mynode())));
    long me = mynode();
    if (me != 0) {
        csend(5, &me, sizeof me, 0, 0);
        settle();
        settle();
        csend(6, &me, sizeof me, 0, 0);
        return;
    }
    long got[3] = {0};
    long ids[] = {irecv(6, &got[0], 8), irecv(0xC0000040, &got[1], 8), irecv(6, &got[2], 8)};
    for (long i = 0; i < 3; i++) {
        expect(5, 5, sizeof me, 3 - i);
    }
    for (long i = 2; i >= 0; i--) {
        msgwait(ids[i]);
        assert(got[i] == 3 - i && infonode() == 3 - i);
    }
}

static void probes(void)
{
    assert(iprobe(-1) == 0);
    send_from(2, 9, LONG_BYTES);
    if (mynode() == 0) {
        cprobe(-1);
        assert(infotype() == 9 && infocount() == LONG_BYTES && infonode() == 2);
        assert(iprobe(9) == 1 && iprobe(8) == 0);
    }
    expect(-1, 9, LONG_BYTES, 2);
    gsync();
    assert(iprobe(-1) == 0 && (mynode() != 0 || infotype() == 9));
}

static void ids(void)
{
    static long held[MANY];
    static int got[MANY];
    for (int i = 0; i < MANY; i++) {
        held[i] = irecv(i, &got[i], sizeof *got);
        assert(held[i] >= 0 && held[i] < 2 * MANY);
    }
    assert(msgdone(held[0]) == 0);
    msgcancel(held[0]);
    gsync();
    for (int i = MANY - 1; i >= 0; i--) {
        csend(i, &(int){i + 1}, sizeof i, mynode() ^ 1, 0);
    }
    while (!msgdone(held[1])) {
    }
    long all = -1;
    for (int i = 2; i < MANY; i++) {
        all = msgmerge(held[i], all);
    }
    msgwait(all);
    assert(got[0] == 0 && got[1] == 2 && got[MANY - 1] == MANY);
    assert(_msgwait(all) == -1 && _msgdone(held[1]) == -1);
    crecv(0, got, sizeof *got);
    assert(got[0] == 1);
}

static void send_and_receive(void)
{
    long me = mynode();
    long theirs = -1;
    assert(csendrecv(1, &me, sizeof me, me ^ 1, 0, 1, &theirs, 99) == sizeof me);
    assert(theirs == (me ^ 1));
    msgwait(isendrecv(2, &me, sizeof me, me, 0, 2, &theirs, sizeof theirs));
    assert(theirs == me && infonode() == me);
}

static void a_long_message_is_an_error(void)
{
    char room[8] = "-------";
    csend(1, "abcdefgh", 8, mynode(), 0);
    assert(_crecv(1, room, 4) == -1 && errno == EMSGSIZE && strcmp(room + 4, "---") == 0);
    long id = irecv(1, room, 4);
    csend(1, "abcdefgh", 8, mynode(), 0);
    assert(_msgwait(id) == -1 && strcmp(room + 4, "---") == 0);
    id = irecv(1, room, 4);
    csend(1, "abcdefgh", 8, mynode(), 0);
    settle();
    assert(_msgignore(id) == -1 && errno == EMSGSIZE && strcmp(room + 4, "---") == 0);
}

static void twins(void)
{
    assert(_csend(1, buffer, 1, 5, 0) == -1 && errno == EINVAL);
    assert(_csend(1, buffer, 1, -2, 0) == -1 && _csend(1, buffer, -1, 0, 0) == -1);
    assert(_csend(-1, buffer, 1, 0, 0) == -1 && _isend(1000000000, buffer, 1, 0, 0) == -1);
    assert(_csend(1, NULL, 1, 0, 0) == -1 && _crecv(2000000000, buffer, 1) == -1);
    assert(_csend(1, buffer, (1 << 28) + 1, 0, 0) == -1 && errno == EMSGSIZE);
    assert(_csend(1, (void *)8, 0, mynode(), 77) == 0 && _crecv(1, NULL, 0) == 0);
}

static long add(void *x, void *work)
{
    return *(char *)x = (char)(*(char *)x + *(char *)work);
}

/* No refused call sends anything, which would show as a warning. */
static void bad_pointers_and_lists(void)
{
    long ones[] = {1, 1, 1, 1};
    long total = 0;
    assert(_gcolx(buffer, NULL, buffer) == -1 && errno == EFAULT);
    assert(_gcolx(NULL, ones, buffer) == -1 && _gcolx(buffer, ones, NULL) == -1);
    assert(_gcol(buffer, 1, NULL, 4, &total) == -1 && _gcol(NULL, 0, NULL, 0, NULL) == 0);
    assert(_hwclock(NULL) == -1 && _mypart(&total, NULL) == -1 && errno == EFAULT);
    assert(_gopf(buffer, 2, buffer + 1, add) == -1 && _gopf(buffer + 1, 2, buffer, add) == -1);
    assert(_gopf(buffer, 2, buffer + 2, NULL) == -1 && _gopf(buffer, 2, buffer + 2, add) == 0);
    assert(_gsendx(1, buffer, 1, (long[]){0, 99}, 2) == -1 && errno == EINVAL);
    assert(msgmerge(-1, -1) == -1 && _msgmerge(-1, 77) == -1 && _msgmerge(-7, -1) == -1);
}

/* Chains are joined to chains, and the info calls tell of the last receive in the whole. */
static void merging(void)
{
    int got[4] = {0};
    long front = msgmerge(irecv(0, got, sizeof *got), irecv(1, got + 1, sizeof *got));
    long back = msgmerge(irecv(2, got + 2, sizeof *got), isend(3, &(int){4}, 4, mynode(), 0));
    long all = msgmerge(msgmerge(front, back), irecv(3, got + 3, sizeof *got));
    for (int type = 2; type >= 0; type--) {
        assert(!msgdone(all));
        csend(type, &(int){type + 1}, sizeof type, mynode(), 0);
    }
    msgwait(all);
    assert(memcmp(got, (int[]){1, 2, 3, 4}, sizeof got) == 0 && infotype() == 3);
    assert(_msgdone(back) == -1);
}

/* A send goes all the same, and a receive takes with it a message that it has begun to get. */
static void cancelling(void)
{
    msgcancel(isend(1, buffer, LONG_BYTES, mynode(), 0));
    crecv(1, buffer, LONG_BYTES);
    long id = irecv(2, buffer, LONG_BYTES);
    msgignore(isend(2, buffer, LONG_BYTES, mynode(), 0));
    usleep(1000);
    msgcancel(id);
    settle();
    assert(!iprobe(-1));
}

static void force_types(void)
{
    long id = mynode() == 0 ? irecv(FORCE_TYPE, buffer, LONG_BYTES) : -1;
    gsync();
    send_from(1, FORCE_TYPE, LONG_BYTES);
    send_from(1, FORCE_TYPE, 1);
    settle();
    if (mynode() == 0) {
        msgwait(id);
        assert(infocount() == LONG_BYTES && iprobe(FORCE_TYPE) == 0);
    }
}

static void flushing(void)
{
    send_from(1, 1, LONG_BYTES);
    send_from(2, 2, 2);
    settle();
    if (mynode() == 3) {
        flushmsg(1, 0, -1);
    }
    settle();
    assert(iprobe(1) == 0);
    expect(-1, 2, 2, 2);
}

static void a_sender_may_exit(void)
{
    if (mynode() == 1) {
        memset(buffer, 'x', sizeof buffer);
        isend(4, buffer, LONG_BYTES, 0, 0);
        exit(0);
    }
    settle();
    expect(4, 4, LONG_BYTES, 1);
    assert(mynode() != 0 || buffer[LONG_BYTES - 1] == 'x');
}

static void selection_by_sender(void)
{
    long nodes[] = {1, 2, 3};
    long info[8];
    if (mynode() != 0) {
        crecv(1, buffer, 0);
        csend(7, buffer, mynode(), 0, 0);
        return;
    }
    gsendx(1, buffer, 0, nodes, 3);
    cprobex(7, 3, -1, info);
    assert(info[0] == 7 && info[1] == 3 && info[2] == 3 && iprobex(8, -1, -1, info) == 0);
    crecvx(-1, buffer, 9, 2, -1, info);
    assert(info[1] == 2 && info[2] == 2);
    msgwait(irecvx(7, buffer, 9, 3, 0, info));
    assert(info[2] == 3);
    expect(7, 7, 1, 1);
}

static void identity(void)
{
    assert(numnodes() == 4 && nodedim() == 2 && myhost() == 4 && mypid() == 0);
    for (long j = 0; j < 1000; j++) {
        assert(ginv(gray(j)) == j && __builtin_popcountl(gray(j) ^ gray(j + 1)) == 1);
    }
    sleep(500);
    unsigned long ticks[2];
    hwclock(ticks);
    assert(mclock() / 1000 == 500 && (long)dclock() == 500);
    assert(ticks[1] == 1 && (ticks[0] + 4294967296) / 10000000 == 500);
}

MAIN(CASE(selectors), CASE(a_short_message_never_overtakes),
     CASE(the_earliest_arrival_and_the_oldest_receive_match), CASE(probes), CASE(ids),
     CASE(send_and_receive), CASE(a_long_message_is_an_error), CASE(twins),
     CASE(bad_pointers_and_lists), CASE(merging), CASE(cancelling), CASE(force_types),
     CASE(flushing), CASE(a_sender_may_exit), CASE(selection_by_sender), CASE(identity))
