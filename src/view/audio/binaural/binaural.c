// Follows a direction, and finds each ear's filter for it.
#include "view/audio/binaural/kernels.h"

#include "base/wide.h"

#define FOLLOWED_SHARE 0.3f // of the way in a block, which smooths the steps of a game's frames
// In a block. The delay then moves by about two frames at most, so that a crossfade is a glide.
#define LONGEST_STEP 0.0625f
#define NEAR_ENOUGH 1e-3f

const drift_binaural_kernels *drift_binaural_kernels_here(void)
{
#ifdef DRIFT_HAS_AVX2_KERNELS
    if (drift_wide_has_avx2()) {
        return &drift_binaural_kernels_avx2;
    }
#endif
    return &drift_binaural_kernels_portable;
}

// `turns` is from 0 to 1.
static void blend_ring(drift_head_blend *blend, int slot, const drift_head_ring *ring, float turns,
                       float weight)
{
    const float place = turns * (float)ring->count;
    const uint32_t before = (uint32_t)place;
    const float share = place - (float)before;
    blend->filters[slot] = &drift_head_filters[ring->first + before % ring->count];
    blend->filters[slot + 1] = &drift_head_filters[ring->first + (before + 1) % ring->count];
    blend->weights[slot] = weight * (1 - share);
    blend->weights[slot + 1] = weight * share;
}

static void shape_ears(drift_binaural *self)
{
    const drift_vec3 way = self->direction;
    const float outward = drift_min(drift_vec3_length(way), 1);
    const float level = sqrtf(way.x * way.x + way.z * way.z);
    const float elevation = (float)(drift_atan2(way.y, level) * (180 / DRIFT_PI));
    const float turns = (float)(drift_atan2(fabsf(way.x), -way.z) / (2 * DRIFT_PI));

    const drift_head_ring *below = drift_head_rings;
    while (below + 2 < drift_head_rings + DRIFT_HEAD_RINGS && below[1].elevation <= elevation) {
        ++below;
    }
    const float risen = (elevation - below->elevation) / (below[1].elevation - below->elevation);
    for (int side = 0; side < 2; ++side) {
        const bool nearer = (way.x > 0) == (side == 1);
        const float own_turns = nearer ? turns : 1 - turns;
        drift_head_blend blend;
        blend_ring(&blend, 0, below, own_turns, outward * (1 - risen));
        blend_ring(&blend, 2, below + 1, own_turns, outward * risen);
        drift_binaural_kernels_here()->shape(&self->ears[side], &blend);
    }
}

// False if it is there already.
static bool follow(drift_binaural *self, drift_vec3 direction)
{
    const drift_vec3 way = drift_vec3_subtract(direction, self->direction);
    const float distance = drift_vec3_length(way);
    if (distance < NEAR_ENOUGH) {
        return false;
    }
    const float share = distance * FOLLOWED_SHARE < NEAR_ENOUGH
                            ? 1
                            : drift_min(FOLLOWED_SHARE, LONGEST_STEP / distance);
    self->direction = drift_vec3_add_scaled(self->direction, way, share);
    return true;
}

void drift_binaural_process(drift_binaural *self, const float source[DRIFT_BLOCK_FRAMES],
                            drift_vec3 direction, drift_stereo_block *ears)
{
    const drift_vec3 wanted =
        drift_vec3_finite(direction)
            ? drift_vec3_scale(direction, 1 / drift_max(drift_vec3_length(direction), 1))
            : self->direction;
    if (!self->started) {
        self->started = true;
        self->direction = wanted;
        shape_ears(self);
    }
    float *newest = self->source + DRIFT_BLOCK_FRAMES;
    memcpy(self->source, newest, sizeof(float[DRIFT_BLOCK_FRAMES]));
    memcpy(newest, source, sizeof(float[DRIFT_BLOCK_FRAMES]));

    const drift_binaural_kernels *kernels = drift_binaural_kernels_here();
    for (int side = 0; side < 2; ++side) {
        kernels->hear(&self->ears[side], newest, ears->sides[side]);
    }
    if (follow(self, wanted)) {
        shape_ears(self);
        for (int side = 0; side < 2; ++side) {
            kernels->fade_to(&self->ears[side], newest, ears->sides[side]);
        }
    }
}
