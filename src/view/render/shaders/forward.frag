#version 450
#extension GL_GOOGLE_include_directive : require
#include "material.glsl"

#include "fog.glsl"
#include "interpolated.glsl"
#include "light.glsl"

layout(location = 0) out vec4 result;

// A view's alpha is the share that is metered; shared.h gives the other sights'.
float solid_alpha(surface_point point)
{
    if (view.purpose < SIGHT_MIRROR) {
        return float(!point.unlit);
    }
    float measure = view.purpose == SIGHT_GRID ? distance(point.position, view.eye.xyz)
                                               : dot(view.mirror_plane, vec4(point.position, 1.0));
    return saturate(measure / (measure + view.alpha_scale));
}

void main()
{
    surface_inputs inputs = interpolated_inputs();
    surface_point point = surface(inputs, load_material(drawn));
    if (point.cut_out) {
        discard;
    }
    if (view.purpose == SIGHT_GRID && inputs.facing < 0.0 &&
        (point.traits & MATERIAL_DOUBLE_SIDED) == 0) {
        result = vec4(0.0, 0.0, 0.0, -1.0);
        return;
    }
    bool orthographic = view.forward_is_orthographic.w != 0.0;
    vec3 eye = orthographic ? point.position + point.toward_eye * distance_ahead(point.position)
                            : view.eye.xyz;
    vec4 fog = fog_between(view.fog, view.mirror_plane, eye, point.position);
    stack layers = make_stack(point);
    vec4 color = vec4(light(point, layers, drawn) * fog.a + fog.rgb, 1.0);
    if (LAYERED && ALPHA_MODE == ALPHA_BLEND) {
        if (point.layers.transmission > 0.0) {
            // What is behind has its own fog. With no copy of it to read, it is blended in, grey.
            sight_through behind = look_through(point, layers.base);
            color.rgb += behind.share * (behind.light - fog.rgb);
            color.a -= view.glass_layer < 0 ? luminance(behind.share) : 0.0;
        }
    }
    color.rgb = storable(color.rgb);
    result = ALPHA_MODE == ALPHA_BLEND ? color * point.alpha : vec4(color.rgb, solid_alpha(point));
}
