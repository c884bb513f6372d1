// Scripts as a part of a game.
#include "base/file.h"
#include "drift/flow.h"
#include "drift/storage.h"
#include "game/scripting/bindings/bindings.h"

#include <string.h>

void drift_scripting_note_files(drift_game *game, const drift_program *program)
{
    uint32_t count = 0;
    while (drift_program_file(program, count)) {
        ++count;
    }
    game->script_files = DRIFT_ARENA_NEW(&game->arena, const char *, (size_t)count + 1);
    for (uint32_t i = 0; i < count; ++i) {
        const char *file = drift_program_file(program, i);
        game->script_files[i] = drift_arena_copy_text(&game->arena, file, strlen(file));
    }
}

static bool read_source(void *user, const char *path, const char **bytes, size_t *size,
                        drift_error *error)
{
    drift_game *game = user;
    drift_arena *arena = &game->commands.scratch;
    const size_t folder = (size_t)(drift_path_name(game->home) - game->home);
    const char *name = path + (strncmp(path, game->home, folder) == 0 ? folder : 0);
    drift_bytes file = {0};
    const bool has_folder = strcmp(drift_path_name(game->home), "drift.json") == 0;
    const bool read =
        (!has_folder || drift_game_check_path(game, name, error)) &&
        drift_game_read_file(game, arena, path, DRIFT_SCRIPT_MAX_FILE_SIZE, &file, error);
    *bytes = (const char *)file.data;
    *size = file.size;
    return read;
}

drift_program_desc drift_scripting_sources(drift_game *game, const drift_game_scripting *self,
                                           drift_arena *arena)
{
    return (drift_program_desc){.folder = drift_path_beside(arena, game->home, ""),
                                .more_files = game->named_scripts,
                                .read = read_source,
                                .user = game,
                                .libraries = self->desc.libraries,
                                .components = self->components,
                                .tick_rate = game->desc.settings.tick_rate,
                                .allocator = game->desc.allocator,
                                .logger = game->desc.logger};
}

static drift_program *compile(drift_game *game, const drift_game_scripting *self,
                              drift_error *error)
{
    const drift_program_desc desc = drift_scripting_sources(game, self, &game->arena);
    drift_error cause;
    drift_program *program = game->desc.scripting.compile(&desc, &cause);
    if (program) {
        drift_scripting_note_files(game, program);
    } else {
        drift_fail(error, cause.code, "the scripts do not compile: %s", cause.message);
    }
    return program;
}

static bool before_reload(void *host, drift_error *error)
{
    drift_game *game = host;
    game->reloads += 1;
    return drift_game_check_between_ticks(game, "reload scripts", error) &&
           drift_game_keep_start(game, error);
}

static bool check_path(void *game, const char *path, drift_error *error)
{
    return drift_game_check_path(game, path, error);
}

static void pass_on(void *user, drift_log_level level, const char *message)
{
    const drift_game *game = user;
    if (!game->silent) {
        drift_report(game->desc.logger, level, "%s", message);
    }
}

#define FIELD(member) DRIFT_STATE_FIELD(drift_physics_notes, member)
static const drift_state_field note_fields[] = {
    FIELD(hit_point),    FIELD(near_point),    FIELD(hit),    FIELD(near),       FIELD(hit_normal),
    FIELD(hit_fraction), FIELD(near_distance), FIELD(groups), FIELD(group_open), FIELD(unused)};

