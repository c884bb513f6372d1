#include "game/saving/checkpoint.h"
#include "game/saving/migration.h"
#include "game/saving/recording.h"
#include "game/simulation_version.h"

#include <inttypes.h>
#include <string.h>

typedef struct keyframe {
    drift_bytes checkpoint;
    uint32_t position, edition;
    bool cut;
} keyframe;

struct drift_replay {
    drift_game *game;
    drift_arena arena;
    drift_archive archive; // `rest` is the ticks still to come
    drift_bytes ticks;
    keyframe *keyframes;
    uint32_t keyframe_count, next_keyframe;
    drift_file_edition *files;
    uint32_t file_count;
    bool has_given_files; // to the game
    uint32_t actions[DRIFT_MAX_ACTIONS];
    uint32_t position, length;

    drift_input input;
    DRIFT_ARRAY(drift_command) commands;
    uint64_t expected; // the fingerprint after that input
    uint64_t left_at;  // and the game's as this last left it

    bool approximate, astray, explained;
    drift_error divergence;
};

static bool take(drift_replay *replay, void *value, size_t size, drift_error *error)
{
    const void *bytes = drift_archive_take(&replay->archive, 1, size, error);
    return bytes && memcpy(value, bytes, size);
}

static const char *take_text(drift_replay *replay, drift_error *error)
{
    const drift_bytes rest = replay->archive.rest;
    const uint8_t *end = memchr(rest.data, 0, rest.size);
    return drift_archive_take(&replay->archive, end ? (size_t)(end - rest.data) + 1 : SIZE_MAX, 1,
                              error);
}

static bool read_change(drift_replay *replay, drift_error *error)
{
    struct {
        uint8_t player, action;
    } which;
    drift_vec2 value;
    if (!take(replay, &which, sizeof(which), error) ||
        !take(replay, &value, sizeof(value), error)) {
        return false;
    }
    if (which.player >= DRIFT_MAX_PLAYERS || which.action >= DRIFT_MAX_ACTIONS) {
        return drift_archive_fail(&replay->archive, error, "it has no such player or action");
    }
    if (replay->actions[which.action] != DRIFT_NONE) {
        replay->input.actions[which.player][replay->actions[which.action]] = value;
    }
    return true;
}

static bool read_command(drift_replay *replay, drift_error *error)
{
    uint8_t player;
    const char *name =
        take(replay, &player, sizeof(player), error) ? take_text(replay, error) : NULL;
    const char *value = name ? take_text(replay, error) : NULL;
    if (value) {
        DRIFT_ARRAY_PUSH(replay->arena.allocator, &replay->commands,
                         (drift_command){name, value, player});
    }
    return value;
}

static bool read_tick(drift_replay *replay, drift_error *error)
{
    uint16_t changes = 0;
    uint32_t commands = 0;
    bool read = take(replay, &changes, sizeof(changes), error);
    for (uint32_t i = 0; read && i < changes; ++i) {
        read = read_change(replay, error);
    }
    replay->commands.count = 0;
    read = read && take(replay, &commands, sizeof(commands), error);
    for (uint32_t i = 0; read && i < commands; ++i) {
        read = read_command(replay, error);
    }
    replay->input.commands = replay->commands.items;
    replay->input.command_count = replay->commands.count;
    return read && take(replay, &replay->expected, sizeof(replay->expected), error);
}

// Actions are stored as changes, so they are read from the start, though nothing is simulated.
static bool wind_to(drift_replay *replay, uint32_t position, drift_error *error)
{
    bool read = true;
    replay->archive.rest = replay->ticks;
    replay->input = (drift_input){.repeated = true};
    for (replay->position = 0; read && replay->position < position; ++replay->position) {
        read = read_tick(replay, error);
    }
    return read;
}

