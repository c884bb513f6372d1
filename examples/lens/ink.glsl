// A screen shader: a few flat tones, with ink where the distance jumps.
float doublings_at(vec2 uv)
{
    return log2(min(drift_distance_at(uv), 500.0));
}

void finish(inout drift_pixel pixel)
{
    vec2 reach = max(round(pixel.size.y / 600.0), 1.0) / pixel.size;
    float round_it =
        doublings_at(pixel.uv + vec2(reach.x, 0.0)) + doublings_at(pixel.uv - vec2(reach.x, 0.0)) +
        doublings_at(pixel.uv + vec2(0.0, reach.y)) + doublings_at(pixel.uv - vec2(0.0, reach.y));
    float ink = smoothstep(0.05, 0.15, abs(round_it - 4.0 * doublings_at(pixel.uv)));

    float level = max(dot(pixel.color, vec3(0.3, 0.6, 0.1)), 1e-4);
    float flat_level = exp2(ceil(log2(level) * 1.5) / 1.5);
    pixel.color = mix(pixel.color * flat_level / level, pixel.values[0].rgb, ink);
}
