#include "hypercube/zeromq/invitation.h"

#include <sys/random.h>

#include "hypercube/support/folder.h"
#include "hypercube/support/memory.h"
#include "hypercube/zeromq/socket.h"

#define KEY_FILE "board"
#define MONITOR "inproc://invitation"

/* A host that has died closes nothing, and is given up after this long. */
enum {
    SILENCE_SECONDS = 10
};

struct hc_invitation {
    zactor_t *guard;
    char *folder;
};

static void notice_silence(zsock_t *socket)
{
    zsock_set_tcp_keepalive(socket, 1);
    zsock_set_tcp_keepalive_idle(socket, 2);
    zsock_set_tcp_keepalive_intvl(socket, 2);
    zsock_set_tcp_maxrt(socket, SILENCE_SECONDS * 1000);
}

static bool bind_to(zsock_t *socket, const char *endpoint, hc_error *error)
{
    return zmq_bind(zsock_resolve(socket), endpoint) == 0 ||
           hc_error_set(error, "cannot listen on %s: %s", endpoint, zmq_strerror(errno));
}

static bool write_keys(hc_invitation *self, zsock_t *socket, const zcert_t *engine, hc_error *error)
{
    char folder[] = ".nxrun-XXXXXX";
    bool written = mkdtemp(folder) && (self->folder = realpath(folder, NULL));
    if (written) {
        char *endpoint = zsock_last_endpoint(socket);
        char *path = hc_format("%s/" KEY_FILE, folder);
        zcert_t *board = zcert_new();
        zcert_set_meta(board, "endpoint", "%s", endpoint);
        zcert_set_meta(board, "engine", "%s", zcert_public_txt((zcert_t *)engine));
        zcert_save(board, path);
        zcert_destroy(&board);
        /* CZMQ does not report a write that failed. */
        int cause = errno;
        written = (board = zcert_load(path));
        errno = cause;
        zcert_destroy(&board);
        free(path);
        free(endpoint);
    }
    return written || hc_error_set(error, "cannot write the boards' keys in this directory: %s",
                                   strerror(errno));
}

hc_invitation *hc_invitation_create(hc_wire *wire, const char *endpoint, hc_error *error)
{
    hc_invitation *self = hc_allocate(1, sizeof *self);
    zsock_t *socket = hc_socket_of(wire);
    /* Until it is told of a folder, the guard admits nobody. */
    self->guard = zactor_new(zauth, NULL);
    zcert_t *engine = zcert_new();
    zcert_apply(engine, socket);
    zsock_set_curve_server(socket, 1);
    zsock_set_zap_domain(socket, "nxcube");
    notice_silence(socket);
    bool ready = bind_to(socket, endpoint, error) && write_keys(self, socket, engine, error);
    zcert_destroy(&engine);
    if (!ready) {
        hc_invitation_destroy(self);
        return NULL;
    }
    zstr_sendx(self->guard, "CURVE", self->folder, NULL);
    zsock_wait(self->guard);
    return self;
}

void hc_invitation_destroy(hc_invitation *self)
{
    if (self) {
        hc_invitation_withdraw(self);
        zactor_destroy(&self->guard);
        free(self->folder);
        free(self);
    }
}

const char *hc_invitation_folder(const hc_invitation *self)
{
    return self->folder;
}

void hc_invitation_withdraw(hc_invitation *self)
{
    if (self->folder) {
        hc_folder_remove(self->folder);
    }
}

/* A thread of its own, since the board may be deep in a node's library call. */
static void watch(zsock_t *pipe, void *endpoint)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    zsock_t *monitor = zsock_new_pair(">" MONITOR);
    zsock_signal(pipe, 0);
    uint16_t event = 0;
    zmq_recv(zsock_resolve(monitor), &event, sizeof event, 0);
    const char *what = "refused this board's key";
    if (event == ZMQ_EVENT_DISCONNECTED) {
        what = "has closed the connection";
    } else if (event == ZMQ_EVENT_CLOSED) {
        what = "cannot be reached";
    }
    dprintf(STDERR_FILENO, "nxboard: nxrun at %s %s\n", (const char *)endpoint, what);
    _exit(1);
}

hc_wire *hc_invitation_accept(const char *folder, hc_error *error)
{
    char *path = hc_format("%s/" KEY_FILE, folder);
    zcert_t *board = zcert_load(path);
    free(path);
    const char *endpoint = board ? zcert_meta(board, "endpoint") : NULL;
    const char *engine = board ? zcert_meta(board, "engine") : NULL;
    if (!endpoint || !engine || strlen(engine) != 40 || chdir(folder) != 0 || chdir("..") != 0) {
        zcert_destroy(&board);
        hc_error_set(error,
                     "no invitation in %s: this host does not share that directory, or the run "
                     "has all the boards that it asked for",
                     folder);
        return NULL;
    }
    uint32_t number = 0;
    while (getrandom(&number, sizeof number, 0) < 0) {
    }
    hc_wire *wire = hc_socket_create(number | HC_FIRST_REMOTE);
    zsock_t *socket = hc_socket_of(wire);
    zcert_apply(board, socket);
    zsock_set_curve_serverkey(socket, engine);
    notice_silence(socket);
    /* What was sent in between would be lost. */
    zsock_set_reconnect_ivl(socket, -1);
    zsock_set_connect_timeout(socket, SILENCE_SECONDS * 1000);
    zmq_socket_monitor(zsock_resolve(socket), MONITOR,
                       ZMQ_EVENT_CLOSED | ZMQ_EVENT_DISCONNECTED | ZMQ_EVENT_HANDSHAKE_FAILED_AUTH);
    zactor_new(watch, (void *)endpoint);
    return hc_socket_connect(wire, endpoint, error);
}
