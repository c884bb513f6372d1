// Chooses the lights that shine in a view, and describes each to the shaders.
#include "base/sort.h"
#include "view/render/frame.h"

#define SHARPEST_CONE 1e-5f
#define WIDEST_COOKIE 1.5f // radians from the axis

enum {
    FADING_SHARE = 8, // the last eighth of a full list fade
};

_Static_assert(sizeof(light_record) == LIGHT_TEXELS * sizeof(drift_vec4), "the shader's length");

static float importance_from(const drift_light_bounds *light, drift_dvec3 place)
{
    return drift_light_importance(light, drift_dvec3_difference(light->position, place));
}

// Fills the frame's keys with those in view, the most important first if there are too many.
static uint32_t rank_in_view(const drift_vantage *vantage, const drift_camera *camera)
{
    const drift_frame_plan *frame = vantage->frame;
    const drift_lights *lights = &frame->renderer->lights;
    uint32_t count = 0;
    for (uint32_t i = 0; i < lights->bounds.count; ++i) {
        const drift_light_bounds *each = &lights->bounds.items[i];
        if (each->strength > 0 && &lights->placed.items[i] != frame->lighting.sun &&
            drift_light_reaches(each, camera)) {
            frame->keys[count++] = drift_key_of(-importance_from(each, vantage->origin), i);
        }
    }
    if (count > frame->renderer->settings.lights) {
        drift_sort(frame->keys, frame->spare_keys, count, DRIFT_KEY_INDEX_BITS);
    }
    return count;
}

// Lights fade against the first that is left out, so that none pops as the order changes.
typedef struct fade {
    float gone, whole; // importance
} fade;

static fade find_fade(const drift_vantage *vantage, uint32_t shown, uint32_t in_view)
{
    if (shown == in_view) {
        return (fade){0};
    }
    const drift_light_bounds *lights = vantage->frame->renderer->lights.bounds.items;
    const uint64_t *keys = vantage->frame->keys;
    const uint32_t last_whole = shown - 1 - drift_min_u32(shown - 1, 1 + shown / FADING_SHARE);
    const float gone = importance_from(&lights[(uint32_t)keys[shown]], vantage->origin);
    const float whole = importance_from(&lights[(uint32_t)keys[last_whole]], vantage->origin);
    return (fade){gone, drift_min(whole, 2 * gone)};
}

static float layer_of(const drift_renderer *renderer, drift_light_pattern pattern)
{
    return drift_pattern_find(renderer, pattern) ? (float)pattern.slot : -1;
}

static drift_vec4 shape_of(const drift_light *light)
{
    if (light->type == DRIFT_LIGHT_RECTANGLE) {
        return (drift_vec4){light->size.x / 2, light->size.y / 2,
                            light->barn_length * (float)drift_sin(light->barn_angle),
                            drift_max(light->barn_length * (float)drift_cos(light->barn_angle), 0)};
    }
    if (light->type != DRIFT_LIGHT_SPOT) {
        return (drift_vec4){0, 1, 0, 0};
    }
    const float outer = (float)drift_cos(light->outer_angle);
    const float scale = 1 / drift_max((float)drift_cos(light->inner_angle) - outer, SHARPEST_CONE);
    const double half_slide = drift_tan(drift_clamp(light->outer_angle, 1e-3f, WIDEST_COOKIE));
    return (drift_vec4){scale, -outer * scale, (float)(1 / half_slide), 0};
}

static int kind_of(const drift_placed_light *placed)
{
    switch (placed->light.type) {
    case DRIFT_LIGHT_SUN:
        return LIGHT_SUN;
    case DRIFT_LIGHT_RECTANGLE:
        return placed->light.two_sided ? LIGHT_TWO_SIDED : LIGHT_RECTANGLE;
    default:
        return drift_light_is_bulb(placed) ? LIGHT_BULB : LIGHT_SHAPED;
    }
}

static drift_waver waver_of(const drift_frame_plan *frame, const drift_placed_light *placed)
{
    const uint32_t index = (uint32_t)(placed - frame->renderer->lights.placed.items);
    return placed->light.flicker > 0 ? drift_light_waver(&placed->light, index, frame->desc->time)
                                     : (drift_waver){.gain = 1};
}

static drift_vec4 color_and_radius(const drift_frame_plan *frame, const drift_light *light,
                                   float gain)
{
    const float widest_sun = 0.5f;
    const float scale = light->intensity * gain * frame->lighting.pre_exposure;
    return drift_vec4_from(drift_vec3_scale(light->color, scale),
                           light->type == DRIFT_LIGHT_SUN ? drift_min(light->radius, widest_sun)
                                                          : light->radius);
}

