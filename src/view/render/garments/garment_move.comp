#version 450
#extension GL_GOOGLE_include_directive : require
// Carries a garment's cloth to the set's new buffer.
#include "shared.h"

layout(local_size_x = THREADS_A_GROUP) in;

layout(set = 0, binding = 0) readonly buffer old_block
{
    vec4 from[];
};
layout(set = 0, binding = 1) buffer new_block
{
    vec4 to[];
};

void main()
{
    to[gl_GlobalInvocationID.x] = from[gl_GlobalInvocationID.x];
}