static bool start(drift_game *game, void *data, drift_error *error)
{
    drift_game_scripting *self = data;
    const drift_scripting *wanted = &game->desc.scripting;
    self->logger = (drift_logger){.write = pass_on, .user = game};
    self->text.allocator = self->data.allocator = game->desc.allocator;
    self->grade.allocator = game->desc.allocator;
    self->desc = (drift_scripts_desc){.state = game->state,
                                      .entities = game->entities,
                                      .host = game,
                                      .budget = wanted->budget,
                                      .memory = wanted->memory,
                                      .tick_rate = game->desc.settings.tick_rate,
                                      .mediate = drift_scripting_mediate,
                                      .check_path = check_path,
                                      .before_reload = before_reload,
                                      .allocator = game->desc.allocator,
                                      .logger = &self->logger,
                                      .debugger = wanted->debugger};
    drift_scripting_gather(game, self);
    self->compiled = wanted->program ? NULL : compile(game, self, error);
    const drift_program *program = wanted->program ? wanted->program : self->compiled;
    self->scripts = program ? drift_scripts_create(program, &self->desc, error) : NULL;
    if (!self->scripts) {
        drift_program_destroy(self->compiled);
        return false;
    }
    self->physics =
        DRIFT_STATE_REGISTER(game->state, "script.physics", drift_physics_notes, note_fields);
    return true;
}

static void stop(drift_game *game, void *data)
{
    drift_game_scripting *self = data;
    const drift_allocator *allocator = game->desc.allocator;
    drift_scripts_destroy(self->frame_realm.scripts);
    drift_scripts_destroy(self->scripts);
    drift_program_destroy(self->compiled);
    drift_store_destroy(self->store);
    drift_ghosts_release(game, self);
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->held);
    DRIFT_ARRAY_FREE(allocator, &self->frame_realm.records);
    DRIFT_ARRAY_FREE(allocator, &self->journal);
    DRIFT_ARRAY_FREE(allocator, &self->bodies);
    DRIFT_ARRAY_FREE(allocator, &self->poses[0]);
    DRIFT_ARRAY_FREE(allocator, &self->poses[1]);
    DRIFT_ARRAY_FREE(allocator, &self->weights);
    DRIFT_ARRAY_FREE(allocator, &self->data_files);
    drift_buffer_release(&self->text);
    drift_buffer_release(&self->grade);
    drift_arena_release(&self->data);
}

static bool begin(drift_game *game, void *data, drift_error *error)
{
    (void)error;
    drift_game_keep_input(game, game->desc.scripting.store);
    drift_scripting_begin(game, data);
    return true;
}

static bool resume(drift_game *game, void *data, drift_error *error)
{
    (void)game;
    return drift_scripts_migrate(((drift_game_scripting *)data)->scripts, error);
}

static void tick(drift_game *game, void *data)
{
    drift_game_scripting *self = data;
    self->ticking = true;
    drift_emit_contacts(game);
    drift_emit_passings(game);
    drift_emit_cinematics(game);
    drift_scripts_tick(self->scripts, NULL);
    self->ticking = false;
}

static bool draw(drift_game *game, void *data, drift_game_drawing *drawing, drift_error *error)
{
    (void)error;
    drift_scripting_frame(game, data, drawing);
    return true;
}

static const drift_command_type commands[] = {{&drift_emit_schema, drift_emit_apply},
                                              {&drift_journal_schema, drift_journal_apply}};
static const char *const internals[] = {"script.", NULL};
const drift_module drift_scripting_module = {.commands = commands,
                                             .command_count = DRIFT_COUNT(commands),
                                             .internals = internals,
                                             .irreplaceable = "scripts",
                                             .size = sizeof(drift_game_scripting),
                                             .flow = &drift_flow_module,
                                             .start = start,
                                             .stop = stop,
                                             .begin = begin,
                                             .resume = resume,
                                             .scene_started = drift_emit_scene_started,
                                             .tick = tick,
                                             .draw = draw};

drift_scripting drift_scripting_compiled(const drift_program *program)
{
    const drift_scripts_desc defaults = drift_scripts_defaults();
    return (drift_scripting){.program = program,
                             .budget = defaults.budget,
                             .memory = defaults.memory,
                             .module = &drift_scripting_module};
}

drift_scripting drift_scripting_defaults(void)
{
    drift_scripting all = drift_scripting_compiled(NULL);
    all.compile = drift_program_compile;
    all.editing = &drift_live_editing;
    return all;
}

drift_scripts *drift_game_scripts(const drift_game *game)
{
    const drift_game_scripting *self = drift_scripting_of(game);
    return self ? self->scripts : NULL;
}
