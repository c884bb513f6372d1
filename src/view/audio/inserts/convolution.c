// Convolution by spectra, with the impulse cut into pieces of three sizes.
//
// The first tier's pieces are a block long, and are worked at once, so nothing is late. A later
// tier starts two of its pieces into the impulse: it gathers sound for the time of one, and spreads
// the work over the time of the next. The spectrum of each piece of the impulse is made when sound
// first reaches it, so building costs little, and one that is never used touches no more memory.
#include "view/audio/inserts/glide.h"
#include "view/audio/inserts/impulse.h"
#include "view/audio/inserts/kernels.h"

#include "base/wide.h"

enum {
    TIERS = 3,
    GROWTH = 8, // from one tier's size to the next
    LARGEST = DRIFT_BLOCK_FRAMES * GROWTH * GROWTH,
    INPUT_FRAMES = 2 * LARGEST,
    OUTPUT_FRAMES = 4 * LARGEST,
    TRANSFORMS = 3, // of a side's steps: the impulse's, the sound's, and the inverse
};

// Places are counted in values from the start of the store.
typedef struct tier {
    uint32_t size, pieces;
    uint32_t lag;    // frames for which the work is spread: 0, or its size
    uint32_t filled; // pieces that sound has reached
    uint32_t newest; // of the sound's spectra, which are a ring
    uint32_t roots, sum;
    uint32_t filters[2], sounds[2];
    drift_dying_noise noises[2];
} tier;

typedef struct convolution {
    drift_processor processor;
    drift_glide levels[DRIFT_LEVEL_COUNT];
    uint32_t frames;         // of the impulse
    uint32_t given_channels; // 0 for noise. A given impulse is first in the store.
    uint32_t clock;          // in frames, round the output
    uint32_t tier_count;
    tier tiers[TIERS];
    uint32_t inputs[2], outputs[2]; // rings
    _Alignas(16) float store[];
} convolution;

static uint32_t take(uint32_t *used, uint32_t count)
{
    const uint32_t place = *used;
    *used += (count + DRIFT_LANES - 1) / DRIFT_LANES * DRIFT_LANES;
    return place;
}

static void cut_into_tiers(convolution *self)
{
    uint32_t start = 0;
    for (uint32_t size = DRIFT_BLOCK_FRAMES; start < self->frames; size *= GROWTH) {
        const uint32_t end =
            size == LARGEST ? self->frames : drift_min_u32(2 * size * GROWTH, self->frames);
        self->tiers[self->tier_count++] =
            (tier){.size = size, .pieces = (end - start + size - 1) / size, .lag = start / 2};
        start = end;
    }
}

static drift_processor_size lay_out(convolution *self, const drift_processor_plan *plan)
{
    const drift_samples *given = plan->impulse;
    self->frames = given ? drift_impulse_frames(given)
                         : (uint32_t)(plan->desc->seconds * (float)DRIFT_AUDIO_RATE);
    self->given_channels = given ? given->format.channels : 0;
    cut_into_tiers(self);
    uint32_t used = 0;
    take(&used, self->given_channels * self->frames);
    for (tier *each = self->tiers; each < self->tiers + self->tier_count; ++each) {
        each->roots = take(&used, 2 * each->size);
    }
    const size_t built = sizeof(convolution) + used * sizeof(float);
    for (int side = 0; side < 2; ++side) {
        self->inputs[side] = take(&used, INPUT_FRAMES);
        self->outputs[side] = take(&used, OUTPUT_FRAMES);
    }
    for (tier *each = self->tiers; each < self->tiers + self->tier_count; ++each) {
        each->sum = take(&used, 2 * each->size);
        for (int side = 0; side < 2; ++side) {
            each->filters[side] = take(&used, 2 * each->size * each->pieces);
            each->sounds[side] = take(&used, 2 * each->size * each->pieces);
        }
    }
    return (drift_processor_size){sizeof(convolution) + used * sizeof(float), built};
}

static float *spectrum_at(convolution *self, const tier *own, uint32_t place, uint32_t piece)
{
    return self->store + place + piece * 2 * own->size;
}

// Of the piece of sound that is being gathered.
static uint32_t piece_start(const convolution *self, const tier *own)
{
    return self->clock & ~(own->size - 1);
}

static void transform_impulse(convolution *self, tier *own, uint32_t side)
{
    float *spectrum = spectrum_at(self, own, own->filters[side], own->filled);
    const uint32_t first = 2 * own->lag + own->filled * own->size;
    const uint32_t count = drift_min_u32(own->size, self->frames - first);
    if (self->given_channels > 0) {
        const uint32_t channel = side % self->given_channels;
        memcpy(spectrum, self->store + channel * self->frames + first, count * sizeof(float));
    } else {
        drift_dying_noise_make(&own->noises[side], first, count, spectrum);
    }
    const float scale = 1 / (float)own->size; // which the inverse leaves out
    for (uint32_t i = 0; i < count; ++i) {
        spectrum[i] *= scale;
    }
    drift_insert_kernels_here()->forward(spectrum, self->store + own->roots, own->size);
}

static void transform_sound(convolution *self, const tier *own, uint32_t side)
{
    float *spectrum = spectrum_at(self, own, own->sounds[side], own->newest);
    const uint32_t first = (piece_start(self, own) - own->lag) % INPUT_FRAMES;
    memcpy(spectrum, self->store + self->inputs[side] + first, own->size * sizeof(float));
    memset(spectrum + own->size, 0, own->size * sizeof(float));
    drift_insert_kernels_here()->forward(spectrum, self->store + own->roots, own->size);
}

