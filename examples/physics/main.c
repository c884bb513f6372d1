// A playground. 1 to 5 choose a scene, F throws a heavy ball, and L outlines the physics.
#include "playground.h"
#include "scenes.h"

#define THROW_SPEED 26.0f
#define THROW_PITCH 0.22f
#define HARD_BLOW 5000.0f // newton seconds

enum {
    NUDGE_TICKS = 240,
    DEMO_TICKS = 125,
};

// The first of these are the scenes.
enum {
    SHAPES,
    JOINTS,
    PYRAMID,
    PILE,
    CHAINS,
    SCENE_COUNT,
};
static const drift_action actions[] = {
    [SHAPES] = {.name = "shapes", .buttons = {DRIFT_KEY_1}},
    [JOINTS] = {.name = "joints", .buttons = {DRIFT_KEY_2}},
    [PYRAMID] = {.name = "pyramid", .buttons = {DRIFT_KEY_3}},
    [PILE] = {.name = "pile", .buttons = {DRIFT_KEY_4}},
    [CHAINS] = {.name = "chains", .buttons = {DRIFT_KEY_5}},
    {.name = "next", .buttons = {DRIFT_KEY_N, DRIFT_PAD_RIGHT_SHOULDER}},
    {.name = "throw", .buttons = {DRIFT_KEY_F, DRIFT_PAD_WEST}},
    {.name = "lines", .buttons = {DRIFT_KEY_L, DRIFT_PAD_NORTH}},
};

// On the player.
typedef struct choices {
    uint32_t scene;
    uint32_t ticks; // since it was shown
    bool lines;
} choices;
static const drift_field choice_fields[] = {
    {DRIFT_FIELD(choices, scene, U32)},
    {DRIFT_FIELD(choices, ticks, U32)},
    {DRIFT_FIELD(choices, lines, BOOL)},
};
static const drift_schema choices_schema =
    DRIFT_SCHEMA("choices", choices, choice_fields, "What the playground shows");
static const drift_schema *const components[] = {&prop_schema, &choices_schema, NULL};

static const char sounds[] =
    "{\"drift\": 1, \"slots\": {\"thud\": {\"voices\": 3, \"random_pitch\": 0.2,"
    "  \"placement\": {\"near_distance\": 20}, \"synth\": ["
    "  {\"type\": \"kick\", \"gain\": 0.2}, {\"type\": \"noise\", \"to\": 200, \"gain\": 0.15}]}}}";

static void add_part(drift_entities *entities, const scene_part *part, drift_vec3 color)
{
    thing made = part->shape == PART_BOX ? box_thing(part->size)
                 : part->shape == PART_SPHERE
                     ? sphere_thing(part->size.x / 2)
                     : round_thing(DRIFT_FORM_CAPSULE, part->size.x / 2, part->size.y);
    made.rotation = part->rotation;
    made.moves = part->moves;
    const drift_entity entity = add_moving(entities, made, part->position, color);
    // The valley stands in for the ground, and a pit's walls would hide what is in it.
    if (!part->moves) {
        drift_entity_remove(entities, entity, &drift_mesh_component_schema);
    }
    if (part->position.y < 0) {
        drift_entity_remove(entities, entity, &drift_collider_component_schema);
    }
}

static void show_benchmark(drift_entities *entities, physics_scene scene)
{
    for (uint32_t i = 0; i < scene.part_count; ++i) {
        // Shades tell neighbours of one colour apart.
        const drift_vec3 paint = paint_color((uint32_t)(100 * drift_random_hash(i)));
        add_part(entities, &scene.parts[i], drift_vec3_scale(paint, 1 - 0.2f * (float)(i % 3)));
    }
    // The props' rows are now in the order of the scene's parts.
    for (uint32_t i = 0; i < scene.link_count; ++i) {
        drift_joint_component joint = drift_joint_component_defaults();
        joint.a = drift_component_owner(entities, &prop_schema, scene.links[i].a);
        joint.b = drift_component_owner(entities, &prop_schema, scene.links[i].b);
        joint.anchor = drift_dvec3_from(scene.links[i].anchor);
        joint.has_anchor = true;
        drift_entity_set(entities, add_prop(entities), &drift_joint_component_schema, &joint, NULL);
    }
    add_valley(entities);
    release_scene(&scene);
}

