#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS occlusion_uniforms
#include "screen.glsl"

// The share of the sky that each point sees, from the horizons in a few slices through the depth
// buffer (Jimenez and others, 2016). It gives that, and the point's distance ahead.

const int SLICES = 3;
const int STEPS = 7;
const float WIDEST = 0.3; // of the picture's height

// With x right, y up and z ahead. The sky is very far away.
vec3 position_at(ivec2 texel, ivec2 size)
{
    float depth =
        texelFetch(sampler2D(first_input, input_sampler), clamp(texel, ivec2(0), size - 1), 0).x;
    float ahead = (values.ahead.x * depth + values.ahead.y) /
                  max(values.ahead.z * depth + values.ahead.w, 1e-12);
    vec2 clip =
        clip_from_uv((vec2(texel) + 0.5) / vec2(size)) + vec2(values.shift_x, values.shift_y);
    return vec3(clip * values.lens.xy * mix(ahead, 1.0, values.lens.z), ahead);
}

// Toward whichever neighbour is on the same surface.
vec3 along_surface(vec3 center, ivec2 texel, ivec2 step, ivec2 size)
{
    vec3 after = position_at(texel + step, size) - center;
    vec3 before = center - position_at(texel - step, size);
    bool has_after = all(lessThan(texel + step, size));
    bool has_before = all(greaterThanEqual(texel - step, ivec2(0)));
    return normalize(!has_before || (has_after && abs(after.z) < abs(before.z)) ? after : before);
}

struct place {
    ivec2 texel, size;
    vec3 position, normal, toward_eye;
    float radius;
};

// The cosine from the eye's direction of the highest thing along `reach`, in texels.
float horizon(place here, vec2 reach, float stagger, float open)
{
    const float FLAT = 0.08; // the sine of the lowest rise that counts, so that facets do not
    float highest = open;
    for (int i = 0; i < STEPS; ++i) {
        vec2 offset = reach * square((float(i) + stagger) / float(STEPS)) + normalize(reach) * 1.2;
        ivec2 texel = here.texel + ivec2(round(offset));
        vec3 way = position_at(texel, here.size) - here.position;
        float gap = length(way);
        float weight = saturate(2.0 - 2.0 * gap / here.radius) *
                       saturate(dot(way, here.normal) / (gap * FLAT) - 0.5);
        weight *= float(texel == clamp(texel, ivec2(0), here.size - 1));
        highest = max(highest, mix(open, dot(way, here.toward_eye) / gap, weight));
    }
    return highest;
}

// The cosine-weighted light between the eye's direction and a horizon.
float arc(float angle, float normal_angle)
{
    return cos(normal_angle) + 2.0 * angle * sin(normal_angle) - cos(2.0 * angle - normal_angle);
}

// What the slice lets in, and what it would with nothing in the way.
vec2 slice(place here, float turn, float texels, float stagger)
{
    vec2 across = vec2(cos(turn), sin(turn));
    vec3 axis = normalize(cross(vec3(across, 0.0), here.toward_eye));
    vec3 sideways = cross(here.toward_eye, axis);
    vec2 normal = vec2(dot(here.normal, sideways), max(dot(here.normal, here.toward_eye), 1e-3));
    float lean = atan(normal.x, normal.y);
    vec2 reach = vec2(across.x, -across.y) * texels;
    float forth = acos(clamp(horizon(here, reach, stagger, cos(lean + PI / 2.0)), -1.0, 1.0));
    float back = -acos(clamp(horizon(here, -reach, stagger, cos(lean - PI / 2.0)), -1.0, 1.0));
    return length(normal) * vec2(arc(forth, lean) + arc(back, lean),
                                 arc(lean + PI / 2.0, lean) + arc(lean - PI / 2.0, lean));
}

void main()
{
    place here;
    here.size = textureSize(sampler2D(first_input, input_sampler), 0);
    here.texel = ivec2(uv * vec2(here.size));
    here.position = position_at(here.texel, here.size);
    result = vec4(1.0, pack_distance(here.position.z), 1.0);

    float picture_height = 2.0 * values.lens.y * mix(here.position.z, 1.0, values.lens.z);
    here.radius = min(values.lens.w, WIDEST * picture_height);
    float texels = here.radius / picture_height * float(here.size.y);
    float strength = saturate((values.fade_end - here.position.z) * values.fade_rate);
    if (texels < 1.0 || strength == 0.0 ||
        texelFetch(sampler2D(first_input, input_sampler), here.texel, 0).x == FAR_DEPTH) {
        return;
    }
    here.toward_eye = values.lens.z != 0.0 ? vec3(0.0, 0.0, -1.0) : -normalize(here.position);
    here.normal =
        normalize_or(cross(along_surface(here.position, here.texel, ivec2(1, 0), here.size),
                           along_surface(here.position, here.texel, ivec2(0, 1), here.size)),
                     here.toward_eye);

    // Every four by four block tries all sixteen turns, and the blur then averages one block.
    ivec2 cell = here.texel & 3;
    float turn = (float((cell.x * 5 + cell.y * 4) & 15) + 0.5) / 16.0;
    float stagger = (float((cell.x * 4 + cell.y * 7) & 15) + 0.5) / 16.0;
    vec2 light = vec2(0.0);
    for (int i = 0; i < SLICES; ++i) {
        light += slice(here, (float(i) + turn) * PI / float(SLICES), texels,
                       fract(stagger + 0.38 * float(i)));
    }
    result.x = mix(1.0, saturate(light.x / max(light.y, 1e-6)), strength);
}
