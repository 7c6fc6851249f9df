/* The strategies are those that the trial program lists, so nxlab keeps no list of its own. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/gossip/programs.h"

typedef struct {
    int64_t usual;
    int64_t least;
    int64_t most;
} range;

static void add(lab_gossip_comparison *self, lab_gossip_strategy strategy)
{
    if (self->strategy_count == LAB_GOSSIP_MAX_STRATEGIES) {
        lab_refuse("the strategies and their parameters make over %d rows for each case; choose "
                   "some with --strategies, or give fewer values",
                   LAB_GOSSIP_MAX_STRATEGIES);
    }
    self->strategies = hc_reallocate(self->strategies, self->strategy_count + 1, sizeof strategy);
    self->strategies[self->strategy_count++] = strategy;
}

/* Returns the next line. */
static const char *read_line(const char *line, lab_gossip_strategy *strategy)
{
    const char **fields[] = {&strategy->name, &strategy->summary, &strategy->parameters};
    for (int i = 0; i < 3; i++) {
        size_t length = strcspn(line, i < 2 ? "\t\n" : "\n");
        *fields[i] = hc_format("%.*s", (int)length, line);
        line += length + (i == 0 && line[length] == '\t');
    }
    return line + (*line == '\n');
}

/* `text` is NAME=USUAL LEAST MOST. */
static range range_in(const char *text)
{
    char *rest = strchr(text, '=') + 1;
    range found;
    found.usual = strtoll(rest, &rest, 10);
    found.least = strtoll(rest, &rest, 10);
    found.most = strtoll(rest, &rest, 10);
    return found;
}

/* Where the strategy's list has that parameter, or null. */
static const char *parameter_of(const lab_gossip_strategy *strategy, const char *name)
{
    return strstr(strategy->parameters, hc_format("\t%s=", name));
}

static lab_gossip_strategy with_value(lab_gossip_strategy strategy, const char *option,
                                      const char *name, int64_t value)
{
    range allowed = range_in(parameter_of(&strategy, name));
    if (value < allowed.least || value > allowed.most) {
        lab_refuse("%s: %s takes %s from %" PRId64 " to %" PRId64 ", not %" PRId64
                   "; change the values, or the --strategies",
                   option, strategy.name, name, allowed.least, allowed.most, value);
    }
    strategy.name = hc_format("%s:%s=%" PRId64, strategy.name, name, value);
    return strategy;
}

void lab_gossip_refuse_taken(const lab_gossip_comparison *self, const char *file, const char *name)
{
    char *taken = hc_format("\n%s", lab_gossip_listing(self, self->program));
    for (size_t i = 0; i < self->strategy_count; i++) {
        const char *other = self->strategies[i].name;
        lab_append(&taken, "%.*s\t\n", (int)strcspn(other, ":"), other);
    }
    if (strcasestr(taken, hc_format("\n%s\t", name))) {
        lab_refuse("%s: the name '%s' is taken; choose another", file, name);
    }
}

static void check_own(const char *file, const lab_gossip_strategy *own)
{
    size_t length = strlen(own->name);
    if (length == 0 || length > LAB_GOSSIP_MAX_NAME || strspn(own->name, LAB_NAME_SIGNS) < length) {
        lab_refuse("%s: the name '%s' must be 1 to %d letters, digits, '-' or '_'", file, own->name,
                   LAB_GOSSIP_MAX_NAME);
    }
    for (const char *at = own->parameters; *at; at += strcspn(at, "\t")) {
        int signs = (int)strspn(++at, LAB_NAME_SIGNS);
        range allowed = signs && at[signs] == '=' ? range_in(at) : (range){-1, 0, 0};
        if (allowed.usual < allowed.least || allowed.usual > allowed.most) {
            lab_refuse("%s: the parameter '%.*s' must be {name, usual, least, most}, such as "
                       "{\"k\", 4, 2, 64}",
                       file, (int)strcspn(at, "=\t"), at);
        }
    }
}

