// Diffuse light from the eight probes round a point, as far as each can see it.

vec4 read_tile(volume grid, int probe, int side, int top, vec3 direction)
{
    int columns = PROBE_SIDE / side;
    vec2 texel =
        (vec2(probe % columns, probe / columns) + probe_uv(direction, float(side))) * float(side) +
        vec2(0.0, top);
    return read_probes(texel / float(PROBE_SIDE), grid.layer, 0.0);
}

// 1 within the box. A wall that faces away from it is left to the sky at once.
float grid_share(volume grid, vec3 normal)
{
    const float KEPT = 1.0;
    const float GONE = 2.5;
    const float HASTE = 10.0;
    vec3 way = way_out(grid);
    float outside = length(way);
    float facing_out = max(dot(grid.from_world * normal, way), 0.0) / max(outside, 1e-6);
    return 1.0 - smoothstep(KEPT, GONE, outside + facing_out * min(HASTE * outside, GONE));
}

// With the share of the sky that is open in alpha.
vec4 grid_light(volume grid, surface_point point)
{
    const float LIFT = 0.2;     // of the spacing: off the surface, and toward the open air
    const float SOFTNESS = 0.1; // of the spacing: how far behind a wall a probe still counts
    vec3 counts = grid.place.xyz;
    vec3 spacing = 2.0 * grid.half_size / counts;
    float closest = min(spacing.x, min(spacing.y, spacing.z));
    vec3 normal = grid.from_world * point.smooth_normal;
    vec3 lifted =
        grid.position + (normal + 0.5 * (grid.from_world * point.toward_eye)) * LIFT * closest;
    vec3 cell = clamp((lifted + grid.half_size) / spacing - 0.5, vec3(0.0), counts - 1.0);

    vec4 sum = vec4(0.0);
    float total = 1e-30;
    for (int corner = 0; corner < 8; ++corner) {
        vec3 side = vec3(corner & 1, (corner >> 1) & 1, corner >> 2);
        vec3 at = min(floor(cell) + side, counts - 1.0);
        int probe = int(at.x + counts.x * (at.y + counts.y * at.z));
        vec3 from_probe = lifted - ((at + 0.5) * spacing - grid.half_size);
        vec3 way = normalize_or(from_probe, normal);
        vec2 reach_usable = read_tile(grid, probe, GRID_DISTANCE_SIDE, 0, way * grid.from_world).xy;

        vec3 nearness = max(1.0 - abs(fract(cell) - side), 0.01);
        float hidden = max(length(from_probe) - reach_usable.x, 0.0) / (SOFTNESS * closest);
        float weight = nearness.x * nearness.y * nearness.z * max(reach_usable.y, 1e-12) *
                       (0.2 + square(0.5 - 0.5 * dot(way, normal))) /
                       square(square(1.0 + square(min(hidden, 10.0))));
        sum += weight * read_tile(grid, probe, GRID_LIGHT_SIDE, GRID_LIGHT_TOP, point.normal);
        total += weight;
    }
    return sum / total * vec4(grid.traits.xxx, 1.0);
}
