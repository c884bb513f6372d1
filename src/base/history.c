// A ring of snapshots, one for each of the last ticks.
#include "base/state_private.h"
#include "drift/math.h"

typedef struct kept_tick {
    drift_snapshot *snapshot;
    uint64_t tick;
    bool used;
} kept_tick;

struct drift_history {
    drift_state *state;
    const drift_allocator *allocator;
    kept_tick *ring;
    uint32_t length;
    uint64_t reserved; // the state's room when the ring last matched it
};

// All at once, so that the ticks after one that grew the state allocate nothing.
static void match_room(drift_history *history)
{
    const drift_state *state = history->state;
    uint64_t room = state->entries.count;
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        room += state->entries.items[i]->array.capacity;
    }
    for (uint32_t i = 0; room != history->reserved && i < history->length; ++i) {
        drift_snapshot_reserve(history->ring[i].snapshot, state);
    }
    history->reserved = room;
}

drift_history *drift_history_create(drift_state *state, uint32_t length)
{
    drift_history *history = drift_allocate(state->allocator, 1, sizeof(*history));
    history->state = state;
    history->allocator = state->allocator;
    history->length = drift_max_u32(length, 1);
    history->ring = drift_allocate(state->allocator, history->length, sizeof(*history->ring));
    for (uint32_t i = 0; i < history->length; ++i) {
        history->ring[i].snapshot = drift_snapshot_create(state->allocator);
    }
    match_room(history);
    return history;
}

void drift_history_destroy(drift_history *history)
{
    if (!history) {
        return;
    }
    for (uint32_t i = 0; i < history->length; ++i) {
        drift_snapshot_destroy(history->ring[i].snapshot);
    }
    drift_free(history->allocator, history->ring);
    drift_free(history->allocator, history);
}

void drift_history_save(drift_history *history, uint64_t tick)
{
    kept_tick *kept = &history->ring[tick % history->length];
    match_room(history);
    drift_state_save(history->state, kept->snapshot);
    kept->tick = tick;
    kept->used = true;
}

void drift_history_clear(drift_history *history)
{
    for (uint32_t i = 0; i < history->length; ++i) {
        history->ring[i].used = false;
    }
}

const drift_snapshot *drift_history_find(const drift_history *history, uint64_t tick)
{
    const kept_tick *kept = &history->ring[tick % history->length];
    return kept->used && kept->tick == tick ? kept->snapshot : NULL;
}
