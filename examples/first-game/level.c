// What stands where. The fountain is at the origin, and north is -Z.
#include "art/art.h"
#include "courtyard.h"

#include <stdio.h>

#define CRATE_DENSITY 20.0f // kg/m^3: they are empty
#define CRATE_GAP 0.06f
#define CRATE_UNTIDINESS 0.05f // radians

static const drift_dvec3 player_start = {-3.6, 0, 7};

static const struct {
    const char *name;
    drift_dvec3 position;
    float hover;
} orbs[ORB_COUNT] = {
    {"orb-path", {-4.6, 0.7, 1.5}, 0.7f},      {"orb-tower", {-6.5, 3.8, -4}, 0.6f},
    {"orb-terrace", {0, 1.8, -9.8}, 0.7f},     {"orb-leap", {7.4, 2.9, -9.6}, 2.9f},
    {"orb-cloister", {12.2, 0.7, -4.5}, 0.7f}, {"orb-pyramid", {5.6, 3, 2.4}, 0.6f},
    {"orb-fountain", {0, 2.9, 0}, 1.65f},      {"orb-jump", {-7.4, 2.1, 9.6}, 2.1f},
};

// Rows of crates, from the ground up.
typedef struct stack {
    drift_dvec3 position;
    float yaw;
    uint32_t rows[4];
} stack;

static const stack stacks[] = {
    {{-6.5, 0, -4}, 0.4f, {1, 1, 1, 1}},
    {{5.6, 0, 2.4}, 0.3f, {3, 2, 1}},
    {{9.5, 0, -4.5}, DRIFT_PIF / 2, {3, 2}},
    {{-4.2, TERRACE_HEIGHT, -10.6}, -0.2f, {2, 1}},
};

static void create_lights(drift_entities *entities)
{
    drift_light sun = drift_light_defaults();
    sun.direction = drift_vec3_make(0.78f, -0.47f, -0.42f);
    sun.color = drift_vec3_make(1, 0.81f, 0.56f);
    drift_entity_set(entities, named(entities, "sun"), &drift_light_schema, &sun, NULL);

    // It stands in for the light that the sunny walls and paving throw back into the shade.
    drift_light bounce = drift_light_defaults();
    bounce.direction = drift_vec3_make(-0.8f, 0.25f, 0.3f);
    bounce.color = drift_vec3_make(1, 0.66f, 0.4f);
    bounce.intensity = 11000;
    bounce.shadows = false;
    drift_entity_set(entities, named(entities, "bounce"), &drift_light_schema, &bounce, NULL);

    drift_environment_component sky = drift_environment_component_defaults();
    sky.color = drift_vec3_make(0.62f, 0.69f, 0.75f); // for deeper shadows
    drift_entity_set(entities, named(entities, "sky"), &drift_environment_component_schema, &sky,
                     NULL);
}

void create_level(drift_entities *entities)
{
    create_lights(entities);
    show_model(entities, named(entities, "coast"), "coast", false);
    show_model(entities, named(entities, "water"), "water", false);

    const drift_entity courtyard = named(entities, "courtyard");
    show_model(entities, courtyard, "courtyard", true);
    drift_collider_component walls = drift_collider_component_defaults();
    walls.form = DRIFT_FORM_MODEL;
    walls.model = drift_text_make(entities, "courtyard-collision");
    drift_entity_set(entities, courtyard, &drift_collider_component_schema, &walls, NULL);

    drift_camera_component camera = drift_camera_component_defaults();
    camera.follow = named(entities, "player");
    camera.fov = 55;
    camera.distance = 4.8f;
    camera.height = 1.45f;
    camera.pitch = -0.12f;
    drift_entity_set(entities, named(entities, "camera"), &drift_camera_component_schema, &camera,
                     NULL);
}

static void place_crate(drift_entities *entities, uint32_t number, drift_dvec3 position, float yaw)
{
    char name[32];
    snprintf(name, sizeof(name), "crate-%u", number);
    const drift_entity crate = named(entities, name);
    const float untidy = CRATE_UNTIDINESS * (float)(2 * drift_random_hash(number) - 1);
    place(entities, crate, position, drift_quat_yaw_pitch(yaw + untidy, 0));
    show_model(entities, crate, "crate", true);

    drift_collider_component collider = drift_collider_component_defaults();
    collider.box = drift_vec3_splat(CRATE_SIZE);
    collider.density = CRATE_DENSITY;
    collider.friction = 0.35f; // so that one can be knocked from under another
    collider.report_contacts = true;
    drift_entity_set(entities, crate, &drift_collider_component_schema, &collider, NULL);
    drift_entity_set(entities, crate, &drift_body_component_schema, NULL, NULL);
}

static void place_stack(drift_entities *entities, const stack *pile, uint32_t *crate_count)
{
    const drift_quat turn = drift_quat_yaw_pitch(pile->yaw, 0);
    for (uint32_t row = 0; row < DRIFT_COUNT(pile->rows); ++row) {
        for (uint32_t column = 0; column < pile->rows[row]; ++column) {
            const float from_middle = (float)column - (float)(pile->rows[row] - 1) / 2;
            const drift_vec3 offset = {from_middle * (CRATE_SIZE + CRATE_GAP),
                                       ((float)row + 0.5f) * CRATE_SIZE, 0};
            place_crate(entities, ++*crate_count,
                        drift_dvec3_offset(pile->position, drift_quat_rotate(turn, offset)),
                        pile->yaw);
        }
    }
}

void reset_level(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    place_hero(game, player_start);
    uint32_t crate_count = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(stacks); ++i) {
        place_stack(entities, &stacks[i], &crate_count);
    }
    for (uint32_t i = 0; i < ORB_COUNT; ++i) {
        place_orb(entities, orbs[i].name, orbs[i].position, orbs[i].hover);
    }
}

void run_fountain(drift_game *game)
{
    static const spray drops = {"drop", .count = 2, .ticks = 48, .outward = 0.9f, .upward = 3.2f};
    throw_sparks(game, &drops, drift_dvec3_make(0, SPOUT_HEIGHT, 0));
}
