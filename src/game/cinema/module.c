#include "game/cinema/cinema.h"

static const drift_schema *const components[] = {DRIFT_CINEMA_COMPONENTS NULL};

static const drift_director director = {
    .amend = drift_first_person_amend,
    .holds_players = drift_cinematic_holds_players,
    .direct = drift_direct_view,
    .listed = drift_find_hidden_body,
    .finish = drift_give_views_their_bits,
    .visibility = drift_body_visibility,
};

static bool start(drift_game *game, void *data, drift_error *error)
{
    (void)data;
    (void)error;
    game->cameras.director = &director;
    return true;
}

static void stop(drift_game *game, void *data)
{
    drift_cinema *self = data;
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->directions);
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->shots);
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->lines);
}

static bool check_neighbors(const drift_entities *entities, drift_entity entity, drift_error *error)
{
    static const drift_schema *const beside[] = {
        &drift_first_person_component_schema, &drift_camera_rig_component_schema,
        &drift_camera_path_component_schema, &drift_camera_shake_schema};
    for (uint32_t i = 0; i < DRIFT_COUNT(beside); ++i) {
        if (drift_entity_has(entities, entity, beside[i]) &&
            !drift_entity_has(entities, entity, &drift_camera_component_schema)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a `%s` needs a `camera` beside it",
                              beside[i]->name);
        }
    }
    return true;
}

static bool load(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    (void)data;
    return check_neighbors(game->entities, entity, error) && drift_rig_check(game, entity, error) &&
           drift_check_timelines(game, entity, error);
}

static void tick(drift_game *game, void *data)
{
    (void)data;
    // The characters and vehicles have moved. A skip, and the game's own rules, see every action.
    game->players_held = false;
    drift_rigs_tick(game);
    drift_timelines_tick(game);
}

static bool draw(drift_game *game, void *data, drift_game_drawing *drawing, drift_error *error)
{
    (void)data;
    (void)error;
    drift_draw_captions(game, drawing->frame);
    return true;
}

const drift_module drift_cinema_module = {
    .components = components,
    .size = sizeof(drift_cinema),
    .start = start,
    .stop = stop,
    .load = load,
    .tick = tick,
    .draw = draw,
};
