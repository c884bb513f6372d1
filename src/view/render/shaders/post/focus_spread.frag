#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES focus_values
#include "post.glsl"

// Finds the discs that fall on a texel. What is beyond the focus spreads no farther than the
// texel's own blur, so never over what is sharp. What is nearer spreads over everything, and alpha
// is how much of the texel it covers.
void main()
{
    const vec2 GOLDEN_TURN = vec2(-0.73736888, 0.67549029);
    ivec2 texel = own_texel();
    vec4 own = FETCH(input_0, texel);
    if (own.a == HELD_BLUR) {
        result = vec4(own.rgb, 0.0);
        return;
    }
    float area = square(values.radius + 0.5) / float(values.taps); // of a tap, over pi
    vec4 behind = vec4(own.rgb, 1.0) * (own.a < 0.0 ? 1e-3 : 0.5);
    vec4 before = vec4(own.rgb, 1.0) * 1e-6;
    vec2 way = vec2(1.0, 0.0);
    for (int i = 0; i < values.taps; ++i) {
        float away = sqrt((float(i) + 0.5) * area);
        way = vec2(way.x * GOLDEN_TURN.x - way.y * GOLDEN_TURN.y, dot(way, GOLDEN_TURN.yx));
        vec4 other = FETCH(input_0, texel + ivec2(round(way * away)));
        other = other.a == HELD_BLUR ? own : other;
        vec4 light = vec4(other.rgb, 1.0);
        before += light * saturate(0.5 - other.a - away) * saturate(-2.0 * other.a) * area /
                  max(square(other.a), area);
        float reach = own.a < 0.0 ? (other.a > 0.5 * own.a ? -own.a : 0.0) : min(own.a, other.a);
        behind += light * saturate(reach - away + 0.5) * saturate(2.0 * reach);
    }
    float cover = saturate(before.a);
    result = vec4(mix(behind.rgb / behind.a, before.rgb / before.a, cover), cover);
}
