#include "game/physics/physics.h"
#include "sim/entities/watch.h"

#include <string.h>

// Room from the start, so that the first pile-up of a small game allocates nothing.
enum {
    EXPECTED_BODIES = 256
};

static const drift_schema *const components[] = {&drift_collider_component_schema,
                                                 &drift_body_component_schema,
                                                 &drift_joint_component_schema,
                                                 &drift_joint_origin_schema,
                                                 &drift_character_component_schema,
                                                 &drift_platform_component_schema,
                                                 &drift_ground_component_schema,
                                                 &drift_liquid_component_schema,
                                                 NULL};

static const drift_state_field link_fields[] = {
    DRIFT_STATE_FIELD(drift_physics_link, body),
    DRIFT_STATE_FIELD(drift_physics_link, recipe),
    DRIFT_STATE_FIELD(drift_physics_link, velocity),
    DRIFT_STATE_FIELD(drift_physics_link, angular_velocity),
};

static bool start(drift_game *game, void *data, drift_error *error)
{
    static const drift_schema *const watched[] = {
        &drift_collider_component_schema,  &drift_body_component_schema,
        &drift_character_component_schema, &drift_platform_component_schema,
        &drift_liquid_component_schema,    NULL};
    const drift_simulation_settings *settings = &game->desc.settings;
    const drift_world_desc desc = {
        .allocator = game->desc.allocator,
        .logger = game->desc.logger,
        .jobs = game->desc.jobs,
        .state = game->state,
        .expected_bodies = EXPECTED_BODIES,
        .tick_rate = settings->tick_rate,
        .gravity = settings->gravity,
        .sleep = settings->sleep,
        .substeps = settings->substeps,
    };
    drift_game_physics *physics = data;
    physics->game = game;
    game->physics = physics;
    game->footing = &drift_physics_footing;
    physics->shapes_by_key.allocator = desc.allocator;
    physics->links =
        DRIFT_STATE_REGISTER(game->state, "game.physics.links", drift_physics_link, link_fields);
    physics->watch = drift_watch_create(game->entities, "game.physics.changed", watched, true);
    drift_joints_start(physics);
    physics->changed = drift_watch_list(game->entities, physics->watch);
    physics->changed_joints = drift_watch_list(game->entities, physics->joint_watch);

    drift_state_watch(game->state, drift_physics_mend_shapes, physics);
    physics->world = drift_world_create(&desc, error);
    return physics->world;
}

static void stop(drift_game *game, void *data)
{
    drift_game_physics *physics = data;
    drift_state_unwatch(game->state, physics);
    drift_world_destroy(physics->world);
    for (uint32_t i = 0; i < physics->shapes.count; ++i) {
        drift_shape_release(&physics->shapes.items[i]);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &physics->shapes);
    DRIFT_ARRAY_FREE(game->desc.allocator, &physics->decks);
    drift_map_release(&physics->shapes_by_key);
}

static bool load(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    ((drift_game_physics *)data)->error = error;
    return (!drift_entity_has(game->entities, entity, &drift_platform_component_schema) ||
            drift_platform_check_start(game->entities, entity, error)) &&
           drift_bodies_follow(data, entity.slot, entity);
}

static bool connect_joint(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    if (!drift_entity_has(game->entities, entity, &drift_joint_component_schema)) {
        return true;
    }
    // It may hold a body that the game has only just made.
    drift_game_physics *physics = data;
    physics->error = NULL;
    drift_watch_drain(game->entities, physics->watch, drift_bodies_follow, physics);
    physics->error = error;
    return drift_joints_follow(physics, entity.slot, entity);
}

static bool catch_up(drift_game *game, void *data, drift_error *error)
{
    drift_game_physics *physics = data;
    physics->error = error;
    physics->made_a_body = false;
    const bool has_bodies =
        drift_watch_drain(game->entities, physics->watch, drift_bodies_follow, physics);
    if (physics->made_a_body) {
        drift_joints_wake(physics);
    }
    return drift_watch_drain(game->entities, physics->joint_watch, drift_joints_follow, physics) &&
           has_bodies;
}

static bool resume(drift_game *game, void *data, drift_error *error)
{
    (void)error;
    drift_game_physics *physics = data;
    drift_bodies_resume(physics);
    if (physics->links->count == 0) {
        drift_watch_tell_all(game->entities, physics->watch);
        drift_watch_tell_all(game->entities, physics->joint_watch);
    }
    return true;
}

static void publish(drift_entities *entities, drift_entity entity, const drift_schema *component,
                    size_t offset, const void *value, size_t size)
{
    void *field = drift_entity_publish(entities, entity, component, offset);
    if (field) {
        memcpy(field, value, size);
    }
}

