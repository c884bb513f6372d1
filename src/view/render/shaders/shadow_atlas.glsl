// Every shadow map lies in one atlas. A tap is a place in its texels, and a depth.
layout(set = 0, binding = 5) uniform texture2D shadow_atlas;
layout(set = 0, binding = 6) uniform samplerShadow shadow_sampler;
layout(set = 0, binding = 11) uniform texture2D shadow_depths;

// By which a point is lifted off its face, and along its smooth normal.
const float TEXEL_DIAGONAL = 1.5;
const float TEXEL_ROUNDING = 0.3;

float shadow_compare(vec3 tap)
{
    return textureLod(sampler2DShadow(shadow_atlas, shadow_sampler),
                      vec3(tap.xy * vec2(view.atlas_texel_x, view.atlas_texel_y), tap.z), 0.0);
}

float shadow_depth(vec3 tap)
{
    return texelFetch(sampler2D(shadow_depths, data_sampler), ivec2(tap.xy), 0).x;
}

// Golden-angle points over a disc or a square of radius 1. Any count of them spreads as widely.
struct tap_walk {
    float along, step;
    vec2 turn; // a direction; or for a square, a place up it in x
    bool is_square;
};

const float GOLDEN_TURN = 0.61803399;

tap_walk start_taps(int count, bool is_square)
{
    float step = 1.0 / float(count);
    float first = fract(0.5 * (1.0 - float(count)) * GOLDEN_TURN + 0.5);
    vec2 turn = is_square ? vec2(first) : vec2(cos(2.0 * PI * first), sin(2.0 * PI * first));
    return tap_walk(0.5 * step, step, turn, is_square);
}

// z is how far out it is.
vec3 next_tap(inout tap_walk walk)
{
    const vec2 TURN = vec2(cos(2.0 * PI * GOLDEN_TURN), sin(2.0 * PI * GOLDEN_TURN));
    vec3 tap;
    if (walk.is_square) {
        tap.xy = 2.0 * vec2(walk.along, fract(walk.turn.x)) - 1.0;
        tap.z = max(abs(tap.x), abs(tap.y));
        walk.turn.x += GOLDEN_TURN;
    } else {
        tap = vec3(walk.turn, 1.0) * sqrt(walk.along);
        walk.turn = walk.turn * TURN.x + vec2(-walk.turn.y, walk.turn.x) * TURN.y;
    }
    walk.along += walk.step;
    return tap;
}
