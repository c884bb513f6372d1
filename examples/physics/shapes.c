// Every shape: one of each on a plinth, and a shower of them into a bowl and down the hills.
#include "playground.h"

#define VALLEY_SIZE 240.0f
#define PLINTH_SPACING 2.5f
#define PLINTH_HEIGHT 0.7f

enum {
    VALLEY_SIDE = 161, // heights
    GEM_SIDES = 7,
    RING_STEPS = 16,
    KINDS = 7,
    SHOWER = 84,
};

static bool add_lathed(drift_game *game, const char *name, const drift_vec2 *outline,
                       uint32_t count, drift_error *error)
{
    drift_geometry geometry = drift_geometry_lathe(NULL, outline, count, 40);
    drift_model *model = drift_model_create(NULL);
    const drift_affine unmoved = drift_affine_identity();
    drift_model_add_node(model, drift_model_add_mesh(model, &geometry, DRIFT_NONE), &unmoved);
    return drift_game_add_model(game, name, model, error);
}

bool add_shape_models(drift_game *game, drift_error *error)
{
    drift_vec2 ring[RING_STEPS + 1];
    for (uint32_t step = 0; step <= RING_STEPS; ++step) {
        const double angle = 2 * DRIFT_PI * (step % RING_STEPS) / (double)RING_STEPS;
        ring[step] =
            (drift_vec2){0.45f - 0.17f * (float)drift_cos(angle), -0.17f * (float)drift_sin(angle)};
    }
    static const drift_vec2 bowl[] = {{0, 0},        {2.2f, 0},    {2.2f, 0},    {1.6f, 1.2f},
                                      {1.6f, 1.2f},  {3, 1.6f},    {4, 2.3f},    {4.6f, 3.2f},
                                      {4.6f, 3.2f},  {4.3f, 3.2f}, {4.3f, 3.2f}, {3.7f, 2.5f},
                                      {2.8f, 1.95f}, {1.5f, 1.6f}, {0, 1.5f}};
    return add_lathed(game, "ring", ring, DRIFT_COUNT(ring), error) &&
           add_lathed(game, "bowl", bowl, DRIFT_COUNT(bowl), error);
}

static float hill_height(float x, float z)
{
    const float out = drift_clamp((sqrtf(x * x + z * z) - 17) / 34, 0, 1);
    const double waves = 1.1 + 0.5 * drift_sin(0.085 * x + 1) * drift_cos(0.07 * z) +
                         0.22 * drift_sin(0.21 * x + 0.13 * z) +
                         0.1 * drift_cos(0.37 * z - 0.2 * x);
    return 8 * out * out * (3 - 2 * out) * (float)waves - 0.15f;
}

void add_valley(drift_entities *entities)
{
    const uint32_t count = VALLEY_SIDE * VALLEY_SIDE;
    float *heights = drift_allocate(NULL, count, sizeof(*heights));
    for (uint32_t row = 0; row < VALLEY_SIDE; ++row) {
        for (uint32_t column = 0; column < VALLEY_SIDE; ++column) {
            heights[row * VALLEY_SIDE + column] =
                hill_height(((float)column / (VALLEY_SIDE - 1) - 0.5f) * VALLEY_SIZE,
                            ((float)row / (VALLEY_SIDE - 1) - 0.5f) * VALLEY_SIZE);
        }
    }
    thing hills = box_thing(drift_vec3_splat(1));
    hills.collider.form = DRIFT_FORM_HEIGHTFIELD;
    hills.collider.rolling_resistance = 0.03f;
    hills.collider.heightfield =
        (drift_heightfield){drift_list_make(entities, heights, count, sizeof(*heights)),
                            VALLEY_SIDE,
                            {VALLEY_SIZE, VALLEY_SIZE}};
    drift_free(NULL, heights);
    add_fixed(entities, hills, (drift_vec3){0}, (drift_vec3){0.13f, 0.2f, 0.05f});
    thing square = round_thing(DRIFT_FORM_CYLINDER, 16, 1);
    square.collider.rolling_resistance = 0.03f;
    add_fixed(entities, square, (drift_vec3){0, -0.5f, 0}, (drift_vec3){0.42f, 0.32f, 0.2f});
}

