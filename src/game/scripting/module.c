// Scripts as a part of a game.
#include "base/file.h"
#include "drift/flow.h"
#include "game/scripting/scripting.h"
#include "sim/script/program.h"

#include <string.h>

typedef struct scripting {
    drift_program *compiled;
    drift_scripts *scripts;
    drift_logger logger;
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

drift_program_desc drift_scripting_sources(const drift_game *game, drift_arena *arena)
{
    return (drift_program_desc){.folder = drift_path_beside(arena, game->home, ""),
                                .more_files = game->named_scripts,
                                .libraries = game->desc.scripting.libraries,
                                .tick_rate = game->desc.settings.tick_rate,
                                .allocator = game->desc.allocator,
                                .logger = game->desc.logger};
}

static drift_program *compile(drift_game *game, drift_error *error)
{
    const drift_program_desc desc = drift_scripting_sources(game, &game->arena);
    drift_error cause;
    drift_program *program = game->desc.scripting.compile(&desc, &cause);
    if (program) {
        note_files(game, program);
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

static void pass_on(void *user, drift_log_level level, const char *message)
{
    const drift_game *game = user;
    if (!game->repeating) {
        drift_report(game->desc.logger, level, "%s", message);
    }
}

static bool start(drift_game *game, void *data, drift_error *error)
{
    scripting *self = data;
    const drift_scripting *wanted = &game->desc.scripting;
    self->logger = (drift_logger){.write = pass_on, .user = game};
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
                                     .before_reload = before_reload,
                                     .allocator = game->desc.allocator,
                                     .logger = &self->logger};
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

// Any other that has the name is for the scripts themselves to call.
static bool is_start(const drift_program *program, const drs_function *function)
{
    const uint32_t *parameters = &program->lists[function->parameters];
    return function->role <= DRS_ROLE_TASK &&
           strcmp(program->texts + function->name, "start") == 0 &&
           (parameters[0] == 0 ||
            (parameters[0] == 1 && program->types[parameters[1]].kind == DRS_HANDLE &&
             strcmp(program->texts + program->types[parameters[1]].name, "World") == 0));
}

static bool begin(drift_game *game, void *data, drift_error *error)
{
    drift_scripts *scripts = ((scripting *)data)->scripts;
    const drift_program *program = drift_scripts_program(scripts);
    const drift_script_value world = drift_script_handle(0);
    drift_buffer name = {.allocator = game->desc.allocator};
    bool begun = true;
    uint32_t starts = 0;
    for (uint32_t i = 0; begun && i < program->functions_count; ++i) {
        const drs_function *function = &program->functions[i];
        if (is_start(program, function)) {
            const uint32_t count = program->lists[function->parameters];
            starts += 1;
            name.size = 0;
            drift_buffer_print(&name, "%s::start",
                               program->texts + program->files[function->file].id);
            begun = function->role == DRS_ROLE_TASK
                        ? drift_scripts_spawn(scripts, name.bytes, &world, count, error).id != 0
                        : drift_scripts_call(scripts, name.bytes, &world, count, NULL, error);
        }
    }
    drift_buffer_release(&name);
    if (starts == 0 && drift_scripts_find(scripts, "start", NULL)) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                     "the scripts' `start` is not run, since it takes more than a World");
    }
    return begun;
}

static bool resume(drift_game *game, void *data, drift_error *error)
{
    (void)game;
    return drift_scripts_migrate(((scripting *)data)->scripts, error);
}

static void tick(drift_game *game, void *data)
{
    (void)game;
    drift_scripts_tick(((scripting *)data)->scripts, NULL);
}

static const char *const internals[] = {"script.", NULL};
static const drift_module module = {.internals = internals,
                                    .irreplaceable = "scripts",
                                    .size = sizeof(scripting),
                                    .flow = &drift_flow_module,
                                    .start = start,
                                    .stop = stop,
                                    .begin = begin,
                                    .resume = resume,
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
