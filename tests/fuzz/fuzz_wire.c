/* Links: hypercube/engine/ hypercube/model/ hypercube/profile/ hypercube/support/ hypercube/wire/batch.c -linih -lm */
/* Plays a broken board. The input is a frame, whose records the engine must refuse or survive.
 *
 * Few random records would get past the first checks. So times count from the node's last
 * resumption, a refusal does not end the run, and the mutator favours values that mean something.
 */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/engine/engine.h"
#include "hypercube/profile/profile.h"
#include "hypercube/support/random.h"
#include "hypercube/wire/batch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

enum {
    NODES = 3,
    THEN_ADVANCE = 1 << 15, /* flags that the engine does not use */
    THEN_BLOCK_ALL = 1 << 14,
    MOST_NODES = 64
};

static const char COMMAND[] = "path\0name";
static hc_time clocks[HC_HOST + 1];

static void on_reply(void *context, const hc_record *reply, const void *payload)
{
    hc_batch *replies = context;
    hc_batch_add(replies, reply, payload);
    hc_frame frame = {replies->bytes, replies->size};
    assert(hc_frame_read(&frame));
    replies->size = 0;
    if (reply->kind == HC_RESUME) {
        clocks[reply->node] = reply->time;
    }
}

/* nxrun looks these up in tables, and prints the text. */
static void hear(void *context, const hc_record *request, const char *payload)
{
    (void)context;
    assert(request->kind != HC_EXIT || (request->type >= 0 && request->type < HC_UNFINISHED));
    assert(payload[request->payload_bytes] == '\0');
}

static int64_t seek_input(void *context, int64_t offset, int whence)
{
    (void)context;
    return whence ? -1 : offset;
}

static const char *read_input(void *context, int32_t node, size_t room, size_t *bytes)
{
    (void)context;
    (void)node;
    *bytes = room > 0;
    return "\n";
}

static bool can_load(void *context, const char *path, uint16_t flags, hc_error *error)
{
    (void)context;
    (void)flags;
    return !*path || hc_error_set(error, "no such program");
}

/* The profiles differ in their protocols, ports and lookahead, and each gets every network. */
static hc_machine machine_for(size_t choice)
{
    static const char *const names[] = {"ipsc860", "ideal", "ncube2", "lan", "delta"};
    static hc_profile *profiles[5];
    hc_error error;
    if (!profiles[choice % 5]) {
        profiles[choice % 5] = hc_profile_load(names[choice % 5], &error);
    }
    hc_machine machine = *hc_profile_machine(profiles[choice % 5]);
    machine.topology = (machine.topology + (int64_t)(choice % 4)) % (HC_RING + 1);
    machine.switching = (machine.switching + (int64_t)(choice % 3)) % (HC_STORE_AND_FORWARD + 1);
    return machine;
}

/* Lets time pass: every node that runs waits until mail comes, or for 10 ms. */
static void block_all(hc_engine *engine)
{
    for (int32_t node = 0; node <= NODES; node++) {
        int32_t address = node < NODES ? node : HC_HOST;
        hc_record block = {.kind = HC_BLOCK,
                           .node = address,
                           .time = clocks[address],
                           .value = clocks[address] + 10 * HC_MILLISECOND,
                           .flags = HC_UNTIL_MAIL,
                           .ticket = HC_NO_TICKET};
        hc_engine_submit(engine, &block, NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    hc_batch replies = {0};
    hc_engine_options options = {.machine = machine_for(size / sizeof(hc_record)),
                                 .nodes = NODES,
                                 .time_limit = HC_TIME_LIMIT};
    options.machine.pool_bytes = 256;
    hc_engine *engine = hc_engine_create(
        &options, (hc_engine_client){&replies, on_reply, hear, read_input, can_load, seek_input});
    memset(clocks, 0, sizeof clocks);
    hc_engine_start(engine, HC_ANY, COMMAND, sizeof COMMAND);
    hc_engine_start(engine, HC_HOST, COMMAND, sizeof COMMAND);

    hc_outcome outcome = hc_engine_advance(engine);
    hc_frame frame = {(const char *)data, size};
    const hc_record *next = NULL;
    /* A large cube is only slower. */
    while (outcome == HC_GOING && hc_engine_nodes(engine) <= MOST_NODES &&
           (next = hc_frame_read(&frame))) {
        hc_record request = *next;
        request.time = (hc_time)((uint64_t)request.time + (uint64_t)clocks[request.node]);
        hc_engine_submit(engine, &request, hc_payload_of(next));
        if (request.flags & THEN_BLOCK_ALL) {
            block_all(engine);
        }
        if (request.flags & (THEN_ADVANCE | THEN_BLOCK_ALL)) {
            outcome = hc_engine_advance(engine);
        }
    }
    if (outcome == HC_GOING) {
        hc_engine_interrupt(engine);
    }
    hc_engine_destroy(engine);
    hc_batch_free(&replies);
    return 0;
}

static int64_t pick(uint64_t *state, const int64_t *values, size_t count)
{
    *state = hc_random_mix(*state, 1);
    return values[*state % count];
}

#define PICK(...)                                                                                  \
    pick(&state, (const int64_t[]){__VA_ARGS__},                                                   \
         sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

static hc_record invent(uint64_t state)
{
    const hc_time us = HC_MICROSECOND;
    hc_record record = {.kind = (uint16_t)(state % (HC_EXIT + 1))};
    record.kind = (uint16_t)PICK(record.kind, record.kind, HC_SEND, HC_POST, HC_BLOCK);
    record.time = PICK(0, 1, 20 * us, 100 * us, 100 * us, 900 * us, HC_TIME_LIMIT - us, HC_NEVER);
    record.value = PICK(0, 1, -1, 150 * us, HC_TIME_LIMIT, HC_NEVER, INT64_MAX, INT64_MIN);
    record.overhead = PICK(0, 0, 0, 0, 0, 0, us, us, INT64_MAX, INT64_MIN);
    record.flags =
        (uint16_t)(PICK(0, 0, 0, 0xff, 0x55, 0xaa) | PICK(0, THEN_ADVANCE, THEN_BLOCK_ALL));
    record.node = (int32_t)PICK(0, 0, 1, 1, 2, HC_HOST);
    record.ticket = (int32_t)PICK(HC_NO_TICKET, 0, 1);
    record.type = (int32_t)PICK(0, 0, 1, HC_ABORTED, HC_ANY, HC_FIRST_FORCE_TYPE, INT32_MAX);
    record.peer = (int32_t)PICK(HC_ANY, HC_ANY, 0, 1, 2, NODES, HC_HOST);
    record.peer_pid = (int32_t)PICK(HC_ANY, 0);
    record.length = (int32_t)PICK(0, 2, 8, INT32_MAX);
    record.payload_bytes = (uint32_t)PICK(0, 0, 1, HC_CALL_NAME_BYTES, 104, 200);
    return record;
}

/* Half of the time, puts a new record between two others. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static const char zeros[256];
    hc_record record = invent(hc_random_mix(seed, 0));
    hc_batch entry = {0};
    hc_batch_add(&entry, &record, zeros);
    if (seed % 2 || size + entry.size > room) {
        size = LLVMFuzzerMutate(data, size, room);
    } else {
        hc_frame rest = {(const char *)data, size};
        size_t most_left = hc_random_mix(seed, 1) % (size + 1);
        while (rest.left > most_left && hc_frame_read(&rest)) {
        }
        uint8_t *place = data + size - rest.left;
        memmove(place + entry.size, place, rest.left);
        memcpy(place, entry.bytes, entry.size);
        size += entry.size;
    }
    hc_batch_free(&entry);
    return size;
}
