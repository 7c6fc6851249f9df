/* What the C that nxdc writes is made of. Programs do not use these names themselves.
 *
 * nxdc puts this header in front of every file, so it brings in nothing but <stddef.h>: a period
 * program may define its own bool or declare malloc its own way. */
#ifndef DC_H
#define DC_H

#include <stddef.h>

/* One running copy of a node. */
typedef struct dc_instance dc_instance;

/* A label of a subcomputation or of a condition. A plain one has one element. */
typedef struct {
    const char *name;
    int node; /* an index into the program's nodes, or DC_CONDITION */
    int count;
    int is_indexed;
} dc_label;

/* Block `block` waits for elements `first` to `last` of `label`. Sorted by block. */
typedef struct {
    int block;
    int label;
    int first;
    int last;
} dc_range;

/* An array whose length comes from the input. It is a pointer in the _IN or _OUT structure. */
typedef struct {
    const char *name;
    size_t offset;
    size_t item_bytes;
} dc_array;

typedef struct {
    const char *name;
    size_t in_bytes;
    size_t out_bytes;
    const dc_label *labels;
    int label_count;
    const dc_range *ranges;
    int range_count;
    const dc_array *arrays;
    int array_count;
    const char *const *places; /* FILE:LINE of each block; init is block 0 */
    int block_count;
    long (*array_length)(const void *in, int array);
    void (*run)(dc_instance *self, int block, void *in, void *out);
} dc_node;

typedef struct {
    const dc_node *nodes;
    int node_count;
    int main_node;
    const struct chare_region *readonly;
    int readonly_count;
} dc_program;

enum {
    DC_CONDITION = -1
};

/* The whole of the program's C main. */
int dc_main(const dc_program *translated, int argc, char **argv);

/* The same, if an input has arrays. `inputs` describes each node's as if it were a result. */
int dc_main_with_inputs(const dc_program *translated, const dc_node *inputs, int argc, char **argv);

/* If `in` is the input of one of the running instance's labels, gives its arrays their sizes. */
void dc_fit_input(const volatile void *in);

/* The main node's command line. */
int dc_argc(void);
char **dc_argv(void);

/* The instance's lasting variables, zeroed at first. */
void *dc_locals(dc_instance *self, size_t bytes);

/* The _NODE structures of a label, whose `in` pointers are ready to be filled. */
void *dc_children(dc_instance *self, int label);

/* The statements. `place` is the FILE:LINE that a mistake is reported at. */
void dc_fire(dc_instance *self, const char *place, int label, long index);
void dc_set(dc_instance *self, const char *place, int label, long index);
void dc_send_result(dc_instance *self);

#endif
