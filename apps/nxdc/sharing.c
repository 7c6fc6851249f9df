/* Finds data that a program takes for shared, though each processor has its own. Such a program is
 * right on one processor, and quietly wrong on more. */
#include "apps/nxdc/syntax.h"

/* A walk through some nodes' blocks, and every function that they can reach. */
typedef struct {
    nxdc_source *source;
    bool is_main;
    nxdc_global *to_visit;
} walk;

bool nxdc_is_changed(nxdc_token *name)
{
    nxdc_token *after = name + 1;
    while (nxdc_is(after, "[") || (nxdc_is_any(after, ". ->") && after[1].symbol)) {
        after = nxdc_is(after, "[") ? nxdc_over(after) : after + 2;
    }
    return nxdc_is_any(name - 1, "++ --") ||
           nxdc_is_any(after, "= ++ -- += -= *= /= %= &= |= ^= <<= >>=");
}

/* As in scanf("%d", &n). */
static bool is_lent(const nxdc_token *name)
{
    return nxdc_is(name - 1, "&") && nxdc_is_any(name - 2, "( , =");
}

static void note_variable(const walk *self, nxdc_token *name, nxdc_global *variable)
{
    if (self->is_main) {
        if (nxdc_is_changed(name) || (is_lent(name) && !variable->has_value)) {
            variable->set_by_main = name;
        }
    } else if (nxdc_is_changed(name) || is_lent(name)) {
        variable->is_set_by_others = true;
    } else {
        variable->read_by_others = name;
    }
}

static void note_use(walk *self, nxdc_token *name)
{
    nxdc_global *global = name->symbol->global;
    if (nxdc_means(name, NXDC_READONLY)) {
        if (!self->is_main && nxdc_is_changed(name)) {
            nxdc_warn(self->source, name,
                      "%s is read-only, but nodes other than main call this; "
                      "the change will reach one processor only",
                      name->symbol->name);
        }
    } else if (!global->definition) {
        note_variable(self, name, global);
    } else if (!global->is_reached[self->is_main]) {
        global->is_reached[self->is_main] = true;
        global->next_to_visit = self->to_visit;
        self->to_visit = global;
    }
}

static void visit(walk *self, const nxdc_item *item)
{
    for (nxdc_token *token = item->first; token < item->end; token++) {
        if (token->is_global) {
            note_use(self, token);
        }
    }
}

static void walk_from(nxdc_source *source, const nxdc_item *node)
{
    walk self = {source, node->node->is_main, NULL};
    visit(&self, node);
    while (self.to_visit) {
        const nxdc_item *function = self.to_visit->definition;
        self.to_visit = self.to_visit->next_to_visit;
        visit(&self, function);
    }
}

void nxdc_check_sharing(nxdc_source *source, const nxdc_syntax *syntax)
{
    for (const nxdc_item *item = syntax->items; item; item = item->next) {
        if (item->node) {
            walk_from(source, item);
        }
    }
    for (const nxdc_token *token = source->tokens; token->length; token++) {
        const nxdc_global *global = token->is_global ? token->symbol->global : NULL;
        if (global && global->set_by_main == token && global->read_by_others &&
            !global->is_set_by_others) {
            nxdc_warn(source, token,
                      "main sets %s on processor 0 only, but other nodes read it on line %d; "
                      "declare it 'readonly'",
                      token->symbol->name, global->read_by_others->line);
        }
    }
}
