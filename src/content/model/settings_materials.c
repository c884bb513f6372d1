// What import settings do to a model's materials.
#include "base/file.h"
#include "base/schema.h"
#include "content/model/settings.h"
#include "content/model/store.h"

#include <string.h>

typedef struct editor {
    drift_model *model;
    const drift_model_options *options;
    drift_settings_file file;
    drift_arena arena;
    drift_map images_by_path;
    DRIFT_ARRAY(uint32_t) lost; // images
    drift_error *error;
} editor;

static void tell_of(const editor *work, const char *path)
{
    if (work->options->reading) {
        work->options->reading(work->options->user, path);
    }
}

static uint32_t image_named(editor *work, const drift_json *name)
{
    const char *path = drift_path_beside(&work->arena, work->file.path, name->string);
    uint32_t index;
    if (drift_map_find(&work->images_by_path, drift_hash_text(path), &index)) {
        return index;
    }
    tell_of(work, path);
    drift_image image = {0};
    drift_error cause;
    if (!work->options->skip_images &&
        !drift_image_load_converted(&image, path, work->options, &cause)) {
        // A game that reads no images must have the same model as one that does.
        drift_error placed;
        drift_json_fail(&placed, work->file.path, name->place, "%s", cause.message);
        if (work->options->require_images) {
            drift_fail(work->error, placed.code, "%s", placed.message);
            return DRIFT_NONE;
        }
        drift_report(work->options->logger, DRIFT_LOG_WARNING, "a map is missing: %s",
                     placed.message);
        DRIFT_ARRAY_PUSH(work->options->allocator, &work->lost, work->model->image_count);
    }
    index = drift_model_add_image(work->model, &image);
    drift_map_set(&work->images_by_path, drift_hash_text(path), index);
    return index;
}

static bool change_maps(editor *work, drift_model_material *material, const drift_json *maps)
{
    static const char *const kinds[] = {"color",     "metallic_roughness", "normal",
                                        "occlusion", "emissive",           NULL};
    const char *path = work->file.path;
    if (!drift_json_expect(maps, DRIFT_JSON_OBJECT, path, "\"maps\"", work->error) ||
        !drift_json_expect_keys(maps, kinds, path, work->error)) {
        return false;
    }
    for (uint32_t kind = 0; kinds[kind]; ++kind) {
        const drift_json *name = drift_json_find(maps, kinds[kind]);
        if (name && name->type == DRIFT_JSON_NULL) {
            drift_model_drop_map(material, kind);
        } else if (name) {
            const bool is_text =
                drift_json_expect(name, DRIFT_JSON_STRING, path, "a map", work->error);
            material->maps[kind].image = is_text ? image_named(work, name) : DRIFT_NONE;
            material->maps[kind].mapping.nearest = false;
            if (material->maps[kind].image == DRIFT_NONE) {
                return false;
            }
        }
    }
    return true;
}

static bool change_material(editor *work, drift_model_material *material, const drift_json *json)
{
    const char *path = work->file.path;
    if (!drift_json_expect(json, DRIFT_JSON_OBJECT, path, "a material", work->error)) {
        return false;
    }
    const drift_json *maps = drift_json_find(json, "maps");
    drift_json surface = *json;
    drift_json *members = DRIFT_ARENA_NEW(&work->arena, drift_json, json->count);
    surface.items = members;
    surface.count = 0;
    for (uint32_t i = 0; i < json->count; ++i) {
        if (&json->items[i] != maps) {
            members[surface.count++] = json->items[i];
        }
    }
    return (!maps || change_maps(work, material, maps)) &&
           drift_schema_read(&drift_surface_schema, &material->surface, &surface, path, NULL,
                             work->error);
}

// A folder's settings serve many models, and so may name materials that this one lacks.
static bool change_those_named(editor *work, const drift_json *json)
{
    drift_suggestion suggestion = {.wrong = json->key};
    bool found = work->file.is_folders;
    for (uint32_t i = 0; i < work->model->material_count; ++i) {
        drift_model_material *material = &work->model->materials[i];
        drift_suggestion_offer(&suggestion, material->name);
        if (strcmp(json->key, "*") == 0 || strcmp(material->name, json->key) == 0) {
            found = true;
            if (!change_material(work, material, json)) {
                return false;
            }
        }
    }
    return found || drift_json_fail(work->error, work->file.path, json->key_place,
                                    "the model has no material called \"%s\"; %s", json->key,
                                    drift_suggestion_advice(&suggestion));
}

// So that "*" reaches what an STL or a PLY has, too.
static void give_all_a_material(drift_model *model)
{
    const drift_model_material plain = drift_model_material_defaults();
    uint32_t added = DRIFT_NONE;
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        if (model->primitives[i].material == DRIFT_NONE) {
            added = added == DRIFT_NONE ? drift_model_add_material(model, &plain) : added;
            model->primitives[i].material = added;
        }
    }
}

static bool change_materials(editor *work)
{
    const drift_json *all = work->file.materials;
    drift_model *model = work->model;
    const drift_json *every = drift_json_find(all, "*");
    if (every) {
        give_all_a_material(model);
    }
    bool changed = !every || model->material_count == 0 || change_those_named(work, every);
    for (uint32_t i = 0; changed && i < all->count; ++i) {
        changed = &all->items[i] == every || change_those_named(work, &all->items[i]);
    }
    if (!changed) {
        return false;
    }
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        drift_model_primitive *primitive = &model->primitives[i];
        if (!primitive->geometry.tangents &&
            drift_model_tangent_set(model, primitive->material, primitive->variant_materials) !=
                DRIFT_NONE) {
            drift_model_complete_primitive(model, primitive);
        }
    }
    return drift_model_show_again(drift_model_store_of(model));
}

static bool take_file(editor *work, drift_settings_file file, drift_import_settings *settings)
{
    work->file = file;
    tell_of(work, file.path);
    return drift_settings_load(&work->file, settings, &work->arena, work->error) &&
           (!work->file.materials || change_materials(work));
}

static void stand_in_for_lost_images(editor *work)
{
    bool *lost = DRIFT_ARENA_NEW(&work->arena, bool, work->model->image_count);
    for (uint32_t i = 0; i < work->lost.count; ++i) {
        lost[work->lost.items[i]] = true;
    }
    drift_model_replace_images(drift_model_store_of(work->model), lost);
    DRIFT_ARRAY_FREE(work->options->allocator, &work->lost);
}

bool drift_model_take_settings(drift_model *model, const char *path,
                               const drift_model_options *options, drift_import_settings *settings,
                               drift_error *error)
{
    editor work = {model, options, .arena.allocator = options->allocator,
                   .images_by_path.allocator = options->allocator, .error = error};
    const drift_settings_file folders = {
        drift_path_beside(&work.arena, path, DRIFT_FOLDER_SETTINGS), .is_folders = true};
    const drift_settings_file own = {
        .path = drift_arena_print(&work.arena, "%s" DRIFT_ASSET_SETTINGS, path)};
    *settings = drift_import_settings_defaults();
    // A baked file has had its folder's already.
    const bool taken =
        (drift_path_has_extension(path, ".drft") || take_file(&work, folders, settings)) &&
        take_file(&work, own, settings);
    stand_in_for_lost_images(&work);
    drift_map_release(&work.images_by_path);
    drift_arena_release(&work.arena);
    return taken;
}
