// Shade that is baked into vertices, from the solids behind the scenery.
#include "models.h"

#define SHADE_PER_PROBE 0.36f
#define STAIN_SPAN 64.0f // metres before the stains repeat

// The renderer has occlusion of its own, but not at low quality, and none from off the screen.
// These are how far from a surface the room round it is measured.
static const float probes[] = {0.15f, 0.4f, 1, 2.4f};
// Deep corners are lit by what the warm walls throw back.
static const drift_vec3 corner_tint = {0.74f, 0.6f, 0.48f};

// Zero inside it.
static float squared_distance(const occluder *solid, drift_vec3 point)
{
    drift_vec3 offset = drift_vec3_abs(drift_vec3_subtract(point, solid->middle));
    if (solid->round) {
        offset = vec3(sqrtf(offset.x * offset.x + offset.z * offset.z), offset.y, 0);
    }
    const drift_vec3 outside =
        drift_vec3_max(drift_vec3_subtract(offset, solid->half_size), vec3(0, 0, 0));
    return drift_vec3_dot(outside, outside);
}

// In the open, a point some way off a surface is that far from anything. In a corner it is less.
static float openness(const builder *model, drift_vec3 position, drift_vec3 normal)
{
    float room[DRIFT_COUNT(probes)] = {1, 1, 1, 1};
    for (uint32_t i = 0; i < model->occluder_count; ++i) {
        const occluder *solid = &model->occluders[i];
        const float from_surface = squared_distance(solid, position);
        for (uint32_t probe = DRIFT_COUNT(probes); probe-- > 0;) {
            const float reach = probes[probe];
            if (from_surface > 4 * reach * reach) {
                break;
            }
            const drift_vec3 point = drift_vec3_add_scaled(position, normal, reach);
            room[probe] = drift_min(room[probe], squared_distance(solid, point) / (reach * reach));
        }
    }
    float open = 1;
    for (uint32_t probe = 0; probe < DRIFT_COUNT(probes); ++probe) {
        open *= 1 - SHADE_PER_PROBE * (1 - sqrtf(room[probe]));
    }
    return open;
}

// Broad patches, which hide that the textures repeat.
static float stain(drift_vec3 position)
{
    const float u = fabsf(position.x + 0.4f * position.y) / STAIN_SPAN;
    const float v = fabsf(position.z + 0.6f * position.y) / STAIN_SPAN;
    return 0.82f + 0.11f * noise(u, v, 24, 24) + 0.07f * noise(u, v, 70, 70);
}

void bake_shade(const builder *model, drift_geometry *part)
{
    const bool painted = part->colors;
    if (!painted) {
        part->colors = drift_allocate(NULL, part->vertex_count, sizeof(drift_vec4));
    }
    part->uvs[1] = drift_allocate(NULL, part->vertex_count, sizeof(drift_vec2));
    for (uint32_t i = 0; i < part->vertex_count; ++i) {
        const float open = openness(model, part->positions[i], part->normals[i]);
        const drift_vec3 tint = drift_vec3_scale(drift_vec3_lerp(corner_tint, vec3(1, 1, 1), open),
                                                 stain(part->positions[i]));
        const drift_vec3 color = painted ? drift_vec4_xyz(part->colors[i]) : vec3(1, 1, 1);
        part->colors[i] = drift_vec4_from(drift_vec3_multiply(color, tint), 1);
        part->uvs[1][i].x = open;
    }
}
