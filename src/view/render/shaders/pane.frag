#version 450
#extension GL_GOOGLE_include_directive : require
#include "interpolated.glsl"

#include "brdf.glsl"
#include "iridescence.glsl"
#include "shadow_atlas.glsl"

layout(location = 0) out vec4 result;

// By the time that it lands, in texels of the atlas.
float frost_blur(surface_inputs inputs, surface_point point, float landing)
{
    const float SPREAD = 0.4; // a metre, at full roughness
    float own = gl_FragCoord.z;
    vec3 way = point.toward_eye;
    float beyond = view.forward_is_orthographic.w != 0.0
                       ? (own - landing) / length(transpose(view.clip_from_world)[2].xyz)
                       : length(point.position) * (own / max(landing, 1e-9) - 1.0);
    float texel = length(cross(inputs.position_dx, way)) / view.pane_scale;
    return SPREAD * square(point.extensions.roughness) * beyond / max(texel, 1e-9);
}

// Multiplies a shadow map's light by what a pane lets through, and alpha by one less its blur.
void main()
{
    surface_inputs inputs = interpolated_inputs();
    surface_point point = surface(inputs);
    // Whatever is lit is the nearest solid thing, so a pane behind that tints nothing.
    float landing = shadow_depth(vec3(gl_FragCoord.xy * view.pane_scale, 0.0));
    if (is_cut_out(point) || gl_FragCoord.z < landing) {
        discard;
    }
    surface_extensions glass = point.extensions;
    float head_on = head_on_between(glass.ior, 1.0) * glass.specular;
    float grazing = fresnel_weight(saturate(abs(dot(point.normal, point.toward_eye))));
    float reflected = mix(head_on, glass.specular * float(head_on > 0.0), grazing);
    vec3 passed = min(point.color, 1.0) * exp(-glass.absorption * glass.thickness) *
                  (glass.transmission * (1.0 - point.metallic) * (1.0 - reflected));
    // What has one side is a solid, and light crosses two of its faces.
    if ((point.traits & MATERIAL_DOUBLE_SIDED) == 0) {
        passed = sqrt(passed);
    }
    float blur = saturate(frost_blur(inputs, point, landing) / PANE_WIDEST_BLUR);
    result = mix(vec4(1.0), vec4(passed, 1.0 - blur), opacity_of(point));
}
