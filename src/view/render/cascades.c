// Fits the sun's shadow maps to a view. Each covers a sphere round its slice of the view, so that
// its size does not change as the camera turns, and moves only by whole texels, so that the edges
// of shadows do not crawl.
#include "view/render/frame.h"

// From evenly spaced slices (0) to slices in constant ratio (1).
#define SPLIT_CURVE 0.85f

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
    const drift_vec2 half = camera->half_size;
    const float spread = half.x * half.x + half.y * half.y;
    const float middle = (start + end) / 2;
    *ahead = camera->orthographic ? middle : drift_min(end, middle * (1 + spread));
    const float corner = camera->orthographic ? spread : spread * end * end;
    return sqrtf((end - *ahead) * (end - *ahead) + corner);
}

// `along` is measured from the eye, and so is the result; the grid belongs to the world.
static float snap(drift_dvec3 eye, drift_vec3 axis, float along, double texel)
{
    const double eye_along = eye.x * axis.x + eye.y * axis.y + eye.z * axis.z;
    return (float)(floor((eye_along + along) / texel + 0.5) * texel - eye_along);
}

drift_cascades drift_cascades_fit(const drift_camera *camera, drift_vec3 toward_sun,
                                  const drift_render_settings *settings)
{
    const drift_mat3 axes = drift_mat3_from_quat(
        drift_quat_look(drift_vec3_negate(toward_sun), drift_vec3_make(0, 1, 0)));
    drift_cascades cascades = {
        .sun_from_world = drift_mat3_transpose(axes), .lowest = FLT_MAX, .highest = -FLT_MAX};
    const drift_vec3 forward = drift_mat3_apply(cascades.sun_from_world, camera->forward);
    const float size = (float)settings->shadow_size;
    const float reach = camera->far_distance > 0
                            ? drift_min(settings->shadow_distance, camera->far_distance)
                            : settings->shadow_distance;

    float start = drift_min(camera->near_distance, reach / 2);
    for (uint32_t i = 0; i < CASCADE_COUNT; ++i) {
        drift_cascade *cascade = &cascades.each[i];
        cascade->end = slice_end(camera, reach, i);
        float ahead;
        const float radius = bound_slice(camera, start, cascade->end, &ahead);
        cascade->half_width = radius * size / (size - 2 * (SHADOW_FILTER_REACH + 1));
        const double texel = 2.0 * cascade->half_width / size;
        cascade->center = drift_vec3_scale(forward, ahead);
        cascade->center.x = snap(camera->eye, axes.x, cascade->center.x, texel);
        cascade->center.y = snap(camera->eye, axes.y, cascade->center.y, texel);
        cascades.lowest = drift_min(cascades.lowest, cascade->center.z - cascade->half_width);
        cascades.highest = drift_max(cascades.highest, cascade->center.z + cascade->half_width);
        start = cascade->end * CASCADE_BLEND;
    }
    return cascades;
}

// From height toward the sun to depth, with a margin so that the highest caster is not clipped.
static drift_vec2 depth_scale_and_offset(const drift_cascades *cascades)
{
    const float scale = 0.999f / (cascades->highest - cascades->lowest);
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
    uniforms->lights.z = true;
    uniforms->sun_axes[0] = drift_vec4_from(axes.x, 0);
    uniforms->sun_axes[1] = drift_vec4_from(axes.y, 0);
    uniforms->sun_axes[2] = drift_vec4_from(axes.z, 0);
    uniforms->shadow_range = (drift_vec4){depth.x, depth.y + rounding, (float)size, 0};
    uniforms->cascade_ends = (drift_vec4){each[0].end, each[1].end, each[2].end, each[3].end};
    for (uint32_t i = 0; i < CASCADE_COUNT; ++i) {
        const float width = 2 * each[i].half_width;
        uniforms->cascades[i] =
            (drift_vec4){each[i].center.x, each[i].center.y, width / (float)size, 1 / width};
    }
}
