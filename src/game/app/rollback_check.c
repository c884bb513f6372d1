#include "game/app/rollback_check.h"

#include "game/game.h"

#include <inttypes.h>

typedef struct drift_kept_input {
    drift_input input;
    drift_command_list commands;
} kept_input;

void drift_rollback_check_begin(drift_rollback_check *check, drift_game *game, uint32_t depth)
{
    *check = (drift_rollback_check){
        .game = game,
        .history = drift_history_create(game->state, depth + 1),
        .inputs = drift_allocate(game->desc.allocator, depth, sizeof(kept_input)),
        .depth = depth,
    };
    for (uint32_t i = 0; i < depth; ++i) {
        check->inputs[i].commands.texts.allocator = game->desc.allocator;
    }
}

void drift_rollback_check_before_step(drift_rollback_check *check)
{
    if (!check->game) {
        return;
    }
    // No tick leads to a state that was loaded or edited, so there is no going back past it.
    const drift_snapshot *kept = drift_history_find(check->history, check->steps);
    if (!kept || check->reloads != check->game->reloads ||
        drift_state_differs(check->game->state, kept, &(drift_difference){0})) {
        drift_history_save(check->history, check->steps);
        check->oldest = check->steps;
        check->reloads = check->game->reloads;
        check->game->rewinds.depth = check->depth;
        check->game->rewinds.earliest = drift_game_ticks(check->game);
    }
}

static void keep_input(drift_rollback_check *check, const drift_input *input)
{
    kept_input *kept = &check->inputs[check->steps % check->depth];
    uint32_t count;
    const drift_command_result *results = drift_game_command_results(check->game, &count);
    drift_command_list_clear(&kept->commands);
    for (uint32_t i = 0; i < count; ++i) {
        if (!results[i].refusal) {
            drift_command_list_add(&kept->commands, results[i].command);
        }
    }
    kept->input = *input;
    kept->input.repeated = kept->input.silent = true;
    kept->input.commands = kept->commands.commands.items;
    kept->input.command_count = kept->commands.commands.count;
}

bool drift_rollback_check_after_step(drift_rollback_check *check, const drift_input *input,
                                     drift_error *error)
{
    drift_game *game = check->game;
    if (!game) {
        return true;
    }
    keep_input(check, input);
    drift_history_save(check->history, ++check->steps);
    const uint64_t first =
        check->steps - check->oldest > check->depth ? check->steps - check->depth : check->oldest;
    if (!drift_state_restore(game->state, drift_history_find(check->history, first), error)) {
        return false;
    }
    const uint64_t first_tick = drift_game_ticks(game);
    game->rewinds.earliest = first_tick;
    for (uint64_t step = first; step < check->steps; ++step) {
        drift_game_difference difference;

        drift_game_step(game, &check->inputs[step % check->depth].input);

        if (drift_game_differs(game, drift_history_find(check->history, step + 1), &difference)) {
            return drift_fail(
                error, DRIFT_ERROR_ARGUMENT,
                "--check-rollback: tick %" PRIu64
                " came out otherwise after a rewind to tick %" PRIu64
                ": %s\nKeep all that affects the game in components, and read no clock in a tick.",
                drift_game_ticks(game), first_tick, difference.message);
        }
    }
    return true;
}

void drift_rollback_check_end(drift_rollback_check *check)
{
    for (uint32_t i = 0; i < check->depth; ++i) {
        drift_command_list_release(&check->inputs[i].commands);
    }
    if (check->game) {
        drift_free(check->game->desc.allocator, check->inputs);
    }
    drift_history_destroy(check->history);
    *check = (drift_rollback_check){0};
}
