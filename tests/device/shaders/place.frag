#version 450

layout(constant_id = 0) const float scale = 0.0;
layout(constant_id = 1) const int negative = 0;
layout(constant_id = 7) const bool on = false;
layout(location = 0) in vec4 color;
layout(location = 0) out vec4 result;

// Opaque only if the front is toward us, y grows downward, and the constants have arrived.
void main()
{
    bool right = dFdy(gl_FragCoord.y) > 0.0 && gl_FrontFacing && negative == -1 && on;
    result = vec4(gl_FragCoord.xy * scale, gl_FragCoord.z, right ? color.a : 0.0);
}