// For the chains to hang from.
static void add_gantry(drift_entities *entities)
{
    const float height = 20.6f;
    const drift_vec2 half = {12, 8.5f};
    add_fixed(entities, box_thing((drift_vec3){0.6f, 0.6f, 2 * half.y}), (drift_vec3){0, height, 0},
              timber_color);
    for (uint32_t corner = 0; corner < 4; ++corner) {
        const float x = corner % 2 ? half.x : -half.x;
        const float z = corner / 2 ? half.y : -half.y;
        add_fixed(entities, box_thing((drift_vec3){0.5f, height, 0.5f}),
                  (drift_vec3){x, height / 2, z}, timber_color);
        add_fixed(entities, box_thing((drift_vec3){half.x + 1, 0.7f, 0.7f}),
                  (drift_vec3){(x + (x < 0 ? -1 : 1)) / 2, height, z}, timber_color);
    }
}

// Stands the player where the whole of a scene is in view.
static void place_player(drift_entities *entities, uint32_t scene)
{
    static const struct {
        float away, height, distance, pitch, yaw;
    } views[SCENE_COUNT] = {[SHAPES] = {8.8f, 3.5f, 7.2f, -0.12f, 0},
                            [JOINTS] = {9, 3, 8, -0.03f, 0},
                            [PYRAMID] = {13, 4.6f, 14, 0.09f, 0},
                            [PILE] = {10, 4.2f, 8, -0.2f, 0},
                            [CHAINS] = {15, 7.5f, 25, 0.09f, 0.55f}};
    const drift_entity player = drift_entity_find(entities, "player");
    drift_transform transform = drift_transform_defaults();
    transform.position = drift_dvec3_from(drift_quat_rotate(
        drift_quat_yaw_pitch(views[scene].yaw, 0), (drift_vec3){0, 0, views[scene].away}));
    drift_camera_component camera = drift_camera_component_defaults();
    camera.follow = player;
    camera.fov = 50;
    camera.height = views[scene].height;
    camera.distance = views[scene].distance;
    camera.pitch = views[scene].pitch;
    camera.yaw = views[scene].yaw;
    drift_entity_set(entities, player, &drift_transform_schema, &transform, NULL);
    drift_entity_set(entities, player, &drift_camera_component_schema, &camera, NULL);
}

static void show_scene(drift_entities *entities, uint32_t scene)
{
    clear_props(entities);
    place_player(entities, scene);
    if (scene == SHAPES) {
        show_shapes(entities);
    } else if (scene == JOINTS) {
        show_joints(entities);
    } else if (scene == PYRAMID) {
        show_benchmark(entities, pyramid_scene(18));
    } else if (scene == PILE) {
        show_benchmark(entities, pile_scene(14));
    } else {
        show_benchmark(entities, chains_scene(16));
        add_gantry(entities);
    }
}

static void throw_ball(drift_game *game, drift_entity player)
{
    drift_entities *entities = drift_game_entities(game);
    drift_transform transform;
    drift_entity_get(entities, player, &drift_transform_schema, &transform);
    drift_camera_component camera;
    drift_entity_get(entities, player, &drift_camera_component_schema, &camera);
    const drift_quat aim =
        drift_quat_yaw_pitch(camera.yaw + drift_game_action(game, 0, "heading").x, THROW_PITCH);
    const drift_vec3 ahead = drift_quat_rotate(aim, (drift_vec3){0, 0, -1});
    drift_vec3 hand = drift_vec3_add_scaled(drift_vec3_from(transform.position), ahead, 1.5f);
    hand.y += 1;
    thing ball = sphere_thing(0.6f);
    ball.collider.density = 4000;
    ball.collider.report_contacts = true;
    drift_body_component body = drift_body_component_defaults();
    body.velocity = drift_vec3_scale(ahead, THROW_SPEED);
    body.bullet = true;
    drift_entity_set(entities, add_moving(entities, ball, hand, drift_vec3_splat(0.02f)),
                     &drift_body_component_schema, &body, NULL);
}

