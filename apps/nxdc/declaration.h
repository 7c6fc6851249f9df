/* As much of C's declarations as the translator needs: where their parts lie, and what they name.
 * What is not valid C is passed over, for the C compiler to report. */
#ifndef NXDC_DECLARATION_H
#define NXDC_DECLARATION_H

#include "apps/nxdc/source.h"

/* Ranges of tokens exclude their `end`. */
typedef struct {
    nxdc_token *first;
    nxdc_token *end;
    bool has_storage; /* typedef, static or extern */
    bool is_typedef;
    bool is_const;
    bool is_readonly; /* by its type */
} nxdc_specifiers;

typedef struct {
    nxdc_token *first;
    nxdc_token *name;        /* null if it has none */
    nxdc_token *initializer; /* its '=', or else the same as `end` */
    nxdc_token *end;         /* a comma, a semicolon or a closer */
    bool is_pointer;
    bool is_function;
} nxdc_declarator;

/* Whether a statement that starts here is a declaration. */
bool nxdc_starts_declaration(const nxdc_token *token);

/* Past any attributes. */
nxdc_token *nxdc_after_attributes(nxdc_token *token);

/* Past `struct`, its tag and its body. Likewise for union and enum. */
nxdc_token *nxdc_after_tagged_type(nxdc_token *keyword);

nxdc_specifiers nxdc_read_specifiers(nxdc_token *first);

/* Reads the first declarator if `self` is {0}, or else the next. False when there are no more. */
bool nxdc_next_declarator(nxdc_declarator *self, const nxdc_specifiers *specifiers);

#endif
