#include <string.h>

#include "hypercube/engine/state.h"
#include "hypercube/support/memory.h"

void hc_act_input(hc_engine *self, hc_request *request, hc_time now)
{
    size_t bytes = 0;
    const char *text = self->client.read_input(self->client.context, request->record.node,
                                               (size_t)request->record.length, &bytes);
    hc_record answer = {.time = now, .length = (int32_t)bytes, .payload_bytes = (uint32_t)bytes};
    hc_nodes_complete(self, request, &answer, text);
}

void hc_act_seek(hc_engine *self, hc_request *request, hc_time now)
{
    const hc_record *seek = &request->record;
    int64_t position = self->client.seek_input(self->client.context, seek->value, seek->type);
    hc_nodes_complete(self, request, &(hc_record){.time = now, .value = position}, NULL);
}

void hc_act_turn(hc_engine *self, hc_request *request, hc_time now)
{
    hc_nodes_complete(self, request, &(hc_record){.time = now}, NULL);
}

static void on_disk_done(void *owner, hc_event *event, hc_time now)
{
    hc_request *request = HC_OWNER(event, hc_request, event);
    hc_act_turn(owner, request, now);
    hc_request_release(owner, request);
}

/* The file system serves one transfer at a time, at its best rate. */
void hc_act_disk(hc_engine *self, hc_request *request, hc_time now)
{
    hc_time duration = hc_earlier(hc_later(request->record.value, 0), HC_TIME_LIMIT);
    self->disk_free = hc_earlier(hc_later(self->disk_free, now) + duration, HC_NEVER);
    hc_request_defer(self, request, on_disk_done, self->disk_free);
}

static hc_counter *counter_named(hc_engine *self, const char *name)
{
    for (size_t i = 0; i < self->counter_count; i++) {
        if (strcmp(self->counters[i].name, name) == 0) {
            return &self->counters[i];
        }
    }
    self->counters = hc_reallocate(self->counters, self->counter_count + 1, sizeof(hc_counter));
    self->counters[self->counter_count] = (hc_counter){.name = hc_format("%s", name)};
    return &self->counters[self->counter_count++];
}

void hc_act_count(hc_engine *self, hc_request *request, hc_time now)
{
    hc_counter *counter = counter_named(self, request->payload);
    hc_record answer = {.time = now, .value = counter->value};
    uint64_t base = request->record.flags & HC_REPLACE ? 0 : (uint64_t)counter->value;
    counter->value = (int64_t)(base + (uint64_t)request->record.value);
    hc_nodes_complete(self, request, &answer, NULL);
}
