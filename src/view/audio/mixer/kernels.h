// The loops that take most of the mixer's time. Both builds of them give the same bits.
#ifndef DRIFT_AUDIO_MIXER_KERNELS_H
#define DRIFT_AUDIO_MIXER_KERNELS_H

#include "base/wide.h"
#include "view/audio/mixer/resampler.h"

// The first frame lies `fraction` past source[taps / 2 - 1]. That and `step` are in 2^-32 frames.
typedef void drift_resampling(const drift_sinc *filter, const float *source, uint32_t fraction,
                              uint64_t step, float block[DRIFT_BLOCK_FRAMES]);
drift_resampling drift_resample_portable, drift_resample_avx2;

// Adds `source`, times a gain that goes straight from `first` to `last`.
typedef void drift_block_adding(float *block, const float *source, float first, float last);
drift_block_adding drift_block_add_portable, drift_block_add_avx2;

#ifdef DRIFT_HAS_AVX2_KERNELS
#define DRIFT_BEST_KERNEL(name) (drift_wide_has_avx2() ? name##_avx2 : name##_portable)
#else
#define DRIFT_BEST_KERNEL(name) name##_portable
#endif
#define drift_resample DRIFT_BEST_KERNEL(drift_resample)
#define drift_block_add DRIFT_BEST_KERNEL(drift_block_add)

#endif
