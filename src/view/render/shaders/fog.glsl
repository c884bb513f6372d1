// The one fog that every pass draws.

float air_transmittance(fog_uniforms fog, vec3 from, vec3 to, float start)
{
    const float DENSEST = 60.0; // as an exponent, which then stays finite
    float whole = max(distance(from, to), 1e-6);
    float within = max(whole - start, 0.0);
    if (fog.ramp > 0.0) {
        return 1.0 - saturate(within * fog.ramp);
    }
    float first = mix(from.y, to.y, saturate(start / whole));
    float rise = fog.falloff * abs(to.y - first);
    float mean = rise > 0.01 ? (1.0 - exp(-rise)) / rise : 1.0 - rise / 2.0;
    float lowest = exp(min(fog.falloff * (fog.base - min(first, to.y)), DENSEST));
    return exp(-min(fog.density * within * mean, 1e6) * lowest);
}

// The light that it adds, and in alpha the share that it lets through. From inside a mirror, the
// way from the eye to `plane` is left to the view that sees the mirror.
vec4 fog_between(fog_uniforms fog, vec4 plane, vec3 eye, vec3 to)
{
    if (fog.color.w == 0.0) {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    float behind = max(-dot(plane, vec4(eye, 1.0)), 0.0);
    vec3 from = mix(eye, to, behind / (behind + max(dot(plane, vec4(to, 1.0)), 1e-6)));
    float before = distance(eye, from);
    float air = air_transmittance(fog, from, to, max(fog.start - before, 0.0));
    if (fog.ramp > 0.0) {
        // The two parts of the way must multiply to the whole.
        float left = 1.0 - saturate((before - fog.start) * fog.ramp);
        air = saturate(1.0 - (1.0 - air) / max(left, 1e-6));
    }
    float water = exp(-fog.water_color_density.w * distance(from, to));
    return mix(vec4(fog.color.rgb * (1.0 - air), air),
               vec4(fog.water_color_density.rgb * (1.0 - water), water), fog.under_water);
}
