#include "content/model/settings.h"

#include "base/file.h"
#include "base/schema.h"

#include <string.h>

static bool read_variant(const drift_settings_file *file, const drift_json *json,
                         drift_variant *variant, drift_error *error)
{
    static const char *const keys[] = {"file", "format", "density", NULL};
    const drift_json *format = drift_json_find(json, "format");
    const drift_json *density = drift_json_find(json, "density");
    if (!drift_json_expect(json, DRIFT_JSON_OBJECT, file->path, "a variant", error) ||
        !drift_json_expect_keys(json, keys, file->path, error) ||
        !drift_json_expect_member(json, "file", DRIFT_JSON_STRING, file->path, error) ||
        (format &&
         !drift_json_expect(format, DRIFT_JSON_STRING, file->path, "\"format\"", error)) ||
        (density &&
         !drift_json_expect(density, DRIFT_JSON_NUMBER, file->path, "\"density\"", error))) {
        return false;
    }
    const double most_density = 16;
    if (density && (density->number <= 0 || density->number > most_density)) {
        return drift_json_fail(error, file->path, density->place,
                               "\"density\" must be over 0, and at most %g", most_density);
    }
    *variant =
        (drift_variant){drift_json_find_text(json, "file"), drift_json_find_text(json, "format"),
                        density ? (float)density->number : 0};
    drift_suggestion suggestion = {.wrong = variant->format};
    for (uint32_t each = DRIFT_IMAGE_BC1; format && each < DRIFT_IMAGE_FORMAT_COUNT; ++each) {
        const char *name = drift_image_block(each).name;
        if (strncmp(name, format->string, format->count) == 0) {
            return true;
        }
        drift_suggestion_offer(&suggestion, name);
    }
    return !format ||
           drift_json_fail(error, file->path, format->place, "there is no format \"%s\"; %s",
                           format->string, drift_suggestion_advice(&suggestion));
}

static bool read_variants(drift_settings_file *file, const drift_json *list, drift_arena *arena,
                          drift_error *error)
{
    if (!drift_json_expect(list, DRIFT_JSON_ARRAY, file->path, "\"variants\"", error)) {
        return false;
    }
    if (file->is_folders) {
        return drift_json_fail(
            error, file->path, list->key_place,
            "variants belong to one asset; list them in its own " DRIFT_ASSET_SETTINGS);
    }
    if (list->count > DRIFT_MOST_VARIANTS) {
        return drift_json_fail(error, file->path, list->key_place,
                               "more than %d variants, which is the limit", DRIFT_MOST_VARIANTS);
    }
    file->variants = DRIFT_ARENA_NEW(arena, drift_variant, list->count);
    file->variant_count = list->count;
    bool read = true;
    for (uint32_t i = 0; read && i < list->count; ++i) {
        read = read_variant(file, &list->items[i], &file->variants[i], error);
    }
    return read;
}

static bool check_keys(const drift_settings_file *file, const drift_json *root, drift_error *error)
{
    static const char *const keys[] = {"up",        "scale",     "size",     "pivot",   "collider",
                                       "max_hulls", "materials", "variants", "$schema", NULL};
    return drift_json_expect(root, DRIFT_JSON_OBJECT, file->path, "a file of import settings",
                             error) &&
           drift_json_expect_keys(root, keys, file->path, error);
}

bool drift_settings_parse(drift_settings_file *file, drift_import_settings *settings,
                          drift_arena *arena, const void *bytes, size_t size, drift_error *error)
{
    const drift_schema *schema = &drift_import_settings_schema;
    const drift_json *root = drift_json_parse(arena, file->path, bytes, size, error);
    if (!root || !check_keys(file, root, error)) {
        return false;
    }
    drift_json own = *root;
    drift_json *members = DRIFT_ARENA_NEW(arena, drift_json, root->count);
    own.items = members;
    own.count = 0;
    for (uint32_t i = 0; i < root->count; ++i) {
        if (drift_schema_find(schema, root->items[i].key)) {
            members[own.count++] = root->items[i];
        }
    }
    // So that an asset's own scale is not hidden by its folder's size.
    settings->has_size &= !drift_json_find(root, "scale");
    file->materials = drift_json_find(root, "materials");
    const drift_json *variants = drift_json_find(root, "variants");
    return drift_schema_read(schema, settings, &own, file->path, NULL, error) &&
           (!file->materials || drift_json_expect(file->materials, DRIFT_JSON_OBJECT, file->path,
                                                  "\"materials\"", error)) &&
           (!variants || read_variants(file, variants, arena, error));
}

bool drift_settings_load(drift_settings_file *file, drift_import_settings *settings,
                         drift_arena *arena, drift_error *error)
{
    drift_bytes bytes;
    return !drift_file_exists(file->path) ||
           (drift_file_read_up_to(arena, file->path, DRIFT_LARGEST_SETTINGS, &bytes, error) &&
            drift_settings_parse(file, settings, arena, bytes.data, bytes.size, error));
}
