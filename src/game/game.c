// A game's life, and its tick.
#include "game/game.h"

#include "base/file.h"
#include "game/saving/persistence.h"
#include "sim/physics/fields.h"

#include <string.h>

static const drift_field settings_fields[] = {DRIFT_WORLD_FIELDS(drift_simulation_settings)};
const drift_schema drift_simulation_settings_schema = DRIFT_SCHEMA(
    "settings", drift_simulation_settings, settings_fields, "How the simulation runs.");

drift_game_desc drift_game_bare(void)
{
    drift_game_desc desc = {.title = "Drift", .render = drift_render_settings_defaults()};
    drift_schema_defaults(&drift_simulation_settings_schema, &desc.settings);
    return desc;
}

static bool register_components(drift_game *game, const drift_schema *const *components,
                                drift_error *error)
{
    for (; components && *components; ++components) {
        if (!drift_component_register(game->entities, *components, error)) {
            return false;
        }
    }
    return true;
}

static bool join_modules(drift_game *game, const drift_module *const *modules, drift_error *error)
{
    for (; modules && *modules; ++modules) {
        const drift_module *module = *modules;
        const drift_joined_module joined = {module,
                                            drift_arena_take(&game->arena, 1, module->size)};
        if (!register_components(game, module->components, error) ||
            !drift_commands_register(game, module->commands, module->command_count, error) ||
            (module->start && !module->start(game, joined.data, error))) {
            return false;
        }
        DRIFT_ARRAY_PUSH(game->desc.allocator, &game->modules, joined);
    }
    return true;
}

static bool join_all(drift_game *game, drift_error *error)
{
    static const drift_schema *const components[] = {&drift_prefab_component_schema,
                                                     &drift_camera_component_schema, NULL};
    static const drift_module *const modules[] = {&drift_places_module, &drift_persistence_module,
                                                  NULL};
    const drift_game_desc *desc = &game->desc;
    const bool scripted = desc->scripting.program || game->script_files[0];
    const drift_module *const scripts[] = {scripted ? desc->scripting.module : NULL, NULL};
    const drift_module *const flow[] = {desc->flow, NULL};
    const drift_schedule_desc schedule = {
        desc->systems, desc->system_count, desc->settings.tick_rate,
        game,          desc->jobs,         desc->logger};
    const bool joined =
        register_components(game, components, error) && join_modules(game, modules, error) &&
        join_modules(game, desc->modules, error) && join_modules(game, flow, error) &&
        register_components(game, desc->components, error) && join_modules(game, scripts, error) &&
        drift_commands_register(game, desc->commands, desc->command_count, error);
    game->schedule = joined ? drift_schedule_create(game->entities, &schedule, error) : NULL;
    return game->schedule;
}

static drift_snapshot *take_snapshot(drift_game *game)
{
    drift_snapshot *snapshot = drift_snapshot_create(game->desc.allocator);
    drift_state_save(game->state, snapshot);
    return snapshot;
}

static bool open_home(drift_game *game, drift_error *error)
{
    drift_game_desc *desc = &game->desc;
    const char *scene = desc->scene ? desc->scene : "";
    game->home = drift_arena_copy_text(&game->arena, scene, strlen(scene));
    game->first_scene = drift_path_name(game->home);
    if (!desc->flow && desc->scripting.module) {
        desc->flow = desc->scripting.module->flow;
    }
    const bool opened = !desc->flow || desc->flow->open(game, error);
    if (opened && desc->sounds) {
        drift_game_name_sounds(game, desc->sounds);
    }
    return opened;
}

static bool start(drift_game *game, drift_scene *scene, drift_error *error)
{
    drift_game_desc *desc = &game->desc;
    if (!open_home(game, error)) {
        return false;
    }
    game->base_render = desc->render;
    if (desc->scene && (!drift_scene_open(scene, game, desc->scene, error) ||
                        !drift_scene_read_settings(scene, desc, error))) {
        return false;
    }
    if (!drift_schema_check(&drift_simulation_settings_schema, &desc->settings, error) ||
        !drift_scene_list_scripts(scene, game, error) ||
        !drift_scene_find_sounds(scene, game, error) || !drift_actions_start(game, error) ||
        !join_all(game, error)) {
        return false;
    }
    game->blank = take_snapshot(game);
    if (desc->scene && (!drift_scene_prepare(scene, game, error) ||
                        !drift_scene_place(scene, game, NULL, error))) {
        return false;
    }
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->begin && !each->module->begin(game, each->data, error)) {
            return false;
        }
    }
    drift_scene_forget_outline(game);
    game->started = true;
    if (desc->start && !desc->start(game, error)) {
        return false;
    }
    drift_entities_end_tick(game->entities);
    drift_game_catch_up(game, NULL);
    game->start = take_snapshot(game);
    game->defer_images = false;
    game->starting_models = game->models.count;
    return drift_persistence_note(drift_game_module_data(game, &drift_persistence_module), game,
                                  error);
}

