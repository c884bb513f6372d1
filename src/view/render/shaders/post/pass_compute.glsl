#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"

layout(location = 0) out vec4 first_result;
layout(location = 1) out vec4 second_result;

void compute(inout drift_cell cell);

void main()
{
    ivec2 cell = ivec2(gl_FragCoord.xy);
    drift_cell drift_own =
        drift_cell(cell, ivec2(values.columns, values.rows), cell.y * values.columns + cell.x,
                   values.blank != 0, values.time, values.seconds, values.given,
                   vec4[](drift_state_at(0, cell), drift_state_at(1, cell)));
    compute(drift_own);
    first_result = finite(drift_own.state[0]);
    second_result = finite(drift_own.state[1]);
}
