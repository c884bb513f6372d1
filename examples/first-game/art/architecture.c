// Arches, columns, roofs, doors and windows.
#include "scenery.h"

#define COLUMN_HEIGHT 2.4f
#define WALL_THICKNESS 0.46f
#define ARCH_BAND 0.3f
#define ROOF_PITCH 0.46f
#define ROOF_TILE_WIDTH 0.3f

// Wedges of brick and stone by turns. `overhang` carries them on past a half circle.
static void add_arch(builder *model, drift_vec3 middle, float radius, float band, float depth,
                     float overhang)
{
    const uint32_t count = radius > 1 ? 15 : 9;
    const float step = (DRIFT_PIF + 2 * overhang) / (float)count;
    const float centre_line = radius + band / 2;
    const float width = 2 * centre_line * (float)drift_tan(step / 2);
    for (uint32_t i = 0; i < count; ++i) {
        drift_geometry wedge = box_shape(model, vec3(width, band, depth - (i % 2 ? 0.02f : 0)), 0);
        for (uint32_t corner = 0; corner < wedge.vertex_count; ++corner) {
            wedge.positions[corner].x *= 1 + wedge.positions[corner].y / centre_line;
        }
        const float angle = ((float)i + 0.5f) * step - overhang;
        add_shape(model, weathered(model, i % 2 ? brick : limestone, 0.1f), wedge,
                  drift_vec3_add(middle, on_circle(centre_line, angle)),
                  about_z(angle - DRIFT_PIF / 2));
    }
}

static void add_column(builder *model, float x)
{
    static const drift_vec2 outline[] = {
        {0.24f, 0.2f},  {0.26f, 0.25f},  {0.23f, 0.3f},  {0.19f, 0.32f}, {0.21f, 0.36f},
        {0.175f, 0.4f}, {0.175f, 0.45f}, {0.17f, 1.1f},  {0.15f, 1.8f},  {0.15f, 1.85f},
        {0.19f, 1.88f}, {0.155f, 1.92f}, {0.18f, 2.05f}, {0.28f, 2.22f},
    };
    add_box(model, limestone, vec3(x, 0.1f, 0), vec3(0.56f, 0.2f, 0.56f), 0.02f);
    add_lathe(model, (paint){STONE, 0xf2e6d2}, vec3(x, 0, 0), outline, DRIFT_COUNT(outline), 14);
    add_box(model, limestone, vec3(x, COLUMN_HEIGHT - 0.09f, 0), vec3(0.68f, 0.18f, 0.62f), 0.025f);
    add_round_solid(model, vec3(x, 0, 0), 0.16f, COLUMN_HEIGHT);
}

// The wall between an arch and the cornice.
static drift_vec3 spandrel(const void *data, float u, float v)
{
    (void)data;
    const drift_vec3 rim = on_circle(BAY / 2, DRIFT_PIF * (1 - u));
    return vec3(rim.x, drift_lerp(COLUMN_HEIGHT + 0.95f * rim.y, ARCADE_HEIGHT, v),
                WALL_THICKNESS / 2);
}

void add_arcade(builder *model, uint32_t bays)
{
    const float half = BAY * (float)bays / 2;
    for (uint32_t bay = 0; bay < bays; ++bay) {
        const float x = BAY * ((float)bay + 0.5f) - half;
        add_column(model, x - BAY / 2);
        add_arch(model, vec3(x, COLUMN_HEIGHT, 0), BAY / 2 - ARCH_BAND - 0.01f, ARCH_BAND,
                 WALL_THICKNESS + 0.07f, 0);
        for (uint32_t face = 0; face < 2; ++face) {
            const drift_affine outer = enter(model, vec3(x, 0, 0), DRIFT_PIF * (float)face);
            add_sheet(model, whitewash, 12, 3, spandrel, NULL);
            add_shape(model, (paint){ENAMEL, 0x1f7f96},
                      box_shape(model, vec3(0.24f, 0.24f, 0.04f), 0),
                      vec3(BAY / 2, 3.6f, WALL_THICKNESS / 2), about_z(DRIFT_PIF / 4));
            model->frame = outer;
        }
        add_box(model, brick, vec3(x, ARCADE_HEIGHT - 0.16f, 0), vec3(BAY, 0.08f, 0.54f), 0);
        add_box(model, limestone, vec3(x, ARCADE_HEIGHT - 0.04f, 0), vec3(BAY, 0.16f, 0.66f), 0);
    }
    add_barrier(model, vec3(-half, 3.6f, -WALL_THICKNESS / 2), vec3(half, 30, WALL_THICKNESS / 2));
}

void add_balustrade(builder *model, float left, float right)
{
    static const drift_vec2 baluster[] = {{0.06f, 0.1f},  {0.04f, 0.17f},  {0.085f, 0.3f},
                                          {0.04f, 0.55f}, {0.035f, 0.64f}, {0.06f, 0.72f}};
    const float length = right - left;
    const uint32_t count = (uint32_t)(length / 0.3f);
    for (uint32_t i = 0; i < count; ++i) {
        add_lathe(model, limestone, vec3(left + length * ((float)i + 0.5f) / (float)count, 0, 0),
                  baluster, DRIFT_COUNT(baluster), 7);
    }
    add_box(model, limestone, vec3(left + length / 2, 0.05f, 0), vec3(length, 0.1f, 0.24f), 0);
    add_box(model, limestone, vec3(left + length / 2, 0.76f, 0), vec3(length, 0.1f, 0.26f), 0.025f);
    add_barrier(model, vec3(left, 0, -0.13f), vec3(right, 0.81f, 0.13f));
}

