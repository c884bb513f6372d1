// Scripts as a part of a game.
#include "base/file.h"
#include "game/game.h"

#include <string.h>

typedef struct scripting {
    drift_program *compiled;
    drift_scripts *scripts;
} scripting;

static void note_files(drift_game *game, const drift_program *program)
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

static drift_program *compile(drift_game *game, drift_error *error)
{
    const drift_scripting *wanted = &game->desc.scripting;
    drift_program_desc desc = {.folder = drift_path_beside(&game->arena, game->home, ""),
                               .more_files = game->script_files,
                               .libraries = wanted->libraries,
                               .tick_rate = game->desc.settings.tick_rate,
                               .allocator = game->desc.allocator,
                               .logger = game->desc.logger};
    drift_program *program = wanted->compile(&desc, error);
    if (program) {
        note_files(game, program);
    }
    return program;
}

static bool start(drift_game *game, void *data, drift_error *error)
{
    scripting *self = data;
    const drift_scripting *wanted = &game->desc.scripting;
    self->compiled = wanted->program ? NULL : compile(game, error);
    const drift_program *program = wanted->program ? wanted->program : self->compiled;
    const drift_scripts_desc desc = {.state = game->state,
                                     .entities = game->entities,
                                     .libraries = wanted->libraries,
                                     .services = wanted->services,
                                     .service_count = wanted->service_count,
                                     .host = game,
                                     .budget = wanted->budget,
                                     .memory = wanted->memory,
                                     .tick_rate = game->desc.settings.tick_rate,
                                     .fixed_components = true,
                                     .allocator = game->desc.allocator,
                                     .logger = game->desc.logger};
    self->scripts = program ? drift_scripts_create(program, &desc, error) : NULL;
    if (!self->scripts) {
        drift_program_destroy(self->compiled);
    }
    return self->scripts;
}

static void stop(drift_game *game, void *data)
{
    (void)game;
    scripting *self = data;
    drift_scripts_destroy(self->scripts);
    drift_program_destroy(self->compiled);
}

static bool load(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    (void)game;
    (void)error;
    drift_scripts_complete_entity(((scripting *)data)->scripts, entity);
    return true;
}

static bool begin(drift_game *game, void *data, drift_error *error)
{
    (void)game;
    drift_scripts *scripts = ((scripting *)data)->scripts;
    const drift_script_value world = drift_script_handle(0);
    drift_script_signature entry;
    if (!drift_scripts_find(scripts, "start", &entry)) {
        return true;
    }
    const uint32_t count = entry.parameter_count > 0;
    return entry.task ? drift_scripts_spawn(scripts, "start", &world, count, error).id != 0
                      : drift_scripts_call(scripts, "start", &world, count, NULL, error);
}

static void tick(drift_game *game, void *data)
{
    (void)game;
    drift_scripts_tick(((scripting *)data)->scripts, NULL);
}

static const char *const internals[] = {"script.", NULL};
static const drift_module module = {.internals = internals,
                                    .size = sizeof(scripting),
                                    .start = start,
                                    .stop = stop,
                                    .load = load,
                                    .begin = begin,
                                    .tick = tick};

drift_scripting drift_scripting_compiled(const drift_program *program)
{
    const drift_scripts_desc defaults = drift_scripts_defaults();
    return (drift_scripting){.program = program,
                             .libraries = defaults.libraries,
                             .budget = defaults.budget,
                             .memory = defaults.memory,
                             .module = &module};
}

drift_scripting drift_scripting_defaults(void)
{
    drift_scripting all = drift_scripting_compiled(NULL);
    all.compile = drift_program_compile;
    return all;
}

drift_scripts *drift_game_scripts(const drift_game *game)
{
    const scripting *self = drift_game_module_data(game, &module);
    return self ? self->scripts : NULL;
}
