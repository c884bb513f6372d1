// Typed, checked getters over the file's JSON.
#include "content/gltf/reader.h"

#include <string.h>

static bool has_type(drift_gltf_reader *reader, const drift_json *value, drift_json_type type)
{
    return value->type == type ||
           drift_gltf_fail(reader, value, "is %s, but must be %s",
                           drift_json_type_name(value->type), drift_json_type_name(type));
}

const drift_json *drift_gltf_get(drift_gltf_reader *reader, const drift_json *object,
                                 const char *key, drift_json_type type)
{
    const drift_json *value = reader->failed ? NULL : drift_json_find(object, key);
    return value && value->type != DRIFT_JSON_NULL && has_type(reader, value, type) ? value : NULL;
}

bool drift_gltf_require(drift_gltf_reader *reader, const drift_json *object, const char *key)
{
    if (reader->failed) {
        return false;
    }
    const drift_json *value = drift_json_find(object, key);
    return (value && value->type != DRIFT_JSON_NULL) ||
           drift_gltf_fail(reader, object, "has no \"%s\"", key);
}

const drift_json *drift_gltf_extension(drift_gltf_reader *reader, const drift_json *object,
                                       const char *name)
{
    const drift_json *extensions = drift_gltf_get(reader, object, "extensions", DRIFT_JSON_OBJECT);
    return drift_gltf_get(reader, extensions, name, DRIFT_JSON_OBJECT);
}

drift_gltf_list drift_gltf_get_list(drift_gltf_reader *reader, const drift_json *object,
                                    const char *key, drift_json_type type)
{
    const drift_gltf_list empty = {.name = key};
    const drift_json *array = drift_gltf_get(reader, object, key, DRIFT_JSON_ARRAY);
    if (!array) {
        return empty;
    }
    if (array->count > DRIFT_GLTF_MAX_ITEMS) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, array, "has %u items, and the limit is %d",
                           array->count, DRIFT_GLTF_MAX_ITEMS);
        return empty;
    }
    for (uint32_t i = 0; i < array->count; ++i) {
        if (!has_type(reader, &array->items[i], type)) {
            return empty;
        }
    }
    return (drift_gltf_list){key, array->items, array->count};
}

bool drift_gltf_get_bool(drift_gltf_reader *reader, const drift_json *object, const char *key)
{
    const drift_json *value = drift_gltf_get(reader, object, key, DRIFT_JSON_BOOL);
    return value && value->boolean;
}

const char *drift_gltf_get_text(drift_gltf_reader *reader, const drift_json *object,
                                const char *key, const char *fallback)
{
    const drift_json *value = drift_gltf_get(reader, object, key, DRIFT_JSON_STRING);
    return value ? value->string : fallback;
}

const char *drift_gltf_get_name(drift_gltf_reader *reader, const drift_json *object)
{
    const drift_json *name = drift_gltf_get(reader, object, "name", DRIFT_JSON_STRING);
    return name ? drift_arena_copy_text(&reader->store->arena, name->string, name->count) : "";
}

// Exporters write the largest double to mean "no limit".
static float as_float(double number)
{
    return (float)(fabs(number) > FLT_MAX ? copysign(FLT_MAX, number) : number);
}

float drift_gltf_get_float(drift_gltf_reader *reader, const drift_json *object, const char *key,
                           float fallback)
{
    const drift_json *value = drift_gltf_get(reader, object, key, DRIFT_JSON_NUMBER);
    return value ? as_float(value->number) : fallback;
}

bool drift_gltf_get_floats(drift_gltf_reader *reader, const drift_json *object, const char *key,
                           float *values, uint32_t count)
{
    const drift_json *array = drift_gltf_get(reader, object, key, DRIFT_JSON_ARRAY);
    if (!array) {
        return false;
    }
    if (array->count != count) {
        return drift_gltf_fail(reader, array, "has %u numbers, but must have %u", array->count,
                               count);
    }
    const drift_gltf_list numbers = drift_gltf_get_list(reader, object, key, DRIFT_JSON_NUMBER);
    for (uint32_t i = 0; i < numbers.count; ++i) {
        values[i] = as_float(numbers.items[i].number);
    }
    return !reader->failed;
}

static bool is_whole(drift_gltf_reader *reader, const drift_json *value)
{
    const double number = value->number;
    return (number >= 0 && number < UINT32_MAX && number == floor(number)) ||
           drift_gltf_fail(reader, value, "is %.10g, but must be a whole number from 0 to %u",
                           number, UINT32_MAX - 1);
}

uint32_t drift_gltf_get_whole(drift_gltf_reader *reader, const drift_json *object, const char *key,
                              uint32_t fallback)
{
    const drift_json *value = drift_gltf_get(reader, object, key, DRIFT_JSON_NUMBER);
    return value && is_whole(reader, value) ? (uint32_t)value->number : fallback;
}

uint32_t drift_gltf_get_choice(drift_gltf_reader *reader, const drift_json *object, const char *key,
                               const char *const *names, uint32_t count, uint32_t fallback)
{
    const char *name = drift_gltf_get_text(reader, object, key, NULL);
    uint32_t index = 0;
    while (name && index < count && strcmp(name, names[index]) != 0) {
        ++index;
    }
    return name ? index : fallback;
}

uint32_t drift_gltf_as_index(drift_gltf_reader *reader, const drift_json *value,
                             const drift_gltf_list *list)
{
    if (!value || reader->failed || !has_type(reader, value, DRIFT_JSON_NUMBER) ||
        !is_whole(reader, value)) {
        return DRIFT_NONE;
    }
    const uint32_t index = (uint32_t)value->number;
    if (index >= list->count) {
        drift_gltf_fail(reader, value, "is %u, but there is no %s[%u]: the file has %u", index,
                        list->name, index, list->count);
        return DRIFT_NONE;
    }
    return index;
}

uint32_t drift_gltf_get_index(drift_gltf_reader *reader, const drift_json *object, const char *key,
                              const drift_gltf_list *list)
{
    return drift_gltf_as_index(reader, drift_gltf_get(reader, object, key, DRIFT_JSON_NUMBER),
                               list);
}