static bool read_keyframe(drift_replay *replay, const drift_json *json, drift_error *error)
{
    const char *name = replay->archive.name;
    keyframe *read = &replay->keyframes[replay->keyframe_count];
    uint32_t size;
    uint32_t cut;
    if (!drift_json_expect_count(json, "position", replay->length, &read->position, name, error) ||
        !drift_json_expect_count(json, "size", INT32_MAX, &size, name, error) ||
        !drift_json_expect_count(json, "cut", 1, &cut, name, error)) {
        return false;
    }
    if (drift_json_find(json, "edition") &&
        !drift_json_expect_count(json, "edition", INT32_MAX, &read->edition, name, error)) {
        return false;
    }
    if (replay->keyframe_count++ == 0 ? read->position != 0 : read->position < read[-1].position) {
        return drift_archive_fail(&replay->archive, error, "its keyframes are out of order");
    }
    read->cut = cut;
    read->checkpoint = (drift_bytes){drift_archive_take(&replay->archive, size, 1, error), size};
    return read->checkpoint.data;
}

static bool read_file(drift_replay *replay, const drift_json *json, drift_error *error)
{
    const char *archive = replay->archive.name;
    drift_file_edition *file = &replay->files[replay->file_count++];
    const drift_json *name =
        drift_json_expect_member(json, "name", DRIFT_JSON_STRING, archive, error);
    uint32_t size;
    uint32_t missing;
    if (!name ||
        !drift_json_expect_count(json, "edition", INT32_MAX, &file->edition, archive, error) ||
        !drift_json_expect_count(json, "size", DRIFT_LARGEST_KEPT_FILE, &size, archive, error) ||
        !drift_json_expect_count(json, "missing", 1, &missing, archive, error)) {
        return false;
    }
    const uint8_t *bytes = drift_archive_take(&replay->archive, size, 1, error);
    file->name = drift_arena_copy_text(&replay->arena, name->string, name->count);
    file->text = missing ? (drift_bytes){0} : (drift_bytes){bytes, size};
    return bytes;
}

static bool read_files(drift_replay *replay, drift_error *error)
{
    const drift_json *list = drift_json_find(replay->archive.header, "files");
    if (!list ||
        !drift_json_expect(list, DRIFT_JSON_ARRAY, replay->archive.name, "\"files\"", error)) {
        return !list;
    }
    replay->files = DRIFT_ARENA_NEW(&replay->arena, drift_file_edition, list->count);
    bool read = true;
    for (uint32_t i = 0; read && i < list->count; ++i) {
        read = read_file(replay, &list->items[i], error);
    }
    // A game of compiled scripts has only its own.
    replay->approximate |= !replay->game->desc.scripting.editing;
    return read;
}

static bool read_header(drift_replay *replay, drift_error *error)
{
    const drift_json *header = replay->archive.header;
    const char *name = replay->archive.name;
    drift_migration origin = {.game = replay->game, .file = name};
    uint32_t simulation;
    uint32_t tick_bytes;
    if (!drift_migration_begin(&origin, header, error) ||
        !drift_read_action_names(replay->game, header, name, replay->actions, error) ||
        !drift_json_expect_count(header, "simulation", UINT32_MAX, &simulation, name, error) ||
        !drift_json_expect_count(header, "length", INT32_MAX, &replay->length, name, error) ||
        !drift_json_expect_count(header, "tick_bytes", INT32_MAX, &tick_bytes, name, error)) {
        return false;
    }
    replay->approximate =
        simulation != DRIFT_SIMULATION_VERSION || origin.version != replay->game->desc.version;
    replay->ticks =
        (drift_bytes){drift_archive_take(&replay->archive, tick_bytes, 1, error), tick_bytes};
    const drift_json *list =
        replay->ticks.data
            ? drift_json_expect_member(header, "keyframes", DRIFT_JSON_ARRAY, name, error)
            : NULL;
    if (!list || list->count == 0 || list->count > DRIFT_MAX_KEYFRAMES) {
        return list &&
               drift_archive_fail(&replay->archive, error, "it has %u keyframes", list->count);
    }
    replay->keyframes = DRIFT_ARENA_NEW(&replay->arena, keyframe, list->count);
    bool read = true;
    for (uint32_t i = 0; read && i < list->count; ++i) {
        read = read_keyframe(replay, &list->items[i], error);
    }
    return read && read_files(replay, error);
}

