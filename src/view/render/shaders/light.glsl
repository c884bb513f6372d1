// From a surface to the light that leaves it toward the eye.
#include "screen_occlusion.glsl"
#include "shadow_atlas.glsl"
#include "stack.glsl"

#include "lamps.glsl"
#include "sun_shadow.glsl"
#include "surroundings.glsl"

#include "reflections.glsl"

#include "glass.glsl"

vec3 indirect_light(surface_point point, reflector r, int drawn)
{
    surroundings round_about = light_all_round(point, r, drawn);
    float open = min(point.occlusion, screen_occlusion(point.position));
    vec3 light = round_about.diffuse * (r.further_bounces + r.diffuse + r.even_sheen) * open;
    if (view.has_reflections != 0) {
        vec4 scene = vec4(0.0);
        if (HAS(FEATURE_MIRRORS | FEATURE_SCREEN)) {
            scene = scene_reflection(point, r);
        }
        light += scene.rgb + (1.0 - scene.a) * round_about.specular * r.one_bounce * open;
    }
    return light;
}

// `drawn` is the last word of an object's cell.
vec3 light(surface_point point, stack layers, int drawn)
{
    if (point.unlit) {
        return point.color * view.unlit_exposure;
    }
    vec3 total = point.emissive * (view.exposure * layers.uncovered) +
                 indirect_light(point, layers.base, drawn);
    if (LAYERED) {
        if (layers.coated) {
            surface_point varnish = point;
            varnish.normal = layers.coat.normal;
            varnish.roughness = point.layers.coat_roughness;
            total += indirect_light(varnish, layers.coat, drawn);
        }
    }
    vec3 toward_sun = view.sun_axes[2].xyz;
    if (!faces_away(layers, toward_sun)) {
        total += reflected_by_stack(layers, toward_sun, view.sun_color.w, view.sun_highlight) *
                 view.sun_color.rgb * sun_light(point);
    }
    if (HAS(FEATURE_LAMPS)) {
        total += listed_lights(point, layers);
    }
    return total;
}
