#include "hypercube/board/forks.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hypercube/support/error.h"
#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"

enum {
    FIRST_DESCRIPTOR = 1024 /* above those that a program is told it may have */
};

typedef struct copy {
    pid_t pid;
    int socket;
    int failure; /* an errno if it has no process, or 0 */
    hc_batch replies;
    hc_record awaited; /* the HC_RESUME or HC_STOP that it has yet to answer */
    struct copy *next_due;
} copy;

static struct {
    copy *copies[HC_HOST + 1];
    copy *first_due;
    int to_board; /* in a copy */
    hc_batch received;
} forks;

static bool move_all(int socket, void *bytes, size_t count, bool sending)
{
    for (char *next = bytes, *end = next + count; next < end;) {
        size_t left = (size_t)(end - next);
        ssize_t moved =
            sending ? send(socket, next, left, MSG_NOSIGNAL) : recv(socket, next, left, 0);
        if (moved == 0 || (moved < 0 && errno != EINTR)) {
            return false;
        }
        next += moved > 0 ? moved : 0;
    }
    return true;
}

static bool send_batch(int socket, hc_batch *batch)
{
    size_t size = batch->size;
    batch->size = 0;
    return move_all(socket, &size, sizeof size, true) &&
           (!size || move_all(socket, batch->bytes, size, true));
}

static bool receive_frame(int socket, hc_frame *frame)
{
    hc_batch *room = &forks.received;
    if (!move_all(socket, &room->size, sizeof room->size, false)) {
        return false;
    }
    if (room->size >= room->capacity) {
        room->capacity = room->size + 1;
        room->bytes = hc_reallocate(room->bytes, room->capacity, 1);
    }
    *frame = (hc_frame){room->bytes, room->size};
    return move_all(socket, room->bytes, room->size, false);
}

/* Leaves the low numbers to the program, where the limit on open files allows. */
static int raised(int descriptor)
{
    int high = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_DESCRIPTOR);
    if (high >= 0) {
        close(descriptor);
    }
    return high >= 0 ? high : descriptor;
}

static void become_copy(pid_t board, int to_board)
{
    /* The board may have died before the signal was asked for. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != board) {
        _exit(1);
    }
    for (int32_t address = 0; address < HC_HOST; address++) {
        if (forks.copies[address]) {
            close(forks.copies[address]->socket);
            forks.copies[address] = NULL;
        }
    }
    forks.first_due = NULL;
    forks.to_board = raised(to_board);
}

bool hc_forks_add(int32_t address)
{
    copy *added = forks.copies[address] = hc_allocate(1, sizeof *added);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        *added = (copy){.socket = -1, .failure = errno};
        return false;
    }
    pid_t board = getpid();
    added->socket = raised(ends[0]);
    added->pid = fork();
    if (added->pid == 0) {
        become_copy(board, ends[1]);
        return true;
    }
    added->failure = added->pid < 0 ? errno : 0;
    close(ends[1]);
    return false;
}

/* The host's program may have a handler for SIGCHLD, which must not run outside virtual time. */
static void remove_copy(int32_t address)
{
    copy *removed = forks.copies[address];
    if (!removed->failure) {
        struct sigaction programs;
        sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &programs);
        kill(removed->pid, SIGKILL);
        while (waitpid(removed->pid, NULL, 0) < 0 && errno == EINTR) {
        }
        sigaction(SIGCHLD, &programs, NULL);
    }
    close(removed->socket);
    hc_batch_free(&removed->replies);
    free(removed);
    forks.copies[address] = NULL;
}

static void answer_for_lost(const copy *lost, hc_batch *requests)
{
    if (lost->awaited.kind == HC_STOP) {
        if (lost->awaited.flags & HC_AND_FLUSH) {
            hc_batch_add(requests, &lost->awaited, NULL);
        }
        return;
    }
    hc_error cause = {"lost its process, as by exec or a signal from outside"};
    if (lost->failure) {
        hc_error_set(&cause,
                     "could not be forked (%s); raise 'ulimit -n' or -u, or use fewer nodes",
                     strerror(lost->failure));
    }
    hc_record end = {.kind = HC_EXIT,
                     .node = lost->awaited.node,
                     .time = lost->awaited.time,
                     .ticket = HC_NO_TICKET,
                     .type = HC_REFUSED,
                     .value = 1,
                     .payload_bytes = (uint32_t)strlen(cause.text)};
    hc_batch_add(requests, &end, cause.text);
}

HC_APART static void gather(const copy *source, hc_batch *requests)
{
    hc_frame frame = {0};
    bool is_there = receive_frame(source->socket, &frame);
    bool has_ended = !is_there || source->awaited.kind == HC_STOP;
    for (const hc_record *request = NULL; is_there && (request = hc_frame_read(&frame));) {
        hc_batch_add(requests, request, hc_payload_of(request));
        has_ended |= request->kind == HC_EXIT;
    }
    if (!is_there || frame.left) {
        answer_for_lost(source, requests);
    }
    if (has_ended || frame.left) {
        remove_copy(source->awaited.node);
    }
}

/* All are set going before any is waited for, so that they share the computer's cores. */
void hc_forks_exchange(hc_batch *requests)
{
    for (copy *due = forks.first_due; due; due = due->next_due) {
        send_batch(due->socket, &due->replies);
    }
    while (forks.first_due) {
        const copy *due = forks.first_due;
        forks.first_due = due->next_due;
        gather(due, requests);
    }
}

/* Nodes that are stopped flush their files one after another, as on any board. */
HC_APART bool hc_forks_relay(const hc_record *reply, const void *payload, hc_batch *requests)
{
    if (reply->kind == HC_STOP) {
        hc_forks_exchange(requests);
    }
    copy *target = forks.copies[reply->node];
    if (!target || reply->kind > HC_STOP) {
        return false;
    }
    hc_batch_add(&target->replies, reply, payload);
    if (reply->kind != HC_COMPLETE) {
        target->awaited = *reply;
        target->next_due = forks.first_due;
        forks.first_due = target;
    }
    if (reply->kind == HC_STOP) {
        hc_forks_exchange(requests);
    }
    return true;
}

HC_APART void hc_forks_end(void)
{
    for (int32_t address = 0; address < HC_HOST; address++) {
        if (forks.copies[address]) {
            remove_copy(address);
        }
    }
}

HC_APART hc_frame hc_fork_receive(void)
{
    hc_frame frame;
    if (!receive_frame(forks.to_board, &frame)) {
        _exit(1);
    }
    return frame;
}

HC_APART void hc_fork_send(hc_batch *requests)
{
    send_batch(forks.to_board, requests);
}
