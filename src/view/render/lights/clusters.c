// Bins a view's lights. Its space is cut into slabs across, up and ahead, and each slab has a bit
// for each light; a cluster's lights are those in all three of its slabs. So a light costs the same
// to bin however large it is, and a cluster holds any number.
#include "view/render/frame.h"

#include <string.h>

// Slabs of depth are read from a float's bits: eight to each doubling from the nearest, or in an
// orthographic view, all of them between 1 and 2.
#define NEAREST_SLAB 0.25f
enum {
    PERSPECTIVE_SHIFT = 20,
    ORTHOGRAPHIC_SHIFT = 16,
    AXES = 3,
    WORD_BITS = 32,
    WORDS_A_TEXEL = LIGHTS_A_TEXEL / WORD_BITS,
};
_Static_assert(CLUSTER_SLABS << ORTHOGRAPHIC_SHIFT == 1 << 23, "they fill a float's mantissa");

typedef struct binner {
    const drift_camera *camera;
    drift_vec2 half_size;
    float depth_scale, depth_offset; // from distance ahead to what gives the slab
    int32_t depth_bits, depth_shift;
} binner;

typedef struct span {
    int32_t first, last;
} span;

typedef struct cluster_box {
    span along[AXES];
} cluster_box;

static int32_t bits_of(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof(bits));
    return bits;
}

static int32_t side_slab(float clip)
{
    return (int32_t)drift_clamp((clip + 1) * (CLUSTER_SLABS / 2.0f), 0, CLUSTER_SLABS - 1);
}

static int32_t depth_slab(const binner *bins, float ahead)
{
    const int32_t bits =
        bits_of(drift_max(ahead * bins->depth_scale + bins->depth_offset, FLT_MIN));
    const uint32_t past_nearest = bits > bins->depth_bits ? (uint32_t)(bits - bins->depth_bits) : 0;
    return (int32_t)drift_min_u32(past_nearest >> bins->depth_shift, CLUSTER_SLABS - 1);
}

// Between the two lines from the eye that touch a circle.
static span side_span(const binner *bins, float aside, float ahead, float radius, float half_size)
{
    if (bins->camera->orthographic) {
        return (span){side_slab((aside - radius) / half_size),
                      side_slab((aside + radius) / half_size)};
    }
    span slabs = {0, CLUSTER_SLABS - 1};
    const float tangent_squared = aside * aside + ahead * ahead - radius * radius;
    if (tangent_squared > 0) {
        const float tangent = sqrtf(tangent_squared);
        const float left = (ahead * tangent + aside * radius) * half_size;
        const float right = (ahead * tangent - aside * radius) * half_size;
        slabs.first = left > 0 ? side_slab((aside * tangent - ahead * radius) / left) : 0;
        slabs.last = right > 0 ? side_slab((aside * tangent + ahead * radius) / right) : slabs.last;
    }
    return slabs;
}

static cluster_box box_of_sphere(const binner *bins, drift_vec3 center, float radius)
{
    const drift_camera *camera = bins->camera;
    const float ahead = drift_vec3_dot(center, camera->forward);
    return (cluster_box){{
        side_span(bins, drift_vec3_dot(center, camera->right), ahead, radius, bins->half_size.x),
        side_span(bins, drift_vec3_dot(center, camera->up), ahead, radius, bins->half_size.y),
        {depth_slab(bins, ahead - radius), depth_slab(bins, ahead + radius)},
    }};
}

// A narrow cone also lies between its tip and a sphere round its end.
static void narrow_to_cone(const binner *bins, cluster_box *box, const drift_light *spot,
                           drift_vec3 tip)
{
    const float sway = drift_flame_sway(spot);
    const float along = spot->range * (float)drift_cos(spot->outer_angle);
    const float across = spot->range * (float)drift_sin(spot->outer_angle);
    const cluster_box start = box_of_sphere(bins, tip, sway);
    const cluster_box end =
        box_of_sphere(bins, drift_vec3_add_scaled(tip, spot->direction, along), across + sway);
    for (uint32_t axis = 0; axis < AXES; ++axis) {
        span *slabs = &box->along[axis];
        const uint32_t first = drift_min_u32(start.along[axis].first, end.along[axis].first);
        const uint32_t last = drift_max_u32(start.along[axis].last, end.along[axis].last);
        slabs->first = (int32_t)drift_max_u32(slabs->first, first);
        slabs->last = (int32_t)drift_min_u32(slabs->last, last);
    }
}

