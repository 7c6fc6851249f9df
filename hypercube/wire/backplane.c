/* A slot is two rings of bytes, one for each direction. A frame in a ring is its size and then its
 * bytes, and may be longer than the ring: what finds no room waits with the sender. An end with
 * nothing to do watches its rings for a moment, and then sleeps on a futex, its bell. */
#include "hypercube/wire/backplane.h"

#include <errno.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "hypercube/support/memory.h"
#include "hypercube/support/real_time.h"

enum {
    LINE_BYTES = 64,
    RING_BYTES = 128 << 10,
    EAGER_LOOKS = 40,                /* before the core is offered to others */
    WATCH_MICROSECONDS = 300,        /* waking an idle core takes longer than most answers do */
    SPARE_WATCH_MICROSECONDS = 5000, /* where each process has a core */
    CROWDED_MICROSECONDS = 1000,
    LONGEST_RESPITE = 250000 /* microseconds */
};

typedef _Atomic uint32_t word;

typedef struct {
    _Alignas(LINE_BYTES) word written; /* both count bytes, and wrap round */
    _Alignas(LINE_BYTES) word taken;
    _Alignas(LINE_BYTES) word is_full; /* so the writer wants to be woken */
    _Alignas(LINE_BYTES) char bytes[RING_BYTES];
} ring;

typedef struct {
    word bell; /* the board's: 1 while it sleeps */
    ring down;
    ring up;
} slot;

typedef struct {
    word bell;
    word crowded_at; /* when a process last gave up its core, and was long kept from it */
    word crowded_for;
    word seats;                         /* how many boards may watch at once, or 0 for all */
    _Alignas(LINE_BYTES) word watchers; /* ever */
} common;

/* One end's view of a slot. */
typedef struct port {
    slot *shared;
    ring *in;
    ring *out;
    word *far_bell;
    uint32_t number;
    uint32_t written; /* to `out` */
    uint32_t room;    /* in `out`, or less */
    uint32_t taken;   /* from `in` */
    int32_t owed;     /* frames; a board is always owed one */
    bool is_closing;
    bool is_watched;
    struct port *next_watched;
    hc_batch unsent;
    size_t unsent_start;
    hc_batch incoming; /* a frame so far, with its size */
} port;

typedef struct {
    hc_wire wire;
    common *shared;
    int descriptor; /* of that; -1 at a board's end */
    word *bell;
    port **ports;
    uint32_t port_count;
    port *first_watched;
    port *ready; /* its frame is whole */
    hc_batch received;
} hc_backplane;

static void *map(int descriptor, size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

static void *share(size_t bytes, int *descriptor)
{
    *descriptor = memfd_create("backplane", MFD_CLOEXEC);
    void *memory = *descriptor >= 0 && ftruncate(*descriptor, (off_t)bytes) == 0
                       ? map(*descriptor, bytes)
                       : NULL;
    if (!memory && *descriptor >= 0) {
        close(*descriptor);
    }
    return memory;
}

static void watch(hc_backplane *self, port *it)
{
    if (!it->is_watched) {
        it->is_watched = true;
        it->next_watched = self->first_watched;
        self->first_watched = it;
    }
}

/* A board begins by saying hello. */
static void add_port(hc_backplane *self, port added)
{
    for (; self->port_count <= added.number; self->port_count++) {
        self->ports = hc_grow(self->ports, self->port_count, sizeof(port *));
        self->ports[self->port_count] = NULL;
    }
    added.owed = 1;
    watch(self,
          self->ports[added.number] = memcpy(hc_allocate(1, sizeof added), &added, sizeof added));
}

static void remove_port(hc_backplane *self, port *it)
{
    self->ports[it->number] = NULL;
    munmap(it->shared, sizeof *it->shared);
    hc_batch_free(&it->unsent);
    hc_batch_free(&it->incoming);
    free(it);
}

static void destroy(hc_wire *wire)
{
    hc_backplane *self = (hc_backplane *)wire;
    for (uint32_t number = 0; number < self->port_count; number++) {
        if (self->ports[number]) {
            remove_port(self, self->ports[number]);
        }
    }
    if (self->descriptor >= 0) {
        close(self->descriptor);
    }
    munmap(self->shared, sizeof *self->shared);
    hc_batch_free(&self->received);
    free(self->ports);
    free(self);
}

bool hc_backplane_add(hc_wire *wire, uint32_t board, hc_plug *plug)
{
    hc_backplane *self = (hc_backplane *)wire;
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0 &&
        board + 1 >= (uint32_t)CPU_COUNT(&cores)) {
        self->shared->seats = (uint32_t)MAX(CPU_COUNT(&cores) - 1, 1);
    }
    plug->common = self->descriptor;
    slot *it = share(sizeof *it, &plug->slot);
    if (it) {
        add_port(self, (port){.shared = it,
                              .in = &it->up,
                              .out = &it->down,
                              .far_bell = &it->bell,
                              .number = board});
    }
    return it;
}

