#include "sim/animation/reader.h"

#include <stdarg.h>
#include <stdio.h>

bool drift_graph_fail(drift_graph_reader *reader, const drift_json *json, const char *format, ...)
{
    char message[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    if (!reader->failed) {
        drift_json_fail(reader->error, reader->path, json->place, "%s", message);
    }
    reader->failed = true;
    return false;
}

bool drift_graph_check(drift_graph_reader *reader, const drift_json *json, bool good)
{
    return good || drift_graph_fail(reader, json, "%s", reader->cause.message);
}

static const char *name_of(const drift_json *json)
{
    return json->key ? json->key : "this";
}

bool drift_graph_expect(drift_graph_reader *reader, const drift_json *json, drift_json_type type)
{
    reader->failed = reader->failed || (json && !drift_json_expect(json, type, reader->path,
                                                                   name_of(json), reader->error));
    return json && !reader->failed;
}

bool drift_graph_expect_keys(drift_graph_reader *reader, const drift_json *json,
                             const char *const *keys)
{
    if (drift_graph_expect(reader, json, DRIFT_JSON_OBJECT)) {
        reader->failed = !drift_json_expect_keys(json, keys, reader->path, reader->error);
    }
    return json && !reader->failed;
}

drift_json_items drift_graph_members(drift_graph_reader *reader, const drift_json *json)
{
    return drift_graph_expect(reader, json, DRIFT_JSON_OBJECT)
               ? (drift_json_items){json->items, json->count}
               : (drift_json_items){0};
}

drift_json_items drift_graph_list(const drift_graph_reader *reader, const drift_json *json)
{
    return !json || reader->failed          ? (drift_json_items){0}
           : json->type == DRIFT_JSON_ARRAY ? (drift_json_items){json->items, json->count}
                                            : (drift_json_items){json, 1};
}

bool drift_graph_bool(drift_graph_reader *reader, const drift_json *json, bool fallback)
{
    return drift_graph_expect(reader, json, DRIFT_JSON_BOOL) ? json->boolean : fallback;
}

float drift_graph_number(drift_graph_reader *reader, const drift_json *json, float least,
                         float fallback)
{
    if (!drift_graph_expect(reader, json, DRIFT_JSON_NUMBER)) {
        return fallback;
    }
    if (fabs(json->number) > DRIFT_LARGEST_NUMBER || (float)json->number < least) {
        drift_graph_fail(reader, json, "%s is %g, but must be from %g to %g", name_of(json),
                         json->number, least, DRIFT_LARGEST_NUMBER);
        return fallback;
    }
    return (float)json->number;
}

uint32_t drift_graph_choice(drift_graph_reader *reader, const drift_json *json,
                            const char *const *choices, uint32_t fallback)
{
    if (!drift_graph_expect(reader, json, DRIFT_JSON_STRING)) {
        return fallback;
    }
    drift_suggestion suggestion = {.wrong = json->string};
    for (uint32_t i = 0; choices[i]; ++i) {
        if (strcmp(choices[i], json->string) == 0) {
            return i;
        }
        drift_suggestion_offer(&suggestion, choices[i]);
    }
    drift_graph_fail(reader, json, "%s cannot be \"%s\"; %s", name_of(json), json->string,
                     drift_suggestion_advice(&suggestion));
    return fallback;
}

uint32_t drift_graph_item(drift_graph_reader *reader, const drift_json *json,
                          drift_animator_item kind)
{
    if (!drift_graph_expect(reader, json, DRIFT_JSON_STRING)) {
        return DRIFT_NONE;
    }
    const uint32_t index =
        drift_animator_graph_require(reader->graph, kind, json->string, &reader->cause);
    drift_graph_check(reader, json, index != DRIFT_NONE);
    return index;
}

uint32_t drift_graph_joint(drift_graph_reader *reader, const drift_json *json)
{
    if (!drift_graph_expect(reader, json, DRIFT_JSON_STRING)) {
        return DRIFT_NONE;
    }
    const uint32_t joint =
        drift_skeleton_require(reader->graph->skeleton, json->string, &reader->cause);
    drift_graph_check(reader, json, joint != DRIFT_NONE);
    return joint;
}

drift_amount drift_graph_amount(drift_graph_reader *reader, const drift_json *json)
{
    return json && json->type == DRIFT_JSON_STRING
               ? (drift_amount){0, drift_graph_item(reader, json, DRIFT_ANIMATOR_PARAMETER)}
               : (drift_amount){drift_graph_number(reader, json, -DRIFT_LARGEST_NUMBER, 1),
                                DRIFT_NONE};
}
