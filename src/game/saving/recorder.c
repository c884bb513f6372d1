#include "game/saving/checkpoint.h"
#include "game/saving/migration.h"
#include "game/saving/recording.h"
#include "game/simulation_version.h"

#include <string.h>

enum {
    KEYFRAME_SECONDS = 10,
    KEYFRAME_BUDGET = 256 << 20, // bytes
    STARTING_ROOM = 1 << 20,     // for ticks: minutes of play
};

typedef struct keyframe {
    drift_data checkpoint;
    uint32_t position, edition; // of the game's files
    bool cut;                   // the game was changed here, so playing cannot reach it
} keyframe;

struct drift_recorder {
    drift_game *game;
    drift_buffer ticks;
    uint32_t length, keyframe_ticks;
    DRIFT_ARRAY(keyframe) keyframes;
    size_t keyframe_bytes; // of those that are not cuts
    drift_actions actions;
    uint64_t fingerprint; // after the last tick
    drift_error failure;  // of a cut, without which the rest would be wrong
};

static void thin_keyframes(drift_recorder *recorder)
{
    uint32_t kept = 0;
    recorder->keyframe_ticks *= 2;
    for (uint32_t i = 0; i < recorder->keyframes.count; ++i) {
        keyframe *each = &recorder->keyframes.items[i];
        if (each->cut || each->position % recorder->keyframe_ticks == 0) {
            recorder->keyframes.items[kept++] = *each;
        } else {
            recorder->keyframe_bytes -= each->checkpoint.size;
            drift_data_release(&each->checkpoint);
        }
    }
    recorder->keyframes.count = kept;
}

static bool add_keyframe(drift_recorder *recorder, bool cut, drift_error *error)
{
    const keyframe added = {drift_checkpoint_write(recorder->game, error), recorder->length,
                            recorder->game->files.edition, cut};
    if (!added.checkpoint.bytes) {
        return false;
    }
    DRIFT_ARRAY_PUSH(recorder->ticks.allocator, &recorder->keyframes, added);
    recorder->keyframe_bytes += cut ? 0 : added.checkpoint.size;
    if (recorder->keyframe_bytes > KEYFRAME_BUDGET && recorder->keyframe_ticks < INT32_MAX) {
        thin_keyframes(recorder);
    }
    recorder->fingerprint = drift_state_fingerprint(recorder->game->state);
    return true;
}

drift_recorder *drift_recorder_create(drift_game *game, uint32_t keyframe_ticks, drift_error *error)
{
    const drift_allocator *allocator = game->desc.allocator;
    drift_recorder *recorder = drift_allocate(allocator, 1, sizeof(*recorder));
    recorder->game = game;
    recorder->ticks =
        (drift_buffer){allocator, drift_allocate(allocator, STARTING_ROOM, 1), 0, STARTING_ROOM};
    recorder->keyframe_ticks =
        keyframe_ticks ? keyframe_ticks : KEYFRAME_SECONDS * game->desc.settings.tick_rate;
    if (!add_keyframe(recorder, true, error)) {
        drift_recorder_destroy(recorder);
        return NULL;
    }
    return recorder;
}

void drift_recorder_destroy(drift_recorder *recorder)
{
    if (!recorder) {
        return;
    }
    const drift_allocator *allocator = recorder->ticks.allocator;
    for (uint32_t i = 0; i < recorder->keyframes.count; ++i) {
        drift_data_release(&recorder->keyframes.items[i].checkpoint);
    }
    DRIFT_ARRAY_FREE(allocator, &recorder->keyframes);
    drift_buffer_release(&recorder->ticks);
    drift_free(allocator, recorder);
}

static bool game_has_changed(const drift_recorder *recorder)
{
    return drift_state_fingerprint(recorder->game->state) != recorder->fingerprint ||
           recorder->game->files.edition !=
               recorder->keyframes.items[recorder->keyframes.count - 1].edition;
}

void drift_recorder_before_step(drift_recorder *recorder)
{
    if (recorder->failure.code == DRIFT_ERROR_NONE && game_has_changed(recorder)) {
        add_keyframe(recorder, true, &recorder->failure);
    }
}

static void write_actions(drift_recorder *recorder)
{
    const drift_actions *now = drift_actions_current(recorder->game);
    drift_buffer *ticks = &recorder->ticks;
    const size_t count_at = ticks->size;
    uint16_t count = 0;
    drift_buffer_append(ticks, &count, sizeof(count));
    for (uint32_t player = 0; player < DRIFT_MAX_PLAYERS; ++player) {
        for (uint32_t action = 0; action < recorder->game->action_count; ++action) {
            const drift_vec2 value = now->values[player][action];
            const drift_vec2 before = recorder->actions.values[player][action];
            if (value.x != before.x || value.y != before.y) {
                const uint8_t which[] = {(uint8_t)player, (uint8_t)action};
                drift_buffer_append(ticks, which, sizeof(which));
                drift_buffer_append(ticks, &value, sizeof(value));
                ++count;
            }
        }
    }
    memcpy(ticks->bytes + count_at, &count, sizeof(count));
    recorder->actions = *now;
}

