#include "kernels/dc/result.h"

#include <stdint.h>
#include <string.h>

size_t dc_aligned(size_t bytes)
{
    return (bytes + _Alignof(max_align_t) - 1) & ~(_Alignof(max_align_t) - 1);
}

size_t dc_array_bytes(const dc_node *node, const void *in, int index)
{
    const dc_array *array = &node->arrays[index];
    long length = node->array_length(in, index);
    if (length < 0 || (double)length * (double)array->item_bytes > CHARE_MAX_BYTES) {
        chare_fail("%s: error: node %s: %s would have %ld elements; a message holds 0 to %d "
                   "bytes",
                   node->places[0], node->name, array->name, length, CHARE_MAX_BYTES);
    }
    return (size_t)length * array->item_bytes;
}

static void move_pointer(dc_header *result, const dc_array *array, uintptr_t distance)
{
    char *field = (char *)(result + 1) + array->offset;
    uintptr_t pointer = 0;
    memcpy(&pointer, field, sizeof pointer);
    pointer += distance;
    memcpy(field, &pointer, sizeof pointer);
}

dc_header *dc_result_new(const dc_node *node, const void *in)
{
    size_t fixed_bytes = sizeof(dc_header) + node->out_bytes;
    size_t bytes = fixed_bytes;
    for (int i = 0; i < node->array_count; i++) {
        bytes = dc_aligned(bytes) + dc_array_bytes(node, in, i);
    }
    dc_header *result = chare_message(bytes);
    size_t offset = fixed_bytes;
    for (int i = 0; i < node->array_count; i++) {
        offset = dc_aligned(offset);
        move_pointer(result, &node->arrays[i], (uintptr_t)result + offset);
        offset += dc_array_bytes(node, in, i);
    }
    return result;
}

void dc_result_pack(const dc_node *node, dc_header *result)
{
    for (int i = 0; i < node->array_count; i++) {
        move_pointer(result, &node->arrays[i], -(uintptr_t)result);
    }
}

void dc_result_unpack(const dc_node *node, dc_header *result)
{
    for (int i = 0; i < node->array_count; i++) {
        move_pointer(result, &node->arrays[i], (uintptr_t)result);
    }
}
