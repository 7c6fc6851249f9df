#include "tests/hypercube/engine/player.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#include "hypercube/support/values.h"

typedef struct {
    int next; /* of the calls */
    int end;
    bool running;
    hc_time clock;
    hc_time horizon;
} node;

typedef struct {
    const reference_call *calls;
    reference_result *results;
    hc_engine *engine;
    node nodes[ROUTES_MOST_NODES];
} player;

hc_engine_options player_options(hc_machine numbers, routes_machine machine)
{
    numbers.topology = hc_parse_choice(machine.topology, hc_topology_names);
    numbers.channel_contention = true;
    numbers.speed = 1;
    hc_engine_options options = {
        .machine = numbers, .nodes = machine.rows * machine.columns, .time_limit = HC_TIME_LIMIT};
    if (numbers.topology != HC_HYPERCUBE) {
        options.shape = (hc_shape){machine.rows, machine.columns};
    }
    return options;
}

static void on_reply(void *context, const hc_record *reply, const void *payload)
{
    player *self = context;
    node *it = &self->nodes[reply->node];
    if (reply->kind == HC_RESUME) {
        it->running = true;
        it->clock = reply->time;
        it->horizon = reply->value;
    } else if (reply->kind == HC_COMPLETE) {
        assert_true(reply->time >= it->horizon);
        self->results[reply->ticket].done = reply->time;
        if (reply->payload_bytes) {
            memcpy(&self->results[reply->ticket].match, payload, sizeof(int32_t));
        }
    }
}

static void submit_call(player *self, node *it)
{
    int32_t index = it->next++;
    const reference_call *call = &self->calls[index];
    int32_t data[PLAYER_MOST_BYTES / sizeof(int32_t)] = {index};
    hc_record request = {.kind = call->sends ? HC_SEND : HC_POST,
                         .node = call->node,
                         .time = call->time,
                         .ticket = index,
                         .type = call->type,
                         .peer = call->sends ? call->to : HC_ANY,
                         .peer_pid = HC_ANY,
                         .length = PLAYER_MOST_BYTES,
                         .payload_bytes = call->sends ? (uint32_t)call->bytes : 0};
    assert_true(hc_engine_submit(self->engine, &request, data));
    it->clock = call->time;
    it->horizon = hc_earlier(it->horizon, call->time);
}

/* A node makes some of its calls and pauses; after the last it waits for ever. */
static void run_node(player *self, int32_t address, int32_t calls)
{
    node *it = &self->nodes[address];
    for (; calls && it->next < it->end; calls--) {
        submit_call(self, it);
    }
    hc_record block = {.kind = HC_BLOCK,
                       .node = address,
                       .time = it->clock,
                       .ticket = HC_NO_TICKET,
                       .value = it->next < it->end ? it->clock : HC_NEVER};
    it->running = false;
    assert_true(hc_engine_submit(self->engine, &block, NULL));
}

void player_play(const hc_engine_options *options, const reference_call *calls, int count,
                 hc_random *random, reference_result *results)
{
    player self = {.calls = calls, .results = results};
    for (int i = 0; i < count; i++) {
        node *it = &self.nodes[calls[i].node];
        it->next = it->end ? it->next : i;
        it->end = i + 1;
        results[i] = (reference_result){REFERENCE_NEVER, 0};
    }
    self.engine =
        hc_engine_create(options, (hc_engine_client){.context = &self, .reply = on_reply});
    hc_engine_start(self.engine, HC_ANY, "", 1);
    while (hc_engine_advance(self.engine) == HC_GOING) {
        for (int32_t address = 0; address < options->nodes; address++) {
            if (self.nodes[address].running && player_draw(random, 3) == 0) {
                run_node(&self, address, 1 + player_draw(random, 4));
            }
        }
    }
    hc_engine_destroy(self.engine);
}
