// Plates of cooling crust that drift over molten rock.
// values[0]: x is the nits of the hottest cracks, and y the plates to a metre, or 0 for 5.

vec3 hash(vec3 cell)
{
    uvec3 bits = uvec3(ivec3(cell)) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uint mixed = bits.x ^ bits.y ^ bits.z;
    mixed = (mixed ^ (mixed >> 15)) * 0x2C1B3C6Du;
    mixed = (mixed ^ (mixed >> 13)) * 0x297A2D39u;
    return vec3(uvec3(mixed >> 22, mixed >> 12, mixed >> 2) & 1023u) / 1023.0;
}

// About how far it is to the edge of a plate. Each plate's middle circles slowly.
float to_crack(vec3 place, float time)
{
    float nearest = 9.0;
    float second = 9.0;
    for (int i = 0; i < 27; ++i) {
        vec3 cell = floor(place) + vec3(i % 3, i / 3 % 3, i / 9) - 1.0;
        float away = distance(place, cell + 0.5 + 0.38 * sin(6.283 * hash(cell) + 0.25 * time));
        second = min(second, max(nearest, away));
        nearest = min(nearest, away);
    }
    return second - nearest;
}

float rubble(vec3 place)
{
    return 0.55 * drift_noise(place) + 0.3 * drift_noise(2.3 * place) +
           0.15 * drift_noise(5.1 * place);
}

// From black through red and orange to yellow, as the heat goes from 0 to 1.
vec3 glow(float heat)
{
    return vec3(pow(heat, 2.5), 0.42 * pow(heat, 6.5), 0.02 * pow(heat, 14.0));
}

void shade(inout drift_surface surface)
{
    float scale = surface.values[0].y > 0.0 ? surface.values[0].y : 5.0;
    vec3 place = surface.local_position * scale;
    float rough = rubble(4.0 * place);
    float flow = drift_noise(0.8 * place + vec3(0.0, 0.2 * surface.time, 0.0));
    float edge = to_crack(place + 0.35 * drift_noise(1.7 * place), surface.time);
    edge = max(edge + 0.12 * (rough - 0.5), 0.0);

    float width = mix(0.05, 0.26, flow * flow);
    float crust = smoothstep(0.0, width, edge);
    float molten = mix(0.72, 1.12, flow) * (1.1 - 0.2 * rough);
    float embers = mix(0.3, 0.75, flow) * exp(-edge / (2.0 * width)) * (1.5 - rough);
    float height = 0.09 * smoothstep(0.0, 0.35, edge) + 0.07 * rough * crust;

    surface.color = mix(vec3(0.02, 0.004, 0.002), vec3(0.05, 0.045, 0.043) * (0.3 + rough), crust);
    surface.metallic = 0.0;
    surface.roughness = mix(1.0, 0.7, rough);
    surface.normal = drift_bump(surface.normal, height / scale);
    surface.emissive = surface.values[0].x * glow(mix(molten, embers, crust));
}
