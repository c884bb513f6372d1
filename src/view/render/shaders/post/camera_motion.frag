#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES motion_values
#include "post.glsl"

#include "motion.glsl"

// How each point would have moved, were the camera all that did.
void main()
{
    float depth = depth_at(uv);
    float ahead = distance_of(depth, values.ahead);
    if (values.camera_moved == 0.0 || is_held(depth, values.ahead)) {
        result = vec4(0.0, 0.0, vec2(log2(max(ahead, 1e-9))));
        return;
    }
    bool orthographic = values.orthographic != 0.0;
    vec2 now = clip_from_uv(uv) + vec2(values.jitter_x, values.jitter_y);
    vec4 past = values.past * vec4(now, 1.0, orthographic ? ahead : 1.0 / ahead);
    result = motion_between(now, past.xyw, orthographic ? past.z / ahead : past.z, ahead);
}
