#version 450
#extension GL_GOOGLE_include_directive : require
#include "view/render/shaders/object.glsl"

#include "values.h"
#include "view/render/shaders/wind.glsl"

layout(set = 1, binding = 0) uniform values_block
{
    motion_values values;
};

layout(location = 2) in vec3 in_past_position;
layout(location = 3) in vec4 in_other_shares;

layout(location = 0) out vec4 now; // in clip space with no jitter, and distance ahead for z
layout(location = 1) out vec4 past;
layout(location = 2) out float lift; // of its depth, for each depth layer

// Three rows take a place to how far away it was in the last frame. A fourth has its rig then, if
// that was another.
vec3 as_it_was(object_record object, ivec4 rig)
{
    ivec2 first = data_texel(values.first_texel + gl_InstanceIndex * values.texels_an_instance);
    ivec4 past_rig = ivec4(data_bits(first, 3));
    rig = past_rig.y != 0 ? past_rig : rig;
    vec3 position =
        position_from_origin(object, pose_vertex(rig, in_past_position, values.seconds_ago));
    vec4 point = vec4(position, 1.0);
    return position + vec3(dot(data_floats(first, 0), point), dot(data_floats(first, 1), point),
                           dot(data_floats(first, 2), point));
}

void main()
{
    object_record object = load_object();
    ivec4 rig = rig_of(object);
    vec3 position = position_from_origin(object, pose_vertex(rig, in_position, 0.0));
    vec3 before = as_it_was(object, rig);
    if (values.sway != 0.0) {
        float sway = values.sway * in_other_shares.w;
        position += sway_of(object, sway, view.wind_gusts, 0.0);
        before += sway_of(object, sway, values.past_wind, values.seconds_ago);
    }
    gl_Position = view.clip_from_world * vec4(position, 1.0);
    past = values.past * vec4(before, 1.0);
    if (values.held != 0) {
        gl_Position = clip_when_held(position);
        past.xy *= view.model_zoom;
    }
    now = vec4(gl_Position.xy + vec2(values.jitter_x, values.jitter_y) * gl_Position.w,
               distance_ahead(position), gl_Position.w);
    lift = view.layer_lift;
}
