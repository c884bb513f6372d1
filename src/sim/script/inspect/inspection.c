// Takes a program as far as its types, whatever is wrong with it.
#include "sim/script/inspect/inspection.h"

#include "sim/script/library/library.h"

#include <string.h>

typedef struct loading {
    drs_inspection *inspection;
    const drift_program_desc *desc;
} loading;

static bool read_file(void *user, const char *path, const char **bytes, size_t *size,
                      drift_error *error)
{
    const drift_program_desc *desc = ((loading *)user)->desc;
    return desc->read(desc->user, path, bytes, size, error);
}

static void note_fault(void *user, const drift_diagnostic *diagnostic)
{
    drs_inspection *inspection = ((loading *)user)->inspection;
    if (diagnostic->level != DRIFT_LOG_ERROR) {
        return;
    }
    drift_map_set(&inspection->faulty, drift_hash_text(diagnostic->file), 0);
    if (inspection->errors++ == 0) {
        drift_fail(&inspection->first_error, DRIFT_ERROR_FORMAT, "%s:%u: %s", diagnostic->file,
                   diagnostic->line, diagnostic->message);
    }
}

static bool is_usable(const drs_node *declaration)
{
    return declaration->kind == DRS_NODE_IMPORT
               ? declaration->right->name != NULL
               : declaration->kind != DRS_NODE_BROKEN && declaration->name->length > 0;
}

// The compiler goes no further with a file that has an error, and parses none with a stray
// character.
static void forgive(drs_compiler *c, drs_unit *unit)
{
    c->error_count = 0;
    unit->broken = false;
    if (!unit->root->items) {
        drs_parse(c, unit);
        unit->broken = false;
    }
    for (drs_node **place = &unit->root->items; *place;) {
        if (is_usable(*place)) {
            (*place)->annotations = NULL;
            place = &(*place)->next;
        } else {
            *place = (*place)->next;
        }
    }
}

// A program has only those of the host's declarations that it mentions, but any may be offered.
static void load_all_of_the_host(drs_compiler *c)
{
    const drift_script_library *library;
    for (uint32_t i = 0; (library = drs_library_at(c->desc->libraries, i)); ++i) {
        if (library->source) {
            drs_load_text(c, library->path, library->source);
        }
    }
    for (const drift_schema *const *schema = c->desc->components; schema && *schema; ++schema) {
        drs_intern_text(c, (*schema)->name);
    }
}

static void load(drs_compiler *c)
{
    load_all_of_the_host(c);
    for (bool again = true; again;) {
        again = false;
        drs_load_files(c);
        for (uint32_t i = 0; i < c->units.count; ++i) {
            if (c->units.items[i]->broken) {
                forgive(c, c->units.items[i]);
                again = true;
            }
        }
    }
}

drs_inspection *drs_inspect(const drift_program_desc *desc)
{
    drs_inspection *inspection = drift_allocate(desc->allocator, 1, sizeof(*inspection));
    drs_compiler *c = &inspection->compiler;
    loading loader = {inspection, desc};
    *inspection = (drs_inspection){.desc = *desc, .faulty.allocator = desc->allocator};
    inspection->desc.read = desc->read ? read_file : NULL;
    inspection->desc.diagnose = note_fault;
    inspection->desc.user = &loader;
    drs_compiler_start(c, &inspection->desc);
    load(c);
    for (uint32_t i = 0; i < c->units.count; ++i) {
        if (drs_is_file(c->units.items[i])) {
            drs_list_mentions(inspection, c->units.items[i]);
        }
    }
    c->error_count = 0;
    drs_name_things(c);
    drs_check_types(c);
    inspection->desc.user = NULL;
    return inspection;
}

void drs_inspection_destroy(drs_inspection *inspection)
{
    const drift_allocator *allocator = inspection->desc.allocator;
    drs_compiler_release(&inspection->compiler);
    drift_map_release(&inspection->faulty);
    DRIFT_ARRAY_FREE(allocator, &inspection->mentions);
    DRIFT_ARRAY_FREE(allocator, &inspection->completions);
    DRIFT_ARRAY_FREE(allocator, &inspection->places);
    drift_free(allocator, inspection);
}

drs_unit *drs_unit_at(const drs_inspection *inspection, const char *path)
{
    const drs_compiler *c = &inspection->compiler;
    for (uint32_t i = 0; i < c->units.count; ++i) {
        if (strcmp(c->units.items[i]->source.path, path) == 0) {
            return c->units.items[i];
        }
    }
    return NULL;
}

const drs_mention *drs_mention_at(const drs_inspection *inspection, const char *path,
                                  uint32_t offset)
{
    const drs_unit *unit = drs_unit_at(inspection, path);
    for (uint32_t i = 0; i < inspection->mentions.count; ++i) {
        const drs_mention *mention = &inspection->mentions.items[i];
        if (mention->unit == unit && mention->name->length > 0 &&
            offset - mention->start <= mention->name->length) {
            return mention;
        }
    }
    return NULL;
}

bool drs_is_file(const drs_unit *unit)
{
    return unit && unit->index != DRS_NONE && *unit->source.path != '<';
}
