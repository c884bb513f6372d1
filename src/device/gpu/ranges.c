#include "device/gpu/ranges.h"

#include <string.h>

static uint64_t end_of(drift_range range)
{
    return range.offset + range.size;
}

static void insert_at(drift_ranges *ranges, uint32_t index, drift_range range)
{
    DRIFT_ARRAY_PUSH(ranges->allocator, &ranges->free, range);
    drift_range *place = &ranges->free.items[index];
    memmove(place + 1, place, (ranges->free.count - 1 - index) * sizeof(range));
    *place = range;
}

static void remove_at(drift_ranges *ranges, uint32_t index)
{
    drift_range *place = &ranges->free.items[index];
    ranges->free.count--;
    memmove(place, place + 1, (ranges->free.count - index) * sizeof(*place));
}

bool drift_ranges_take(drift_ranges *ranges, uint64_t size, uint64_t alignment, drift_range *taken)
{
    for (uint32_t i = 0; i < ranges->free.count; i++) {
        const drift_range gap = ranges->free.items[i];
        const drift_range piece = {drift_gpu_align(gap.offset, alignment), size};
        if (end_of(piece) > end_of(gap)) {
            continue;
        }
        remove_at(ranges, i);
        if (end_of(piece) < end_of(gap)) {
            insert_at(ranges, i, (drift_range){end_of(piece), end_of(gap) - end_of(piece)});
        }
        if (piece.offset > gap.offset) {
            insert_at(ranges, i, (drift_range){gap.offset, piece.offset - gap.offset});
        }
        *taken = piece;
        return true;
    }
    return false;
}

void drift_ranges_give(drift_ranges *ranges, drift_range range)
{
    uint32_t next = 0;
    while (next < ranges->free.count && ranges->free.items[next].offset < range.offset) {
        next++;
    }
    if (next < ranges->free.count && ranges->free.items[next].offset == end_of(range)) {
        range.size += ranges->free.items[next].size;
        remove_at(ranges, next);
    }
    if (next > 0 && end_of(ranges->free.items[next - 1]) == range.offset) {
        ranges->free.items[next - 1].size += range.size;
    } else {
        insert_at(ranges, next, range);
    }
}

void drift_ranges_release(drift_ranges *ranges)
{
    DRIFT_ARRAY_FREE(ranges->allocator, &ranges->free);
}