typedef struct roof {
    float width, depth;
    bool hipped;
} roof;

static drift_vec3 roof_slope(const void *data, float u, float v)
{
    const roof *size = data;
    const float x = (u - 0.5f) * size->width;
    const float to_hip = size->width / 2 - fabsf(x) + 0.01f;
    const float back = v * (size->hipped ? drift_min(size->depth, to_hip) : size->depth);
    const float curve = fabsf((float)drift_sin(DRIFT_PI * x / ROOF_TILE_WIDTH));
    return vec3(x, back * ROOF_PITCH + 0.09f * curve, -back);
}

void add_roof(builder *model, drift_vec3 eave, float width, float depth, bool hipped)
{
    const uint32_t tiles = 2 * (uint32_t)lroundf(width / ROOF_TILE_WIDTH / 2);
    const roof size = {(float)tiles * ROOF_TILE_WIDTH, depth, hipped};
    const drift_affine outer = enter(model, eave, 0);
    add_sheet(model, (paint){ROOF_TILES, 0xffffff}, 4 * tiles, 1, roof_slope, &size);
    add_box(model, timber, vec3(0, -0.02f, -0.3f), vec3(size.width - 0.1f, 0.05f, 0.5f), 0);
    for (uint32_t i = 1; i < tiles; i += 2) {
        const float x = (float)i * ROOF_TILE_WIDTH - size.width / 2;
        add_box(model, timber, vec3(x, -0.1f, -0.35f), vec3(0.1f, 0.12f, 0.5f), 0);
    }
    model->frame = outer;
}

void add_door(builder *model, drift_vec3 sill, float width, float height)
{
    const float overhang = 0.4f;
    const drift_vec3 spring = on_circle(width / 2, -overhang);
    const float middle = height - width / 2;
    const float band = 0.1f + 0.12f * width;
    const drift_affine outer = enter(model, sill, 0);
    add_arch(model, vec3(0, middle, 0), width / 2, band, 0.36f, overhang);
    const uint32_t boards = 8;
    add_box(model, iron, vec3(0, height / 2, 0.05f), vec3(0.025f, height, 0.01f), 0);
    for (uint32_t i = 0; i < boards; ++i) {
        const float x = width * (((float)i + 0.5f) / (float)boards - 0.5f);
        const float top = middle + sqrtf(width * width / 4 - x * x) + band / 2;
        add_shape(model, weathered(model, blue_boards, 0.25f),
                  box_shape(model, vec3(top, width / (float)boards, 0.1f), 0), vec3(x, top / 2, 0),
                  about_z(DRIFT_PIF / 2));
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        const float jamb = middle + spring.y;
        add_box(model, limestone, vec3((float)side * (spring.x + band / 2), jamb / 2, 0),
                vec3(band + 0.04f, jamb, 0.4f), 0.02f);
        add_ball(model, brass, vec3((float)side * 0.12f, 1.1f, 0.08f), 0.05f);
        add_box(model, iron, vec3(0, 1.1f + (float)side * 0.6f, 0.05f), vec3(width, 0.06f, 0.02f),
                0);
    }
    model->frame = outer;
}

void add_window(builder *model, drift_vec3 sill, bool shutters)
{
    const paint glass = {ENAMEL, 0x18222c};
    const float radius = 0.4f;
    const float height = 1; // to the arch
    const drift_affine outer = enter(model, sill, 0);
    add_arch(model, vec3(0, height, 0), radius, 0.16f, 0.2f, 0);
    add_box(model, glass, vec3(0, height / 2, 0), vec3(2 * radius, height, 0.04f), 0);
    add_shape(model, glass, drift_geometry_cylinder(NULL, radius + 0.05f, 0.03f, 14),
              vec3(0, height, 0), drift_quat_yaw_pitch(0, DRIFT_PIF / 2));
    add_box(model, timber, vec3(0, 0.7f, 0), vec3(0.05f, 1.4f, 0.08f), 0);
    add_box(model, timber, vec3(0, height, 0), vec3(2 * radius, 0.05f, 0.07f), 0);
    add_box(model, limestone, vec3(0, -0.05f, 0), vec3(1.24f, 0.1f, 0.36f), 0);
    for (int32_t side = -1; side <= 1; side += 2) {
        add_box(model, limestone, vec3((float)side * 0.48f, height / 2, 0),
                vec3(0.16f, height, 0.18f), 0);
        for (uint32_t slat = 0; shutters && slat < 8; ++slat) {
            add_shape(model, blue_boards, box_shape(model, vec3(0.4f, 0.15f, 0.03f), 0),
                      vec3((float)side * 0.78f, 0.1f + 0.14f * (float)slat, 0.05f),
                      drift_quat_yaw_pitch(0, -0.3f));
        }
    }
    model->frame = outer;
}
