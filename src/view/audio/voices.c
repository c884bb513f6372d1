// Playing a sound, and changing it as it plays.
#include "view/audio/audio.h"

drift_voice_desc drift_voice_defaults(void)
{
    return (drift_voice_desc){
        .gain = 1, .pitch = 1, .placement = drift_placement_defaults(), .facing = {0, 0, -1}};
}

drift_voice_entry *drift_voice_find(const drift_audio *audio, drift_voice voice)
{
    drift_voice_entry *entry = voice.slot < audio->used_slots ? &audio->voices[voice.slot] : NULL;
    return entry && entry->use != DRIFT_SLOT_FREE && entry->serial == voice.generation ? entry
                                                                                       : NULL;
}

void drift_voice_order(drift_audio *audio, const drift_voice_entry *voice, drift_order order,
                       drift_fade fade)
{
    order.target = (uint32_t)(voice - audio->voices);
    order.id = voice->serial;
    drift_audio_order(audio, order, fade);
}

static uint32_t frame_within(const drift_samples_format *format, double seconds)
{
    const uint64_t frame = drift_frame_at(seconds, format->rate);
    return frame < format->frames ? (uint32_t)frame : format->frames;
}

static drift_extent extent_of(const drift_samples_format *format, const drift_voice_desc *desc)
{
    const bool given = desc->loop_start > 0 || desc->loop_end > 0;
    const uint32_t start = given ? frame_within(format, desc->loop_start) : format->loop_start;
    const uint32_t marked_end = given ? frame_within(format, desc->loop_end) : format->loop_end;
    const uint32_t end =
        marked_end > 0 && marked_end < format->frames ? marked_end : format->frames;
    return (drift_extent){format->frames, start < end ? start : 0, end, desc->loop};
}

static uint32_t offset_of(const drift_extent *extent, uint64_t frame)
{
    const uint32_t length = extent->loop ? extent->loop_end - extent->loop_start : 0;
    if (length > 0 && frame >= extent->loop_end) {
        return extent->loop_start + (uint32_t)((frame - extent->loop_end) % length);
    }
    return frame < extent->frames ? (uint32_t)frame : extent->frames;
}

static drift_voice_start start_of(const drift_sound_entry *sound, const drift_voice_desc *desc)
{
    const drift_extent extent = extent_of(&sound->format, desc);
    const drift_voice_form form = sound->channels == DRIFT_FIELD_CHANNELS ? DRIFT_FORM_FIELD
                                  : desc->placed                          ? DRIFT_FORM_POINT
                                                                          : DRIFT_FORM_FLAT;
    return (drift_voice_start){
        .clip = sound->clip,
        .rate = sound->format.rate,
        .channels = sound->channels,
        .extent = extent,
        .offset = offset_of(&extent, drift_frame_at(desc->offset, sound->format.rate)),
        .form = form,
        .binaural = form != DRIFT_FORM_FLAT && desc->placement.panning == DRIFT_PANNING_HRTF,
        .priority = desc->priority,
        .gain = drift_held_gain(desc->gain),
        .pitch = drift_held_pitch(desc->pitch)};
}

static bool check_desc(const drift_voice_desc *desc, drift_error *error)
{
    const bool finite = isfinite(desc->gain) && isfinite(desc->pitch) && isfinite(desc->pan) &&
                        drift_dvec3_finite(desc->position) && drift_vec3_finite(desc->facing);
    if (!finite) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "its gain, pitch, pan, position or facing is not finite");
    }
    return !desc->placed || drift_schema_check(&drift_placement_schema, &desc->placement, error);
}

static drift_voice_entry describe(drift_audio *audio, drift_sound sound,
                                  const drift_voice_desc *desc)
{
    drift_voice_entry entry = {.use = DRIFT_SLOT_PLAYING,
                               .serial = drift_next_serial(&audio->last_serial),
                               .fresh = true,
                               .placed = desc->placed,
                               .sound = sound,
                               .start = start_of(drift_sound_find(audio, sound), desc),
                               .start_frame = drift_frame_at(desc->fade.at, DRIFT_AUDIO_RATE),
                               .offset = desc->offset,
                               .user = desc->user,
                               .pan = drift_clamp(desc->pan, -1, 1),
                               .placement = desc->placement,
                               .mover = {.position = desc->position, .last = desc->position},
                               .facing = desc->facing};
    entry.report.position = (int64_t)entry.start.offset << DRIFT_POSITION_BITS;
    entry.aim = drift_voice_aim(audio, &entry);
    return entry;
}

drift_voice drift_voice_play(drift_audio *audio, drift_sound sound, const drift_voice_desc *desc,
                             uint32_t layer)
{
    if (!drift_sound_find(audio, sound)) {
        return (drift_voice){0};
    }
    drift_error cause;
    if (!check_desc(desc, &cause)) {
        // Only the first is reported, since a game may ask in every frame.
        if (!audio->has_reported_voice) {
            drift_report(audio->desc.logger, DRIFT_LOG_WARNING, "a sound is not played: %s",
                         cause.message);
        }
        audio->has_reported_voice = true;
        audio->refused += 1;
        return (drift_voice){0};
    }
    drift_voice_entry newcomer = describe(audio, sound, desc);
    newcomer.start.layer = layer;
    const drift_voice_entry *entry = drift_voice_take_slot(audio, &newcomer);
    if (!entry) {
        return (drift_voice){0};
    }
    const drift_voice voice = {(uint32_t)(entry - audio->voices), entry->serial};
    drift_voice_order(audio, entry, (drift_order){DRIFT_ORDER_PLAY, .start = entry->start},
                      desc->fade);
    drift_voice_set_bus(audio, voice, desc->bus, (drift_fade){0});
    return voice;
}

