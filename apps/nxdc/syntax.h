/* A .dc file as the parser leaves it: lists that point into the tokens, in the file's order.
 * A range of tokens excludes its `end`. */
#ifndef NXDC_SYNTAX_H
#define NXDC_SYNTAX_H

#include "apps/nxdc/declaration.h"

enum {
    NXDC_MAX_NODES = 256,
    NXDC_MAX_LABELS = 256,    /* in a node */
    NXDC_MAX_ELEMENTS = 65536 /* of a label */
};

typedef struct nxdc_label {
    struct nxdc_label *next;
    int number;
    nxdc_token *name;
    nxdc_token *node_name; /* null for a condition */
    nxdc_token *size;      /* its '[', or null */
} nxdc_label;

/* One label, index or range of a when-block's list. */
typedef struct nxdc_condition {
    struct nxdc_condition *next;
    int block;
    nxdc_token *name;
    nxdc_token *first; /* null for the whole label */
    nxdc_token *dash;  /* the same as `end` for a single index */
    nxdc_token *end;
} nxdc_condition;

/* A when-block, or a declaration of locals. */
typedef struct nxdc_part {
    struct nxdc_part *next;
    nxdc_token *first;
    nxdc_token *last; /* the '{' of a block, the ';' of a declaration */
} nxdc_part;

/* An array whose length comes from the input. */
typedef struct nxdc_array {
    struct nxdc_array *next;
    nxdc_token *name; /* its '[' is next */
} nxdc_array;

typedef struct nxdc_node {
    struct nxdc_node *next;
    int number;
    nxdc_token *keyword;
    const char *name;
    bool is_main;
    nxdc_token *in; /* the '{' of each section, or null */
    nxdc_token *out;
    nxdc_token *init;
    nxdc_array *in_arrays;
    nxdc_array *out_arrays;
    nxdc_label *labels;
    nxdc_part *locals;
    nxdc_part *whens;
    nxdc_condition *conditions;
    int label_count;
    int when_count;
    bool types_written;
} nxdc_node;

typedef struct nxdc_readonly {
    struct nxdc_readonly *next;
    nxdc_token *keyword; /* null if it is read-only by its type */
    nxdc_specifiers specifiers;
    nxdc_declarator declarator;
} nxdc_readonly;

/* A declaration, a function or a node. */
typedef struct nxdc_item {
    struct nxdc_item *next;
    nxdc_token *first;
    nxdc_token *end;
    nxdc_node *node;
    nxdc_token *function; /* its name, if this defines one outside the system's headers */
} nxdc_item;

/* A variable or function of the file, and what the nodes do with it, themselves or by calls. */
typedef struct nxdc_global {
    const nxdc_item *definition; /* of a function */
    bool has_value;              /* an initializer, which every processor gets */
    bool is_reached[2];          /* from the other nodes, and from main */
    struct nxdc_global *next_to_visit;
    const nxdc_token *set_by_main;
    const nxdc_token *read_by_others;
    bool is_set_by_others;
} nxdc_global;

typedef struct {
    nxdc_item *items;
    nxdc_node *nodes;
    nxdc_node *main;
    nxdc_readonly *readonly; /* variables only */
} nxdc_syntax;

/* Reads the whole file, and gives replacements to the tokens that are not plain C. */
nxdc_syntax nxdc_parse_file(nxdc_source *source);

/* Reads the sections of the definition that starts at `keyword`, but not their statements. */
nxdc_node *nxdc_parse_node(nxdc_source *source, nxdc_token *keyword);

/* Reads a node's locals and statements, once the whole file's names are known. */
void nxdc_parse_bodies(nxdc_source *source, const nxdc_node *node);

/* Reads a C function's statements, only to mark its uses of globals and to refuse ours. */
void nxdc_parse_function(nxdc_source *source, const nxdc_item *item);

/* Warns of a plain global that main sets and other nodes only read, and of a read-only variable
 * that a function changes for them. The blocks and functions must have been read. */
void nxdc_check_sharing(nxdc_source *source, const nxdc_syntax *syntax);

/* Whether this use of a variable assigns to it, or to an element or member of it. */
bool nxdc_is_changed(nxdc_token *name);

/* Null if the list has none of that name. */
const nxdc_array *nxdc_find_array(const nxdc_array *arrays, const nxdc_token *name);

/* Null if the node has no such label. */
const nxdc_label *nxdc_find_label(const nxdc_node *node, const nxdc_token *name);

/* The same, but fails. `has_index` must not be true of a plain label. */
const nxdc_label *nxdc_use_label(nxdc_source *source, const nxdc_node *node, const nxdc_token *name,
                                 bool has_index);

#endif
