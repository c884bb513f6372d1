// Finds, reads and parses a program's files.
#include "base/encoding.h"
#include "base/file.h"
#include "sim/script/compiler/compiler.h"
#include "sim/script/library/library.h"

#include <string.h>

static bool breaks_line(const char *text)
{
    return text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
}

drs_unit *drs_unit_create(drs_compiler *c, drs_source source)
{
    drs_unit *unit = c->unit = DRS_NEW(c, drs_unit);
    *unit = (drs_unit){.source = source, .index = DRS_NONE, .home = unit, .line_count = 1};
    for (uint32_t at = 0; at < source.size; ++at) {
        unit->line_count += breaks_line(source.text + at);
    }
    unit->line_starts = DRIFT_ARENA_NEW(&c->arena, uint32_t, unit->line_count);
    for (uint32_t at = 0, line = 1; at < source.size; ++at) {
        if (breaks_line(source.text + at)) {
            unit->line_starts[line++] = at + 1;
        }
    }
    const uint32_t errors = c->error_count;
    drs_lex(c, unit);
    unit->broken = c->error_count > errors;
    return unit;
}

static drs_unit *find_unit(const drs_compiler *c, const char *id)
{
    for (uint32_t i = 0; i < c->units.count; ++i) {
        if (strcmp(c->units.items[i]->source.id, id) == 0) {
            return c->units.items[i];
        }
    }
    return NULL;
}

static bool read_source(drs_compiler *c, drs_source *source, drift_error *error)
{
    const drift_program_desc *desc = c->desc;
    drift_bytes file = {0};
    const char *bytes = "";
    if (desc->read ? !desc->read(desc->user, source->path, &bytes, &file.size, error)
                   : !drift_file_read_up_to(&c->arena, source->path, DRIFT_SCRIPT_MAX_FILE_SIZE,
                                            &file, error)) {
        return false;
    }
    bytes = desc->read ? bytes : (const char *)file.data;
    if (file.size > DRIFT_SCRIPT_MAX_FILE_SIZE || c->units.count >= DRIFT_SCRIPT_MAX_FILES) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "%s: a program has at most %d files, of %d bytes each", source->path,
                          DRIFT_SCRIPT_MAX_FILES, DRIFT_SCRIPT_MAX_FILE_SIZE);
    }
    drift_buffer text = {.allocator = c->allocator};
    drift_buffer_append_decoded(&text, bytes, file.size);
    source->size = (uint32_t)text.size;
    source->text = drift_arena_copy_text(&c->arena, text.bytes, text.size);
    drift_buffer_release(&text);
    return true;
}

static drs_unit *add_unit(drs_compiler *c, drs_source source)
{
    drs_unit *unit = drs_unit_create(c, source);
    unit->index = c->units.count;
    DRS_PUSH(c, units, unit);
    drs_parse(c, unit);
    return unit;
}

static drs_unit *load(drs_compiler *c, const char *id, drift_error *error)
{
    const char *folder = c->desc->folder;
    const bool beneath = folder && *folder && *id != '/';
    drs_source source = {
        .id = id,
        .path = !beneath ? id
                         : drift_arena_print(&c->arena, "%s%s%s", folder,
                                             folder[strlen(folder) - 1] == '/' ? "" : "/", id)};
    drs_unit *unit = find_unit(c, id);
    if (unit || !read_source(c, &source, error)) {
        return unit;
    }
    return add_unit(c, source);
}

drs_unit *drs_load_file(drs_compiler *c, const char *id)
{
    drift_error error;
    drs_unit *unit = load(c, drift_path_tidy(&c->arena, id), &error);
    if (!unit && c->error_count++ == 0) {
        c->first_error = error;
    }
    return unit;
}

drs_unit *drs_load_text(drs_compiler *c, const char *id, const char *text)
{
    drs_unit *unit = find_unit(c, id);
    return unit ? unit
                : add_unit(c, (drs_source){id, drift_arena_print(&c->arena, "<%s>", id), text,
                                           (uint32_t)strlen(text)});
}

drs_unit *drs_library_unit(drs_compiler *c, const drift_script_library *library)
{
    return library->source ? find_unit(c, library->path) : NULL;
}

// NULL for a library.
static const char *imported_id(drs_compiler *c, const drs_unit *importer, const drs_node *import)
{
    const char *path = import->right->name->text;
    if (strncmp(path, "./", 2) != 0 && strncmp(path, "../", 3) != 0) {
        return NULL;
    }
    return drift_path_tidy(&c->arena,
                           drift_arena_print(&c->arena, "%s/../%s.drs", importer->source.id, path));
}

drs_unit *drs_imported_unit(drs_compiler *c, const drs_unit *importer, const drs_node *import)
{
    const char *id = imported_id(c, importer, import);
    return id ? find_unit(c, id) : NULL;
}

static void load_import(drs_compiler *c, drs_unit *importer, const drs_node *import)
{
    const char *id = imported_id(c, importer, import);
    drift_error error;
    const drs_unit *unit = id ? load(c, id, &error) : NULL;
    const drift_script_library *library =
        id ? NULL : drs_find_library(c->desc->libraries, import->right->name->text);
    if (library && library->source) {
        drs_load_text(c, library->path, library->source);
    }
    c->unit = importer;
    if (id && !unit) {
        DRS_REPORT(c, 501, import, "cannot import this: %s%s", error.message,
                   drift_path_has_extension(import->right->name->text, ".drs")
                       ? "\nleave off the `.drs`"
                       : "");
    } else if (unit && unit->broken) {
        DRS_REPORT(c, 506, import, "cannot import %s, which does not parse", unit->source.path);
    }
}

void drs_load_files(drs_compiler *c)
{
    const drift_program_desc *desc = c->desc;
    if (desc->file) {
        drs_load_file(c, desc->file);
    }
    for (const char *const *file = desc->more_files; file && *file; ++file) {
        drs_load_file(c, *file);
    }
    for (uint32_t i = 0; i < c->units.count; ++i) {
        drs_unit *unit = c->units.items[i];
        DRS_EACH(node, unit->root)
        {
            if (node->kind == DRS_NODE_IMPORT && !unit->broken) {
                load_import(c, unit, node);
            }
        }
    }
}
