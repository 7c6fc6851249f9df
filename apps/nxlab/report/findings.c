/* Each finding is a share of the critical path, so each is time that the run could lose. */
#include "apps/nxlab/report/findings.h"

#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/report/words.h"
#include "hypercube/support/memory.h"

static const double LEAST_PERCENT = 3;

/* Work is uneven when it is this many times the mean. */
static const double UNEVEN = 1.25;

/* Activities that make one finding. */
typedef struct {
    hc_activity first;
    hc_activity last;
    /* Sets `claim`, which continues "38% of the run is", and `detail`. It may narrow `percent`. */
    void (*explain)(const lab_tally *tally, const char *call, lab_finding *finding);
} topic;

static double work_of(const double *times)
{
    return lab_tally_sum(times, HC_IS_COMPUTING, HC_IS_HANDLING);
}

static int32_t hardest_worker(const lab_tally *tally)
{
    int32_t found = 0;
    for (int32_t address = 0; address <= HC_HOST; address++) {
        if (work_of(tally->nodes[address].on_path) > work_of(tally->nodes[found].on_path)) {
            found = address;
        }
    }
    return found;
}

static void explain_computing(const lab_tally *tally, const char *call, lab_finding *finding)
{
    int32_t nodes = tally->trace->nodes;
    int32_t address = hardest_worker(tally);
    const lab_account *worker = &tally->nodes[address];
    double on_nodes = work_of(tally->total.spent) - work_of(tally->nodes[HC_HOST].spent);
    double others = address == HC_HOST ? on_nodes / nodes
                    : nodes > 1        ? (on_nodes - work_of(worker->spent)) / (nodes - 1)
                                       : on_nodes;
    if (work_of(worker->spent) > UNEVEN * others &&
        2 * work_of(worker->on_path) > work_of(tally->total.on_path)) {
        char *node = lab_node_name(address);
        finding->percent = lab_tally_percent(tally, work_of(worker->on_path));
        finding->claim = hc_format("%s computing", node);
        finding->detail = hc_format("The other nodes compute for %.0f%% of the run on average, so "
                                    "sharing out its work would help.",
                                    lab_tally_percent(tally, others));
        free(node);
    } else {
        bool is_even = work_of(tally->total.on_path) <= UNEVEN * on_nodes / nodes;
        finding->claim = hc_format("computing");
        finding->detail = is_even ? hc_format("%s", nodes > 1 ? "The nodes share it evenly." : "")
                                  : hc_format("A node computes for only %.0f%% of the run on "
                                              "average, so the nodes are taking turns.",
                                              lab_tally_percent(tally, on_nodes / nodes));
    }
    lab_append(&finding->detail, "%sThe largest part comes before %s.", *finding->detail ? " " : "",
               call);
}

static void explain_software(const lab_tally *tally, const char *call, lab_finding *finding)
{
    (void)tally;
    finding->claim = hc_format("NX's own work of sending and receiving");
    finding->detail =
        hc_format("The largest part is in %s. Fewer, longer messages would cost less.", call);
}

static void explain_system(const lab_tally *tally, const char *call, lab_finding *finding)
{
    (void)tally;
    finding->claim = hc_format("the system's work on files and on the cube");
    finding->detail = hc_format("The largest part is in %s.", call);
}

static void explain_polling(const lab_tally *tally, const char *call, lab_finding *finding)
{
    (void)tally;
    finding->claim = hc_format("polling");
    finding->detail = hc_format("The largest part is in %s.", call);
}

static void explain_waiting(const lab_tally *tally, const char *call, lab_finding *finding)
{
    (void)tally;
    finding->claim = hc_format("waiting that no message ended");
    finding->detail =
        hc_format("That is loading, sleep, the disks, or a wait that the run's end cut short. "
                  "The largest part is in %s.",
                  call);
}

static void explain_idling(const lab_tally *tally, const char *call, lab_finding *finding)
{
    (void)tally;
    (void)call;
    finding->claim = hc_format("waiting for a program to start, or for a scripted event");
    finding->detail = hc_format("The chain that ends the run begins there.");
}

static void explain_circuits(const lab_tally *tally, const char *call, lab_finding *finding)
{
    char *messages = lab_count_text(tally->path_messages, "message");
    char *bytes = lab_count_text(tally->path_bytes / tally->path_messages, "byte");
    finding->claim = hc_format("messages crossing the cube");
    finding->detail =
        hc_format("The path has %s, of %s on average. The largest part is sent by %s.", messages,
                  bytes, call);
    free(bytes);
    free(messages);
}

static void explain_flights(const lab_tally *tally, const char *call, lab_finding *finding)
{
    (void)tally;
    finding->claim = hc_format("the handshakes, hops and latency of messages");
    finding->detail = hc_format("The largest part is sent by %s. A long message needs no handshake "
                                "if it has a force type.",
                                call);
}