static void sound_blows(drift_game *game)
{
    uint32_t count;
    const drift_contact_event *blows = drift_world_contact_enters(drift_game_world(game), &count);
    for (uint32_t i = 0; i < count; ++i) {
        drift_play_desc thud = drift_play_defaults();
        thud.gain = drift_min(blows[i].impulse / HARD_BLOW, 1);
        thud.placed = true;
        thud.position = blows[i].point;
        drift_game_play(game, "thud", &thud, NULL);
    }
}

static bool start(drift_game *game, drift_error *error)
{
    drift_entities *entities = drift_game_entities(game);
    const drift_entity player = drift_entity_create(entities, "player", error);
    drift_character_component character = drift_character_component_defaults();
    character.has_player = true;
    character.speed = 7;
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_CAPSULE;
    mesh.capsule = (drift_round_size){character.radius, character.height};
    drift_light sun = drift_light_defaults();
    sun.direction = (drift_vec3){0.75f, -0.55f, -0.4f};
    sun.color = (drift_vec3){1, 0.88f, 0.7f};
    drift_entity_set(entities, drift_entity_create(entities, "sun", NULL), &drift_light_schema,
                     &sun, NULL);
    if (!add_shape_models(game, error) || !drift_game_add_sounds(game, "sounds", sounds, error)) {
        return false;
    }
    show_scene(entities, SHAPES);
    return drift_entity_set(entities, player, &drift_character_component_schema, &character,
                            error) &&
           drift_entity_set(entities, player, &drift_mesh_component_schema, &mesh, error) &&
           drift_entity_set(entities, player, &choices_schema, NULL, error);
}

static void tick(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    const drift_entity player = drift_entity_find(entities, "player");
    choices chosen;
    drift_entity_get(entities, player, &choices_schema, &chosen);
    const uint32_t next =
        drift_game_pressed(game, 0, "next") ? (chosen.scene + 1) % SCENE_COUNT : DRIFT_NONE;
    for (uint32_t scene = 0; scene < SCENE_COUNT; ++scene) {
        if (scene == next || drift_game_pressed(game, 0, actions[scene].name)) {
            show_scene(entities, scene);
            chosen.scene = scene;
            chosen.ticks = 0;
        }
    }
    if (chosen.ticks++ % NUDGE_TICKS == 0) {
        nudge_props(entities);
    }
    if (drift_game_pressed(game, 0, "throw")) {
        throw_ball(game, player);
    }
    sound_blows(game);
    chosen.lines ^= drift_game_pressed(game, 0, "lines");
    drift_entity_set(entities, player, &choices_schema, &chosen, NULL);
}

static void frame(drift_game *game, const drift_game_frame *picture)
{
    const drift_entities *entities = drift_game_entities(game);
    choices chosen;
    drift_entity_get(entities, drift_entity_find(entities, "player"), &choices_schema, &chosen);
    draw_cords(game, picture);
    if (chosen.lines) {
        drift_game_draw_debug_lines(game, picture, DRIFT_DEBUG_LINES_ALL);
    }
    draw_captions(game, picture);
    draw_help(game, picture);
}

// It only watches the shower.
static bool demo(drift_game *game, drift_input *input)
{
    (void)input;
    return drift_game_ticks(game) < DEMO_TICKS;
}

int main(int argc, char **argv)
{
    drift_game_desc desc = drift_game_defaults();
    desc.title = "Physics playground";
    desc.components = components;
    desc.actions = actions;
    desc.action_count = DRIFT_COUNT(actions);
    desc.start = start;
    desc.tick = tick;
    desc.frame = frame;
    desc.demo = demo;
    return drift_main(&desc, argc, argv);
}
