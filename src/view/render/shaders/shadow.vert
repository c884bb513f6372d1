#version 450
#extension GL_GOOGLE_include_directive : require
#include "object.glsl"

void main()
{
    gl_Position = view.clip_from_world * vec4(position_from_origin(load_object()), 1.0);
}
