#include "hypercube/zeromq/socket.h"

#include <sched.h>
#include <sys/random.h>

#include "hypercube/support/memory.h"

enum {
    LINGER_MICROSECONDS = 200
};

typedef struct {
    hc_wire wire;
    zsock_t *owner;
    void *socket;
    int type;
    zmq_msg_t part;
    hc_batch received; /* a copy of that, since ZeroMQ does not align it */
} end;

/* A routing id may not begin with a zero byte. */
static uint64_t routing_id(uint32_t board)
{
    return (uint64_t)board << 8 | 'b';
}

static bool send_part(end *self, const void *bytes, size_t size, int flags)
{
    int status = 0;
    do {
        status = zmq_send(self->socket, bytes, size, flags);
    } while (status < 0 && errno == EINTR);
    return status >= 0;
}

static bool send_batch(hc_wire *wire, uint32_t board, hc_batch *batch, bool is_last)
{
    (void)is_last;
    end *self = (end *)wire;
    uint64_t id = routing_id(board);
    hc_frame frame = hc_batch_take(batch);
    return (self->type != ZMQ_ROUTER || send_part(self, &id, sizeof id, ZMQ_SNDMORE)) &&
           send_part(self, frame.left ? frame.next : "", frame.left, 0);
}

static hc_frame receive_part(end *self)
{
    while (zmq_msg_recv(&self->part, self->socket, 0) < 0) {
        assert(errno == EINTR);
    }
    size_t size = zmq_msg_size(&self->part);
    if (size) {
        memcpy(hc_batch_extend(&self->received, size), zmq_msg_data(&self->part), size);
    }
    return hc_batch_take(&self->received);
}

static hc_frame receive(hc_wire *wire, uint32_t *board)
{
    end *self = (end *)wire;
    hc_frame frame = receive_part(self);
    if (self->type != ZMQ_ROUTER) {
        return frame;
    }
    uint64_t id = UINT64_MAX;
    if (frame.left == sizeof id) {
        memcpy(&id, frame.next, sizeof id);
    }
    *board = (uint32_t)(id >> 8);
    while (zmq_msg_more(&self->part)) {
        frame = receive_part(self);
    }
    return frame;
}

static bool await_frame(hc_wire *wire, int descriptor, long milliseconds)
{
    zmq_pollitem_t items[] = {{.socket = ((end *)wire)->socket, .events = ZMQ_POLLIN},
                              {.fd = descriptor, .events = ZMQ_POLLIN}};
    return zmq_poll(items, descriptor < 0 ? 1 : 2, milliseconds) > 0 && items[0].revents;
}

static bool linger(hc_wire *wire)
{
    int64_t until = zclock_usecs() + LINGER_MICROSECONDS;
    while (!(zsock_events(hc_socket_of(wire)) & ZMQ_POLLIN)) {
        if (zclock_usecs() > until) {
            return false;
        }
        sched_yield();
    }
    return true;
}

static void destroy(hc_wire *wire)
{
    end *self = (end *)wire;
    zmq_msg_close(&self->part);
    hc_batch_free(&self->received);
    zsock_destroy(&self->owner);
    free(self);
}

static end *create(int type)
{
    /* By default CZMQ takes SIGINT and SIGTERM, and logs to standard output. */
    zsys_handler_set(NULL);
    zsys_set_logstream(stderr);
    end *self = hc_allocate(1, sizeof *self);
    self->wire = (hc_wire){send_batch, receive, await_frame, linger, destroy, NULL};
    self->owner = zsock_new(type);
    assert(self->owner);
    self->socket = zsock_resolve(self->owner);
    self->type = type;
    /* The protocol bounds what is in flight: a node is resumed only once at a time. */
    zsock_set_unbounded(self->owner);
    zsock_set_linger(self->owner, 0);
    zmq_msg_init(&self->part);
    return self;
}

hc_wire *hc_socket_listen(hc_error *error)
{
    end *self = create(ZMQ_ROUTER);
    zsock_set_router_mandatory(self->owner, 1);
    zsock_set_backlog(self->owner, HC_MAX_NODES);
    uid_t user = geteuid();
    uint64_t name = 0;
    if (zmq_setsockopt(self->socket, ZMQ_IPC_FILTER_UID, &user, sizeof user) != 0 ||
        getrandom(&name, sizeof name, 0) < 0 ||
        zsock_bind(self->owner, "ipc://@nxcube-%016" PRIx64, name) != 0) {
        hc_error_set(error, "cannot listen on a local socket: %s", zmq_strerror(errno));
        destroy(&self->wire);
        return NULL;
    }
    self->wire.endpoint = zsock_endpoint(self->owner);
    return &self->wire;
}

hc_wire *hc_socket_create(uint32_t board)
{
    end *self = create(ZMQ_DEALER);
    uint64_t id = routing_id(board);
    zmq_setsockopt(self->socket, ZMQ_ROUTING_ID, &id, sizeof id);
    return &self->wire;
}

hc_wire *hc_socket_connect(hc_wire *wire, const char *endpoint, hc_error *error)
{
    if (zsock_connect(hc_socket_of(wire), "%s", endpoint) != 0) {
        hc_error_set(error, "cannot connect to %s: %s", endpoint, zmq_strerror(errno));
        destroy(wire);
        return NULL;
    }
    return wire;
}

zsock_t *hc_socket_of(hc_wire *wire)
{
    return ((end *)wire)->owner;
}
