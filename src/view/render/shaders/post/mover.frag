#version 450
#extension GL_GOOGLE_include_directive : require
#include "view/render/shaders/common.glsl"

#include "motion.glsl"
#include "values.h"

layout(set = 1, binding = 0) uniform values_block
{
    motion_values values;
};
layout(set = 1, binding = 2) uniform sampler exact_sampler;
layout(set = 1, binding = 7) uniform texture2D input_depth;

layout(location = 0) in vec4 now;
layout(location = 1) in vec4 past;
layout(location = 2) in float lift;
layout(location = 0) out vec4 result;

// It counts only where the scene's depth is its own, so its holes need no material.
void main()
{
    const float ROUNDING = 2e-6;
    const float MOST_LAYERS = 8.0;
    float own = gl_FragCoord.z;
    float slope = fwidth(own);
    float depth = texelFetch(sampler2D(input_depth, exact_sampler), ivec2(gl_FragCoord.xy), 0).x;
    float leeway = ROUNDING * own + 0.05 * slope + 2e-7;
    float lifted = float(values.layered) * MOST_LAYERS * (0.5 * slope + lift / now.w);
    if (depth < own - leeway || depth > own + leeway + lifted) {
        discard;
    }
    float ahead = (values.ahead.x * depth + values.ahead.y) /
                  max(values.ahead.z * depth + values.ahead.w, 1e-12);
    result = motion_between(now.xy / now.w, past.xyw, past.z / now.z, ahead);
}
