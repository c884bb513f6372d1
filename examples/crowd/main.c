// Crowd: an arena of thousands, who cheer in a wave as the runners pass.
//
// Each `crowd` is one draw in a pass, and costs the processor the same however many are in it. The
// runners are animators, for comparison.
#include "common/person.h"

#define TURN (2 * DRIFT_PIF)
#define ARENA_RADIUS 17.0f
#define TRACK_RADIUS 14.0f
#define ROW_DEPTH 0.9f
#define ROW_RISE 0.5f
#define WALL_HEIGHT 1.6f
#define SEAT_WIDTH 0.68f
#define RUNNING 4.2f

enum {
    ROWS = 18,
    AISLES = 12,
    RUNNERS = 9,
    MOST_IN_A_CROWD = 4096,
};

static const uint32_t colors[] = {0xd94a38, 0x3a86c8, 0xf2c14e, 0x4fa36b, 0xf0ebe0, 0xe07b39};
enum {
    TEAMS = DRIFT_COUNT(colors)
};

#define SET(entity, type, value) drift_entity_set(entities, entity, &type##_schema, value, error)

static bool show_model(drift_game *game, drift_entity entity, const char *name, drift_model *model,
                       drift_error *error)
{
    drift_entities *entities = drift_game_entities(game);
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_MODEL;
    mesh.model = drift_text_make(entities, name);
    return drift_game_add_model(game, name, model, error) &&
           SET(entity, drift_mesh_component, &mesh);
}

static void add_ring(drift_model *model, const drift_vec2 *outline, uint32_t count, uint32_t color)
{
    drift_model_material material = drift_model_material_defaults();
    material.surface.color = drift_vec4_xyz(linear_color(color));
    material.surface.roughness = 0.95f;
    material.surface.grain = 0.08f;
    material.surface.grain_scale = 14;
    drift_geometry ring = drift_geometry_lathe(NULL, outline, count, 128);
    drift_model_add_node(
        model, drift_model_add_mesh(model, &ring, drift_model_add_material(model, &material)),
        NULL);
}

// Its outline runs inward from the top, so that it faces up and in. A point twice is a sharp edge.
static drift_model *make_arena(void)
{
    drift_vec2 outline[4 * ROWS + 2];
    uint32_t count = 0;
    const float rim = ARENA_RADIUS + (float)ROWS * ROW_DEPTH;
    outline[count++] = (drift_vec2){rim, WALL_HEIGHT + (float)ROWS * ROW_RISE + 2};
    for (uint32_t row = ROWS; row-- > 0;) {
        const drift_vec2 front = {ARENA_RADIUS + (float)row * ROW_DEPTH,
                                  WALL_HEIGHT + (float)row * ROW_RISE};
        outline[count++] = (drift_vec2){front.x + ROW_DEPTH, front.y};
        outline[count++] = (drift_vec2){front.x + ROW_DEPTH, front.y};
        outline[count++] = front;
        outline[count++] = front;
    }
    outline[count++] = (drift_vec2){ARENA_RADIUS, 0};
    drift_model *model = drift_model_create(NULL);
    add_ring(model, outline, count, 0xc9bca4);
    add_ring(model, (const drift_vec2[]){{ARENA_RADIUS, 0}, {TRACK_RADIUS - 2.5f, 0}}, 2, 0xb5603f);
    add_ring(model, (const drift_vec2[]){{TRACK_RADIUS - 2.5f, 0}, {0, 0}}, 2, 0x5d8a3a);
    return model;
}

// Those of one team's colour, from all round. The phase goes round too, which makes the wave.
static uint32_t seat_team(uint32_t team, drift_crowd_place *places)
{
    drift_random random = {1};
    uint32_t count = 0;
    for (uint32_t row = 0; row < ROWS; ++row) {
        const float radius = ARENA_RADIUS + ((float)row + 0.5f) * ROW_DEPTH;
        const uint32_t seats = (uint32_t)(TURN * radius / SEAT_WIDTH);
        for (uint32_t seat = 0; seat < seats; ++seat) {
            const float round = ((float)seat + drift_random_range(&random, 0, 0.3f)) / (float)seats;
            const drift_vec3 spot = on_circle(radius, TURN * round);
            drift_crowd_place place = drift_crowd_place_defaults();
            place.position = vec3(spot.x, WALL_HEIGHT + (float)row * ROW_RISE, spot.y);
            place.yaw = TURN * (round + 0.25f) + drift_random_range(&random, -0.3f, 0.3f);
            place.scale = drift_random_range(&random, 0.85f, 1.05f);
            place.tint = drift_vec3_splat(drift_random_range(&random, 0.55f, 1));
            place.phase = 9 * round + drift_random_range(&random, 0, 0.3f);
            // Most of a section wears one colour.
            const float stray = drift_max(drift_random_range(&random, -8, TEAMS), 0);
            const bool in_aisle =
                from_edge(round * (float)AISLES) * TURN * radius / (float)AISLES < 0.6f;
            if ((uint32_t)(round * (float)AISLES + floorf(stray)) % TEAMS == team && !in_aisle) {
                places[count++] = place;
            }
        }
    }
    return count;
}

