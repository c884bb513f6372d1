#version 450
#extension GL_GOOGLE_include_directive : require
struct paint_values {
    vec4 gain, offset, distance_gain, ahead, box;
};
#define VALUES paint_values
#include "drift/screen.glsl"

void main()
{
    if (any(lessThan(uv, values.box.xy)) || any(greaterThan(uv, values.box.zw))) {
        discard;
    }
    float ahead = min(distance_of(depth_at(uv), values.ahead), 1000.0);
    result = FETCH(input_0, ivec2(uv * vec2(SIZE_OF(input_0)))) * values.gain + values.offset +
             ahead * values.distance_gain;
}
