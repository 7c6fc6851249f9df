/* Links: hypercube/profile/fault_script.c hypercube/profile/units.c hypercube/support/ -lm */
#include <assert.h>

#include "hypercube/profile/fault_script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *stream = fmemopen((void *)data, size, "r");
    assert(stream);
    hc_faults faults;
    hc_error error;
    hc_faults_read_stream(&faults, stream, "fuzz", 8, &error);
    for (size_t i = 0; i < faults.message_count; i++) {
        const hc_message_fault *rule = &faults.messages[i];
        assert(rule->least_delay >= 0 && rule->least_delay <= rule->most_delay);
        assert(rule->most_delay <= HC_TIME_LIMIT);
        assert(rule->senders.last < 8 && rule->receivers.last < 8);
    }
    for (size_t i = 0; i < faults.event_count; i++) {
        assert(faults.events[i].time >= 0 && faults.events[i].node < 8);
    }
    hc_faults_free(&faults);
    fclose(stream);
    return 0;
}
