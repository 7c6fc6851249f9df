/* The rules of handlers. Each case runs on two nodes, and asserts for itself. */
#include <assert.h>
#include <cube.h>
#include <unistd.h>

#include "tests/cases.h"

typedef struct {
    long type, count, node;
    double time;
} call;

static call calls[8];
static int call_count;
static char buffer[5000];

static void note(long type, long count, long node, long pid)
{
    assert(pid == 0);
    calls[call_count++] = (call){type, count, node, dclock()};
}

static void expect(int index, long type, long count, long node)
{
    assert(index < call_count);
    assert(calls[index].type == type && calls[index].count == count && calls[index].node == node);
}

static void send_later(long type, long bytes)
{
    usleep(10000);
    csend(type, buffer, bytes, 0, 0);
}

static void runs_once(void)
{
    if (mynode() == 1) {
        send_later(3, sizeof buffer);
        send_later(3, 1);
        return;
    }
    hrecv(3, buffer, sizeof buffer, note);
    sleep(1);
    expect(0, 3, sizeof buffer, 1);
    assert(call_count == 1 && calls[0].time < 0.02 && iprobe(3) && dclock() > 1);
    crecv(3, buffer, 1);
}

static void interrupts_a_blocked_call(void)
{
    if (mynode() == 1) {
        send_later(1, 7);
        send_later(2, 8);
        send_later(3, 9);
        return;
    }
    hrecv(2, buffer, sizeof buffer, note);
    crecv(1, buffer, sizeof buffer);
    cprobe(3);
    expect(0, 2, 8, 1);
    assert(calls[0].time < dclock() - 0.009 && infocount() == 9);
    crecv(3, buffer, sizeof buffer);
}

static void leaves_info_alone(void)
{
    if (mynode() == 1) {
        send_later(1, 7);
        send_later(2, 8);
        return;
    }
    hrecv(2, buffer, sizeof buffer, note);
    crecv(1, buffer, sizeof buffer);
    while (!call_count) {
    }
    assert(infotype() == 1 && infocount() == 7);
}

static void masking(void)
{
    if (mynode() == 1) {
        send_later(2, 0);
        send_later(1, 0);
        return;
    }
    assert(masktrap(1) == 0);
    hrecv(1, buffer, 0, note);
    hrecv(2, buffer, 0, note);
    sleep(1);
    assert(masktrap(1) == 1 && call_count == 0);
    assert(masktrap(0) == 1 && call_count == 2);
    expect(0, 2, 0, 1);
    expect(1, 1, 0, 1);
}

static void count_down(long type, long count, long node, long pid)
{
    long was = masktrap(1);
    note(type, count, node, pid);
    if (count > 0) {
        hrecv(type, buffer, sizeof buffer, count_down);
        csend(type, buffer, count - 1, mynode(), 0);
    }
    masktrap(was);
}

static void rearms_and_sends_to_itself(void)
{
    hrecv(5, buffer, sizeof buffer, count_down);
    csend(5, buffer, 4, mynode(), 0);
    while (call_count < 5) {
        flick();
    }
    expect(4, 5, 0, mynode());
}

static void sends(void)
{
    static char reply[16];
    if (mynode() == 1) {
        crecv(1, buffer, sizeof buffer);
        crecv(2, buffer, sizeof buffer);
        csend(3, "answer", 7, 0, 0);
        return;
    }
    hsend(1, buffer, sizeof buffer, 1, 0, note);
    assert(call_count == 0);
    while (call_count < 1) {
    }
    expect(0, 1, sizeof buffer, 1);
    assert(calls[0].time > sizeof buffer * 0.4e-6);
    hsendrecv(2, buffer, 4, 1, 0, 3, reply, sizeof reply, note);
    while (call_count < 2) {
    }
    expect(1, 3, 7, 1);
    assert(strcmp(reply, "answer") == 0);
}

static int compare_slowly(const void *a, const void *b)
{
    usleep(20000);
    assert(call_count == 0);
    return *(const int *)a - *(const int *)b;
}

static void waits_for_the_library(void)
{
    if (mynode() == 1) {
        send_later(1, 0);
        return;
    }
    int items[] = {3, 1, 2};
    hrecv(1, buffer, 0, note);
    qsort(items, 3, sizeof *items, compare_slowly);
    while (!call_count) {
    }
    assert(items[0] == 1 && calls[0].time > 0.04);
}

static void needs_a_routine(void)
{
    assert(_hrecv(1, buffer, 1, NULL) == -1 && _hsend(1, buffer, 1, 0, 0, NULL) == -1);
}

MAIN(CASE(runs_once), CASE(interrupts_a_blocked_call), CASE(leaves_info_alone), CASE(masking),
     CASE(rearms_and_sends_to_itself), CASE(sends), CASE(waits_for_the_library),
     CASE(needs_a_routine))
