/* Times when nodes are away: drawn at random, written as a fault script, and added up. */
#ifndef LAB_ABSENCES_H
#define LAB_ABSENCES_H

#include <stdio.h>

#include "hypercube/model/faults.h"
#include "hypercube/model/machine.h"

/* The node becomes available at `end`. Times are in seconds. */
typedef struct {
    int32_t node;
    hc_node_event_kind cause;
    double start;
    double end;
} lab_absence;

/* Start with all zero. One node's absences never overlap. */
typedef struct {
    lab_absence *items;
    size_t count;
} lab_absences;

/* What the authors of MARS measured on their network. */
#define LAB_MARS_IDLE_SHARE 0.83
#define LAB_MARS_MTBF_SECONDS (2.78 * 3600)

/* How the owners of nodes 1 and up behave. Every span of time is drawn exponentially. */
typedef struct {
    int32_t nodes;
    double seconds;        /* at the end, every node that is away comes back */
    double idle_share;     /* of the time that a node is not down; above 0 */
    double visit_seconds;  /* how long an owner stays, on average */
    double mtbf_seconds;   /* between failures of any node; 0 for none */
    double repair_seconds; /* on average */
    uint64_t seed;
} lab_owners;

void lab_absences_add(lab_absences *self, lab_absence absence);

/* No fewer than the events that the owners will cause, on average. */
double lab_owners_expected_events(const lab_owners *owners);

void lab_absences_draw(lab_absences *self, const lab_owners *owners);

/* In order of time. The caller checks the stream for errors. */
void lab_absences_write(const lab_absences *self, FILE *stream);

/* The time lost between two moments, each node's weighted by its speed. */
double lab_absences_cost(const lab_absences *self, const hc_machine *machine, double start,
                         double end);

#endif
