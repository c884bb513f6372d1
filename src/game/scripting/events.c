// Events into a tick: from the frame realm as a command, and from the engine.
#include "game/scripting/scripting.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

typedef struct emission {
    const char *event, *fields;
} emission;

static const drift_field fields[] = {
    {DRIFT_FIELD(emission, event, STRING), .help = "Its name"},
    {DRIFT_FIELD(emission, fields, STRING),
     .help = "As a JSON object; any that is left out has its default"}};
const drift_schema drift_emit_schema =
    DRIFT_SCHEMA("emit", emission, fields, "Gives the scripts' handlers an event.");

static bool write_numbers(drift_buffer *text, const double *numbers, uint32_t count)
{
    bool finite = true;
    for (uint32_t i = 0; i < count; ++i) {
        finite = finite && isfinite(numbers[i]);
        drift_buffer_print(text, count == 1 ? "" : i ? ", " : "[");
        drift_json_write_number(text, finite ? numbers[i] : 0, false);
    }
    drift_buffer_print(text, count == 1 ? "" : "]");
    return finite;
}

// False for what a command cannot carry.
static bool write_value(drift_buffer *text, const drift_script_value *value)
{
    switch (value->kind) {
    case DRIFT_SCRIPT_NONE:
    case DRIFT_SCRIPT_BOOL:
        drift_buffer_print(text, "%s", !value->kind ? "null" : value->truth ? "true" : "false");
        return true;
    case DRIFT_SCRIPT_NUMBER:
        return write_numbers(text, &value->number, 1);
    case DRIFT_SCRIPT_VECTOR:
        return write_numbers(text, value->vector, DRIFT_COUNT(value->vector));
    case DRIFT_SCRIPT_TEXT:
        drift_json_write_string(text, value->text);
        return true;
    case DRIFT_SCRIPT_ENTITY:
        drift_buffer_print(text, "{\"entity\": %.0f}",
                           (double)drift_entity_to_number(value->entity));
        return true;
    default:
        return false;
    }
}

bool drift_send_event(drift_script_call *call)
{
    drift_scripts *s = call->scripts;
    drift_buffer *text = &drift_scripting_of(call->host)->text;
    const uint32_t event = drs_held_record(s, call->arguments[0].record);
    const drs_type *type = drs_type_of_object(s, event);
    text->size = 0;
    for (uint32_t i = 0; i < type->member_count; ++i) {
        const drs_member *member = drs_members_of(s, type) + i;
        drift_script_value value;
        drift_buffer_print(text, "%s\"%s\": ", i ? ", " : "{", drs_text_at(s, member->name));
        drs_to_host(s, member->type, &s->machine.heap[event + member->offset], true, &value);
        if (!write_value(text, &value)) {
            return drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                              "`%s` cannot be sent: only finite numbers and vectors, bools, text, "
                              "entities, plain enums and options of those can",
                              drs_text_at(s, member->name));
        }
    }
    drift_buffer_print(text, type->member_count ? "}" : "{}");
    const emission sent = {drs_text_at(s, type->id) + strlen(DRS_EVENT_PREFIX), text->bytes};
    return drift_game_send(call->host, 0, &drift_emit_schema, &sent, call->error);
}

static drift_script_value read_value(const drift_json *json)
{
    const drift_json *entity = drift_json_find(json, "entity");
    drift_script_value value = {
        json->type == DRIFT_JSON_NULL ? DRIFT_SCRIPT_NONE : DRIFT_SCRIPT_VECTOR, .vector = {0}};
    for (uint32_t i = 0; json->type == DRIFT_JSON_ARRAY && i < json->count; ++i) {
        if (i >= DRIFT_COUNT(value.vector) || json->items[i].type != DRIFT_JSON_NUMBER) {
            return (drift_script_value){.kind = DRIFT_SCRIPT_PRINTED};
        }
        value.vector[i] = json->items[i].number;
    }
    return json->type == DRIFT_JSON_BOOL     ? drift_script_bool(json->boolean)
           : json->type == DRIFT_JSON_NUMBER ? drift_script_number(json->number)
           : json->type == DRIFT_JSON_STRING ? drift_script_text(json->string)
           : json->type != DRIFT_JSON_OBJECT ? value
           : entity && entity->type == DRIFT_JSON_NUMBER
               ? drift_script_entity(
                     drift_entity_from_number((uint64_t)drs_truncate(entity->number)))
               : (drift_script_value){.kind = DRIFT_SCRIPT_PRINTED};
}

bool drift_emit_apply(drift_game *game, uint32_t player, const void *value, drift_error *error)
{
    (void)player;
    const emission *given = value;
    const char *text = *given->fields ? given->fields : "{}";
    drift_scripts *scripts = drift_game_scripts(game);
    const drift_json *json =
        drift_json_parse(&game->commands.scratch, "fields", text, strlen(text), error);
    if (!json || !drift_json_expect(json, DRIFT_JSON_OBJECT, "fields", "they", error)) {
        return false;
    }
    const drift_script_record event = drift_script_record_create(scripts, given->event, error);
    bool made = event.generation;
    for (uint32_t i = 0; made && i < json->count; ++i) {
        made = drift_script_record_set(scripts, event, json->items[i].key,
                                       read_value(&json->items[i]), error);
    }
    made = made && drift_scripts_emit(scripts, event, error);
    drift_script_record_release(scripts, event);
    return made;
}

void drift_scripting_emit(drift_game *game, const char *event, const drift_script_value *values,
                          uint32_t count)
{
    drift_game_scripting *self = drift_scripting_of(game);
    drift_error error;
    if (self && !drift_scripts_emit_fields(self->scripts, event, values, count, &error)) {
        drift_report(&self->logger, DRIFT_LOG_ERROR, "%s", error.message);
    }
}