drift_game *drift_game_create(const drift_game_desc *desc, drift_error *error)
{
    return drift_game_start(desc, false, error);
}

drift_game *drift_game_start(const drift_game_desc *desc, bool defer_images, drift_error *error)
{
    drift_game *game = drift_allocate(desc->allocator, 1, sizeof(*game));
    game->desc = *desc;
    game->defer_images = defer_images;
    game->arena.allocator = desc->allocator;
    game->paths_within.allocator = desc->allocator;
    game->models_by_name.allocator = desc->allocator;
    game->scenes.prefabs_by_name.allocator = desc->allocator;
    game->scenes.nodes_by_name.allocator = desc->allocator;
    game->scenes.scratch.allocator = desc->allocator;
    drift_commands_start(&game->commands, desc->allocator);
    game->undo = drift_snapshot_create(desc->allocator);
    game->time_scale = 1;
    game->framed = game->cameras.heard = drift_bounds_empty();
    game->warned_of_action = DRIFT_ARENA_NEW(&game->arena, atomic_bool, 1);
    game->state = drift_state_create(desc->allocator);
    game->entities = drift_entities_create(desc->allocator, game->state, error);
    game->ticks = drift_state_register(game->state, "game.ticks", sizeof(uint64_t), NULL, 0);
    drift_state_push(game->ticks);
    drift_copies_start(game);

    drift_scene scene = {.arena.allocator = desc->allocator};
    const bool started = start(game, &scene, error);
    drift_arena_release(&scene.arena);
    if (!started) {
        drift_game_destroy(game);
        return NULL;
    }
    return game;
}

void drift_game_destroy(drift_game *game)
{
    if (!game) {
        return;
    }
    const drift_allocator *allocator = game->desc.allocator;
    if (game->started && game->desc.stop) {
        game->desc.stop(game);
    }
    for (uint32_t i = game->modules.count; i-- > 0;) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->stop) {
            each->module->stop(game, each->data);
        }
    }
    drift_models_release(game);
    drift_files_drop(game, 0);
    DRIFT_ARRAY_FREE(allocator, &game->files.all);
    drift_map_release(&game->paths_within);
    drift_scene_shelf_release(&game->scenes, allocator);
    drift_commands_release(&game->commands);
    drift_schedule_destroy(game->schedule);
    drift_snapshot_destroy(game->blank);
    drift_snapshot_destroy(game->start);
    drift_snapshot_destroy(game->undo);
    drift_data_release(&game->old_start);
    drift_entities_destroy(game->entities);
    drift_state_destroy(game->state);
    DRIFT_ARRAY_FREE(allocator, &game->modules);
    DRIFT_ARRAY_FREE(allocator, &game->past);
    drift_cameras_release(game);
    drift_arena_release(&game->arena);
    drift_free(allocator, game);
}

bool drift_game_catch_up(drift_game *game, drift_error *error)
{
    bool all_well = true;
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->catch_up) {
            all_well &= each->module->catch_up(game, each->data, error);
        }
    }
    return all_well;
}

bool drift_game_between_ticks(drift_game *game, drift_interval interval)
{
    const drift_module *flow = game->desc.flow;
    return !flow || flow->between_ticks(game, drift_game_module_data(game, flow), interval);
}

bool drift_game_check_between_ticks(const drift_game *game, const char *deed, drift_error *error)
{
    return (game->start && !game->stepping) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "cannot %s %s; do it between ticks, as in `frame`", deed,
                      game->start ? "within a tick" : "while the game is starting");
}

static void count_rewinds(drift_game *game)
{
    drift_rewinds *rewinds = &game->rewinds;
    if (game->repeated && game->silent) {
        rewinds->count += drift_game_ticks(game) < rewinds->next_tick;
        rewinds->ticks_played_again += 1;
    }
    rewinds->next_tick = drift_game_ticks(game) + 1;
}

