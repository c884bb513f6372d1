#include "view/audio/inserts/impulse.h"

#define LOUDNESS_POLE 0.77 // loudness is that of noise through a low-pass at 2 kHz
#define ONSET_SHARE 0.005f // of the noise, over which it fades in
#define ONSET_ENERGY 0.955 // that this leaves
// Of the smoothing at the end of the noise, in frames squared, at full damping. At half, 5 kHz
// starts to die twice as fast as the bass.
#define LAST_VARIANCE 64.0

enum {
    CROSSINGS = 16, // of the resampling sinc, on each side
    STEPS_A_CROSSING = 256,
    SINC_STEPS = CROSSINGS * STEPS_A_CROSSING,
};

static float peak_of(const drift_samples *impulse)
{
    float peak = 0;
    for (size_t i = 0; i < (size_t)impulse->format.frames * impulse->format.channels; ++i) {
        peak = isfinite(impulse->values[i]) ? drift_max(peak, fabsf(impulse->values[i])) : INFINITY;
    }
    return peak;
}

bool drift_impulse_check(const drift_samples *impulse, drift_error *error)
{
    const drift_samples_format *format = &impulse->format;
    if (format->channels != 1 && format->channels != 2) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the impulse has %u channels, but must have 1 or 2", format->channels);
    }
    if (format->rate < DRIFT_LOWEST_SAMPLE_RATE || format->rate > DRIFT_HIGHEST_SAMPLE_RATE) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the impulse's rate is %u, but must be from %d to %d", format->rate,
                          DRIFT_LOWEST_SAMPLE_RATE, DRIFT_HIGHEST_SAMPLE_RATE);
    }
    const double seconds = (double)format->frames / format->rate;
    if (seconds > DRIFT_LONGEST_KEPT) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "the impulse lasts %g s, and the limit is %g",
                          seconds, DRIFT_LONGEST_KEPT);
    }
    const float peak = impulse->values ? peak_of(impulse) : 0;
    if (!isfinite(peak)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the impulse has a value that is not finite");
    }
    return peak > DRIFT_FAINTEST ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "the impulse is empty or silent");
}

uint32_t drift_impulse_frames(const drift_samples *impulse)
{
    const drift_samples_format *format = &impulse->format;
    return (uint32_t)(((uint64_t)format->frames * DRIFT_AUDIO_RATE + format->rate - 1) /
                      format->rate);
}

// One side of a sinc under a Blackman window, and then zeros.
static float *make_sinc(const drift_allocator *allocator)
{
    float *sinc = drift_allocate(allocator, SINC_STEPS + 2, sizeof(float));
    sinc[0] = 1;
    for (int i = 1; i < SINC_STEPS; ++i) {
        const double angle = DRIFT_PI * i / (double)STEPS_A_CROSSING;
        const double cosine = drift_cos(angle / (double)CROSSINGS);
        sinc[i] = (float)(drift_sin(angle) / angle * (0.34 + cosine * (0.5 + 0.16 * cosine)));
    }
    return sinc;
}

static double resampled(const drift_samples *impulse, const float *sinc, uint32_t channel,
                        uint32_t frame)
{
    const drift_samples_format *format = &impulse->format;
    const double ratio = format->rate / (double)DRIFT_AUDIO_RATE;
    const double middle = frame * ratio;
    const double spacing = ratio > 1 ? ratio : 1;
    const double reach = spacing * (double)CROSSINGS;
    const double steps_a_frame = (double)STEPS_A_CROSSING / spacing;
    const uint32_t end = drift_min_u32((uint32_t)(middle + reach) + 1, format->frames);
    double sum = 0;
    for (uint32_t i = middle > reach ? (uint32_t)ceil(middle - reach) : 0; i < end; ++i) {
        const double place = fabs(i - middle) * steps_a_frame;
        const int step = (int)place;
        const double weight = drift_lerp(sinc[step], sinc[step + 1], (float)(place - step));
        sum += weight * impulse->values[i * format->channels + channel];
    }
    return sum;
}

// As a share of a lone frame's.
static double heard_energy(const float *values, uint32_t frames)
{
    const double ringing = LOUDNESS_POLE * LOUDNESS_POLE;
    double smoothed = 0;
    double energy = 0;
    for (uint32_t i = 0; i < frames; ++i) {
        smoothed = drift_flush(values[i] + LOUDNESS_POLE * smoothed);
        energy += smoothed * smoothed;
    }
    return energy * (1 - ringing) + smoothed * smoothed * ringing;
}

void drift_impulse_prepare(const drift_samples *impulse, const drift_allocator *allocator,
                           float *values)
{
    const uint32_t channels = impulse->format.channels;
    const uint32_t frames = drift_impulse_frames(impulse);
    const double peak = peak_of(impulse);
    float *sinc = impulse->format.rate == DRIFT_AUDIO_RATE ? NULL : make_sinc(allocator);
    double energy = 0;
    for (uint32_t channel = 0; channel < channels; ++channel) {
        float *own = values + channel * frames;
        for (uint32_t i = 0; i < frames; ++i) {
            own[i] = drift_flush((sinc ? resampled(impulse, sinc, channel, i)
                                       : impulse->values[i * channels + channel]) /
                                 peak);
        }
        energy += heard_energy(own, frames) / channels;
    }
    drift_free(allocator, sinc);
    const double scale = 1 / sqrt(energy + DRIFT_FAINTEST);
    for (uint32_t i = 0; i < channels * frames; ++i) {
        values[i] = drift_flush(values[i] * scale);
    }
}

// Of two like low-passes in turn, which together smooth with that variance.
static float pole_for(double variance)
{
    return (float)(variance / (variance + 1 + sqrt(2 * variance + 1)));
}

void drift_dying_noise_make(drift_dying_noise *noise, uint32_t first, uint32_t count, float *values)
{
    const double nepers_a_frame = DRIFT_REVERB_NEPERS / noise->frames;
    // Even noise within 1 of zero has a third of the energy of ones.
    const double loudest = sqrt(3 * 2 * nepers_a_frame / ONSET_ENERGY);
    const float kept = (float)drift_exp(-nepers_a_frame);
    const float onset_a_frame = 1 / (ONSET_SHARE * (float)noise->frames);
    float once = noise->smoothed[0];
    float twice = noise->smoothed[1];
    for (uint32_t done = 0; done < count; done += DRIFT_BLOCK_FRAMES) {
        const uint32_t frame = first + done;
        const float pole = pole_for(LAST_VARIANCE * noise->damping * frame / noise->frames);
        float level = (float)(loudest * drift_exp(-nepers_a_frame * frame));
        for (uint32_t i = done; i < drift_min_u32(done + DRIFT_BLOCK_FRAMES, count); ++i) {
            const float white = (float)drift_random_bits(&noise->random) * 0x1p-31f - 1;
            once = white * (1 - pole) + once * pole;
            twice = once * (1 - pole) + twice * pole;
            values[i] = twice * level * drift_min((float)(first + i) * onset_a_frame, 1);
            level *= kept;
        }
    }
    noise->smoothed[0] = once;
    noise->smoothed[1] = twice;
}
