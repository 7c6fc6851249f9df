#include "kernels/chare/options.h"

#include <cube.h>
#include <stdio.h>
#include <string.h>

/* The first is the default. */
static const chare_balancer *balancers[] = {&chare_balancer_neighbourhood, &chare_balancer_steal,
                                            &chare_balancer_random, &chare_balancer_acwn, NULL};

static bool choose_balancer(chare_options *self, const char *name)
{
    const char *wanted = strcmp(name, "neighborhood") == 0 ? "neighbourhood" : name;
    for (int i = 0; balancers[i]; i++) {
        if (strcmp(wanted, balancers[i]->name) == 0) {
            self->balancer = balancers[i];
            return true;
        }
    }
    if (mynode() == 0) {
        fprintf(stderr, "--balancer: '%s' is not one of:", name);
        for (int i = 0; balancers[i]; i++) {
            fprintf(stderr, " %s", balancers[i]->name);
        }
        fputc('\n', stderr);
    }
    return false;
}

bool chare_options_take(chare_options *self, chare_arguments *arguments)
{
    static const char JOINED[] = "--balancer=";
    *self = (chare_options){.balancer = balancers[0]};
    char **argv = arguments->argv;
    int kept = 0;
    bool ours = true;
    for (int i = 0; i < arguments->argc; i++) {
        const char *name = NULL;
        ours = ours && strcmp(argv[i], "--") != 0;
        if (ours && strcmp(argv[i], "--chare-stats") == 0) {
            self->statistics = true;
        } else if (ours && strcmp(argv[i], "--balancer") == 0) {
            name = ++i < arguments->argc ? argv[i] : "";
        } else if (ours && strncmp(argv[i], JOINED, sizeof JOINED - 1) == 0) {
            name = argv[i] + sizeof JOINED - 1;
        } else {
            argv[kept++] = argv[i];
        }
        if (name && !choose_balancer(self, name)) {
            return false;
        }
    }
    if (kept < arguments->argc) {
        argv[kept] = NULL;
    }
    arguments->argc = kept;
    return true;
}
