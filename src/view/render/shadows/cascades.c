// Fits the sun's shadow maps to a view. Each covers a sphere round its slice of the view, so that
// its size does not change as the camera turns, and moves only by strides of many whole texels, so
// that the edges of shadows do not crawl and most frames can keep the map.
#include "view/render/frame.h"

// From evenly spaced slices (0) to slices in constant ratio (1).
#define SPLIT_CURVE 0.85f

enum {
    STRIDES_ACROSS = 32,
    DEPTH_STRIDES = 8,
};

static float slice_end(const drift_camera *camera, float reach, uint32_t index)
{
    const float share = (float)(index + 1) / CASCADE_COUNT;
    const float start = drift_min(camera->near_distance, reach / 2);
    const float in_ratio = start * (float)drift_pow(reach / start, share);
    return drift_lerp(drift_lerp(start, reach, share), in_ratio,
                      camera->orthographic ? 0 : SPLIT_CURVE);
}

// Returns the radius, and sets how far ahead its centre is.
static float bound_slice(const drift_camera *camera, float start, float end, float *ahead)
{
    const drift_vec2 half = drift_camera_reach(camera);
    const float spread = half.x * half.x + half.y * half.y;
    const float middle = (start + end) / 2;
    *ahead = camera->orthographic ? middle : drift_min(end, middle * (1 + spread));
    const float corner = camera->orthographic ? spread : spread * end * end;
    return sqrtf((end - *ahead) * (end - *ahead) + corner);
}

static double along(drift_dvec3 point, drift_vec3 axis)
{
    return point.x * axis.x + point.y * axis.y + point.z * axis.z;
}

static drift_cascades start_cascades(drift_dvec3 origin, drift_vec3 toward_sun)
{
    const drift_mat3 axes = drift_mat3_from_quat(
        drift_quat_look(drift_vec3_negate(toward_sun), drift_vec3_make(0, 1, 0)));
    return (drift_cascades){.origin = origin,
                            .sun_from_world = drift_mat3_transpose(axes),
                            .lowest = FLT_MAX,
                            .highest = -FLT_MAX};
}

// Sets one round a sphere, whose centre is taken from the origin. Its grid belongs to the world.
static void cover(drift_cascades *cascades, uint32_t index, drift_vec3 center, float radius,
                  uint32_t size)
{
    const uint32_t stride_texels = size / STRIDES_ACROSS;
    const uint32_t margin = 2 * (SHADOW_FILTER_REACH + 1) + stride_texels;
    drift_cascade *cascade = &cascades->each[index];
    cascade->half_width = radius * (float)size / (float)(size - margin);
    const double stride = 2.0 * cascade->half_width / size * stride_texels;
    const drift_mat3 axes = drift_mat3_transpose(cascades->sun_from_world);
    const drift_vec3 each_axis[] = {axes.x, axes.y, axes.z};
    float *const parts[] = {&cascade->center.x, &cascade->center.y, &cascade->center.z};
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const double origin = along(cascades->origin, each_axis[axis]);
        const double wanted = origin + drift_vec3_dot(center, each_axis[axis]);
        cascade->in_world[axis] = floor(wanted / stride + 0.5) * stride;
        *parts[axis] = (float)(cascade->in_world[axis] - origin);
    }
    cascades->lowest = drift_min(cascades->lowest, cascade->center.z - cascade->half_width);
    cascades->highest = drift_max(cascades->highest, cascade->center.z + cascade->half_width);
}

drift_cascades drift_cascades_fit(const drift_camera *camera, drift_vec3 toward_sun,
                                  const drift_render_settings *settings, bool behind_too)
{
    drift_cascades cascades = start_cascades(camera->eye, toward_sun);
    const float reach = camera->far_distance > 0
                            ? drift_min(settings->shadow_distance, camera->far_distance)
                            : settings->shadow_distance;
    float start = drift_min(camera->near_distance, reach / 2);
    for (uint32_t i = 0; i < CASCADE_COUNT; ++i) {
        const float end = slice_end(camera, reach, i);
        float ahead;
        const bool all_round = behind_too && i >= CASCADE_COUNT - 2;
        const float radius = bound_slice(camera, all_round ? -end : start, end, &ahead);
        cover(&cascades, i, drift_vec3_scale(camera->forward, ahead), radius,
              settings->shadow_size);
        cascades.each[i].end = end;
        start = end * CASCADE_BLEND;
    }
    return cascades;
}