static void wake(word *bell)
{
    if (*bell && atomic_exchange(bell, 0)) {
        syscall(SYS_futex, bell, FUTEX_WAKE, 1, NULL, NULL, 0);
    }
}

/* Returns how many found room. The other end sees them at the next `publish`. */
static size_t put(port *self, const char *bytes, size_t count)
{
    if (self->room < count) {
        self->room = RING_BYTES - MIN(self->written - self->out->taken, RING_BYTES);
    }
    uint32_t fitting = (uint32_t)MIN(count, self->room);
    uint32_t at = self->written % RING_BYTES;
    uint32_t before_end = MIN(fitting, RING_BYTES - at);
    memcpy(self->out->bytes + at, bytes, before_end);
    memcpy(self->out->bytes, bytes + before_end, fitting - before_end);
    self->written += fitting;
    self->room -= fitting;
    return fitting;
}

static void publish(port *self)
{
    self->out->written = self->written;
    wake(self->far_bell);
}

static void put_or_keep(port *self, const char *bytes, size_t count)
{
    size_t done = self->unsent.size || !count ? 0 : put(self, bytes, count);
    if (done < count) {
        memcpy(hc_batch_extend(&self->unsent, count - done), bytes + done, count - done);
        self->out->is_full = 1;
    }
}

static bool send_batch(hc_wire *wire, uint32_t board, hc_batch *batch, bool is_last)
{
    hc_backplane *self = (hc_backplane *)wire;
    port *it = self->ports[board];
    uint64_t size = batch->size;
    put_or_keep(it, (const char *)&size, sizeof size);
    put_or_keep(it, batch->bytes, batch->size);
    publish(it);
    batch->size = 0;
    it->owed += self->descriptor >= 0 && !is_last;
    it->is_closing = is_last;
    watch(self, it);
    return true;
}

bool hc_backplane_is_blocked(const hc_wire *wire, uint32_t board)
{
    const hc_backplane *self = (const hc_backplane *)wire;
    return board < self->port_count && self->ports[board] && self->ports[board]->unsent.size;
}

static void send_more(port *self)
{
    size_t done =
        put(self, self->unsent.bytes + self->unsent_start, self->unsent.size - self->unsent_start);
    if (done) {
        publish(self);
    }
    self->unsent_start += done;
    if (self->unsent_start == self->unsent.size) {
        self->unsent_start = self->unsent.size = 0;
        self->out->is_full = 0;
    }
}

static uint64_t missing_bytes(const hc_batch *incoming)
{
    uint64_t size = 0;
    if (incoming->size >= sizeof size) {
        memcpy(&size, incoming->bytes, sizeof size);
    }
    return sizeof size + size - incoming->size;
}

/* True once the frame is whole. */
static bool take_more(port *self)
{
    uint32_t written = self->in->written;
    uint32_t there = MIN(written - self->taken, RING_BYTES);
    if (!there) {
        __builtin_prefetch(self->in->bytes + self->taken % RING_BYTES);
        return false;
    }
    uint64_t missing = 0;
    while ((missing = missing_bytes(&self->incoming)) && there) {
        uint32_t at = self->taken % RING_BYTES;
        uint32_t count = (uint32_t)MIN(missing, MIN(there, RING_BYTES - at));
        memcpy(hc_batch_extend(&self->incoming, count), self->in->bytes + at, count);
        self->taken += count;
        there -= count;
    }
    self->in->taken = self->taken;
    if (self->in->is_full) {
        wake(self->far_bell);
    }
    return !missing;
}

static bool look(hc_backplane *self)
{
    for (port **link = &self->first_watched; *link && !self->ready;) {
        port *it = *link;
        if (it->unsent.size) {
            send_more(it);
        }
        if (it->owed || it->unsent.size) {
            self->ready = take_more(it) ? it : NULL;
            link = &it->next_watched;
            continue;
        }
        *link = it->next_watched;
        it->is_watched = false;
        if (it->is_closing) {
            remove_port(self, it);
        }
    }
    return self->ready;
}

