/* nxlab replay jacobi */
#include <inttypes.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/papers/jacobi/study.h"
#include "kernels/matrix/matrix.h"

enum {
    ORDERS_KEY = 'o' << 8,
    NODES_KEY = 'n',
    LEAST_ORDER = 8
};

static const char METHOD[] =
    "Every figure comes from whole runs of the program jacobi on seeded random matrices. The "
    "paper's plots are not at hand, so the claims are those of its text. Communication is the time "
    "in "
    "which a node is not computing.";

static const char READINGS_NOTE[] =
    "The paper gives 3.2 us for a word of 4 bytes, which is 0.8 us a byte and under half of the "
    "link's rate. Read as 8 bytes it is 0.4 us a byte, which the ipsc860 profile uses. Dashed "
    "curves, and claims marked with a beta, have twice the profile's value.";

static void parse_list(lab_list *list, const char *option, const char *text, int64_t least,
                       int64_t most)
{
    lab_option_list(list, option, text, least, most);
    lab_list_sort(list);
    if (list->count > MAX_POINTS) {
        lab_refuse("%s has %zu values; give at most %d", option, list->count, MAX_POINTS);
    }
}

static void check_cubes(const lab_list *nodes)
{
    for (size_t i = 0; i < nodes->count; i++) {
        if ((nodes->values[i] & (nodes->values[i] - 1)) != 0) {
            lab_refuse("--nodes has %" PRId64 "; the paper's gossip needs powers of two",
                       nodes->values[i]);
        }
    }
    if (nodes->values[nodes->count - 1] == 1) {
        lab_refuse("--nodes has only 1; add a cube that communicates");
    }
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    jacobi_study *self = state->input;
    if (key == ORDERS_KEY) {
        parse_list(&self->orders, "--orders", argument, LEAST_ORDER, MATRIX_MAX_ORDER);
    } else if (key == NODES_KEY) {
        parse_list(&self->cubes, "--nodes", argument, 1, HC_MAX_NODES);
        check_cubes(&self->cubes);
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_option OPTIONS[] = {
    {"orders", ORDERS_KEY, "LIST", 0, "Matrix orders (default 64,128,192,256,384,512)", 0},
    {"nodes", NODES_KEY, "LIST", 0, "Cube sizes, powers of two (default 1..32)", 0},
    {0}};

static const jacobi_study DEFAULTS = {.orders = {6, {64, 128, 192, 256, 384, 512}},
                                      .cubes = {6, {1, 2, 4, 8, 16, 32}}};

static const lab_paper PAPER = {
    .name = "jacobi",
    .summary = "Pourzandi and Tourancheau: gossip overlapped with rotations",
    .position = 10,
    .argp = {OPTIONS, parse_option,
             .doc = "Reruns Figures 7 to 11 of Pourzandi and Tourancheau (1994), and judges the "
                    "claims in their text."},
    .defaults = &DEFAULTS,
    .study_bytes = sizeof DEFAULTS,
    .rounds = lab_jacobi_rounds,
    .collect = lab_jacobi_collect,
    .claim = lab_jacobi_claim,
    .title = "Pourzandi and Tourancheau's Jacobi solver, replayed",
    .source = "Pourzandi and Tourancheau, \"A Parallel Performance Study of Jacobi-like Eigenvalue "
              "Solution\", CRPC-TR94442, 1994. Our figures are numbered as theirs are",
    .method = METHOD,
    .claims = {"Claims", .note = READINGS_NOTE},
    .claims_first = true,
    .sections = lab_jacobi_sections};
LAB_REGISTER_PAPER(PAPER)
