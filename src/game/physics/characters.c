// From players' actions to characters' steps, and back to their components.
#include "game/camera/camera.h"
#include "game/physics/physics.h"
#include "sim/entities/watch.h"
#include "sim/physics/records.h"

#define SLOWEST_TURNING_SPEED 0.01f

#define PUBLISH(entities, entity, member)                                                          \
    drift_entity_publish(entities, entity, &drift_character_component_schema,                      \
                         offsetof(drift_character_component, member))

drift_character_desc drift_character_desc_of(const drift_character_component *character)
{
    drift_character_desc desc = {.up = character->up,
                                 .radius = character->radius,
                                 .max_slope = character->max_slope,
                                 .layers = character->layers,
                                 .mask = character->mask};
#define COPY(member) desc.member = character->member;
    DRIFT_WALKER_SETTINGS(COPY)
#undef COPY
    return desc;
}

static bool is_held(const drift_game *game, uint32_t player, uint32_t action)
{
    return drift_action_value(game, player, action).x > 0;
}

// Which way is forward for its player, and whether it always faces that way.
static float heading_of(const drift_game *game, drift_entity entity, uint32_t player, bool *faces)
{
    float heading;
    drift_camera_heading(game, entity, player, &heading, faces);
    return heading;
}

static drift_vec3 wanted_by_player(const drift_game *game, drift_entity entity,
                                   const drift_character_component *character, drift_quat axes)
{
    const uint32_t player = character->player;
    const drift_vec2 stick = drift_action_value(game, player, DRIFT_ACTION_MOVE);
    drift_vec3 move = {drift_clamp(stick.x, -1, 1), 0, 0 - drift_clamp(stick.y, -1, 1)};
    if (character->swimming || character->flying) {
        move.y = (float)(is_held(game, player, DRIFT_ACTION_JUMP) -
                         is_held(game, player, DRIFT_ACTION_CROUCH));
    }
    const float on_foot = character->crouched ? character->crouch_speed : character->speed;
    const float speed = character->swimming ? character->swim_speed : on_foot;
    move = drift_vec3_scale(move, speed / drift_max(drift_vec3_length(move), 1));
    bool faces;
    const drift_quat heading = drift_quat_yaw_pitch(heading_of(game, entity, player, &faces), 0);
    return drift_quat_rotate(drift_quat_multiply(axes, heading), move);
}

static void obey_player(drift_game_physics *physics, drift_entity entity, drift_body body,
                        drift_character_component *character)
{
    const drift_game *game = physics->game;
    const uint32_t player = character->player;
    character->move =
        wanted_by_player(game, entity, character, drift_body_rotation(physics->world, body));
    character->crouch = is_held(game, player, DRIFT_ACTION_CROUCH);
    *(drift_vec3 *)PUBLISH(game->entities, entity, move) = character->move;
    *(bool *)PUBLISH(game->entities, entity, crouch) = character->crouch;
    if (drift_action_pressed(game, player, DRIFT_ACTION_JUMP)) {
        drift_character_jump(physics->world, body);
    } else if (drift_actions_current(game)[1].values[player][DRIFT_ACTION_JUMP].x > 0 &&
               !is_held(game, player, DRIFT_ACTION_JUMP)) {
        drift_character_end_jump(physics->world, body);
    }
}

void drift_characters_drive(drift_game_physics *physics)
{
    drift_entities *entities = physics->game->entities;
    const uint32_t count = drift_component_count(entities, &drift_character_component_schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_entity entity =
            drift_component_owner(entities, &drift_character_component_schema, row);
        const drift_body body = drift_physics_body_of(physics, entity);
        drift_character_component character;
        drift_entity_get(entities, entity, &drift_character_component_schema, &character);
        drift_character_set_up(physics->world, body, character.up);
        if (character.has_player && character.player < DRIFT_MAX_PLAYERS) {
            obey_player(physics, entity, body, &character);
        }
        drift_character_crouch(physics->world, body, character.crouch);
        drift_character_move(physics->world, body,
                             drift_vec3_add(character.move, character.travel));
        if (drift_vec3_dot(character.travel, character.travel) > 0) {
            *(drift_vec3 *)PUBLISH(entities, entity, travel) = (drift_vec3){0};
        }
    }
}

