#include "apps/nxrun/twin.h"

#include <stdlib.h>
#include <unistd.h>

#include "hypercube/run/fit.h"
#include "hypercube/support/home.h"

/* A library that is preloaded into this process would not suit the twin. */
void nxrun_twin_take_over(const hc_run_config *config, char *const *argv)
{
    if (sizeof(void *) == 8 && !getenv("LD_PRELOAD") && hc_fit_wants_32_bit_engine(config)) {
        char *twin = hc_home_path("nxrun32");
        execv(twin, argv);
        free(twin);
    }
}
