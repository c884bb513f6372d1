// What a game keeps of its commands. None of it is state.
#ifndef DRIFT_GAME_COMMANDS_H
#define DRIFT_GAME_COMMANDS_H

#include "base/arena.h"
#include "base/array.h"
#include "base/text.h"
#include "drift/game.h"

#define DRIFT_JOURNAL_COMMAND "journal" // see scripting/journal.c

// Commands with their own copies of their texts. Starts with the arena's allocator.
typedef struct drift_command_list {
    DRIFT_ARRAY(drift_command) commands;
    drift_arena texts;
} drift_command_list;

void drift_command_list_add(drift_command_list *list, drift_command command);
void drift_command_list_clear(drift_command_list *list);
void drift_command_list_release(drift_command_list *list);

typedef struct drift_commands {
    DRIFT_ARRAY(drift_command_type) types;
    drift_command_list sent, taken;
    drift_arena scratch; // for one tick, and its results
    drift_command_result *results;
    uint32_t result_count, result_room;
    uint64_t steps; // that it has applied commands for, in any order of ticks
    drift_buffer text;
    uint64_t ids_made;
} drift_commands;

void drift_commands_start(drift_commands *commands, const drift_allocator *allocator);
void drift_commands_release(drift_commands *commands);
bool drift_commands_register(drift_game *game, const drift_command_type *types, uint32_t count,
                             drift_error *error);
// Refuses an unknown name, with the nearest.
const drift_command_type *drift_commands_require(const drift_game *game, const char *name,
                                                 drift_error *error);
// Within a tick: adds one to its results, as if its input had held it. False if that is too long.
bool drift_commands_note(drift_game *game, const drift_schema *command, const void *value);
void drift_commands_apply(drift_game *game, const drift_input *input);

#endif