static void explain_blocking(const lab_tally *tally, const char *call, lab_finding *finding)
{
    int32_t worst = 0;
    for (int32_t channel = 0; channel < HC_CHANNELS; channel++) {
        worst = tally->channels[channel].on_path > tally->channels[worst].on_path ? channel : worst;
    }
    const lab_channel_use *use = &tally->channels[worst];
    char *name = lab_channel_name(tally->trace, worst);
    char *messages = lab_count_text(use->messages, "message");
    if (2 * use->on_path > tally->total.on_path[HC_IS_BLOCKED]) {
        finding->percent = lab_tally_percent(tally, use->on_path);
        finding->claim = hc_format("waiting for %s", name);
        finding->detail = hc_format("It carries %s, and is busy for %.0f%% of the run.", messages,
                                    lab_tally_percent(tally, use->busy));
    } else {
        finding->claim = hc_format("waiting for channels and ports that are taken");
        finding->detail = hc_format("The worst is %s, with %.1f%%.", name,
                                    lab_tally_percent(tally, use->on_path));
    }
    lab_append(&finding->detail, " What waits longest is sent by %s.", call);
    free(messages);
    free(name);
}

static const topic TOPICS[] = {{HC_IS_COMPUTING, HC_IS_HANDLING, explain_computing},
                               {HC_IS_SENDING, HC_IS_RECEIVING, explain_software},
                               {HC_IS_IN_SYSTEM, HC_IS_IN_SYSTEM, explain_system},
                               {HC_IS_POLLING, HC_IS_POLLING, explain_polling},
                               {HC_IS_WAITING, HC_IS_WAITING, explain_waiting},
                               {HC_IS_IDLE, HC_IS_IDLE, explain_idling},
                               {HC_IS_IN_CIRCUIT, HC_IS_IN_CIRCUIT, explain_circuits},
                               {HC_IS_IN_FLIGHT, HC_IS_IN_FLIGHT, explain_flights},
                               {HC_IS_BLOCKED, HC_IS_BLOCKED, explain_blocking}};

static const char *costliest_call(const lab_tally *tally, const topic *about)
{
    size_t found = 0;
    for (size_t call = 0; call < tally->trace->call_count; call++) {
        if (lab_tally_sum(tally->calls[call].on_path, about->first, about->last) >
            lab_tally_sum(tally->calls[found].on_path, about->first, about->last)) {
            found = call;
        }
    }
    return lab_call_name(tally->trace, found);
}

static void add_topic(lab_findings *self, const lab_tally *tally, const topic *about)
{
    double time = lab_tally_sum(tally->total.on_path, about->first, about->last);
    lab_finding finding = {.percent = lab_tally_percent(tally, time), .activity = about->first};
    if (finding.percent < LEAST_PERCENT) {
        return;
    }
    about->explain(tally, costliest_call(tally, about), &finding);
    char *rest = finding.claim;
    finding.claim = hc_format("%.0f%% of the run is %s.", finding.percent, rest);
    free(rest);
    size_t place = self->count++;
    for (; place > 0 && self->all[place - 1].percent < finding.percent; place--) {
        self->all[place] = self->all[place - 1];
    }
    self->all[place] = finding;
}

static void add_remark(lab_findings *self, double count, const char *fate, const char *detail)
{
    if (count > 0) {
        char *messages = lab_count_text(count, "message");
        self->all[self->count++] = (lab_finding){
            0, HC_IS_WAITING, hc_format("%s %s.", messages, fate), hc_format("%s", detail)};
        free(messages);
    }
}

lab_findings lab_findings_make(const lab_tally *tally)
{
    lab_findings self = {0};
    for (size_t i = 0; i < sizeof TOPICS / sizeof *TOPICS; i++) {
        add_topic(&self, tally, &TOPICS[i]);
    }
    add_remark(
        &self, tally->held, "waited for the receiver",
        "A long message that finds no room in the buffers waits until its receive is posted.");
    add_remark(&self, (double)tally->trace->dropped, "got dropped",
               "The cause is a force type with no receive posted, or a fault script.");
    add_remark(&self, tally->undelivered, "never arrived", "The run ended first.");
    return self;
}

void lab_findings_release(lab_findings *self)
{
    for (size_t i = 0; i < self->count; i++) {
        free(self->all[i].claim);
        free(self->all[i].detail);
    }
    self->count = 0;
}

char *lab_findings_warning(const hc_timeline *trace)
{
    if (trace->status == 0) {
        return NULL;
    }
    bool has_failed = strcmp(trace->outcome, "finished") == 0 ||
                      (strcmp(trace->outcome, "deadlocked") == 0 && trace->status <= 2);
    return hc_format("This run did not end well: %s, with status %d. The report covers it as far "
                     "as it went.",
                     has_failed ? "a node failed" : trace->outcome, trace->status);
}
