// The street, its houses, and the gate and tower at its end.
#include "art.h"

#define HOUSE_WIDTH 6.0f
#define HOUSE_DEPTH 5.0f
#define BAY 2.0f
#define GROUND_FLOOR 3.3f
#define STOREY 2.5f
#define TILE_WIDTH 0.26f

static const paint slate = {TILES, 0x4a5058};
static const paint vermilion = {TOWER_PAINT, 0xc04428};
static const paint verdigris = {TOWER_PAINT, 0x6c9c98};

void add_picture(builder *model, paint finish, drift_vec3 middle, float width, float height)
{
    add_shape(model, finish, drift_geometry_plane(NULL, (drift_vec2){width, height}), middle,
              drift_quat_yaw_pitch(0, DRIFT_PIF / 2));
}

void build_paving(builder *model, uint32_t variant)
{
    (void)variant;
    add_panel(model, (paint){PAVING, 0xffffff}, vec3(-12, 0, 12), vec3(24, 0, 0), vec3(0, 0, -90));
}

// One face of a roof, which rises toward -Z.
typedef struct slope {
    drift_vec3 eave;
    float width, ridge_width, depth, rise;
    float curl; // by which its corners turn up
} slope;

static drift_vec3 on_slope(const void *data, float u, float v)
{
    const slope *roof = data;
    const float side = 2 * u - 1;
    const float corner = side * side * side * side * (1 - v) * (1 - v);
    return drift_vec3_add(roof->eave, vec3(side * drift_lerp(roof->width, roof->ridge_width, v) / 2,
                                           roof->rise * v * (0.5f + 0.5f * v) + roof->curl * corner,
                                           -roof->depth * v));
}

static void add_slope(builder *model, paint finish, slope roof)
{
    const uint32_t steps = roof.depth > 2 ? 3 : 1;
    const uint32_t ribs = (uint32_t)(roof.width / TILE_WIDTH);
    add_sheet(model, finish, 12, steps, on_slope, &roof);
    for (uint32_t i = 0; i < (ribs + 1) * steps; ++i) {
        const float u = (float)(i % (ribs + 1)) / (float)ribs;
        const uint32_t step = i / (ribs + 1);
        add_rod(model, finish, on_slope(&roof, u, (float)step / (float)steps),
                on_slope(&roof, u, (float)(step + 1) / (float)steps), 0.05f);
    }
}

static void add_window(builder *model, material glow, drift_vec3 middle, float height)
{
    const float leaf = 0.68f;
    add_box(model, timber, middle, vec3(2 * leaf + 0.22f, height + 0.16f, 0.08f), 0);
    add_box(model, timber, vec3(middle.x, middle.y - height / 2 - 0.08f, 0.06f),
            vec3(1.75f, 0.07f, 0.2f), 0);
    for (int side = -1; side <= 1; side += 2) {
        add_picture(model, (paint){glow, 0x606060},
                    vec3(middle.x + (float)side * (leaf / 2 + 0.03f), middle.y, 0.05f), leaf,
                    height);
    }
}

static void add_balcony(builder *model, float floor)
{
    const float depth = 0.8f;
    const int balusters = 28;
    const paint lacquer = {WOOD, 0x8a3422};
    add_box(model, timber, vec3(0, floor, depth / 2), vec3(HOUSE_WIDTH - 0.2f, 0.14f, depth), 0);
    add_box(model, lacquer, vec3(0, floor + 0.9f, depth), vec3(HOUSE_WIDTH - 0.2f, 0.08f, 0.1f), 0);
    add_box(model, lacquer, vec3(0, floor + 0.68f, depth), vec3(HOUSE_WIDTH - 0.3f, 0.05f, 0.05f),
            0);
    for (int i = 0; i <= balusters; ++i) {
        const float x = (HOUSE_WIDTH - 0.3f) * ((float)i / (float)balusters - 0.5f);
        const float height = i % 7 == 0 ? STOREY : 0.68f;
        const float thickness = i % 7 == 0 ? 0.1f : 0.04f;
        add_box(model, lacquer, vec3(x, floor + height / 2, depth),
                vec3(thickness, height, thickness), 0);
    }
}

// A letter for each bay, from the ground floor up: a bright, dim or cool window, shutters, or wall.
static void add_floor(builder *model, const char *bays, float floor, float height)
{
    add_box(model, timber, vec3(0, floor + height - 0.1f, 0), vec3(HOUSE_WIDTH, 0.2f, 0.2f), 0);
    for (int i = 0; i < 3; ++i) {
        const float x = BAY * (float)(i - 1);
        const drift_vec3 middle = {x, floor + height - 1.05f, 0};
        if (bays[i] == 's') {
            add_box(model, (paint){WOOD, 0x74523a}, middle, vec3(1.5f, 1.35f, 0.08f), 0);
        } else if (bays[i] != '-') {
            add_window(model,
                       bays[i] == 'b'   ? BRIGHT_WINDOW
                       : bays[i] == 'd' ? DIM_WINDOW
                                        : COOL_WINDOW,
                       middle, 1.2f);
        }
        if (bays[i] != '-' || i == 0) {
            add_box(model, timber, vec3(x - BAY / 2 + 0.09f, floor + height / 2, 0),
                    vec3(0.18f, height, 0.16f), 0);
        }
    }
}

