// What each camera sees.
#include "game/game.h"

#define BOOM_RADIUS 0.25f
#define BOOM_RECOVERY_RATE 4.0 // a second
#define FRAMING_FOV 35.0f

bool drift_camera_following(const drift_game *game, drift_entity entity,
                            drift_camera_component *camera)
{
    const uint32_t count = drift_component_count(game->entities, &drift_camera_component_schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_entity owner =
            drift_component_owner(game->entities, &drift_camera_component_schema, row);
        drift_entity_get(game->entities, owner, &drift_camera_component_schema, camera);
        if (drift_entity_equal(camera->follow, entity)) {
            return true;
        }
    }
    return false;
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

static uint32_t shot_of(const drift_game *game, drift_entity camera)
{
    drift_viewport_component port;
    drift_entity_get(game->entities, camera, &drift_viewport_component_schema, &port);
    return port.shot;
}

drift_camera_memory *drift_camera_recall(drift_game *game, drift_entity camera)
{
    drift_cameras *cameras = &game->cameras;
    uint32_t spare = cameras->memories.count;
    for (uint32_t i = 0; i < cameras->memories.count; ++i) {
        drift_camera_memory *each = &cameras->memories.items[i];
        if (drift_entity_equal(each->camera, camera)) {
            return each;
        }
        spare = drift_entity_alive(game->entities, each->camera) ? spare : i;
    }
    if (spare == cameras->memories.count) {
        DRIFT_ARRAY_RESIZE(game->desc.allocator, &cameras->memories, spare + 1);
    }
    cameras->memories.items[spare] =
        (drift_camera_memory){.camera = camera, .boom = 1, .shot = shot_of(game, camera)};
    return &cameras->memories.items[spare];
}

// It comes in at once, so that it is never behind a wall, and goes out again gently.
static float move_boom(drift_game *game, float boom, drift_dvec3 pivot, drift_vec3 reach,
                       float seconds)
{
    float clear = 1;
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->clearance) {
            clear =
                drift_min(clear, each->module->clearance(each->data, pivot, reach, BOOM_RADIUS));
        }
    }
    return drift_min(clear,
                     drift_lerp(clear, boom, (float)drift_exp(-BOOM_RECOVERY_RATE * seconds)));
}

// A player turns the camera that follows their character, and the first turns the main one too.
static drift_camera_turn turn_of(const drift_game *game, drift_entity camera, drift_entity followed,
                                 float blend)
{
    drift_character_component character;
    drift_entity_get(game->entities, followed, &drift_character_component_schema, &character);
    if (character.has_player && character.player > 0 && character.player < DRIFT_MAX_PLAYERS) {
        const drift_actions *actions = drift_actions_current(game);
        const float now = actions[0].values[character.player][DRIFT_ACTION_HEADING].x;
        const float before = actions[1].values[character.player][DRIFT_ACTION_HEADING].x;
        return (drift_camera_turn){now - remainderf(now - before, 2 * DRIFT_PIF) * (1 - blend), 0};
    }
    return character.has_player || drift_entity_equal(camera, drift_main_camera(game))
               ? game->cameras.look
               : (drift_camera_turn){0};
}

static void follow(drift_game *game, drift_camera_memory *memory,
                   const drift_camera_component *camera, const drift_game_frame *frame,
                   drift_view *view)
{
    const drift_transform subject = drift_game_shown_transform(game, camera->follow, frame->blend);
    const drift_dvec3 pivot =
        drift_dvec3_offset(subject.position, drift_vec3_make(0, camera->height, 0));
    const drift_camera_turn look = turn_of(game, memory->camera, camera->follow, frame->blend);
    const float pitch =
        drift_clamp(camera->pitch + look.pitch, -DRIFT_STEEPEST_PITCH, DRIFT_STEEPEST_PITCH);
    view->rotation = drift_quat_yaw_pitch(camera->yaw + look.heading, pitch);
    const drift_vec3 reach =
        drift_quat_rotate(view->rotation, drift_vec3_make(0, 0, camera->distance));
    memory->boom = move_boom(game, memory->boom, pivot, reach, frame->seconds);
    view->position = drift_dvec3_offset(pivot, drift_vec3_scale(reach, memory->boom));
}

