/* Links: kernels/adaptive/checkpoint.c kernels/adaptive/claims.c kernels/adaptive/ledger.c */
#include <assert.h>
#include <stdint.h>

#include "kernels/adaptive/checkpoint.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    double numbers[3];
    char word[5];
    const adaptive_block blocks[] = {{numbers, sizeof numbers}, {word, sizeof word}};
    const adaptive_application application = {blocks, 2, .most_unit_blocks = 2};
    adaptive_ledger ledger = {0};
    FILE *stream = fmemopen((void *)data, size, "r");
    if (adaptive_checkpoint_read(stream, &application, 77, &ledger) == NULL) {
        for (int32_t i = 0; i < ledger.count; i++) {
            const adaptive_unit *unit = ledger.units[i];
            assert(unit->worker == 0 && unit->steps_done < unit->steps);
            for (int32_t j = 0; j < unit->block_count; j++) {
                assert(unit->blocks[j] >= 0 && unit->blocks[j] < application.block_count);
            }
        }
    }
    adaptive_ledger_destroy(&ledger);
    fclose(stream);
    return 0;
}
