// A voice's frames, read from its clips round its loop.
#include "view/audio/mixer/mixer.h"

#include <string.h>

#define ONE_FRAME ((int64_t)1 << DRIFT_POSITION_BITS)

// Frames that lie together.
typedef struct run {
    const drift_clip *clip; // NULL if they are silent
    uint32_t first;         // in that
    int64_t frames;
    bool missing;
} run;

static int64_t whole_frames(int64_t position)
{
    return position >> DRIFT_POSITION_BITS;
}

void drift_source_set_step(const drift_mixer *mixer, drift_mixed_voice *voice)
{
    const float pitch = drift_ramp_at(&voice->pitch, DRIFT_BLOCK_FRAMES / 2) * voice->aimed.doppler;
    const double frames = (double)voice->start.rate / DRIFT_AUDIO_RATE * pitch;
    voice->step =
        (uint64_t)((frames < DRIFT_LONGEST_STEP ? frames : DRIFT_LONGEST_STEP) * ONE_FRAME + 0.5);
    voice->filter = drift_resampler_choose(&mixer->resampler, voice->step);
}

static run run_in_clips(const drift_mixed_voice *voice, int64_t frame, int64_t end)
{
    for (uint32_t i = 0; i < DRIFT_STREAM_PLACES; ++i) {
        const drift_clip *clip = voice->clips[i];
        const int64_t last = clip ? (int64_t)clip->first + clip->frames : 0;
        if (frame < last && frame >= clip->first) {
            return (run){clip, (uint32_t)frame - clip->first, (last < end ? last : end) - frame,
                         false};
        }
    }
    return (run){.frames = 1, .missing = true};
}

// `frame` counts from the sound's start as if its loop were unrolled both ways.
static run run_at(const drift_mixed_voice *voice, int64_t frame)
{
    const drift_extent *extent = &voice->start.extent;
    const int64_t start = extent->loop_start;
    const int64_t length = extent->loop_end - start;
    int64_t end = drift_extent_end(extent, whole_frames(voice->position));
    if (extent->loop && frame >= end) {
        frame = start + (frame - end) % length;
        end = extent->loop_end;
    } else if (voice->lapped && frame < start) {
        end = extent->loop_end;
        frame = end - 1 - (start - 1 - frame) % length;
    }
    if (frame < 0 || frame >= end) {
        return (run){.frames = frame < 0 ? -frame : INT32_MAX};
    }
    return run_in_clips(voice, frame, end);
}

bool drift_source_is_supplied(const drift_mixed_voice *voice)
{
    if (voice->start.clip) {
        return true;
    }
    const int64_t frames = DRIFT_SHORTEST_FADE + 2 * DRIFT_BLOCK_FRAMES;
    const int64_t last = voice->position + frames * (int64_t)voice->step;
    return !run_at(voice, whole_frames(voice->position)).missing &&
           !run_at(voice, whole_frames(last) + DRIFT_MOST_SINC_TAPS).missing;
}

static const float *values_of(const run *each, uint32_t channel)
{
    return each->clip->values + (size_t)channel * each->clip->frames + each->first;
}

static void copy_run(const run *each, uint32_t channel, float *values, size_t count)
{
    if (!each->clip) {
        memset(values, 0, count * sizeof(float));
    } else if (channel != DRIFT_NONE) {
        memcpy(values, values_of(each, channel), count * sizeof(float));
    } else {
        const float *left = values_of(each, 0);
        const float *right = values_of(each, 1);
        for (size_t i = 0; i < count; ++i) {
            values[i] = (left[i] + right[i]) / 2;
        }
    }
}

static const float *gather(drift_mixer *mixer, const drift_mixed_voice *voice, uint32_t channel,
                           int64_t first, int64_t count)
{
    for (int64_t done = 0; done < count;) {
        const run each = run_at(voice, first + done);
        if (each.clip && each.frames >= count && done == 0 && channel != DRIFT_NONE) {
            return values_of(&each, channel);
        }
        const int64_t taken = each.frames < count - done ? each.frames : count - done;
        copy_run(&each, channel, mixer->gathered + done, (size_t)taken);
        done += taken;
    }
    return mixer->gathered;
}

void drift_source_read(drift_mixer *mixer, const drift_mixed_voice *voice, uint32_t channel,
                       float block[DRIFT_BLOCK_FRAMES])
{
    const drift_sinc *filter = voice->filter;
    const uint32_t fraction = (uint32_t)voice->position;
    const int64_t span = whole_frames(fraction + (DRIFT_BLOCK_FRAMES - 1) * (int64_t)voice->step);
    const float *source =
        gather(mixer, voice, voice->start.channels == 1 ? 0 : channel,
               whole_frames(voice->position) - filter->taps / 2 + 1, span + filter->taps);
    drift_resample(filter, source, fraction, voice->step, block);
}

bool drift_source_advance(drift_mixed_voice *voice)
{
    const drift_extent *extent = &voice->start.extent;
    const int64_t frame = whole_frames(voice->position);
    const int64_t end = drift_extent_end(extent, frame);
    if (!extent->loop && frame >= end + voice->filter->taps / 2) {
        return false;
    }
    const int64_t stride = DRIFT_BLOCK_FRAMES * (int64_t)voice->step;
    voice->position += stride;
    voice->played += (double)stride / ONE_FRAME;
    if (extent->loop && voice->position >= end * ONE_FRAME) {
        const int64_t length = (extent->loop_end - extent->loop_start) * ONE_FRAME;
        voice->position =
            extent->loop_start * ONE_FRAME + (voice->position - end * ONE_FRAME) % length;
        voice->lapped = true;
    }
    return true;
}
