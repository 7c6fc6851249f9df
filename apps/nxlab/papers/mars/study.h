/* The runs of `invert` that replay MARS, and the quantities that follow from them. */
#ifndef LAB_MARS_STUDY_H
#define LAB_MARS_STUDY_H

#include "apps/nxlab/events/absences.h"
#include "apps/nxlab/replay/paper.h"

enum {
    MACHINES = 3,
    MOST_BLOCKS = 16,
    SCALES = 6, /* 1, 2, 4 ... workers */
    EVENTS = 10
};

enum {
    RECLAIMS,
    CRASHES,
    OWNERS,
    SCENARIOS
};

typedef struct {
    const char *given; /* its name or file */
    hc_profile *profile;
    const char *name;
    const lab_job *alone; /* node 0 by itself */
    const lab_job *keeping[MOST_BLOCKS];
    const lab_job *naive[MOST_BLOCKS];
    const lab_job *best; /* the quickest of `keeping`; the runs below use its block */
    int block;
    const lab_job *scaled[SCALES];
    lab_absences absences[SCENARIOS];
    const lab_job *disturbed[SCENARIOS];
    const lab_job *logged[OWNERS]; /* the same again, with every step printed */
} mars_machine;

typedef struct {
    int order;
    int workers;
    lab_list blocks; /* rising */
    mars_machine machines[MACHINES];
    size_t count;
} mars_study;

/* runs.c */
extern const lab_round lab_mars_rounds[];

/* measures.c. Node 0's time alone over the run's, and over what the workers' speeds allow, in
 * percent. */
double lab_mars_efficiency(const mars_machine *self, const lab_job *run);

/* The efficiency at which the server's port would never rest, with this run's traffic. NAN if the
 * port sets no limit. */
double lab_mars_port_bound(const mars_machine *self, const lab_job *run);

/* In percent of the undisturbed run's node time: what the absences took, and what the run needed
 * beyond that. */
double lab_mars_time_lost(const mars_machine *self, int scenario);
double lab_mars_cost_of_adapting(const mars_machine *self, int scenario);

/* claims.c and figures.c */
void lab_mars_claim(const void *data, lab_claims *claims);
extern const lab_section lab_mars_sections[];

#endif
