// Looking into parsed JSON, and writing it.
#include "base/json.h"

#include "base/hash.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const drift_json *drift_json_find(const drift_json *object, const char *key)
{
    if (!object || object->type != DRIFT_JSON_OBJECT) {
        return NULL;
    }
    for (uint32_t i = 0; i < object->count; ++i) {
        if (strcmp(object->items[i].key, key) == 0) {
            return &object->items[i];
        }
    }
    return NULL;
}

const char *drift_json_find_text(const drift_json *object, const char *key)
{
    const drift_json *found = drift_json_find(object, key);
    return found && found->type == DRIFT_JSON_STRING ? found->string : "";
}

uint64_t drift_json_hash(const drift_json *value, uint64_t seed)
{
    uint64_t hash = drift_hash_mix(seed + value->type + 1);
    if (value->type == DRIFT_JSON_BOOL) {
        return drift_hash_mix(hash + value->boolean);
    }
    if (value->type == DRIFT_JSON_NUMBER) {
        const double unsigned_zero = value->number + 0.0;
        return drift_hash_bytes(&unsigned_zero, sizeof(unsigned_zero), hash);
    }
    if (value->type == DRIFT_JSON_STRING) {
        return drift_hash_bytes(value->string, value->count, hash);
    }
    // An object's members are summed, since their order says nothing.
    for (uint32_t i = 0; value->type != DRIFT_JSON_NULL && i < value->count; ++i) {
        const drift_json *item = &value->items[i];
        hash = value->type == DRIFT_JSON_OBJECT
                   ? hash + drift_json_hash(item, drift_hash_text(item->key))
                   : drift_json_hash(item, hash);
    }
    return drift_hash_mix(hash);
}

const char *drift_json_type_name(drift_json_type type)
{
    static const char *const names[] = {"null", "true or false", "a number",
                                        "text", "an array",      "an object"};
    return names[type];
}

void drift_json_forget_places(drift_json *value)
{
    value->place = value->key_place = (drift_json_place){0};
    const bool has_items = value->type == DRIFT_JSON_ARRAY || value->type == DRIFT_JSON_OBJECT;
    for (uint32_t i = 0; has_items && i < value->count; ++i) {
        drift_json_forget_places((drift_json *)&value->items[i]);
    }
}

bool drift_json_fail(drift_error *error, const char *file, drift_json_place place,
                     const char *format, ...)
{
    char message[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    if (place.line == 0) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: %s", file, message);
    }
    return drift_fail(error, DRIFT_ERROR_FORMAT, "%s:%u:%u: %s", file, place.line, place.column,
                      message);
}

bool drift_json_expect(const drift_json *value, drift_json_type type, const char *file,
                       const char *what, drift_error *error)
{
    return value->type == type ||
           drift_json_fail(error, file, value->place, "%s should be %s, but is %s", what,
                           drift_json_type_name(type), drift_json_type_name(value->type));
}

const drift_json *drift_json_expect_member(const drift_json *object, const char *key,
                                           drift_json_type type, const char *file,
                                           drift_error *error)
{
    const drift_json *member = drift_json_find(object, key);
    if (!member) {
        drift_json_fail(error, file, object->place, "\"%s\" is missing", key);
    }
    return member && drift_json_expect(member, type, file, key, error) ? member : NULL;
}

bool drift_json_expect_count(const drift_json *object, const char *key, uint32_t most,
                             uint32_t *count, const char *file, drift_error *error)
{
    const drift_json *member =
        drift_json_expect_member(object, key, DRIFT_JSON_NUMBER, file, error);
    if (!member) {
        return false;
    }
    const bool fits =
        member->number >= 0 && member->number <= most && floor(member->number) == member->number;
    *count = fits ? (uint32_t)member->number : 0;
    return fits || drift_json_fail(error, file, member->place,
                                   "%s should be a whole number from 0 to %u", key, most);
}

bool drift_json_expect_unique(const drift_json *object, uint32_t member, const char *file,
                              drift_error *error)
{
    const drift_json *item = &object->items[member];
    const drift_json *first = drift_json_find(object, item->key);
    return first == item || drift_json_fail(error, file, item->key_place,
                                            "\"%s\" was already given on line %u; keep one of them",
                                            item->key, first->key_place.line);
}

bool drift_json_expect_keys(const drift_json *object, const char *const *keys, const char *file,
                            drift_error *error)
{
    for (uint32_t i = 0; i < object->count; ++i) {
        const drift_json *item = &object->items[i];
        drift_suggestion suggestion = {.wrong = item->key};
        for (const char *const *key = keys; *key; ++key) {
            drift_suggestion_offer(&suggestion, *key);
        }
        if (suggestion.nearest && strcmp(suggestion.nearest, item->key) != 0) {
            return drift_json_fail(error, file, item->key_place, "unknown name \"%s\"; %s",
                                   item->key, drift_suggestion_advice(&suggestion));
        }
        if (!drift_json_expect_unique(object, i, file, error)) {
            return false;
        }
    }
    return true;
}

void drift_json_write_string(drift_buffer *buffer, const char *text)
{
    drift_buffer_append(buffer, "\"", 1);
    while (*text) {
        const uint32_t code_point = drift_utf8_next(&text);
        if (code_point == '"' || code_point == '\\') {
            drift_buffer_print(buffer, "\\%c", (char)code_point);
        } else if (code_point < ' ') {
            drift_buffer_print(buffer, "\\u%04x", code_point);
        } else {
            char bytes[4];
            drift_buffer_append(buffer, bytes, drift_utf8_encode(bytes, code_point));
        }
    }
    drift_buffer_append(buffer, "\"", 1);
}

void drift_json_write_key(drift_buffer *buffer, const char *key)
{
    drift_json_write_string(buffer, key);
    drift_buffer_append(buffer, ": ", 2);
}

void drift_json_write_number(drift_buffer *buffer, double value, bool single)
{
    char text[DRIFT_NUMBER_TEXT_SIZE] = "null";
    if (isfinite(value)) {
        drift_format_number(text, value, single);
    }
    drift_buffer_append(buffer, text, strlen(text));
}

void drift_json_write(drift_buffer *buffer, const drift_json *value)
{
    const bool object = value->type == DRIFT_JSON_OBJECT;
    if (value->type == DRIFT_JSON_NUMBER) {
        drift_json_write_number(buffer, value->number, false);
    } else if (value->type == DRIFT_JSON_STRING) {
        drift_json_write_string(buffer, value->string);
    } else if (!object && value->type != DRIFT_JSON_ARRAY) {
        drift_buffer_print(buffer, "%s",
                           value->type == DRIFT_JSON_NULL ? "null"
                           : value->boolean               ? "true"
                                                          : "false");
    } else {
        drift_buffer_print(buffer, "%s", object ? "{" : "[");
        for (uint32_t i = 0; i < value->count; ++i) {
            drift_buffer_print(buffer, "%s", i ? ", " : "");
            if (object) {
                drift_json_write_key(buffer, value->items[i].key);
            }
            drift_json_write(buffer, &value->items[i]);
        }
        drift_buffer_print(buffer, "%s", object ? "}" : "]");
    }
}
