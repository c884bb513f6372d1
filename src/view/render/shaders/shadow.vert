#version 450
#extension GL_GOOGLE_include_directive : require
#include "object.glsl"

void main()
{
    object_record object = load_object();
    posed_vertex vertex = pose_vertex(rig_of(object), in_position, 0.0);
    gl_Position = view.clip_from_world * vec4(position_from_origin(object, vertex), 1.0);
}
