// From players' actions to characters' steps, and back to their components.
#include "game/camera/camera.h"
#include "game/physics/physics.h"
#include "sim/entities/watch.h"

#define SLOWEST_TURNING_SPEED 0.01f

#define PUBLISH(entities, entity, member)                                                          \
    drift_entity_publish(entities, entity, &drift_character_component_schema,                      \
                         offsetof(drift_character_component, member))

static drift_vec3 wanted_by_player(const drift_game *game, drift_entity entity,
                                   const drift_character_component *character)
{
    const drift_vec2 stick = drift_action_value(game, character->player, DRIFT_ACTION_MOVE);
    drift_vec3 move = {drift_clamp(stick.x, -1, 1), 0, 0 - drift_clamp(stick.y, -1, 1)};
    move = drift_vec3_scale(move, character->speed / drift_max(drift_vec3_length(move), 1));
    drift_camera_component camera;
    if (drift_camera_following(game, entity, &camera)) {
        const float heading = drift_action_value(game, character->player, DRIFT_ACTION_HEADING).x;
        move = drift_quat_rotate(drift_quat_yaw_pitch(camera.yaw + heading, 0), move);
    }
    return move;
}

void drift_characters_drive(drift_game_physics *physics)
{
    const drift_game *game = physics->game;
    const uint32_t count = drift_component_count(game->entities, &drift_character_component_schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_entity entity =
            drift_component_owner(game->entities, &drift_character_component_schema, row);
        const drift_body body = drift_physics_body_of(physics, entity);
        drift_character_component character;
        drift_entity_get(game->entities, entity, &drift_character_component_schema, &character);
        if (character.has_player) {
            character.move = wanted_by_player(game, entity, &character);
            *(drift_vec3 *)PUBLISH(game->entities, entity, move) = character.move;
        }
        if (character.has_player &&
            drift_action_pressed(game, character.player, DRIFT_ACTION_JUMP)) {
            drift_character_jump(physics->world, body);
        }
        drift_character_move(physics->world, body,
                             drift_vec3_add(character.move, character.travel));
        if (drift_vec3_dot(character.travel, character.travel) > 0) {
            *(drift_vec3 *)PUBLISH(game->entities, entity, travel) = (drift_vec3){0};
        }
    }
}

static drift_quat turned_toward(drift_quat rotation, drift_vec3 way, float most)
{
    const drift_vec3 facing = drift_quat_rotate(rotation, drift_vec3_make(0, 0, -1));
    const float across = facing.z * way.x - facing.x * way.z;
    const float gap = (float)drift_atan2(across, facing.x * way.x + facing.z * way.z);
    const drift_quat turn =
        drift_quat_axis_angle(drift_vec3_make(0, 1, 0), drift_clamp(gap, -most, most));
    return drift_quat_normalize(drift_quat_multiply(turn, rotation));
}

void drift_characters_publish(drift_game_physics *physics)
{
    drift_entities *entities = physics->game->entities;
    const uint32_t count = drift_component_count(entities, &drift_character_component_schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_entity entity =
            drift_component_owner(entities, &drift_character_component_schema, row);
        const drift_character_status status =
            drift_character_get_status(physics->world, drift_physics_body_of(physics, entity));
        *(bool *)PUBLISH(entities, entity, grounded) = status.grounded;
        *(drift_vec3 *)PUBLISH(entities, entity, velocity) = status.velocity;

        drift_character_component character;
        drift_entity_get(entities, entity, &drift_character_component_schema, &character);
        const bool walking =
            fabsf(character.move.x) + fabsf(character.move.z) > SLOWEST_TURNING_SPEED;
        drift_quat *rotation = drift_entity_publish(entities, entity, &drift_transform_schema,
                                                    offsetof(drift_transform, rotation));
        if (walking && rotation && character.turn_speed > 0) {
            *rotation =
                turned_toward(*rotation, character.move,
                              character.turn_speed / (float)physics->game->desc.settings.tick_rate);
        }
    }
}
