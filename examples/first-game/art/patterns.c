// Textures, each as a function of a place on it.
#include "materials.h"

#define ROOT_HALF 0.70710678f

// `face` is 1 on a tile, and falls to 0 in the joint round it.
static texel set_in_mortar(texel tile, float face, uint32_t mortar, float depth)
{
    return (texel){drift_vec3_lerp(unpack_color(mortar), tile.color, face),
                   (tile.height + depth) * face, drift_lerp(0.95f, tile.roughness, face)};
}

texel flagstones(float u, float v)
{
    const float rows = 9;
    const uint32_t row = (uint32_t)(v * rows);
    const uint32_t columns = 5 + (uint32_t)(3 * chance(row, 40));
    const float x = fraction(u + chance(row, 41)) * (float)columns;
    const float own = chance((uint32_t)x, row);
    const float wear = mottle(fraction(u + own), v, 20);
    const float edge = drift_min(from_edge(x) / (float)columns, from_edge(v * rows) / rows);
    const drift_vec3 color = mix(0xdcc6a0, 0xd2b088, chance((uint32_t)x, row + 20));
    const texel flag = {drift_vec3_scale(color, 0.9f + 0.13f * own + 0.2f * wear),
                        0.009f * wear + 0.003f * smooth(0, 0.008f, edge),
                        0.62f + 0.2f * own + 0.3f * wear};
    return set_in_mortar(flag, smooth(0.0003f, 0.0028f, edge + 0.002f * wear), 0x8a7458, 0.003f);
}

// Square terracotta, with a small glazed diamond where four meet.
texel clay_floor(float u, float v)
{
    const float x = u * 4;
    const float y = v * 4;
    const float wear = mottle(u, v, 12);
    const float past_diamond = (from_edge(x) + from_edge(y) - 0.19f) * ROOT_HALF;
    texel tile = {mix(0xb4643c, 0xd08c5c, chance((uint32_t)x, (uint32_t)y) + 0.9f * wear),
                  0.002f * wear, 0.68f + 0.4f * wear};
    float edge = drift_min(drift_min(from_edge(x), from_edge(y)), past_diamond);
    if (past_diamond < 0) {
        tile = (texel){mix(0xe8e2d0, 0x1f5a96, smooth(-0.085f, -0.07f, past_diamond)), 0, 0.15f};
        edge = -past_diamond;
    }
    return set_in_mortar(tile, smooth(0.004f, 0.024f, edge), 0xb5a188, 0.002f);
}

// Eight-pointed stars, and the crosses that they leave between them.
texel glazed_tiles(float u, float v)
{
    const float x = 0.5f - from_edge(u * 2);
    const float y = 0.5f - from_edge(v * 2);
    const float star = drift_min(drift_max(x, y), (x + y) * ROOT_HALF) / (0.5f * ROOT_HALF);
    const float glaze = mottle(u, v, 8);
    const uint32_t color = star < 0.36f   ? 0xe3a530
                           : star < 0.52f ? 0xf0ead8
                           : star < 0.9f  ? 0x1b4a94
                           : star < 1.08f ? 0xf0ead8
                                          : 0x1f9496;
    const float edge = drift_min(fabsf(star - 0.9f), fabsf(star - 1.08f));
    const texel tile = {drift_vec3_scale(unpack_color(color), 1 + 0.25f * glaze), 0.001f * glaze,
                        0.16f};
    return set_in_mortar(tile, smooth(-0.01f, 0.03f, edge), 0xcfc6b0, 0.0006f);
}

// Their curve is in the mesh; this is the colour of each, and its lap over the next.
texel roof_tiles(float u, float v)
{
    const float x = u * 8;
    const float y = v * 6 + 0.15f * from_edge(x);
    const float wear = mottle(u, v, 10);
    const drift_vec3 clay = mix(0xa04e30, 0xd48a58, chance((uint32_t)x, (uint32_t)y % 6) + wear);
    const float light = (0.55f + 0.45f * smooth(0, 0.3f, from_edge(x))) *
                        (0.5f + 0.5f * smooth(0, 0.25f, fraction(y)));
    return (texel){drift_vec3_scale(clay, light), 0.03f * fraction(y), 0.8f};
}

texel plaster(float u, float v)
{
    const float trowel = mottle(u, v, 9);
    return (texel){drift_vec3_splat(0.96f + 0.06f * trowel), 0.007f * trowel, 0.9f};
}

texel stone(float u, float v)
{
    const float grain = mottle(u, v, 9);
    const float pits = smooth(0.78f, 0.95f, noise(u, v, 50, 90));
    return (texel){drift_vec3_splat(0.94f + 0.13f * grain - 0.07f * pits),
                   0.004f * grain - 0.001f * pits, 0.7f + 0.3f * grain};
}

// The grain runs along u.
texel wood(float u, float v)
{
    const float rings = 2 * from_edge(v * 14 + 2.5f * noise(u, v, 2, 7));
    const float fibres = noise(u, v, 6, 120);
    return (texel){mix(0xbfab98, 0xfffaf0, 0.5f * smooth(0, 0.6f, rings) + 0.5f * fibres),
                   0.0007f * (rings + fibres), 0.75f - 0.15f * rings};
}

texel needles(float u, float v)
{
    const float tuft = 0.6f * noise(u, v, 16, 7) + 0.4f * noise(u, v, 44, 20);
    return (texel){mix(0x1c3018, 0x5c7c34, smooth(0.2f, 0.85f, tuft)), 0.12f * tuft, 1};
}

texel ripples(float u, float v)
{
    const float wave = noise(u, v, 7, 7) + 0.4f * noise(u, v, 16, 16);
    return (texel){drift_vec3_splat(0.8f + 0.14f * wave), 0.022f * wave, 0.05f};
}

texel swell(float u, float v)
{
    const float wave = noise(u, v, 14, 5) + 0.4f * noise(u, v, 40, 18);
    return (texel){drift_vec3_splat(0.8f + 0.14f * wave), 0.4f * wave, 0.24f};
}