// One of so many equal slices of all the products, taken in the order in which they lie.
static void multiply(convolution *self, const tier *own, uint32_t side, uint32_t slice,
                     uint32_t slices)
{
    const uint32_t eights = drift_min_u32(own->filled + 1, own->pieces) * own->size / DRIFT_LANES;
    const uint32_t end = eights * (slice + 1) / slices * DRIFT_LANES;
    for (uint32_t done = eights * slice / slices * DRIFT_LANES; done < end;) {
        const uint32_t piece = done / own->size;
        const uint32_t first = done % own->size;
        const uint32_t count = drift_min_u32(own->size - first, end - done);
        const uint32_t heard = (own->newest + own->pieces - piece) % own->pieces;
        drift_insert_kernels_here()->add_product(
            self->store + own->sum + first,
            spectrum_at(self, own, own->filters[side], piece) + first,
            spectrum_at(self, own, own->sounds[side], heard) + first, own->size, count);
        done += count;
    }
}

static void deliver(convolution *self, const tier *own, uint32_t side)
{
    const drift_insert_kernels *kernels = drift_insert_kernels_here();
    float *sum = self->store + own->sum;
    kernels->inverse(sum, self->store + own->roots, own->size);
    const uint32_t due = piece_start(self, own) + own->lag;
    for (uint32_t first = 0; first < 2 * own->size; first += own->size) {
        kernels->add(self->store + self->outputs[side] + (due + first) % OUTPUT_FRAMES, sum + first,
                     own->size);
    }
    memset(sum, 0, 2 * own->size * sizeof(float));
}

static void take_step(convolution *self, tier *own, uint32_t side, uint32_t step, uint32_t steps)
{
    if (step == 0) {
        if (own->filled < own->pieces) {
            transform_impulse(self, own, side);
        }
    } else if (step == 1) {
        transform_sound(self, own, side);
    } else if (step < steps - 1) {
        multiply(self, own, side, step - 2, steps - TRANSFORMS);
    } else {
        deliver(self, own, side);
    }
}

// This block's share of the steps: those of the left side, and then those of the right.
static void work(convolution *self, tier *own)
{
    const uint32_t blocks = own->size / DRIFT_BLOCK_FRAMES;
    const uint32_t steps = drift_max_u32(blocks / 2, TRANSFORMS + 1);
    const uint32_t block = self->clock % own->size / DRIFT_BLOCK_FRAMES;
    for (uint32_t i = 2 * steps * block / blocks; i < 2 * steps * (block + 1) / blocks; ++i) {
        take_step(self, own, i / steps, i % steps, steps);
    }
    if (block == blocks - 1) {
        own->filled = drift_min_u32(own->filled + 1, own->pieces);
        own->newest = (own->newest + 1) % own->pieces;
    }
}

static void process(drift_processor *processor, drift_stereo_block *block)
{
    convolution *self = (convolution *)processor;
    for (int side = 0; side < 2; ++side) {
        float *input = self->store + self->inputs[side] + self->clock % INPUT_FRAMES;
        for (int i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
            input[i] = drift_flush(block->sides[side][i]);
        }
    }
    for (uint32_t i = 0; i < self->tier_count; ++i) {
        work(self, &self->tiers[i]);
    }
    drift_stereo_block wet;
    for (int side = 0; side < 2; ++side) {
        float *output = self->store + self->outputs[side] + self->clock;
        memcpy(wet.sides[side], output, sizeof(wet.sides[side]));
        memset(output, 0, sizeof(wet.sides[side]));
    }
    self->clock = (self->clock + DRIFT_BLOCK_FRAMES) % OUTPUT_FRAMES;
    drift_mix_wet(self->levels, &wet, block);
}

static void set(drift_processor *processor, const drift_insert_desc *desc)
{
    convolution *self = (convolution *)processor;
    self->levels[DRIFT_WET].target = desc->wet;
    self->levels[DRIFT_DRY].target = desc->dry;
}

static drift_processor_size measure(const drift_processor_plan *plan)
{
    convolution trial = {0};
    return lay_out(&trial, plan);
}

static void build(drift_processor *processor, const drift_processor_plan *plan)
{
    convolution *self = (convolution *)processor;
    *processor = (drift_processor){.process = process, .set = set};
    lay_out(self, plan);
    if (plan->impulse) {
        drift_impulse_prepare(plan->impulse, plan->allocator, self->store);
    }
    drift_random seeds = {plan->desc->seed};
    for (tier *each = self->tiers; each < self->tiers + self->tier_count; ++each) {
        drift_spectrum_find_roots(self->store + each->roots, each->size);
        for (int side = 0; side < 2; ++side) {
            each->noises[side] = (drift_dying_noise){.random = {drift_random_bits(&seeds)},
                                                     .frames = self->frames,
                                                     .damping = plan->desc->damping};
        }
    }
    set(processor, plan->desc);
    drift_glides_arrive(self->levels, DRIFT_LEVEL_COUNT);
    drift_processor_ring_for(processor, self->frames + OUTPUT_FRAMES);
}

const drift_processor_kind drift_convolution_kind = {.measure = measure, .build = build};