static thing gem(drift_entities *entities)
{
    drift_vec3 points[3 * GEM_SIDES];
    for (uint32_t i = 0; i < DRIFT_COUNT(points); ++i) {
        const uint32_t tier = i / GEM_SIDES;
        const double angle = 2 * DRIFT_PI * (i + 0.5 * tier) / (double)GEM_SIDES;
        const float radius = tier == 1 ? 0.65f : 0.35f;
        points[i] = (drift_vec3){radius * (float)drift_cos(angle), 0.5f * ((float)tier - 1),
                                 radius * (float)drift_sin(angle)};
    }
    thing made = box_thing(drift_vec3_splat(1));
    made.collider.form = DRIFT_FORM_HULL;
    made.collider.hull = drift_list_make(entities, points, DRIFT_COUNT(points), sizeof(*points));
    return made;
}

static thing chair(drift_entities *entities)
{
    const drift_vec3 leg = {0.12f, 0.6f, 0.12f};
    const drift_collider_part parts[] = {
        box_part((drift_vec3){0.8f, 0.12f, 0.8f}, (drift_vec3){0, 0.06f, 0}),
        box_part((drift_vec3){0.8f, 0.7f, 0.12f}, (drift_vec3){0, 0.47f, -0.34f}),
        box_part(leg, (drift_vec3){-0.34f, -0.3f, -0.34f}),
        box_part(leg, (drift_vec3){0.34f, -0.3f, -0.34f}),
        box_part(leg, (drift_vec3){-0.34f, -0.3f, 0.34f}),
        box_part(leg, (drift_vec3){0.34f, -0.3f, 0.34f}),
    };
    return compound_thing(entities, parts, DRIFT_COUNT(parts));
}

static thing model_thing(drift_entities *entities, const char *name)
{
    thing made = box_thing(drift_vec3_splat(1));
    made.collider.form = DRIFT_FORM_MODEL;
    made.collider.model = drift_text_make(entities, name);
    made.collider.decomposition = (drift_decomposition){24, 8, 0.01f};
    return made;
}

static void add_shower(drift_entities *entities, const thing *kinds)
{
    for (uint32_t i = 0; i < SHOWER; ++i) {
        const double angle = 2.4 * i;
        // Every third one falls on the hillside behind.
        const drift_vec3 middle = i % 3 ? (drift_vec3){0, 5, -7} : (drift_vec3){0, 9, -27};
        const float spread = i % 3 ? 2.2f : 16;
        thing next = kinds[i % KINDS];
        next.rotation = drift_quat_yaw_pitch((float)angle, (float)i);
        add_moving(entities, next,
                   (drift_vec3){middle.x + spread * (float)drift_cos(angle),
                                middle.y + 0.3f * (float)i,
                                middle.z + 2.2f * (float)drift_sin(angle)},
                   paint_color(i));
    }
}

void show_shapes(drift_entities *entities)
{
    static const char *const names[KINDS] = {"box",  "sphere",   "capsule", "cylinder",
                                             "hull", "compound", "model"};
    const thing kinds[KINDS] = {box_thing(drift_vec3_splat(0.9f)),
                                sphere_thing(0.55f),
                                round_thing(DRIFT_FORM_CAPSULE, 0.35f, 1.3f),
                                round_thing(DRIFT_FORM_CYLINDER, 0.45f, 1.1f),
                                gem(entities),
                                chair(entities),
                                model_thing(entities, "ring")};
    add_valley(entities);
    for (uint32_t i = 0; i < KINDS; ++i) {
        const float x = ((float)i - (KINDS - 1) / 2.0f) * PLINTH_SPACING;
        add_fixed(entities, box_thing((drift_vec3){1.7f, PLINTH_HEIGHT, 1.7f}),
                  (drift_vec3){x, PLINTH_HEIGHT / 2, 3}, stone_color);
        thing shown = kinds[i];
        shown.rotation = drift_quat_yaw_pitch(0.5f, 0);
        add_moving(entities, shown, (drift_vec3){x, PLINTH_HEIGHT + 0.7f, 3},
                   paint_color(i == 3 ? 0 : i));
        add_caption(entities, names[i], (drift_vec3){x, PLINTH_HEIGHT / 2, 3.85f});
    }
    add_fixed(entities, model_thing(entities, "bowl"), (drift_vec3){0, 0, -7}, stone_color);
    add_caption(entities, "triangle mesh", (drift_vec3){0, 2.3f, -3});
    add_caption(entities, "heightfield", (drift_vec3){24, 6, -26});
    add_shower(entities, kinds);
}
