// What each camera sees.
#include "game/game.h"

#define FRAMING_FOV 35.0f

bool drift_players_are_held(const drift_game *game)
{
    return game->cameras.director && game->cameras.director->holds_players(game);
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
        if (each->of_ears != cameras->hearing) {
            continue;
        }
        if (drift_entity_equal(each->camera, camera)) {
            return each;
        }
        spare = drift_entity_alive(game->entities, each->camera) ? spare : i;
    }
    if (spare == cameras->memories.count) {
        DRIFT_ARRAY_RESIZE(game->desc.allocator, &cameras->memories, spare + 1);
    }
    cameras->memories.items[spare] = (drift_camera_memory){
        .camera = camera, .shot = shot_of(game, camera), .of_ears = cameras->hearing};
    return &cameras->memories.items[spare];
}

static void stand(const drift_transform *place, const drift_camera_component *camera,
                  drift_view *view)
{
    view->position = place->position;
    view->rotation = camera->has_target
                         ? drift_quat_look(drift_dvec3_difference(camera->target, place->position),
                                           camera->has_up ? camera->up : drift_vec3_make(0, 1, 0))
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

void drift_cameras_unsettle_ears(drift_game *game)
{
    for (uint32_t i = 0; i < game->cameras.memories.count; ++i) {
        drift_camera_memory *each = &game->cameras.memories.items[i];
        each->settled &= !each->of_ears;
        each->cut |= each->of_ears;
    }
}

void drift_camera_land(drift_game *game, drift_entity camera, drift_entity subject)
{
    drift_camera_memory *memory = drift_camera_recall(game, camera);
    memory->cut = true;
    memory->settled = false;
    drift_cameras_unsettle_ears(game);
    if (game->cameras.hearing) {
        return;
    }
    drift_forget_family_transforms(game, camera);
    drift_forget_family_transforms(game, subject);
}

// What has jumped is shown where it has landed, and not on its way there.
static void notice_cut(drift_game *game, drift_camera_memory *memory, drift_entity followed)
{
    const uint32_t shot = shot_of(game, memory->camera);
    if (shot == memory->shot) {
        return;
    }
    memory->shot = shot;
    drift_camera_land(game, memory->camera, followed);
    if (!memory->of_ears && drift_entity_equal(memory->camera, drift_main_camera(game))) {
        drift_forget_transforms(game);
    }
}

// Nothing eases from a picture that was not drawn, or was of another time or scene.
static drift_camera_memory *recall_for_picture(drift_game *game, drift_entity camera)
{
    drift_camera_memory *memory = drift_camera_recall(game, camera);
    const uint64_t tick = drift_game_ticks(game);
    const bool follows_on =
        memory->of_ears || (game->drawn && memory->view_cuts == game->view_cuts);
    memory->settled &= follows_on && tick - memory->tick <= game->desc.settings.tick_rate / 2 + 1;
    memory->tick = tick;
    memory->view_cuts = game->view_cuts;
    return memory;
}

static void direct(drift_game *game, drift_camera_memory *memory, float blend, drift_view *view)
{
    if (game->cameras.director) {
        game->cameras.director->direct(game, memory, blend, view);
    }
    memory->settled = true;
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
    const drift_camera_component given = drift_camera_of(game, camera);
    drift_camera_memory *memory = recall_for_picture(game, camera);
    notice_cut(game, memory, given.follow);
    drift_view view = drift_view_defaults();
    view.fov = given.fov;
    view.lens = drift_lens_of(game, camera);
    shape(game, camera, &view);
    if (drift_entity_alive(game->entities, given.follow)) {
        const drift_camera_pose pose = drift_camera_follow(game, memory, &given, frame);
        view.position = pose.position;
        view.rotation = pose.rotation;
    } else {
        const drift_transform place = drift_game_shown_transform(game, camera, frame->blend);
        stand(&place, &given, &view);
    }
    direct(game, memory, frame->blend, &view);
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
    drift_camera_memory *memory = recall_for_picture(game, camera);
    direct(game, memory, frame->blend, &view);
    view.cut |= memory->cut;
    memory->cut = false;
    return view;
}

drift_view drift_game_heard_view(drift_game *game, const drift_game_frame *frame,
                                 drift_camera_turn look)
{
    drift_cameras *cameras = &game->cameras;
    const drift_bounds framed = game->framed;
    const drift_camera_turn seen_look = cameras->look;
    game->framed = cameras->heard;
    cameras->hearing = true;
    drift_view view = drift_game_view(game, frame, look);
    drift_camera_memory *memory = drift_camera_recall(game, drift_main_camera(game));
    view.cut |= memory->cut;
    memory->cut = false;
    cameras->hearing = false;
    cameras->heard = game->framed;
    cameras->look = seen_look;
    game->framed = framed;
    return view;
}