void drift_game_step(drift_game *game, const drift_input *input)
{
    game->stepping = true;
    game->repeated = input && input->repeated;
    game->silent = input && input->silent;
    count_rewinds(game);
    drift_game_catch_up(game, NULL);
    if (game->ears) {
        game->ears->begin_tick(game->sounds);
    }
    drift_actions_advance(game, input);
    if (game->desc.flow) {
        game->desc.flow->begin_tick(game, drift_game_module_data(game, game->desc.flow));
    }
    if (game->drawn) {
        drift_remember_transforms(game);
    }
    drift_commands_apply(game, input);
    if (game->desc.flow) {
        game->desc.flow->after_commands(game, drift_game_module_data(game, game->desc.flow));
    }
    game->players_held = drift_players_are_held(game);
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->tick) {
            each->module->tick(game, each->data);
        }
    }
    drift_schedule_run(game->schedule, drift_game_ticks(game));
    if (game->desc.tick) {
        game->desc.tick(game);
    }
    drift_entities_end_tick(game->entities);
    drift_game_catch_up(game, NULL);
    *(uint64_t *)drift_state_edit(game->ticks, 0) += 1;
    game->stepping = game->repeated = game->silent = false;
}

static bool draw_views(drift_game *game, const drift_game_frame *frame, drift_error *error)
{
    drift_game_drawing drawing = {frame, .environment = frame->environment
                                                            ? *frame->environment
                                                            : drift_environment_defaults()};
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->draw && !each->module->draw(game, each->data, &drawing, error)) {
            return false;
        }
    }
    if (game->desc.frame) {
        game->desc.frame(game, frame);
    }
    if (game->problems && game->desc.scripting.editing) {
        game->desc.scripting.editing->show(game->problems, frame);
    }
    drift_views_finish(game, frame);
    drift_dvec3 focus;
    const double ticks = (double)drift_game_ticks(game) - 1 + frame->blend;
    const drift_frame desc = {
        .views = game->cameras.views.items,
        .view_count = game->cameras.views.count,
        .environment = drawing.environment,
        .width = frame->off_screen ? frame->width : 0,
        .height = frame->off_screen ? frame->height : 0,
        .capture = frame->capture,
        .seconds = frame->seconds,
        .time = ticks / game->desc.settings.tick_rate,
        .focus = drift_camera_focus(game, frame->blend, &focus) ? &focus : NULL,
    };
    return drift_render_frame(frame->renderer, &desc, error);
}

bool drift_game_draw(drift_game *game, const drift_game_frame *frame, drift_error *error)
{
    if (game->renderer && game->renderer != frame->renderer) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "another renderer has drawn this game; call drift_game_forget_renderer() first");
    }
    game->drawn = true;
    game->renderer = frame->renderer;
    drift_assets_set_renderer(drift_game_assets(game), frame->renderer,
                              drift_max(game->density, 1));
    // A picture that is to be kept must not depend on how fast the machine is.
    if (frame->off_screen) {
        drift_assets_finish(game->assets);
    } else if (!game->assets_updated) {
        drift_assets_update(game->assets);
    }
    game->assets_updated = false;
    drift_views_begin(game, frame);
    const bool drawn = draw_views(game, frame, error);
    drift_views_end(game);
    return drawn;
}

void drift_game_forget_renderer(drift_game *game)
{
    if (game->desc.lose_renderer) {
        game->desc.lose_renderer(game);
    }
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        if (each->module->forget_renderer) {
            each->module->forget_renderer(game, each->data);
        }
    }
    drift_assets_set_renderer(drift_game_assets(game), NULL, 0);
    game->renderer = NULL;
}

void *drift_game_module_data(const drift_game *game, const drift_module *module)
{
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        if (game->modules.items[i].module == module) {
            return game->modules.items[i].data;
        }
    }
    return NULL;
}

void *drift_game_user(const drift_game *game)
{
    return game->desc.user;
}

drift_state *drift_game_state(const drift_game *game)
{
    return game->state;
}

drift_entities *drift_game_entities(const drift_game *game)
{
    return game->entities;
}

drift_simulation_settings drift_game_settings(const drift_game *game)
{
    return game->desc.settings;
}

drift_render_settings drift_game_render_settings(const drift_game *game)
{
    return game->desc.render;
}

uint64_t drift_game_ticks(const drift_game *game)
{
    return *(const uint64_t *)drift_state_read(game->ticks, 0);
}

void drift_game_quit(drift_game *game)
{
    game->quitting = true;
}