/* It wraps round. */
static uint32_t microseconds(void)
{
    return (uint32_t)hc_real_microseconds();
}

/* Once may be chance. The respite grows only if the trouble comes back as soon as it is over. */
static void note_crowding(common *shared, uint32_t offered_at, uint32_t now)
{
    uint32_t respite = shared->crowded_for;
    int32_t since = (int32_t)(offered_at - shared->crowded_at);
    if (since < 0 && since > -LONGEST_RESPITE) {
        return; /* another process has noted it meanwhile */
    }
    bool is_back = (uint32_t)since < respite + 2 * CROWDED_MICROSECONDS;
    shared->crowded_for = is_back ? MIN(4 * respite, LONGEST_RESPITE) : CROWDED_MICROSECONDS / 4;
    shared->crowded_at = now;
}

/* On a crowded computer, to offer the core is to lose it for a whole slice of time, whereas a
 * sleeper gets it back as soon as it is woken. So for a while after that, nobody offers it.
 * Of more boards than there are cores, those watch that ran last. */
static bool look_for_a_moment(hc_backplane *self)
{
    common *shared = self->shared;
    uint32_t seats = self->descriptor < 0 ? shared->seats : 0;
    uint32_t longest = shared->seats ? WATCH_MICROSECONDS : SPARE_WATCH_MICROSECONDS;
    for (int i = 0; i < EAGER_LOOKS; i++) {
        if (look(self)) {
            return true;
        }
        __builtin_ia32_pause();
    }
    uint32_t ticket = seats ? ++shared->watchers : 0;
    uint32_t start = microseconds();
    for (uint32_t now = start; now - start < longest &&
                               now - shared->crowded_at >= shared->crowded_for &&
                               (!seats || shared->watchers - ticket < seats);) {
        uint32_t before = now;
        sched_yield();
        now = microseconds();
        if (now - before > CROWDED_MICROSECONDS) {
            note_crowding(shared, before, now);
        }
        if (look(self)) {
            return true;
        }
    }
    return false;
}

static bool await_frame(hc_wire *wire, int descriptor, long milliseconds)
{
    (void)descriptor;
    hc_backplane *self = (hc_backplane *)wire;
    /* As the kernel's futex takes it, whatever the size of time_t. */
    const long limit[] = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    for (bool is_woken = milliseconds; is_woken && !look_for_a_moment(self);) {
        *self->bell = 1;
        is_woken =
            !look(self) &&
            (syscall(SYS_futex, self->bell, FUTEX_WAIT, 1, limit, NULL, 0) == 0 || errno == EAGAIN);
        *self->bell = 0;
    }
    return look(self);
}

static hc_frame receive(hc_wire *wire, uint32_t *board)
{
    hc_backplane *self = (hc_backplane *)wire;
    while (!self->ready) {
        await_frame(wire, -1, INT32_MAX);
    }
    port *it = self->ready;
    self->ready = NULL;
    it->owed -= self->descriptor >= 0 && it->owed;
    if (board) {
        *board = it->number;
    }
    hc_batch frame = it->incoming;
    it->incoming = self->received;
    it->incoming.size = 0;
    self->received = frame;
    return (hc_frame){frame.bytes + sizeof(uint64_t), frame.size - sizeof(uint64_t)};
}

static const hc_wire WIRE = {send_batch, receive, await_frame, NULL, destroy, NULL};

hc_wire *hc_backplane_create(void)
{
    struct rlimit file_bytes = {0};
    getrlimit(RLIMIT_FSIZE, &file_bytes);
    int descriptor = -1;
    common *shared = file_bytes.rlim_cur < sizeof(slot) ? NULL : share(sizeof *shared, &descriptor);
    if (!shared) {
        return NULL;
    }
    hc_backplane *self = hc_allocate(1, sizeof *self);
    *self = (hc_backplane){WIRE, .shared = shared, .descriptor = descriptor, .bell = &shared->bell};
    return &self->wire;
}

hc_wire *hc_backplane_join(hc_plug plug)
{
    common *shared = map(plug.common, sizeof *shared);
    slot *it = shared ? map(plug.slot, sizeof *it) : NULL;
    if (!it) {
        return NULL;
    }
    close(plug.common);
    close(plug.slot);
    hc_backplane *self = hc_allocate(1, sizeof *self);
    *self = (hc_backplane){WIRE, .shared = shared, .descriptor = -1, .bell = &it->bell};
    add_port(self,
             (port){.shared = it, .in = &it->down, .out = &it->up, .far_bell = &shared->bell});
    return &self->wire;
}
