#include "kernels/chare/readonly.h"

#include <cube.h>
#include <stdbool.h>
#include <string.h>

#include "kernels/chare/post.h"

/* The first message says which regions point at shared blocks. One for each region follows. */

static bool may_share;
static chare_queue shared; /* never freed: the program's pointers outlive chare_run */

void chare_readonly_open(void)
{
    may_share = true;
}

void *chare_share(size_t bytes)
{
    if (!may_share) {
        chare_failure("chare_share: read-only data can be made only while main starts");
    }
    void *block = chare_message(bytes);
    chare_queue_push(&shared, chare_envelope_of(block));
    return block;
}

/* The shared block that the region points at, or null. */
static void *block_of(const chare_region *region)
{
    for (chare_envelope *envelope = shared.first; envelope; envelope = envelope->next) {
        void *block = envelope->payload;
        if (region->bytes == sizeof block && memcmp(region->address, &block, sizeof block) == 0) {
            return block;
        }
    }
    return NULL;
}

void chare_readonly_broadcast(const chare_program *program)
{
    may_share = false;
    size_t count = (size_t)program->readonly_count;
    if (count == 0 || numnodes() == 1) {
        return;
    }
    bool *is_pointer = chare_message(count * sizeof *is_pointer);
    for (size_t i = 0; i < count; i++) {
        is_pointer[i] = block_of(&program->readonly[i]) != NULL;
    }
    csend(CHARE_TYPE_READONLY, is_pointer, (long)count, CHARE_EVERY_OTHER_NODE, 0);
    chare_free(is_pointer);
    for (size_t i = 0; i < count; i++) {
        chare_region region = program->readonly[i];
        void *block = block_of(&region);
        if (block) {
            region = (chare_region){block, chare_message_bytes(block)};
        }
        csend(CHARE_TYPE_READONLY, region.address, (long)region.bytes, CHARE_EVERY_OTHER_NODE, 0);
    }
}

void chare_readonly_receive(const chare_program *program)
{
    size_t count = (size_t)program->readonly_count;
    if (count == 0) {
        return;
    }
    bool *is_pointer = chare_message(count * sizeof *is_pointer);
    crecv(CHARE_TYPE_READONLY, is_pointer, (long)count);
    for (size_t i = 0; i < count; i++) {
        chare_region region = program->readonly[i];
        if (is_pointer[i]) {
            cprobe(CHARE_TYPE_READONLY);
            region.bytes = (size_t)infocount();
            chare_envelope *block = chare_envelope_new(CHARE_CALL, region.bytes);
            chare_queue_push(&shared, block);
            region.address = block->payload;
            memcpy(program->readonly[i].address, &region.address, sizeof(void *));
        }
        crecv(CHARE_TYPE_READONLY, region.address, (long)region.bytes);
    }
    chare_free(is_pointer);
}
