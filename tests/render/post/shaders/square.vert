#version 450
layout(set = 0, binding = 0) uniform block
{
    mat4 clip_from_eye;
    vec4 middle, light;
};
layout(location = 0) out vec4 color;

// Four metres a side, facing +Z.
void main()
{
    int corner = gl_VertexIndex < 3 ? gl_VertexIndex : gl_VertexIndex - 2;
    vec2 aside = 4.0 * vec2(corner & 1, corner >> 1) - 2.0;
    gl_Position = clip_from_eye * vec4(middle.xyz + vec3(aside, 0.0), 1.0);
    color = light;
}
