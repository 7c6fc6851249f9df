/* An access is judged at the wait, when it is known how long a received message was, and whether
 * the data of a send has changed. The first byte of a receive needs no such proof, and is reported
 * at once, since a program that has read it may never come to its wait. */
#include "nx/checker/transfers.h"

#include <string.h>

#include "hypercube/support/memory.h"
#include "nx/checker/report.h"
#include "nx/core/clock.h"
#include "nx/core/tickets.h"

/* Null if the ticket is not watched. */
static nx_transfer *transfer_of(int32_t id)
{
    nx_checker *self = nx_self()->checker;
    return id < self->transfer_count && self->transfers[id].call ? &self->transfers[id] : NULL;
}

static nx_ranges *ranges_of(const nx_transfer *transfer)
{
    nx_checker *self = nx_self()->checker;
    return transfer->receives ? &self->received : &self->sent;
}

static void mark_zones(nx_checker *self, nx_range range)
{
    if (!nx_checker_is_watching()) {
        memset(self->may_be_watched, false, sizeof self->may_be_watched);
    }
    uintptr_t first = range.start >> NX_ZONE_SHIFT;
    for (uintptr_t zone = first; zone <= range.end >> NX_ZONE_SHIFT && zone - first < NX_ZONES;
         zone++) {
        self->may_be_watched[zone % NX_ZONES] = true;
    }
}

void nx_checker_started(int32_t id, const void *buffer)
{
    nx_checker *self = nx_self()->checker;
    if (id >= self->transfer_count) {
        int32_t count = nx_self()->ticket_count;
        self->transfers = hc_reallocate(self->transfers, (size_t)count, sizeof *self->transfers);
        while (self->transfer_count < count) {
            self->transfers[self->transfer_count++] = (nx_transfer){0};
        }
    }
    const nx_ticket *ticket = nx_ticket_of(id);
    bool receives = ticket->purpose == HC_RECEIVING;
    size_t bytes = (size_t)(receives ? ticket->room : ticket->envelope.count);
    self->transfers[id] = (nx_transfer){.call = hc_running->call,
                                        .site = hc_running->site,
                                        .buffer = buffer,
                                        .receives = receives,
                                        .checksum = receives ? 0 : nx_checksum(buffer, bytes)};
    nx_range range = {(uintptr_t)buffer, (uintptr_t)buffer + bytes, id};
    /* The reply may take the place of the request, as with isendrecv. */
    if (!receives && bytes && nx_ranges_find(&self->received, range.start, range.end, NULL)) {
        self->transfers[id].is_settled = true;
        return;
    }
    mark_zones(self, range);
    nx_ranges_add(ranges_of(&self->transfers[id]), range);
    memset(self->tags, 0, sizeof self->tags);
}

static void stop_watching(int32_t id)
{
    const nx_transfer *transfer = transfer_of(id);
    nx_ranges_remove(ranges_of(transfer), (uintptr_t)transfer->buffer, id);
}

static void report_touch(nx_transfer *transfer)
{
    transfer->is_settled = true;
    nx_checker_report(transfer->touched_at, transfer->site,
                      "%s the buffer of an %s before its wait; the %s is", transfer->verb,
                      transfer->call, transfer->call);
}

static void note(int32_t id, const char *verb, size_t offset, nx_place_in_code place)
{
    nx_transfer *transfer = transfer_of(id);
    transfer->verb = verb;
    transfer->touched_at = place;
    transfer->touched_offset = offset;
}

/* The offset of the first byte of `range` that is touched; its length or more if none is. */
static size_t first_touched(const nx_range *range, nx_touch touch)
{
    uintptr_t address = touch.lowest;
    if (address + touch.bytes <= range->start) {
        address += ((range->start - address - touch.bytes) / touch.stride + 1) * touch.stride;
    }
    return address < range->start ? 0 : address - range->start;
}

/* A receive goes on being watched below the lowest byte that has been touched. */
static void touch_ranges(const nx_ranges *ranges, nx_touch touch, nx_place_in_code place)
{
    uintptr_t end = touch.lowest + (touch.count - 1) * touch.stride + touch.bytes;
    for (nx_range *range = NULL; (range = nx_ranges_find(ranges, touch.lowest, end, range));) {
        size_t offset = first_touched(range, touch);
        if (offset >= range->end - range->start) {
            continue;
        }
        int32_t id = range->id;
        nx_transfer *transfer = transfer_of(id);
        const char *verb = touch.use == NX_READS ? "read" : "wrote to";
        note(id, transfer->receives ? verb : "changed", offset, place);
        range->end = range->start + offset;
        if (!transfer->receives || !offset) {
            stop_watching(id);
        }
        if (transfer->receives && !offset && touch.use != NX_MAY_WRITE) {
            report_touch(transfer);
        }
    }
}

