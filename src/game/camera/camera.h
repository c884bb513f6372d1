// Where a game is seen from.
#ifndef DRIFT_GAME_CAMERA_H
#define DRIFT_GAME_CAMERA_H

#include "drift/game.h"

#define DRIFT_STEEPEST_PITCH 1.45f

// Fills `camera` with the first that follows the entity, if any does.
bool drift_camera_following(const drift_game *game, drift_entity entity,
                            drift_camera_component *camera);

// Looks at the whole box from its best side. An empty one gives a view of the origin.
drift_view drift_view_framing(drift_bounds bounds, float fov, float aspect);
// The first camera of a model that the game shows, if there is one.
bool drift_view_from_model(drift_game *game, drift_view *view);

#endif
