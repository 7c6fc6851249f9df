/* The options that experiments share. */
#ifndef LAB_OPTIONS_H
#define LAB_OPTIONS_H

#include <argp.h>
#include <stdbool.h>
#include <stdint.h>

#include "apps/nxlab/frame/list.h"
#include "hypercube/model/shape.h"
#include "hypercube/profile/draw.h"

/* Which of them a command takes. */
enum {
    LAB_MACHINE = 1, /* -m */
    LAB_SET = 2,
    LAB_CSV = 4,
    LAB_OUT = 8, /* --out DIR; the folder is made at once, so that a bad one fails early */
    LAB_SEED = 16,
    LAB_JOBS = 32,
    LAB_ALL_OPTIONS = 63,
    LAB_UNCERTAINTY = 64, /* these two are not among those */
    LAB_SHAPE = 128
};

enum {
    LAB_MAX_SETTINGS = 128
};

/* A default seed, for a command that disturbs nothing unless it is given one. */
#define LAB_NO_SEED (-1)

/* Start from {0}, or set `machine` and `seed` for other defaults than ipsc860 and 1. */
typedef struct {
    const char *machine;
    bool machine_given;
    const char *settings[LAB_MAX_SETTINGS];
    size_t setting_count;
    hc_shape shape;  /* or 0 by 0 */
    bool csv;        /* standard output gets one CSV table and nothing else */
    const char *out; /* or null */
    int64_t seed;
    bool seed_given;
    size_t jobs;         /* how many runs at once */
    char *command;       /* as typed */
    hc_profile *profile; /* `machine` with the settings, in the draw */
    hc_draw draw;        /* the nominal one; its count is 0 without --uncertainty */
    char **essence; /* the words of the command that can change a result; the others are null */
} lab_options;

/* Parses a command line. `own` has the command's other options, its operands and its help; its
 * parser, if any, finds `input` in state->input. Bad usage ends nxlab with status 2. */
void lab_options_parse(lab_options *self, unsigned which, const struct argp *own, void *input,
                       int argc, char **argv);

/* The same options in another draw of the set. They last until nxlab ends. */
const lab_options *lab_options_in_draw(const lab_options *self, int32_t number);

/* Any machine with the user's settings, in the draw, for the caller to destroy. Refuses a bad one.
 */
hc_profile *lab_options_load(const lab_options *self, const char *machine);

/* For a command's parser. Each refuses a bad `text`, naming the option, such as "--nodes".
 * The first replaces `*list`, which starts as {0} or as an earlier result. */
void lab_option_list(lab_list *list, const char *option, const char *text, int64_t least,
                     int64_t most);
int64_t lab_option_integer(const char *option, const char *text, int64_t least, int64_t most);
double lab_option_real(const char *option, const char *text, double least, double most);
hc_shape lab_option_shape(const char *option, const char *text);

/* A time with its unit, or a number of seconds. */
double lab_option_seconds(const char *option, const char *text);

/* The next word of a list, as lab_list_next_word. */
void lab_option_word(const char *option, const char **rest, char word[LAB_MAX_WORD]);

/* The index of `text` in `choices`, which ends with null. */
int lab_option_choice(const char *option, const char *text, const char *const *choices);

#endif
