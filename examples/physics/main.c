// A playground: 1, 2 and 3 switch between the scenes of scenes.c, and F throws a heavy ball.
#include "scenes.h"

#include <drift/drift.h>

#include <stdio.h>

#define THROW_SPEED 32.0f
#define THROW_PITCH 0.3f

enum {
    DEMO_THROW_TICK = 60,
    DEMO_TICKS = 125,
};

static const drift_action actions[] = {
    {.name = "pyramid", .buttons = {DRIFT_KEY_1, DRIFT_PAD_LEFT_SHOULDER}},
    {.name = "pile", .buttons = {DRIFT_KEY_2, DRIFT_PAD_NORTH}},
    {.name = "chains", .buttons = {DRIFT_KEY_3, DRIFT_PAD_RIGHT_SHOULDER}},
    {.name = "throw", .buttons = {DRIFT_KEY_F, DRIFT_PAD_WEST}},
};

// Marks what goes when the scene is switched.
typedef struct prop {
    bool unused;
} prop;
static const drift_schema prop_schema = {.name = "prop", .size = sizeof(prop)};
static const drift_schema *const components[] = {&prop_schema, NULL};

static drift_entity add_prop(drift_entities *entities)
{
    const drift_entity entity = drift_entity_create(entities, NULL, NULL);
    drift_entity_set(entities, entity, &prop_schema, NULL, NULL);
    return entity;
}

static void paint(drift_entities *entities, drift_entity entity, drift_vec3 color)
{
    drift_surface surface = drift_surface_defaults();
    surface.color = color;
    drift_entity_set(entities, entity, &drift_surface_schema, &surface, NULL);
}

static drift_entity add_part(drift_entities *entities, const scene_part *part, drift_vec3 color)
{
    static const drift_form forms[] = {DRIFT_FORM_BOX, DRIFT_FORM_SPHERE, DRIFT_FORM_CAPSULE};
    const drift_entity entity = add_prop(entities);
    const drift_transform transform = {drift_dvec3_from(part->position), part->rotation,
                                       drift_vec3_splat(1)};
    drift_mesh_component mesh = drift_mesh_component_defaults();
    drift_collider_component collider = drift_collider_component_defaults();
    mesh.form = collider.form = forms[part->shape];
    mesh.box = collider.box = part->size;
    mesh.sphere = collider.sphere = part->size.x / 2;
    mesh.capsule = collider.capsule = (drift_round_size){part->size.x / 2, part->size.y};
    collider.density = 150;
    drift_entity_set(entities, entity, &drift_transform_schema, &transform, NULL);
    drift_entity_set(entities, entity, &drift_collider_component_schema, &collider, NULL);
    if (part->moves) {
        drift_entity_set(entities, entity, &drift_body_component_schema, NULL, NULL);
    }
    // A pit's walls would hide what is in it.
    if (part->moves || part->position.y < 0) {
        drift_entity_set(entities, entity, &drift_mesh_component_schema, &mesh, NULL);
        paint(entities, entity, color);
    }
    return entity;
}

static void show_scene(drift_entities *entities, physics_scene scene)
{
    static const drift_vec3 colors[] = {{0.8f, 0.2f, 0.07f},
                                        {0.9f, 0.55f, 0.1f},
                                        {0.05f, 0.4f, 0.45f},
                                        {0.8f, 0.74f, 0.6f},
                                        {0.06f, 0.16f, 0.4f}};
    const drift_vec3 ground = {0.2f, 0.21f, 0.22f};
    while (drift_component_count(entities, &prop_schema) > 0) {
        drift_entity_destroy(entities, drift_component_owner(entities, &prop_schema, 0));
    }
    for (uint32_t i = 0; i < scene.part_count; ++i) {
        add_part(entities, &scene.parts[i],
                 i == 0 ? ground : colors[(uint32_t)(drift_random_hash(i) * DRIFT_COUNT(colors))]);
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
    release_scene(&scene);
}

static void throw_ball(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    drift_transform player;
    drift_entity_get(entities, drift_entity_find(entities, "player"), &drift_transform_schema,
                     &player);
    const drift_quat aim =
        drift_quat_yaw_pitch(drift_game_action(game, 0, "heading").x, THROW_PITCH);
    const drift_vec3 ahead = drift_quat_rotate(aim, (drift_vec3){0, 0, -1});
    scene_part ball = {PART_SPHERE, true, drift_vec3_splat(2),
                       drift_vec3_add_scaled(drift_vec3_from(player.position), ahead, 2), aim};
    ball.position.y += 1;
    const drift_entity entity = add_part(entities, &ball, drift_vec3_splat(0.02f));

    drift_collider_component collider;
    drift_entity_get(entities, entity, &drift_collider_component_schema, &collider);
    collider.density = 1000;
    drift_entity_set(entities, entity, &drift_collider_component_schema, &collider, NULL);
    drift_body_component body = drift_body_component_defaults();
    body.velocity = drift_vec3_scale(ahead, THROW_SPEED);
    drift_entity_set(entities, entity, &drift_body_component_schema, &body, NULL);
}

static bool start(drift_game *game, drift_error *error)
{
    drift_entities *entities = drift_game_entities(game);
    const drift_entity player = drift_entity_create(entities, "player", error);
    drift_transform transform = drift_transform_defaults();
    transform.position.z = 22;
    drift_character_component character = drift_character_component_defaults();
    character.has_player = true;
    character.speed = 8;
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_CAPSULE;
    mesh.capsule = (drift_round_size){character.radius, character.height};
    drift_camera_component camera = drift_camera_component_defaults();
    camera.follow = player;
    camera.distance = 8;
    camera.height = 4;
    camera.pitch = 0.05f;
    show_scene(entities, pyramid_scene(18));
    return drift_entity_set(entities, player, &drift_transform_schema, &transform, error) &&
           drift_entity_set(entities, player, &drift_character_component_schema, &character,
                            error) &&
           drift_entity_set(entities, player, &drift_mesh_component_schema, &mesh, error) &&
           drift_entity_set(entities, player, &drift_camera_component_schema, &camera, error);
}

static void tick(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    if (drift_game_pressed(game, 0, "pyramid")) {
        show_scene(entities, pyramid_scene(18));
    } else if (drift_game_pressed(game, 0, "pile")) {
        show_scene(entities, pile_scene(14));
    } else if (drift_game_pressed(game, 0, "chains")) {
        show_scene(entities, chains_scene(16));
    }
    if (drift_game_pressed(game, 0, "throw")) {
        throw_ball(game);
    }
}

static void frame(drift_game *game, const drift_game_frame *picture)
{
    const drift_world_counts counts = drift_world_count(drift_game_world(game));
    char text[160];
    snprintf(text, sizeof(text), "1 pyramid, 2 pile, 3 chains, F throws\n%u bodies, %u awake",
             counts.bodies, counts.awake);
    drift_label label = drift_label_defaults();
    label.size = (float)picture->height / 30;
    label.position = (drift_vec2){label.size, label.size};
    const drift_vec2 size = drift_measure_text(text, label.size);
    drift_render_panel(picture->renderer, (drift_vec2){label.size / 2, label.size / 2},
                       (drift_vec2){size.x + label.size, size.y + label.size}, label.size / 3,
                       (drift_vec4){0, 0, 0, 0.5f});
    drift_render_text(picture->renderer, &label, text);
}

static bool demo(drift_game *game, drift_input *input)
{
    input->actions[0][drift_game_find_action(game, "throw")].x =
        drift_game_ticks(game) == DEMO_THROW_TICK;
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
