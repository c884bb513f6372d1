// Which cameras are on the screen, and in what order.
#include "game/game.h"

typedef struct candidate {
    drift_entity entity;
    bool plain;     // it has no viewport
    bool on_screen; // by its viewport
    bool covers;    // the whole of that, so that nothing under it shows
    int64_t rank;   // the higher is drawn later
} candidate;

static uint32_t count_cameras(const drift_game *game)
{
    return drift_component_count(game->entities, &drift_camera_component_schema);
}

static candidate candidate_at(const drift_game *game, uint32_t row)
{
    const drift_entity entity =
        drift_component_owner(game->entities, &drift_camera_component_schema, row);
    drift_viewport_component port;
    if (!drift_entity_get(game->entities, entity, &drift_viewport_component_schema, &port)) {
        return (candidate){.entity = entity, .plain = true, .rank = INT64_MIN};
    }
    const bool on_screen = port.shown && !port.texture.id;
    const bool whole = port.corner.x <= 0 && port.corner.x + port.size.x >= 1 &&
                       port.corner.y <= 0 && port.corner.y + port.size.y >= 1;
    return (candidate){.entity = entity,
                       .on_screen = on_screen,
                       .covers = on_screen && whole && !port.see_through,
                       .rank = (int64_t)port.order * INT32_MAX + row};
}

static drift_entity lowest_above(const drift_game *game, int64_t rank)
{
    candidate lowest = {.rank = INT64_MAX};
    for (uint32_t row = 0; row < count_cameras(game); ++row) {
        const candidate each = candidate_at(game, row);
        lowest = each.on_screen && each.rank > rank && each.rank < lowest.rank ? each : lowest;
    }
    return lowest.entity;
}

drift_entity drift_main_camera(const drift_game *game)
{
    candidate best = {.rank = INT64_MIN};
    for (uint32_t row = 0; row < count_cameras(game); ++row) {
        const candidate each = candidate_at(game, row);
        if ((each.covers && each.rank > best.rank) || (each.plain && !best.entity.generation)) {
            best = each;
        }
    }
    return best.entity.generation ? best.entity : lowest_above(game, INT64_MIN);
}

drift_camera_component drift_first_camera(const drift_game *game)
{
    return drift_camera_of(game, drift_main_camera(game));
}

drift_entity drift_next_camera(const drift_game *game, drift_entity camera)
{
    for (uint32_t row = 0; row < count_cameras(game); ++row) {
        const candidate each = candidate_at(game, row);
        if (drift_entity_equal(each.entity, camera)) {
            return lowest_above(game, each.rank);
        }
    }
    return (drift_entity){0};
}

static bool check_following(const drift_game *game, drift_entity entity, drift_error *error)
{
    const drift_camera_component camera = drift_camera_of(game, entity);
    if (camera.has_up && drift_vec3_length(drift_vec3_normalize(camera.up)) == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "camera.up has no direction");
    }
    return camera.min_pitch <= camera.max_pitch ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "camera.min_pitch is %g, above max_pitch, %g",
                      camera.min_pitch, camera.max_pitch);
}

bool drift_check_camera(const drift_game *game, drift_entity entity, drift_error *error)
{
    const drift_entities *entities = game->entities;
    static const drift_schema *const beside[] = {&drift_projection_component_schema,
                                                 &drift_viewport_component_schema,
                                                 &drift_camera_matrices_component_schema};
    if (!drift_entity_has(entities, entity, &drift_camera_component_schema)) {
        uint32_t i = 0;
        while (i < DRIFT_COUNT(beside) && !drift_entity_has(entities, entity, beside[i])) {
            ++i;
        }
        return i == DRIFT_COUNT(beside) ||
               drift_fail(error, DRIFT_ERROR_ARGUMENT, "a `%s` needs a `camera` beside it",
                          beside[i]->name);
    }
    drift_view view = drift_view_defaults();
    if (!check_following(game, entity, error) ||
        !drift_camera_adopt_matrices(game, entity, &view, error)) {
        return false;
    }
    drift_projection_component projection;
    drift_entity_get(entities, entity, &drift_projection_component_schema, &projection);
    return projection.far_distance == 0 || projection.far_distance > projection.near_distance ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "projection.far_distance is %g, but must be 0 or beyond near_distance, %g",
                      projection.far_distance, projection.near_distance);
}