static bool add_team(drift_game *game, uint32_t team, drift_error *error)
{
    drift_entities *entities = drift_game_entities(game);
    drift_crowd_place *places = drift_allocate(NULL, MOST_IN_A_CROWD, sizeof(*places));
    drift_crowd_component crowd = drift_crowd_component_defaults();
    crowd.clip = drift_text_make(entities, "cheer");
    crowd.members = drift_list_make(entities, places, seat_team(team, places), sizeof(*places));
    drift_free(NULL, places);
    const looks style = {0xe0a57f, colors[team], 0x3d4352, 0, 0x4a3122, true};
    const char name[] = {'f', 'a', 'n', (char)('0' + team), 0};
    const drift_entity entity = drift_entity_create(entities, name, error);
    return show_model(game, entity, name, make_person(&style), error) &&
           SET(entity, drift_crowd_component, &crowd);
}

static bool add_runner(drift_game *game, uint32_t index, drift_error *error)
{
    drift_entities *entities = drift_game_entities(game);
    drift_animator_component animator = drift_animator_component_defaults();
    animator.state = drift_text_make(entities, "run");
    animator.time = 0.29 * index;
    const looks style = {index % 3 ? 0xe8b08a : 0x8a5a3c,
                         colors[index % TEAMS],
                         0x3d4352,
                         0x4a2e1c,
                         colors[(index + 2) % TEAMS],
                         false};
    const char name[] = {'r', 'u', 'n', 'n', 'e', 'r', (char)('0' + index), 0};
    const drift_entity entity = drift_entity_create(entities, name, error);
    return show_model(game, entity, name, make_person(&style), error) &&
           SET(entity, drift_animator_component, &animator);
}

static drift_transform on_the_track(float seconds, float lane, float behind)
{
    const float angle = (seconds * RUNNING - behind) / TRACK_RADIUS;
    const drift_vec3 spot = on_circle(TRACK_RADIUS + lane, angle);
    return (drift_transform){{spot.x, 0, spot.y}, drift_quat_yaw_pitch(angle, 0), {1, 1, 1}};
}

static void tick(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    const float seconds =
        (float)drift_game_ticks(game) / (float)drift_game_settings(game).tick_rate;
    for (uint32_t i = 0; i < RUNNERS; ++i) {
        const float surge = (float)drift_sin(0.3f * seconds + 2.1f * (float)i);
        const drift_transform place =
            on_the_track(seconds, (float)(i % 3) - 0.8f, 0.9f * (float)i + 0.5f * surge);
        drift_entity_set(entities,
                         drift_component_owner(entities, &drift_animator_component_schema, i),
                         &drift_transform_schema, &place, NULL);
    }
    drift_transform eye = on_the_track(seconds, -4.5f, -5.5f);
    eye.position.y = 1.7;
    drift_camera_component camera = drift_camera_component_defaults();
    camera.fov = 50;
    camera.has_target = true;
    camera.target = on_the_track(seconds, 0, 3).position;
    camera.target.y = 2.9;
    const drift_entity entity = drift_entity_find(entities, "camera");
    drift_entity_set(entities, entity, &drift_transform_schema, &eye, NULL);
    drift_entity_set(entities, entity, &drift_camera_component_schema, &camera, NULL);
}

static bool start(drift_game *game, drift_error *error)
{
    drift_entities *entities = drift_game_entities(game);
    bool added = drift_entity_create(entities, "camera", error).generation &&
                 show_model(game, drift_entity_create(entities, "arena", error), "arena",
                            make_arena(), error);
    for (uint32_t team = 0; added && team < TEAMS; ++team) {
        added = add_team(game, team, error);
    }
    for (uint32_t i = 0; added && i < RUNNERS; ++i) {
        added = add_runner(game, i, error);
    }
    if (added) {
        tick(game);
    }
    return added;
}

int main(int argc, char **argv)
{
    drift_game_desc desc = drift_game_defaults();
    desc.title = "Crowd";
    desc.render.shadow_distance = 70;
    desc.render.ao_radius = 1;
    desc.start = start;
    desc.tick = tick;
    return drift_main(&desc, argc, argv);
}
