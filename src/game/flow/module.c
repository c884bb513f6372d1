// The flow of a game, as a part of it.
#include "game/flow/flow.h"

#include <string.h>

drift_flow *drift_flow_require(const drift_game *game, drift_error *error)
{
    drift_flow *flow = drift_flow_of(game);
    if (!flow) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                   "this needs the game's `flow` to be &drift_flow_module");
    }
    return flow;
}

static bool start(drift_game *game, void *data, drift_error *error)
{
    (void)error;
    const drift_allocator *allocator = game->desc.allocator;
    drift_flow *flow = data;
    flow->game = game;
    flow->undo = drift_snapshot_create(allocator);
    flow->first_render = game->desc.render;
    flow->preload.arena.allocator = allocator;
    flow->preload.seen.allocator = allocator;
    drift_ledger_start(flow);
    return true;
}

static void stop(drift_game *game, void *data)
{
    drift_flow *flow = data;
    drift_state_unwatch(game->state, flow);
    drift_snapshot_destroy(flow->undo);
    drift_preload_release(&flow->preload);
    drift_store_destroy(flow->store);
    DRIFT_ARRAY_FREE(game->desc.allocator, &flow->asked_slots);
    DRIFT_ARRAY_FREE(game->desc.allocator, &flow->slots);
}

static bool begin(drift_game *game, void *data, drift_error *error)
{
    drift_flow *flow = data;
    drift_loaded_scene *first = drift_state_edit(flow->scenes, 0);
    first->news = game->desc.scene ? DRIFT_SCENE_FRESH : DRIFT_SCENE_ANNOUNCED;
    const bool noted = drift_flow_note_outline(flow, 0, error);
    drift_scene_forget_outline(game);
    return noted;
}

// A rewind or a load may have changed the scene too.
static bool catch_up(drift_game *game, void *data, drift_error *error)
{
    (void)error;
    drift_flow *flow = data;
    const char *present = drift_ledger_has_first(flow) ? "" : drift_game_scene(game, 0);
    if (strcmp(present, flow->rendered.text) != 0) {
        drift_flow_follow_render(flow);
    }
    return true;
}

static void do_as_asked(drift_flow *flow, drift_asked_scene asked)
{
    drift_game *game = flow->game;
    drift_error cause;
    drift_state_save(game->state, flow->undo);
    if (!drift_flow_do(flow, asked.deed, asked.name.text, &cause)) {
        drift_state_restore(game->state, flow->undo, NULL);
        if (!game->silent) {
            drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
        }
    }
    drift_game_catch_up(game, NULL);
}

static void announce(drift_flow *flow, uint32_t scene, uint32_t news)
{
    drift_game *game = flow->game;
    const drift_scene_start started = {drift_game_scene(game, scene), scene > 0,
                                       news == DRIFT_SCENE_RESTORED};
    ((drift_loaded_scene *)drift_state_edit(flow->scenes, scene))->news = DRIFT_SCENE_ANNOUNCED;
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->scene_started) {
            each->module->scene_started(game, each->data, &started);
        }
    }
    if (game->desc.scene_started) {
        game->desc.scene_started(game, &started);
    }
    drift_game_catch_up(game, NULL);
    // What they have put in its place should not be seen on its way there.
    if (game->drawn) {
        drift_remember_transforms(game);
    }
}

static void begin_tick(drift_game *game, void *data)
{
    (void)game;
    drift_flow *flow = data;
    if (flow->asked->count > 0) {
        for (uint32_t i = 0; i < flow->asked->count; ++i) {
            do_as_asked(flow, *(const drift_asked_scene *)drift_state_read(flow->asked, i));
        }
        drift_state_resize(flow->asked, 0);
    }
}

// Not before, since a replay's commands hold what the listeners asked of the machine.
static void after_commands(drift_game *game, void *data)
{
    (void)game;
    drift_flow *flow = data;
    for (uint32_t i = 0; i < flow->scenes->count; ++i) {
        const drift_loaded_scene *scene = drift_state_read(flow->scenes, i);
        if (scene->news != DRIFT_SCENE_ANNOUNCED) {
            announce(flow, i, scene->news);
        }
    }
    drift_preload_sweep(flow);
}

static bool between_ticks(drift_game *game, void *data, drift_interval interval)
{
    (void)game;
    drift_flow *flow = data;
    if (interval == DRIFT_INTERVAL_REPLACED) {
        flow->asked_slots.count = 0;
    }
    drift_slots_attend(flow, interval == DRIFT_INTERVAL_BEFORE_TICK);
    if (interval != DRIFT_INTERVAL_IN_WINDOW) {
        return true;
    }
    if (!drift_preload_step(flow)) {
        return false;
    }
    // The loaded game may have asked for a scene of its own.
    drift_slots_attend(flow, true);
    return drift_preload_step(flow);
}

static bool draw(drift_game *game, void *data, drift_game_drawing *drawing, drift_error *error)
{
    (void)game;
    (void)error;
    drift_preload_draw(data, drawing->frame);
    return true;
}

static const drift_field request_fields[] = {
    {DRIFT_FIELD(drift_scene_request, deed, ENUM), .choices = drift_scene_deed_names,
     .help = "What to do"},
    {DRIFT_FIELD(drift_scene_request, scene, STRING), .help = "Its path from the game's folder"}};
const drift_schema drift_scene_request_schema =
    DRIFT_SCHEMA("scene", drift_scene_request, request_fields, "Asks for a change of scene.");

static bool apply_request(drift_game *game, uint32_t player, const void *value, drift_error *error)
{
    (void)player;
    const drift_scene_request *request = value;
    return drift_game_ask_for_scene(game, request->deed, request->scene, error);
}

static const drift_schema *const components[] = {&drift_kept_schema, NULL};
static const drift_command_type commands[] = {{&drift_scene_request_schema, apply_request}};
static const char *const internals[] = {"flow.", NULL};

const drift_module drift_flow_module = {
    .components = components,
    .commands = commands,
    .command_count = DRIFT_COUNT(commands),
    .internals = internals,
    .size = sizeof(drift_flow),
    .open = drift_folder_open,
    .start = start,
    .stop = stop,
    .begin = begin,
    .catch_up = catch_up,
    .begin_tick = begin_tick,
    .after_commands = after_commands,
    .between_ticks = between_ticks,
    .draw = draw,
};
