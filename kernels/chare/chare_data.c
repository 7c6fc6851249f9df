#include "kernels/chare/chare_data.h"

#include <string.h>

#include "kernels/chare/envelope.h"

void *chare_message(size_t bytes)
{
    if (bytes > CHARE_MAX_BYTES) {
        chare_failure("chare_message: %zu bytes is over the limit of %d", bytes, CHARE_MAX_BYTES);
    }
    return memset(chare_envelope_new(CHARE_CALL, bytes)->payload, 0, bytes);
}

size_t chare_message_bytes(const void *message)
{
    return message ? (size_t)((const chare_envelope *)message - 1)->payload_bytes : 0;
}

void chare_free(void *message)
{
    if (message) {
        chare_envelope_free(chare_envelope_of(message));
    }
}
