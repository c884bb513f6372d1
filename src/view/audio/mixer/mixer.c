// The program of the audio thread: its memory, its parcels and its blocks.
#include "view/audio/mixer/mixer.h"

#include <string.h>

enum {
    SPARE_HEADS = 32 // for voices that are fading out, and for fields
};

drift_parcel *drift_mixer_create(const drift_allocator *allocator, uint32_t slots, uint32_t heard)
{
    const uint32_t heads = heard + SPARE_HEADS;
    const size_t room = sizeof(drift_mixer) +
                        slots * (sizeof(drift_mixed_voice) + 2 * sizeof(uint64_t)) +
                        heads * (sizeof(drift_binaural) + sizeof(uint16_t));
    drift_parcel *state = drift_allocate(allocator, 1, sizeof(*state) + room);
    state->room = (uint32_t)room;
    state->size = sizeof(drift_mixer);
    drift_mixer *mixer = drift_parcel_bytes(state);
    mixer->slot_count = slots;
    mixer->most_heard = heard;
    mixer->head_count = heads;
    mixer->detected = DRIFT_NONE;
    mixer->limiter.gain = 1;
    drift_resampler_build(&mixer->resampler);
    drift_kick_detector_start(&mixer->detector, DRIFT_AUDIO_RATE);
    for (uint32_t bus = 0; bus < DRIFT_MAX_BUSES; ++bus) {
        for (uint32_t i = 0; i < DRIFT_BUS_GAIN_COUNT; ++i) {
            mixer->buses[bus].gains[i] = drift_ramp_still(1);
        }
    }
    return state;
}

void drift_mixer_destroy(const drift_allocator *allocator, drift_parcel *state)
{
    drift_mixer *mixer = drift_parcel_bytes(state);
    for (uint32_t i = 0; i < DRIFT_KEPT_LISTS; ++i) {
        drift_parcels_free(allocator, mixer->kept[i]);
    }
    drift_parcels_free(allocator, mixer->let_go);
    drift_free(allocator, state);
}

static drift_mixer *settle_in(void *state)
{
    drift_mixer *mixer = state;
    if (!mixer->voices) {
        mixer->voices = (drift_mixed_voice *)(mixer + 1);
        mixer->ranks = (uint64_t *)(mixer->voices + mixer->slot_count);
        mixer->heads = (drift_binaural *)(mixer->ranks + (size_t)2 * mixer->slot_count);
        mixer->free_heads = (uint16_t *)(mixer->heads + mixer->head_count);
        for (uint32_t i = mixer->head_count; i-- > 0;) {
            mixer->free_heads[mixer->free_head_count++] = (uint16_t)i;
        }
    }
    return mixer;
}

drift_kept *drift_mixer_find(const drift_mixer *mixer, uint32_t id)
{
    for (drift_parcel *each = mixer->kept[id % DRIFT_KEPT_LISTS]; each; each = each->next) {
        drift_kept *kept = drift_parcel_bytes(each);
        if (kept->id == id) {
            return kept;
        }
    }
    return NULL;
}

void drift_mixer_release(drift_mixer *mixer, drift_kept *kept)
{
    if (!kept || --kept->users > 0) {
        return;
    }
    drift_parcel **link = &mixer->kept[kept->id % DRIFT_KEPT_LISTS];
    while (drift_parcel_bytes(*link) != kept) {
        link = &(*link)->next;
    }
    drift_parcel *parcel = *link;
    *link = parcel->next;
    parcel->next = mixer->let_go;
    mixer->let_go = parcel;
}

static void write_report(const drift_mixer *mixer, drift_parcel *parcel)
{
    drift_mixer_report *report = drift_parcel_bytes(parcel);
    report->mix = mixer->report;
    for (uint32_t slot = 0; slot < report->postmark.slot_count; ++slot) {
        const drift_mixed_voice *voice = &mixer->voices[slot];
        report->voices[slot] =
            (drift_voice_report){voice->serial, voice->phase == DRIFT_VOICE_ENDED, voice->wanted,
                                 voice->position, voice->played};
    }
    parcel->size = (uint32_t)drift_mixer_report_size(report->postmark.slot_count);
}

static drift_parcel *receive(void *state, drift_parcel *parcel)
{
    drift_mixer *mixer = settle_in(state);
    if (parcel->label != DRIFT_PARCEL_ORDERS) {
        const drift_kept *kept = drift_parcel_bytes(parcel);
        drift_parcel **list = &mixer->kept[kept->id % DRIFT_KEPT_LISTS];
        parcel->next = *list;
        *list = parcel;
        return NULL;
    }
    const drift_orders *orders = drift_parcel_bytes(parcel);
    mixer->used_slots = orders->postmark.slot_count;
    drift_mixer_obey_pending(mixer, 1); // Of two for the same frame, the later must win.
    for (uint32_t i = 0; i < orders->postmark.order_count; ++i) {
        drift_mixer_take(mixer, &orders->orders[i]);
    }
    write_report(mixer, parcel);
    parcel->next = mixer->let_go;
    mixer->let_go = NULL;
    return parcel;
}

static void mix_block(drift_mixer *mixer)
{
    drift_stereo_block mix;
    drift_mixer_obey_pending(mixer, DRIFT_BLOCK_FRAMES);
    drift_mixer_mix_voices(mixer);
    drift_mixer_mix_buses(mixer, &mix);
    drift_limit(&mixer->limiter, &mix, mixer->output);
    mixer->output_left = DRIFT_BLOCK_FRAMES;
    mixer->report.clock += DRIFT_BLOCK_FRAMES;
}

static void render(void *state, float *values, uint32_t frames)
{
    drift_mixer *mixer = settle_in(state);
    // The limiter holds the first block back. Dropping its silence keeps the clock true to the
    // frame.
    if (mixer->report.clock == 0) {
        mix_block(mixer);
        mixer->output_left = 0;
    }
    while (frames > 0) {
        if (mixer->output_left == 0) {
            mix_block(mixer);
        }
        const size_t count = drift_min_u32(frames, mixer->output_left);
        const size_t first = DRIFT_BLOCK_FRAMES - mixer->output_left;
        memcpy(values, mixer->output + 2 * first, 2 * count * sizeof(float));
        values += 2 * count;
        frames -= (uint32_t)count;
        mixer->output_left -= (uint32_t)count;
    }
}

const drift_speaker_program drift_mixer_program = {receive, render};
