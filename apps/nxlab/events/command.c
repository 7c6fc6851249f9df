/* nxlab events: a fault script in which owners come and go and nodes fail. */

#include "apps/nxlab/commands.h"
#include "apps/nxlab/events/absences.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/options.h"
#include "hypercube/profile/units.h"

enum {
    KEY_DURATION = 0x100,
    KEY_IDLE,
    KEY_VISIT,
    KEY_MTBF,
    KEY_REPAIR,
    MOST_EVENTS = 900000, /* on average, so that a script stays within nxrun's million */
    VISITS_IN_DURATION = 50
};

static const struct argp_option OPTIONS[] = {
    {"nodes", 'n', "N", 0, "Nodes in the cube; node 0, the server, is spared (default 9)", 0},
    {"duration", KEY_DURATION, "TIME", 0, "After this every node is available (default 60s)", 0},
    {"idle", KEY_IDLE, "SHARE", 0, "How much of the time owners leave a node alone (default 83%)",
     0},
    {"visit", KEY_VISIT, "TIME", 0, "How long an owner stays (default a 50th of the duration)", 0},
    {"mtbf", KEY_MTBF, "TIME", 0,
     "Mean time between failures, over all nodes; 0 for none (default 2.78h)", 0},
    {"repair", KEY_REPAIR, "TIME", 0, "How long a failed node is down (default as --visit)", 0},
    {0}};

static double read_span(const char *option, const char *text)
{
    double seconds = lab_option_seconds(option, text);
    if (seconds == 0) {
        lab_refuse("%s: '%s' is no time at all; give one such as 10s", option, text);
    }
    return seconds;
}

static double read_share(const char *text)
{
    double share;
    hc_error error;
    if (!hc_parse_ratio(text, &share, &error) || share <= 0 || share > 1) {
        lab_refuse("--idle: '%s' is not a share above 0 and up to 1; write 0.83 or 83%%", text);
    }
    return share;
}

static error_t parse(int key, char *text, struct argp_state *state)
{
    lab_owners *owners = state->input;
    switch (key) {
    case 'n':
        owners->nodes = (int32_t)lab_option_integer("--nodes", text, 2, HC_MAX_NODES);
        return 0;
    case KEY_DURATION:
        owners->seconds = read_span("--duration", text);
        return 0;
    case KEY_IDLE:
        owners->idle_share = read_share(text);
        return 0;
    case KEY_VISIT:
        owners->visit_seconds = read_span("--visit", text);
        return 0;
    case KEY_MTBF:
        owners->mtbf_seconds = lab_option_seconds("--mtbf", text);
        return 0;
    case KEY_REPAIR:
        owners->repair_seconds = read_span("--repair", text);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

int lab_events(int argc, char **argv)
{
    static const struct argp ARGP = {
        .options = OPTIONS,
        .parser = parse,
        .doc = "Prints a script for nxrun --faults, in which owners reclaim their nodes and nodes "
               "fail. Times are means, and take a unit, as in 250ms or 2h."};
    lab_owners owners = {.nodes = 9,
                         .seconds = 60,
                         .idle_share = LAB_MARS_IDLE_SHARE,
                         .mtbf_seconds = LAB_MARS_MTBF_SECONDS};
    lab_options options = {0};
    lab_options_parse(&options, LAB_SEED, &ARGP, &owners, argc, argv);
    owners.seed = (uint64_t)options.seed;
    if (owners.visit_seconds == 0) {
        owners.visit_seconds = owners.seconds / VISITS_IN_DURATION;
    }
    if (owners.repair_seconds == 0) {
        owners.repair_seconds = owners.visit_seconds;
    }
    if (lab_owners_expected_events(&owners) > MOST_EVENTS) {
        lab_refuse("that would be about %.3g events, and the most is %d; shorten --duration, or "
                   "lengthen --visit or --mtbf",
                   lab_owners_expected_events(&owners), MOST_EVENTS);
    }

    lab_absences absences = {0};
    lab_absences_draw(&absences, &owners);
    printf("# nxlab events --nodes %d --duration %.10g --idle %.10g --visit %.10g --mtbf %.10g "
           "--repair %.10g --seed %lld\n",
           owners.nodes, owners.seconds, owners.idle_share, owners.visit_seconds,
           owners.mtbf_seconds, owners.repair_seconds, (long long)options.seed);
    lab_absences_write(&absences, stdout);
    return 0;
}
