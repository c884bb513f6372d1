// Views for a game that has no camera of its own.
#include "game/camera/camera.h"
#include "game/drawing/drawing.h"

#define MARGIN 1.08f
// A side this much shorter than the longest makes a thing flat.
#define FLAT 0.2f
// And one this much lower than it is wide is seen best from above.
#define LOW 0.7f

static drift_quat best_side(drift_vec3 size)
{
    const float longest = drift_max(size.x, drift_max(size.y, size.z));
    if (size.z < FLAT * longest && size.z <= size.y) {
        return drift_quat_yaw_pitch(0, size.z < FLAT * size.y ? 0 : -0.2f);
    }
    if (size.y < LOW * drift_min(size.x, size.z)) {
        return drift_quat_yaw_pitch(-0.45f, -0.65f);
    }
    return drift_quat_yaw_pitch(size.x < FLAT * longest ? -1.0f : -0.4f, -0.26f);
}

drift_view drift_view_framing(drift_bounds bounds, float fov, float aspect)
{
    if (drift_bounds_is_empty(bounds)) {
        bounds = drift_bounds_make(drift_vec3_splat(-1), drift_vec3_splat(1));
    }
    const drift_vec3 size = drift_bounds_size(bounds);
    drift_view view = drift_view_defaults();
    view.fov = fov;
    view.rotation = best_side(size);

    // Far enough back for each corner.
    const float half_height = (float)drift_tan(drift_radians(fov) / 2) / MARGIN;
    float distance = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const drift_vec3 side = {corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f,
                                 corner & 4 ? 0.5f : -0.5f};
        const drift_vec3 seen =
            drift_quat_rotate(drift_quat_inverse(view.rotation), drift_vec3_multiply(size, side));
        distance = drift_max(distance, seen.z + drift_max(fabsf(seen.x) / aspect, fabsf(seen.y)) /
                                                    half_height);
    }
    distance = distance > 0 ? distance : 1;
    view.position =
        drift_dvec3_offset(drift_dvec3_from(drift_bounds_center(bounds)),
                           drift_quat_rotate(view.rotation, drift_vec3_make(0, 0, distance)));
    view.near_distance = drift_min(view.near_distance, distance / 100);
    return view;
}

static bool first_camera(drift_game *game, const drift_shown_mesh *shown, drift_view *view)
{
    const drift_model *model = game->models.items[shown->model].model;
    const drift_model_node *first = NULL;
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        if (node->in_scene && node->camera < (first ? first->camera : DRIFT_NONE)) {
            first = node;
        }
    }
    if (!first) {
        return false;
    }
    const drift_model_camera *camera = &model->cameras[first->camera];
    const drift_model_pose *pose = drift_pose_of(game, shown, 1);
    const drift_affine own =
        pose ? drift_affine_from_joint_matrix(&pose->nodes[first - model->nodes]) : first->world;
    const drift_affine world = drift_affine_multiply(&shown->transform, &own);
    view->position = world.origin;
    view->rotation = drift_quat_look(drift_vec3_negate(world.basis.z), world.basis.y);
    view->fov = drift_min(camera->fov, 179);
    view->height = camera->height > 0 ? camera->height : view->height;
    view->near_distance = drift_max(camera->near_distance, 1e-6f);
    view->far_distance = camera->far_distance > view->near_distance ? camera->far_distance : 0;
    return true;
}

bool drift_view_from_model(drift_game *game, drift_view *view)
{
    const uint32_t count = drift_component_count(game->entities, &drift_mesh_component_schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_shown_mesh shown = drift_show_mesh(game, row, 1);
        if (shown.model != DRIFT_NONE && first_camera(game, &shown, view)) {
            return true;
        }
    }
    return false;
}

bool drift_game_has_camera(drift_game *game)
{
    drift_view view = drift_view_defaults();
    return drift_main_camera(game).generation || drift_view_from_model(game, &view);
}