void nx_checker_touch(nx_touch touch, nx_place_in_code place)
{
    nx_checker *self = nx_self()->checker;
    if (touch.bytes) {
        touch_ranges(&self->received, touch, place);
    }
    if (touch.bytes && touch.use != NX_READS) {
        touch_ranges(&self->sent, touch, place);
    }
}

void nx_checker_touch_by(const void *caller, const void *address, size_t bytes, nx_use use)
{
    if (nx_checker_is_watching()) {
        nx_checker_touch((nx_touch){(uintptr_t)address, bytes, 1, 1, use},
                         nx_checker_place_of(caller));
    }
}

void nx_checker_read_each(const void *caller, const void *const *addresses, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (addresses[i]) {
            nx_checker_touch_by(caller, addresses[i], 1, NX_READS);
        }
    }
}

/* The cache may forget the block's lines. */
void nx_checker_free(const void *block, size_t bytes, const void *caller)
{
    nx_checker *self = nx_self()->checker;
    if (!self) {
        return;
    }
    memset(self->tags, 0, sizeof self->tags);
    uintptr_t start = (uintptr_t)block;
    for (const nx_ranges *ranges = &self->received; ranges;
         ranges = ranges == &self->sent ? NULL : &self->sent) {
        for (const nx_range *range = NULL;
             (range = nx_ranges_find(ranges, start, start + bytes, NULL));) {
            int32_t id = range->id;
            note(id, "freed", 0, nx_checker_place_of(caller));
            stop_watching(id);
            report_touch(transfer_of(id));
        }
    }
}

void nx_checker_polled(int32_t id)
{
    if (transfer_of(id)) {
        transfer_of(id)->polled = true;
    }
}

void nx_checker_let_go(int32_t id)
{
    if (transfer_of(id)) {
        stop_watching(id);
        transfer_of(id)->call = NULL;
    }
}

static void judge(nx_transfer *transfer, size_t bytes)
{
    if (transfer->receives ? !transfer->verb || transfer->touched_offset >= bytes
                           : transfer->checksum == nx_checksum(transfer->buffer, bytes)) {
        return;
    }
    if (transfer->verb) {
        report_touch(transfer);
    } else {
        nx_checker_report(nx_checker_this_call(), transfer->site,
                          "had changed the buffer of an %s when it came to its wait; the %s is",
                          transfer->call, transfer->call);
    }
}

void nx_checker_waited(int32_t id)
{
    nx_transfer *transfer = transfer_of(id);
    if (!transfer) {
        return;
    }
    if (!transfer->is_settled) {
        judge(transfer, (size_t)nx_ticket_of(id)->envelope.count);
    }
    nx_checker_let_go(id);
    nx_checker *self = nx_self()->checker;
    nx_resting_id *oldest = &self->resting[self->waits++ % NX_RESTING_IDS];
    nx_ticket_withhold(id);
    if (oldest->id) {
        nx_ticket_close(oldest->id);
    }
    *oldest = (nx_resting_id){id, hc_running->site};
}

void nx_checker_unknown_id(int32_t id)
{
    const nx_checker *self = nx_self()->checker;
    for (size_t i = 0; i < NX_RESTING_IDS; i++) {
        if (id && self->resting[i].id == id) {
            nx_checker_report(nx_checker_this_call(), self->resting[i].waited_at,
                              "gave %s an id that it had already waited for; that was",
                              hc_running->call);
        }
    }
}

/* A server keeps a receive posted for whatever may come, and loses nothing if nothing does. */
static bool stands_by(int32_t id)
{
    const nx_checker *self = nx_self()->checker;
    const nx_transfer *transfer = &self->transfers[id];
    bool is_attended = transfer->polled;
    for (size_t i = 0; i < NX_RESTING_IDS; i++) {
        const nx_transfer *earlier = &self->transfers[self->resting[i].id];
        is_attended |= earlier->receives &&
                       (earlier->site == transfer->site || earlier->buffer == transfer->buffer);
    }
    return is_attended && transfer->receives && nx_ticket_of(id)->state == NX_TICKET_OPEN;
}

void nx_checker_exit(void)
{
    const nx_checker *self = nx_self()->checker;
    for (int32_t id = 0; self && !hc_running->forked && id < self->transfer_count; id++) {
        const nx_transfer *transfer = transfer_of(id);
        if (!transfer) {
            continue;
        }
        nx_catch_up();
        if (!stands_by(id)) {
            nx_checker_report((nx_place_in_code){transfer->site, 0}, 0, "never waited for an %s",
                              transfer->call);
        }
    }
}
