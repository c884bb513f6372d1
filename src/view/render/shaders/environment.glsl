// The light from each direction. The sky and studio are in units of the key light's lux over pi,
// and leave out the sun itself, which is a light of its own.
#define UNIFORMS environment_uniforms
#include "screen.glsl"

layout(constant_id = CONSTANT_ENVIRONMENT) const int ENVIRONMENT = ENVIRONMENT_SKY;

// 0 with the sun on the horizon, and 1 by day.
float daylight()
{
    return smoothstep(SKY_DUSK_HEIGHT, SKY_DAY_HEIGHT, values.toward_sun.y);
}

vec3 sunshine()
{
    return mix(vec3(1.0, 0.45, 0.16), vec3(1.0, 0.92, 0.8), daylight());
}

vec3 cloud_color()
{
    return mix(vec3(1.1), 1.1 * sunshine(), 0.55);
}

// `cloud` is how much of the sky above is clouded, evenly.
vec3 sky(vec3 direction, float cloud)
{
    const vec3 ZENITH = vec3(0.1, 0.24, 0.6);
    const vec3 GROUND = vec3(0.3, 0.255, 0.2);
    float near_sun = 0.5 + 0.5 * dot(direction, values.toward_sun.xyz) * values.toward_sun.w;
    vec3 horizon = mix(vec3(SKY_DUSK_HORIZON), vec3(SKY_HORIZON), daylight());
    vec3 above =
        mix(ZENITH * mix(0.6, 1.0, daylight()), horizon, exp(-4.5 * max(direction.y, 0.0)));
    above += sunshine() * (0.16 * pow(near_sun, 8.0) + 0.4 * pow(near_sun, 90.0));
    above = mix(above, 0.7 * cloud_color(), cloud);
    vec3 below = GROUND * (0.4 + 0.7 * max(values.toward_sun.y, 0.0));
    return mix(above, below, 1.0 - exp(7.0 * min(direction.y, 0.0)));
}

// A rounded rectangle of light; `size` is the tangents of its half angles.
float soft_box(vec3 direction, vec3 toward, vec2 size)
{
    vec3 center = normalize(toward);
    vec3 across = normalize(cross(center, vec3(0.0, 1.0, 0.0)));
    vec2 place = vec2(dot(direction, across), dot(direction, cross(across, center))) /
                 max(dot(direction, center), 1e-3);
    return 1.0 - smoothstep(0.0, 0.16, length(max(abs(place) - size + 0.08, 0.0)));
}

vec3 studio(vec3 direction)
{
    float walls = mix(0.26, 0.5, smoothstep(-0.35, 0.25, direction.y));
    return vec3(walls) +
           vec3(2.3, 2.2, 2.05) * soft_box(direction, vec3(-0.5, 0.85, 0.6), vec2(0.42, 0.3)) +
           vec3(1.25, 1.32, 1.45) * soft_box(direction, vec3(0.9, 0.25, 0.35), vec2(0.25, 0.45)) +
           vec3(1.7) * soft_box(direction, vec3(0.1, 0.75, -0.7), vec2(0.55, 0.2));
}

// `solid_angle` is how much of the sphere the answer stands for.
vec3 panorama(vec3 direction, float solid_angle)
{
    vec2 size = vec2(textureSize(sampler2D(first_input, input_sampler), 0));
    float radius = max(length(direction.xz), 1e-6);
    // Nudged, since atan(0, 0) has no value and some drivers turn atan(-0, x) half way round.
    vec2 place = vec2(0.5 + atan(1e-12 + direction.x, 1e-12 - direction.z) / (2.0 * PI),
                      atan(radius, direction.y) / PI);
    float texel = 2.0 * PI * PI / (size.x * size.y);
    return read_first(place, 0.5 * log2(max(solid_angle / texel, 1.0))).rgb;
}

vec3 environment(vec3 direction, float solid_angle)
{
    if (ENVIRONMENT == ENVIRONMENT_SKY) {
        const float MEAN_CLOUD = 0.3;
        return sky(direction, MEAN_CLOUD);
    }
    if (ENVIRONMENT == ENVIRONMENT_STUDIO) {
        return studio(direction);
    }
    return ENVIRONMENT == ENVIRONMENT_PANORAMA ? panorama(direction, solid_angle) : vec3(1.0);
}
