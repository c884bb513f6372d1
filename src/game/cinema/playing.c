// The clocks of cinematics, paths and shakes.
#include "game/cinema/cinema.h"
#include "game/cinema/ranges.h"

const drift_time_curve *drift_curves_of(const drift_game *game, drift_entity entity,
                                        uint32_t *count)
{
    drift_time_curves_component given;
    drift_entity_get(game->entities, entity, &drift_time_curves_component_schema, &given);
    return drift_list_read(game->entities, given.curves, sizeof(drift_time_curve), count);
}

double drift_game_retime(const drift_game *game, drift_entity entity, double time)
{
    uint32_t count;
    const drift_time_curve *curves = drift_curves_of(game, entity, &count);
    return drift_time_curves_apply(curves, count, time);
}

drift_camera_path drift_path_of(const drift_game *game, const drift_camera_path_component *path)
{
    drift_camera_path read = {.period = path->period};
    read.keys = drift_list_read(game->entities, path->keys, sizeof(*read.keys), &read.key_count);
    return read;
}

drift_cinematic drift_cinematic_read(const drift_game *game, drift_entity entity,
                                     drift_cinematic_component *given)
{
    const drift_entities *entities = game->entities;
    drift_cinema *self = drift_cinema_of(game);
    drift_entity_get(entities, entity, &drift_cinematic_component_schema, given);
    drift_cinematic read = {.duration = given->duration};
    const drift_cinematic_shot_item *shots =
        drift_list_read(entities, given->shots, sizeof(*shots), &read.shot_count);
    DRIFT_ARRAY_RESIZE(game->desc.allocator, &self->shots, read.shot_count);
    for (uint32_t i = 0; i < read.shot_count; ++i) {
        drift_cinematic_shot *shot = &self->shots.items[i];
        *shot = (drift_cinematic_shot){shots[i].start, shots[i].eye, shots[i].target, shots[i].fov,
                                       .ease = shots[i].ease};
        shot->keys =
            drift_list_read(entities, shots[i].keys, sizeof(*shot->keys), &shot->key_count);
    }
    const drift_cinematic_line_item *lines =
        drift_list_read(entities, given->lines, sizeof(*lines), &read.line_count);
    DRIFT_ARRAY_RESIZE(game->desc.allocator, &self->lines, read.line_count);
    for (uint32_t i = 0; i < read.line_count; ++i) {
        self->lines.items[i] = (drift_cinematic_line){lines[i].start, lines[i].end,
                                                      drift_text_read(entities, lines[i].text)};
    }
    read.shots = self->shots.items;
    read.lines = self->lines.items;
    read.curves = drift_curves_of(game, entity, &read.curve_count);
    return read;
}

static uint32_t skip_action_of(const drift_game *game, const drift_cinematic_component *given)
{
    return given->skip_action.id
               ? drift_game_find_action(game, drift_text_read(game->entities, given->skip_action))
               : DRIFT_ACTION_JUMP;
}

static bool check_cinematic(const drift_game *game, drift_entity entity, drift_error *error)
{
    drift_cinematic_component given;
    const drift_cinematic cinematic = drift_cinematic_read(game, entity, &given);
    drift_error cause;
    if (!drift_cinematic_check(&cinematic, &cause)) {
        return drift_fail(error, cause.code, "cinematic.%s", cause.message);
    }
    return skip_action_of(game, &given) != DRIFT_NONE ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "cinematic.skip_action is \"%s\", but the game has no such action",
                      drift_text_read(game->entities, given.skip_action));
}

bool drift_check_timelines(const drift_game *game, drift_entity entity, drift_error *error)
{
    drift_error cause;
    uint32_t count;
    const drift_time_curve *curves = drift_curves_of(game, entity, &count);
    if (!drift_time_curves_check(curves, count, &cause)) {
        return drift_fail(error, cause.code, "time_curves.%s", cause.message);
    }
    drift_camera_path_component given;
    if (drift_entity_get(game->entities, entity, &drift_camera_path_component_schema, &given)) {
        const drift_camera_path path = drift_path_of(game, &given);
        if (!drift_camera_path_check(&path, &cause)) {
            return drift_fail(error, cause.code, "camera_path.%s", cause.message);
        }
    }
    return !drift_entity_has(game->entities, entity, &drift_cinematic_component_schema) ||
           check_cinematic(game, entity, error);
}

static bool is_under_way(const drift_cinematic_component *given)
{
    return given->status == DRIFT_CINEMATIC_STARTED || given->status == DRIFT_CINEMATIC_RUNNING;
}

// One that has been to its end starts again.
static double time_of(const drift_cinematic_component *given)
{
    return is_under_way(given) || given->time < given->duration ? given->time : 0;
}

double drift_cinematic_shown_time(const drift_game *game, const drift_cinematic_component *given,
                                  float blend)
{
    return time_of(given) - (is_under_way(given) ? drift_picture_lag(game, blend) : 0);
}

static bool is_skipped(drift_game *game, const drift_cinematic_component *given)
{
    const uint32_t action = given->skippable ? skip_action_of(game, given) : DRIFT_NONE;
    bool pressed = false;
    for (uint32_t player = 0; action != DRIFT_NONE && player < DRIFT_MAX_PLAYERS; ++player) {
        pressed |= drift_action_consume(game, player, action);
    }
    return pressed || !given->playing;
}

