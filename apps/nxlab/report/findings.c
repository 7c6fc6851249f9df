/* Each finding is a share of the critical path, so each is time that the run could lose. */
#include "apps/nxlab/report/findings.h"

#include <assert.h>
#include <stdlib.h>

#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/report/waits.h"
#include "apps/nxlab/report/words.h"
#include "hypercube/support/memory.h"

static const double LEAST_PERCENT = 3;

/* Work is uneven when it is this many times the mean. */
static const double UNEVEN = 1.25;

/* Activities that make one finding. */
typedef struct {
    hc_activity first;
    hc_activity last;
    const char *subject; /* unless `explain` gives another */
    const char *others;  /* the subject of what is left, if `explain` narrows it */
    const char *lead;    /* comes before the name of the costliest call; null to name none */
    const char *advice;  /* ends the detail, unless the run failed */
    /* Optional. It may open `detail`, and may narrow `subject` and `time` to one culprit. */
    void (*explain)(const lab_tally *tally, lab_finding *finding);
} topic;

/* A run that hung or failed needs mending, and not tuning. */
static bool takes_advice(const lab_tally *tally)
{
    return tally->trace->status == 0;
}

/* On the path, of all but `excluded`. */
static int32_t hardest_worker(const lab_tally *tally, int32_t excluded)
{
    int32_t hardest = excluded == 0;
    for (int32_t address = 0; address <= HC_HOST; address++) {
        if (address != excluded && lab_tally_work(tally->nodes[address].on_path) >
                                       lab_tally_work(tally->nodes[hardest].on_path)) {
            hardest = address;
        }
    }
    return hardest;
}

/* A node may compute far more than the others and yet be off the path. */
static char *describe_sharing(const lab_tally *tally, double on_nodes)
{
    int32_t nodes = tally->trace->nodes;
    int32_t busiest = 0;
    for (int32_t node = 1; node < nodes; node++) {
        if (lab_tally_work(tally->nodes[node].spent) >
            lab_tally_work(tally->nodes[busiest].spent)) {
            busiest = node;
        }
    }
    double own = lab_tally_work(tally->nodes[busiest].spent);
    double others = (on_nodes - own) / (nodes - 1);
    if (own <= UNEVEN * others) {
        return hc_format("The nodes share it evenly. ");
    }
    return hc_format("Node %d computes for %.0f%% of the run and the others for %.0f%% on average, "
                     "but the end waits little for it. ",
                     busiest, lab_tally_percent(tally, own), lab_tally_percent(tally, others));
}

static void explain_computing(const lab_tally *tally, lab_finding *finding)
{
    int32_t nodes = tally->trace->nodes;
    int32_t hardest = hardest_worker(tally, HC_ANY);
    double own = lab_tally_work(tally->nodes[hardest].spent);
    double own_on_path = lab_tally_work(tally->nodes[hardest].on_path);
    double on_path = lab_tally_work(tally->total.on_path);
    double on_nodes =
        lab_tally_work(tally->total.spent) - lab_tally_work(tally->nodes[HC_HOST].spent);
    double others = hardest == HC_HOST ? on_nodes / nodes
                    : nodes > 1        ? (on_nodes - own) / (nodes - 1)
                                       : on_nodes;
    if (own > UNEVEN * others && 2 * own_on_path > on_path) {
        finding->time = own_on_path;
        finding->runner_up = lab_node_name(hardest_worker(tally, hardest));
        finding->subject = lab_node_name(hardest);
        lab_append(&finding->subject, " computing");
        finding->detail =
            hc_format("The other nodes compute for %.0f%% of the run on average%s. ",
                      lab_tally_percent(tally, others),
                      takes_advice(tally) ? ", so sharing out its work would help" : "");
    } else if (on_path > UNEVEN * on_nodes / nodes) {
        finding->detail = hc_format("A node computes for only %.0f%% of the run on average, so the "
                                    "nodes are taking turns. ",
                                    lab_tally_percent(tally, on_nodes / nodes));
    } else if (nodes > 1) {
        finding->detail = describe_sharing(tally, on_nodes);
    }
}

static void explain_circuits(const lab_tally *tally, lab_finding *finding)
{
    char *messages = lab_count_text(tally->path_messages, "message");
    char *bytes = lab_count_text(tally->path_bytes / tally->path_messages, "byte");
    finding->subject = hc_format("messages %s", lab_activity_name(tally->trace, HC_IS_IN_CIRCUIT));
    finding->detail = hc_format("The path has %s, of %s on average. ", messages, bytes);
    free(bytes);
    free(messages);
}

