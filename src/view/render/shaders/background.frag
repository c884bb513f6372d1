#version 450
#extension GL_GOOGLE_include_directive : require
#include "environment.glsl"

#include "fog.glsl"

float noise(vec2 point)
{
    vec2 cell = floor(point);
    vec2 blend = smoothstep(0.0, 1.0, point - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1.0, 0.0)), blend.x),
               mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), blend.x), blend.y);
}

float cloud_depth(vec2 point)
{
    const mat2 NEXT_OCTAVE = mat2(1.7, 1.2, -1.2, 1.7);
    float depth = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < 5; ++octave) {
        depth += weight * noise(point);
        point = NEXT_OCTAVE * point + 7.0;
        weight *= 0.5;
    }
    return depth;
}

// The sky's own probe has the clouds spread evenly. No reflection has the sun, which is a light.
vec3 with_sun_and_clouds(vec3 color, vec3 direction, bool in_view)
{
    const float SUN_RADIUS = 0.012;
    float from_sun = distance(direction, values.toward_sun.xyz);
    color += 30.0 * sunshine() * values.toward_sun.w * float(in_view) *
             (1.0 - smoothstep(0.7 * SUN_RADIUS, SUN_RADIUS, from_sun));

    float depth = cloud_depth(1.7 * direction.xz / (direction.y + 0.22) + vec2(3.0, 11.0));
    float cover = smoothstep(0.5, 0.68, depth) * smoothstep(0.0, 0.2, direction.y);
    return mix(color, mix(cloud_color(), vec3(0.62, 0.66, 0.75), smoothstep(0.62, 0.9, depth)),
               0.9 * cover);
}

void main()
{
    vec2 clip = clip_from_uv(uv);
    vec3 direction = normalize(values.ray_axes[0].xyz * clip.x + values.ray_axes[1].xyz * clip.y +
                               values.ray_axes[2].xyz);
    float pixel = length(cross(dFdx(direction), dFdy(direction)));
    vec3 color;
    bool in_view = values.probe.w != 0.0;
    if (ENVIRONMENT == ENVIRONMENT_STUDIO && in_view) {
        // A plain backdrop, with the lamps out of shot.
        color = vec3(0.93, 0.98, 1.08) * mix(0.24, 0.15, smoothstep(0.0, 1.5, length(clip)));
    } else if (ENVIRONMENT == ENVIRONMENT_SKY) {
        color = sky(direction, 0.0);
        color = direction.y > 0.0 ? with_sun_and_clouds(color, direction, in_view) : color;
    } else {
        color = environment(direction, pixel);
    }
    const float ENDLESS = 1e7;
    vec3 eye = values.eye.xyz;
    vec4 fog = fog_between(values.fog, values.mirror_plane, eye, eye + direction * ENDLESS);
    result = vec4(storable(color * values.color.rgb * fog.a + fog.rgb), 1.0);
}