drift_voice drift_audio_play(drift_audio *audio, drift_sound sound, const drift_voice_desc *desc)
{
    if (desc) {
        return drift_voice_play(audio, sound, desc, 0);
    }
    const drift_voice_desc defaults = drift_voice_defaults();
    return drift_voice_play(audio, sound, &defaults, 0);
}

// NULL if nothing is changed.
static drift_voice_entry *change(drift_audio *audio, drift_voice voice, drift_order_kind kind,
                                 float value, drift_fade fade)
{
    drift_voice_entry *entry = drift_voice_find(audio, voice);
    if (entry) {
        drift_voice_order(audio, entry, (drift_order){kind, .value = value}, fade);
    }
    return entry;
}

void drift_voice_stop(drift_audio *audio, drift_voice voice, drift_fade fade)
{
    drift_voice_entry *entry = change(audio, voice, DRIFT_ORDER_STOP, 0, fade);
    if (entry && entry->use == DRIFT_SLOT_PLAYING && !(fade.at > drift_audio_time(audio))) {
        entry->use = DRIFT_SLOT_STOPPING;
    }
}

void drift_voice_set_paused(drift_audio *audio, drift_voice voice, bool paused, drift_fade fade)
{
    change(audio, voice, DRIFT_ORDER_PRESENCE, paused ? 0 : 1, fade);
}

void drift_voice_set_gain(drift_audio *audio, drift_voice voice, float gain, drift_fade fade)
{
    drift_voice_entry *entry =
        isfinite(gain) ? change(audio, voice, DRIFT_ORDER_GAIN, drift_held_gain(gain), fade) : NULL;
    if (entry) {
        entry->start.gain = drift_held_gain(gain);
    }
}

void drift_voice_set_pitch(drift_audio *audio, drift_voice voice, float pitch, drift_fade fade)
{
    if (isfinite(pitch)) {
        change(audio, voice, DRIFT_ORDER_PITCH, drift_held_pitch(pitch), fade);
    }
}

void drift_voice_set_pan(drift_audio *audio, drift_voice voice, float pan)
{
    drift_voice_entry *entry = drift_voice_find(audio, voice);
    if (entry && isfinite(pan)) {
        entry->pan = drift_clamp(pan, -1, 1);
    }
}

void drift_voice_set_loop(drift_audio *audio, drift_voice voice, bool loop)
{
    drift_voice_entry *entry = change(audio, voice, DRIFT_ORDER_LOOP, loop, (drift_fade){0});
    if (entry) {
        entry->start.extent.loop = loop;
    }
}

void drift_voice_set_bus(drift_audio *audio, drift_voice voice, drift_bus bus, drift_fade fade)
{
    const drift_voice_entry *entry = drift_voice_find(audio, voice);
    if (entry) {
        const drift_routing route = {DRIFT_ROUTE_MAIN, drift_bus_or_master(audio, bus), 1};
        drift_voice_order(audio, entry, (drift_order){DRIFT_ORDER_VOICE_ROUTE, .route = route},
                          fade);
    }
}

// The one to that bus; or else one that is free; or NULL.
static drift_send *find_send(drift_voice_entry *voice, uint32_t bus)
{
    drift_send *found = NULL;
    for (drift_send *each = voice->sends; each < voice->sends + DRIFT_MAX_SENDS; ++each) {
        if (each->level > 0 && each->bus == bus) {
            return each;
        }
        found = each->level > 0 ? found : each;
    }
    return found;
}

bool drift_voice_set_send(drift_audio *audio, drift_voice voice, drift_bus bus, float level,
                          drift_fade fade)
{
    drift_voice_entry *entry = drift_voice_find(audio, voice);
    const uint32_t index = drift_bus_index(audio, bus);
    if (!entry || index == DRIFT_NONE || !isfinite(level)) {
        return true;
    }
    drift_send *send = find_send(entry, index);
    if (!send) {
        return level <= 0;
    }
    *send = (drift_send){index, drift_held_gain(level)};
    const drift_routing route = {DRIFT_ROUTE_SEND, index, send->level};
    drift_voice_order(audio, entry, (drift_order){DRIFT_ORDER_VOICE_ROUTE, .route = route}, fade);
    return true;
}

void drift_voices_take_report(drift_audio *audio, const drift_mixer_report *report)
{
    for (uint32_t slot = 0; slot < report->postmark.slot_count; ++slot) {
        const drift_voice_report *each = &report->voices[slot];
        drift_voice_entry *entry = drift_voice_find(audio, (drift_voice){slot, each->serial});
        if (entry && each->ended) {
            drift_voice_free_slot(audio, entry);
        } else if (entry) {
            entry->report = *each;
        }
    }
}

drift_voice_status drift_voice_get_status(const drift_audio *audio, drift_voice voice)
{
    const drift_voice_entry *entry = drift_voice_find(audio, voice);
    if (!entry) {
        return (drift_voice_status){0};
    }
    const drift_voice_report *report = &entry->report;
    const double frame = (double)report->position / (double)((int64_t)1 << DRIFT_POSITION_BITS);
    const double frames = entry->start.extent.frames;
    return (drift_voice_status){true, report->heard,
                                (frame < 0        ? 0
                                 : frame < frames ? frame
                                                  : frames) /
                                    entry->start.rate,
                                (report->played > 0 ? report->played : 0) / entry->start.rate};
}
