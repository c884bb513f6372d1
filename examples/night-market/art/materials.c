// What the market is made of.
#include "art.h"

#define TOWER_CHANNEL 2 // as in scenes/tower.json

// In metres above the foot of the stones. It is deepest down the middle of the street, at u = 0.
static float water_level(float u, float v)
{
    const float hollows =
        0.7f * noise(u, v, 6, 5) + 0.22f * noise(u, v, 15, 13) + 0.08f * noise(u, v, 40, 40);
    const float pool =
        smooth(0.33f, 0.06f, drift_vec3_length(vec3(1.25f * from_edge(u + 0.01f), v - 0.47f, 0)));
    return 0.024f * (hollows - 0.3f * from_edge(u) + 0.45f * pool) - 0.004f;
}

// Rounded setts. Water fills their joints first, and then covers them.
static texel paving(float u, float v)
{
    const uint32_t rows = 32;
    const uint32_t row = (uint32_t)(v * (float)rows);
    const float columns = 17 + floorf(6 * chance(row, 1));
    const float along = fraction(u + chance(row, 2)) * columns;
    const float own = chance((uint32_t)along, row + 3);
    const float grain = mottle(u, v, 48);
    const float dome =
        smooth(0, 0.05f, from_edge(along) / columns * PAVING_SPAN + 0.02f * grain) *
        smooth(0, 0.05f, from_edge(v * (float)rows) / (float)rows * PAVING_SPAN + 0.02f * grain);
    const float tilt = (fraction(along) - 0.5f) * (chance(row, (uint32_t)along) - 0.5f);
    const float stone = sqrtf(dome) * (0.008f + 0.003f * own + 0.006f * tilt + 0.003f * grain);
    const float water = water_level(u, v);
    const float bare = smooth(-0.001f, 0.001f, stone - water);
    const drift_vec3 color =
        drift_vec3_scale(mix(0x585a62, 0x80786e, own), (0.4f + 0.6f * dome) * (1 + 0.5f * grain));
    return (texel){drift_vec3_scale(color, 0.4f + 0.6f * bare), drift_max(stone - water, 0),
                   drift_lerp(0.05f, 0.2f + 0.12f * own + 0.2f * grain, bare)};
}

// Streaked by the rain.
static texel plaster(float u, float v)
{
    const float lumps = mottle(u, v, 6);
    return (texel){drift_vec3_splat(0.82f + 0.14f * lumps + 0.12f * noise(u, v, 22, 2)),
                   0.012f * lumps, 0.85f};
}

static texel masonry(float u, float v)
{
    const uint32_t course = (uint32_t)(v * 10);
    const float along = fraction(u + (float)(course % 2) / 8) * 4;
    const float face =
        smooth(0.005f, 0.04f, from_edge(along)) * smooth(0.02f, 0.12f, from_edge(v * 10));
    const float wear = mottle(u, v, 8);
    return (texel){drift_vec3_splat(0.5f + face * (0.2f + 0.25f * chance((uint32_t)along, course)) +
                                    0.2f * wear),
                   0.008f * (face + wear), 0.55f};
}

static texel boards(float u, float v)
{
    const float board = smooth(0, 0.07f, from_edge(u * 6));
    const float grain = noise(u, v, 60, 3);
    return (texel){drift_vec3_splat(0.4f + board * (0.25f + 0.2f * chance((uint32_t)(u * 6), 0)) +
                                    0.15f * grain),
                   0.003f * board + 0.001f * grain, 0.5f + 0.2f * grain};
}

// A spray of pointed leaves, with holes between them.
static texel leaves(float u, float v)
{
    const float out = 2 * fabsf(u - 0.5f);
    const float along = (v + 0.3f * out) * 4;
    const float half_width = 1.3f * out * (1 - out);
    const bool solid =
        out < 0.05f || (from_edge(along + 0.5f) < half_width && along > 1 && along < 4);
    return (texel){mix(0x4c7a2c, 0x9ab648, out), solid ? 0 : -0.001f, 0.4f};
}

