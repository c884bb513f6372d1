#version 450
#extension GL_GOOGLE_include_directive : require
#include "pass.glsl"

layout(location = 0) out vec3 own_position;
layout(location = 1) out vec2 own_corner;
layout(location = 2) out vec4 own_color;
layout(location = 3) out vec4 own_data;

void place(inout drift_vertex vertex);

// Of a square's two triangles, a bit for each vertex.
vec2 corner_of(int index)
{
    const ivec2 RIGHT_AND_UP = ivec2(0x16, 0x34);
    return vec2(RIGHT_AND_UP >> index % 6 & 1) * 2.0 - 1.0;
}

void main()
{
    ivec2 cell =
        ivec2(gl_InstanceIndex % values.columns, gl_InstanceIndex / values.columns % values.rows);
    own_corner = corner_of(gl_VertexIndex);
    drift_vertex drift_own =
        drift_vertex(gl_InstanceIndex, gl_VertexIndex, own_corner,
                     vec4[](drift_state_at(0, cell), drift_state_at(1, cell)), values.eye_white.xyz,
                     values.time, values.given, vec3(0.0), vec2(0.0), vec4(1.0), vec4(0.0));
    place(drift_own);
    own_position = drift_own.position;
    own_color = drift_own.color;
    own_data = drift_own.data;
    gl_Position = values.clip_from_local * vec4(own_position, 1.0);
    gl_Position.xy += drift_own.offset * values.screen.xy;
}
