// Where a game is seen from.
#ifndef DRIFT_GAME_CAMERA_H
#define DRIFT_GAME_CAMERA_H

#include "drift/game.h"

#define DRIFT_STEEPEST_PITCH 1.45f

// The defaults if there is none.
drift_camera_component drift_first_camera(const drift_game *game);
// Fills `camera` with the first that follows the entity, if any does.
bool drift_camera_following(const drift_game *game, drift_entity entity,
                            drift_camera_component *camera);

// Where the entity that the first camera follows is shown, if it follows one.
bool drift_camera_focus(drift_game *game, float blend, drift_dvec3 *focus);

// Looks at the whole box from its best side. An empty one gives a view of the origin.
drift_view drift_view_framing(drift_bounds bounds, float fov, float aspect);
// Its own, or a model's.
bool drift_game_has_camera(drift_game *game);
// The first camera of a model that the game shows, if there is one.
bool drift_view_from_model(drift_game *game, drift_view *view);

#endif
