// A camera that circles what it follows, and what that means for the player's controls.
#include "game/camera/easing.h"
#include "game/game.h"

#define WORLD_UP drift_vec3_make(0, 1, 0)

static float present_height_of(const drift_character_component *character)
{
    return character->crouched
               ? drift_clamp(character->crouch_height, 2 * character->radius, character->height)
               : character->height;
}

// By way of the character's own axes, which have no seam where its up is straight down.
static drift_quat ground_of(const drift_character_component *character, drift_vec3 up)
{
    const drift_quat axes = drift_quat_normalize(character->axes);
    return drift_quat_multiply(drift_quat_between(drift_quat_rotate(axes, WORLD_UP), up), axes);
}

drift_camera_component drift_camera_of(const drift_game *game, drift_entity entity)
{
    drift_camera_component camera;
    drift_entity_get(game->entities, entity, &drift_camera_component_schema, &camera);
    if (game->cameras.director) {
        game->cameras.director->amend(game, entity, &camera);
    }
    return camera;
}

static bool follows(const drift_game *game, drift_entity camera, drift_entity entity)
{
    return drift_entity_equal(drift_camera_of(game, camera).follow, entity);
}

// Of those that follow it, the lowest on the screen; or else the first; or null.
static drift_entity camera_following(const drift_game *game, drift_entity entity)
{
    const drift_schema *schema = &drift_camera_component_schema;
    drift_entity camera = drift_main_camera(game);
    while (camera.generation && !follows(game, camera, entity)) {
        camera = drift_next_camera(game, camera);
    }
    const uint32_t count = drift_component_count(game->entities, schema);
    for (uint32_t row = 0; !camera.generation && row < count; ++row) {
        const drift_entity each = drift_component_owner(game->entities, schema, row);
        camera = follows(game, each, entity) ? each : camera;
    }
    return camera;
}

// Whose character it follows; DRIFT_NONE if nobody's.
static uint32_t player_of(const drift_game *game, drift_entity camera)
{
    drift_character_component character;
    drift_entity_get(game->entities, drift_camera_of(game, camera).follow,
                     &drift_character_component_schema, &character);
    return character.has_player ? character.player : DRIFT_NONE;
}

drift_entity drift_player_camera(const drift_game *game, uint32_t player)
{
    const drift_schema *schema = &drift_camera_component_schema;
    const drift_entity lowest = drift_main_camera(game);
    if (player == 0 && player_of(game, lowest) == DRIFT_NONE &&
        drift_camera_of(game, lowest).follow.generation) {
        return lowest;
    }
    for (uint32_t row = 0; row < drift_component_count(game->entities, schema); ++row) {
        const drift_entity each = drift_component_owner(game->entities, schema, row);
        if (player_of(game, each) == player) {
            return camera_following(game, drift_camera_of(game, each).follow);
        }
    }
    return (drift_entity){0};
}

bool drift_camera_heading(const drift_game *game, drift_entity entity, uint32_t player, float *yaw,
                          bool *faces_view)
{
    const drift_entity follower = camera_following(game, entity);
    const drift_camera_component camera = drift_camera_of(game, follower);
    const bool followed = follower.generation;
    *yaw = followed ? camera.yaw + drift_action_value(game, player, DRIFT_ACTION_HEADING).x : 0;
    *faces_view = followed && camera.faces_view;
    return followed;
}

float drift_camera_limit_pitch(const drift_camera_component *camera, float added)
{
    return drift_clamp(added, camera->min_pitch - camera->pitch, camera->max_pitch - camera->pitch);
}

bool drift_camera_focus(drift_game *game, float blend, drift_dvec3 *focus)
{
    const drift_entity followed = drift_first_camera(game).follow;
    if (!drift_entity_alive(game->entities, followed)) {
        return false;
    }
    *focus = drift_game_shown_transform(game, followed, blend).position;
    return drift_dvec3_finite(*focus);
}

drift_vec3 drift_camera_up(const drift_game *game, const drift_camera_component *camera,
                           drift_entity subject)
{
    drift_character_component character;
    drift_entity_get(game->entities, subject, &drift_character_component_schema, &character);
    const drift_vec3 up = drift_vec3_normalize(camera->has_up ? camera->up : character.up);
    return drift_vec3_dot(up, up) > 0 ? up : WORLD_UP;
}

static float clearance(void *user, drift_dvec3 start, drift_vec3 reach, float radius)
{
    const drift_game *game = user;
    float clear = 1;
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->clearance) {
            clear = drift_min(clear, each->module->clearance(each->data, start, reach, radius));
        }
    }
    return clear;
}

drift_obstruction drift_camera_obstruction(drift_game *game, float radius)
{
    return (drift_obstruction){radius > 0 ? clearance : NULL, game};
}

// A player turns the camera that follows their character, and the first turns the main one too.
static drift_camera_turn turn_of(const drift_game *game, drift_entity camera,
                                 const drift_character_component *character, float blend)
{
    if (character->has_player && character->player > 0 && character->player < DRIFT_MAX_PLAYERS) {
        const drift_actions *actions = drift_actions_current(game);
        const drift_vec2 now = actions[0].values[character->player][DRIFT_ACTION_HEADING];
        const drift_vec2 before = actions[1].values[character->player][DRIFT_ACTION_HEADING];
        const float turned = remainderf(now.x - before.x, 2 * DRIFT_PIF);
        return (drift_camera_turn){now.x - turned * (1 - blend),
                                   drift_lerp(before.y, now.y, blend)};
    }
    return character->has_player || drift_entity_equal(camera, drift_main_camera(game))
               ? game->cameras.look
               : (drift_camera_turn){0};
}

drift_camera_pose drift_camera_follow(drift_game *game, drift_camera_memory *memory,
                                      const drift_camera_component *camera,
                                      const drift_game_frame *frame)
{
    drift_character_component character;
    drift_entity_get(game->entities, camera->follow, &drift_character_component_schema, &character);
    const drift_vec3 up = drift_camera_up(game, camera, camera->follow);
    const float left = memory->settled ? drift_share_left(camera->smoothing, frame->seconds) : 0;
    memory->ground = drift_quat_blend(ground_of(&character, up), memory->ground, left);

    const drift_dvec3 feet =
        drift_game_shown_transform(game, camera->follow, frame->blend).position;
    const float stoop = character.height - present_height_of(&character);
    const float wanted =
        drift_max(camera->height - stoop, drift_min(camera->height, character.radius));
    memory->eye.settled &= memory->settled;
    const float height = drift_eye_level_follow(&memory->eye, feet, up, wanted, character.grounded,
                                                camera->smoothing, frame->seconds);

    const drift_camera_turn look = turn_of(game, memory->camera, &character, frame->blend);
    const drift_boom_arm arm = {
        drift_dvec3_offset(feet, drift_quat_rotate(memory->ground, drift_vec3_make(0, height, 0))),
        memory->ground,
        camera->yaw + look.heading,
        camera->pitch + drift_camera_limit_pitch(camera, look.pitch),
        camera->distance,
        camera->shoulder,
        camera->fov,
    };
    memory->boom = (drift_boom){camera->boom_radius, 0,
                                camera->retract,     camera->recover,
                                memory->boom.share,  memory->boom.settled && memory->settled};
    return drift_boom_orbit(&memory->boom, &arm, frame->seconds,
                            drift_camera_obstruction(game, camera->boom_radius));
}
