#include "game/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *drift_namer_entity(drift_namer *namer, drift_entity entity)
{
    const char *name = drift_entity_name(namer->entities, entity);
    if (*name || !drift_entity_alive(namer->entities, entity)) {
        return name;
    }
    snprintf(namer->number, sizeof(namer->number), "#%" PRIu64, drift_entity_to_number(entity));
    return namer->number;
}

bool drift_entity_parse(const drift_entities *entities, const char *name, drift_entity *entity,
                        drift_error *error)
{
    if (*name != '#') {
        *entity = *name ? drift_entity_require(entities, name, error) : (drift_entity){0};
        return entity->generation || *name == 0;
    }
    const char *end = name + strlen(name);
    double number = 0;
    const bool fits =
        drift_parse_number(name + 1, end, &number) == end && number >= 0 && number < 0x1p53;
    *entity = drift_entity_from_number(fits ? (uint64_t)number : 0);
    return drift_entity_alive(entities, *entity) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no entity %s", name);
}

static bool to_handle(void *user, const drift_field *field, const char *name, void *handle,
                      drift_error *error)
{
    const drift_namer *namer = user;
    if (field->type == DRIFT_FIELD_ENTITY) {
        return drift_entity_parse(namer->entities, name, handle, error);
    }
    *(drift_text *)handle = drift_text_make(namer->entities, name);
    return true;
}

static const char *to_name(void *user, const drift_field *field, const void *handle)
{
    drift_namer *namer = user;
    return field->type == DRIFT_FIELD_ENTITY
               ? drift_namer_entity(namer, *(const drift_entity *)handle)
               : drift_text_read(namer->entities, *(const drift_text *)handle);
}

static drift_list to_list(void *user, const void *items, uint32_t count, size_t item_size)
{
    return drift_list_make(((drift_namer *)user)->entities, items, count, item_size);
}

static const void *to_items(void *user, drift_list list, size_t item_size, uint32_t *count)
{
    return drift_list_read(((drift_namer *)user)->entities, list, item_size, count);
}

drift_schema_names drift_namer_names(drift_namer *namer, drift_arena *scratch)
{
    return (drift_schema_names){.user = namer,
                                .to_handle = to_handle,
                                .to_name = to_name,
                                .scratch = scratch,
                                .to_list = to_list,
                                .to_items = to_items};
}

void drift_write_components(drift_buffer *buffer, drift_entities *entities, drift_entity entity)
{
    drift_namer namer = {.entities = entities};
    const drift_schema_names names = drift_namer_names(&namer, NULL);
    _Alignas(max_align_t) char value[DRIFT_MAX_COMPONENT_SIZE];
    const char *separator = "";
    drift_buffer_print(buffer, "{");
    for (uint32_t i = 0; drift_component_at(entities, i); ++i) {
        const drift_schema *schema = drift_component_at(entities, i);
        if (drift_entity_has(entities, entity, schema)) {
            drift_entity_get(entities, entity, schema, value);
            drift_buffer_print(buffer, "%s", separator);
            drift_json_write_key(buffer, schema->name);
            drift_schema_write(buffer, schema, value, &names);
            separator = ", ";
        }
    }
    drift_buffer_print(buffer, "}");
}
