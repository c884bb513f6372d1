#include "game/camera/camera.h"

#include "game/fields.h"
#include "game/game.h"

#define BOOM_RADIUS 0.25f
#define BOOM_RECOVERY_RATE 4.0 // a second
#define FRAMING_FOV 35.0f

#define FIELD(member, kind) DRIFT_FIELD(drift_camera_component, member, kind)
static const drift_field fields[] = {
    {FIELD(target, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .given = "has_target",
     .help = "The point it looks at; without one, it looks down its transform's -Z"},
    {FIELD(has_target, BOOL)},
    {FIELD(fov, F32), .initial = {60}, DRIFT_RANGE(1, 179), .unit = "degrees",
     .help = "The angle from the top of the picture to the bottom"},
    {FIELD(follow, ENTITY), .help = "What it circles, turned by the mouse or the right stick"},
    {FIELD(distance, F32), .initial = {5}, DRIFT_RANGE(0, 10000), .unit = "m",
     .help = "How far behind it follows; a wall brings it nearer"},
    {FIELD(height, F32), .initial = {1.5}, DRIFT_RANGE(-10000, 10000), .unit = "m",
     .help = "How far above the followed entity is the point it circles"},
    {FIELD(yaw, F32), DRIFT_RANGE(-1000, 1000), .unit = "rad",
     .help = "The way it first faces when following: 0 is -Z, and more turns toward +X"},
    {FIELD(pitch, F32), .initial = {-0.3}, DRIFT_RANGE(-1.45, 1.45), .unit = "rad",
     .help = "How far up it first looks when following"},
};
DRIFT_DEFINE_SCHEMA(
    "camera", drift_camera_component, fields,
    "The first camera is the one seen through. With none, the whole scene is framed.")

drift_camera_component drift_first_camera(const drift_game *game)
{
    const drift_entity entity =
        drift_component_owner(game->entities, &drift_camera_component_schema, 0);
    drift_camera_component camera;
    drift_entity_get(game->entities, entity, &drift_camera_component_schema, &camera);
    return camera;
}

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

// It comes in at once, so that it is never behind a wall, and goes out again gently.
static float boom_share(drift_game *game, drift_dvec3 pivot, drift_vec3 reach, float seconds)
{
    float clear = 1;
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->clearance) {
            clear =
                drift_min(clear, each->module->clearance(each->data, pivot, reach, BOOM_RADIUS));
        }
    }
    const float eased =
        drift_lerp(clear, game->boom, (float)drift_exp(-BOOM_RECOVERY_RATE * seconds));
    game->boom = drift_min(clear, eased);
    return game->boom;
}

static void follow(drift_game *game, const drift_camera_component *camera,
                   const drift_game_frame *frame, drift_camera_turn look, drift_view *view)
{
    const drift_transform subject = drift_game_shown_transform(game, camera->follow, frame->blend);
    const drift_dvec3 pivot =
        drift_dvec3_offset(subject.position, drift_vec3_make(0, camera->height, 0));
    const float pitch =
        drift_clamp(camera->pitch + look.pitch, -DRIFT_STEEPEST_PITCH, DRIFT_STEEPEST_PITCH);
    view->rotation = drift_quat_yaw_pitch(camera->yaw + look.heading, pitch);
    const drift_vec3 reach =
        drift_quat_rotate(view->rotation, drift_vec3_make(0, 0, camera->distance));
    view->position = drift_dvec3_offset(
        pivot, drift_vec3_scale(reach, boom_share(game, pivot, reach, frame->seconds)));
}

drift_view drift_game_view(drift_game *game, const drift_game_frame *frame, drift_camera_turn look)
{
    drift_view view = drift_view_defaults();
    const drift_entity entity =
        drift_component_owner(game->entities, &drift_camera_component_schema, 0);
    drift_camera_component camera;
    if (!drift_entity_get(game->entities, entity, &drift_camera_component_schema, &camera)) {
        const float aspect =
            (float)drift_max_u32(frame->width, 1) / (float)drift_max_u32(frame->height, 1);
        // Once, or the view would chase whatever falls off the edge.
        if (drift_bounds_is_empty(game->framed)) {
            game->framed = drift_game_bounds(game);
        }
        return drift_view_from_model(game, &view)
                   ? view
                   : drift_view_framing(game->framed, FRAMING_FOV, aspect);
    }
    view.fov = camera.fov;
    if (drift_entity_alive(game->entities, camera.follow)) {
        follow(game, &camera, frame, look, &view);
        return view;
    }
    const drift_transform place = drift_game_shown_transform(game, entity, frame->blend);
    view.position = place.position;
    view.rotation = camera.has_target
                        ? drift_quat_look(drift_dvec3_difference(camera.target, place.position),
                                          drift_vec3_make(0, 1, 0))
                        : place.rotation;
    return view;
}
