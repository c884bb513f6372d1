// The fountain, and what hangs about the courtyard.
#include "art.h"
#include "scenery.h"

#define BASIN_SIDES 8
#define BASIN_RADIUS 2.3f // to the middle of a side
#define BASIN_HEIGHT 0.5f
#define BASIN_FLOOR 0.2f // within a step of the rim, so that nobody is trapped
#define BOWL_HEIGHT 1.25f
#define BOWL_RADIUS 0.95f
#define BOWL_HALF_SOLID 0.7f // the square within the bowl that can be stood on

static void add_basin_side(builder *model)
{
    const float half = BASIN_RADIUS * (float)drift_tan(DRIFT_PI / BASIN_SIDES);
    const float inner = BASIN_RADIUS - 0.26f;
    const drift_vec3 up = {0, BASIN_HEIGHT - 0.05f, 0};
    add_panel(model, mosaic, vec3(-half, 0, BASIN_RADIUS), vec3(2 * half, 0, 0), up);
    add_panel(model, mosaic, vec3(half, 0, inner), vec3(-2 * half, 0, 0), up);
    add_box(model, limestone, vec3(0, BASIN_HEIGHT - 0.05f, BASIN_RADIUS - 0.12f),
            vec3(2 * half, 0.1f, 0.4f), 0.03f);
    add_box(model, limestone, vec3(0, 0.02f, BASIN_RADIUS), vec3(2 * half, 0.08f, 0.16f), 0.02f);
    add_barrier(model, vec3(-half, 0, inner), vec3(half, BASIN_HEIGHT, BASIN_RADIUS));

    const drift_affine outer = enter(model, vec3(0, 0, 0), DRIFT_PIF / BASIN_SIDES);
    add_box(model, limestone, vec3(0, 0.27f, BASIN_RADIUS + 0.06f), vec3(0.3f, 0.54f, 0.46f),
            0.03f);
    model->frame = outer;
}

void add_fountain(builder *model)
{
    static const drift_vec2 bowls[] = {
        {0.46f, 0.2f},  {0.46f, 0.44f}, {0.3f, 0.5f},   {0.19f, 0.62f},    {0.25f, 0.76f},
        {0.2f, 0.88f},  {0.55f, 0.97f}, {0.85f, 1.12f}, {0.92f, 1.21f},    {0.98f, 1.23f},
        {0.97f, 1.28f}, {0.89f, 1.28f}, {0.8f, 1.18f},  {0.18f, 1.16f},    {0.1f, 1.36f},
        {0.15f, 1.48f}, {0.09f, 1.6f},  {0.34f, 1.7f},  {0.42f, 1.79f},    {0.37f, 1.8f},
        {0.08f, 1.74f}, {0.05f, 1.85f}, {0.07f, 1.9f},  {0, SPOUT_HEIGHT},
    };
    for (uint32_t side = 0; side < BASIN_SIDES; ++side) {
        const drift_affine outer =
            enter(model, vec3(0, 0, 0), 2 * DRIFT_PIF * (float)side / BASIN_SIDES);
        add_basin_side(model);
        model->frame = outer;
    }
    add_lathe(model, (paint){STONE, 0xf6eee0}, vec3(0, 0, 0), bowls, DRIFT_COUNT(bowls), 28);
    add_round_solid(model, vec3(0, 0, 0), BASIN_RADIUS - 0.05f, BASIN_FLOOR);
    add_round_solid(model, vec3(0, 0, 0), 0.2f, 1);
    add_barrier(model, vec3(-BOWL_HALF_SOLID, BASIN_FLOOR, -BOWL_HALF_SOLID),
                vec3(BOWL_HALF_SOLID, BOWL_HEIGHT, BOWL_HALF_SOLID));
}

// A disc that faces up, with UVs in metres.
static void add_disc(builder *model, paint finish, float radius, float height)
{
    const drift_vec2 outline[] = {{radius, 0}, {0, 0}};
    drift_geometry disc = drift_geometry_lathe(NULL, outline, DRIFT_COUNT(outline), 24);
    for (uint32_t i = 0; i < disc.vertex_count; ++i) {
        disc.uvs[0][i] = (drift_vec2){disc.positions[i].x, disc.positions[i].z};
        disc.tangents[i] = (drift_vec4){1, 0, 0, 1};
    }
    add_shape(model, finish, disc, vec3(0, height, 0), drift_quat_identity());
}

static drift_vec3 jet(float along)
{
    return vec3(0, BOWL_HEIGHT + 0.02f + 0.25f * along - 1.15f * along * along,
                BOWL_RADIUS + 0.5f * along);
}

