/* A preprocessed file as tokens, with what each name means and where each token came from.
 *
 * The source owns all that is made while translating it. An error is reported and then leaves
 * through `failure`, so the parser has no error paths of its own. */
#ifndef NXDC_SOURCE_H
#define NXDC_SOURCE_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>

enum {
    NXDC_MAX_NESTING = 256 /* of brackets, and of statements */
};

typedef enum {
    NXDC_ORDINARY,
    NXDC_TYPE,          /* a typedef name */
    NXDC_READONLY_TYPE, /* one whose variables are read-only */
    NXDC_READONLY,
    NXDC_GLOBAL,  /* any other variable of the file, or a function */
    NXDC_LASTING, /* a node's local */
    NXDC_LABEL,   /* of a subcomputation */
    /* The keywords that declarations are made of: */
    NXDC_BASIC_TYPE,
    NXDC_TAG,       /* struct, union, enum */
    NXDC_TYPEOF,    /* a type in parentheses follows */
    NXDC_ATTRIBUTE, /* something else in parentheses follows */
    NXDC_QUALIFIER,
    NXDC_STORAGE /* of what lives outside an instance: typedef, static, extern */
} nxdc_meaning;

/* One for each spelling. */
typedef struct {
    const char *name;
    nxdc_meaning meaning;           /* in the scope being read */
    struct nxdc_node *node;         /* the node of this name */
    struct nxdc_node *generated_by; /* the node whose _IN, _OUT or _NODE type this is */
    struct nxdc_readonly *readonly;
    struct nxdc_global *global;
    bool is_input_array; /* some input has an array of varying size with this name */
} nxdc_symbol;

/* What the latest line marker said. The name is spelt as between a C string's quotes. */
typedef struct {
    const char *name;
    bool is_system;
} nxdc_file;

typedef struct nxdc_token {
    const char *text;
    int length; /* 0 for the token that ends the file */
    int line;
    int column; /* from 0 */
    const nxdc_file *file;
    nxdc_symbol *symbol;        /* null unless it is a name or a keyword */
    struct nxdc_token *partner; /* brackets always have one */
    const char *replacement;    /* if not null, written in its stead */
    bool is_global; /* in a block or function, it names a variable or function of the file */
} nxdc_token;

typedef struct {
    const char *text;
    nxdc_token *tokens; /* in one array, so the next is at + 1; the last is there three times */
    size_t token_count;
    void *symbols;
    void **owned; /* from nxdc_allocate and nxdc_format */
    size_t owned_count;
    FILE *diagnostics;
    jmp_buf failure;
} nxdc_source;

/* Splits `text`, which ends at its first null, into tokens. It follows the preprocessor's line
 * markers, and pairs brackets. */
void nxdc_lex(nxdc_source *source);

/* Frees what `self` owns. */
void nxdc_source_free(nxdc_source *self);

/* Zeroed memory, and strings, that last as long as the source. */
void *nxdc_allocate(nxdc_source *self, size_t bytes);
__attribute__((format(printf, 2, 3))) char *nxdc_format(nxdc_source *self, const char *format, ...);

nxdc_symbol *nxdc_intern(nxdc_source *self, const char *name, int length);

__attribute__((format(printf, 3, 4))) _Noreturn void
nxdc_fail(nxdc_source *self, const nxdc_token *at, const char *format, ...);
__attribute__((format(printf, 3, 4))) void nxdc_warn(nxdc_source *self, const nxdc_token *at,
                                                     const char *format, ...);

bool nxdc_is(const nxdc_token *token, const char *text);

/* `texts` are separated by spaces. */
bool nxdc_is_any(const nxdc_token *token, const char *texts);

bool nxdc_means(const nxdc_token *token, nxdc_meaning meaning);

/* A word, but none of the keywords above. */
bool nxdc_is_name(const nxdc_token *token);

/* A closing bracket, or the end of the file. */
bool nxdc_is_closer(const nxdc_token *token);

/* The next token, or the one after the partner of an opening bracket. */
nxdc_token *nxdc_over(nxdc_token *token);

/* The first of `texts` from here on, outside brackets; failing that, the closer of this level. */
nxdc_token *nxdc_find(nxdc_token *token, const char *texts);

/* Returns the next token if this one is `text`, and otherwise fails. `context` ends the message. */
nxdc_token *nxdc_expect(nxdc_source *self, nxdc_token *token, const char *text,
                        const char *context);

#endif