// Paper behind a lattice, with a lamp somewhere behind that.
static texel window(float u, float v)
{
    const float pane =
        smooth(0.04f, 0.1f, from_edge(u * 4)) * smooth(0.04f, 0.1f, from_edge(v * 6));
    const float lamp = smooth(0.95f, 0, drift_vec3_length(vec3(u - 0.4f, v - 0.7f, 0)));
    return (texel){drift_vec3_scale(mix(0x906040, 0xffffff, lamp), 0.1f + 0.9f * pane), 0, 0.9f};
}

// Brightest round its waist, where it is nearest to the flame.
static texel lantern_paper(float u, float v)
{
    const float rib = smooth(0, 0.12f, from_edge(u * 14)) * (0.9f + 0.2f * from_edge(v * 16));
    const float waist = smooth(0.5f, 0, fabsf(v - 0.58f));
    return (texel){drift_vec3_scale(mix(0x702818, 0xffffff, waist), 0.7f + 0.3f * rib), 0, 0.9f};
}

static texel flame(float u, float v)
{
    return (texel){mix(0xa03808, 0xffffff, v * (0.6f + 0.4f * noise(u, v, 5, 2))), 0, 1};
}

// A bowl of noodles under three wisps of steam.
static texel bowl_sign(float u, float v)
{
    const float x = u - 0.5f;
    const bool bowl = v > 0.55f && drift_vec3_length(vec3(x, 1.5f * (v - 0.55f), 0)) < 0.36f;
    const bool foot = v > 0.55f && v < 0.83f && fabsf(x) < 0.14f;
    const float wisp = 5 * u + 0.2f * (float)drift_sin(24 * v);
    const bool steam =
        v > 0.18f && v < 0.49f && fabsf(wisp - 2.5f) < 1.5f && from_edge(wisp) > 0.37f;
    const float lit = smooth(-0.1f, 0.3f, drift_min(from_edge(u), from_edge(v)));
    return (texel){bowl || foot || steam ? unpack_color(0x901810) : mix(0x6090b0, 0xffffff, lit), 0,
                   0.5f};
}

const recipe recipes[MATERIAL_COUNT] = {
    [PAVING] = {paving, 1024, PAVING_SPAN, .roughness = 1},
    [PLASTER] = {plaster, 128, 3, .roughness = 1},
    [MASONRY] = {masonry, 128, 1.6f, .roughness = 1},
    [WOOD] = {boards, 128, 1, .roughness = 1},
    [TILES] = {.roughness = 0.3f, .double_sided = true},
    [TOWER_PAINT] = {.roughness = 0.6f, .double_sided = true, .more_channels = TOWER_CHANNEL},
    [CLOTH] = {.roughness = 0.9f, .double_sided = true},
    [GLAZE] = {.roughness = 0.35f},
    [POLISH] = {.roughness = 0.12f, .screen_reflections = true},
    [METAL] = {.roughness = 0.2f, .metallic = 1},
    [LEAVES] = {leaves, 64, 1, .roughness = 1, .cutout = true, .double_sided = true},
    [BRIGHT_WINDOW] = {window, 64, 1, .roughness = 1, .glow = {20, 10, 3}},
    [DIM_WINDOW] = {window, 64, 1, .roughness = 1, .glow = {6, 2.6f, 0.7f}},
    [COOL_WINDOW] = {window, 64, 1, .roughness = 1, .glow = {1.2f, 5.5f, 10}},
    [LIGHT_BOX] = {bowl_sign, 128, 1, .roughness = 1, .glow = {6, 10, 13}},
    [RED_PAPER] = {lantern_paper, 128, 1, .roughness = 1, .glow = {42, 3.1f, 0.7f}},
    [AMBER_PAPER] = {lantern_paper, 128, 1, .roughness = 1, .glow = {36, 15, 3}},
    [BULB] = {.roughness = 1, .glow = {90, 50, 16}},
    [CYAN_NEON] = {.roughness = 1, .glow = {0, 11, 26}},
    [PINK_NEON] = {.roughness = 1, .glow = {28, 0.4f, 6}},
    [FIRE] = {flame, 32, 1, .roughness = 1, .glow = {44, 13, 1.2f}},
};
