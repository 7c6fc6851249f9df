/* The chip replaced lines and TLB entries at random. Here the least recently used one goes. */
#include "hypercube/model/cache.h"

#include <stdlib.h>

#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"

hc_cache *hc_cache_create(const hc_machine *machine, double speed)
{
    size_t ways = (size_t)(machine->cache_bytes / HC_PAGE_BYTES);
    if (!ways) {
        return NULL;
    }
    /* Compiled code looks at a second way, even if there is none. */
    hc_cache *self = hc_allocate(1, sizeof *self + (ways + (ways == 1)) * sizeof *self->tags);
    self->ways = ways;
    hc_cache_price(self, machine, speed);
    return self;
}

void hc_cache_price(hc_cache *self, const hc_machine *machine, double speed)
{
    self->latency = hc_time_round((double)machine->memory_latency / speed);
    self->word = hc_time_round((double)machine->memory_word / speed);
    self->page_miss = hc_time_round((double)machine->memory_page_miss / speed);
    self->tlb_miss = hc_time_round((double)machine->tlb_miss / speed);
    self->pipeline_step = hc_time_round((double)machine->pipeline_step / speed);
    self->pipeline_startup = hc_time_round((double)machine->pipeline_startup / speed);
}

void hc_cache_destroy(hc_cache *self)
{
    if (self) {
        free(self->ranges);
        free(self);
    }
}

/* Pages are numbered back from a range's end, which for a stack is the end that is used. */
void hc_cache_add_range(hc_cache *self, const void *start, size_t bytes)
{
    if (!self) {
        return;
    }
    uintptr_t last_page = ((uintptr_t)start + bytes - 1) >> HC_PAGE_SHIFT;
    hc_cached_range added = {(uintptr_t)start, bytes, self->ranges_ever++ - last_page};
    self->ranges = hc_reallocate(self->ranges, self->range_count + 1, sizeof added);
    hc_cached_range *place = &self->ranges[self->range_count++];
    for (; place > self->ranges && place[-1].start > added.start; place--) {
        *place = place[-1];
    }
    *place = added;
}

static void drop_tags(hc_tag *tags, size_t count, hc_cached_range range)
{
    hc_tag first = HC_TAG_OF(range.start);
    hc_tag span = (HC_TAG_OF(range.start + range.bytes - 1) | HC_DIRTY) - first;
    for (size_t i = 0; i < count; i++) {
        tags[i] = tags[i] - first <= span ? 0 : tags[i];
    }
}

/* Whether the host maps the same pages again must not show. */
void hc_cache_forget_range(hc_cache *self, const void *start)
{
    if (!self || !hc_cache_covers(self, (uintptr_t)start)) {
        return;
    }
    hc_cached_range gone = self->latest_range;
    for (size_t way = 0; way < self->ways; way++) {
        drop_tags(self->tags[way], HC_CACHE_SETS, gone);
    }
    for (size_t set = 0; set < HC_TLB_SETS; set++) {
        drop_tags(self->tlb[set], HC_TLB_WAYS, gone);
    }
    drop_tags(&self->open_page, 1, gone);
    self->range_count--;
    for (size_t i = 0; i < self->range_count; i++) {
        self->ranges[i] = self->ranges[i + (self->ranges[i].start >= gone.start)];
    }
    self->latest_range.bytes = 0;
}

HC_SPARES_FLOATS bool hc_cache_covers(hc_cache *self, uintptr_t address)
{
    if (address - self->latest_range.start < self->latest_range.bytes) {
        return true;
    }
    for (size_t low = 0, high = self->range_count; low < high;) {
        const hc_cached_range *middle = &self->ranges[(low + high) / 2];
        if (address - middle->start < middle->bytes) {
            self->latest_range.start = middle->start;
            self->latest_range.bytes = middle->bytes;
            self->latest_range.renumbering = middle->renumbering;
            return true;
        }
        if (address < middle->start) {
            high = (low + high) / 2;
        } else {
            low = (low + high) / 2 + 1;
        }
    }
    return false;
}

/* Puts `tag` first among `count` entries that lie `stride` apart, and returns the last of them. */
HC_SPARES_FLOATS static inline hc_tag push(hc_tag *entries, size_t stride, size_t count, hc_tag tag)
{
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i++) {
        hc_tag next = entries[i * stride];
        entries[i * stride] = tag;
        tag = next;
    }
    return tag;
}

HC_SPARES_FLOATS static inline hc_time open_page(hc_cache *self, hc_tag page)
{
    bool is_open = page == self->open_page;
    self->open_page = page;
    return is_open ? 0 : self->page_miss;
}

HC_SPARES_FLOATS hc_time hc_cache_turn_to(hc_cache *self, uintptr_t address)
{
    hc_tag page = HC_TAG_OF(address);
    hc_tag *entries =
        self->tlb[((address >> HC_PAGE_SHIFT) + self->latest_range.renumbering) % HC_TLB_SETS];
    if (entries[0] == page) {
        return open_page(self, page);
    }
    size_t way = 1;
    while (way < HC_TLB_WAYS - 1 && entries[way] != page) {
        way++;
    }
    return (push(entries, 1, way + 1, page) == page ? 0 : self->tlb_miss) + open_page(self, page);
}

HC_SPARES_FLOATS static inline void access_ways(hc_cache *self, size_t ways, uintptr_t address,
                                                hc_access access, hc_stall *stall)
{
    hc_tag page = HC_TAG_OF(address);
    hc_tag *set = (hc_tag *)self->tags + HC_SET_OF(address);
#pragma GCC unroll 2
    for (size_t way = 0; way < ways; way++) {
        hc_tag tag = set[way * HC_CACHE_SETS];
        if ((tag ^ page) <= HC_DIRTY) {
            push(set, HC_CACHE_SETS, way + 1, access == HC_WRITE ? tag | HC_DIRTY : tag);
            return;
        }
    }
    if (!hc_cache_covers(self, address)) {
        return;
    }
    stall->misses++;
    stall->time += hc_cache_turn_to(self, address);
    if (access != HC_READ) {
        stall->time += self->word;
        return;
    }
    stall->time += self->latency + HC_LINE_WORDS * self->word;
    hc_tag victim = push(set, HC_CACHE_SETS, ways, page);
    if (victim & HC_DIRTY) {
        stall->time += open_page(self, victim - HC_DIRTY) + HC_LINE_WORDS * self->word;
    }
}

/* The compiler unrolls the i860's two ways. */
HC_FLAT HC_SPARES_FLOATS void hc_cache_access(hc_cache *self, uintptr_t address, hc_access access,
                                              hc_stall *stall)
{
    if (self->ways == 2) {
        access_ways(self, 2, address, access, stall);
    } else {
        access_ways(self, self->ways, address, access, stall);
    }
}