drift_cascades drift_cascades_surround(drift_dvec3 center, float radius, drift_vec3 toward_sun,
                                       const drift_render_settings *settings)
{
    drift_cascades cascades = start_cascades(center, toward_sun);
    const drift_vec3 middle = {0};
    cascades.first = CASCADE_COUNT - 2;
    cover(&cascades, cascades.first, middle, 2 * radius, settings->shadow_size);
    cover(&cascades, cascades.first + 1, middle, 2 * radius + settings->shadow_distance,
          settings->shadow_size);
    return cascades;
}

void drift_cascades_settle_depth(drift_cascades *cascades)
{
    int exponent;
    frexpf((cascades->highest - cascades->lowest) * (float)DEPTH_STRIDES /
               (float)(DEPTH_STRIDES - 1),
           &exponent);
    cascades->depth = ldexpf(1, exponent);
    const double stride = (double)cascades->depth / (double)DEPTH_STRIDES;
    const double origin = along(cascades->origin, drift_mat3_transpose(cascades->sun_from_world).z);
    cascades->lowest_in_world = floor((origin + cascades->lowest) / stride) * stride;
    cascades->lowest = (float)(cascades->lowest_in_world - origin);
}

uint64_t drift_cascade_key(const drift_cascades *cascades, uint32_t index)
{
    const drift_cascade *cascade = &cascades->each[index];
    const double place[] = {cascade->in_world[0], cascade->in_world[1], cascade->half_width,
                            cascades->lowest_in_world, cascades->depth};
    const uint64_t turn = drift_hash_bytes(&cascades->sun_from_world, sizeof(drift_mat3), 0);
    return drift_hash_bytes(place, sizeof(place), turn) | 1;
}

// From height toward the sun to depth, with a margin so that the highest caster is not clipped.
static drift_vec2 depth_scale_and_offset(const drift_cascades *cascades)
{
    const float scale = 0.999f / cascades->depth;
    return (drift_vec2){scale, -cascades->lowest * scale};
}

drift_mat4 drift_cascade_matrix(const drift_cascades *cascades, uint32_t index)
{
    const drift_cascade *cascade = &cascades->each[index];
    const drift_mat3 axes = drift_mat3_transpose(cascades->sun_from_world);
    const drift_vec2 depth = depth_scale_and_offset(cascades);
    const float scale = 1 / cascade->half_width;
    return drift_mat4_from_rows(
        drift_vec4_from(drift_vec3_scale(axes.x, scale), -cascade->center.x * scale),
        drift_vec4_from(drift_vec3_scale(axes.y, scale), -cascade->center.y * scale),
        drift_vec4_from(drift_vec3_scale(axes.z, depth.x), depth.y), (drift_vec4){0, 0, 0, 1});
}

void drift_cascades_describe(const drift_cascades *cascades, uint32_t size, view_uniforms *uniforms)
{
    // A few steps of the depth buffer, for when a far caster has stretched its range.
    const float rounding = 4 * FLT_EPSILON;
    const drift_mat3 axes = drift_mat3_transpose(cascades->sun_from_world);
    const drift_vec2 depth = depth_scale_and_offset(cascades);
    const drift_cascade *each = cascades->each;
    uniforms->sun_shadows = cascades->first == 0 ? SUN_BY_DISTANCE : SUN_BY_PLACE;
    uniforms->sun_axes[0] = drift_vec4_from(axes.x, 0);
    uniforms->sun_axes[1] = drift_vec4_from(axes.y, 0);
    uniforms->sun_axes[2] = drift_vec4_from(axes.z, 0);
    uniforms->depth_scale = depth.x;
    uniforms->depth_offset = depth.y + rounding;
    uniforms->cascade_side = (float)size;
    uniforms->cascade_ends = (drift_vec4){each[0].end, each[1].end, each[2].end, each[3].end};
    float floors[CASCADE_COUNT] = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX};
    for (uint32_t i = cascades->first; i < CASCADE_COUNT; ++i) {
        const float width = 2 * each[i].half_width;
        floors[i] = each[i].center.z - each[i].half_width;
        uniforms->cascades[i] =
            (drift_vec4){each[i].center.x, each[i].center.y, width / (float)size, 1 / width};
    }
    uniforms->cascade_floors = (drift_vec4){floors[0], floors[1], floors[2], floors[3]};
}
