#include "view/audio/inserts/glide.h"

#include "drift/math.h"

#define KEPT_A_BLOCK 0.96721610f // exp(-1 / DRIFT_GLIDE_BLOCKS)
#define NEAR_ENOUGH 2e-4f

bool drift_glides_advance(drift_glide *glides, uint32_t count)
{
    bool moved = false;
    for (drift_glide *glide = glides; glide < glides + count; ++glide) {
        const float left = glide->value - glide->target;
        glide->value = glide->target + (fabsf(left) > NEAR_ENOUGH ? left * KEPT_A_BLOCK : 0);
        moved |= left != 0;
    }
    return moved;
}

void drift_glides_arrive(drift_glide *glides, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        glides[i].value = glides[i].target;
    }
}

void drift_mix_wet(drift_glide levels[DRIFT_LEVEL_COUNT], const drift_stereo_block *restrict wet,
                   drift_stereo_block *restrict block)
{
    const float wet_before = levels[DRIFT_WET].value;
    const float dry_before = levels[DRIFT_DRY].value;
    drift_glides_advance(levels, DRIFT_LEVEL_COUNT);
    const float wet_after = levels[DRIFT_WET].value;
    const float dry_after = levels[DRIFT_DRY].value;
    for (int side = 0; side < 2; ++side) {
        for (int i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
            const float share = (float)(i + 1) / (float)DRIFT_BLOCK_FRAMES;
            block->sides[side][i] =
                block->sides[side][i] * drift_lerp(dry_before, dry_after, share) +
                wet->sides[side][i] * drift_lerp(wet_before, wet_after, share);
        }
    }
}
