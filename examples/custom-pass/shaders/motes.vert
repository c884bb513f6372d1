#version 450
#extension GL_GOOGLE_include_directive : require
#include "motes.glsl"

layout(location = 0) in vec4 mote; // its place, and its age from 0 to 1
layout(location = 0) out vec2 corner;
layout(location = 1) out vec3 light;

const float RADIUS = 0.014;

void main()
{
    // One triangle that holds the unit circle.
    const vec2 corners[3] = vec2[](vec2(-1.732, -1), vec2(1.732, -1), vec2(0, 2));
    corner = corners[gl_VertexIndex];
    vec4 clip = clip_from_eye * vec4(middle + mote.xyz, 1);

    // One that would be smaller than a pixel is drawn larger and dimmer, so that it does not
    // flicker.
    mat3 rows = transpose(mat3(clip_from_eye));
    vec2 size = RADIUS * vec2(length(rows[0]), length(rows[1]));
    float growth = max(1.5 * pixel.y * clip.w / size.y, 1.0);
    gl_Position = clip + vec4(corner * size * growth, 0, 0);

    vec3 color = mix(vec3(1, 0.55, 0.16), vec3(1, 0.12, 0.2), mote.w);
    light = color * white * 9.0 * (1.0 - mote.w) / (growth * growth);
}