void lab_gossip_add_file(lab_gossip_comparison *self, const char *file)
{
    const char *bundled = lab_gossip_listing(self, self->program);
    lab_gossip_strategy own = {0};
    lab_gossip_build(self, file, &own);
    const char *longer = strstr(lab_gossip_listing(self, own.program), bundled);
    if (!longer || !longer[strlen(bundled)]) {
        lab_refuse("%s defines no gossip_own_strategy for %s, with a .name and a .run; "
                   "`%s --template' prints an example",
                   file, self->operation->name, lab_gossip_command_name(self));
    }
    read_line(longer + strlen(bundled), &own);
    check_own(file, &own);
    lab_gossip_refuse_taken(self, file, own.name);
    add(self, own);
}

static void add_once(lab_gossip_comparison *self, lab_gossip_strategy strategy)
{
    for (size_t i = 0; i < self->strategy_count; i++) {
        if (strcmp(self->strategies[i].name, strategy.name) == 0) {
            return;
        }
    }
    add(self, strategy);
}

/* `settings` is what follows the name in "radix:k=8", or null. */
static lab_gossip_strategy with_settings(lab_gossip_strategy strategy, char *settings)
{
    for (char *value; (value = strsep(&settings, ":"));) {
        const char *name = strsep(&value, "=");
        if (!value || !parameter_of(&strategy, name)) {
            lab_refuse("--strategies: '%s' is no parameter of %s with a value, as in radix:k=8; "
                       "--list shows them",
                       name, strategy.name);
        }
        strategy = with_value(strategy, "--strategies", name,
                              lab_option_integer("--strategies", value, 0, INT32_MAX));
    }
    return strategy;
}

/* Keeps those that `names` lists, and the user's. */
static void choose(lab_gossip_comparison *self, const char *names)
{
    const lab_gossip_strategy *all = self->strategies;
    const char **choices = hc_allocate(self->strategy_count + 1, sizeof *choices);
    for (size_t i = 0; i < self->strategy_count; i++) {
        choices[i] = all[i].name;
    }
    self->strategies = NULL;
    self->strategy_count = 0;
    for (int i = 0; choices[i]; i++) {
        size_t before = self->strategy_count;
        for (const char *rest = names; rest;) {
            char word[LAB_MAX_WORD];
            lab_option_word("--strategies", &rest, word);
            char *settings = word;
            if (lab_option_choice("--strategies", strsep(&settings, ":"), choices) == i) {
                add_once(self, with_settings(all[i], settings));
            }
        }
        if (all[i].strict && self->strategy_count == before) {
            add(self, all[i]);
        }
    }
}

static void sweep(lab_gossip_comparison *self, const lab_gossip_sweep *swept)
{
    const lab_gossip_strategy *all = self->strategies;
    size_t count = self->strategy_count;
    self->strategies = NULL;
    self->strategy_count = 0;
    bool used = false;
    for (const lab_gossip_strategy *it = all; it < all + count; it++) {
        bool varies =
            parameter_of(it, swept->name) && !strstr(it->name, hc_format(":%s=", swept->name));
        for (size_t i = 0; i < (varies ? swept->values.count : 1); i++) {
            add_once(self, varies ? with_value(*it, "--param", swept->name, swept->values.values[i])
                                  : *it);
        }
        used = used || varies;
    }
    if (!used) {
        lab_refuse("--param: none of these strategies has a parameter '%s' left to set; --list "
                   "shows them",
                   swept->name);
    }
}

void lab_gossip_find_strategies(lab_gossip_comparison *self, const char *names,
                                const char *const *files)
{
    self->program = lab_gossip_bundled_program(self);
    for (const char *line = lab_gossip_listing(self, self->program); *line;) {
        lab_gossip_strategy strategy = {.program = self->program};
        line = read_line(line, &strategy);
        add(self, strategy);
    }
    for (; *files; files++) {
        lab_gossip_add_file(self, *files);
    }
    if (names) {
        choose(self, names);
    }
    for (size_t i = 0; i < self->sweep_count; i++) {
        sweep(self, &self->sweeps[i]);
    }
}
