// The inner loops of the reverb and the convolution.
//
// A spectrum of a size N, which is a power of two from 64, is N real parts and then N imaginary.
// It is a polynomial's value at the roots of x^N = i, in an order of its own. Modulo x^N - i, the
// product of two real pieces of N frames has its first half as the real parts and its second as
// the imaginary. So pieces need no padding, and no frequency is a special case.
#ifndef DRIFT_AUDIO_INSERT_KERNELS_H
#define DRIFT_AUDIO_INSERT_KERNELS_H

#include "view/audio/block.h"

enum {
    DRIFT_REVERB_LINES = 16
};

typedef struct drift_reverb_rows {
    float lines[DRIFT_REVERB_LINES][DRIFT_BLOCK_FRAMES];
} drift_reverb_rows;

// Counts are multiples of eight. `from` and `to` have a value for each line, which moves from one
// to the other through the block.
typedef struct drift_insert_kernels {
    void (*add)(float *sum, const float *values, uint32_t count);
    void (*copy_block)(float *to, const float *from);
    // Scales each line, and mixes all by a Hadamard matrix of ones.
    void (*scatter)(drift_reverb_rows *rows, const float *from, const float *to);
    // Adds to `sum` a quarter of each line, or takes it away where `signs` has that line's bit.
    void (*gather)(const drift_reverb_rows *rows, uint32_t signs, float *sum);
    // Scales each line's treble. `bass` is the state of the filters.
    void (*dull)(drift_reverb_rows *rows, float *bass, const float *from, const float *to);

    void (*forward)(float *spectrum, const float *roots, uint32_t size);
    // Undoes that, but for a factor of `size`.
    void (*inverse)(float *spectrum, const float *roots, uint32_t size);
    // For `count` frequencies of spectra of that size.
    void (*add_product)(float *sum, const float *a, const float *b, uint32_t size, uint32_t count);
} drift_insert_kernels;

// Both give the same bits.
extern const drift_insert_kernels drift_insert_kernels_portable, drift_insert_kernels_avx2;
const drift_insert_kernels *drift_insert_kernels_here(void);

// Fills the 2 * `size` values that the transforms of that size take.
void drift_spectrum_find_roots(float *roots, uint32_t size);

#endif
