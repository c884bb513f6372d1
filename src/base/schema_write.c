// A struct as JSON, and a schema as a page of the reference.
#include "base/schema.h"

#include <inttypes.h>
#include <string.h>

static void write_parts(drift_buffer *buffer, const drift_field *field, const double *parts)
{
    const uint32_t count = drift_field_parts(field);
    const bool single =
        field->type == DRIFT_FIELD_F32 || (count > 1 && field->type != DRIFT_FIELD_DVEC3);
    if (field->type == DRIFT_FIELD_BOOL) {
        drift_buffer_print(buffer, "%s", parts[0] != 0 ? "true" : "false");
    } else if (field->type == DRIFT_FIELD_ENUM && parts[0] <= drift_field_range(field).high) {
        // One that a query's edit has put out of range is shown as its number.
        drift_json_write_string(buffer, field->choices[(uint32_t)parts[0]]);
    } else if (count == 1) {
        drift_json_write_number(buffer, parts[0], single);
    } else {
        for (uint32_t i = 0; i < count; ++i) {
            drift_buffer_print(buffer, "%s", i == 0 ? "[" : ", ");
            drift_json_write_number(buffer, parts[i], single);
        }
        drift_buffer_print(buffer, "]");
    }
}

// In quotes if a reader that knows only doubles would round it.
static void write_digits(drift_buffer *buffer, const drift_field *field, const void *value)
{
    uint64_t bits;
    memcpy(&bits, value, sizeof(bits));
    const bool negative = field->type == DRIFT_FIELD_I64 && bits > INT64_MAX;
    const uint64_t size = negative ? 0 - bits : bits;
    const char *quote = size >> DBL_MANT_DIG ? "\"" : "";
    drift_buffer_print(buffer, "%s%s%" PRIu64 "%s", quote, negative ? "-" : "", size, quote);
}

static void write_numbers(drift_buffer *buffer, const drift_field *field, const void *value)
{
    if (drift_field_is_wide(field)) {
        write_digits(buffer, field, value);
    } else {
        double parts[DRIFT_FIELD_MAX_PARTS];
        drift_field_load(field, value, parts);
        write_parts(buffer, field, parts);
    }
}

void drift_field_write_default(drift_buffer *buffer, const drift_field *field)
{
    double value[DRIFT_FIELD_MAX_PARTS];
    drift_field_default(field, value);
    write_numbers(buffer, field, value);
}

void drift_field_write(drift_buffer *buffer, const drift_field *field, const void *value,
                       const drift_schema_names *names)
{
    if (field->type == DRIFT_FIELD_STRUCT) {
        drift_schema_write(buffer, field->schema, value, names);
    } else if (field->type == DRIFT_FIELD_LIST) {
        const size_t size = drift_field_size(field->item);
        uint32_t count;
        const char *items = names->to_items(names->user, *(const drift_list *)value, size, &count);
        drift_buffer_print(buffer, "[");
        for (uint32_t i = 0; i < count; ++i) {
            drift_buffer_print(buffer, "%s", i == 0 ? "" : ", ");
            drift_field_write(buffer, field->item, items + i * size, names);
        }
        drift_buffer_print(buffer, "]");
    } else if (field->type == DRIFT_FIELD_STRING) {
        const char *text = *(const char *const *)value;
        drift_json_write_string(buffer, text ? text : "");
    } else if (drift_field_parts(field) == 0) {
        drift_json_write_string(buffer, names->to_name(names->user, field, value));
    } else {
        write_numbers(buffer, field, value);
    }
}

static bool is_given_by_default(const drift_schema *schema, const drift_field *field)
{
    return field->given && drift_schema_find(schema, field->given)->initial[0] != 0;
}

void drift_schema_write(drift_buffer *buffer, const drift_schema *schema, const void *record,
                        const drift_schema_names *names)
{
    const char *separator = "";
    drift_buffer_print(buffer, "{");
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        const bool applies = drift_schema_applies(schema, field, record);
        if (!drift_schema_shows(schema, field) ||
            (!applies && !is_given_by_default(schema, field))) {
            continue;
        }
        drift_buffer_print(buffer, "%s", separator);
        drift_json_write_key(buffer, field->name);
        if (applies) {
            drift_field_write(buffer, field, (const char *)record + field->offset, names);
        } else {
            drift_buffer_print(buffer, "null");
        }
        separator = ", ";
    }
    drift_buffer_print(buffer, "}");
}

static void document_values(drift_buffer *buffer, const drift_field *field)
{
    if (field->choices) {
        drift_field_write_choices(buffer, field);
        return;
    }
    if (field->type == DRIFT_FIELD_LIST) {
        drift_buffer_print(buffer, "a list of %.0f or more", field->low);
        if (field->high != 0 && field->high < UINT32_MAX) {
            drift_buffer_print(buffer, ", up to %.0f", field->high);
        }
        return;
    }
    if (drift_field_parts(field) == 0) {
        const char *text = field->type == DRIFT_FIELD_PATH ? "a path" : "text";
        drift_buffer_print(buffer, "%s",
                           field->type == DRIFT_FIELD_ENTITY ? "an entity's name" : text);
        return;
    }
    const bool ranged = field->low != 0 || field->high != 0;
    if (field->low == FLT_MIN) {
        drift_buffer_print(buffer, "over 0");
    } else if (ranged) {
        drift_buffer_print(buffer, "from %g", field->low);
    }
    if (ranged && field->high < FLT_MAX) {
        drift_buffer_print(buffer, " to %g", field->high);
    }
    if (field->unit) {
        drift_buffer_print(buffer, "%s%s", ranged ? " " : "", field->unit);
    }
}

static void document_fields(drift_buffer *buffer, const drift_schema *schema, const char *owner)
{
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (field->type == DRIFT_FIELD_STRUCT) {
            document_fields(buffer, field->schema, field->name);
        } else if (drift_schema_shows(schema, field)) {
            uint32_t choice;
            drift_buffer_print(buffer, "| `%s%s%s` | ", owner, *owner ? "." : "", field->name);
            if (drift_field_parts(field) > 0 && !field->given &&
                !drift_schema_variant_of(schema, field, &choice)) {
                drift_field_write_default(buffer, field);
            }
            drift_buffer_print(buffer, " | ");
            document_values(buffer, field);
            drift_buffer_print(buffer, " | %s |\n", field->help ? field->help : "");
        }
    }
}

void drift_schema_document(drift_buffer *buffer, drift_map *shown, const drift_schema *schema)
{
    if (drift_map_find(shown, (uintptr_t)schema, NULL)) {
        return;
    }
    drift_map_set(shown, (uintptr_t)schema, 0);
    drift_buffer_print(buffer, "\n### %s\n\n%s\n\n", schema->name,
                       schema->help ? schema->help : "");
    drift_buffer_print(buffer, "| Field | Default | Values | Meaning |\n|---|---|---|---|\n");
    document_fields(buffer, schema, "");
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *item = schema->fields[i].item;
        if (item && item->schema) {
            drift_schema_document(buffer, shown, item->schema);
        }
    }
}
