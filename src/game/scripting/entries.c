// The functions that a game calls by their names, and the frame realm that two of them run in. A
// function of such a name is passed by if it takes what the game cannot give.
#include "game/scripting/bindings/bindings.h"
#include "game/scripting/scripting.h"
#include "sim/script/program.h"

#include <string.h>

typedef struct entry {
    drift_game *game;
    drift_game_scripting *self;
    drift_scripts *scripts;
    const drift_program *program;
    const drs_function *function;
} entry;

static const drs_type *parameter_of(const entry *e, uint32_t index)
{
    return &e->program->types[e->program->lists[e->function->parameters + 1 + index]];
}

static const drift_script_service *service_for(const entry *e, const drs_type *type)
{
    static const drift_script_service world = {"World", 0};
    const char *name = e->program->texts + type->name;
    for (uint32_t i = 0; i < e->self->desc.service_count; ++i) {
        if (strcmp(e->self->desc.services[i].type, name) == 0) {
            return &e->self->desc.services[i];
        }
    }
    return strcmp(name, world.type) == 0 ? &world : NULL;
}

// `start` may be a task. The others may take records.
static bool is_entry(const entry *e, const char *name)
{
    const bool starting = strcmp(name, "start") == 0;
    const uint32_t count = e->program->lists[e->function->parameters];
    bool fits = e->function->role <= (starting ? DRS_ROLE_TASK : DRS_ROLE_FUNCTION) &&
                strcmp(e->program->texts + e->function->name, name) == 0 &&
                count <= DRIFT_SCRIPT_MAX_ARGUMENTS;
    for (uint32_t i = 0; fits && i < count; ++i) {
        const drs_type *type = parameter_of(e, i);
        fits = type->kind == DRS_HANDLE ? service_for(e, type) != NULL
                                        : type->kind == DRS_RECORD && !starting;
    }
    return fits;
}

// The frame realm has one of each type, which is all that it remembers.
static bool find_record(const entry *e, const drs_type *type, drift_script_value *value,
                        drift_error *error)
{
    drift_frame_realm *realm = &e->self->frame_realm;
    drift_kept_record kept = {drift_hash_text(e->program->texts + type->id), {0}};
    for (uint32_t i = 0; i < realm->records.count; ++i) {
        kept = realm->records.items[i].type == kept.type ? realm->records.items[i] : kept;
    }
    if (!kept.record.generation) {
        kept.record = drift_script_record_create(e->scripts, e->program->texts + type->id, error);
        if (!kept.record.generation) {
            return false;
        }
        DRIFT_ARRAY_PUSH(e->game->desc.allocator, &realm->records, kept);
    }
    *value = drift_script_record_value(kept.record);
    return true;
}

static bool enter(const entry *e, drift_error *error)
{
    drift_script_value arguments[DRIFT_SCRIPT_MAX_ARGUMENTS];
    const uint32_t count = e->program->lists[e->function->parameters];
    for (uint32_t i = 0; i < count; ++i) {
        const drs_type *type = parameter_of(e, i);
        if (type->kind == DRS_HANDLE) {
            arguments[i] = drift_script_handle(service_for(e, type)->handle);
        } else if (!find_record(e, type, &arguments[i], error)) {
            return false;
        }
    }
    drift_buffer *name = &e->self->text;
    name->size = 0;
    drift_buffer_print(name, "%s::%s", e->program->texts + e->program->files[e->function->file].id,
                       e->program->texts + e->function->name);
    return e->function->role == DRS_ROLE_TASK
               ? drift_scripts_spawn(e->scripts, name->bytes, arguments, count, error).id != 0
               : drift_scripts_call(e->scripts, name->bytes, arguments, count, NULL, error);
}

// Moves on to the next of that name, or returns false.
static bool next_entry(entry *e, const char *name)
{
    const drs_function *end = e->program->functions + e->program->functions_count;
    e->function = e->function ? e->function + 1 : e->program->functions;
    while (e->function < end && !is_entry(e, name)) {
        ++e->function;
    }
    return e->function && e->function < end;
}

// `draw` is not warned of, since it is a likely name for a function of the scripts' own.
void drift_scripting_check_interface(drift_game *game, drift_game_scripting *self)
{
    entry e = {game, self, self->scripts, drift_scripts_program(self->scripts), NULL};
    if (!next_entry(&e, "interface") && drift_scripts_find(self->scripts, "interface", NULL)) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                     "the scripts' `interface` is not run; make it a function that takes only a "
                     "World, the engine's objects and records");
    }
}

void drift_scripting_begin(drift_game *game, drift_game_scripting *self)
{
    entry e = {game, self, self->scripts, drift_scripts_program(self->scripts), NULL};
    uint32_t starts = 0;
    for (; next_entry(&e, "start"); ++starts) {
        drift_error error;
        if (!enter(&e, &error)) {
            drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", error.message);
            game->start_faulted = true;
        }
    }
    if (starts == 0 && drift_scripts_find(self->scripts, "start", NULL)) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                     "the scripts' `start` is not run, since it takes more than a World and the "
                     "engine's objects");
    }
    drift_scripting_check_interface(game, self);
}

// If it cannot follow a reload, it starts afresh: nothing of the game's is lost by that.
static drift_scripts *open_realm(drift_game *game, drift_game_scripting *self)
{
    drift_frame_realm *realm = &self->frame_realm;
    const drift_program *program = drift_scripts_program(self->scripts);
    drift_error error;
    if (realm->scripts && realm->reloads != game->reloads &&
        !drift_scripts_follow(realm->scripts, program, &error)) {
        drift_scripts_destroy(realm->scripts);
        realm->scripts = NULL;
        realm->records.count = 0;
    }
    realm->reloads = game->reloads;
    if (!realm->scripts) {
        drift_scripts_desc desc = self->desc;
        desc.state = NULL;
        desc.observer = true;
        desc.before_reload = NULL;
        desc.logger = game->desc.logger;
        realm->scripts = drift_scripts_create(program, &desc, &error);
    }
    if (!realm->scripts) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", error.message);
    }
    return realm->scripts;
}

void drift_scripting_frame(drift_game *game, drift_game_scripting *self,
                           drift_game_drawing *drawing)
{
    static const char *const names[] = {"draw", "interface"};
    const drift_game_frame *frame = drawing->frame;
    drift_scripts *scripts = NULL;
    self->frame_realm.frame = frame;
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        entry e = {game, self, scripts, drift_scripts_program(self->scripts), NULL};
        while (next_entry(&e, names[i])) {
            drift_error error;
            const bool first = !scripts;
            e.scripts = scripts = first ? open_realm(game, self) : scripts;
            if (first && scripts) {
                drift_scripts_tick(scripts, &(drift_script_frame){frame->seconds, frame->seconds});
            }
            if (scripts && !enter(&e, &error)) {
                drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", error.message);
            }
        }
    }
    self->frame_realm.frame = NULL;
    drift_show_render_dials(game, self, frame->renderer);
}
