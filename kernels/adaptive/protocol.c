#include "kernels/adaptive/protocol.h"

#include <cube.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "kernels/program/program.h"

enum {
    ANY_TYPE = -1
};

void adaptive_sleep(double seconds)
{
    if (seconds >= 1) {
        sleep((unsigned)seconds);
    } else {
        usleep((useconds_t)(seconds * 1e6));
    }
}

/* Naps grow with the wait, so a message is noticed at most 2% late and a day takes 1,000 polls. */
bool adaptive_await(double seconds)
{
    double start = dclock();
    while (!iprobe(ANY_TYPE)) {
        double waited = dclock() - start;
        if (waited >= seconds) {
            return false;
        }
        adaptive_sleep(1e-4 + waited / 50);
    }
    return true;
}

bool adaptive_receive(adaptive_message *message)
{
    cprobe(ANY_TYPE);
    long bytes = infocount();
    *message = (adaptive_message){infotype(), infonode(), bytes, malloc((size_t)bytes + 1)};
    if (message->data == NULL) {
        return false;
    }
    crecv(ANY_TYPE, message->data, bytes);
    return true;
}

void adaptive_log_step(int32_t unit_number, int32_t step, uint64_t operations)
{
    program_printf("node unit step unit_operations",
                   "node %ld did unit %d step %d: %" PRIu64 " operations\n", mynode(), unit_number,
                   step, operations);
}