// About its up, from the way that it faces to `way`.
static float angle_to(drift_quat rotation, drift_vec3 up, drift_vec3 way)
{
    const drift_vec3 facing = drift_quat_rotate(rotation, drift_vec3_make(0, 0, -1));
    return (float)drift_atan2(drift_vec3_dot(drift_vec3_cross(facing, way), up),
                              drift_vec3_dot(facing, way));
}

// It leans as its up has, turns with its ground, and then toward the way that it goes.
static drift_quat turned(const drift_game *game, drift_entity entity, drift_quat rotation,
                         drift_quat axes, float carried)
{
    drift_character_component character;
    drift_entity_get(game->entities, entity, &drift_character_component_schema, &character);
    const drift_vec3 up = drift_quat_rotate(axes, drift_vec3_make(0, 1, 0));
    if (drift_quat_differs(axes, character.axes)) {
        const drift_vec3 own_up = drift_quat_rotate(rotation, drift_vec3_make(0, 1, 0));
        rotation =
            drift_quat_normalize(drift_quat_multiply(drift_quat_between(own_up, up), rotation));
    }
    drift_vec3 way = drift_vec3_add_scaled(character.move, up, -drift_vec3_dot(character.move, up));
    float most = character.turn_speed / (float)game->desc.settings.tick_rate;
    bool faces = false;
    const float heading =
        character.has_player ? heading_of(game, entity, character.player, &faces) : 0;
    if (faces) {
        way = drift_quat_rotate(drift_quat_multiply(axes, drift_quat_yaw_pitch(heading, 0)),
                                drift_vec3_make(0, 0, -1));
        most = 2 * DRIFT_PIF;
    }
    const bool steers = drift_vec3_length(way) > SLOWEST_TURNING_SPEED && most > 0;
    const float angle = steers ? drift_clamp(angle_to(rotation, up, way), -most, most) : carried;
    return angle == 0 ? rotation
                      : drift_quat_normalize(
                            drift_quat_multiply(drift_quat_axis_angle(up, angle), rotation));
}

static void publish(drift_game_physics *physics, drift_entity entity, drift_body body)
{
    drift_entities *entities = physics->game->entities;
    const drift_character_status status = drift_character_get_status(physics->world, body);
    const drift_quat axes = drift_body_rotation(physics->world, body);
    drift_transform transform;
    drift_entity_get(entities, entity, &drift_transform_schema, &transform);
    drift_physics_publish_pose(
        physics, entity, drift_body_position(physics->world, body),
        turned(physics->game, entity, transform.rotation, axes, status.turned));
    *(bool *)PUBLISH(entities, entity, grounded) = status.grounded;
    *(bool *)PUBLISH(entities, entity, sliding) = status.sliding;
    *(bool *)PUBLISH(entities, entity, swimming) = status.swimming;
    *(bool *)PUBLISH(entities, entity, crouched) = status.crouched;
    drift_physics_publish_motion(physics, entity, status.velocity, (drift_vec3){0});
    *(drift_quat *)PUBLISH(entities, entity, axes) = axes;
    *(drift_entity *)PUBLISH(entities, entity, support) =
        drift_physics_entity_of(physics, status.ground);
}

void drift_characters_publish(drift_game_physics *physics)
{
    drift_entities *entities = physics->game->entities;
    const uint32_t count = drift_component_count(entities, &drift_character_component_schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_entity entity =
            drift_component_owner(entities, &drift_character_component_schema, row);
        const drift_body body = drift_physics_body_of(physics, entity);
        if (body.generation) {
            publish(physics, entity, body);
        }
    }
}
