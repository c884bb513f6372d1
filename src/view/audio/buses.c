// The tree of buses, and their gains.
#include "view/audio/audio.h"
#include "view/audio/block.h"

#include <string.h>

// A fade, and a block, since a sequence changes at the start of its own.
#define REROUTING_SECONDS ((DRIFT_SHORTEST_FADE + DRIFT_BLOCK_FRAMES) / (double)DRIFT_AUDIO_RATE)

typedef uint64_t bus_set;

static bus_set only(uint32_t bus)
{
    return (bus_set)1 << bus;
}

uint32_t drift_bus_index(const drift_audio *audio, drift_bus bus)
{
    return bus.generation == 1 && bus.slot < audio->bus_count ? bus.slot : DRIFT_NONE;
}

uint32_t drift_bus_or_master(const drift_audio *audio, drift_bus bus)
{
    return drift_bus_index(audio, bus) == DRIFT_NONE ? DRIFT_MASTER_BUS : bus.slot;
}

drift_bus drift_bus_at(const drift_audio *audio, uint32_t index)
{
    return index < audio->bus_count ? (drift_bus){index, 1} : (drift_bus){0};
}

drift_bus drift_bus_find(const drift_audio *audio, const char *name)
{
    uint32_t index = 0;
    while (index < audio->bus_count && strcmp(audio->buses[index].name, name) != 0) {
        ++index;
    }
    return drift_bus_at(audio, index);
}

// NULL for a null or foreign one.
static drift_bus_entry *find(drift_audio *audio, drift_bus bus)
{
    return drift_bus_index(audio, bus) == DRIFT_NONE ? NULL : &audio->buses[bus.slot];
}

static bus_set fed_by(const drift_bus_entry *bus)
{
    bus_set fed = bus->parent == DRIFT_NONE ? 0 : only(bus->parent);
    for (uint32_t i = 0; i < bus->setting.send_count; ++i) {
        fed |= only(bus->setting.sends[i].bus);
    }
    return fed;
}

// The order in which to mix them. False if there is none, since they form a circle.
static bool find_sequence(const drift_audio *audio, bool with_former,
                          uint8_t sequence[DRIFT_MAX_BUSES])
{
    bus_set placed = 0;
    for (uint32_t left = DRIFT_MAX_BUSES; left > 0;) {
        const uint32_t before = left;
        for (uint32_t i = 0; i < DRIFT_MAX_BUSES; ++i) {
            const drift_bus_entry *bus = &audio->buses[i];
            const bus_set fed = fed_by(bus) | (with_former ? bus->former_parents : 0);
            if (!(placed & only(i)) && !(fed & ~placed)) {
                sequence[--left] = (uint8_t)i;
                placed |= only(i);
            }
        }
        if (left == before) {
            return false;
        }
    }
    return true;
}

// False if they form a circle. `bus` fades out of those that it has `left`, so it must still be
// mixed before them; and a change that would close a circle with such a fade waits for its end.
static bool send_sequence(drift_audio *audio, uint32_t bus, bus_set left)
{
    drift_order order = {.kind = DRIFT_ORDER_SEQUENCE};
    if (!find_sequence(audio, false, order.sequence)) {
        return false;
    }
    audio->buses[bus].former_parents |= left;
    while (!find_sequence(audio, true, order.sequence)) {
        audio->rerouting_time = audio->rerouted_time;
        for (uint32_t i = 0; i < audio->bus_count; ++i) {
            audio->buses[i].former_parents = i == bus ? left : 0;
        }
    }
    if (left) {
        const double now = drift_audio_time(audio);
        audio->rerouted_time =
            (now > audio->rerouting_time ? now : audio->rerouting_time) + REROUTING_SECONDS;
    }
    drift_audio_order(audio, order, (drift_fade){.at = audio->rerouting_time});
    return true;
}

static void send_gain(drift_audio *audio, uint32_t bus, drift_bus_gain which, float gain,
                      drift_fade fade)
{
    drift_audio_order(audio, (drift_order){DRIFT_ORDER_BUS_GAIN, bus, which, .value = gain}, fade);
}

static void send_route(drift_audio *audio, uint32_t bus, drift_routing route, drift_fade fade)
{
    fade.at = fade.at > audio->rerouting_time ? fade.at : audio->rerouting_time;
    drift_audio_order(audio, (drift_order){DRIFT_ORDER_BUS_ROUTE, bus, .route = route}, fade);
}

// With itself.
static bus_set ancestors_of(const drift_audio *audio, uint32_t bus)
{
    bus_set found = 0;
    for (; bus != DRIFT_NONE; bus = audio->buses[bus].parent) {
        found |= only(bus);
    }
    return found;
}

static void apply_solo(drift_audio *audio)
{
    bus_set solo = 0;
    bus_set above = 0;
    for (uint32_t i = 0; i < audio->bus_count; ++i) {
        solo |= audio->buses[i].solo ? only(i) : 0;
        above |= audio->buses[i].solo ? ancestors_of(audio, i) : 0;
    }
    for (uint32_t i = 0; i < audio->bus_count; ++i) {
        const bool gated = solo && !(above & only(i)) && !(ancestors_of(audio, i) & solo);
        if (gated != audio->buses[i].gated) {
            audio->buses[i].gated = gated;
            send_gain(audio, i, DRIFT_BUS_SPARED, gated ? 0 : 1, (drift_fade){0});
        }
    }
}

static drift_bus add(drift_audio *audio, const char *name)
{
    audio->buses[audio->bus_count] =
        (drift_bus_entry){.name = drift_arena_copy_text(&audio->names, name, strlen(name)),
                          .parent = DRIFT_NONE,
                          .setting.fader = 1,
                          .duck = 1};
    audio->bus_count += 1;
    return drift_bus_at(audio, audio->bus_count - 1);
}

