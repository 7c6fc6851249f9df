/* Fails if two libraries that one program may link share a message type. */
#include <nx.h>
#include <stdio.h>

#include "detect/detect.h"
#include "kernels/adaptive/protocol.h"
#include "kernels/chare/post.h"
#include "kernels/gossip/gossip.h"
#include "kernels/jacobi/columns.h"
#include "kernels/matrix/matrix.h"

enum {
    FORTRAN_DETECTORS = 16
};

static const struct {
    const char *owner;
    long first, last;
} RANGES[] = {
    {"programs", 0, 899999999},
    {"gossip", GOSSIP_FIRST_TYPE, GOSSIP_LAST_TYPE},
    {"jacobi", JACOBI_TYPE_MATRIX, JACOBI_TYPE_EDGES + 2 * MATRIX_MAX_ORDER},
    {"chare", CHARE_TYPE_ENVELOPE, CHARE_TYPE_READONLY},
    {"detect", DETECT_TYPE, DETECT_TYPE + 2 * FORTRAN_DETECTORS - 1},
    {"adaptive", ADAPTIVE_CALL_TYPE, ADAPTIVE_DISMISSAL_TYPE},
    {"node events", NX_EVENT_TYPE, NX_EVENT_TYPE},
    {"types that are not ordinary", 1000000000, INT32_MAX},
};

int main(void)
{
    int clashes = 0;
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES; i++) {
        for (size_t j = 0; j < i; j++) {
            if (RANGES[i].first <= RANGES[j].last && RANGES[j].first <= RANGES[i].last) {
                printf("%s and %s share a type\n", RANGES[i].owner, RANGES[j].owner);
                clashes++;
            }
        }
    }
    return clashes > 0;
}
