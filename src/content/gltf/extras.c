// "extras", where modelling tools put custom properties. A material's may set its surface's fields.
#include "base/schema.h"
#include "content/gltf/reader.h"
#include "content/model/readers.h"

#include <string.h>

#define PREFIX "drift_"

static bool set_field(drift_surface *surface, drift_json member, drift_error *fault)
{
    member.key += strlen(PREFIX);
    const drift_field *field = drift_schema_find(&drift_surface_schema, member.key);
    if (field && field->type == DRIFT_FIELD_BOOL && member.type == DRIFT_JSON_NUMBER &&
        (member.number == 0 || member.number == 1)) {
        const bool value = member.number == 1;
        member.type = DRIFT_JSON_BOOL;
        member.boolean = value;
    }
    const drift_json object = {.type = DRIFT_JSON_OBJECT, .count = 1, .items = &member};
    drift_surface changed = *surface;
    if (!drift_schema_read(&drift_surface_schema, &changed, &object, "", NULL, fault)) {
        return false;
    }
    *surface = changed;
    return true;
}

void drift_model_read_extras(drift_model *model, uint32_t index, const drift_json *extras,
                             const char *path, const drift_logger *logger)
{
    drift_model_material *material = &model->materials[index];
    const drift_json *substance = drift_json_find(extras, "substance");
    if (substance && substance->type == DRIFT_JSON_STRING && substance->count > 0) {
        material->substance = drift_arena_copy_text(&drift_model_store_of(model)->arena,
                                                    substance->string, substance->count);
    }
    for (uint32_t i = 0; extras && extras->type == DRIFT_JSON_OBJECT && i < extras->count; ++i) {
        const drift_json *member = &extras->items[i];
        drift_error fault;
        if (strncmp(member->key, PREFIX, strlen(PREFIX)) != 0 ||
            set_field(&material->surface, *member, &fault)) {
            continue;
        }
        // The names say where it is, as a line and column cannot in a GLB.
        const char *cause = strstr(fault.message, ": ");
        drift_report(logger, DRIFT_LOG_WARNING,
                     "%s: materials[%u] \"%.64s\" is read without \"%.64s\"%s", path, index,
                     material->name, member->key, cause ? cause : "");
    }
}

void drift_gltf_read_extras(drift_gltf_reader *reader, uint32_t index)
{
    drift_model_read_extras(&reader->store->model, index,
                            drift_json_find(&reader->materials.items[index], "extras"),
                            reader->path, reader->options.logger);
}

const char *drift_gltf_keep_extras(drift_gltf_reader *reader, const drift_json *object)
{
    const drift_json *extras = drift_json_find(object, "extras");
    if (!extras || extras->type != DRIFT_JSON_OBJECT || extras->count == 0) {
        return NULL;
    }
    drift_buffer text = {.allocator = reader->options.allocator};
    drift_json_write(&text, extras);
    const char *kept = drift_arena_copy_text(&reader->store->arena, text.bytes, text.size);
    drift_buffer_release(&text);
    return kept;
}
