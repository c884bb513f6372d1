// A new name, in scripts and in scenes.
#include "tools/script/lsp/server.h"

#include <ctype.h>
#include <string.h>

typedef struct renamer {
    drift_lsp_request *request;
    drift_program_desc desc;
    drs_renaming plan;
    uint32_t start, end; // of the old name at the cursor
    const char *name;
    const drift_lsp_file *file; // whose edits are being written
} renamer;

static bool is_in_name(char letter)
{
    return isalnum((uint8_t)letter) || letter == '_';
}

static bool plan(renamer *r)
{
    drift_lsp_request *request = r->request;
    drift_lsp_server *server = request->server;
    const char *text = request->file->text;
    r->start = r->end = request->offset;
    while (r->start > 0 && is_in_name(text[r->start - 1])) {
        --r->start;
    }
    while (is_in_name(text[r->end])) {
        ++r->end;
    }
    const char *word = drift_arena_copy_text(&server->scratch, text + r->start, r->end - r->start);
    r->desc = drift_lsp_program_of(server, request->file, *word ? word : NULL);
    server->inspection = drs_inspect(&r->desc);
    return drs_plan_renaming(server->inspection, request->file->path, request->offset, &r->plan,
                             &request->error);
}

bool drift_lsp_prepare_rename(drift_lsp_request *request)
{
    renamer r = {.request = request};
    if (!plan(&r)) {
        return false;
    }
    drift_buffer_print(&request->result, "{");
    drift_lsp_write_range(&request->result, request->file, r.start, r.end);
    drift_wire_write_text(&request->result, "placeholder", r.plan.thing.name);
    drift_wire_close(&request->result, "}");
    return true;
}

// Each file's edits come together.
static void write_edit(renamer *r, const drift_lsp_file *file, uint32_t start)
{
    drift_buffer *out = &r->request->result;
    if (file != r->file) {
        drift_wire_close(out, r->file ? "], " : "");
        drift_json_write_key(out, file->uri);
        drift_buffer_print(out, "[");
        r->file = file;
    }
    drift_lsp_write_edit(out, file, start, start + (uint32_t)strlen(r->plan.thing.name), r->name);
    drift_buffer_print(out, ", ");
}

static void rename_in_entity(renamer *r, const drift_lsp_file *file, const drift_json *entity)
{
    const char *old = r->plan.thing.name;
    const drift_json *member = drift_json_find(entity, r->plan.component);
    member = r->plan.thing.meaning == DRS_MEANS_FIELD ? drift_json_find(member, old) : member;
    const uint32_t start =
        member ? drift_lsp_offset_of(file, member->key_place.line, member->key_place.column + 1)
               : 0;
    if (member && strncmp(file->text + start, old, strlen(old)) == 0) {
        write_edit(r, file, start);
    }
    const drift_json *overrides = drift_json_find(entity, "overrides");
    for (uint32_t i = 0; overrides && overrides->type == DRIFT_JSON_OBJECT && i < overrides->count;
         ++i) {
        rename_in_entity(r, file, &overrides->items[i]);
    }
}

static void rename_in_scenes(renamer *r)
{
    drift_lsp_server *server = r->request->server;
    drift_lsp_paths scenes = {0};
    drift_lsp_list(server, r->desc.folder, ".json", &scenes);
    drift_lsp_list(server, r->desc.folder, ".jsonc", &scenes);
    for (uint32_t i = 0; i < scenes.count; ++i) {
        const drift_json *list =
            drift_json_find(drift_lsp_read_scene(server, scenes.items[i]), "entities");
        for (uint32_t k = 0; list && list->type == DRIFT_JSON_ARRAY && k < list->count; ++k) {
            rename_in_entity(r, drift_lsp_read(server, scenes.items[i], NULL), &list->items[k]);
        }
    }
    DRIFT_ARRAY_FREE(NULL, &scenes);
}

static void warn_of_saves(const renamer *r)
{
    drift_lsp_server *server = r->request->server;
    const char *old = r->plan.thing.name;
    const char *remedy =
        r->plan.thing.meaning != DRS_MEANS_FIELD
            ? ""
            : drift_arena_print(&server->scratch,
                                " To keep both as they are, give the field @id(\"%s\") first.",
                                old);
    drift_buffer out = {0};
    drift_buffer_print(&out, "{\"type\": 3, ");
    drift_wire_write_text(
        &out, "message",
        drift_arena_print(
            &server->scratch,
            "`%s` is renamed in the scenes of %s too. Saves still have the old name.%s", old,
            r->desc.folder, remedy));
    drift_wire_close(&out, "}");
    drift_lsp_notify(server, "window/showMessage", &out);
}

bool drift_lsp_rename(drift_lsp_request *request)
{
    drift_lsp_server *server = request->server;
    renamer r = {.request = request, .name = drift_json_find_text(request->parameters, "newName")};
    if (!plan(&r) || !drs_check_renaming(server->inspection, &r.plan, r.name, &request->error)) {
        return false;
    }
    drift_buffer_print(&request->result, "{\"changes\": {");
    for (uint32_t i = 0; i < r.plan.count; ++i) {
        const drs_extent *place = &r.plan.places[i];
        write_edit(&r, drift_lsp_read(server, place->path, NULL), place->start);
    }
    if (r.plan.component) {
        rename_in_scenes(&r);
        warn_of_saves(&r);
    }
    drift_wire_close(&request->result, "]}}");
    return true;
}
