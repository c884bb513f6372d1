#version 450

layout(set = 0, binding = 0) uniform block
{
    vec4 color;
};
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// An output that is scaled and offset in place, which a translator is apt to get wrong.
void main()
{
    result = color;
    if (uv.x >= 0.0) {
        result = result * color.wzyx + color.yxwz;
    }
}
