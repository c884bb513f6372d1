#include "game/app/input_script.h"

#include "base/schema.h"
#include "base/sort.h"
#include "game/game.h"

#define LARGEST_VALUE 1e6

typedef struct drift_scripted_action {
    uint32_t tick, player, action;
    drift_vec2 value;
    const char *command, *fields; // NULL for an action
} scripted_action;

static const drift_field tick_field = {DRIFT_FIELD(scripted_action, tick, U32)};
static const drift_field player_field = {DRIFT_FIELD(scripted_action, player, U32),
                                         DRIFT_RANGE(0, DRIFT_MAX_PLAYERS - 1)};
static const drift_field value_field = {DRIFT_FIELD(scripted_action, value, VEC2),
                                        DRIFT_RANGE(-LARGEST_VALUE, LARGEST_VALUE)};

typedef struct reader {
    const drift_game *game;
    drift_arena *arena;
    const char *path;
    drift_error *error;
} reader;

static bool store(const reader *r, const drift_field *field, const drift_json *json,
                  const double *parts, scripted_action *entry)
{
    drift_error cause;
    if (!drift_field_check(field, "input", parts, &cause)) {
        return drift_json_fail(r->error, r->path, json->place, "%s", cause.message);
    }
    drift_field_store(field, (char *)entry + field->offset, parts);
    return true;
}

static bool read_count(const reader *r, const drift_field *field, const drift_json *json,
                       scripted_action *entry)
{
    return !json || (drift_json_expect(json, DRIFT_JSON_NUMBER, r->path, field->name, r->error) &&
                     store(r, field, json, &json->number, entry));
}

static bool read_value(const reader *r, const drift_json *json, scripted_action *entry)
{
    const bool pair = json->type == DRIFT_JSON_ARRAY && json->count == 2 &&
                      json->items[0].type == DRIFT_JSON_NUMBER &&
                      json->items[1].type == DRIFT_JSON_NUMBER;
    double parts[2] = {0};
    if (pair) {
        parts[0] = json->items[0].number;
        parts[1] = json->items[1].number;
    } else if (entry->action == DRIFT_ACTION_MOVE || entry->action == DRIFT_ACTION_LOOK) {
        return drift_json_fail(r->error, r->path, json->place,
                               "the value of \"%s\" should be [right, %s]",
                               r->game->actions[entry->action].name,
                               entry->action == DRIFT_ACTION_MOVE ? "forward" : "up");
    } else if (json->type == DRIFT_JSON_NUMBER || json->type == DRIFT_JSON_BOOL) {
        parts[0] = json->type == DRIFT_JSON_BOOL ? json->boolean : json->number;
    } else {
        return drift_json_fail(r->error, r->path, json->place,
                               "a value should be a number, or [x, y]");
    }
    return store(r, &value_field, json, parts, entry);
}

static bool read_action(const reader *r, const drift_json *json, scripted_action *entry)
{
    if (!drift_json_expect(json, DRIFT_JSON_STRING, r->path, "action", r->error)) {
        return false;
    }
    entry->action = drift_game_find_action(r->game, json->string);
    if (entry->action != DRIFT_NONE) {
        return true;
    }
    drift_suggestion suggestion = {.wrong = json->string};
    for (uint32_t i = 0; i < r->game->action_count; ++i) {
        drift_suggestion_offer(&suggestion, r->game->actions[i].name);
    }
    return drift_json_fail(r->error, r->path, json->place, "there is no action \"%s\"; %s",
                           json->string, drift_suggestion_advice(&suggestion));
}

static bool read_command(const reader *r, const drift_json *name, const drift_json *value,
                         scripted_action *entry)
{
    drift_error cause;
    if (!drift_json_expect(name, DRIFT_JSON_STRING, r->path, "command", r->error)) {
        return false;
    }
    if (!drift_commands_require(r->game, name->string, &cause)) {
        return drift_json_fail(r->error, r->path, name->place, "%s", cause.message);
    }
    drift_buffer text = {.allocator = r->arena->allocator};
    drift_json_write(&text, value ? value : &(drift_json){.type = DRIFT_JSON_OBJECT});
    entry->command = name->string;
    entry->fields = drift_arena_copy_text(r->arena, text.bytes, text.size);
    drift_buffer_release(&text);
    return true;
}

static bool read_entry(const reader *r, const drift_json *json, scripted_action *entry)
{
    static const char *const keys[] = {"tick", "action", "command", "value", "player", NULL};
    if (!drift_json_expect(json, DRIFT_JSON_OBJECT, r->path, "each entry", r->error) ||
        !drift_json_expect_keys(json, keys, r->path, r->error)) {
        return false;
    }
    const drift_json *tick = drift_json_find(json, "tick");
    const drift_json *action = drift_json_find(json, "action");
    const drift_json *value = drift_json_find(json, "value");
    const drift_json *command = drift_json_find(json, "command");
    if (!tick || (command ? action != NULL : !action || !value)) {
        return drift_json_fail(r->error, r->path, json->place,
                               "each entry needs \"tick\", \"action\" and \"value\", or a "
                               "\"command\" in place of the action");
    }
    return read_count(r, &tick_field, tick, entry) &&
           read_count(r, &player_field, drift_json_find(json, "player"), entry) &&
           (command ? read_command(r, command, value, entry)
                    : read_action(r, action, entry) && read_value(r, value, entry));
}

bool drift_input_script_parse(drift_input_script *script, const drift_game *game, const char *path,
                              drift_bytes bytes, drift_error *error)
{
    const uint32_t index_bits = 32;
    const reader r = {game, &script->arena, path, error};
    const drift_json *list = drift_json_parse(&script->arena, path, bytes.data, bytes.size, error);
    if (!list || !drift_json_expect(list, DRIFT_JSON_ARRAY, path, "scripted input", error)) {
        return false;
    }
    scripted_action *as_written = DRIFT_ARENA_NEW(&script->arena, scripted_action, list->count);
    uint64_t *order = DRIFT_ARENA_NEW(&script->arena, uint64_t, 2 * list->count);
    for (uint32_t i = 0; i < list->count; ++i) {
        if (!read_entry(&r, &list->items[i], &as_written[i])) {
            return false;
        }
        order[i] = (uint64_t)as_written[i].tick << index_bits | i;
    }
    drift_sort(order, order + list->count, list->count, index_bits);
    script->actions = DRIFT_ARENA_NEW(&script->arena, scripted_action, list->count);
    script->count = list->count;
    for (uint32_t i = 0; i < list->count; ++i) {
        script->actions[i] = as_written[(uint32_t)order[i]];
    }
    return true;
}

void drift_input_script_apply(drift_input_script *script, drift_game *game, uint64_t tick,
                              drift_input *input)
{
    for (; script->next < script->count && script->actions[script->next].tick <= tick;
         ++script->next) {
        const scripted_action *entry = &script->actions[script->next];
        if (!entry->command) {
            input->actions[entry->player][entry->action] = entry->value;
        } else if (entry->tick == tick) { // A loaded game has had the earlier ones.
            drift_command_list_add(&game->commands.sent,
                                   (drift_command){entry->command, entry->fields, entry->player});
        }
    }
}
