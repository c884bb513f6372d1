// Where voices are, and so how they reach the listener.
#include "view/audio/audio.h"

#include <string.h>

#define HEAD_RADIUS 0.25f // within which a source loses its direction
#define FARTHEST 1e12f
// Positions come unevenly, as when things move in ticks but are heard in frames.
#define VELOCITY_SECONDS 0.05f

static void move(drift_mover *mover, drift_dvec3 position, bool warp)
{
    if (drift_dvec3_finite(position)) {
        mover->position = position;
        mover->warped |= warp;
    }
}

void drift_audio_set_listener(drift_audio *audio, drift_dvec3 position, drift_quat rotation,
                              bool warp)
{
    const float size = drift_quat_dot(rotation, rotation);
    move(&audio->listener, position, warp || !audio->has_listener);
    audio->has_listener = true;
    if (isnormal(size)) {
        audio->listener_rotation = drift_quat_normalize(rotation);
    }
}

void drift_voice_move(drift_audio *audio, drift_voice voice, drift_dvec3 position, bool warp)
{
    drift_voice_entry *entry = drift_voice_find(audio, voice);
    if (entry) {
        move(&entry->mover, position, warp);
    }
}

void drift_voice_move_level(drift_audio *audio, drift_voice voice, double x, double z, bool warp)
{
    drift_voice_entry *entry = drift_voice_find(audio, voice);
    if (entry) {
        move(&entry->mover, (drift_dvec3){x, entry->mover.position.y, z}, warp);
    }
}

void drift_voice_face(drift_audio *audio, drift_voice voice, drift_vec3 facing)
{
    drift_voice_entry *entry = drift_voice_find(audio, voice);
    if (entry && drift_vec3_finite(facing)) {
        entry->facing = facing;
    }
}

void drift_voice_set_placement(drift_audio *audio, drift_voice voice,
                               const drift_placement *placement)
{
    drift_voice_entry *entry = drift_voice_find(audio, voice);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it only spares a check in each frame.
    if (entry && memcmp(&entry->placement, placement, sizeof(*placement)) != 0 &&
        drift_schema_check(&drift_placement_schema, placement, &(drift_error){0})) {
        entry->placement = *placement;
    }
}

void drift_voice_set_occlusion(drift_audio *audio, drift_voice voice, float occlusion)
{
    drift_voice_entry *entry = drift_voice_find(audio, voice);
    if (entry && isfinite(occlusion)) {
        entry->occlusion = drift_clamp(occlusion, 0, 1);
        entry->has_own_occlusion = true;
    }
}

// Held short enough to be squared.
static drift_vec3 offset_between(drift_dvec3 to, drift_dvec3 from)
{
    const double parts[] = {to.x - from.x, to.y - from.y, to.z - from.z};
    float held[DRIFT_COUNT(parts)];
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        held[i] = parts[i] > FARTHEST    ? FARTHEST
                  : parts[i] < -FARTHEST ? -FARTHEST
                                         : (float)parts[i];
    }
    return (drift_vec3){held[0], held[1], held[2]};
}

static float cone_gain(const drift_voice_entry *voice, drift_vec3 to_listener)
{
    if (voice->placement.cone_inner >= 2 * DRIFT_PIF) {
        return 1;
    }
    const double angle =
        drift_atan2(drift_vec3_length(drift_vec3_cross(voice->facing, to_listener)),
                    drift_vec3_dot(voice->facing, to_listener));
    return isfinite(angle) ? drift_placement_cone_gain(&voice->placement, (float)angle) : 1;
}

drift_aim drift_voice_aim(const drift_audio *audio, const drift_voice_entry *voice)
{
    const drift_quat turn = drift_quat_inverse(audio->listener_rotation);
    drift_aim aim = {
        .gain = 1, .doppler = 1, .occlusion = voice->occlusion, .direction.x = voice->pan};
    if (voice->start.form == DRIFT_FORM_FIELD) {
        aim.turn = turn;
    }
    if (!voice->placed) {
        return aim;
    }
    const drift_placement *placement = &voice->placement;
    const drift_vec3 offset = offset_between(voice->mover.position, audio->listener.position);
    const float distance = drift_vec3_length(offset);
    const drift_vec3 outward = drift_vec3_scale(offset, 1 / drift_max(distance, HEAD_RADIUS));
    aim.gain = drift_placement_distance_gain(placement, distance) *
               cone_gain(voice, drift_vec3_negate(outward));
    aim.direction = drift_quat_rotate(turn, outward);
    aim.occlusion *= placement->occlusion;
    if (placement->doppler > 0) {
        aim.doppler = drift_placement_doppler(
            placement, -drift_vec3_dot(voice->mover.velocity, outward),
            drift_vec3_dot(audio->listener.velocity, outward), audio->desc.speed_of_sound);
    }
    return aim;
}

static void track(drift_mover *mover, float seconds)
{
    if (!mover->warped) {
        const drift_vec3 moved = offset_between(mover->position, mover->last);
        const drift_vec3 surprise = drift_vec3_add_scaled(moved, mover->velocity, -seconds);
        const drift_vec3 velocity =
            drift_vec3_add_scaled(mover->velocity, surprise, 1 / (seconds + VELOCITY_SECONDS));
        mover->velocity = drift_vec3_length(velocity) > FLT_EPSILON ? velocity : (drift_vec3){0};
    }
    mover->last = mover->position;
    mover->warped = false;
}

// False if there is nothing to ask.
static bool ask_occlusion(const drift_audio *audio, drift_voice_entry *voice)
{
    const drift_audio_desc *desc = &audio->desc;
    if (!desc->occlusion || voice->use == DRIFT_SLOT_FREE || !voice->placed ||
        voice->has_own_occlusion || voice->placement.occlusion == 0 ||
        (voice->aim.gain == 0 && !voice->fresh)) {
        return false;
    }
    const float answer = desc->occlusion(desc->occlusion_context, audio->listener.position,
                                         voice->mover.position, voice->user);
    voice->occlusion = isfinite(answer) ? drift_clamp(answer, 0, 1) : 0;
    return true;
}

void drift_voices_track(drift_audio *audio, float seconds)
{
    if (seconds > 0 && seconds < FARTHEST) {
        track(&audio->listener, seconds);
        for (uint32_t slot = 0; slot < audio->used_slots; ++slot) {
            track(&audio->voices[slot].mover, seconds);
        }
    }
    uint32_t asked = 0;
    for (uint32_t i = 0; i < audio->used_slots && asked < audio->desc.occlusion_queries; ++i) {
        audio->next_queried = (audio->next_queried + 1) % audio->used_slots;
        drift_voice_entry *voice = &audio->voices[audio->next_queried];
        asked += !voice->fresh && ask_occlusion(audio, voice);
    }
}

void drift_voices_aim(drift_audio *audio)
{
    for (uint32_t slot = 0; slot < audio->used_slots; ++slot) {
        drift_voice_entry *voice = &audio->voices[slot];
        if (voice->use == DRIFT_SLOT_FREE) {
            continue;
        }
        if (voice->fresh) {
            ask_occlusion(audio, voice);
        }
        const drift_aim aim = drift_voice_aim(audio, voice);
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a zero's sign only costs an order.
        if (voice->fresh || memcmp(&aim, &voice->aim, sizeof(aim)) != 0) {
            voice->aim = aim;
            drift_voice_order(audio, voice, (drift_order){DRIFT_ORDER_AIM, .aim = aim},
                              (drift_fade){0});
        }
    }
}
