/* From a name such as "radix:k=8" to a strategy and its parameters. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "kernels/gossip/plan.h"

const gossip_strategy *gossip_strategy_of(const gossip_operation *operation, int i)
{
    const gossip_strategy *each = operation->strategies;
    for (; i > 0 && each->name; i--) {
        each++;
    }
    if (i != 0 || each->name) {
        return i == 0 ? each : NULL;
    }
    const gossip_strategy *own = &gossip_own_strategy;
    bool fits = own->operation && operation->name ? strcmp(own->operation, operation->name) == 0
                                                  : own->operation == operation->name;
    return own->name && own->run && fits ? own : NULL;
}

const gossip_strategy *gossip_strategy_at(int i)
{
    return gossip_strategy_of(&gossip_itself, i);
}

/* Whether `text` has `word` up to its `end`, or up to its own. */
static bool starts_with(const char *text, const char *word, char end)
{
    size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && (text[length] == end || !text[length]);
}

/* Takes "NAME=VALUE". Returns what follows it, or null. */
static const char *set_parameter(const gossip_strategy *strategy, const char *text, long *values)
{
    const char *equals = strchr(text, '=');
    for (int i = 0; equals && i < GOSSIP_MAX_PARAMETERS && strategy->parameters[i].name; i++) {
        const gossip_parameter *it = &strategy->parameters[i];
        if (starts_with(text, it->name, '=')) {
            char *end;
            values[i] = strtol(equals + 1, &end, 10);
            return end > equals + 1 && values[i] >= it->least && values[i] <= it->most ? end : NULL;
        }
    }
    return NULL;
}

const gossip_strategy *gossip_strategy_find(const gossip_operation *operation, const char *name,
                                            long parameters[GOSSIP_MAX_PARAMETERS])
{
    const gossip_strategy *strategy = NULL;
    for (int i = 0; (strategy = gossip_strategy_of(operation, i)); i++) {
        if (starts_with(name, strategy->name, ':')) {
            break;
        }
    }
    if (!strategy) {
        return NULL;
    }
    for (int i = 0; i < GOSSIP_MAX_PARAMETERS; i++) {
        parameters[i] = strategy->parameters[i].usual;
    }
    const char *rest = name + strlen(strategy->name);
    while (rest && *rest == ':') {
        rest = set_parameter(strategy, rest + 1, parameters);
    }
    return rest && !*rest ? strategy : NULL;
}

const gossip_strategy *gossip_strategy_named(const char *name)
{
    long parameters[GOSSIP_MAX_PARAMETERS];
    return gossip_strategy_find(&gossip_itself, name, parameters);
}
