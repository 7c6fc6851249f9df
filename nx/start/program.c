/* What a board looks for in a program. It is linked into every one. */
#include "hypercube/board/program.h"

int main(int argc, char **argv, char **environment);

/* program.ld defines these. */
extern const hc_meter_unit nx_first_unit[] __attribute__((visibility("hidden")));
extern const hc_meter_unit nx_end_of_units[] __attribute__((visibility("hidden")));
extern const hc_constructor nx_first_constructor[] __attribute__((visibility("hidden")));
extern const hc_constructor nx_end_of_constructors[] __attribute__((visibility("hidden")));
extern void *nx_first_cache[] __attribute__((visibility("hidden")));
extern void *nx_end_of_caches[] __attribute__((visibility("hidden")));
extern const char nx_variables[] __attribute__((visibility("hidden")));

const hc_program nx_program = {
    HC_PROGRAM_ABI,         main,           nx_first_unit,    nx_end_of_units, nx_first_constructor,
    nx_end_of_constructors, nx_first_cache, nx_end_of_caches, nx_variables};
