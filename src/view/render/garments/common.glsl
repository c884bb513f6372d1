// What the solving and the dressing shader share.
#include "shared.h"

layout(set = 0, binding = 0) uniform job_block
{
    garment_job jobs[JOBS_A_DISPATCH];
};
layout(set = 0, binding = 1) readonly buffer tape_block
{
    vec4 tape[];
};
layout(set = 0, binding = 2) CLOTH_ACCESS buffer cloth_block
{
    vec4 cloth[];
};

// Its columns are a drift_joint_matrix's rows, so points multiply it from the left.
mat3x4 tape_matrix(int first)
{
    return mat3x4(tape[first], tape[first + 1], tape[first + 2]);
}

mat3x4 blend_pairs(int palette, vec4 pairs)
{
    return tape_matrix(palette + int(pairs.x) * MATRIX_TEXELS) * pairs.y +
           tape_matrix(palette + int(pairs.z) * MATRIX_TEXELS) * pairs.w;
}

vec3 direction_of(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), TINY));
}
