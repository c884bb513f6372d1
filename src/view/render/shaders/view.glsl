// What every pass over the scene's objects is given.
#include "common.glsl"

layout(set = 0, binding = 0) uniform view_block
{
    view_uniforms view;
};
layout(set = 0, binding = 1) uniform sampler data_sampler;

layout(constant_id = CONSTANT_TEXTURED) const bool TEXTURED = true;
layout(constant_id = CONSTANT_LAYERED) const bool LAYERED = true;
layout(constant_id = CONSTANT_ALPHA_MODE) const int ALPHA_MODE = ALPHA_OPAQUE;
layout(constant_id = CONSTANT_TRIANGLES) const bool TRIANGLES = true;
layout(constant_id = CONSTANT_FEATURES) const int FEATURES = ALL_FEATURES;
#define HAS(features) ((FEATURES & (features)) != 0)

float distance_ahead(vec3 position)
{
    return dot(position - view.eye.xyz, view.forward_is_orthographic.xyz);
}

ivec2 data_texel(int index)
{
    return ivec2(index % DATA_WIDTH, index / DATA_WIDTH);
}
