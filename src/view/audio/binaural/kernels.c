#include "view/audio/binaural/kernels.h"

#include "base/wide.h"

#ifdef DRIFT_KERNELS_AVX2
#define KERNELS drift_binaural_kernels_avx2
#else
#define KERNELS drift_binaural_kernels_portable
#endif

enum {
    DELAY_TAPS = DRIFT_EAR_TAPS - DRIFT_HEAD_TAPS + 1,
    SUMS = 8 / DRIFT_WIDE_PARTS, // at once, which fill half the registers
};

_Static_assert(UINT8_MAX / 4 + DRIFT_EAR_TAPS <= DRIFT_BLOCK_FRAMES,
               "an ear reaches back no further than a block");

// Folds in Lagrange's cubic, which delays by one frame and that fraction.
static void delay_by_fraction(drift_ear *ear, const float *taps, float x)
{
    const float weights[DELAY_TAPS] = {-x * (x - 1) * (x - 2) / 6, (x + 1) * (x - 1) * (x - 2) / 2,
                                       -(x + 1) * x * (x - 2) / 2, (x + 1) * x * (x - 1) / 6};
    for (int first = 0; first < DRIFT_EAR_ROOM; first += DRIFT_LANES) {
        drift_wide sum = drift_wide_splat(0);
        for (int i = 0; i < DELAY_TAPS; ++i) {
            sum = drift_wide_add_scaled(sum, drift_wide_load(taps + first - i),
                                        drift_wide_splat(weights[i]));
        }
        drift_wide_store(ear->taps + first, sum);
    }
}

static void shape(drift_ear *ear, const drift_head_blend *blend)
{
    float padded[DRIFT_LANES + DRIFT_EAR_ROOM] = {0};
    float *taps = padded + DRIFT_LANES;
    float delay = 0;
    float plain = 1;
    for (int neighbor = 0; neighbor < DRIFT_HEAD_NEIGHBORS; ++neighbor) {
        const drift_head_filter *filter = blend->filters[neighbor];
        const float weight = blend->weights[neighbor];
        const float scale = weight * (float)filter->scale * DRIFT_HEAD_TAP_UNIT;
        for (int i = 0; i < DRIFT_HEAD_TAPS; ++i) {
            taps[i] += scale * (float)filter->taps[i];
        }
        delay += weight * (float)filter->delay * DRIFT_HEAD_DELAY_UNIT;
        plain -= weight;
    }
    taps[0] += plain;
    ear->delay = (uint32_t)delay;
    delay_by_fraction(ear, taps, delay - (float)ear->delay);
}

static void hear(const drift_ear *ear, const float *source, float *heard)
{
    for (int first = 0; first < DRIFT_BLOCK_FRAMES; first += SUMS * DRIFT_LANES) {
        const float *delayed = source + first - ear->delay;
        drift_wide sums[SUMS];
#pragma GCC unroll 8
        for (int i = 0; i < SUMS; ++i) {
            sums[i] = drift_wide_splat(0);
        }
        for (int tap = 0; tap < DRIFT_EAR_TAPS; ++tap) {
            const drift_wide weight = drift_wide_splat(ear->taps[tap]);
#pragma GCC unroll 8
            for (int i = 0; i < SUMS; ++i) {
                const drift_wide values = drift_wide_load(delayed + i * DRIFT_LANES - tap);
                sums[i] = drift_wide_add_scaled(sums[i], values, weight);
            }
        }
#pragma GCC unroll 8
        for (int i = 0; i < SUMS; ++i) {
            drift_wide_store(heard + first + i * DRIFT_LANES, sums[i]);
        }
    }
}

static void fade_to(const drift_ear *ear, const float *source, float *heard)
{
    float next[DRIFT_BLOCK_FRAMES];
    hear(ear, source, next);
    for (int i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
        heard[i] = drift_lerp(heard[i], next[i], (float)(i + 1) / (float)DRIFT_BLOCK_FRAMES);
    }
}

const drift_binaural_kernels KERNELS = {shape, hear, fade_to};
