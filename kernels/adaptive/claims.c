#include "kernels/adaptive/claims.h"

#include <stdio.h>

enum {
    CHANGED = -1
};

static char fault[128];

static const char *out_of_range(const char *field, int32_t value, int32_t least, int32_t most)
{
    snprintf(fault, sizeof fault, "its %s is %d, and must be from %d to %d", field, value, least,
             most);
    return fault;
}

const char *adaptive_unit_fault(const adaptive_unit *unit, const adaptive_application *application)
{
    if (unit->steps < 1) {
        return out_of_range("steps", unit->steps, 1, INT32_MAX);
    }
    if (unit->steps_done < 0 || unit->steps_done >= unit->steps) {
        return out_of_range("steps_done", unit->steps_done, 0, unit->steps - 1);
    }
    if (unit->block_count < 0 || unit->block_count > application->most_unit_blocks) {
        return out_of_range("block_count", unit->block_count, 0, application->most_unit_blocks);
    }
    if (unit->changed_count < 0 || unit->changed_count > unit->block_count) {
        return out_of_range("changed_count", unit->changed_count, 0, unit->block_count);
    }
    for (int32_t i = 0; i < unit->block_count; i++) {
        if (unit->blocks[i] < 0 || unit->blocks[i] >= application->block_count) {
            char field[32];
            snprintf(field, sizeof field, "blocks[%d]", i);
            return out_of_range(field, unit->blocks[i], 0, application->block_count - 1);
        }
    }
    return NULL;
}

const char *adaptive_claim(int32_t *users, const adaptive_unit *unit)
{
    for (int32_t i = 0; i < unit->block_count; i++) {
        int32_t *count = &users[unit->blocks[i]];
        bool changes = i < unit->changed_count;
        if (*count == CHANGED || (changes && *count)) {
            snprintf(fault, sizeof fault, "it %s block %d, which %s", changes ? "changes" : "reads",
                     unit->blocks[i],
                     *count == CHANGED ? "it or an unfinished unit already changes"
                                       : "an unfinished unit reads");
            return fault;
        }
        *count = changes ? CHANGED : *count + 1;
    }
    return NULL;
}

void adaptive_release(int32_t *users, const adaptive_unit *unit)
{
    for (int32_t i = 0; i < unit->block_count; i++) {
        users[unit->blocks[i]] += i < unit->changed_count ? -CHANGED : -1;
    }
}
