/* The experiments of Pourzandi and Tourancheau (1994), and what they measured. */
#ifndef LAB_JACOBI_STUDY_H
#define LAB_JACOBI_STUDY_H

#include "apps/nxlab/replay/paper.h"

/* The paper's three parallel versions. */
enum {
    OVERLAP,
    NO_OVERLAP,
    GCOLX,
    VERSIONS
};

enum {
    MAX_POINTS = 32,
    READINGS = 2,
    IDEAS = 9,
    ALL_PORTS_IDEA = 6, /* with the paper's gossip; the next has the rotated one */
    CAUSES = 3,
    THRESHOLDS = 4,

    /* What the paper ran on, and what it says of overlapping there. Gains are in percent. */
    PAPER_ORDER = 512,
    PAPER_NODES = 32,
    PAPER_BREAK_EVEN_ORDER = 120,
    PAPER_GAIN = 6,
    PAPER_COMMUNICATION_GAIN = 35
};

/* One run of the program `jacobi`, made once however many figures need it. */
typedef struct jacobi_run {
    int order;
    int nodes;
    const char *switches;
    const char *setting; /* one more --set, or "" */
    lab_job *job;
    struct jacobi_run *next;

    double seconds;               /* of the sweeps */
    double communication_seconds; /* the part in which a node is not computing, on average */
    int sweeps;
    double *sweep_rotations;
    double *sweep_seconds;
} jacobi_run;

/* One order on one cube. */
typedef struct {
    int order;
    int nodes;
    const jacobi_run *sequential;
    const jacobi_run *versions[VERSIONS];
    const jacobi_run *performed_only; /* overlapped; only for orders that are powers of two */
} jacobi_point;

typedef struct {
    jacobi_point points[MAX_POINTS];
    size_t count;
} jacobi_curve;

/* The paper gives 3.2 us for a word, which it says has 4 bytes; the link's rate says 8. */
typedef struct {
    double beta_us;
    const char *setting;
    jacobi_curve by_order; /* on the largest cube */
    jacobi_curve by_nodes; /* at the largest order */
} jacobi_reading;

typedef struct {
    lab_list orders; /* both ascend */
    lab_list cubes;
    const lab_options *options;
    lab_jobs *jobs;
    jacobi_run *runs;

    jacobi_reading readings[READINGS]; /* the profile's beta, and twice that */
    const jacobi_point *largest;       /* in the first reading */
    const jacobi_point *figure_11;     /* the point of that figure, or else the largest */

    /* What the paper left as future work, at the largest point. The first is its own version. */
    struct {
        const char *name;
        const jacobi_run *run;
    } ideas[IDEAS];

    /* One parameter, fitted to give communication the share that the paper's two gains imply. */
    struct {
        const char *setting;
        jacobi_point smallest; /* no gcolx in either */
        jacobi_point largest;
    } causes[CAUSES];

    /* The paper does not give its threshold, so several are tried at the point of Figure 11. */
    struct {
        double value;
        jacobi_point point; /* the overlapped version, and performed_only */
    } thresholds[THRESHOLDS];
} jacobi_study;

/* runs.c */
extern const lab_round lab_jacobi_rounds[];
void lab_jacobi_collect(void *study);

/* measures.c. Gains are what a version saves over the one without overlap, in percent: of all its
 * time, and of its communication. */
typedef double jacobi_measure(const jacobi_point *point, int version);
jacobi_measure lab_jacobi_speed_up, lab_jacobi_efficiency;
jacobi_measure lab_jacobi_gain, lab_jacobi_communication_gain;
double lab_jacobi_saved_percent(const jacobi_run *base, const jacobi_run *better);
const jacobi_point *lab_jacobi_last(const jacobi_curve *curve);

/* After how many sweeps it pays for good to send only the rotations performed: as the paper
 * expects, and as measured, where INFINITY means never. */
int lab_jacobi_expected_sweeps(int order);
double lab_jacobi_sweeps_before_paying(const jacobi_point *point);

/* claims.c, figures.c and tables.c */
void lab_jacobi_claim(const void *data, lab_claims *claims);
void lab_jacobi_draw_paper(const void *data, lab_page *page);
void lab_jacobi_draw_ideas(const void *data, lab_page *page);
extern const lab_section lab_jacobi_sections[];

#endif