#define PUBLISH(type, member, value)                                                               \
    publish(entities, entity, &type##_schema, offsetof(type, member), &(value), sizeof(value))

void drift_physics_publish_motion(drift_game_physics *physics, drift_entity entity,
                                  drift_vec3 velocity, drift_vec3 angular_velocity)
{
    drift_entities *entities = physics->game->entities;
    if (drift_entity_has(entities, entity, &drift_body_component_schema)) {
        PUBLISH(drift_body_component, velocity, velocity);
        PUBLISH(drift_body_component, angular_velocity, angular_velocity);
        drift_physics_link *link = drift_state_edit(physics->links, entity.slot);
        link->velocity = velocity;
        link->angular_velocity = angular_velocity;
    } else if (drift_entity_has(entities, entity, &drift_character_component_schema)) {
        velocity =
            drift_character_get_status(physics->world, drift_physics_body_of(physics, entity))
                .own_velocity;
        PUBLISH(drift_character_component, velocity, velocity);
        ((drift_physics_link *)drift_state_edit(physics->links, entity.slot))->velocity = velocity;
    }
}

void drift_physics_publish_pose(drift_game_physics *physics, drift_entity entity,
                                drift_dvec3 position, drift_quat rotation)
{
    drift_entities *entities = physics->game->entities;
    drift_transform old;
    drift_entity_get(entities, entity, &drift_transform_schema, &old);
    if (old.position.x != position.x || old.position.y != position.y ||
        old.position.z != position.z) {
        PUBLISH(drift_transform, position, position);
    }
    if (drift_quat_differs(old.rotation, rotation)) {
        PUBLISH(drift_transform, rotation, rotation);
    }
}

drift_entity drift_physics_entity_of(const drift_game_physics *physics, drift_body body)
{
    const drift_entity entity = drift_entity_from_number(drift_body_user(physics->world, body));
    const drift_body linked = drift_physics_body_of(physics, entity);
    return body.generation && linked.slot == body.slot && linked.generation == body.generation
               ? entity
               : (drift_entity){0};
}

// Characters and platforms publish their own.
static void publish_move(drift_game_physics *physics, const drift_move_event *move)
{
    drift_entities *entities = physics->game->entities;
    const drift_entity entity = drift_entity_from_number(move->user);
    const drift_body linked = drift_physics_body_of(physics, entity);
    if (linked.slot != move->body.slot || linked.generation != move->body.generation ||
        !drift_entity_has(entities, entity, &drift_body_component_schema)) {
        return;
    }
    PUBLISH(drift_transform, position, move->position);
    PUBLISH(drift_transform, rotation, move->rotation);
    drift_physics_publish_motion(physics, entity, move->velocity, move->angular_velocity);
}

static void tick(drift_game *game, void *data)
{
    (void)game;
    drift_game_physics *physics = data;
    drift_grounds_follow(physics);
    drift_platforms_drive(physics);
    drift_characters_drive(physics);
    drift_world_step(physics->world);
    uint32_t count;
    const drift_move_event *moves = drift_world_moves(physics->world, &count);
    for (uint32_t i = 0; i < count; ++i) {
        publish_move(physics, &moves[i]);
    }
    drift_platforms_correct(physics);
    drift_joints_publish(physics);
    drift_characters_publish(physics);
}

static bool draw(drift_game *game, void *data, drift_game_drawing *drawing, drift_error *error)
{
    (void)data;
    (void)error;
    drift_game_draw_debug_lines(game, drawing->frame,
                                drift_renderer_get_settings(drawing->frame->renderer).debug_lines);
    return true;
}

static float clearance(void *data, drift_dvec3 from, drift_vec3 reach, float radius)
{
    const drift_game_physics *physics = data;
    const drift_cast cast = {.origin = from, .translation = reach, .only_static = true};
    drift_hit hit;
    return drift_world_cast_capsule(physics->world, &cast, radius, 2 * radius,
                                    drift_quat_identity(), &hit)
               ? hit.fraction
               : 1;
}

static void model_changed(drift_game *game, void *data, uint32_t model)
{
    drift_game_physics *physics = data;
    for (uint32_t slot = 0; slot < physics->links->count; ++slot) {
        drift_collider_component collider;
        if (drift_entity_get(game->entities, drift_entity_in_slot(game->entities, slot),
                             &drift_collider_component_schema, &collider) &&
            (collider.form == DRIFT_FORM_COMPOUND ||
             (collider.form == DRIFT_FORM_MODEL &&
              drift_models_whole_named(game, drift_text_read(game->entities, collider.model)) ==
                  model))) {
            drift_bodies_remake(physics, slot);
        }
    }
}

static const char *const internals[] = {"physics.", "game.physics.", NULL};

const drift_module drift_physics_module = {
    .components = components,
    .commands = drift_platform_commands,
    .command_count = DRIFT_PLATFORM_COMMANDS,
    .internals = internals,
    .size = sizeof(drift_game_physics),
    .start = start,
    .stop = stop,
    .load = load,
    .connect = connect_joint,
    .resume = resume,
    .catch_up = catch_up,
    .tick = tick,
    .draw = draw,
    .clearance = clearance,
    .model_changed = model_changed,
};

void drift_physics_catch_up(drift_game_physics *physics)
{
    catch_up(physics->game, physics, NULL);
}

static drift_game_physics *caught_up(drift_game *game)
{
    drift_game_physics *physics = game->physics;
    if (physics && drift_physics_is_behind(physics)) {
        drift_physics_catch_up(physics);
    }
    return physics;
}

drift_world *drift_game_world(drift_game *game)
{
    drift_game_physics *physics = caught_up(game);
    if (physics) {
        drift_grounds_follow(physics);
    }
    return physics ? physics->world : NULL;
}

drift_body drift_game_body(drift_game *game, drift_entity entity)
{
    const drift_game_physics *physics = caught_up(game);
    return physics ? drift_physics_body_of(physics, entity) : (drift_body){0};
}

drift_joint drift_game_joint(drift_game *game, drift_entity entity)
{
    const drift_game_physics *physics = caught_up(game);
    return physics ? drift_physics_joint_of(physics, entity) : (drift_joint){0};
}

uint32_t drift_game_remove_group(drift_game *game, uint32_t group)
{
    const drift_schema *schema = &drift_collider_component_schema;
    uint32_t removed = 0;
    // From the end, so that the row that fills each gap has already been seen.
    for (uint32_t row = drift_component_count(game->entities, schema); group > 0 && row-- > 0;) {
        const drift_entity entity = drift_component_owner(game->entities, schema, row);
        drift_collider_component collider;
        if (drift_entity_get(game->entities, entity, schema, &collider) &&
            collider.group == group) {
            drift_entity_destroy(game->entities, entity);
            removed++;
        }
    }
    return removed;
}
