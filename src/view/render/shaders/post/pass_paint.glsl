#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"

layout(location = 0) in vec3 own_position;
layout(location = 1) in vec2 own_corner;
layout(location = 2) in vec4 own_color;
layout(location = 3) in vec4 own_data;
layout(location = 0) out vec4 result;

void paint(inout drift_fragment fragment);

void main()
{
    const float CUTOFF = 0.5;
    drift_fragment drift_own =
        drift_fragment(own_position, values.eye_white.xyz, own_corner,
                       gl_FragCoord.xy / values.screen.zw, own_data, distance_of(gl_FragCoord.z),
                       values.time, gl_FrontFacing, values.given, own_color);
    paint(drift_own);
    vec4 painted = finite(drift_own.color);
    if (values.alpha_mode == ALPHA_MASK && painted.a < CUTOFF) {
        discard;
    }
    if (values.alpha_mode <= ALPHA_MASK) {
        result = vec4(storable(painted.rgb * white_of(values.solid_alpha)), values.solid_alpha);
        return;
    }
    float opacity = saturate(painted.a);
    result =
        vec4(storable(painted.rgb * white_of(1.0)), float(values.alpha_mode != ALPHA_ADDITIVE)) *
        opacity;
}