static drift_vec3 on_gable(const void *data, float u, float v)
{
    const slope *roof = data;
    const float inward = 1 - fabsf(2 * u - 1);
    const drift_vec3 top = on_slope(roof, 0.5f, drift_lerp(roof->eave.z / roof->depth, 1, inward));
    return vec3(HOUSE_DEPTH * (u - 0.5f), v * top.y, HOUSE_WIDTH / 2);
}

void build_house(builder *model, uint32_t variant)
{
    static const struct {
        uint32_t color;
        const char *floors[3];
        bool balcony;
    } houses[] = {
        {0xd8d4c8, {"---", "--b"}, false},
        {0xb8a488, {"dsb", "bdb"}, false},
        {0xa89c90, {"sds", "bbd", "cdb"}, true},
        {0x9aa4a0, {"bds", "bdc", "dcb"}, false},
    };
    const paint wall = {PLASTER, houses[variant].color};
    float top = 0;
    for (uint32_t i = 0; i < 3 && houses[variant].floors[i]; ++i) {
        const float height = i == 0 ? GROUND_FLOOR : STOREY;
        add_floor(model, houses[variant].floors[i], top, height);
        if (i > 0 && houses[variant].balcony) {
            add_balcony(model, top);
        } else if (i > 0) {
            add_slope(
                model, slate,
                (slope){{0, top - 0.05f, 0.8f}, HOUSE_WIDTH, HOUSE_WIDTH, 0.8f, 0.45f, 0.08f});
        }
        top += height;
    }
    add_box(model, wall, vec3(0, top / 2, -HOUSE_DEPTH / 2),
            vec3(HOUSE_WIDTH - 0.02f, top, HOUSE_DEPTH), 0);
    add_box(model, (paint){MASONRY, 0x8c8a88}, vec3(0, 0.25f, 0), vec3(HOUSE_WIDTH, 0.5f, 0.22f),
            0);

    const float overhang = 1.1f;
    const slope roof = {{0, top - 0.25f, overhang},
                        HOUSE_WIDTH + 0.7f,
                        HOUSE_WIDTH + 0.7f,
                        HOUSE_DEPTH / 2 + overhang,
                        2,
                        0.35f};
    for (int side = 0; side < 2; ++side) {
        const drift_affine outer =
            enter(model, vec3(0, 0, -HOUSE_DEPTH * (float)side), DRIFT_PIF * (float)side);
        add_slope(model, slate, roof);
        enter(model, vec3(0, 0, -HOUSE_DEPTH / 2), DRIFT_PIF / 2);
        add_sheet(model, wall, 6, 1, on_gable, &roof);
        model->frame = outer;
    }
}

void build_tower(builder *model, uint32_t variant)
{
    (void)variant;
    const int tiers = 5;
    const float height = 3.3f;
    for (int i = 0; i < 4 * tiers; ++i) {
        const int tier = i / 4;
        const float half = 3 - 0.36f * (float)tier;
        const float eave = half + 1.7f;
        const float inner = tier == tiers - 1 ? 0 : half - 0.4f;
        const drift_affine outer =
            enter(model, vec3(0, height * (float)tier, 0), DRIFT_PIF / 2 * (float)i);
        add_picture(model, vermilion, vec3(0, height / 2, half), 2 * half, height);
        add_box(model, (paint){TOWER_PAINT, 0xe0b878}, vec3(0, height - 0.2f, half),
                vec3(2 * half + 0.6f, 0.3f, 0.6f), 0);
        for (int bay = -1; bay <= 1; ++bay) {
            add_picture(model, (paint){BRIGHT_WINDOW, 0},
                        vec3(0.6f * half * (float)bay, 2.05f, half + 0.05f), 0.36f * half, 1.2f);
        }
        add_slope(model, verdigris,
                  (slope){{0, height - 0.3f, eave},
                          2 * eave,
                          2 * inner,
                          eave - inner,
                          0.62f * (eave - inner),
                          0.7f});
        model->frame = outer;
    }
    for (int ring = 0; ring < 7; ++ring) {
        add_ball(model, (paint){TOWER_PAINT, 0xe0b878},
                 vec3(0, height * (float)tiers + 1.8f + 0.36f * (float)ring, 0),
                 0.3f - 0.03f * (float)ring);
    }
}

void build_gate(builder *model, uint32_t variant)
{
    (void)variant;
    for (int side = 0; side < 2; ++side) {
        const drift_affine outer = enter(model, vec3(0, 0, 0), DRIFT_PIF * (float)side);
        add_rod(model, vermilion, vec3(2.2f, 0, 0), vec3(2.2f, 4.8f, 0), 0.24f);
        add_box(model, vermilion, vec3(0, 3.7f + 0.8f * (float)side, 0), vec3(5.8f, 0.36f, 0.3f),
                0);
        add_slope(model, verdigris, (slope){{0, 4.7f, 1.2f}, 7.2f, 6, 1.2f, 1, 0.5f});
        model->frame = outer;
    }
}
