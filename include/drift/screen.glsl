// drift/screen.glsl: what the fragment shader of a drift_screen_step is given.
//
// Define VALUES first, as the type of the step's values, if it has any. They are laid out as in C
// if each member is a vec4, an ivec4, a mat4, or one of four scalars in a row.
#ifdef VALUES
layout(set = 0, binding = 0) uniform values_block
{
    VALUES values;
};
#endif
layout(set = 0, binding = 1) uniform sampler smooth_sampler;
layout(set = 0, binding = 2) uniform sampler exact_sampler;
layout(set = 0, binding = 3) uniform texture2D input_0;
layout(set = 0, binding = 4) uniform texture2D input_1;
layout(set = 0, binding = 5) uniform texture2D input_2;
layout(set = 0, binding = 6) uniform texture2D input_3;
layout(set = 0, binding = 7) uniform texture2D input_depth;

layout(location = 0) in vec2 uv; // (0, 0) at the top left, and (1, 1) at the bottom right
layout(location = 0) out vec4 result;

// Each takes one of the inputs. Beyond its edges, the nearest texel is read.
#define SIZE_OF(name) textureSize(sampler2D(name, smooth_sampler), 0)
#define READ(name, place) textureLod(sampler2D(name, smooth_sampler), place, 0.0)
#define FETCH(name, texel)                                                                         \
    texelFetch(sampler2D(name, smooth_sampler), clamp(texel, ivec2(0), SIZE_OF(name) - 1), 0)

float depth_at(vec2 place)
{
    ivec2 size = textureSize(sampler2D(input_depth, exact_sampler), 0);
    ivec2 texel = clamp(ivec2(place * vec2(size)), ivec2(0), size - 1);
    return texelFetch(sampler2D(input_depth, exact_sampler), texel, 0).x;
}

// In metres, given the plan's `ahead`. Where there is nothing, it is very far.
float distance_of(float depth, vec4 ahead)
{
    return (ahead.x * depth + ahead.y) / max(ahead.z * depth + ahead.w, 1e-12);
}
