// A camera that takes its lens, and perhaps its place, from a `camera_matrices` component.
#include "game/game.h"

#include <string.h>

// An empty list leaves the matrix as it is.
static bool read_matrix(const drift_game *game, drift_list list, const char *name,
                        drift_mat4 *matrix, drift_error *error)
{
    uint32_t count;
    const float *numbers = drift_list_read(game->entities, list, sizeof(*numbers), &count);
    if (count == DRIFT_COUNT(matrix->m)) {
        memcpy(matrix->m, numbers, sizeof(matrix->m));
        return true;
    }
    return count == 0 || drift_fail(error, DRIFT_ERROR_ARGUMENT,
                                    "camera_matrices.%s has %u numbers, but needs 16", name, count);
}

bool drift_camera_adopt_matrices(const drift_game *game, drift_entity camera, drift_view *view,
                                 drift_error *error)
{
    drift_camera_matrices_component given;
    drift_entity_get(game->entities, camera, &drift_camera_matrices_component_schema, &given);
    if (!given.projection.id) {
        return !given.view.id || drift_fail(error, DRIFT_ERROR_ARGUMENT,
                                            "camera_matrices has a view, but no projection");
    }
    drift_mat4 eye_from_world = drift_mat4_identity();
    drift_mat4 clip_from_eye = drift_mat4_identity();
    const drift_view own = *view;
    if (!read_matrix(game, given.view, "view", &eye_from_world, error) ||
        !read_matrix(game, given.projection, "projection", &clip_from_eye, error) ||
        !drift_view_adopt(view, &eye_from_world, &clip_from_eye, given.depth_from_minus_one,
                          error)) {
        return false;
    }
    if (!given.view.id) {
        // An orthographic eye may have stepped back.
        view->position = drift_dvec3_offset(
            own.position, drift_quat_rotate(own.rotation, drift_vec3_from(view->position)));
        view->rotation = own.rotation;
    }
    return true;
}
