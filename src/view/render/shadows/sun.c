// Finds what falls on the sun's cascades, and draws those that have changed.
#include "view/render/frame.h"

// Copying a cascade from the cache costs about as much as a triangle for each this many texels.
#define TEXELS_A_TRIANGLE 16

typedef struct census {
    drift_tile_content contents[CASCADE_COUNT];
    uint64_t still_triangles[CASCADE_COUNT];
    uint32_t casters; // of the frame's keys
} census;

static uint32_t cascades_touched(const drift_cascades *cascades, drift_vec3 center,
                                 drift_vec3 half_size)
{
    uint32_t touched = 0;
    for (uint32_t i = 0; i < CASCADE_COUNT; ++i) {
        const drift_cascade *each = &cascades->each[i];
        const bool across = fabsf(center.x - each->center.x) <= half_size.x + each->half_width;
        const bool up = fabsf(center.y - each->center.y) <= half_size.y + each->half_width;
        const bool sunward = center.z + half_size.z >= each->center.z - each->half_width;
        touched |= (uint32_t)(across & up & sunward) << i;
    }
    return touched >> cascades->first << cascades->first;
}

// Also raises the cascades to take in their casters.
static census take_census(drift_frame_plan *frame, drift_cascades *raised)
{
    const drift_motion *motion = &frame->renderer->shadows.motion;
    drift_cascades cascades = *raised;
    census found = {0};
    for (uint32_t i = 0; i < motion->casters.count; ++i) {
        const drift_caster *caster = &motion->casters.items[i];
        if (!caster->signature) {
            continue;
        }
        const drift_vec3 center = drift_mat3_apply(
            cascades.sun_from_world, drift_dvec3_difference(caster->center, cascades.origin));
        const drift_vec3 half_size =
            drift_mat3_apply_extent(cascades.sun_from_world, caster->half_size);
        const uint32_t touched = cascades_touched(&cascades, center, half_size);
        if (!touched) {
            continue;
        }
        cascades.highest = drift_max(cascades.highest, center.z + half_size.z);
        frame->keys[found.casters++] = drift_caster_key(frame, i, touched);
        const uint64_t still = caster->unrest == 0 ? UINT64_MAX : 0;
        const uint64_t triangles = frame->renderer->objects.items.items[i].triangles & still;
        for (uint32_t each = 0; each < CASCADE_COUNT; ++each) {
            const uint64_t on = 0 - (uint64_t)(touched >> each & 1);
            found.contents[each].still += caster->signature & on & still;
            found.contents[each].moving += caster->signature & on & ~still;
            found.still_triangles[each] += triangles & on;
        }
    }
    *raised = cascades;
    return found;
}

void drift_vantage_add_sun_shadows(drift_vantage *vantage, drift_cascades cascades)
{
    drift_frame_plan *frame = vantage->frame;
    drift_renderer *renderer = frame->renderer;
    const uint32_t side = renderer->settings.shadow_size;
    census found = take_census(frame, &cascades);
    drift_cascades_settle_depth(&cascades);
    drift_cascades_describe(&cascades, side, &vantage->uniforms);
    bool sorted = false;
    for (uint32_t i = cascades.first; i < CASCADE_COUNT; ++i) {
        found.contents[i].placement = drift_cascade_key(&cascades, i);
        const bool heavy = found.still_triangles[i] * TEXELS_A_TRIANGLE > (uint64_t)side * side;
        const drift_tile_work work =
            drift_tile_plan(renderer, &renderer->shadows.cascades[i], found.contents[i], heavy);
        if (work == DRIFT_TILE_CURRENT) {
            continue;
        }
        if (!sorted) {
            drift_casters_sort(frame, found.casters);
            sorted = true;
        }
        const drift_tile_view view = {cascades.origin,
                                      drift_cascade_matrix(&cascades, i),
                                      {i % 2 * side, i / 2 * side, side, side},
                                      i};
        drift_tile_draw(frame, &view, work, found.casters);
    }
}