static light_record make_record(const drift_vantage *vantage, uint32_t index, float share)
{
    const drift_renderer *renderer = vantage->frame->renderer;
    const drift_placed_light *placed = &renderer->lights.placed.items[index];
    const drift_light *light = &placed->light;
    const bool is_sun = light->type == DRIFT_LIGHT_SUN;
    const drift_waver waver = waver_of(vantage->frame, placed);
    const drift_vec3 at_rest =
        drift_dvec3_difference(renderer->lights.bounds.items[index].position, vantage->origin);
    const float reach =
        light->range > 0 && !is_sun ? 1 / drift_max(light->range * light->range, FLT_MIN) : 0;
    return (light_record){
        .position_reach = drift_vec4_from(drift_vec3_add(at_rest, waver.sway), reach),
        .color_radius = color_and_radius(vantage->frame, light, share * waver.gain),
        .traits = {(float)kind_of(placed) + light->highlight / 2,
                   (float)(is_sun ? MATERIAL_CHANNELS : light->channels), light->falloff, 0},
        .direction_profile =
            drift_vec4_from(light->direction, layer_of(renderer, placed->patterns.profile)),
        .up_cookie = drift_vec4_from(light->up, layer_of(renderer, placed->patterns.cookie)),
        .shape = shape_of(light),
        .sway_lens = drift_vec4_from(waver.sway, 0),
    };
}

// Near to far, so that a slab of depth has its bits in few texels. Returns their indices.
static const uint32_t *order_by_depth(const drift_frame_plan *frame, const drift_camera *camera,
                                      uint32_t count)
{
    const drift_light_bounds *lights = frame->renderer->lights.bounds.items;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t index = (uint32_t)frame->keys[i];
        const drift_vec3 from_eye = drift_dvec3_difference(lights[index].position, camera->eye);
        frame->keys[i] = drift_key_of(drift_vec3_dot(from_eye, camera->forward), index);
    }
    drift_sort(frame->keys, frame->spare_keys, count, DRIFT_KEY_INDEX_BITS);
    for (uint32_t i = 0; i < count; ++i) {
        frame->chosen_lights[i] = (uint32_t)frame->keys[i];
    }
    return frame->chosen_lights;
}

drift_light_counts drift_vantage_add_lights(drift_vantage *vantage, const drift_camera *camera)
{
    drift_frame_plan *frame = vantage->frame;
    drift_renderer *renderer = frame->renderer;
    const uint32_t in_view = rank_in_view(vantage, camera);
    const uint32_t count = drift_min_u32(in_view, renderer->settings.lights);
    const fade edge = find_fade(vantage, count, in_view);
    const uint32_t *chosen = order_by_depth(frame, camera, count);

    // Room for the most that could be seen, so that turning round never allocates.
    const uint32_t most = drift_min_u32(renderer->lights.placed.count, renderer->settings.lights);
    const uint32_t first = drift_take_texels(frame, most * LIGHT_TEXELS);
    drift_light_counts counts = {.shown = count, .left_out = in_view - count};
    for (uint32_t i = 0; i < count; ++i) {
        const drift_light_bounds *bounds = &renderer->lights.bounds.items[chosen[i]];
        const float importance = importance_from(bounds, vantage->origin);
        const bool fading = importance < edge.whole;
        light_record record = make_record(
            vantage, chosen[i], fading ? (importance - edge.gone) / (edge.whole - edge.gone) : 1);
        if (bounds->casts && renderer->settings.shadows) {
            const bool has_map = drift_lamp_map_use(frame, chosen[i], &record);
            counts.with_shadows += has_map;
            counts.without_shadows += !has_map;
        }
        counts.faded += fading;
        *(light_record *)drift_data_texture_edit(&renderer->shading_data,
                                                 first + i * LIGHT_TEXELS) = record;
    }
    vantage->uniforms.first_light = (int32_t)first;
    drift_bin_lights(vantage, camera, count, most);
    drift_add_shadow_passes(frame);
    return counts;
}

void drift_describe_sun(const drift_frame_plan *frame, view_uniforms *uniforms)
{
    const drift_placed_light *sun = frame->lighting.sun;
    if (sun) {
        uniforms->sun_color = color_and_radius(frame, &sun->light, waver_of(frame, sun).gain);
        uniforms->sun_highlight = sun->light.highlight;
        uniforms->sun_axes[2] = drift_vec4_from(drift_vec3_negate(sun->light.direction), 0);
    }
}