// A refused command changed nothing, so it is left out.
static void write_commands(drift_recorder *recorder)
{
    uint32_t count;
    const drift_command_result *results = drift_game_command_results(recorder->game, &count);
    uint32_t applied = 0;
    for (uint32_t i = 0; i < count; ++i) {
        applied += results[i].refusal == NULL;
    }
    drift_buffer_append(&recorder->ticks, &applied, sizeof(applied));
    for (uint32_t i = 0; i < count; ++i) {
        const drift_command *command = &results[i].command;
        const uint8_t player = (uint8_t)command->player;
        if (!results[i].refusal) {
            drift_buffer_append(&recorder->ticks, &player, sizeof(player));
            drift_buffer_append(&recorder->ticks, command->name, strlen(command->name) + 1);
            drift_buffer_append(&recorder->ticks, command->value, strlen(command->value) + 1);
        }
    }
}

void drift_recorder_after_step(drift_recorder *recorder)
{
    write_actions(recorder);
    write_commands(recorder);
    recorder->fingerprint = drift_state_fingerprint(recorder->game->state);
    drift_buffer_append(&recorder->ticks, &recorder->fingerprint, sizeof(recorder->fingerprint));
    // A keyframe that cannot be made only slows seeking, and the ticks may show what went wrong.
    if (++recorder->length % recorder->keyframe_ticks == 0) {
        add_keyframe(recorder, false, &(drift_error){0});
    }
}

void drift_recorder_step(drift_recorder *recorder, const drift_input *input)
{
    drift_recorder_before_step(recorder);
    drift_game_step(recorder->game, input);
    drift_recorder_after_step(recorder);
}

// Unless they have been edited, the files on the disk are those that it was played with.
static uint32_t count_files(const drift_recorder *recorder)
{
    return recorder->game->files.edition > 0 ? recorder->game->files.all.count : 0;
}

static void list_files(const drift_recorder *recorder, drift_buffer *header)
{
    for (uint32_t i = 0; i < count_files(recorder); ++i) {
        const drift_file_edition *each = &recorder->game->files.all.items[i];
        drift_buffer_print(header, "%s\n{\"name\": ", i ? "," : ", \"files\": [");
        drift_json_write_string(header, each->name);
        drift_buffer_print(header, ", \"edition\": %u, \"size\": %lu, \"missing\": %d}%s",
                           each->edition, (unsigned long)each->text.size, !each->text.data,
                           i + 1 == count_files(recorder) ? "]" : "");
    }
}

static drift_data write_file(const drift_recorder *recorder, drift_error *error)
{
    drift_buffer header = {.allocator = recorder->ticks.allocator};
    drift_buffer file = {.allocator = recorder->ticks.allocator};
    drift_buffer_print(&header, "{");
    drift_write_origin(&header, recorder->game);
    drift_buffer_print(&header, ", \"simulation\": %d, \"length\": %u, \"tick_bytes\": %lu, ",
                       DRIFT_SIMULATION_VERSION, recorder->length,
                       (unsigned long)recorder->ticks.size);
    drift_write_action_names(&header, recorder->game);
    list_files(recorder, &header);
    for (uint32_t i = 0; i < recorder->keyframes.count; ++i) {
        const keyframe *each = &recorder->keyframes.items[i];
        drift_buffer_print(&header,
                           "%s\n{\"position\": %u, \"size\": %lu, \"cut\": %d, \"edition\": %u}",
                           i ? "," : ", \"keyframes\": [", each->position,
                           (unsigned long)each->checkpoint.size, each->cut, each->edition);
    }
    drift_buffer_print(&header, "]}\n");
    drift_archive_begin(&file, DRIFT_ARCHIVE_REPLAY, &header);
    drift_buffer_release(&header);
    drift_buffer_append(&file, recorder->ticks.bytes, recorder->ticks.size);
    for (uint32_t i = 0; i < recorder->keyframes.count; ++i) {
        const drift_data *checkpoint = &recorder->keyframes.items[i].checkpoint;
        drift_buffer_append(&file, checkpoint->bytes, checkpoint->size);
    }
    for (uint32_t i = 0; i < count_files(recorder); ++i) {
        const drift_bytes text = recorder->game->files.all.items[i].text;
        drift_buffer_append(&file, text.data ? text.data : (const uint8_t *)"", text.size);
    }
    return drift_archive_end(&file, error);
}

drift_data drift_recorder_write(drift_recorder *recorder, drift_error *error)
{
    if (recorder->failure.code != DRIFT_ERROR_NONE ||
        recorder->keyframes.count >= DRIFT_MAX_KEYFRAMES) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "cannot write the replay: %s",
                   recorder->failure.code ? recorder->failure.message
                                          : "the game was changed between ticks too often");
        return (drift_data){0};
    }
    // One at the end shows what a divergence after the last has come to.
    const bool has_last =
        recorder->keyframes.items[recorder->keyframes.count - 1].position == recorder->length;
    if (!has_last && !game_has_changed(recorder)) {
        add_keyframe(recorder, false, &(drift_error){0});
    }
    return write_file(recorder, error);
}

bool drift_recorder_save(drift_recorder *recorder, const char *path, drift_error *error)
{
    return drift_archive_save(drift_recorder_write(recorder, error), path, error);
}
