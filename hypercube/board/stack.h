/* A stack of a node's own, and the switch from one stack to another. */
#ifndef HC_STACK_H
#define HC_STACK_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    void *pointer; /* where it was left */
    char *base;    /* of the guard below it */
    size_t bytes;  /* with the guard */
    int failure;   /* an errno if there was no room for it, or 0 */
    bool runs_code;
} hc_stack;

/* Prepares to call `entry`, which must not return. */
void hc_stack_init(hc_stack *self, size_t bytes, unsigned colour, void (*entry)(void));
void hc_stack_free(hc_stack *self);

/* Gives back the pages that deeper calls have used. The stack must be the running one. */
void hc_stack_trim(const hc_stack *self);

/* Makes the stack executable. Returns false if the system forbids that. */
bool hc_stack_allow_code(hc_stack *self);

bool hc_stack_guards(const hc_stack *self, const void *address);

/* Leaves the running stack in `*leave`, and goes on where `resume` was left. */
__attribute__((visibility("hidden"))) void hc_stack_switch(void **leave, void *resume);

#endif
