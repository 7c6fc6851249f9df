/* nxlab replay divide-and-conquer */
#include "apps/nxlab/papers/divide/study.h"

static const char METHOD[] =
    "Each profile's speed is fitted to one of the paper's serial times, marked 'fitted'. The "
    "other times are predictions. They use acwn, the balancer of the authors' kernel. "
    "The paper does not give its clique graph or its partition count's base cases, so for "
    "those only speed-ups compare. Two things that it says cannot be tested here: that speed-up "
    "is almost linear on shared memory, and that its own balancer would do better once tuned.";

static const struct argp_option OPTIONS[] = {
    {"quick", 'q', NULL, 0, "Run on 1 and 16 nodes only", 0}, {0}};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    (void)argument;
    if (key != 'q') {
        return ARGP_ERR_UNKNOWN;
    }
    ((divide_study *)state->input)->quick = true;
    return 0;
}

static void add_runs(void *data, const lab_options *options, lab_jobs *jobs)
{
    (void)options;
    divide_study *study = data;
    for (int row = 0; row < ROWS; row++) {
        lab_divide_add_serial(&study->results[row], jobs, &lab_divide_rows[row]);
        for (int size = 0; size < SIZES; size++) {
            if (!study->quick || size == 0 || size == SIXTEEN_NODES) {
                lab_divide_add_size(&study->results[row], jobs, &lab_divide_rows[row], size);
            }
        }
    }
}

static void collect(void *study)
{
    for (int row = 0; row < ROWS; row++) {
        lab_divide_collect(&((divide_study *)study)->results[row]);
    }
}

static const lab_paper PAPER = {
    .name = "divide-and-conquer",
    .summary = "Gursoy and Kale: four tree computations",
    .position = 30,
    .argp = {OPTIONS, parse_option,
             .doc = "Reruns the iPSC/2 and nCUBE/2 rows of Gursoy and Kale's Tables 1 to 4."},
    .without = LAB_MACHINE | LAB_SEED,
    .machine = "ipsc2",
    .study_bytes = sizeof(divide_study),
    .rounds = (const lab_round[]){{"Divide and conquer", .add = add_runs}, {0}},
    .collect = collect,
    .claim = lab_divide_claim,
    .title = "Gursoy and Kale's divide and conquer, replayed",
    .source = "Gursoy and Kale, Tables 1 to 4; each claim and each row names its table",
    .method = METHOD,
    .claims = {.heading = "Claims"},
    .sections = lab_divide_sections,
    .csv = "times",
    .claim_of = lab_divide_claim_of};
LAB_REGISTER_PAPER(PAPER)
