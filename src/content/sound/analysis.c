// The kicks and loudness of a whole sound, from the same detector that hears it live.
#include "content/sound/codec.h"
#include "drift/rhythm.h"

#include "base/array.h"

#include <math.h>

enum {
    REMEMBERED_HOPS = 64, // more than the detector takes to be sure of a kick
    HOPS_BEFORE_ONSET = 4,
};

#define SHARE_OF_RISE 0.35f
// By which the filters and the envelope put that point after the drum.
#define DETECTOR_LAG 0.012

typedef struct analysis {
    const drift_allocator *allocator;
    drift_samples_format format;
    drift_kick_detector detector;
    float shares[DRIFT_MAX_SOUND_CHANNELS];
    float lows[REMEMBERED_HOPS]; // by hop
    uint32_t hops;
    DRIFT_ARRAY(drift_beat) beats;
    float *loudness; // sums of squares, until the end
    uint32_t loudness_count;
} analysis;

static float low_at(const analysis *work, uint32_t hops_ago)
{
    return work->lows[(work->hops - hops_ago) % REMEMBERED_HOPS];
}

// The detector has just become sure of a kick, which is dated by looking back.
static void add_beat(analysis *work)
{
    const uint32_t start = work->detector.hops_since_kick + HOPS_BEFORE_ONSET;
    uint32_t top = 0;
    for (uint32_t ago = 0; ago < start; ++ago) {
        top = low_at(work, ago) > low_at(work, top) ? ago : top;
    }
    uint32_t foot = top;
    for (uint32_t ago = top; ago <= start; ++ago) {
        foot = low_at(work, ago) < low_at(work, foot) ? ago : foot;
    }
    const float mark = drift_lerp(low_at(work, foot), low_at(work, top), SHARE_OF_RISE);
    uint32_t below = foot;
    while (below > top + 1 && low_at(work, below - 1) < mark) {
        --below;
    }
    const float rise = low_at(work, below - 1) - low_at(work, below);
    const double hop =
        (double)work->hops - below + (rise > 0 ? (mark - low_at(work, below)) / rise : 0);
    const double seconds = hop * work->detector.hop_frames / work->format.rate - DETECTOR_LAG;
    DRIFT_ARRAY_PUSH(work->allocator, &work->beats,
                     (drift_beat){seconds > 0 ? seconds : 0, work->detector.strength});
}

static uint32_t loudness_start(const analysis *work, uint32_t index)
{
    const uint64_t frame = (uint64_t)index * work->format.rate / DRIFT_LOUDNESS_RATE;
    return frame < work->format.frames ? (uint32_t)frame : work->format.frames;
}

// At most one hop, which starts at `first`. The values are left mixed to one channel.
static void hear(analysis *work, uint32_t first, uint32_t count, float *values)
{
    const uint32_t channels = work->format.channels;
    uint32_t index = (uint32_t)((uint64_t)first * DRIFT_LOUDNESS_RATE / work->format.rate);
    const uint32_t next = loudness_start(work, index + 1);
    for (uint32_t i = 0; i < count; ++i) {
        float sum = 0;
        for (uint32_t channel = 0; channel < channels; ++channel) {
            sum += work->shares[channel] * values[i * channels + channel];
        }
        values[i] = drift_sound_tame(sum);
        index += first + i == next;
        work->loudness[index] += values[i] * values[i];
    }
    const uint32_t kicks = work->detector.kicks.count;
    drift_kick_detector_hear(&work->detector, values, count);
    work->lows[++work->hops % REMEMBERED_HOPS] = work->detector.low;
    if (work->detector.kicks.count > kicks) {
        add_beat(work);
    }
}

static drift_rhythm finish(analysis *work)
{
    float strongest = 0;
    for (uint32_t i = 0; i < work->beats.count; ++i) {
        strongest = drift_max(strongest, work->beats.items[i].strength);
    }
    for (uint32_t i = 0; i < work->beats.count; ++i) {
        work->beats.items[i].strength /= strongest;
    }
    for (uint32_t i = 0; i < work->loudness_count; ++i) {
        const uint32_t frames = loudness_start(work, i + 1) - loudness_start(work, i);
        work->loudness[i] = sqrtf(work->loudness[i] / (float)drift_max_u32(frames, 1));
    }
    drift_rhythm rhythm = {.beats = work->beats.items,
                           .beat_count = work->beats.count,
                           .loudness = work->loudness,
                           .loudness_count = work->loudness_count,
                           .allocator = work->allocator};
    rhythm.grid = drift_beat_grid_find(rhythm.beats, rhythm.beat_count, &rhythm.confidence);
    return rhythm;
}

// From `file`, if there is one, or else from `samples`.
static bool analyze(drift_rhythm *rhythm, drift_sound_file *file, const drift_samples *samples,
                    const drift_allocator *allocator, drift_error *error)
{
    *rhythm = (drift_rhythm){0};
    analysis work = {allocator, .format = file ? drift_sound_file_format(file) : samples->format};
    if (!drift_sound_check_format("the sound", &work.format, error)) {
        return false;
    }
    const uint32_t frames = work.format.frames;
    const size_t channels = work.format.channels;
    drift_vec2 shares[DRIFT_MAX_SOUND_CHANNELS];
    drift_samples_stereo_shares(&work.format, shares);
    for (uint32_t i = 0; i < channels; ++i) {
        work.shares[i] = (shares[i].x + shares[i].y) / 2;
    }
    drift_kick_detector_start(&work.detector, work.format.rate);
    const uint32_t hop = work.detector.hop_frames;
    work.loudness_count =
        (uint32_t)(((uint64_t)frames * DRIFT_LOUDNESS_RATE + work.format.rate - 1) /
                   work.format.rate);
    work.loudness = drift_allocate(allocator, work.loudness_count + 1, sizeof(float));
    float *values = drift_allocate(allocator, hop * channels, sizeof(float));
    bool read = true;
    for (uint32_t first = 0; read && first < frames; first += hop) {
        const uint32_t count = drift_min_u32(hop, frames - first);
        if (file) {
            read = drift_sound_file_read(file, first, count, values, error);
        } else {
            memcpy(values, samples->values + first * channels, sizeof(float) * count * channels);
        }
        hear(&work, first, count, values);
    }
    drift_free(allocator, values);
    *rhythm = finish(&work);
    if (!read) {
        drift_rhythm_release(rhythm);
    }
    return read;
}

bool drift_rhythm_analyze(drift_rhythm *rhythm, const drift_samples *samples,
                          const drift_allocator *allocator, drift_error *error)
{
    return analyze(rhythm, NULL, samples, allocator, error);
}

bool drift_rhythm_analyze_file(drift_rhythm *rhythm, drift_sound_file *file,
                               const drift_allocator *allocator, drift_error *error)
{
    return analyze(rhythm, file, &(drift_samples){0}, allocator, error);
}

void drift_rhythm_release(drift_rhythm *rhythm)
{
    drift_free(rhythm->allocator, rhythm->beats);
    drift_free(rhythm->allocator, rhythm->loudness);
    *rhythm = (drift_rhythm){0};
}