static void stand(const drift_transform *place, const drift_camera_component *camera,
                  drift_view *view)
{
    view->position = place->position;
    view->rotation = camera->has_target
                         ? drift_quat_look(drift_dvec3_difference(camera->target, place->position),
                                           drift_vec3_make(0, 1, 0))
                         : place->rotation;
}

// A write in play is checked field by field, so the far plane may have come before the near one.
static void shape(const drift_game *game, drift_entity camera, drift_view *view)
{
    drift_projection_component projection;
    drift_entity_get(game->entities, camera, &drift_projection_component_schema, &projection);
    view->fov = projection.orthographic ? 0 : view->fov;
    view->height = projection.height;
    view->near_distance = projection.near_distance;
    view->far_distance =
        projection.far_distance > projection.near_distance ? projection.far_distance : 0;
    view->shift = projection.shift;
    view->model_fov = projection.model_fov;
    view->visibility = projection.visibility;

    drift_viewport_component port;
    drift_entity_get(game->entities, camera, &drift_viewport_component_schema, &port);
    if (!port.texture.id) {
        view->corner = port.corner;
        view->size = port.size;
    }
    view->see_through = port.see_through;
}

// What has jumped is shown where it has landed, and not on its way there.
static void notice_cut(drift_game *game, drift_camera_memory *memory, drift_entity followed)
{
    const uint32_t shot = shot_of(game, memory->camera);
    if (shot == memory->shot) {
        return;
    }
    *memory = (drift_camera_memory){memory->camera, .boom = 1, .shot = shot, .cut = true};
    if (drift_entity_equal(memory->camera, drift_main_camera(game))) {
        drift_forget_transforms(game);
    } else {
        drift_forget_family_transforms(game, memory->camera);
        drift_forget_family_transforms(game, followed);
    }
}

static void adopt(const drift_game *game, drift_camera_memory *memory, drift_view *view)
{
    drift_error cause;
    const bool refused = !drift_camera_adopt_matrices(game, memory->camera, view, &cause);
    if (refused && !memory->refused) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                     "camera %u \"%s\" goes without its matrices: %s", memory->camera.slot,
                     drift_entity_name(game->entities, memory->camera), cause.message);
    }
    memory->refused = refused;
}

drift_view drift_camera_view(drift_game *game, drift_entity camera, const drift_game_frame *frame)
{
    drift_camera_component given;
    drift_entity_get(game->entities, camera, &drift_camera_component_schema, &given);
    drift_camera_memory *memory = drift_camera_recall(game, camera);
    notice_cut(game, memory, given.follow);
    drift_view view = drift_view_defaults();
    view.fov = given.fov;
    view.lens = drift_lens_of(game, camera);
    shape(game, camera, &view);
    if (drift_entity_alive(game->entities, given.follow)) {
        follow(game, memory, &given, frame, &view);
    } else {
        const drift_transform place = drift_game_shown_transform(game, camera, frame->blend);
        stand(&place, &given, &view);
    }
    adopt(game, memory, &view);
    return view;
}

drift_view drift_game_view(drift_game *game, const drift_game_frame *frame, drift_camera_turn look)
{
    game->cameras.look = look;
    const drift_entity camera = drift_main_camera(game);
    if (camera.generation) {
        return drift_camera_view(game, camera, frame);
    }
    // Once, or the view would chase whatever falls off the edge.
    if (drift_bounds_is_empty(game->framed)) {
        game->framed = drift_game_bounds(game);
    }
    drift_view view = drift_view_defaults();
    if (!drift_view_from_model(game, &view)) {
        const float aspect =
            (float)drift_max_u32(frame->width, 1) / (float)drift_max_u32(frame->height, 1);
        view = drift_view_framing(game->framed, FRAMING_FOV, aspect);
    }
    view.lens = drift_lens_of(game, camera);
    return view;
}
