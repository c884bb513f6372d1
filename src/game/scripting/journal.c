// What a tick's scripts may do with the world outside it. An output happens once. What a `local`
// function gives becomes a command of that tick, so that a rollback or a replay is given the same.
#include "base/schema.h"
#include "game/scripting/scripting.h"

#include <string.h>

static const char *const kinds[] = {"none", "bool", "number", "text", NULL};
static const drift_field fields[] = {
    {DRIFT_FIELD(drift_journal_entry, kind, ENUM), .choices = kinds, .help = "Of the result"},
    {DRIFT_FIELD(drift_journal_entry, number, F64), .help = "The result, or 1 for true"},
    {DRIFT_FIELD(drift_journal_entry, text, STRING), .help = "The result, if it is text"},
    {DRIFT_FIELD(drift_journal_entry, failure, STRING), .help = "Why there is none"}};
const drift_schema drift_journal_schema =
    DRIFT_SCHEMA(DRIFT_JOURNAL_COMMAND, drift_journal_entry, fields,
                 "Answers a script's next question about the machine that it runs on.");

// Its texts last only as long as the step's commands do.
static drift_game_scripting *with_fresh_journal(const drift_game *game)
{
    drift_game_scripting *self = drift_scripting_of(game);
    if (self->journal_step != game->commands.steps) {
        self->journal_step = game->commands.steps;
        self->journal.count = self->journal_taken = 0;
    }
    return self;
}

bool drift_journal_apply(drift_game *game, uint32_t player, const void *value, drift_error *error)
{
    (void)player;
    (void)error;
    drift_game_scripting *self = with_fresh_journal(game);
    DRIFT_ARRAY_PUSH(game->desc.allocator, &self->journal, *(const drift_journal_entry *)value);
    return true;
}

static bool recall(drift_script_call *call, const drift_journal_entry *entry)
{
    const drift_script_value values[] = {{.kind = DRIFT_SCRIPT_NONE},
                                         drift_script_bool(entry->number != 0),
                                         drift_script_number(entry->number),
                                         drift_script_text(entry->text)};
    call->result = values[entry->kind];
    return !*entry->failure || drift_fail(call->error, DRIFT_ERROR_ARGUMENT, "%s", entry->failure);
}

static drift_journal_entry entry_for(const drift_script_call *call, bool succeeded)
{
    const drift_script_value result = call->result;
    const bool number = result.kind == DRIFT_SCRIPT_NUMBER;
    const char *failure =
        !succeeded ? (*call->error->message ? call->error->message : "it failed")
        : result.kind > DRIFT_SCRIPT_TEXT || (number && !isfinite(result.number))
            ? "in a tick, a local function gives only a bool, a finite number or text"
            : "";
    return *failure ? (drift_journal_entry){.text = "", .failure = failure}
                    : (drift_journal_entry){
                          result.kind,
                          number ? result.number : result.kind == DRIFT_SCRIPT_BOOL && result.truth,
                          result.kind == DRIFT_SCRIPT_TEXT && result.text ? result.text : "", ""};
}

static bool call_and_note(drift_game *game, drift_script_call *call,
                          const drift_script_function *function)
{
    drift_journal_entry entry = entry_for(call, function->call(call));
    if (!drift_commands_note(game, &drift_journal_schema, &entry)) {
        entry = (drift_journal_entry){.text = "",
                                      .failure = "its result is too long to be used in a tick"};
        drift_commands_note(game, &drift_journal_schema, &entry);
    }
    const char *failure = entry.failure;
    entry.failure = drift_arena_copy_text(&game->commands.scratch, failure, strlen(failure));
    return recall(call, &entry);
}

bool drift_scripting_mediate(drift_script_call *call, const drift_script_function *function,
                             drift_script_mark mark)
{
    drift_game *game = call->host;
    drift_game_scripting *self = with_fresh_journal(game);
    if (drift_in_frame_realm(call) || mark == DRIFT_SCRIPT_CUE) {
        return function->call(call);
    }
    if (mark == DRIFT_SCRIPT_FRAME) {
        return drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                          "this is for `draw` and `interface`, and not for a tick");
    }
    if (!game->stepping) {
        return function->call(call);
    }
    if (mark == DRIFT_SCRIPT_OUTPUT) {
        // It is no fault, since there would be none when the tick is played again.
        if (!game->silent && !function->call(call)) {
            drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%.*s: %s",
                         (int)strcspn(function->signature, "("), function->signature,
                         call->error->message);
        }
        return true;
    }
    if (self->journal_taken < self->journal.count) {
        return recall(call, &self->journal.items[self->journal_taken++]);
    }
    // It has strayed from what was played, and must not touch the machine on that account.
    return game->repeated || call_and_note(game, call, function);
}