static void explain_flight(const lab_tally *tally, lab_finding *finding)
{
    if (!tally->path_has_handshakes) {
        finding->subject = hc_format("the set-up, hops and latency of messages");
    } else if (takes_advice(tally)) {
        finding->detail = hc_format("A long message needs no handshake if it has a force type. ");
    }
}

static void explain_start(const lab_tally *tally, lab_finding *finding)
{
    (void)tally;
    finding->detail = hc_format("The chain that ends the run begins there.");
}

static int32_t worst_channel(const lab_tally *tally, int32_t excluded)
{
    int32_t worst = excluded == 0;
    for (int32_t channel = 0; channel < HC_CHANNELS; channel++) {
        if (channel != excluded &&
            tally->channels[channel].on_path > tally->channels[worst].on_path) {
            worst = channel;
        }
    }
    return worst;
}

static void explain_blocking(const lab_tally *tally, lab_finding *finding)
{
    int32_t worst = worst_channel(tally, HC_ANY);
    const lab_channel_use *use = &tally->channels[worst];
    char *name = lab_channel_name(tally->trace, worst);
    char *messages = lab_count_text(use->messages, "message");
    bool is_shared = tally->trace->shares_links && hc_channel_step(worst).channel != HC_PORT_OUT;
    if (2 * use->on_path > tally->total.on_path[HC_IS_BLOCKED]) {
        finding->time = use->on_path;
        finding->runner_up = lab_channel_name(tally->trace, worst_channel(tally, worst));
        finding->subject = hc_format("%s %s", is_shared ? "lost by sharing" : "waiting for", name);
        finding->detail = hc_format("It carries %s, and is busy for %.0f%% of the run. ", messages,
                                    lab_tally_percent(tally, use->busy));
    } else {
        finding->subject =
            tally->trace->shares_links ? hc_format("lost by sharing channels and ports") : NULL;
        finding->detail = hc_format("The worst is %s, with %.1f%%. ", name,
                                    lab_tally_percent(tally, use->on_path));
    }
    if (use->user_count) {
        char *users = lab_users_text(use);
        lab_append(&finding->detail, "Its traffic is %s. ", users);
        free(users);
    }
    free(messages);
    free(name);
}