static bool adopt_edition(drift_replay *replay, uint32_t edition, drift_error *error)
{
    drift_game *game = replay->game;
    const drift_editing *editing = game->desc.scripting.editing;
    if (!editing || replay->file_count == 0 ||
        (replay->has_given_files && game->files.edition == edition)) {
        return true;
    }
    drift_files_drop(game, 0);
    for (const drift_file_edition *file = replay->files; file < replay->files + replay->file_count;
         ++file) {
        drift_files_add(game, file->name, file->text, file->edition);
    }
    replay->has_given_files = true;
    drift_error cause;
    return editing->adopt(game, edition, &cause) ||
           drift_fail(error, cause.code,
                      "%s: the scripts that it was played with cannot be run: %s",
                      replay->archive.name, cause.message);
}

static bool load_keyframe(drift_replay *replay, uint32_t index, drift_error *error)
{
    bool exact;
    if (!adopt_edition(replay, replay->keyframes[index].edition, error) ||
        !drift_checkpoint_apply(replay->game, replay->archive.name,
                                replay->keyframes[index].checkpoint, &exact, error)) {
        return false;
    }
    replay->approximate |= !exact;
    replay->astray = false;
    replay->next_keyframe = index + 1;
    replay->left_at = drift_state_fingerprint(replay->game->state);
    return true;
}

static drift_replay *create(drift_game *game)
{
    drift_replay *replay = drift_allocate(game->desc.allocator, 1, sizeof(*replay));
    replay->game = game;
    replay->arena.allocator = game->desc.allocator;
    return replay;
}

// A refusal leaves the game as it was, with its own files and scripts.
static bool load_first_keyframe(drift_replay *replay, drift_error *error)
{
    drift_game *game = replay->game;
    const drift_editing *editing = game->desc.scripting.editing;
    if (!editing || replay->file_count == 0) {
        return load_keyframe(replay, 0, error);
    }
    drift_data before = drift_checkpoint_write(game, error);
    if (!before.bytes) {
        return false;
    }
    drift_files own = game->files;
    game->files = (drift_files){0};
    const bool loaded = load_keyframe(replay, 0, error);
    const drift_files kept = loaded ? game->files : own;
    game->files = loaded ? own : game->files;
    drift_files_drop(game, 0);
    DRIFT_ARRAY_FREE(game->desc.allocator, &game->files.all);
    game->files = kept;
    if (!loaded && editing->adopt(game, kept.edition, NULL)) {
        drift_checkpoint_read(game, "the game as it was", before.bytes, before.size, NULL);
    }
    drift_data_release(&before);
    return loaded;
}

// `bytes` last as long as the replay, and are NULL if they could not be had.
static drift_replay *start(drift_replay *replay, const char *name, drift_bytes bytes,
                           drift_error *error)
{
    name = drift_arena_copy_text(&replay->arena, name, strlen(name));
    if (bytes.data &&
        drift_archive_open(&replay->archive, &replay->arena, name, bytes, DRIFT_ARCHIVE_REPLAY,
                           error) &&
        read_header(replay, error) && wind_to(replay, replay->length, error) &&
        wind_to(replay, 0, error) && load_first_keyframe(replay, error)) {
        return replay;
    }
    drift_replay_destroy(replay);
    return NULL;
}

drift_replay *drift_replay_open(drift_game *game, const char *path, drift_error *error)
{
    drift_replay *replay = create(game);
    drift_bytes bytes;
    const bool read = drift_file_read(&replay->arena, path, &bytes, error);
    return start(replay, path, read ? bytes : (drift_bytes){0}, error);
}

drift_replay *drift_replay_read(drift_game *game, const char *name, const void *bytes, size_t size,
                                drift_error *error)
{
    drift_replay *replay = create(game);
    const char *copy = drift_arena_copy_text(&replay->arena, size ? bytes : "", size);
    return start(replay, name, (drift_bytes){(const uint8_t *)copy, size}, error);
}

