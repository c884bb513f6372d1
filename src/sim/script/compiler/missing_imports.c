// Help for a name that a file uses, and that some other file or library has.
#include "sim/script/compiler/compiler.h"
#include "sim/script/library/library.h"

#include <string.h>

static const char *last_word(const drift_script_library *library)
{
    const char *slash = strrchr(library->path, '/');
    return slash ? slash + 1 : library->path;
}

static bool line_declares(const char *line, drs_space space, const drs_name *name)
{
    static const struct {
        const char *start;
        drs_space space;
    } words[] = {{"fn ", DRS_SPACE_FUNCTION},   {"let ", DRS_SPACE_CONSTANT},
                 {"task ", DRS_SPACE_TASK},     {"event ", DRS_SPACE_EVENT},
                 {"data ", DRS_SPACE_TYPE},     {"enum ", DRS_SPACE_TYPE},
                 {"component ", DRS_SPACE_TYPE}};
    for (uint32_t i = 0; i < DRIFT_COUNT(words); ++i) {
        const size_t length = strlen(words[i].start);
        if (words[i].space == space && strncmp(line, words[i].start, length) == 0) {
            return strspn(line + length, DRS_NAME_LETTERS) == name->length &&
                   strncmp(line + length, name->text, name->length) == 0;
        }
    }
    return false;
}

// By its text, since a library that nothing imports has not been parsed.
static bool source_declares(const drift_script_library *library, drs_space space,
                            const drs_name *name)
{
    const char *line = library->source;
    while (line && !line_declares(line, space, name)) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return line;
}

static const char *advise_file(drs_compiler *c, drs_space space, const drs_name *name)
{
    for (uint32_t i = 0; i < c->bindings.count; ++i) {
        const drs_binding *binding = &c->bindings.items[i];
        if (binding->symbol->space == space && binding->symbol->name == name && !binding->import &&
            binding->unit != c->unit->home && binding->unit != c->prelude &&
            !drs_has_library(c, binding->unit->source.id)) {
            return drift_arena_print(&c->arena, "\nimport it from %s", binding->unit->source.path);
        }
    }
    return NULL;
}

const char *drs_advise_import(drs_compiler *c, drs_space space, const drs_name *name)
{
    if (drs_has_said_enough(c)) {
        return NULL;
    }
    const char *advice = advise_file(c, space, name);
    for (uint32_t i = 0; !advice && drs_library_at(c->desc->libraries, i); ++i) {
        const drift_script_library *library = drs_library_at(c->desc->libraries, i);
        if (space != DRS_SPACE_FUNCTION && source_declares(library, space, name)) {
            advice = drift_arena_print(&c->arena, "\nadd `import { %s } from \"%s\"`", name->text,
                                       library->path);
        }
    }
    return advice;
}

// Several libraries may have a function of one name, so the file's own import says which.
static const char *advise_imported(drs_compiler *c, const drs_name *name)
{
    for (uint32_t i = 0; i < c->bindings.count && !drs_has_said_enough(c); ++i) {
        const drs_binding *binding = &c->bindings.items[i];
        if (binding->unit == c->unit->home && binding->import && binding->import->name == name &&
            binding->symbol->space == DRS_SPACE_HOST_FUNCTION) {
            return drift_arena_print(&c->arena, "\nwrite `%s`", binding->symbol->name->text);
        }
    }
    return NULL;
}

const char *drs_advise_library(drs_compiler *c, const drs_name *name)
{
    const char *advice = advise_imported(c, name);
    advice = advice ? advice : drs_advise_import(c, DRS_SPACE_FUNCTION, name);
    for (uint32_t i = 0; !advice && drs_library_at(c->desc->libraries, i); ++i) {
        const drift_script_library *library = drs_library_at(c->desc->libraries, i);
        if (drift_text_matches(last_word(library), name->text)) {
            advice = drift_arena_print(&c->arena, "\n`%s` needs `import { ... } from \"%s\"`",
                                       last_word(library), library->path);
        } else if (drs_function_in(library, name) ||
                   source_declares(library, DRS_SPACE_FUNCTION, name)) {
            advice =
                drift_arena_print(&c->arena, "\nwrite `%s.%s`, with `import { %s } from \"%s\"`",
                                  last_word(library), name->text, name->text, library->path);
        }
    }
    return advice;
}
