// The inserts of buses, as the game's thread has them.
#include "view/audio/audio.h"
#include "view/audio/inserts/insert.h"

static drift_insert_entry *find(const drift_audio *audio, drift_insert insert)
{
    return drift_pool_find(&audio->inserts, insert.slot, insert.generation);
}

static void order_insert(drift_audio *audio, const drift_insert_entry *entry, drift_order order,
                         double at)
{
    order.target = entry->bus;
    order.id = entry->id;
    drift_audio_order(audio, order, (drift_fade){.at = at});
}

// Returns its id; or 0.
static uint32_t send_processor(drift_audio *audio, const drift_insert_desc *desc,
                               const drift_samples *impulse, drift_error *error)
{
    drift_processor_size size;
    if (!drift_processor_measure(desc, impulse, &size, error)) {
        return 0;
    }
    drift_parcel *parcel =
        drift_audio_make_kept(audio, DRIFT_PARCEL_INSERT, sizeof(drift_kept) + size.whole);
    if (!parcel) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "there is no room for an insert of %zu bytes",
                          size.whole);
    }
    drift_kept *kept = drift_parcel_bytes(parcel);
    drift_processor_build((drift_processor *)(kept + 1), desc, impulse, audio->desc.allocator);
    parcel->size = (uint32_t)(sizeof(drift_kept) + size.built);
    return drift_audio_send_kept(audio, parcel);
}

static bool check_room(const drift_audio *audio, drift_bus bus, drift_error *error)
{
    if (drift_bus_index(audio, bus) == DRIFT_NONE) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "an insert needs a bus");
    }
    return audio->buses[bus.slot].insert_count < DRIFT_MAX_INSERTS ||
           drift_fail(error, DRIFT_ERROR_LIMIT,
                      "the bus \"%s\" has %d inserts already, which is the limit",
                      audio->buses[bus.slot].name, DRIFT_MAX_INSERTS);
}

drift_insert drift_bus_add_insert(drift_audio *audio, drift_bus bus, const drift_insert_desc *desc,
                                  const drift_samples *impulse, drift_error *error)
{
    drift_insert insert = {0};
    const uint32_t id =
        check_room(audio, bus, error) ? send_processor(audio, desc, impulse, error) : 0;
    if (id) {
        drift_insert_entry *entry =
            drift_pool_add(&audio->inserts, &insert.slot, &insert.generation);
        *entry = (drift_insert_entry){bus.slot, id, *desc, *desc};
        drift_bus_entry *owner = &audio->buses[bus.slot];
        owner->inserts[owner->insert_count++] = insert;
        order_insert(audio, entry, (drift_order){.kind = DRIFT_ORDER_ADD_INSERT}, 0);
    }
    return insert;
}

drift_insert drift_bus_insert_at(const drift_audio *audio, drift_bus bus, uint32_t index)
{
    const bool has =
        drift_bus_index(audio, bus) != DRIFT_NONE && index < audio->buses[bus.slot].insert_count;
    return has ? audio->buses[bus.slot].inserts[index] : (drift_insert){0};
}

drift_insert drift_bus_find_insert(const drift_audio *audio, drift_bus bus, drift_insert_type type)
{
    for (uint32_t i = 0;; ++i) {
        const drift_insert insert = drift_bus_insert_at(audio, bus, i);
        if (!insert.generation || find(audio, insert)->desc.type == type) {
            return insert;
        }
    }
}

void drift_insert_remove(drift_audio *audio, drift_insert insert)
{
    const drift_insert_entry *entry = find(audio, insert);
    if (!entry) {
        return;
    }
    drift_bus_entry *bus = &audio->buses[entry->bus];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bus->insert_count; ++i) {
        if (bus->inserts[i].slot != insert.slot) {
            bus->inserts[kept++] = bus->inserts[i];
        }
    }
    bus->insert_count = kept;
    order_insert(audio, entry, (drift_order){.kind = DRIFT_ORDER_REMOVE_INSERT}, 0);
    drift_pool_remove(&audio->inserts, insert.slot);
}

drift_insert_desc drift_insert_get(const drift_audio *audio, drift_insert insert)
{
    const drift_insert_entry *entry = find(audio, insert);
    return entry ? entry->desc : drift_insert_desc_defaults();
}

bool drift_insert_set(drift_audio *audio, drift_insert insert, const drift_insert_desc *desc,
                      double at, drift_error *error)
{
    drift_insert_entry *entry = find(audio, insert);
    if (!entry) {
        return true;
    }
    if (!drift_processor_check_change(&entry->built, desc, error)) {
        return false;
    }
    entry->desc = *desc;
    order_insert(audio, entry, (drift_order){DRIFT_ORDER_SET_INSERT, .insert = *desc}, at);
    return true;
}

void drift_insert_strike(drift_audio *audio, drift_insert insert, float strength, double at)
{
    const drift_insert_entry *entry = find(audio, insert);
    if (entry && isfinite(strength)) {
        order_insert(audio, entry,
                     (drift_order){DRIFT_ORDER_STRIKE, .value = drift_clamp(strength, 0, 1)}, at);
    }
}
