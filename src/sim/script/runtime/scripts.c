// The life of running scripts, and of a program.
#include "base/hash.h"
#include "sim/script/library/library.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

#define DEFAULT_BUDGET 25000000
#define DEFAULT_MEMORY (256u << 20)
#define LEAST_MEMORY (64u << 10)
#define MOST_MEMORY (2048u << 20)

#define FIELD DRIFT_STATE_FIELD
static const drift_state_field header_fields[] = {
    FIELD(drs_header, step),          FIELD(drs_header, last_task),
    FIELD(drs_header, swept),         FIELD(drs_header, nearest),
    FIELD(drs_header, frame_seconds), FIELD(drs_header, wall_seconds),
    FIELD(drs_header, frame_delta),   FIELD(drs_header, wall_delta),
    FIELD(drs_header, top),           FIELD(drs_header, kept)};
static const drift_state_field task_fields[] = {
    FIELD(drs_task, id),     FIELD(drs_task, owner), FIELD(drs_task, first_child),
    FIELD(drs_task, target), FIELD(drs_task, due),   FIELD(drs_task, wait),
    FIELD(drs_task, frame),  FIELD(drs_task, scope), FIELD(drs_task, children)};
static const drift_state_field hold_fields[] = {FIELD(drs_hold, generation),
                                                FIELD(drs_hold, record)};

static const drift_state_field runaway_fields[] = {FIELD(drs_runaway, function),
                                                   FIELD(drs_runaway, until)};

// Named, so that a checkpoint in which these were otherwise is known as such.
static const drift_state_field type_fields[] = {
    FIELD(drs_type, kind),         FIELD(drs_type, name), FIELD(drs_type, id),
    FIELD(drs_type, size),         FIELD(drs_type, body), FIELD(drs_type, first_member),
    FIELD(drs_type, member_count), FIELD(drs_type, base), FIELD(drs_type, awaits)};
static const drift_state_field member_fields[] = {
    FIELD(drs_member, name),   FIELD(drs_member, id),  FIELD(drs_member, type),
    FIELD(drs_member, offset), FIELD(drs_member, tag), FIELD(drs_member, last_tag)};
_Static_assert(DRS_TEXT == 12 && DRS_RECORD == 23 && DRS_MAP == 26 && DRS_WAIT_ENDED == 6,
               "checkpoints hold these numbers, so a new kind goes last");

static drs_service *const services[] = {
#define X(name, function) drs_serve_##function,
    DRS_SERVICES(X)
#undef X
};

drift_scripts_desc drift_scripts_defaults(void)
{
    return (drift_scripts_desc){.libraries = drs_default_libraries,
                                .budget = DEFAULT_BUDGET,
                                .memory = DEFAULT_MEMORY,
                                .tick_rate = DRS_DEFAULT_TICK_RATE};
}

drift_script_mark drift_script_mark_of(const drift_script_function *function)
{
    const char *effects = function->effects ? function->effects : "";
    return strstr(effects, "frame")    ? DRIFT_SCRIPT_FRAME
           : strstr(effects, "local")  ? DRIFT_SCRIPT_LOCAL
           : strstr(effects, "output") ? DRIFT_SCRIPT_OUTPUT
           : strstr(effects, "cue")    ? DRIFT_SCRIPT_CUE
           : strstr(effects, ".write") ? DRIFT_SCRIPT_CHANGES
                                       : DRIFT_SCRIPT_READS;
}

static drs_joined_import join_import(const drift_program *program, const drs_import *import,
                                     const drift_script_function *function)
{
    const uint32_t *parameters = &program->lists[import->parameters];
    drs_joined_import joined = {function, drift_script_mark_of(function),
                                drs_host_kind(program->types[import->result].kind),
                                (uint8_t)parameters[0],
                                .result = (uint8_t)program->types[import->result].kind};
    for (uint32_t i = 0; i < joined.count; ++i) {
        joined.parameters[i] = (uint8_t)program->types[parameters[1 + i]].kind;
    }
    return joined;
}

static bool bind_import(const drift_scripts *s, drs_bound *bound, uint32_t index,
                        drift_error *error)
{
    const drift_program *program = bound->program;
    const char *path = program->texts + program->imports[index].library;
    const char *signature = program->texts + program->imports[index].signature;
    const drift_script_library *library = drs_find_library(s->desc.libraries, path);
    for (uint32_t i = 0; library && i < library->function_count; ++i) {
        if (library->functions[i].call && strcmp(library->functions[i].signature, signature) == 0) {
            bound->imports[index] =
                join_import(program, &program->imports[index], &library->functions[i]);
            return true;
        }
    }
    return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "%s needs %s from \"%s\", which the host does not provide",
                      program->texts + program->files->path, signature, path);
}

