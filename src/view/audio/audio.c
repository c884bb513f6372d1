// Making a mixer, and moving it on.
#include "view/audio/audio.h"

#include "drift/window.h"

#include <string.h>

#define SPEED_OF_SOUND 343.0f
// From a change to the update that sends it, and on to the audio thread.
#define SECONDS_TO_DELIVER 0.04
// For the mixer to reach a time that has been given out. Past it, the device has stalled.
#define LONGEST_WAIT 0.5

enum {
    USUAL_VOICES = 512,
    USUAL_HEARD_VOICES = 128,
    USUAL_QUERIES = 8,
    MOST_VOICES = 16384,
    LEAST_SPARE_SLOTS = 32, // for voices that have been stolen, while they fade
};

drift_audio_desc drift_audio_defaults(void)
{
    return (drift_audio_desc){.voices = USUAL_VOICES,
                              .heard_voices = USUAL_HEARD_VOICES,
                              .speed_of_sound = SPEED_OF_SOUND,
                              .occlusion_queries = USUAL_QUERIES};
}

static bool check_desc(const drift_audio_desc *desc, drift_error *error)
{
    if (desc->voices < 1 || desc->voices > MOST_VOICES || desc->heard_voices < 1) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "audio.voices is %u and heard_voices %u, but each must be from 1 to %d",
                          desc->voices, desc->heard_voices, MOST_VOICES);
    }
    return (desc->speed_of_sound > 0 && isfinite(desc->speed_of_sound)) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "audio.speed_of_sound is %g, but must be over 0",
                      (double)desc->speed_of_sound);
}

drift_audio *drift_audio_create(const drift_audio_desc *desc, drift_error *error)
{
    if (!check_desc(desc, error)) {
        return NULL;
    }
    const drift_allocator *allocator = desc->allocator;
    drift_audio *audio = drift_allocate(allocator, 1, sizeof(*audio));
    audio->desc = *desc;
    audio->names.allocator = allocator;
    audio->sounds = drift_pool_make(allocator, sizeof(drift_sound_entry));
    audio->inserts = drift_pool_make(allocator, sizeof(drift_insert_entry));
    audio->zones = drift_pool_make(allocator, sizeof(drift_zone_desc));
    audio->stems = drift_pool_make(allocator, sizeof(drift_stems_entry));
    audio->slot_count = desc->voices + drift_max_u32(desc->voices / 4, LEAST_SPARE_SLOTS);
    audio->voices = drift_allocate(allocator, audio->slot_count, sizeof(*audio->voices));
    audio->listener_rotation = drift_quat_identity();
    audio->state = drift_mixer_create(allocator, audio->slot_count,
                                      drift_min_u32(desc->heard_voices, desc->voices));
    drift_buses_start(audio);
    if (!desc->offline) {
        audio->speaker = drift_speaker_open(&(drift_speaker_desc){
            allocator, desc->logger, &drift_mixer_program, audio->state, DRIFT_AUDIO_RATE});
        audio->report_sent = drift_clock_seconds();
    }
    return audio;
}

void drift_audio_destroy(drift_audio *audio)
{
    if (!audio) {
        return;
    }
    const drift_allocator *allocator = audio->desc.allocator;
    if (audio->speaker) {
        drift_parcels_free(allocator, drift_speaker_close(audio->speaker));
    }
    drift_mixer_destroy(allocator, audio->state);
    drift_parcels_free(allocator, audio->spare);
    drift_sounds_release(audio);
    drift_pool_release(&audio->inserts);
    drift_pool_release(&audio->zones);
    drift_pool_release(&audio->stems);
    DRIFT_ARRAY_FREE(allocator, &audio->orders);
    DRIFT_ARRAY_FREE(allocator, &audio->later);
    DRIFT_ARRAY_FREE(allocator, &audio->snapshots);
    drift_arena_release(&audio->names);
    drift_free(allocator, audio->voices);
    drift_free(allocator, audio);
}

static double estimate_time(const drift_audio *audio)
{
    const double mixed = (double)audio->report.clock / DRIFT_AUDIO_RATE;
    if (!audio->speaker) {
        return mixed;
    }
    const drift_speaker_status speaker = drift_speaker_get_status(audio->speaker);
    const double passed = drift_clock_seconds() - audio->report_sent;
    const bool stands = speaker.silence && passed > DRIFT_LONGEST_CATCH_UP;
    return mixed + (stands ? DRIFT_LONGEST_CATCH_UP : passed) +
           (double)speaker.burst / DRIFT_AUDIO_RATE + SECONDS_TO_DELIVER;
}

static void send_changes(drift_audio *audio)
{
    drift_voices_aim(audio);
    drift_zones_send(audio);
    drift_streams_feed(audio);
    drift_audio_deliver(audio);
}

void drift_audio_update(drift_audio *audio, float seconds)
{
    if (audio->speaker) {
        const double before = drift_audio_time(audio);
        drift_audio_take_back(audio, drift_speaker_poll(audio->speaker));
        audio->least_time = before < estimate_time(audio) + LONGEST_WAIT ? before : 0;
    }
    drift_voices_track(audio, seconds);
    send_changes(audio);
}

void drift_audio_render(drift_audio *audio, float *values, uint32_t frames)
{
    if (audio->speaker) {
        memset(values, 0, (size_t)frames * 2 * sizeof(float));
        return;
    }
    send_changes(audio);
    while (frames > 0) {
        const uint32_t count = drift_min_u32(frames, DRIFT_FRAMES_A_DELIVERY);
        drift_mixer_program.render(drift_parcel_bytes(audio->state), values, count);
        values += (size_t)2 * count;
        frames -= count;
        drift_audio_deliver(audio); // For its report, by which streams are fed.
        drift_streams_feed(audio);
        drift_audio_deliver(audio);
    }
}

double drift_audio_time(const drift_audio *audio)
{
    const double time = estimate_time(audio);
    return time > audio->least_time ? time : audio->least_time;
}

drift_audio_status drift_audio_get_status(const drift_audio *audio)
{
    const drift_speaker_status speaker =
        audio->speaker ? drift_speaker_get_status(audio->speaker) : (drift_speaker_status){0};
    return (drift_audio_status){.silence = speaker.silence,
                                .latency = (float)speaker.latency / DRIFT_AUDIO_RATE,
                                .voices = audio->playing,
                                .heard_voices = audio->report.heard_voices,
                                .stolen = audio->stolen,
                                .refused = audio->refused,
                                .starved = audio->report.starved,
                                .mistimed = audio->report.mistimed};
}
