// From a surface to the light that leaves it toward the eye.
#include "screen_occlusion.glsl"
#include "shadow_atlas.glsl"
#include "stack.glsl"

#include "panes.glsl"

#include "lamps.glsl"
#include "sun_shadow.glsl"
#include "surroundings.glsl"

#include "reflections.glsl"

#include "decals.glsl"
#include "glass.glsl"
#include "skin_blur.glsl"

vec3 indirect_light(surface_point point, reflector r, int slots)
{
    surroundings round_about = light_all_round(point, r, slots);
    float open = min(point.occlusion, screen_occlusion(point.position));
    vec3 light = round_about.diffuse * (r.further_bounces + r.diffuse + r.even_sheen) * open;
    if (view.has_reflections != 0) {
        vec4 scene = vec4(0.0);
        if (HAS(FEATURE_MIRRORS | FEATURE_SCREEN)) {
            scene = scene_reflection(point, r);
        }
        vec3 mirrored = scene.rgb + (1.0 - scene.a) * round_about.specular * r.one_bounce * open;
        light += mirrored *
                 (USES(USES_EXTENSIONS) ? point.extensions.reflection_gain : view.reflection_gain);
    }
    return light;
}

// On the base, the coat and the far side. It is a loop so that the shader holds that code once.
vec3 indirect_light_of_stack(surface_point point, stack layers, int slots)
{
    vec3 total = vec3(0.0);
    for (int i = 0; i < SIDES; ++i) {
        surface_point side = point;
        reflector r = layers.base;
        bool present = true;
        if (USES(USES_EXTENSIONS) && i == 1) {
            r = layers.coat;
            side.roughness = point.extensions.coat_roughness;
            present = layers.coated;
        }
        if (USES(USES_BACKLIGHT) && i == 2) {
            r = back_of(r, r.even_back);
            side.smooth_normal = -point.smooth_normal;
            side.roughness = 1.0;
            present = r.diffuse != vec3(0.0);
        }
        side.normal = r.normal;
        if (present) {
            total += indirect_light(side, r, slots);
        }
    }
    return total;
}

// `slots` is the last word of an object's cell.
vec3 light(surface_point point, stack layers, int slots)
{
    if (point.unlit) {
        return point.color * view.unlit_exposure;
    }
    vec3 total = indirect_light_of_stack(point, layers, slots);
    if (USES(USES_EXTRA_MAPS)) {
        total += layers.base.diffuse * point.baked * (view.exposure / PI);
    }
    vec3 toward_sun = view.sun_axes[2].xyz;
    if (!faces_away(layers, toward_sun)) {
        total += reflected_by_stack(layers, toward_sun, view.sun_color.w, view.sun_highlight) *
                 view.sun_color.rgb * point.sun * sun_light(lit_side(point, toward_sun));
    }
    if (HAS(FEATURE_LAMPS) && view.cluster_texels > 0 && (point.traits & MATERIAL_NO_LAMPS) == 0) {
        total += listed_lights(point, layers);
    }
    if (USES(USES_SKIN) && layers.gathered != vec3(0.0)) {
        total += layers.gathered * light_under_skin(point);
    }
    return total;
}

// All that leaves it toward the eye.
vec3 radiance(surface_point point, stack layers, int slots)
{
    vec3 lit = light(point, layers, slots);
    if (USES(USES_SKIN) && view.purpose == SIGHT_SKIN) {
        return lit;
    }
    return (lit + point.emissive * layers.uncovered) * decals_tint(point);
}
