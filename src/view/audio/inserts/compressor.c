// A feed-forward compressor with a soft knee, which hears the louder side's peaks.
#include "view/audio/inserts/glide.h"
#include "view/audio/inserts/kinds.h"

#define KNEE_DECIBELS 6.0f

enum {
    STRIDE = 8 // frames between the gains that it works out
};

enum {
    THRESHOLD,
    SLOPE, // decibels taken off for each over the threshold
    MAKE_UP,
    GLIDE_COUNT,
};

typedef struct compressor {
    drift_processor processor;
    drift_glide glides[GLIDE_COUNT];
    float attack_kept, release_kept; // in a stride
    float held, reduction;           // decibels: after the release, and after the attack too
    float gain;
} compressor;

static float wanted_reduction(const compressor *self, float peak)
{
    const float decibels = (float)(drift_log(peak + DRIFT_FAINTEST) / DRIFT_NEPERS_A_DECIBEL);
    const float over = decibels - self->glides[THRESHOLD].value;
    const float into_knee = drift_clamp(over + KNEE_DECIBELS / 2, 0, KNEE_DECIBELS);
    return self->glides[SLOPE].value * drift_max(over, into_knee * into_knee / (2 * KNEE_DECIBELS));
}

static void compress_stride(compressor *self, float *left, float *right, float make_up)
{
    float peak = 0;
    for (int i = 0; i < STRIDE; ++i) {
        peak = drift_max(peak, drift_max(fabsf(left[i]), fabsf(right[i])));
    }
    const float wanted = wanted_reduction(self, peak);
    self->held = drift_flush(drift_max(wanted, drift_lerp(wanted, self->held, self->release_kept)));
    self->reduction = drift_flush(drift_lerp(self->held, self->reduction, self->attack_kept));

    const float before = self->gain;
    self->gain = (float)drift_exp((make_up - self->reduction) * DRIFT_NEPERS_A_DECIBEL);
    for (int i = 0; i < STRIDE; ++i) {
        const float gain = drift_lerp(before, self->gain, (float)(i + 1) / (float)STRIDE);
        left[i] *= gain;
        right[i] *= gain;
    }
}

static void process(drift_processor *processor, drift_stereo_block *block)
{
    compressor *self = (compressor *)processor;
    const float make_up_before = self->glides[MAKE_UP].value;
    drift_glides_advance(self->glides, GLIDE_COUNT);
    for (int first = 0; first < DRIFT_BLOCK_FRAMES; first += STRIDE) {
        const float share = (float)(first + STRIDE) / (float)DRIFT_BLOCK_FRAMES;
        compress_stride(self, block->sides[0] + first, block->sides[1] + first,
                        drift_lerp(make_up_before, self->glides[MAKE_UP].value, share));
    }
}

static float kept_in_a_stride(double seconds)
{
    const double stride_seconds = (double)STRIDE / (double)DRIFT_AUDIO_RATE;
    return seconds > 0 ? drift_flush(drift_exp(-stride_seconds / seconds)) : 0;
}

static void set(drift_processor *processor, const drift_insert_desc *desc)
{
    compressor *self = (compressor *)processor;
    self->glides[THRESHOLD].target = desc->threshold;
    self->glides[SLOPE].target = 1 - 1 / desc->ratio;
    self->glides[MAKE_UP].target = desc->decibels;
    self->attack_kept = kept_in_a_stride(desc->attack);
    self->release_kept = kept_in_a_stride(desc->release);
    // It has no sound of its own, but must recover before it rests.
    const double seconds = desc->attack + desc->release;
    drift_processor_ring_for(processor, DRIFT_REVERB_NEPERS * seconds * (double)DRIFT_AUDIO_RATE);
}

static void build(drift_processor *processor, const drift_processor_plan *plan)
{
    compressor *self = (compressor *)processor;
    *processor = (drift_processor){.process = process, .set = set};
    set(processor, plan->desc);
    drift_glides_arrive(self->glides, GLIDE_COUNT);
    self->gain = (float)drift_exp(plan->desc->decibels * DRIFT_NEPERS_A_DECIBEL);
}

const drift_processor_kind drift_compressor_kind = {.size = sizeof(compressor), .build = build};
