#version 450
#extension GL_GOOGLE_include_directive : require
#include "motes.glsl"

layout(local_size_x = 64) in;
layout(set = 0, binding = 1) buffer motes_places
{
    vec4 places[];
};

float scatter(uint index, uint factor)
{
    return float((index * index + index) * factor >> 8) / 16777216.0;
}

// As place_mote() in motes.c.
void main()
{
    uint index = gl_GlobalInvocationID.x;
    float age = fract(scatter(index, 2654435769u) + time / 16.0);
    float stray = scatter(index, 3242174889u);
    float angle = 2.0944 * float(index % 3u) + 9.0 * age + 0.9 * stray * stray;
    float radius = (0.45 + 2.6 * age * age) * (0.8 + 0.4 * scatter(index, 2447445413u));
    places[index] = vec4(radius * cos(angle), 4.6 * age, radius * sin(angle), age);
}