static void end(drift_cinematic_component *given, drift_cinematic_status status)
{
    given->playing = false;
    given->time = given->duration;
    given->status = status;
}

// A write in play is checked field by field, and not as a whole.
static bool may_start(const drift_game *game, drift_entity entity)
{
    drift_error cause;
    const bool sound = check_cinematic(game, entity, &cause);
    if (!sound && !game->silent) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "entity %u \"%s\" cannot play: %s",
                     entity.slot, drift_entity_name(game->entities, entity), cause.message);
    }
    return sound;
}

static void tick_cinematic(drift_game *game, drift_entity entity)
{
    drift_cinematic_component given;
    drift_entity_get(game->entities, entity, &drift_cinematic_component_schema, &given);
    const double seconds = drift_tick_seconds(game);
    if (!given.playing && given.status == DRIFT_CINEMATIC_IDLE) {
        return;
    }
    if (!is_under_way(&given)) {
        given.playing = given.playing && may_start(game, entity);
        given.time = given.playing ? time_of(&given) + seconds : given.time;
        given.status = given.playing ? DRIFT_CINEMATIC_STARTED : DRIFT_CINEMATIC_IDLE;
    } else if (is_skipped(game, &given)) {
        end(&given, DRIFT_CINEMATIC_SKIPPED);
    } else if (given.time + seconds * 3 / 2 >= given.duration) {
        end(&given, DRIFT_CINEMATIC_FINISHED);
    } else {
        given.time += seconds;
        given.status = DRIFT_CINEMATIC_RUNNING;
    }
    drift_entity_set(game->entities, entity, &drift_cinematic_component_schema, &given, NULL);
}

static void tick_path(drift_game *game, drift_entity entity)
{
    drift_camera_path_component given;
    drift_entity_get(game->entities, entity, &drift_camera_path_component_schema, &given);
    given.time += given.speed * drift_tick_seconds(game);
    drift_error ignored; // At the end of its range, the clock stops.
    drift_entity_set(game->entities, entity, &drift_camera_path_component_schema, &given, &ignored);
}

static void tick_shake(drift_game *game, drift_entity entity)
{
    drift_camera_shake shake;
    drift_entity_get(game->entities, entity, &drift_camera_shake_schema, &shake);
    if (shake.strength > 0) {
        drift_camera_shake_advance(&shake, drift_tick_seconds(game));
        drift_error ignored; // Likewise.
        drift_entity_set(game->entities, entity, &drift_camera_shake_schema, &shake, &ignored);
    }
}

static void tick_each(drift_game *game, const drift_schema *schema,
                      void (*tick)(drift_game *game, drift_entity entity))
{
    for (uint32_t row = 0; row < drift_component_count(game->entities, schema); ++row) {
        tick(game, drift_component_owner(game->entities, schema, row));
    }
}

void drift_timelines_tick(drift_game *game)
{
    tick_each(game, &drift_cinematic_component_schema, tick_cinematic);
    tick_each(game, &drift_camera_path_component_schema, tick_path);
    tick_each(game, &drift_camera_shake_schema, tick_shake);
}

bool drift_game_play_cinematic(drift_game *game, drift_entity cinematic, drift_error *error)
{
    drift_cinematic_component given;
    if (!drift_entity_get(game->entities, cinematic, &drift_cinematic_component_schema, &given)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "the entity \"%s\" has no `cinematic`",
                          drift_entity_name(game->entities, cinematic));
    }
    given.playing = true;
    given.time = 0;
    given.status = DRIFT_CINEMATIC_IDLE;
    return check_cinematic(game, cinematic, error) &&
           drift_entity_set(game->entities, cinematic, &drift_cinematic_component_schema, &given,
                            error);
}

drift_entity drift_game_cinematic(const drift_game *game)
{
    const drift_schema *schema = &drift_cinematic_component_schema;
    for (uint32_t row = 0; row < drift_component_count(game->entities, schema); ++row) {
        const drift_entity entity = drift_component_owner(game->entities, schema, row);
        drift_cinematic_component given;
        if (drift_entity_get(game->entities, entity, schema, &given) && given.playing) {
            return entity;
        }
    }
    return (drift_entity){0};
}

bool drift_cinematic_holds_players(const drift_game *game)
{
    const drift_schema *schema = &drift_cinematic_component_schema;
    bool holds = false;
    for (uint32_t row = 0; row < drift_component_count(game->entities, schema); ++row) {
        drift_cinematic_component given;
        drift_entity_get(game->entities, drift_component_owner(game->entities, schema, row), schema,
                         &given);
        holds |= given.playing && given.holds_players;
    }
    return holds;
}

bool drift_game_shake_camera(drift_game *game, drift_entity camera, float strength,
                             drift_error *error)
{
    if (!(strength >= 0)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a shake's strength is %g, but must be at least 0", strength);
    }
    camera = drift_camera_or_main(game, camera);
    drift_camera_shake shake;
    drift_entity_get(game->entities, camera, &drift_camera_shake_schema, &shake);
    shake.strength = drift_min(shake.strength + strength, DRIFT_STRONGEST_SHAKE);
    return !drift_entity_alive(game->entities, camera) ||
           drift_entity_set(game->entities, camera, &drift_camera_shake_schema, &shake, error);
}
