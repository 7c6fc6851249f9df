#include "kernels/adaptive/checkpoint.h"

#include <string.h>

#include "kernels/adaptive/claims.h"

#define TITLE "nxcube checkpoint "
#define TITLE_AND_VERSION TITLE "1\n"

static const char DAMAGED[] = "is damaged or cut short";

/* It has the same layout in 32 and 64 bits. */
typedef struct {
    char title[24];
    uint64_t fingerprint;
    uint64_t operations;
    int32_t last_number;
    int32_t unit_count;
} header;

typedef struct {
    FILE *stream;
    uint64_t sum;
} summed_stream;

/* FNV-1a by words. The shift brings high bits down, or two changed signs would cancel. */
static uint64_t add_to_sum(uint64_t sum, const void *data, size_t bytes)
{
    for (size_t start = 0; start < bytes; start += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (bytes - start >= sizeof word) {
            memcpy(&word, (const char *)data + start, sizeof word);
        } else {
            memcpy(&word, (const char *)data + start, bytes - start);
        }
        sum = (sum ^ word) * 0x100000001b3U;
        sum ^= sum >> 29;
    }
    return sum;
}

uint64_t adaptive_fingerprint(const adaptive_application *application)
{
    uint64_t sum = 0xcbf29ce484222325U;
    for (int32_t i = 0; i < application->block_count; i++) {
        const adaptive_block *block = &application->blocks[i];
        uint64_t bytes = block->bytes;
        sum = add_to_sum(add_to_sum(sum, &bytes, sizeof bytes), block->data, block->bytes);
    }
    return sum;
}

static void give(summed_stream *self, const void *data, size_t bytes)
{
    fwrite(data, 1, bytes, self->stream);
    self->sum = add_to_sum(self->sum, data, bytes);
}

static bool take(summed_stream *self, void *data, size_t bytes)
{
    if (fread(data, 1, bytes, self->stream) != bytes) {
        return false;
    }
    self->sum = add_to_sum(self->sum, data, bytes);
    return true;
}

void adaptive_checkpoint_write(FILE *stream, const adaptive_application *application,
                               uint64_t fingerprint, const adaptive_ledger *ledger)
{
    summed_stream file = {stream, 0};
    header head = {TITLE_AND_VERSION, fingerprint, ledger->operations, ledger->last_number,
                   ledger->count};
    give(&file, &head, sizeof head);
    for (int32_t i = 0; i < ledger->count; i++) {
        give(&file, ledger->units[i], adaptive_unit_bytes(application->most_unit_blocks));
    }
    for (int32_t i = 0; i < application->block_count; i++) {
        give(&file, application->blocks[i].data, application->blocks[i].bytes);
    }
    fwrite(&file.sum, sizeof file.sum, 1, stream);
}

static const char *take_header(summed_stream *file, uint64_t fingerprint, header *head)
{
    bool whole = take(file, head, sizeof *head);
    if (strncmp(head->title, TITLE, strlen(TITLE)) != 0) {
        return "is not a checkpoint";
    }
    if (!whole) {
        return DAMAGED;
    }
    if (strncmp(head->title, TITLE_AND_VERSION, sizeof head->title) != 0) {
        return "is a checkpoint in another version's format";
    }
    if (head->fingerprint != fingerprint) {
        return "is the checkpoint of another program, input or block size";
    }
    return NULL;
}

const char *adaptive_checkpoint_read(FILE *stream, const adaptive_application *application,
                                     uint64_t fingerprint, adaptive_ledger *ledger)
{
    summed_stream file = {stream, 0};
    header head = {0};
    const char *fault = take_header(&file, fingerprint, &head);
    if (fault != NULL) {
        return fault;
    }
    ledger->operations = head.operations;
    ledger->last_number = head.last_number;
    for (int32_t i = 0; i < head.unit_count; i++) {
        adaptive_unit *unit = adaptive_ledger_add(ledger, application->most_unit_blocks);
        if (unit == NULL) {
            return "does not fit in memory";
        }
        if (!take(&file, unit, adaptive_unit_bytes(application->most_unit_blocks)) ||
            adaptive_unit_fault(unit, application)) {
            return DAMAGED;
        }
        unit->worker = 0;
    }
    for (int32_t i = 0; i < application->block_count; i++) {
        if (!take(&file, application->blocks[i].data, application->blocks[i].bytes)) {
            return DAMAGED;
        }
    }
    uint64_t sum;
    bool whole = fread(&sum, sizeof sum, 1, stream) == 1 && sum == file.sum && getc(stream) == EOF;
    return whole ? NULL : DAMAGED;
}
