#version 450
#extension GL_GOOGLE_include_directive : require

struct scanner_values {
    mat4 clip_from_eye;
    vec4 ahead;
    float radius, reach, white, unused;
};
#define VALUES scanner_values
#include "drift/screen.glsl"

const vec3 GLOW = vec3(0.1, 0.75, 1.0);
const float WAKE = 5.0; // metres behind the front, over which outlines fade
const float FRONT = 0.1;

// Depth changes evenly across a flat surface, so whatever else it does is an edge or a crease.
float edge_at(vec2 place)
{
    vec2 texel = 1.0 / vec2(SIZE_OF(input_0));
    vec2 across = vec2(texel.x, 0);
    vec2 down = vec2(0, texel.y);
    float here = depth_at(place);
    float bend = abs(depth_at(place - across) + depth_at(place + across) - 2.0 * here) +
                 abs(depth_at(place - down) + depth_at(place + down) - 2.0 * here);
    return smoothstep(0.2, 1.0, bend / max(here, 1e-6) / texel.y);
}

// From the eye, and not merely ahead of it, so that the front is a sphere.
float range_at(vec2 place)
{
    mat3 rows = transpose(mat3(values.clip_from_eye));
    vec2 aside = (2.0 * place - 1.0) / vec2(length(rows[0]), length(rows[1]));
    return distance_of(depth_at(place), values.ahead) * length(vec3(aside, 1));
}

void main()
{
    vec4 scene = READ(input_0, uv);
    float behind = clamp(values.radius - range_at(uv), -100.0, 100.0);
    float strength = smoothstep(0.0, 0.4, 1.0 - values.radius / values.reach);
    float wake = smoothstep(-FRONT, 0.0, behind) * exp(-max(behind, 0.0) / WAKE) * strength;
    float front = exp(-behind * behind / (FRONT * FRONT)) * strength;

    float grey = dot(scene.rgb, vec3(0.2126, 0.7152, 0.0722));
    vec3 tinted = mix(scene.rgb, 2.0 * grey * GLOW, 0.7 * wake * wake);
    result = vec4(tinted + GLOW * values.white * (2.0 * front + 1.2 * wake * edge_at(uv)), scene.a);
}
