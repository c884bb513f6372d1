// The light from all round a point: the sky's, or that of the probes and grids that it lies in.
#include "volume.glsl"

#include "grid.glsl"

struct surroundings {
    vec3 diffuse, specular;
};

vec3 read_probe(vec3 direction, float layer, float level)
{
    return read_probes(probe_uv(direction, float(PROBE_SIDE) * exp2(-level)), layer, level).rgb;
}

surroundings probe_light(float layer, vec3 normal, vec3 lobe, float roughness)
{
    const float LAST_LEVEL = float(PROBE_SPECULAR_LEVELS - 1);
    float level = pow(max(roughness, 1e-6), 1.0 / PROBE_ROUGHNESS_CURVE) * LAST_LEVEL;
    float sharper = min(floor(level), LAST_LEVEL - 1.0);
    return surroundings(read_probe(normal, layer, float(PROBE_SPECULAR_LEVELS)),
                        mix(read_probe(lobe, layer, sharper),
                            read_probe(lobe, layer, sharper + 1.0), level - sharper));
}

// From where the probe was baked to where the ray leaves its box.
vec3 toward_wall(volume probe, vec3 ray)
{
    vec3 way = probe.from_world * ray;
    vec3 start = clamp(probe.position, -probe.half_size, probe.half_size);
    vec3 reach = (probe.half_size - start * sign(way)) / max(abs(way), 1e-6);
    vec3 wall = start + way * min(reach.x, min(reach.y, reach.z));
    return normalize_or((wall - probe.place.xyz) * probe.from_world, ray);
}

// `slots` is the last word of an object's cell.
vec3 own_ambient(int slots, vec3 n)
{
    int slot = int(uint(slots) >> MATERIAL_SLOT_BITS) - 1;
    ivec2 record = data_texel(view.first_ambient + slot * AMBIENT_TEXELS);
    float terms[9] = float[](1.0, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3.0 * n.z * n.z - 1.0,
                             n.x * n.z, n.x * n.x - n.y * n.y);
    vec3 light = vec3(0.0);
    for (int i = 0; i < 9; ++i) {
        light += data_floats(record, i).rgb * terms[i];
    }
    return max(light, 0.0) * view.exposure;
}

// The smaller boxes come first, and each takes its share of what those before it have left.
surroundings light_all_round(surface_point point, reflector r, int slots)
{
    // A rough lobe leans from the mirror direction toward the normal.
    vec3 facing = r.normal;
    if (USES(USES_EXTENSIONS)) {
        facing = normal_along_grain(r.normal, r.grain, r.anisotropy, point.roughness, r.toward_eye);
    }
    vec3 lobe =
        normalize_or(mix(reflect(-r.toward_eye, facing), r.normal, square(r.alpha)), r.normal);
    surroundings sky = probe_light(0.0, r.normal, lobe, point.roughness);
    sky = surroundings(sky.diffuse * view.environment.rgb, sky.specular * view.environment.rgb);

    volume box;
    vec4 gridded = vec4(0.0);
    float ungridded = 1.0;
    for (int i = 0; HAS(FEATURE_GRIDS) && i < view.grid_count && ungridded > 0.0; ++i) {
        float share = 0.0;
        if (load_volume(i, point.position, box)) {
            share = ungridded * grid_share(box, point.smooth_normal);
        }
        if (share > 0.0) {
            gridded += share * grid_light(box, point);
            ungridded -= share;
        }
    }
    // Where a grid finds the sky shut out, what is in the way is reflected instead, as a blur.
    vec3 bounced = max(gridded.rgb - sky.diffuse * gridded.a, 0.0);
    sky.specular = sky.specular * (ungridded + gridded.a) + bounced;

    surroundings local = surroundings(vec3(0.0), vec3(0.0));
    float unprobed = 1.0;
    for (int i = 0; HAS(FEATURE_PROBES) && i < view.probe_count && unprobed > 0.0; ++i) {
        float share = 0.0;
        if (load_volume(view.grid_count + i, point.position, box)) {
            share = unprobed * (1.0 - smoothstep(0.0, box.place.w, length(way_out(box))));
        }
        if (share > 0.0) {
            vec3 way = mix(lobe, toward_wall(box, lobe), box.traits.y * (1.0 - r.alpha));
            surroundings seen =
                probe_light(box.layer, r.normal, normalize_or(way, lobe), point.roughness);
            local.diffuse += share * mix(sky.diffuse, seen.diffuse * box.traits.x, box.traits.z);
            local.specular += share * seen.specular * box.traits.x;
            unprobed -= share;
        }
    }
    vec3 diffuse = gridded.rgb + ungridded * (local.diffuse + unprobed * sky.diffuse);
    if (HAS(FEATURE_AMBIENTS) && uint(slots) >> MATERIAL_SLOT_BITS != 0u) {
        diffuse = own_ambient(slots, r.normal);
    }
    return surroundings(diffuse, local.specular + unprobed * sky.specular);
}
