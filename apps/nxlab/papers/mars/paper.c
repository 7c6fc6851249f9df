/* nxlab replay mars: block Gauss-Jordan inversion on nodes that come and go. */
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/papers/mars/study.h"
#include "kernels/matrix/matrix.h"

enum {
    KEY_ORDER = 0x100,
    KEY_WORKERS,
    KEY_BLOCKS,
    LEAST_ORDER = 32
};

static const struct argp_option OPTIONS[] = {
    {"order", KEY_ORDER, "N", 0, "Order of the matrix (default 1024)", 0},
    {"workers", KEY_WORKERS, "N", 0, "Nodes beside the server (default 8)", 0},
    {"blocks", KEY_BLOCKS, "LIST", 0, "Block sizes (default: from a 32nd to a 4th of the order)",
     0},
    {0}};

static error_t parse(int key, char *text, struct argp_state *state)
{
    mars_study *study = state->input;
    switch (key) {
    case KEY_ORDER:
        study->order = (int)lab_option_integer("--order", text, LEAST_ORDER, MATRIX_MAX_ORDER);
        return 0;
    case KEY_WORKERS:
        study->workers = (int)lab_option_integer("--workers", text, 2, HC_MAX_NODES - 1);
        return 0;
    case KEY_BLOCKS:
        lab_option_list(&study->blocks, "--blocks", text, 1, MATRIX_MAX_ORDER);
        if (study->blocks.count > MOST_BLOCKS) {
            lab_refuse("--blocks: '%s' has more than %d sizes", text, MOST_BLOCKS);
        }
        lab_list_sort(&study->blocks);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const lab_paper PAPER = {
    .name = "mars",
    .summary = "adaptive, fault-tolerant Gauss-Jordan inversion",
    .position = 40,
    .argp = {OPTIONS, parse,
             .doc = "Measures the bundled invert: its efficiency against block size, its scaling "
                    "with nodes, and the cost of adapting. It runs on ideal, ipsc860 and lan, "
                    "unless -m names one machine."},
    .defaults = &(const mars_study){.order = 1024, .workers = 8},
    .study_bytes = sizeof(mars_study),
    .rounds = lab_mars_rounds,
    .claim = lab_mars_claim,
    .title = "MARS: adaptive Gauss-Jordan inversion",
    .source = "\"Parallel adaptive computing on meta-systems including NOWs\", Parallel Computing "
              "26 (2000)",
    .claims = {"Claims",
               .note = "Only the paper's opening text was to hand, which "
                       "gives no figures, and its workstations are not among the machines here."},
    .sections = lab_mars_sections};
LAB_REGISTER_PAPER(PAPER)
