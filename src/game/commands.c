// Commands: from a struct to the JSON that input carries, and from that to a change of the game.
#include "game/game.h"
#include "game/names.h"

#include <inttypes.h>
#include <string.h>

static const drift_command_type *type_named(const drift_game *game, const char *name)
{
    for (uint32_t i = 0; i < game->commands.types.count; ++i) {
        if (strcmp(game->commands.types.items[i].schema->name, name) == 0) {
            return &game->commands.types.items[i];
        }
    }
    return NULL;
}

const drift_command_type *drift_commands_require(const drift_game *game, const char *name,
                                                 drift_error *error)
{
    const drift_command_type *type = type_named(game, name);
    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; !type && i < game->commands.types.count; ++i) {
        drift_suggestion_offer(&suggestion, game->commands.types.items[i].schema->name);
    }
    if (!type) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no command \"%s\"; %s", name,
                   drift_suggestion_advice(&suggestion));
    }
    return type;
}

bool drift_commands_register(drift_game *game, const drift_command_type *types, uint32_t count,
                             drift_error *error)
{
    for (uint32_t i = 0; i < count; ++i) {
        if (!types[i].schema || !types[i].apply) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "game.commands[%u] needs a `schema` and an `apply`", i);
        }
        if (type_named(game, types[i].schema->name)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "two commands are called \"%s\"",
                              types[i].schema->name);
        }
        if (!drift_schema_validate(types[i].schema, true, error)) {
            return false;
        }
        DRIFT_ARRAY_PUSH(game->desc.allocator, &game->commands.types, types[i]);
    }
    return true;
}

void drift_command_list_add(drift_command_list *list, drift_command command)
{
    command.name = drift_arena_copy_text(&list->texts, command.name, strlen(command.name));
    command.value = drift_arena_copy_text(&list->texts, command.value, strlen(command.value));
    DRIFT_ARRAY_PUSH(list->texts.allocator, &list->commands, command);
}

void drift_command_list_clear(drift_command_list *list)
{
    drift_arena_reset(&list->texts);
    list->commands.count = 0;
}

void drift_command_list_release(drift_command_list *list)
{
    DRIFT_ARRAY_FREE(list->texts.allocator, &list->commands);
    drift_arena_release(&list->texts);
}

static bool check_limits(drift_command command, drift_error *error)
{
    if (command.player >= DRIFT_MAX_PLAYERS) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no player %u", command.player);
    }
    return strlen(command.value) <= DRIFT_MAX_COMMAND_SIZE ||
           drift_fail(error, DRIFT_ERROR_LIMIT, "the command is over %d bytes, which is the limit",
                      DRIFT_MAX_COMMAND_SIZE);
}

bool drift_game_send(drift_game *game, uint32_t player, const drift_schema *command,
                     const void *value, drift_error *error)
{
    drift_commands *commands = &game->commands;
    if (!drift_game_check_between_ticks(game, "send a command", error) ||
        !drift_commands_require(game, command->name, error) ||
        (value && !drift_schema_check(command, value, error))) {
        return false;
    }
    drift_namer namer = {.entities = game->entities};
    const drift_schema_names names = drift_namer_names(&namer, NULL);
    commands->text.size = 0;
    if (value) {
        drift_schema_write(&commands->text, command, value, &names);
    }
    const drift_command written = {command->name, value ? commands->text.bytes : "{}", player};
    if (!check_limits(written, error)) {
        return false;
    }
    drift_command_list_add(&commands->sent, written);
    return true;
}

void drift_game_take_commands(drift_game *game, drift_input *input)
{
    const drift_command_list sent = game->commands.sent;
    game->commands.sent = game->commands.taken;
    game->commands.taken = sent;
    drift_command_list_clear(&game->commands.sent);
    input->commands = sent.commands.items;
    input->command_count = sent.commands.count;
}

