#include "hypercube/wire/wire.h"

#include <czmq.h>
#include <sched.h>
#include <sys/random.h>

#include "hypercube/support/memory.h"

enum {
    LINGER_MICROSECONDS = 200
};

struct hc_wire {
    hc_backplane *backplane; /* or null, and then the rest is ZeroMQ's */
    zsock_t *owner;
    void *socket;
    int type;
    zmq_msg_t part;
    hc_batch received; /* a copy of that, since ZeroMQ does not align it */
};

static hc_wire *create(int type)
{
    /* By default CZMQ takes SIGINT and SIGTERM, and logs to standard output. */
    zsys_handler_set(NULL);
    zsys_set_logstream(stderr);
    hc_wire *self = hc_allocate(1, sizeof *self);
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

hc_wire *hc_wire_over(hc_backplane *backplane)
{
    hc_wire *self = backplane ? hc_allocate(1, sizeof *self) : NULL;
    if (self) {
        self->backplane = backplane;
    }
    return self;
}

hc_wire *hc_wire_listen(hc_error *error)
{
    hc_wire *self = create(ZMQ_ROUTER);
    zsock_set_router_mandatory(self->owner, 1);
    zsock_set_backlog(self->owner, HC_MAX_NODES);
    uid_t user = geteuid();
    uint64_t name = 0;
    if (zmq_setsockopt(self->socket, ZMQ_IPC_FILTER_UID, &user, sizeof user) != 0 ||
        getrandom(&name, sizeof name, 0) < 0 ||
        zsock_bind(self->owner, "ipc://@nxcube-%016" PRIx64, name) != 0) {
        hc_error_set(error, "cannot listen on a local socket: %s", zmq_strerror(errno));
        hc_wire_destroy(self);
        return NULL;
    }
    return self;
}

const char *hc_wire_endpoint(const hc_wire *self)
{
    return zsock_endpoint(self->owner);
}

/* A routing id may not begin with a zero byte. */
static uint64_t routing_id(uint32_t board)
{
    return (uint64_t)board << 8 | 'b';
}

hc_wire *hc_wire_create_board(uint32_t board)
{
    hc_wire *self = create(ZMQ_DEALER);
    uint64_t id = routing_id(board);
    zmq_setsockopt(self->socket, ZMQ_ROUTING_ID, &id, sizeof id);
    return self;
}

bool hc_wire_connect(hc_wire *self, const char *endpoint, hc_error *error)
{
    return zsock_connect(self->owner, "%s", endpoint) == 0 ||
           hc_error_set(error, "cannot connect to %s: %s", endpoint, zmq_strerror(errno));
}

zsock_t *hc_wire_socket(hc_wire *self)
{
    return self->owner;
}

void hc_wire_destroy(hc_wire *self)
{
    if (self && self->backplane) {
        hc_backplane_destroy(self->backplane);
    } else if (self) {
        zmq_msg_close(&self->part);
        hc_batch_free(&self->received);
        zsock_destroy(&self->owner);
    }
    free(self);
}

static bool send_part(hc_wire *self, const void *bytes, size_t size, int flags)
{
    int status = 0;
    do {
        status = zmq_send(self->socket, bytes, size, flags);
    } while (status < 0 && errno == EINTR);
    return status >= 0;
}

bool hc_wire_send(hc_wire *self, uint32_t board, hc_batch *batch)
{
    if (self->backplane) {
        hc_backplane_send(self->backplane, board, batch, false);
        return true;
    }
    uint64_t id = routing_id(board);
    size_t size = batch->size;
    batch->size = 0;
    return (self->type != ZMQ_ROUTER || send_part(self, &id, sizeof id, ZMQ_SNDMORE)) &&
           send_part(self, size ? batch->bytes : "", size, 0);
}

void hc_wire_send_last(hc_wire *self, uint32_t board, hc_batch *batch)
{
    if (self->backplane) {
        hc_backplane_send(self->backplane, board, batch, true);
    } else {
        hc_wire_send(self, board, batch);
    }
    hc_batch_free(batch);
}

static hc_frame receive_part(hc_wire *self)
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

hc_frame hc_wire_receive(hc_wire *self, uint32_t *board)
{
    if (self->backplane) {
        return hc_backplane_receive(self->backplane, board);
    }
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

bool hc_wire_linger(hc_wire *self)
{
    if (self->backplane) {
        return false;
    }
    for (int64_t end = zclock_usecs() + LINGER_MICROSECONDS; !hc_wire_has_frame(self);) {
        if (zclock_usecs() > end) {
            return false;
        }
        sched_yield();
    }
    return true;
}

bool hc_wire_wait(hc_wire *self, int descriptor, long milliseconds)
{
    if (self->backplane) {
        return hc_backplane_wait(self->backplane, milliseconds);
    }
    zmq_pollitem_t items[] = {{.socket = self->socket, .events = ZMQ_POLLIN},
                              {.fd = descriptor, .events = ZMQ_POLLIN}};
    return zmq_poll(items, descriptor < 0 ? 1 : 2, milliseconds) > 0 && items[0].revents;
}

bool hc_wire_has_frame(hc_wire *self)
{
    return self->backplane ? hc_backplane_wait(self->backplane, 0)
                           : zsock_events(self->owner) & ZMQ_POLLIN;
}