static void index_program(drs_bound *bound)
{
    const drift_program *program = bound->program;
    bound->types =
        drs_index_types(&bound->arena, program->types, program->types_count, program->texts);
    bound->task_of_frame = DRIFT_ARENA_NEW(&bound->arena, uint32_t, program->types_count);
    bound->handlers = DRIFT_ARENA_NEW(&bound->arena, uint32_t, program->functions_count);
    bound->state_hashes = DRIFT_ARENA_NEW(&bound->arena, uint64_t, program->states_count);
    for (uint32_t i = 0; i < program->functions_count; ++i) {
        if (program->functions[i].frame != DRS_NONE) {
            bound->task_of_frame[program->functions[i].frame] = i;
        } else if (program->functions[i].role == DRS_ROLE_HANDLER) {
            bound->handlers[bound->handler_count++] = i;
        }
    }
    for (uint32_t i = 0; i < program->states_count; ++i) {
        const char *name = program->texts + program->states[i].name;
        bound->state_hashes[i] = drift_hash_bytes(
            name, strlen(name),
            drift_hash_text(program->texts + program->files[program->states[i].file].id));
    }
}

bool drs_bind_program(drift_scripts *s, const drift_program *program, drs_bound *bound,
                      drift_error *error)
{
    *bound = (drs_bound){program, .arena.allocator = s->desc.allocator};
    bound->imports = DRIFT_ARENA_NEW(&bound->arena, drs_joined_import, program->imports_count);

    index_program(bound);
    bool joined =
        program->tick_rate == s->desc.tick_rate ||
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   "%s was compiled for %u steps a second, and there are %u",
                   program->texts + program->files->path, program->tick_rate, s->desc.tick_rate);
    for (uint32_t i = 0; joined && i < program->imports_count; ++i) {
        joined = bind_import(s, bound, i, error);
    }
    joined = joined && drs_plan_components(s, bound, error) &&
             (s->desc.observer || drs_plan_systems(s, bound, error));
    if (!joined) {
        drs_unbind(bound);
    }
    return joined;
}

void drs_unbind(drs_bound *bound)
{
    drift_schedule_destroy(bound->schedule);
    drift_arena_release(&bound->arena);
    *bound = (drs_bound){0};
}

static void hear_restore(void *scripts)
{
    drift_scripts *s = scripts;
    s->first_free_hold = 0;
    s->out_of_memory = false;
}

void drs_forget_all(drift_scripts *s)
{
    drift_state_resize(s->tasks, 0);
    drift_state_resize(s->holds, 0);
    s->first_free_hold = 0;
    DRIFT_ARRAY_RESIZE(s->desc.allocator, &s->copy.heap, s->program->literals_count);
    memcpy(s->copy.heap.items, s->program->literals, s->program->literals_count * sizeof(drs_word));
    drs_adopt_copy(s);
    drs_store_layout(s);
}

static void register_state(drift_scripts *s)
{
    drift_state *state = s->desc.state;
    s->header = DRIFT_STATE_REGISTER(state, "script.header", drs_header, header_fields);
    s->heap = drift_state_register(state, "script.heap", sizeof(drs_word), NULL, 0);
    s->heap->holds_nans = true;
    s->tasks = DRIFT_STATE_REGISTER(state, "script.tasks", drs_task, task_fields);
    s->holds = DRIFT_STATE_REGISTER(state, "script.holds", drs_hold, hold_fields);
    s->runaways = DRIFT_STATE_REGISTER(state, "script.runaways", drs_runaway, runaway_fields);
    s->shape = drift_state_register(state, "script.shape", sizeof(uint64_t), NULL, 0);
    s->types = DRIFT_STATE_REGISTER(state, "script.types", drs_type, type_fields);
    s->members = DRIFT_STATE_REGISTER(state, "script.members", drs_member, member_fields);
    s->type_texts = drift_state_register(state, "script.names", 1, NULL, 0);
    s->shape->describes = s->types->describes = true;
    s->members->describes = s->type_texts->describes = true;
    drift_state_guard(state, drs_guard, s);
    drift_state_watch(state, hear_restore, s);
    drift_state_push(s->header);
    drs_forget_all(s);
}

static bool check(const drift_program *program, const drift_scripts_desc *desc, drift_error *error)
{
    const char *fault =
        !program ? "there is no program"
        : program->version != DRS_VERSION
            ? "this program was made into C by another version of Drift; build it again"
        : desc->observer && (!desc->entities || desc->state)
            ? "an observer needs scripts.entities, and makes its own state"
        : desc->entities && !desc->state && !desc->observer ? "scripts.entities needs scripts.state"
        : desc->state && drift_state_has(desc->state, "script.header")
            ? "this state already has scripts; compile all the files as one program"
        : desc->budget == 0 || desc->budget > (uint64_t)DRS_FAR
            ? "scripts.budget must be from 1 to 2^62"
        : desc->memory < LEAST_MEMORY || desc->memory > MOST_MEMORY
            ? "scripts.memory must be from 64 KiB to 2 GiB"
            : NULL;
    return !fault || drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s", fault);
}

