#include "apps/nxrun/explore/recorder.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxrun/explore/outcome.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/random.h"
#include "kernels/gossip/gossip.h"

enum {
    MOST_MATCHES = 10000000,
    KEPT_OUTPUT_BYTES = 1 << 20
};

typedef struct {
    char *start;
    size_t bytes;
    size_t capacity;
} text;

typedef struct {
    hc_executable *program;
    uint32_t site;
    uint32_t place;
    uint64_t line;
} known_site;

struct nxrun_recorder {
    nxrun_match *matches;
    size_t count;
    bool times_gossip; /* the gossip library has measured the machine */
    void *sites;       /* a tsearch tree */
    text all;          /* the outcome's */
    struct {
        hc_executable *program;
        uint64_t hash;
        text output;
    } nodes[HC_HOST + 1];
};

static void append(text *self, const char *more, size_t bytes)
{
    if (self->bytes + bytes >= self->capacity) {
        self->capacity = 2 * (self->bytes + bytes) + 1;
        self->start = hc_reallocate(self->start, self->capacity, 1);
    }
    if (bytes) {
        memcpy(self->start + self->bytes, more, bytes);
    }
    self->bytes += bytes;
}

static nxrun_excerpt keep(nxrun_recorder *self, const char *start, size_t bytes)
{
    nxrun_excerpt kept = {self->all.bytes, bytes};
    append(&self->all, start, bytes);
    append(&self->all, "", 1);
    return kept;
}

static uint64_t mix_bytes(uint64_t hash, const char *start, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        hash = hc_random_mix(hash, (unsigned char)start[i]);
    }
    return hash;
}

static int compare_sites(const void *first, const void *second)
{
    const known_site *one = first;
    const known_site *other = second;
    return one->site != other->site
               ? NXRUN_ORDER(one->site, other->site)
               : NXRUN_ORDER((uintptr_t)one->program, (uintptr_t)other->program);
}

/* The compiler may copy a call, and timing choose the copy. So calls are known by their lines. */
static const known_site *site_of(nxrun_recorder *self, const hc_record *request)
{
    known_site wanted = {.program = self->nodes[request->node].program, .site = request->site};
    known_site **found = tfind(&wanted, &self->sites, compare_sites);
    if (found) {
        return *found;
    }
    char *place = hc_executable_place(wanted.program, wanted.site);
    wanted.place = (uint32_t)keep(self, place, strlen(place)).offset;
    wanted.line = *place ? mix_bytes(0, place, strlen(place)) : wanted.site;
    free(place);
    known_site *added = memcpy(hc_allocate(1, sizeof wanted), &wanted, sizeof wanted);
    tsearch(added, &self->sites, compare_sites);
    return added;
}

/* Once the gossip library has timed its messages, it chooses by the clock how to send the rest.
 * They are then no more the program's than those of a global operation are. */
static bool is_programs_own(nxrun_recorder *self, int32_t type)
{
    int32_t ordinary = hc_is_force_type(type) ? type - HC_FIRST_FORCE_TYPE : type;
    self->times_gossip |= type == GOSSIP_LAST_TYPE;
    return type < HC_FIRST_SYSTEM_TYPE &&
           !(self->times_gossip && ordinary >= GOSSIP_FIRST_TYPE && ordinary <= GOSSIP_LAST_TYPE);
}

static void on_received(void *context, const hc_message *message, hc_time now)
{
    nxrun_recorder *self = context;
    const hc_record *send = &message->send->record;
    const hc_record *post = &message->receive->record;
    if (!is_programs_own(self, send->type)) {
        return;
    }
    if (self->count == MOST_MATCHES) {
        fprintf(stderr,
                "nxrun: --explore can compare %d receives; shorten the run, as by "
                "--time-limit\n",
                MOST_MATCHES);
        _exit(HC_STATUS_BAD_INPUT);
    }
    self->matches = hc_grow(self->matches, self->count, sizeof *self->matches);
    const known_site *site = site_of(self, post);
    self->matches[self->count++] = (nxrun_match){.posted = post->time,
                                                 .completed = now,
                                                 .line = site->line,
                                                 .rank = message->serial,
                                                 .place = site->place,
                                                 .node = post->node,
                                                 .sender = send->node,
                                                 .type = send->type};
}

