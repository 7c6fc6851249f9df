#include "apps/jacobi/settings.h"

#include <cube.h>
#include <limits.h>
#include <string.h>

#include "kernels/gossip/gossip.h"
#include "kernels/matrix/matrix.h"
#include "kernels/program/program.h"

enum {
    MAX_SWEEPS = 10000
};

static const char SUMMARY[] =
    "Finds the eigenvalues of a symmetric matrix by the parallel threshold Jacobi\n"
    "method of Pourzandi and Tourancheau (1994). Give --matrix or --random.";

static void list_strategies(char *text, size_t size)
{
    size_t used = 0;
    for (int i = 0; gossip_strategy_at(i) != NULL && used < size; i++) {
        used += (size_t)snprintf(text + used, size - used, "%s%s", i == 0 ? "" : ", ",
                                 gossip_strategy_at(i)->name);
    }
}

static void check_strategy(const char *name, const char *strategies)
{
    const gossip_strategy *strategy = gossip_strategy_named(name);
    if (strategy == NULL && strpbrk(name, "./") != NULL) {
        program_refuse("a node cannot compile %s. Link it in, and choose the strategy by name:\n"
                       "  nxcc -O2 -o my-jacobi %s -ljacobi_main\n"
                       "  nxrun -n %ld ./my-jacobi --gossip NAME ...",
                       name, name, numnodes());
    }
    if (strategy == NULL) {
        program_refuse("--gossip is '%s'; give one of %s", name, strategies);
    }
    if (strategy->applies != NULL && !strategy->applies(numnodes())) {
        program_refuse("--gossip %s does not apply to %ld nodes; change the node count, or use "
                       "gcolx, which takes any",
                       name, numnodes());
    }
}

static bool has_parallel_switch(const jacobi_options *options)
{
    return strcmp(options->gossip, jacobi_defaults().gossip) != 0 || options->overlap_shuffle ||
           options->symmetric || options->performed_after != JACOBI_NEVER;
}

static void check_combination(const jacobi_settings *self)
{
    if ((self->matrix_path != NULL) == (self->random_order > 0)) {
        program_refuse("give either --matrix FILE or --random ORDER; --help lists the options");
    }
    if (self->sequential && has_parallel_switch(&self->options)) {
        program_refuse("--gossip, --overlap-shuffle, --symmetric and --performed-* belong to the "
                       "parallel solver; leave them out, or --sequential");
    }
}

jacobi_settings jacobi_settings_parse(int argc, char **argv)
{
    jacobi_settings self = {.seed = 1, .options = jacobi_defaults()};
    long max_sweeps = self.options.max_sweeps;
    long performed_after = JACOBI_NEVER;
    bool performed_only = false;
    char strategies[512];
    list_strategies(strategies, sizeof strategies);
    const program_option options[] = {
        {"matrix", "FILE", "a Matrix Market file, or - for standard input",
         .text = &self.matrix_path},
        {"random", "ORDER", "a random matrix, with elements from -1 to 1",
         .integer = &self.random_order, .least = 1, .most = MATRIX_MAX_ORDER},
        {"seed", "N", "of the random matrix", .integer = &self.seed, .most = INT_MAX},
        {"threshold", "EPS", "skip a rotation if |a(p,q)| <= EPS sqrt |a(p,p) a(q,q)|",
         .real = &self.options.threshold, .most = 1},
        {"max-sweeps", "N", "give up after this many", .integer = &max_sweeps, .least = 1,
         .most = MAX_SWEEPS},
        {"eigenvalues", "FILE", "write them in ascending order, one a line; - is standard output",
         .text = &self.values_path},
        {"eigenvectors", "FILE", "write them as the columns of a Matrix Market array",
         .text = &self.vectors_path},
        {"gossip", "STRATEGY", strategies, .text = &self.options.gossip},
        {"overlap-shuffle", NULL, "rotate columns while one is on its way",
         .flag = &self.options.overlap_shuffle},
        {"symmetric", NULL, "keep and update only half of the matrix",
         .flag = &self.options.symmetric},
        {"performed-only", NULL, "gossip only the rotations performed, after their counts",
         .flag = &performed_only},
        {"performed-after", "N", "the same, but only after N sweeps", .integer = &performed_after,
         .most = MAX_SWEEPS},
        {"sequential", NULL, "use the paper's sequential solver, on node 0",
         .flag = &self.sequential},
        {0}};
    program_parse(&(program_command){"jacobi", NULL, SUMMARY, options}, argc, argv);

    self.options.max_sweeps = (int)max_sweeps;
    self.options.vectors = self.vectors_path != NULL;
    self.options.performed_after =
        performed_only && performed_after == JACOBI_NEVER ? 0 : (int)performed_after;
    check_combination(&self);
    check_strategy(self.options.gossip, strategies);
    return self;
}

void jacobi_settings_print(const jacobi_settings *self, int order, FILE *stream)
{
    const jacobi_options *options = &self->options;
    if (self->matrix_path != NULL) {
        fprintf(stream, "jacobi: %s, order %d", self->matrix_path, order);
    } else {
        fprintf(stream, "jacobi: random matrix %ld, order %d", self->seed, order);
    }
    if (self->sequential) {
        fprintf(stream, ", sequential\n");
        return;
    }
    fprintf(stream, ", %ld node%s, gossip %s%s%s", numnodes(), numnodes() == 1 ? "" : "s",
            options->gossip, options->overlap_shuffle ? ", shuffle overlapped" : "",
            options->symmetric ? ", symmetric" : "");
    if (options->performed_after != JACOBI_NEVER) {
        fprintf(stream, ", performed only from sweep %d", options->performed_after + 1);
    }
    fputc('\n', stream);
}