static bool carry_out(drift_game *game, drift_command command, drift_error *error)
{
    drift_arena *scratch = &game->commands.scratch;
    const drift_command_type *type = drift_commands_require(game, command.name, error);
    if (!type || !check_limits(command, error)) {
        return false;
    }
    drift_namer namer = {.entities = game->entities};
    const drift_schema_names names = drift_namer_names(&namer, scratch);
    const drift_json *json =
        drift_json_parse(scratch, command.name, command.value, strlen(command.value), error);
    void *value = drift_arena_take(scratch, 1, type->schema->size);
    drift_schema_defaults(type->schema, value);
    for (uint32_t i = 0; i < type->schema->field_count; ++i) {
        if (type->schema->fields[i].type == DRIFT_FIELD_STRING) {
            *(const char **)((char *)value + type->schema->fields[i].offset) = "";
        }
    }
    return json && drift_schema_read(type->schema, value, json, command.name, &names, error) &&
           type->apply(game, command.player, value, error) && drift_game_catch_up(game, error);
}

static bool carry_out_or_undo(drift_game *game, drift_command command, drift_error *error)
{
    drift_state_save(game->state, game->undo);
    if (game->ears) {
        game->ears->begin_command(game->sounds);
    }
    if (carry_out(game, command, error)) {
        return true;
    }
    drift_state_restore(game->state, game->undo, NULL);
    if (game->ears) {
        game->ears->undo_command(game->sounds);
    }
    return false;
}

void drift_commands_apply(drift_game *game, const drift_input *input)
{
    drift_commands *commands = &game->commands;
    drift_arena_reset(&commands->scratch);
    commands->steps += 1;
    commands->result_room = commands->result_count = input ? input->command_count : 0;
    if (commands->result_count == 0) {
        return;
    }
    commands->results =
        DRIFT_ARENA_NEW(&commands->scratch, drift_command_result, input->command_count);
    // A tick's journal comes first, since another command may call a script that needs it.
    for (uint32_t turn = 0; turn < 2 * input->command_count; ++turn) {
        const uint32_t i = turn % input->command_count;
        drift_command command = input->commands[i];
        if ((strcmp(command.name, DRIFT_JOURNAL_COMMAND) == 0) != (turn == i)) {
            continue;
        }
        command.name =
            drift_arena_copy_text(&commands->scratch, command.name, strlen(command.name));
        command.value = command.value ? drift_arena_copy_text(&commands->scratch, command.value,
                                                              strlen(command.value))
                                      : "{}";
        commands->results[i].command = command;
        drift_error cause = {DRIFT_ERROR_ARGUMENT, "it gave no reason"};
        if (!carry_out_or_undo(game, command, &cause)) {
            commands->results[i].refusal =
                drift_arena_copy_text(&commands->scratch, cause.message, strlen(cause.message));
            drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                         "tick %" PRIu64 ": the command \"%s\" was refused: %s",
                         drift_game_ticks(game), command.name, cause.message);
        }
    }
}

bool drift_commands_note(drift_game *game, const drift_schema *command, const void *value)
{
    drift_commands *commands = &game->commands;
    drift_namer namer = {.entities = game->entities};
    const drift_schema_names names = drift_namer_names(&namer, NULL);
    commands->text.size = 0;
    drift_schema_write(&commands->text, command, value, &names);
    if (commands->text.size > DRIFT_MAX_COMMAND_SIZE) {
        return false;
    }
    if (commands->result_count == commands->result_room) {
        const drift_command_result *old = commands->results;
        commands->result_room = 2 * commands->result_room + 1;
        commands->results =
            DRIFT_ARENA_NEW(&commands->scratch, drift_command_result, commands->result_room);
        for (uint32_t i = 0; i < commands->result_count; ++i) {
            commands->results[i] = old[i];
        }
    }
    commands->results[commands->result_count++] = (drift_command_result){
        .command = {
            command->name,
            drift_arena_copy_text(&commands->scratch, commands->text.bytes, commands->text.size),
            0}};
    return true;
}

const drift_command_result *drift_game_command_results(const drift_game *game, uint32_t *count)
{
    *count = game->commands.result_count;
    return game->commands.results;
}

void drift_commands_start(drift_commands *commands, const drift_allocator *allocator)
{
    commands->sent.texts.allocator = allocator;
    commands->taken.texts.allocator = allocator;
    commands->scratch.allocator = allocator;
    commands->text.allocator = allocator;
}

void drift_commands_release(drift_commands *commands)
{
    DRIFT_ARRAY_FREE(commands->scratch.allocator, &commands->types);
    drift_command_list_release(&commands->sent);
    drift_command_list_release(&commands->taken);
    drift_arena_release(&commands->scratch);
    drift_buffer_release(&commands->text);
}