static void on_start(void *context, const hc_record *start, hc_executable *program)
{
    ((nxrun_recorder *)context)->nodes[start->node].program = program;
}

static void on_request(void *context, const hc_record *request, const char *payload)
{
    nxrun_recorder *self = context;
    if (request->kind == HC_OUTPUT) {
        uint64_t *hash = &self->nodes[request->node].hash;
        text *output = &self->nodes[request->node].output;
        *hash = mix_bytes(*hash, payload, request->payload_bytes);
        append(output, payload, output->bytes < KEPT_OUTPUT_BYTES ? request->payload_bytes : 0);
    }
}

nxrun_recorder *nxrun_recorder_create(hc_run_config *options)
{
    nxrun_recorder *self = hc_allocate(1, sizeof *self);
    options->observer = (hc_run_observer){.messages = {.context = self, .received = on_received},
                                          .started = on_start,
                                          .heard = on_request};
    return self;
}

static int compare_streams(const nxrun_match *one, const nxrun_match *other)
{
    if (one->node != other->node) {
        return NXRUN_ORDER(one->node, other->node);
    }
    return one->sender != other->sender ? NXRUN_ORDER(one->sender, other->sender)
                                        : NXRUN_ORDER(one->type, other->type);
}

static int compare_sending(const void *first, const void *second)
{
    const nxrun_match *one = first;
    const nxrun_match *other = second;
    int order = compare_streams(one, other);
    return order ? order : NXRUN_ORDER(one->rank, other->rank);
}

static int compare_posting(const void *first, const void *second)
{
    const nxrun_match *one = first;
    const nxrun_match *other = second;
    int order = nxrun_match_compare_lines(one, other);
    return order ? order : NXRUN_ORDER(one->posted, other->posted);
}

/* Until now a rank is a serial number, which other traffic of the sender would change. */
static void sort_matches(nxrun_match *matches, size_t count)
{
    qsort(matches, count, sizeof *matches, compare_sending);
    for (size_t i = 0; i < count; i++) {
        bool follows = i > 0 && compare_streams(&matches[i - 1], &matches[i]) == 0;
        matches[i].rank = follows ? matches[i - 1].rank + 1 : 0;
    }
    qsort(matches, count, sizeof *matches, compare_posting);
}

static uint64_t deadlock_of(nxrun_recorder *self, const hc_result *result)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < result->row_count && result->outcome == HC_DEADLOCKED; i++) {
        const hc_account *account = &result->rows[i].account;
        if (account->started && account->ending == HC_UNFINISHED) {
            hash = hc_random_mix(hash + (uint64_t)result->rows[i].address,
                                 site_of(self, &account->block)->line);
        }
    }
    return hash;
}

void nxrun_recorder_write(nxrun_recorder *self, const hc_result *result, const char *report,
                          FILE *stream)
{
    nxrun_outcome *outcome = hc_allocate(1, sizeof *outcome);
    outcome->status = result->status;
    outcome->end = result->end;
    outcome->messages = result->total.messages_sent;
    outcome->deadlock = deadlock_of(self, result);
    outcome->report = keep(self, report, strlen(report));
    for (int32_t address = 0; address <= HC_HOST; address++) {
        const text *output = &self->nodes[address].output;
        outcome->outputs[address] =
            (nxrun_output){self->nodes[address].hash, keep(self, output->start, output->bytes)};
    }
    outcome->match_count = self->count;
    outcome->bytes = sizeof *outcome + self->count * sizeof *self->matches + self->all.bytes;
    fwrite(outcome, sizeof *outcome, 1, stream);
    if (self->count) {
        sort_matches(self->matches, self->count);
        fwrite(self->matches, sizeof *self->matches, self->count, stream);
    }
    fwrite(self->all.start, 1, self->all.bytes, stream);
}
