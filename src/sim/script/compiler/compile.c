// The stages, in order. Each reports all that it finds, and an error ends it after that stage.
#include "sim/script/compile.h"

#include "sim/script/compiler/compiler.h"
#include "sim/script/library/library.h"

drift_program_desc drift_program_defaults(void)
{
    return (drift_program_desc){.libraries = drs_default_libraries,
                                .tick_rate = DRS_DEFAULT_TICK_RATE};
}

void drs_compiler_start(drs_compiler *c, const drift_program_desc *desc)
{
    const drift_map map = {.allocator = desc->allocator};
    *c = (drs_compiler){.desc = desc,
                        .allocator = desc->allocator,
                        .arena.allocator = desc->allocator,
                        .names_by_hash = map,
                        .bindings_by_key = map,
                        .types_by_parts = map,
                        .imports_by_key = map,
                        .texts_by_name = map};
    drs_intern_words(c);
}

void drs_compiler_release(drs_compiler *c)
{
    drift_map *const maps[] = {&c->names_by_hash, &c->bindings_by_key, &c->types_by_parts,
                               &c->imports_by_key, &c->texts_by_name};
    for (uint32_t i = 0; i < DRIFT_COUNT(maps); ++i) {
        drift_map_release(maps[i]);
    }
#define X(type, name) c->out.name.items,
    void *const arrays[] = {DRS_TABLES(X) c->names.items,
                            c->units.items,
                            c->bindings.items,
                            c->types.items,
                            c->routines.items,
                            c->components.items,
                            c->deeds.items,
                            c->states.items,
                            c->imported.items,
                            c->reached.items,
                            c->code.items,
                            c->points.items,
                            c->variables.items,
                            c->classes.items};
#undef X
    for (uint32_t i = 0; i < DRIFT_COUNT(arrays); ++i) {
        drift_free(c->allocator, arrays[i]);
    }
    drift_arena_release(&c->arena);
}

void drs_name_things(drs_compiler *c)
{
    drs_literal(c, drs_word_name(c, DRS_WORD_PLAIN));
    drs_make_primitives(c);
    drs_load_host_components(c);
    drs_declare_host_types(c);
    for (uint32_t i = 0; i < c->units.count; ++i) {
        drs_declare_names(c, c->units.items[i]);
    }
    const uint32_t duplicates = c->error_count;
    for (uint32_t i = 0; i < c->units.count; ++i) {
        drs_import_names(c, c->units.items[i]);
    }
    c->tolerated = c->error_count == duplicates ? duplicates : 0;
}

void drs_check_types(drs_compiler *c)
{
    drs_declare(c);
    for (uint32_t i = 0; i < c->routines.count; ++i) {
        drs_check_routine(c, c->routines.items[i]);
    }
    c->tolerated = 0;
}

static void check_effects(drs_compiler *c)
{
    drs_infer_effects(c);
    drs_check_effects(c);
    drs_check_states(c);
    drs_warn_of_unused_imports(c);
}

static void lower(drs_compiler *c)
{
    drs_drop_unused_host_components(c);
    for (uint32_t i = 0; i < c->routines.count && c->error_count == 0; ++i) {
        drs_lower_routine(c, c->routines.items[i]);
    }
}

drift_program *drs_compile(const drift_program_desc *desc, const drs_survivors *survivors,
                           drift_error *error)
{
    static void (*const stages[])(drs_compiler * c) = {drs_load_files,        drs_name_things,
                                                       drs_check_types,       check_effects,
                                                       drs_check_annotations, lower};
    if (desc->tick_rate == 0 || !(desc->file || (desc->more_files && desc->more_files[0]))) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "a program needs a `file` and a `tick_rate`");
        return NULL;
    }
    drs_compiler *c = drift_allocate(desc->allocator, 1, sizeof(*c));
    drs_compiler_start(c, desc);
    for (uint32_t i = 0; i < DRIFT_COUNT(stages) && c->error_count == c->tolerated; ++i) {
        if (stages[i] == drs_check_types && survivors) {
            drs_keep_tasks(c, survivors->program, survivors->ids, survivors->count);
        }
        stages[i](c);
    }
    drift_program *program = c->error_count == 0 ? drs_link(c) : NULL;
    if (!program) {
        drift_fail(error, c->first_error.code, "%s", c->first_error.message);
    }
    drs_compiler_release(c);
    drift_free(desc->allocator, c);
    return program;
}

drift_program *drift_program_compile(const drift_program_desc *desc, drift_error *error)
{
    return drs_compile(desc, NULL, error);
}
