#version 450
#extension GL_GOOGLE_include_directive : require
// Writes one garment's mesh, between its skin and its particles' frames.
#define CLOTH_ACCESS readonly
#include "common.glsl"

layout(local_size_x = THREADS_A_GROUP) in;

layout(set = 1, binding = 0) readonly buffer binding_block
{
    vec4 binding[];
};
layout(set = 1, binding = 1) buffer position_block
{
    float positions[];
};
layout(set = 1, binding = 2) buffer vertex_block
{
    uvec4 vertices[];
};

#define JOB jobs[0]

mat3x4 weighted_frame(vec2 pair)
{
    int first = JOB.cloth + CLOTH_FRAMES * JOB.particle_room + int(pair.x) * MATRIX_TEXELS;
    return mat3x4(cloth[first], cloth[first + 1], cloth[first + 2]) * pair.y;
}

uvec2 pack_direction(vec4 rest, mat3x4 matrix)
{
    vec3 turned = direction_of(vec4(rest.xyz, 0.0) * matrix);
    return uvec2(packSnorm2x16(turned.xy), packSnorm2x16(vec2(turned.z, rest.w)));
}

void main()
{
    int vertex = int(gl_GlobalInvocationID.x);
    if (vertex >= JOB.vertex_count) {
        return;
    }
    int bound = vertex * BOUND_TEXELS;
    vec4 place = binding[bound + BOUND_PLACE];
    vec4 corners = binding[bound + BOUND_CORNERS];
    mat3x4 matrix = weighted_frame(corners.xy) + weighted_frame(corners.zw) +
                    weighted_frame(binding[bound + BOUND_CORNERS + 1].xy);
    vec3 position = vec4(place.xyz, 1.0) * matrix;
    float skin_share = 1.0 - place.w * JOB.fade;
    if (skin_share > 0.0) {
        int skinned = JOB.vertex_room * BOUND_TEXELS + vertex * SKINNED_TEXELS;
        mat3x4 joints = mat3x4(0.0);
        for (int i = 1; i < SKINNED_TEXELS; ++i) {
            joints += blend_pairs(JOB.palette, binding[skinned + i]);
        }
        position = mix(position, vec4(binding[skinned].xyz, 1.0) * joints, skin_share);
        matrix += (joints - matrix) * skin_share;
    }
    for (int i = 0; i < 3; ++i) {
        positions[3 * vertex + i] = position[i] * JOB.scale;
    }
    vertices[vertex * (VERTEX_WORDS / 4)] =
        uvec4(pack_direction(binding[bound + BOUND_NORMAL], matrix),
              pack_direction(binding[bound + BOUND_TANGENT], matrix));
}
