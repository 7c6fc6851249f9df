/* The experiments of Pourzandi and Tourancheau (1994), and the runs that they need. */
#ifndef LAB_JACOBI_STUDY_H
#define LAB_JACOBI_STUDY_H

#include "apps/nxlab/papers/jacobi/runs.h"

/* The paper's three parallel versions. */
enum {
    LAB_JACOBI_OVERLAP,
    LAB_JACOBI_NO_OVERLAP,
    LAB_JACOBI_GCOLX,
    LAB_JACOBI_VERSIONS
};

enum {
    LAB_JACOBI_MAX_POINTS = 32,
    LAB_JACOBI_READINGS = 2,
    LAB_JACOBI_IDEAS = 9,
    LAB_JACOBI_CAUSES = 3,
    LAB_JACOBI_THRESHOLDS = 4,
    LAB_JACOBI_TEXT_BYTES = 128,

    /* What the paper ran on, and what it says of overlapping there. Gains are in percent. */
    LAB_JACOBI_PAPER_ORDER = 512,
    LAB_JACOBI_PAPER_NODES = 32,
    LAB_JACOBI_PAPER_BREAK_EVEN_ORDER = 120,
    LAB_JACOBI_PAPER_GAIN = 6,
    LAB_JACOBI_PAPER_COMMUNICATION_GAIN = 35
};

/* One order on one cube. */
typedef struct {
    const lab_jacobi_run *sequential;
    const lab_jacobi_run *versions[LAB_JACOBI_VERSIONS];
    const lab_jacobi_run *performed_only; /* overlapped; only for orders that are powers of two */
} lab_jacobi_point;

typedef struct {
    lab_jacobi_point points[LAB_JACOBI_MAX_POINTS];
    size_t count;
} lab_jacobi_curve;

/* The paper gives 3.2 us for a word, which it says has 4 bytes; the link's rate says 8. */
typedef struct {
    double beta_us;
    char setting[LAB_JACOBI_TEXT_BYTES];
    lab_jacobi_curve by_order; /* on the largest cube */
    lab_jacobi_curve by_nodes; /* at the largest order */
} lab_jacobi_reading;

/* Something that the paper left as future work, at the largest order on the largest cube. */
typedef struct {
    const char *name;
    char switches[LAB_JACOBI_TEXT_BYTES];
    const lab_jacobi_run *run;
} lab_jacobi_idea;

/* One parameter, fitted so that communication has the share that the paper's two gains imply. */
typedef struct {
    char setting[LAB_JACOBI_TEXT_BYTES];
    lab_jacobi_point smallest; /* no gcolx in either */
    lab_jacobi_point largest;
} lab_jacobi_cause;

/* The paper does not give its threshold, so several are tried at the point of its Figure 11. */
typedef struct {
    double value;
    char switches[2][LAB_JACOBI_TEXT_BYTES];
    lab_jacobi_point point; /* the overlapped version, and performed_only */
} lab_jacobi_threshold;

typedef struct {
    lab_jacobi_runs runs;
    int64_t order; /* the largest of each */
    int64_t nodes;
    lab_jacobi_reading readings[LAB_JACOBI_READINGS]; /* the profile's beta, and twice that */
    lab_jacobi_idea ideas[LAB_JACOBI_IDEAS];          /* the first is the overlapped version */
    const lab_jacobi_run *all_ports_overlap;          /* two of those */
    const lab_jacobi_run *all_ports_rotated;
    lab_jacobi_cause causes[LAB_JACOBI_CAUSES];
    lab_jacobi_threshold thresholds[LAB_JACOBI_THRESHOLDS];
} lab_jacobi_study;

/* Makes every run. The lists ascend, and hold at most LAB_JACOBI_MAX_POINTS. `self` must not be
 * moved afterwards; lab_jacobi_runs_release frees what it holds. */
void lab_jacobi_study_run(lab_jacobi_study *self, const lab_options *options,
                          const lab_list *orders, const lab_list *nodes);

/* The paper expects sending only the rotations performed to pay after this many sweeps. */
int lab_jacobi_expected_sweeps(int64_t order);

/* How many sweeps pass before it does pay for good; all of them if it never does. */
int lab_jacobi_sweeps_before_paying(const lab_jacobi_point *point);

/* The point of the paper's Figure 11, or else the largest. */
const lab_jacobi_point *lab_jacobi_figure_11(const lab_jacobi_study *study);

const lab_jacobi_point *lab_jacobi_last(const lab_jacobi_curve *curve);
const lab_jacobi_case *lab_jacobi_where(const lab_jacobi_point *point);
double lab_jacobi_speed_up(const lab_jacobi_point *point, int version);
double lab_jacobi_efficiency(const lab_jacobi_point *point, int version);

/* Of the overlapped version on the other, in percent. */
double lab_jacobi_overlap_gain(const lab_jacobi_point *point);
double lab_jacobi_overlap_communication_gain(const lab_jacobi_point *point);

#endif