static cluster_box box_of_light(const binner *bins, const drift_lights *lights, uint32_t index)
{
    const drift_light_bounds *bounds = &lights->bounds.items[index];
    if (bounds->radius > DRIFT_FARTHEST_REACH) {
        const span all = {0, CLUSTER_SLABS - 1};
        return (cluster_box){{all, all, all}};
    }
    const drift_vec3 position = drift_dvec3_difference(bounds->position, bins->camera->eye);
    cluster_box box =
        box_of_sphere(bins, drift_vec3_add(position, bounds->to_center), bounds->radius);
    const drift_light *light = &lights->placed.items[index].light;
    if (light->type == DRIFT_LIGHT_SPOT && light->outer_angle < DRIFT_PIF / 4) {
        narrow_to_cone(bins, &box, light, position);
    }
    return box;
}

static binner make_binner(const drift_frame_plan *frame, const drift_camera *camera, uint32_t count)
{
    if (!camera->orthographic || count == 0) {
        return (binner){camera, drift_camera_reach(camera), 1,
                        0,      bits_of(NEAREST_SLAB),      PERSPECTIVE_SHIFT};
    }
    // From the first light to the last; what lies past them is in the slabs at the ends.
    float ends[2];
    for (uint32_t end = 0; end < 2; ++end) {
        const uint32_t index = frame->chosen_lights[end * (count - 1)];
        const drift_dvec3 position = frame->renderer->lights.bounds.items[index].position;
        ends[end] = drift_vec3_dot(drift_dvec3_difference(position, camera->eye), camera->forward);
    }
    const float scale = 1 / drift_max(ends[1] - ends[0], 1);
    return (binner){camera,     drift_camera_reach(camera), scale, 1 - ends[0] * scale,
                    bits_of(1), ORTHOGRAPHIC_SHIFT};
}

static void describe(const binner *bins, drift_vantage *vantage)
{
    const drift_camera *camera = bins->camera;
    const drift_mat4 from_eye = drift_mat4_from_rows(
        drift_vec4_from(drift_vec3_scale(camera->right, 1 / bins->half_size.x), 0),
        drift_vec4_from(drift_vec3_scale(camera->up, 1 / bins->half_size.y), 0),
        drift_vec4_from(drift_vec3_scale(camera->forward, bins->depth_scale), bins->depth_offset),
        camera->orthographic ? (drift_vec4){0, 0, 0, 1} : drift_vec4_from(camera->forward, 0));
    vantage->uniforms.clusters_from_world =
        drift_matrix_from_origin(&from_eye, camera->eye, vantage->origin);
    vantage->uniforms.depth_bits = bins->depth_bits;
    vantage->uniforms.depth_shift = bins->depth_shift;
}

static uint32_t texels_for(uint32_t lights)
{
    return (lights + LIGHTS_A_TEXEL - 1) / LIGHTS_A_TEXEL;
}

void drift_bin_lights(drift_vantage *vantage, const drift_camera *camera, uint32_t count,
                      uint32_t most)
{
    drift_frame_plan *frame = vantage->frame;
    const binner bins = make_binner(frame, camera, count);
    const uint32_t first = drift_take_texels(frame, AXES * CLUSTER_SLABS * texels_for(most));
    describe(&bins, vantage);
    vantage->uniforms.first_cluster = (int32_t)first;
    vantage->uniforms.cluster_texels = (int32_t)texels_for(count);
    if (count == 0) {
        return;
    }
    // A bit is flipped where its span starts and after it ends, and then carried through.
    const uint32_t stride = texels_for(count) * WORDS_A_TEXEL;
    const uint32_t total = AXES * CLUSTER_SLABS * stride;
    uint32_t *words =
        drift_data_texture_edit_run(&frame->renderer->shading_data, first, total / WORDS_A_TEXEL);
    memset(words, 0, total * sizeof(*words));
    for (uint32_t i = 0; i < count; ++i) {
        const cluster_box box =
            box_of_light(&bins, &frame->renderer->lights, frame->chosen_lights[i]);
        for (uint32_t axis = 0; axis < AXES; ++axis) {
            const span slabs = box.along[axis];
            const uint32_t bit = (uint32_t)(slabs.first <= slabs.last) << i % WORD_BITS;
            const uint32_t end = (axis * CLUSTER_SLABS + slabs.last + 1) * stride + i / WORD_BITS;
            words[(axis * CLUSTER_SLABS + slabs.first) * stride + i / WORD_BITS] ^= bit;
            if (end < total) {
                words[end] ^= bit;
            }
        }
    }
    for (uint32_t word = stride; word < total; ++word) {
        words[word] ^= words[word - stride];
    }
}
