// From a surface to the light that leaves it toward the eye.
#include "reflector.glsl"
#include "screen_occlusion.glsl"
#include "shadow_atlas.glsl"

#include "lamps.glsl"
#include "sun_shadow.glsl"
#include "surroundings.glsl"

#include "reflections.glsl"

vec3 indirect_light(surface_point point, reflector r, int drawn)
{
    surroundings round_about = light_all_round(point, r, drawn);
    float open = min(point.occlusion, screen_occlusion(point.position));
    vec3 light = round_about.diffuse * (r.further_bounces + r.diffuse) * open;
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
vec3 light(surface_point point, int drawn)
{
    if (point.unlit) {
        return point.color * view.unlit_exposure;
    }
    reflector r = make_reflector(point);
    vec3 total = point.emissive * view.exposure + indirect_light(point, r, drawn);
    vec3 toward_sun = view.sun_axes[2].xyz;
    if (dot(r.normal, toward_sun) > 0.0) {
        total += reflected(r, toward_sun, view.sun_color.w, view.sun_highlight) *
                 view.sun_color.rgb * sun_light(point);
    }
    if (HAS(FEATURE_LAMPS)) {
        total += listed_lights(point, r);
    }
    return total;
}