void drift_buses_start(drift_audio *audio)
{
    add(audio, "master");
    send_sequence(audio, DRIFT_MASTER_BUS, 0);
}

drift_bus drift_bus_create(drift_audio *audio, const char *name, drift_bus parent,
                           drift_error *error)
{
    if (!name || !*name || drift_bus_find(audio, name).generation) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "cannot make the bus \"%s\": %s", name ? name : "",
                   name && *name ? "that name is taken" : "it needs a name");
        return (drift_bus){0};
    }
    if (audio->bus_count == DRIFT_MAX_BUSES) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "cannot make the bus \"%s\": %d is the limit", name,
                   DRIFT_MAX_BUSES);
        return (drift_bus){0};
    }
    const drift_bus above = drift_bus_at(audio, drift_bus_or_master(audio, parent));
    const drift_bus bus = add(audio, name);
    drift_bus_set_parent(audio, bus, above, error);
    return bus;
}

static bool refuse_circle(const drift_audio *audio, uint32_t bus, uint32_t to, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "the bus \"%s\" cannot feed \"%s\", since its sound would come back to it",
                      audio->buses[bus].name, audio->buses[to].name);
}

bool drift_bus_set_parent(drift_audio *audio, drift_bus bus, drift_bus parent, drift_error *error)
{
    drift_bus_entry *entry = find(audio, bus);
    if (!entry) {
        return true;
    }
    const uint32_t old = entry->parent;
    const uint32_t above = drift_bus_or_master(audio, parent);
    entry->parent = above;
    if (!send_sequence(audio, bus.slot, old == DRIFT_NONE ? 0 : only(old))) {
        entry->parent = old;
        return refuse_circle(audio, bus.slot, above, error);
    }
    send_route(audio, bus.slot, (drift_routing){DRIFT_ROUTE_MAIN, above, 1}, (drift_fade){0});
    apply_solo(audio);
    return true;
}

static bool add_send(drift_audio *audio, uint32_t bus, uint32_t to, drift_error *error)
{
    drift_bus_setting *setting = &audio->buses[bus].setting;
    if (setting->send_count == DRIFT_MAX_SENDS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "the bus \"%s\" has %d sends already, which is the limit",
                          audio->buses[bus].name, DRIFT_MAX_SENDS);
    }
    setting->sends[setting->send_count++] = (drift_send){.bus = to};
    if (!send_sequence(audio, bus, 0)) {
        setting->send_count -= 1;
        return refuse_circle(audio, bus, to, error);
    }
    return true;
}

bool drift_bus_set_send(drift_audio *audio, drift_bus bus, drift_bus to, float level,
                        drift_fade fade, drift_error *error)
{
    drift_bus_entry *entry = find(audio, bus);
    if (!entry || !find(audio, to) || !isfinite(level)) {
        return true;
    }
    drift_bus_setting *setting = &entry->setting;
    uint32_t index = 0;
    while (index < setting->send_count && setting->sends[index].bus != to.slot) {
        ++index;
    }
    if (index == setting->send_count && !add_send(audio, bus.slot, to.slot, error)) {
        return false;
    }
    setting->sends[index].level = drift_held_gain(level);
    send_route(audio, bus.slot, (drift_routing){DRIFT_ROUTE_SEND, to.slot, drift_held_gain(level)},
               fade);
    return true;
}

void drift_bus_set_fader(drift_audio *audio, drift_bus bus, float gain, drift_fade fade)
{
    drift_bus_entry *entry = find(audio, bus);
    if (entry && isfinite(gain)) {
        entry->setting.fader = drift_held_gain(gain);
        send_gain(audio, bus.slot, DRIFT_BUS_FADER, entry->setting.fader, fade);
    }
}

void drift_bus_set_duck(drift_audio *audio, drift_bus bus, float gain, drift_fade fade)
{
    drift_bus_entry *entry = find(audio, bus);
    if (entry && isfinite(gain)) {
        entry->duck = drift_held_gain(gain);
        send_gain(audio, bus.slot, DRIFT_BUS_DUCK, entry->duck, fade);
    }
}

void drift_bus_set_muted(drift_audio *audio, drift_bus bus, bool muted, drift_fade fade)
{
    drift_bus_entry *entry = find(audio, bus);
    if (entry) {
        entry->setting.muted = muted;
        send_gain(audio, bus.slot, DRIFT_BUS_UNMUTED, muted ? 0 : 1, fade);
    }
}

void drift_bus_set_solo(drift_audio *audio, drift_bus bus, bool solo)
{
    drift_bus_entry *entry = find(audio, bus);
    if (entry) {
        entry->solo = solo;
        apply_solo(audio);
    }
}

drift_bus_status drift_bus_get_status(const drift_audio *audio, drift_bus bus)
{
    if (drift_bus_index(audio, bus) == DRIFT_NONE) {
        return (drift_bus_status){.name = ""};
    }
    const drift_bus_entry *entry = &audio->buses[bus.slot];
    return (drift_bus_status){entry->name,
                              drift_bus_at(audio, entry->parent),
                              entry->setting.fader,
                              entry->duck,
                              entry->setting.muted,
                              entry->solo,
                              audio->report.peaks[bus.slot]};
}

void drift_audio_detect_kicks(drift_audio *audio, drift_bus bus)
{
    drift_audio_order(audio,
                      (drift_order){DRIFT_ORDER_DETECT, .target = drift_bus_index(audio, bus)},
                      (drift_fade){0});
}

drift_kicks drift_audio_kicks(const drift_audio *audio)
{
    return audio->report.kicks;
}
