// Custom properties.
#include "base/json.h"
#include "tools/bake/import/blend/scene.h"

typedef enum property_type {
    STRING,
    INTEGER,
    FLOAT,
    ARRAY = 5,
    GROUP,
    DOUBLE = 8,
    LIST,
    BOOLEAN,
} property_type;

enum {
    DEEPEST = DRIFT_JSON_MAX_DEPTH / 2,
    NUMBER_COST = 32,
};

static void write_value(drift_buffer *json, drift_blend_item property, uint32_t depth);

static drift_blend_column column_of(drift_blend_item data, int32_t type)
{
    const bool is_real = type == FLOAT || type == DOUBLE;
    const uint32_t size = type == DOUBLE ? 8 : type == BOOLEAN ? 1 : 4;
    return drift_blend_plain_column(data, is_real ? DRIFT_NUMBER_FLOAT : DRIFT_NUMBER_SIGNED, size,
                                    1);
}

double drift_blend_property_number(drift_blend_item property, bool *is_whole)
{
    const int32_t type = drift_blend_integer(property, "type");
    *is_whole = type == INTEGER || type == BOOLEAN;
    // Whatever its type, it lies where an integer would.
    const drift_blend_column value =
        column_of(drift_blend_member(property, "data.val"), *is_whole ? INTEGER : type);
    return *is_whole || type == FLOAT || type == DOUBLE ? drift_blend_cell(&value, 0, 0) : NAN;
}

static void write_number(drift_buffer *json, double value, int32_t type)
{
    if (type == BOOLEAN) {
        drift_buffer_print(json, "%s", value != 0 ? "true" : "false");
    } else {
        drift_json_write_number(json, value, type == FLOAT);
    }
}

static void write_items(drift_buffer *json, drift_blend_item property, uint32_t depth)
{
    const bool is_list = drift_blend_integer(property, "type") == LIST;
    const int32_t type = drift_blend_integer(property, "subtype");
    const drift_blend_item items = drift_blend_follow(property, "data.pointer");
    const drift_blend_column numbers = column_of(items, type);
    const uint32_t count =
        drift_min_u32((uint32_t)drift_blend_integer(property, "len"), numbers.row_count);
    drift_buffer_print(json, "[");
    for (uint32_t i = 0; i < count && drift_builder_spend(items.file->builder, NUMBER_COST); ++i) {
        drift_buffer_print(json, "%s", i ? ", " : "");
        if (is_list) {
            write_value(json, drift_blend_element(items, i), depth + 1);
        } else {
            write_number(json, drift_blend_cell(&numbers, i, 0), type);
        }
    }
    drift_buffer_print(json, "]");
}

// Add-ons keep their settings among the user's own.
static bool is_private(drift_words name)
{
    static const char *const names[] = {"cycles", "cycles_visibility", "cycles_curves", "_RNA_UI"};
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        if (drift_words_are(name, names[i])) {
            return true;
        }
    }
    return false;
}

static uint32_t write_group(drift_buffer *json, drift_blend_item group, uint32_t depth)
{
    uint32_t count = 0;
    drift_buffer_print(json, "{");
    DRIFT_BLEND_EACH (property, group, "data.group") {
        const drift_words name = drift_blend_text(property, "name");
        if (depth > 0 || !is_private(name)) {
            drift_buffer_print(json, "%s", count++ ? ", " : "");
            drift_json_write_key(json, drift_builder_copy_text(group.file->builder, name));
            write_value(json, property, depth + 1);
        }
    }
    drift_buffer_print(json, "}");
    return count;
}

// What JSON cannot hold, such as a pointer to an object, becomes null.
static void write_value(drift_buffer *json, drift_blend_item property, uint32_t depth)
{
    const int32_t type = drift_blend_integer(property, "type");
    if (type == STRING) {
        const drift_words text = drift_blend_text(property, "data.pointer");
        drift_json_write_string(json, drift_builder_copy_text(property.file->builder, text));
    } else if (type == GROUP && depth < DEEPEST) {
        write_group(json, property, depth);
    } else if ((type == ARRAY || type == LIST) && depth < DEEPEST) {
        write_items(json, property, depth);
    } else {
        write_number(json, drift_blend_property_number(property, &(bool){false}), type);
    }
}

const char *drift_blend_properties(drift_blend_item thing)
{
    drift_builder *builder = thing.file->builder;
    drift_buffer json = {.allocator = builder->allocator};
    const char *text = write_group(&json, drift_blend_follow(thing, "id.properties"), 0) > 0
                           ? drift_builder_copy_text(builder, drift_words_of(json.bytes))
                           : NULL;
    drift_buffer_release(&json);
    return text;
}