static const topic TOPICS[] = {
    {HC_IS_COMPUTING, HC_IS_HANDLING, "computing", "other nodes computing",
     "The largest part comes before", "", explain_computing},
    {HC_IS_SENDING, HC_IS_RECEIVING, "NX's own work of sending and receiving", NULL,
     "The largest part is in", " Fewer, longer messages would cost less.", NULL},
    {HC_IS_IN_SYSTEM, HC_IS_IN_SYSTEM, "the system's work on files and on programs", NULL,
     "The largest part is in", "", NULL},
    {HC_IS_POLLING, HC_IS_POLLING, "polling", NULL, "The largest part is in", "", NULL},
    {HC_IS_IDLE, HC_IS_IDLE, "waiting for a node's program to start", NULL, NULL, "",
     explain_start},
    {HC_IS_IN_CIRCUIT, HC_IS_IN_CIRCUIT, NULL, NULL, "The largest part is sent by", "",
     explain_circuits},
    {HC_IS_IN_FLIGHT, HC_IS_IN_FLIGHT, "the handshakes, hops and latency of messages", NULL,
     "The largest part is sent by", "", explain_flight},
    {HC_IS_BLOCKED, HC_IS_BLOCKED, "waiting for channels and ports that are taken",
     "lost at other channels and ports", "What waits longest is sent by", "", explain_blocking},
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

static void add(lab_findings *self, lab_finding finding)
{
    size_t place = self->count++;
    for (; place > 0 && self->all[place - 1].time < finding.time; place--) {
        self->all[place] = self->all[place - 1];
    }
    self->all[place] = finding;
}

static void add_topic(lab_findings *self, const lab_tally *tally, const topic *about)
{
    double time = lab_tally_sum(tally->total.on_path, about->first, about->last);
    lab_finding finding = {.time = time, .activity = about->first};
    if (time == 0) {
        return;
    }
    if (about->explain) {
        about->explain(tally, &finding);
    }
    if (!finding.subject) {
        finding.subject = hc_format("%s", about->subject);
    }
    if (about->lead) {
        lab_append(&finding.detail, "%s %s.", about->lead, costliest_call(tally, about));
    }
    lab_append(&finding.detail, "%s", takes_advice(tally) ? about->advice : "");
    if (finding.time < time) {
        add(self, (lab_finding){
                      time - finding.time, about->first, hc_format("%s", about->others),
                      .detail = hc_format("The largest part is that of %s.", finding.runner_up)});
    }
    free(finding.runner_up);
    finding.runner_up = NULL;
    add(self, finding);
}

/* Returns the time spent on loading. */
static double add_waits(lab_findings *self, const lab_tally *tally)
{
    static const char *const SUBJECTS[] = {
        [LAB_WAIT_LOADING] = "loading programs onto the nodes",
        [LAB_WAIT_CUT_SHORT] = "a wait that had not ended when the run did",
        [LAB_WAIT_EVENT] = "waiting for a scripted event, or until killed",
        [LAB_WAIT_ENDINGS] = "waiting for news of programs' ends",
        [LAB_WAIT_ASLEEP] = "sleep",
        [LAB_WAIT_OTHER] = "waiting for the disks, or for another service"};
    lab_wait waits[LAB_WAIT_CAUSES];
    lab_waits_sort(tally, waits);
    for (int cause = 0; cause < LAB_WAIT_CAUSES; cause++) {
        if (waits[cause].time > 0) {
            char *node = lab_node_name(waits[cause].longest->address);
            add(self,
                (lab_finding){
                    waits[cause].time, HC_IS_WAITING, hc_format("%s", SUBJECTS[cause]),
                    hc_format(
                        "%sThe longest is that of %s, in %s.",
                        cause == LAB_WAIT_LOADING
                            ? "Each load takes the profile's load_time, whatever the program. "
                            : "",
                        node, lab_call_name(tally->trace, waits[cause].longest->call)),
                    .runner_up = NULL});
            free(node);
        }
    }
    return waits[LAB_WAIT_LOADING].time;
}

/* Makes one finding of those that take less than `least`. */
static void gather_small(lab_findings *self, double least)
{
    size_t kept = 0;
    while (kept < self->count && self->all[kept].time >= least) {
        kept++;
    }
    if (self->count - kept < 2) {
        return;
    }
    lab_finding rest = {.activity = HC_IS_WAITING, .subject = hc_format("everything else")};
    for (size_t i = kept; i < self->count; i++) {
        char *time = lab_time_text(self->all[i].time);
        lab_append(&rest.detail, "%s%s (%s)%s", i == kept ? "That is " : "; ", self->all[i].subject,
                   time, i + 1 == self->count ? "." : "");
        rest.time += self->all[i].time;
        free(time);
        free(self->all[i].subject);
        free(self->all[i].detail);
    }
    self->all[kept] = rest;
    self->count = kept + 1;
}

/* Shares are rounded down, and then those that lost most go up until the sum is 100%. */
static void share_out(lab_findings *self, double whole, int decimals)
{
    int units = decimals ? 1000 : 100;
    int given[LAB_MAX_FINDINGS] = {0};
    double lost[LAB_MAX_FINDINGS] = {0};
    int left = units;
    for (size_t i = 0; i < self->count; i++) {
        given[i] = (int)(units * self->all[i].time / whole);
        lost[i] = units * self->all[i].time / whole - given[i];
        left -= given[i];
    }
    assert(whole == 0 || (size_t)abs(left) <= self->count); /* or some time has no finding */
    for (; left > 0 && self->count; left--) {
        size_t most = 0;
        for (size_t i = 0; i < self->count; i++) {
            most = lost[i] > lost[most] ? i : most;
        }
        given[most]++;
        lost[most]--;
    }
    for (size_t i = 0; i < self->count; i++) {
        snprintf(self->all[i].share, sizeof self->all[i].share, "%.*f%%", decimals,
                 100.0 * given[i] / units);
    }
}

/* Loading can dwarf the rest, which is still what its user can change. */
static void set_against_rest(lab_findings *self, double rest)
{
    for (lab_finding *it = self->all + 1; it < self->all + self->count; it++) {
        char *time = lab_time_text(it->time);
        char *detail = hc_format("It takes %s, or %.0f%% of the time apart from loading. %s", time,
                                 100 * it->time / rest, it->detail);
        free(it->detail);
        it->detail = detail;
        free(time);
    }
}

lab_findings lab_findings_make(const lab_tally *tally)
{
    lab_findings self = {0};
    for (size_t i = 0; i < sizeof TOPICS / sizeof *TOPICS; i++) {
        add_topic(&self, tally, &TOPICS[i]);
    }
    double whole = (double)tally->trace->end;
    double loading = add_waits(&self, tally);
    bool is_dwarfed = 2 * loading > whole;
    gather_small(&self, LEAST_PERCENT / 100 * (is_dwarfed ? whole - loading : whole));
    share_out(&self, whole, is_dwarfed);
    if (is_dwarfed) {
        set_against_rest(&self, whole - loading);
    }
    return self;
}

void lab_findings_release(lab_findings *self)
{
    for (size_t i = 0; i < self->count; i++) {
        free(self->all[i].subject);
        free(self->all[i].detail);
    }
    self->count = 0;
}
