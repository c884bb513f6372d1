#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS grid_uniforms
#include "screen.glsl"

#include "cube.glsl"
#include "probe.glsl"

// From the faces of a batch of a grid's probes to their tiles of light, or of distance.

layout(constant_id = CONSTANT_OF_LIGHT) const bool OF_LIGHT = true;

const vec2 FACES = vec2(3.0, 2.0);

vec4 seen_by(int probe, vec3 direction)
{
    const vec2 BATCH = vec2(GRID_BATCH_COLUMNS, GRID_BATCH_ROWS);
    vec2 within = cube_texel(place_on_cube(direction), 1.0, float(GRID_FACE_SIDE)) /
                  (FACES * float(GRID_FACE_SIDE));
    vec2 cell = vec2(probe % GRID_BATCH_COLUMNS, probe / GRID_BATCH_COLUMNS);
    return read_first((cell + within) / BATCH, 0.0);
}

// The middle of one of the side * side squares on each face, and in w its solid angle.
vec4 over_cube(int index, int side)
{
    int face = index / (side * side);
    vec2 across = (vec2(index % side, index / side % side) + 0.5) * 2.0 / float(side) - 1.0;
    vec3 way = vec3(across, face < 3 ? 1.0 : -1.0);
    way = face % 3 == 0 ? way.zxy : face % 3 == 1 ? way.yzx : way;
    float scale = inversesqrt(dot(way, way));
    return vec4(way * scale, scale * scale * scale);
}

// With the share that is sky in alpha.
vec4 light_from(int probe, vec3 normal)
{
    const int SIDE = GRID_FACE_SIDE / 2;
    const float SKY = 0.995;
    vec4 sum = vec4(0.0);
    float total = 1e-6;
    for (int i = 0; i < 6 * SIDE * SIDE; ++i) {
        vec4 way = over_cube(i, SIDE);
        float weight = max(dot(way.xyz, normal), 0.0) * way.w;
        vec4 seen = seen_by(probe, way.xyz);
        sum += vec4(seen.rgb, step(SKY, seen.a)) * weight;
        total += seen.a < 0.0 ? 0.0 : weight;
    }
    return vec4(storable(sum.rgb / total * values.gain), saturate(sum.a / total));
}

// How far it sees, at the least, within a texel of a direction.
float reach_toward(int probe, vec3 direction)
{
    const float TEXEL = 0.07;
    vec3 across = normalize(cross(direction, direction.yzx * vec3(1.0, 2.0, -3.0)));
    float least = 0.999;
    for (int i = 0; i < 9; ++i) {
        vec2 aside = (vec2(i % 3, i / 3) - 1.0) * TEXEL;
        vec3 way = direction + across * aside.x + cross(direction, across) * aside.y;
        least = min(least, max(seen_by(probe, way).a, 0.0));
    }
    return values.alpha_scale * least / (1.0 - least);
}

// 0 for a probe that is buried, and sees the insides of things.
float usable(int probe)
{
    const int SIDE = 4;
    float inside = 0.0;
    for (int i = 0; i < 6 * SIDE * SIDE; ++i) {
        inside += float(seen_by(probe, over_cube(i, SIDE).xyz).a < 0.0);
    }
    return 1.0 - smoothstep(0.1, 0.25, inside / float(6 * SIDE * SIDE));
}

void main()
{
    float side = float(OF_LIGHT ? GRID_LIGHT_SIDE : GRID_DISTANCE_SIDE);
    vec2 tile = (values.part.xy + uv * values.part.zw) / side;
    int probe = int(tile.x) + int(tile.y) * (PROBE_SIDE / int(side)) - values.first_probe;
    if (probe < 0 || probe >= values.probe_count) {
        discard;
    }
    vec3 direction = probe_direction(fract(tile), side);
    if (OF_LIGHT) {
        result = light_from(probe, direction);
    } else {
        result = vec4(min(reach_toward(probe, direction), LARGEST_HALF), usable(probe), 0.0, 0.0);
    }
}