void drift_replay_destroy(drift_replay *replay)
{
    if (replay) {
        const drift_allocator *allocator = replay->arena.allocator;
        DRIFT_ARRAY_FREE(allocator, &replay->commands);
        drift_arena_release(&replay->arena);
        drift_free(allocator, replay);
    }
}

drift_replay_status drift_replay_get_status(const drift_replay *replay)
{
    const bool diverged = replay->divergence.code != DRIFT_ERROR_NONE;
    return (drift_replay_status){replay->position, replay->length, replay->approximate,
                                 diverged ? replay->divergence.message : NULL};
}

static const keyframe *keyframe_here(const drift_replay *replay)
{
    const keyframe *next = &replay->keyframes[replay->next_keyframe];
    return replay->next_keyframe < replay->keyframe_count && next->position == replay->position
               ? next
               : NULL;
}

const drift_input *drift_replay_before_step(drift_replay *replay, drift_error *error)
{
    while (keyframe_here(replay)) {
        if (!load_keyframe(replay, replay->next_keyframe, error)) {
            return NULL;
        }
    }
    return read_tick(replay, error) ? &replay->input : NULL;
}

static bool go_back_on_course(drift_replay *replay, drift_error *error)
{
    if (replay->explained || replay->divergence.code == DRIFT_ERROR_NONE) {
        return load_keyframe(replay, replay->next_keyframe, error);
    }
    drift_game *game = replay->game;
    drift_snapshot *played = drift_snapshot_create(game->desc.allocator);
    drift_game_difference difference;
    drift_state_save(game->state, played);
    const bool loaded = load_keyframe(replay, replay->next_keyframe, error);
    if (loaded && drift_game_differs(game, played, &difference)) {
        drift_fail(&replay->divergence, DRIFT_ERROR_FORMAT,
                   "%s. In the recording at tick %" PRIu64 ", %s", replay->divergence.message,
                   drift_game_ticks(game), difference.message);
    }
    replay->explained = true;
    drift_snapshot_destroy(played);
    return loaded;
}

bool drift_replay_after_step(drift_replay *replay, drift_error *error)
{
    replay->position += 1;
    replay->left_at = drift_state_fingerprint(replay->game->state);
    replay->astray |= replay->left_at != replay->expected;
    if (replay->astray && !replay->approximate && replay->divergence.code == DRIFT_ERROR_NONE) {
        drift_fail(&replay->divergence, DRIFT_ERROR_FORMAT,
                   "%s: tick %" PRIu64 " did not play out as it was recorded", replay->archive.name,
                   drift_game_ticks(replay->game));
    }
    if (!keyframe_here(replay) || keyframe_here(replay)->cut) {
        return true;
    }
    if (replay->astray) {
        return go_back_on_course(replay, error);
    }
    replay->next_keyframe += 1;
    return true;
}

bool drift_replay_step(drift_replay *replay, drift_error *error)
{
    if (replay->position == replay->length) {
        return true;
    }
    const drift_input *input = drift_replay_before_step(replay, error);
    if (input) {
        drift_game_step(replay->game, input);
    }
    return input && drift_replay_after_step(replay, error);
}

bool drift_replay_seek(drift_replay *replay, uint32_t position, drift_error *error)
{
    if (position > replay->length) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s: cannot seek to %u, since it is %u ticks long", replay->archive.name,
                          position, replay->length);
    }
    // A cut at the position itself belongs to the tick after it.
    uint32_t index = 0;
    while (index + 1 < replay->keyframe_count &&
           replay->keyframes[index + 1].position + replay->keyframes[index + 1].cut <= position) {
        ++index;
    }
    const bool on_the_way = index < replay->next_keyframe && replay->position <= position &&
                            drift_state_fingerprint(replay->game->state) == replay->left_at;
    bool sought = on_the_way || (load_keyframe(replay, index, error) &&
                                 wind_to(replay, replay->keyframes[index].position, error));
    while (sought && replay->position < position) {
        replay->input.silent = true;
        sought = drift_replay_step(replay, error);
        replay->input.silent = false;
    }
    return sought;
}
