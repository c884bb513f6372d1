// Reverb zones, which only set sends.
#include "view/audio/audio.h"

#define USUAL_LEVEL 0.5f
#define USUAL_RADIUS 5.0f
#define USUAL_BLEND 2.0f
#define CROSSING_SECONDS 0.08f
#define LEAST_CHANGE 0.002f

enum {
    MOST_SENDS = 2 * DRIFT_MAX_ZONES_HEARD
};

drift_zone_desc drift_zone_defaults(void)
{
    return (drift_zone_desc){.level = USUAL_LEVEL,
                             .rotation = drift_quat_identity(),
                             .radius = USUAL_RADIUS,
                             .blend = USUAL_BLEND};
}

static drift_zone_desc *find(const drift_audio *audio, drift_zone zone)
{
    return drift_pool_find(&audio->zones, zone.slot, zone.generation);
}

static bool check(const drift_audio *audio, const drift_zone_desc *desc, drift_error *error)
{
    const float sizes[] = {desc->level,  desc->radius, desc->blend,
                           desc->size.x, desc->size.y, desc->size.z};
    bool sound = drift_dvec3_finite(desc->position) &&
                 isnormal(drift_quat_dot(desc->rotation, desc->rotation));
    for (uint32_t i = 0; i < DRIFT_COUNT(sizes); ++i) {
        sound &= isfinite(sizes[i]) && sizes[i] >= 0;
    }
    if (!sound) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a zone's place must be finite, and its level, size, radius and blend at "
                          "least 0");
    }
    return drift_bus_index(audio, desc->bus) != DRIFT_NONE ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "a zone needs a bus to send to");
}

drift_zone drift_zone_create(drift_audio *audio, const drift_zone_desc *desc, drift_error *error)
{
    drift_zone zone = {0};
    if (check(audio, desc, error)) {
        *(drift_zone_desc *)drift_pool_add(&audio->zones, &zone.slot, &zone.generation) = *desc;
    }
    return zone;
}

bool drift_zone_set(drift_audio *audio, drift_zone zone, const drift_zone_desc *desc,
                    drift_error *error)
{
    drift_zone_desc *entry = find(audio, zone);
    const bool sound = check(audio, desc, error);
    if (entry && sound) {
        *entry = *desc;
    }
    return sound;
}

void drift_zone_destroy(drift_audio *audio, drift_zone zone)
{
    if (find(audio, zone)) {
        drift_pool_remove(&audio->zones, zone.slot);
    }
}

float drift_zone_share(const drift_zone_desc *desc, drift_dvec3 position)
{
    const drift_vec3 local =
        drift_quat_rotate(drift_quat_inverse(drift_quat_normalize(desc->rotation)),
                          drift_dvec3_difference(position, desc->position));
    const drift_vec3 past_box = drift_vec3_add_scaled(drift_vec3_abs(local), desc->size, -0.5f);
    const float outside =
        drift_vec3_length(drift_vec3_max(past_box, drift_vec3_splat(0))) - desc->radius;
    if (!drift_vec3_finite(local) || outside > desc->blend) {
        return 0;
    }
    return outside > 0 ? 1 - outside / desc->blend : 1;
}

bool drift_voice_attach_zone(drift_audio *audio, drift_voice voice, drift_zone zone, bool attached)
{
    drift_voice_entry *entry = drift_voice_find(audio, voice);
    if (!entry || !find(audio, zone)) {
        return true;
    }
    drift_zone *place = NULL;
    for (drift_zone *each = entry->zones; each < entry->zones + DRIFT_MAX_ZONES_HEARD; ++each) {
        if (find(audio, *each) == find(audio, zone)) {
            *each = (drift_zone){0};
        }
        place = find(audio, *each) ? place : each;
    }
    if (attached && place) {
        *place = zone;
    }
    return !attached || place;
}

// Those that it is the deepest in.
static void choose_for_listener(const drift_audio *audio, drift_send sends[DRIFT_MAX_ZONES_HEARD])
{
    float shares[DRIFT_MAX_ZONES_HEARD] = {0};
    for (uint32_t slot = 0; slot < audio->zones.generations.count; ++slot) {
        const drift_zone_desc *zone = drift_pool_at(&audio->zones, slot);
        const float share =
            zone && !zone->attached ? drift_zone_share(zone, audio->listener.position) : 0;
        const uint32_t weakest = shares[1] < shares[0];
        if (share > shares[weakest]) {
            shares[weakest] = share;
            sends[weakest] = (drift_send){zone->bus.slot, share * zone->level};
        }
    }
}

// Where two zones share a bus, the greater counts.
static float level_to(const drift_send sends[MOST_SENDS], uint32_t bus)
{
    float level = 0;
    for (uint32_t i = 0; i < MOST_SENDS; ++i) {
        level = sends[i].bus == bus ? drift_max(level, sends[i].level) : level;
    }
    return level;
}

static void tell_mixer(drift_audio *audio, const drift_voice_entry *voice,
                       const drift_send sends[MOST_SENDS], uint32_t bus)
{
    const drift_routing route = {DRIFT_ROUTE_ZONE, bus, level_to(sends, bus)};
    if (route.level != level_to(voice->zone_sends, bus)) {
        drift_voice_order(audio, voice, (drift_order){DRIFT_ORDER_VOICE_ROUTE, .route = route},
                          (drift_fade){.seconds = voice->fresh ? 0 : CROSSING_SECONDS});
    }
}

static void send_voice(drift_audio *audio, drift_voice_entry *voice, drift_send sends[MOST_SENDS])
{
    bool changed = false;
    for (uint32_t i = 0; i < MOST_SENDS; ++i) {
        const drift_send *old = &voice->zone_sends[i];
        sends[i].level = drift_held_gain(sends[i].level * voice->placement.reverb);
        changed |= sends[i].bus != old->bus || (sends[i].level > 0) != (old->level > 0) ||
                   fabsf(sends[i].level - old->level) > LEAST_CHANGE;
    }
    for (uint32_t i = 0; changed && i < MOST_SENDS; ++i) {
        if (voice->zone_sends[i].bus != sends[i].bus) {
            tell_mixer(audio, voice, sends, voice->zone_sends[i].bus);
        }
        tell_mixer(audio, voice, sends, sends[i].bus);
    }
    for (uint32_t i = 0; changed && i < MOST_SENDS; ++i) {
        voice->zone_sends[i] = sends[i];
    }
}

void drift_zones_send(drift_audio *audio)
{
    if (audio->zones.generations.count == 0) {
        return;
    }
    drift_send heard[DRIFT_MAX_ZONES_HEARD] = {0};
    choose_for_listener(audio, heard);
    for (uint32_t slot = 0; slot < audio->used_slots; ++slot) {
        drift_voice_entry *voice = &audio->voices[slot];
        if (voice->use == DRIFT_SLOT_FREE || !voice->placed) {
            continue;
        }
        drift_send sends[MOST_SENDS] = {heard[0], heard[1]};
        for (uint32_t i = 0; i < DRIFT_MAX_ZONES_HEARD; ++i) {
            const drift_zone_desc *zone = find(audio, voice->zones[i]);
            if (zone) {
                sends[DRIFT_MAX_ZONES_HEARD + i] = (drift_send){
                    zone->bus.slot, zone->level * drift_zone_share(zone, voice->mover.position)};
            }
        }
        send_voice(audio, voice, sends);
    }
}