void build_water(builder *model)
{
    const paint water = {WATER, 0x2fb4bc};
    const uint32_t jets = 12;
    const uint32_t pieces = 6;
    add_disc(model, mosaic, BASIN_RADIUS - 0.06f, BASIN_FLOOR);
    add_disc(model, water, BASIN_RADIUS - 0.06f, BASIN_HEIGHT - 0.12f);
    add_disc(model, water, BOWL_RADIUS - 0.07f, BOWL_HEIGHT);
    for (uint32_t i = 0; i < jets; ++i) {
        enter(model, vec3(0, 0, 0), 2 * DRIFT_PIF / (float)jets);
        for (uint32_t piece = 0; piece < pieces; ++piece) {
            add_rod(model, (paint){SPRAY, 0xd8f4ff}, jet((float)piece / (float)pieces),
                    jet((float)(piece + 1) / (float)pieces), 0.013f);
        }
        add_shape(model, (paint){SPRAY, 0xffffff}, drift_geometry_cylinder(NULL, 0.07f, 0.04f, 8),
                  jet(1), drift_quat_identity());
    }
}

void add_lantern(builder *model, drift_vec3 hook)
{
    static const drift_vec2 glass[] = {{0.07f, -0.86f}, {0.12f, -0.62f}};
    static const drift_vec2 cap[] = {
        {0, -0.63f}, {0.16f, -0.63f}, {0.05f, -0.52f}, {0.008f, -0.44f}, {0.008f, 0}};
    static const drift_vec2 foot[] = {{0, -0.95f}, {0.09f, -0.86f}, {0, -0.85f}};
    add_lathe(model, (paint){GOLD_GLOW, 0x403010}, hook, glass, DRIFT_COUNT(glass), 6);
    add_lathe(model, iron, hook, cap, DRIFT_COUNT(cap), 6);
    add_lathe(model, iron, hook, foot, DRIFT_COUNT(foot), 6);
}

// One stripe, from its scalloped hem up to the wall.
static drift_vec3 awning_stripe(const void *data, float u, float v)
{
    const float *left_width = data;
    const float x = left_width[0] + u * left_width[1];
    if (v < 0.2f) {
        return vec3(x, -0.7f - 0.4f * u * (1 - u), 1.21f);
    }
    const float out = (1 - v) / 0.75f;
    return vec3(x, -0.75f * out + 0.18f * out * out, 1.2f * out);
}

void add_awning(builder *model, drift_vec3 top, float width)
{
    const uint32_t stripes = 11;
    const drift_affine outer = enter(model, top, 0);
    for (uint32_t i = 0; i < stripes; ++i) {
        const float left_width[] = {width * ((float)i / (float)stripes - 0.5f),
                                    width / (float)stripes};
        add_sheet(model, (paint){CLOTH, i % 2 ? 0xf4ead8 : 0xc8402e}, 4, 4, awning_stripe,
                  left_width);
    }
    add_rod(model, iron, vec3(-width / 2, -1.2f, 0), vec3(-width / 2, -0.58f, 1.2f), 0.015f);
    add_rod(model, iron, vec3(width / 2, -1.2f, 0), vec3(width / 2, -0.58f, 1.2f), 0.015f);
    model->frame = outer;
}

static drift_vec3 pennant(const void *data, float u, float v)
{
    const drift_vec3 *left_right_tip = data;
    return drift_vec3_lerp(left_right_tip[2],
                           drift_vec3_lerp(left_right_tip[0], left_right_tip[1], u),
                           drift_max(v, 0.02f));
}

static drift_vec3 on_string(drift_vec3 from, drift_vec3 to, float along)
{
    const float sag = 0.6f;
    return drift_vec3_add(drift_vec3_lerp(from, to, along),
                          vec3(0, -4 * sag * along * (1 - along), 0));
}

void add_bunting(builder *model, drift_vec3 from, drift_vec3 to)
{
    static const uint32_t colors[] = {0xe0482f, 0xf7efdc, 0x1f9aa6, 0xf5b52e, 0x2a5cb0};
    const uint32_t count = (uint32_t)(drift_vec3_length(drift_vec3_subtract(to, from)) / 0.42f);
    for (uint32_t i = 0; i < count; ++i) {
        const drift_vec3 left = on_string(from, to, (float)i / (float)count);
        const drift_vec3 next = on_string(from, to, (float)(i + 1) / (float)count);
        const drift_vec3 hang = {0, -0.34f, random_between(model, -0.16f, -0.02f)};
        const drift_vec3 corners[] = {left, drift_vec3_lerp(left, next, 0.66f),
                                      drift_vec3_add(drift_vec3_lerp(left, next, 0.33f), hang)};
        add_rod(model, timber, left, next, 0.007f);
        add_sheet(model, (paint){CLOTH, colors[i % DRIFT_COUNT(colors)]}, 1, 1, pennant, corners);
    }
}
