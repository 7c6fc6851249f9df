/* A node has one processor. On several threads a library would round differently from host to
 * host, and a program's OpenMP regions would race for the node's clock. */
#include <stdlib.h>

/* Each library reads these once, when a program first brings it in. */
static const char *const SETTINGS[][2] = {
    {"OMP_NUM_THREADS", "1"},  {"OMP_THREAD_LIMIT", "1"},     {"OMP_SCHEDULE", "static"},
    {"OMP_DYNAMIC", "false"},  {"OPENBLAS_NUM_THREADS", "1"}, {"MKL_NUM_THREADS", "1"},
    {"BLIS_NUM_THREADS", "1"},
};

__attribute__((constructor)) static void use_one_thread(void)
{
    for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++) {
        setenv(SETTINGS[i][0], SETTINGS[i][1], 1);
    }
}
