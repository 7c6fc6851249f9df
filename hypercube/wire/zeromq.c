#include "hypercube/wire/zeromq.h"

#include <dlfcn.h>

const hc_zeromq *hc_zeromq_load(hc_error *error)
{
    void *library = dlopen("libnxzmq.so", RTLD_NOW);
    const hc_zeromq *calls = library ? dlsym(library, "hc_zeromq_calls") : NULL;
    if (!calls) {
        hc_error_set(error, "cannot load ZeroMQ: %s", dlerror());
    }
    return calls;
}
