// A view's lens: the scene's, and what scripts and the command line lay over it.
#include "base/schema.h"
#include "game/fields.h"
#include "game/game.h"

#include <string.h>

drift_lens drift_lens_of(const drift_game *game, drift_entity camera)
{
    const drift_entities *entities = game->entities;
    drift_lens lens;
    if (drift_entity_get(entities, camera, &drift_lens_schema, &lens)) {
        return lens;
    }
    for (uint32_t row = drift_component_count(entities, &drift_lens_schema); row-- > 0;) {
        const drift_entity owner = drift_component_owner(entities, &drift_lens_schema, row);
        if (!drift_entity_has(entities, owner, &drift_camera_component_schema)) {
            drift_entity_get(entities, owner, &drift_lens_schema, &lens);
            break;
        }
    }
    return lens;
}

const drift_schema *drift_schema_of_setting(const char *name, drift_error *error)
{
    const drift_schema *const schemas[] = {&drift_render_settings_schema, &drift_lens_schema};
    for (uint32_t i = 0; i < DRIFT_COUNT(schemas); ++i) {
        if (drift_schema_find(schemas[i], name)) {
            return schemas[i];
        }
    }
    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < DRIFT_COUNT(schemas); ++i) {
        for (uint32_t field = 0; field < schemas[i]->field_count; ++field) {
            drift_suggestion_offer(&suggestion, schemas[i]->fields[field].name);
        }
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "neither render nor lens has a field \"%s\"; %s", name,
               drift_suggestion_advice(&suggestion));
    return NULL;
}

bool drift_names_grade(const char *name)
{
    return strcmp(name, "grade") == 0;
}

uint64_t drift_field_bit(const drift_schema *schema, const char *name)
{
    return (uint64_t)1 << (drift_schema_find(schema, name) - schema->fields);
}

void drift_store_within_range(const drift_field *field, void *record, double number)
{
    void *value = (char *)record + field->offset;
    const double part = drift_within(number, field->low, field->high);
    drift_field_store(field, value, &part);
    drift_field_clamp(field, value); // which a float's rounding may have left
}

bool drift_lens_edit_set(drift_lens_edit *edit, const char *name, const char *value,
                         drift_error *error)
{
    if (!drift_names_grade(name) &&
        !drift_schema_set(&drift_lens_schema, &edit->values, name, value, error)) {
        return false;
    }
    edit->fields |= drift_field_bit(&drift_lens_schema, name);
    return true;
}

void drift_lens_edit_turn(drift_lens_edit *edit, const drift_field *field, double number)
{
    drift_store_within_range(field, &edit->values, number);
    edit->fields |= drift_field_bit(&drift_lens_schema, field->name);
}

void drift_copy_fields(const drift_schema *schema, uint64_t fields, void *to, const void *from)
{
    for (const drift_field *field = schema->fields; fields; fields >>= 1, ++field) {
        if (fields & 1) {
            memcpy((char *)to + field->offset, (const char *)from + field->offset,
                   drift_field_size(field));
        }
    }
}

uint64_t drift_differing_fields(const drift_schema *schema, const void *one, const void *other)
{
    uint64_t fields = 0;
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        const bool differs =
            memcmp((const char *)one + field->offset, (const char *)other + field->offset,
                   drift_field_size(field)) != 0;
        fields |= (uint64_t)differs << i;
    }
    return fields;
}

void drift_lens_edit_apply(const drift_lens_edit *edit, drift_view *view)
{
    drift_copy_fields(&drift_lens_schema, edit->fields, &view->lens, &edit->values);
    if (edit->fields && (edit->fields & drift_field_bit(&drift_lens_schema, "grade"))) {
        view->grade = edit->grade;
    }
}
