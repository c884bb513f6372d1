// A schema as JSON Schema (draft 7), for editors that check and complete scene files.
#include "base/schema.h"

#define ARRAY_OR_ANGLES                                                                            \
    "[\"array\", \"object\"], \"propertyNames\": {\"enum\": [\"yaw\", \"pitch\", \"roll\"]}, "     \
    "\"additionalProperties\": {\"type\": \"number\"}"

static void write_object(drift_buffer *buffer, const drift_schema *schema);

static void write_bound(drift_buffer *buffer, const char *name, double bound)
{
    drift_buffer_print(buffer, ", \"%s\": ", name);
    drift_json_write_number(buffer, bound, false);
}

static void write_number(drift_buffer *buffer, const drift_field *field)
{
    const drift_range range = drift_field_range(field);
    if (drift_field_is_wide(field)) {
        drift_buffer_print(buffer,
                           "\"type\": [\"integer\", \"string\"], \"pattern\": \"^-?[0-9]+$\"");
    } else {
        drift_buffer_print(buffer, "\"type\": \"%s\"",
                           drift_field_is_whole(field) ? "integer" : "number");
    }
    if (range.low == FLT_MIN) {
        write_bound(buffer, "exclusiveMinimum", 0);
    } else if (range.low > -FLT_MAX) {
        write_bound(buffer, "minimum", range.low);
    }
    if (range.high < FLT_MAX) {
        write_bound(buffer, "maximum", range.high);
    }
}

static void write_counts(drift_buffer *buffer, double least, double most)
{
    write_bound(buffer, "minItems", least);
    if (most != 0 && most < UINT32_MAX) {
        write_bound(buffer, "maxItems", most);
    }
}

// The keywords, without braces round them.
static void write_type(drift_buffer *buffer, const drift_field *field)
{
    const uint32_t parts = drift_field_parts(field);
    if (field->type == DRIFT_FIELD_STRUCT) {
        write_object(buffer, field->schema);
    } else if (field->type == DRIFT_FIELD_LIST) {
        drift_buffer_print(buffer, "\"type\": \"array\", \"items\": {");
        write_type(buffer, field->item);
        drift_buffer_print(buffer, "}");
        write_counts(buffer, field->low, field->high);
    } else if (field->layered) {
        drift_buffer_print(buffer, "\"anyOf\": [{\"type\": [\"string\", \"array\"], \"items\": "
                                   "{\"type\": \"string\"}}, {");
        write_number(buffer, field);
        drift_buffer_print(buffer, "}]");
    } else if (field->choices) {
        for (const char *const *choice = field->choices; *choice; ++choice) {
            drift_buffer_print(buffer, "%s", choice == field->choices ? "\"enum\": [" : ", ");
            drift_json_write_string(buffer, *choice);
        }
        drift_buffer_print(buffer, "]");
    } else if (parts > 1) {
        drift_buffer_print(buffer, "\"type\": %s, \"items\": {",
                           field->type == DRIFT_FIELD_QUAT ? ARRAY_OR_ANGLES : "\"array\"");
        write_number(buffer, field);
        drift_buffer_print(buffer, "}");
        write_counts(buffer, parts, parts);
    } else if (parts == 0 || field->type == DRIFT_FIELD_BOOL) {
        drift_buffer_print(buffer, "\"type\": \"%s\"", parts ? "boolean" : "string");
    } else {
        write_number(buffer, field);
    }
}

static void write_description(drift_buffer *buffer, const char *help, const char *unit)
{
    if (help) {
        drift_buffer text = {.allocator = buffer->allocator};
        drift_buffer_print(&text, "%s%s%s%s", help, unit ? " (" : "", unit ? unit : "",
                           unit ? ")" : "");
        drift_buffer_print(buffer, ", \"description\": ");
        drift_json_write_string(buffer, text.bytes);
        drift_buffer_release(&text);
    }
}

static void write_property(drift_buffer *buffer, const drift_field *field)
{
    drift_json_write_key(buffer, field->name);
    drift_buffer_print(buffer, "{%s", field->given ? "\"anyOf\": [{\"type\": \"null\"}, {" : "");
    write_type(buffer, field);
    drift_buffer_print(buffer, "%s", field->given ? "}]" : "");
    if (drift_field_parts(field) > 0 && !field->given) {
        drift_buffer_print(buffer, ", \"default\": ");
        drift_field_write_default(buffer, field);
    }
    write_description(buffer, field->help, field->unit);
    drift_buffer_print(buffer, "}");
}

// One case at most, and not one exactly, since an override may leave the prefab's as it is.
static void write_variant(drift_buffer *buffer, const drift_field *variant, const char **separator)
{
    for (const char *const *choice = variant->choices; *choice; ++choice) {
        for (const char *const *other = choice + 1; *other; ++other) {
            drift_buffer_print(buffer, "%s{\"required\": [", *separator);
            drift_json_write_string(buffer, *choice);
            drift_buffer_print(buffer, ", ");
            drift_json_write_string(buffer, *other);
            drift_buffer_print(buffer, "]}");
            *separator = ", ";
        }
    }
}

static void write_object(drift_buffer *buffer, const drift_schema *schema)
{
    drift_buffer_print(buffer, "\"type\": %s, \"additionalProperties\": false, \"properties\": {",
                       drift_schema_shorthand(schema) ? "[\"object\", \"string\"]" : "\"object\"");
    const char *separator = "";
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        if (drift_schema_shows(schema, &schema->fields[i])) {
            drift_buffer_print(buffer, "%s\n    ", separator);
            write_property(buffer, &schema->fields[i]);
            separator = ",";
        }
    }
    drift_buffer_print(buffer, "}");
    const char *const opening = ", \"not\": {\"type\": \"object\", \"anyOf\": [";
    separator = opening;
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        if (schema->fields[i].type == DRIFT_FIELD_VARIANT) {
            write_variant(buffer, &schema->fields[i], &separator);
        }
    }
    drift_buffer_print(buffer, "%s", separator == opening ? "" : "]}");
}

void drift_schema_write_json_schema(drift_buffer *buffer, const drift_schema *schema)
{
    drift_buffer_print(buffer, "{");
    write_object(buffer, schema);
    write_description(buffer, schema->help, NULL);
    drift_buffer_print(buffer, "}");
}
