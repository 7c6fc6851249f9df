/* What a folder of papers/ gives to `nxlab replay`: its runs, its claims and its figures.
 * docs/papers.md has a whole example.
 *
 * A paper keeps its options and results in a structure of its own, the study. The driver makes
 * that from `defaults`, and passes it to the parser and to every function here. Each draw of
 * --uncertainty has a study of its own, copied after the parser has run, and options of its own. */
#ifndef LAB_PAPER_H
#define LAB_PAPER_H

#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/page.h"
#include "apps/nxlab/replay/claims.h"
#include "hypercube/support/memory.h"

/* Runs that can be made together. A round may use the results of those before it. */
typedef struct {
    const char *label; /* of the progress bar */
    void (*add)(void *study, const lab_options *options, lab_jobs *jobs);
    bool nominal_only; /* no claim, figure or column `seconds` needs it, so draws leave it out */
} lab_round;

/* A part of the page, in this order; any member may be null. Its table, with the heading, goes to
 * the terminal too. Under --uncertainty its figures get bands, and its column `seconds` an
 * interval. */
typedef struct {
    const char *heading;
    const char *note;
    void (*draw)(const void *study, lab_page *page);
    lab_table *(*tabulate)(const void *study);
    const char *name;      /* of the table's CSV file */
    const char *legend;    /* under the table, on the terminal only */
    const lab_term *terms; /* the table's columns, explained on the page */
} lab_section;

typedef struct {
    const char *name; /* these three place it in the menu, where low positions come first */
    const char *summary;
    int position;

    struct argp argp;     /* its own options, and its help */
    unsigned without;     /* the shared options that it does not take, such as LAB_SEED */
    const char *machine;  /* the default, if not ipsc860 */
    const void *defaults; /* or null for all zero */
    size_t study_bytes;

    const lab_round *rounds;      /* ends with {0} */
    void (*collect)(void *study); /* after each round; may be null */
    void (*claim)(const void *study, lab_claims *claims);

    const char *title;
    const char *source;                         /* where the claims are from; may be null */
    const char *method;                         /* follows the summary; may be null */
    const char *(*describe)(const void *study); /* opens the terminal's text too; may be null */
    lab_section claims;                         /* the heading and note of the first section */
    bool claims_first;                          /* on the terminal too, where they come last */
    const lab_section *sections;                /* ends with {0} */

    /* For scripts that read its times from --csv: the name of that table, and the claim that covers
     * each of its rows. --csv then has those rows, each with its claim. */
    const char *csv;
    size_t (*claim_of)(const lab_table *times, size_t row);
} lab_paper;

/* Puts a paper in the menu before main starts, so that no list names it. */
#define LAB_REGISTER_PAPER(paper)                                                                  \
    __attribute__((constructor)) static void register_paper(void)                                  \
    {                                                                                              \
        lab_paper_register(&(paper));                                                              \
    }
void lab_paper_register(const lab_paper *paper);

/* A figure that a run printed. Ends nxlab if the run failed. */
double lab_measured(const lab_job *job, const char *key);

#endif
