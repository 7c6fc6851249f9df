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
    const char *claim;  /* continues "38% of the run is", unless `explain` gives another */
    const char *lead;   /* comes before the name of the costliest call; null to name none */
    const char *advice; /* ends the detail */
    /* Optional. It may open `detail`, and may narrow `claim` and `percent` to one culprit. */
    void (*explain)(const lab_tally *tally, lab_finding *finding);
} topic;

static void explain_computing(const lab_tally *tally, lab_finding *finding)
{
    int32_t nodes = tally->trace->nodes;
    int32_t hardest = 0;
    for (int32_t address = 0; address <= HC_HOST; address++) {
        if (lab_tally_work(tally->nodes[address].on_path) >
            lab_tally_work(tally->nodes[hardest].on_path)) {
            hardest = address;
        }
    }
    double own = lab_tally_work(tally->nodes[hardest].spent);
    double own_on_path = lab_tally_work(tally->nodes[hardest].on_path);
    double on_path = lab_tally_work(tally->total.on_path);
    double on_nodes =
        lab_tally_work(tally->total.spent) - lab_tally_work(tally->nodes[HC_HOST].spent);
    double others = hardest == HC_HOST ? on_nodes / nodes
                    : nodes > 1        ? (on_nodes - own) / (nodes - 1)
                                       : on_nodes;
    if (own > UNEVEN * others && 2 * own_on_path > on_path) {
        finding->percent = lab_tally_percent(tally, own_on_path);
        finding->claim = lab_node_name(hardest);
        lab_append(&finding->claim, " computing");
        finding->detail = hc_format("The other nodes compute for %.0f%% of the run on average, so "
                                    "sharing out its work would help. ",
                                    lab_tally_percent(tally, others));
    } else if (on_path > UNEVEN * on_nodes / nodes) {
        finding->detail = hc_format("A node computes for only %.0f%% of the run on average, so the "
                                    "nodes are taking turns. ",
                                    lab_tally_percent(tally, on_nodes / nodes));
    } else if (nodes > 1) {
        finding->detail = hc_format("The nodes share it evenly. ");
    }
}

static void explain_circuits(const lab_tally *tally, lab_finding *finding)
{
    char *messages = lab_count_text(tally->path_messages, "message");
    char *bytes = lab_count_text(tally->path_bytes / tally->path_messages, "byte");
    finding->claim = hc_format("messages %s", lab_activity_name(tally->trace, HC_IS_IN_CIRCUIT));
    finding->detail = hc_format("The path has %s, of %s on average. ", messages, bytes);
    free(bytes);
    free(messages);
}

static void explain_flight(const lab_tally *tally, lab_finding *finding)
{
    if (tally->path_has_handshakes) {
        finding->detail = hc_format("A long message needs no handshake if it has a force type. ");
    } else {
        finding->claim = hc_format("the set-up, hops and latency of messages");
    }
}

static void explain_blocking(const lab_tally *tally, lab_finding *finding)
{
    int32_t worst = 0;
    for (int32_t channel = 0; channel < HC_CHANNELS; channel++) {
        worst = tally->channels[channel].on_path > tally->channels[worst].on_path ? channel : worst;
    }
    const lab_channel_use *use = &tally->channels[worst];
    char *name = lab_channel_name(tally->trace, worst);
    char *messages = lab_count_text(use->messages, "message");
    bool is_shared = tally->trace->shares_links && hc_channel_step(worst).channel != HC_PORT_OUT;
    if (2 * use->on_path > tally->total.on_path[HC_IS_BLOCKED]) {
        finding->percent = lab_tally_percent(tally, use->on_path);
        finding->claim = hc_format("%s %s", is_shared ? "lost by sharing" : "waiting for", name);
        finding->detail = hc_format("It carries %s, and is busy for %.0f%% of the run. ", messages,
                                    lab_tally_percent(tally, use->busy));
    } else {
        finding->claim =
            tally->trace->shares_links ? hc_format("lost by sharing channels and ports") : NULL;
        finding->detail = hc_format("The worst is %s, with %.1f%%. ", name,
                                    lab_tally_percent(tally, use->on_path));
    }
    free(messages);
    free(name);
}

static const topic TOPICS[] = {
    {HC_IS_COMPUTING, HC_IS_HANDLING, "computing", "The largest part comes before", "",
     explain_computing},
    {HC_IS_SENDING, HC_IS_RECEIVING, "NX's own work of sending and receiving",
     "The largest part is in", " Fewer, longer messages would cost less.", NULL},
    {HC_IS_IN_SYSTEM, HC_IS_IN_SYSTEM, "the system's work on files and on programs",
     "The largest part is in", "", NULL},
    {HC_IS_POLLING, HC_IS_POLLING, "polling", "The largest part is in", "", NULL},
    {HC_IS_WAITING, HC_IS_WAITING, "waiting that no message ended",
     "That is loading, sleep, the disks, or a wait that the run's end cut short. "
     "The largest part is in",
     "", NULL},
    {HC_IS_IDLE, HC_IS_IDLE, "waiting for a program to start, or for a scripted event", NULL,
     "The chain that ends the run begins there.", NULL},
    {HC_IS_IN_CIRCUIT, HC_IS_IN_CIRCUIT, NULL, "The largest part is sent by", "", explain_circuits},
    {HC_IS_IN_FLIGHT, HC_IS_IN_FLIGHT, "the handshakes, hops and latency of messages",
     "The largest part is sent by", "", explain_flight},
    {HC_IS_BLOCKED, HC_IS_BLOCKED, "waiting for channels and ports that are taken",
     "What waits longest is sent by", "", explain_blocking},
};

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
    if (about->explain) {
        about->explain(tally, &finding);
    }
    char *narrowed = finding.claim;
    finding.claim =
        hc_format("%.0f%% of the run is %s.", finding.percent, narrowed ? narrowed : about->claim);
    free(narrowed);
    if (about->lead) {
        lab_append(&finding.detail, "%s %s.", about->lead, costliest_call(tally, about));
    }
    lab_append(&finding.detail, "%s", about->advice);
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
    add_remark(&self, tally->in_earlier_shapes, "crossed the machine in an earlier shape",
               "The channels shown are those of the last shape, so these count only at ports.");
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
