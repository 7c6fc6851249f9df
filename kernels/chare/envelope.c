#include "kernels/chare/envelope.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t held_bytes;
static size_t peak_bytes;

__attribute__((format(printf, 1, 2), noreturn)) static void fail_alone(const char *format, ...)
{
    char text[128];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    fprintf(stderr, "%s\n", text);
    exit(1);
}

chare_failure_call chare_failure = fail_alone;

static void *account(void *block, size_t added_bytes)
{
    if (!block) {
        chare_failure("chare: no memory for %zu more bytes", added_bytes);
    }
    held_bytes += added_bytes;
    if (held_bytes > peak_bytes) {
        peak_bytes = held_bytes;
    }
    return block;
}

void *chare_grow(void *block, size_t old_bytes, size_t new_bytes)
{
    char *grown = account(realloc(block, new_bytes ? new_bytes : 1), new_bytes - old_bytes);
    memset(grown + old_bytes, 0, new_bytes - old_bytes);
    return grown;
}

void chare_release(void *block, size_t bytes)
{
    held_bytes -= bytes;
    free(block);
}

size_t chare_peak_bytes(void)
{
    return peak_bytes;
}

chare_envelope *chare_envelope_new(chare_kind kind, size_t payload_bytes)
{
    size_t bytes = sizeof(chare_envelope) + payload_bytes;
    chare_envelope *self = account(malloc(bytes), bytes);
    *self = (chare_envelope){.kind = (uint8_t)kind, .payload_bytes = (int32_t)payload_bytes};
    return self;
}

void chare_envelope_free(chare_envelope *self)
{
    chare_release(self, sizeof *self + (size_t)self->payload_bytes);
}

chare_envelope *chare_envelope_of(void *message)
{
    return message ? (chare_envelope *)message - 1 : chare_envelope_new(CHARE_CALL, 0);
}

void chare_queue_push(chare_queue *self, chare_envelope *envelope)
{
    envelope->next = NULL;
    if (self->count++ == 0) {
        self->first = envelope;
    } else {
        self->last->next = envelope;
    }
    self->last = envelope;
}

chare_envelope *chare_queue_pop(chare_queue *self)
{
    if (self->count == 0) {
        return NULL;
    }
    chare_envelope *envelope = self->first;
    self->first = envelope->next;
    self->count--;
    return envelope;
}

chare_envelope *chare_queue_take(chare_queue *self, chare_kind kind)
{
    chare_envelope *before = NULL;
    chare_envelope *envelope = self->first;
    for (; envelope && envelope->kind != kind; envelope = envelope->next) {
        before = envelope;
    }
    if (!envelope || !before) {
        return envelope ? chare_queue_pop(self) : NULL;
    }
    before->next = envelope->next;
    self->last = envelope == self->last ? before : self->last;
    self->count--;
    return envelope;
}
