#version 450
#extension GL_GOOGLE_include_directive : require
#include "interpolated.glsl"

#include "fog.glsl"
#include "light.glsl"
#include "weighted.glsl"

layout(location = 0) out vec4 result;

// A view's alpha is the share that is metered; shared.h gives the other sights'.
float solid_alpha(surface_point point)
{
    if (view.purpose < SIGHT_MIRROR) {
        return float(!point.unlit || view.see_through != 0);
    }
    float measure = view.purpose == SIGHT_MIRROR ? dot(view.mirror_plane, vec4(point.position, 1.0))
                                                 : distance(point.position, view.eye.xyz);
    return saturate(measure / (measure + view.alpha_scale));
}

vec4 fog_before(surface_point point)
{
    if (view.fog.color.w == 0.0 || (point.traits & MATERIAL_NO_FOG) != 0) {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    bool orthographic = view.forward_is_orthographic.w != 0.0;
    vec3 eye = orthographic ? point.position + point.toward_eye * distance_ahead(point.position)
                            : view.eye.xyz;
    vec4 fog = fog_between(view.fog, view.mirror_plane, eye, point.position);
    // What is behind a glow has the fog's own light already.
    fog.rgb *= float(!BLENDED || (point.traits & MATERIAL_ADDITIVE) == 0);
    return fog;
}

vec4 blended(vec4 color, surface_point point)
{
    color *= opacity_of(point);
    color.a *= float((point.traits & MATERIAL_ADDITIVE) == 0);
    return view.blending == BLEND_SUM_LIGHT ? weighted_light(color.rgb, point.position) : color;
}

void main()
{
    surface_inputs inputs = interpolated_inputs();
    surface_point point = surface(inputs);
    // Solid triangles have had their holes cut in depth.
    if ((BLENDED || !TRIANGLES) && (is_cut_out(point) || is_faded_out())) {
        discard;
    }
    if (view.purpose == SIGHT_GRID && inputs.facing < 0.0 &&
        (point.traits & MATERIAL_DOUBLE_SIDED) == 0) {
        result = vec4(0.0, 0.0, 0.0, -1.0);
        return;
    }
    if (BLENDED && view.blending == BLEND_SUM_COVER) {
        result = weighted_cover(opacity_of(point), point.position);
        return;
    }
    vec4 fog = fog_before(point);
    stack layers = make_stack(point);
    vec4 color = vec4(radiance(point, layers, inputs.slots) * fog.a + fog.rgb, 1.0);
    if (USES(USES_GLASS)) {
        if (point.extensions.transmission > 0.0) {
            // What is behind has its own fog. With no copy of it to read, it is blended in, grey.
            sight_through behind = look_through(point, layers.base);
            color.rgb += behind.share * (behind.light - fog.rgb);
            color.a -= view.glass_layer < 0 ? luminance(behind.share) : 0.0;
        }
    }
    color.rgb = storable(color.rgb);
    result = BLENDED ? blended(color, point) : vec4(color.rgb, solid_alpha(point));
}

#ifdef CUSTOM_SURFACE
#include "game_surface.glsl"
#endif
