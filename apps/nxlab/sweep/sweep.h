/* `nxlab sweep`: a user's program on every node count and every variant.
 *
 * A variant is one value of each --vary. Variants are numbered with the last --vary changing
 * fastest. Bad input ends nxlab. */
#ifndef LAB_SWEEP_H
#define LAB_SWEEP_H

#include "apps/nxlab/frame/options.h"

enum {
    LAB_SWEEP_MAX_KNOBS = 4
};

typedef enum {
    LAB_SWEEP_PLACEHOLDER, /* {KEY} in the program's arguments */
    LAB_SWEEP_OPTION,      /* --KEY VALUE, put before them */
    LAB_SWEEP_MACHINE,     /* the whole profile, in place of -m */
    LAB_SWEEP_SHAPE,       /* in place of --shape */
    LAB_SWEEP_PROFILE_KEY
} lab_sweep_target;

/* What one --vary changes. */
typedef struct {
    char *key;
    const char *name;        /* the key without its dashes */
    const char *placeholder; /* the key in braces */
    lab_sweep_target target;
    char **values;
    size_t count;
} lab_sweep_knob;

typedef struct {
    double seconds; /* virtual */
    double value;   /* what is compared: the seconds, or what the program printed */
    double messages;
    char *failure; /* or null */
} lab_sweep_run;

/* A row of --against. One that fits several variants is repeated. */
typedef struct {
    size_t variant;
    int64_t nodes;
    double value;
} lab_sweep_measurement;

typedef struct {
    lab_options options;
    lab_list nodes; /* ascending */
    lab_sweep_knob knobs[LAB_SWEEP_MAX_KNOBS];
    size_t knob_count;
    const lab_sweep_knob *machines; /* the knob that varies the machine, or null */
    size_t variant_count;
    int32_t most_nodes; /* that fit every shape; 0 if none is given */
    char **words;       /* the program and its arguments, then null */
    const char *label;  /* of a printed value, or null */
    bool is_rate;       /* more is faster */

    lab_sweep_measurement *measurements;
    size_t measurement_count;
    bool measured_speed_ups; /* rather than values */

    /* All node counts for the first variant, then for the next; then all that for each draw. */
    lab_sweep_run *runs;
} lab_sweep_plan;

/* Makes a knob of each KEY=LIST, and refuses a {KEY} that none fills. The program's words and the
 * options must be in place. */
void lab_sweep_vary(lab_sweep_plan *self, const char *const *assignments, size_t count);

/* The value that a variant has for a knob. */
const char *lab_sweep_setting(const lab_sweep_plan *self, size_t variant, size_t knob);

/* A word of the program's, with the variant's values and the node count in its placeholders. */
char *lab_sweep_fill(const lab_sweep_plan *self, size_t variant, int64_t nodes, const char *word);

/* Reads --against. Call it after lab_sweep_vary. */
void lab_sweep_read_measurements(lab_sweep_plan *self, const char *path);

/* The mean of the measurements at one point, or NAN. */
double lab_sweep_measured(const lab_sweep_plan *self, size_t variant, int64_t nodes);

/* Prints the table, and writes the page if one is wanted. */
void lab_sweep_show(const lab_sweep_plan *self);

#endif