drift_scripts *drift_scripts_create(const drift_program *program, const drift_scripts_desc *desc,
                                    drift_error *error)
{
    if (!check(program, desc, error)) {
        return NULL;
    }
    const drift_allocator *allocator = desc->allocator;
    drift_scripts *s = drift_allocate(allocator, 1, sizeof(*s));
    s->program = program;
    s->desc = *desc;
    s->arena.allocator = s->list_items.allocator = s->text.allocator = s->told.allocator =
        allocator;
    s->owns_state = !desc->state;
    s->owns_entities = !desc->entities;
    s->desc.state = s->owns_state ? drift_state_create(allocator) : desc->state;
    s->view = s->desc.entities =
        s->owns_entities ? drift_entities_create(allocator, s->desc.state, error) : desc->entities;
    if (!s->view || !drs_bind_program(s, program, &s->bound, error)) {
        drift_scripts_destroy(s);
        return NULL;
    }
    s->record = drift_arena_take(&s->arena, 1, DRIFT_MAX_COMPONENT_SIZE);
    s->machine =
        (drs_machine){.stack_end = DRIFT_ARENA_NEW(&s->arena, drs_word, DRS_ROOM) + DRS_ROOM,
                      .services = services,
                      .unwind = drs_unwind};
    drs_register_components(s);
    drs_schedule_systems(s);
    register_state(s);
    return s;
}

void drift_scripts_destroy(drift_scripts *scripts)
{
    drift_scripts *s = scripts;
    if (!s) {
        return;
    }
    drs_unbind(&s->bound);
    drift_state_unwatch(s->desc.state, s);
    drift_state_array *const arrays[] = {s->header,      s->heap,    s->tasks,   s->holds,
                                         s->shape,       s->types,   s->members, s->type_texts,
                                         s->fields_mark, s->runaways};
    for (uint32_t i = 0; i < DRIFT_COUNT(arrays); ++i) {
        drift_state_unregister(s->desc.state, arrays[i]);
    }
    drift_entities_destroy(s->owns_entities ? s->desc.entities : NULL);
    drift_state_destroy(s->owns_state ? s->desc.state : NULL);
    for (uint32_t i = 0; i < s->lent_texts.count; ++i) {
        drift_buffer_release(&s->lent_texts.items[i]);
    }
    void *const owned[] = {s->items.items,        s->lent_texts.items, s->components.items,
                           s->listeners.items,    s->cursors.items,    s->walked.items,
                           s->lent.items,         s->copy.heap.items,  s->copy.moves.items,
                           s->copy.waiting.items, s->copy.gaps.items,  s->text.bytes,
                           s->told.bytes};
    for (uint32_t i = 0; i < DRIFT_COUNT(owned); ++i) {
        drift_free(s->desc.allocator, owned[i]);
    }
    drift_program_destroy(s->reloaded);
    drift_arena_release(&s->list_items);
    drift_arena_release(&s->arena);
    drift_free(s->desc.allocator, s);
}

drift_state *drift_scripts_state(const drift_scripts *scripts)
{
    return scripts->desc.state;
}

drift_entities *drift_scripts_entities(const drift_scripts *scripts)
{
    return scripts->desc.entities;
}

const drift_program *drift_scripts_program(const drift_scripts *scripts)
{
    return scripts->program;
}

void drift_program_destroy(drift_program *program)
{
    drift_arena *arena = program && program->bytecode ? program->bytecode->arena : NULL;
    if (arena) {
        drift_arena_release(arena);
        drift_free(arena->allocator, arena);
    }
}

const char *drift_program_file(const drift_program *program, uint32_t index)
{
    for (const drs_file *file = program->files; file < program->files + program->files_count;
         ++file) {
        const bool from_host = program->texts[file->path] == '<';
        if (!from_host && index-- == 0) {
            return program->texts + file->id;
        }
    }
    return NULL;
}

bool drift_program_annotation(const drift_program *program, uint32_t index,
                              drift_annotation *annotation)
{
    if (index >= program->annotations_count) {
        return false;
    }
    const drs_annotation *each = &program->annotations[index];
    const char *texts = program->texts;
    *annotation =
        (drift_annotation){texts + each->name,        texts + program->files[each->file].id,
                           texts + each->declaration, texts + each->field,
                           texts + each->key,         texts + each->value};
    return true;
}
