// Decodes the pieces that streamed voices are about to need.
#include "view/audio/audio.h"
#include "view/audio/mixer/resampler.h"

enum {
    // The other places keep what has just been played, which a resampler still reaches back to.
    PIECES_AHEAD = DRIFT_STREAM_PLACES - 1,
    URGENT_PIECES = 2, // past these, an update decodes only one for each voice
};

// In the order that they will be played, counted from 1. Returns how many there are.
static uint32_t list_wanted(const drift_voice_entry *voice, uint32_t pieces[PIECES_AHEAD])
{
    const drift_extent *extent = &voice->start.extent;
    int64_t frame = voice->report.position >> DRIFT_POSITION_BITS;
    frame = frame < 0 ? 0 : frame;
    uint32_t count = 0;
    // It starts with a block, so it reads from a little before its offset.
    const int64_t before = frame > DRIFT_LONGEST_READ ? frame - DRIFT_LONGEST_READ : 0;
    if (voice->report.played <= 0 &&
        (before / DRIFT_PIECE_FRAMES < frame / DRIFT_PIECE_FRAMES || frame == extent->frames)) {
        pieces[count++] = (uint32_t)(before / DRIFT_PIECE_FRAMES) + 1;
    }
    while (count < PIECES_AHEAD && frame < extent->frames) {
        const uint32_t piece = (uint32_t)(frame / DRIFT_PIECE_FRAMES) + 1;
        const int64_t end = drift_extent_end(extent, frame);
        pieces[count++] = piece;
        frame = (int64_t)piece * DRIFT_PIECE_FRAMES;
        frame = extent->loop && frame >= end ? extent->loop_start : frame;
    }
    return count;
}

// Whether the mixer has it.
static bool mark_wanted(drift_stream *stream, uint32_t piece, uint32_t now)
{
    for (uint32_t place = 0; place < DRIFT_STREAM_PLACES; ++place) {
        if (stream->pieces[place] == piece) {
            stream->wanted[place] = now;
            return true;
        }
    }
    return false;
}

static uint32_t stalest_place(const drift_stream *stream)
{
    uint32_t stalest = 0;
    for (uint32_t place = 1; place < DRIFT_STREAM_PLACES; ++place) {
        stalest = stream->wanted[place] < stream->wanted[stalest] ? place : stalest;
    }
    return stalest;
}

static void feed_piece(drift_audio *audio, drift_voice_entry *voice, drift_sound_entry *sound,
                       uint32_t piece, uint32_t now)
{
    const uint32_t first = (piece - 1) * DRIFT_PIECE_FRAMES;
    const uint32_t frames = drift_min_u32(sound->format.frames - first, DRIFT_PIECE_FRAMES);
    drift_error cause;
    if (!drift_sound_file_read(sound->file, first, frames, audio->decoded.items, &cause) &&
        !sound->has_failed) {
        sound->has_failed = true;
        drift_report(audio->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
    }
    const uint32_t place = stalest_place(&voice->stream);
    const uint32_t clip = drift_sound_send_clip(audio, sound, audio->decoded.items, first, frames);
    voice->stream.pieces[place] = piece;
    voice->stream.wanted[place] = now;
    drift_voice_order(audio, voice, (drift_order){DRIFT_ORDER_FEED, .feed = {place, clip}},
                      (drift_fade){0});
}

static void feed_voice(drift_audio *audio, drift_voice_entry *voice, drift_sound_entry *sound)
{
    const uint32_t now = audio->deliveries + 1;
    uint32_t pieces[PIECES_AHEAD];
    const uint32_t count = list_wanted(voice, pieces);
    for (uint32_t i = 0; i < count; ++i) {
        mark_wanted(&voice->stream, pieces[i], now);
    }
    bool has_fed = false;
    for (uint32_t i = 0; i < count && (i < URGENT_PIECES || !has_fed || !audio->speaker); ++i) {
        if (!mark_wanted(&voice->stream, pieces[i], now)) {
            feed_piece(audio, voice, sound, pieces[i], now);
            has_fed = true;
        }
    }
}

void drift_streams_feed(drift_audio *audio)
{
    const uint64_t horizon = drift_audio_horizon(audio);
    for (uint32_t slot = 0; slot < audio->used_slots; ++slot) {
        drift_voice_entry *voice = &audio->voices[slot];
        const bool streams = voice->use != DRIFT_SLOT_FREE && voice->start.clip == 0 &&
                             voice->start_frame <= horizon;
        drift_sound_entry *sound = streams ? drift_sound_find(audio, voice->sound) : NULL;
        if (sound) {
            feed_voice(audio, voice, sound);
        }
    }
}
