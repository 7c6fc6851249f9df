/* The switches that the Paragon took out of an application's command line, as in `./prog -sz 8`. */
#ifndef HC_SWITCHES_H
#define HC_SWITCHES_H

#include <stdint.h>

#include "hypercube/model/shape.h"
#include "hypercube/support/error.h"

/* Each node takes its ptype from this variable, if it is set. */
#define HC_PTYPE_VARIABLE "NXCUBE_PTYPE"

typedef struct {
    int32_t nodes;
    int32_t columns; /* 0 where only a count is given */
} hc_size;

/* Zeros stand for what is not given. */
typedef struct {
    hc_size size;   /* -sz, -nd */
    int32_t ptype;  /* -pt */
    const char *on; /* -on */
} hc_switches;

/* Notes the switches among `words`, which end with a null, and closes up the rest in place. */
bool hc_switches_take(hc_switches *self, char **words, hc_error *error);

/* Reads a count, or rows and columns with one of `separators` between them. */
bool hc_size_parse(const char *text, const char *separators, hc_size *size, hc_error *error);

/* Reads "16x32". The error follows the name of an option. */
bool hc_shape_parse(const char *text, hc_shape *shape, hc_error *error);

/* Marks in `listed` the nodes of a list such as "0,2..4,7..n", where n is the last of `nodes`. */
bool hc_node_list_parse(const char *text, int32_t nodes, bool *listed, hc_error *error);

#endif
