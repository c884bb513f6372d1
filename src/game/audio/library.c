// A game's bank, and the sounds that go by their files' names.
#include "content/sound/codec.h"
#include "game/audio/sounds.h"
#include "game/file_kind.h"

#include <string.h>

typedef bool text_visitor(void *user, const char *path, const char *name, drift_bytes text,
                          drift_error *error);

static bool visit_texts(drift_sounds *self, text_visitor *visit, void *user, drift_error *error)
{
    drift_game *game = self->game;
    drift_arena arena = {.allocator = self->arena.allocator};
    bool visited = true;
    for (uint32_t i = 0; visited && i < game->sound_file_count; ++i) {
        const char *name = game->sound_files[i];
        const char *path = drift_watch_file(game, name)->path;
        drift_bytes text;
        visited =
            drift_game_read_file(game, &arena, path, DRIFT_MAX_SOUNDS_FILE_SIZE, &text, error) &&
            visit(user, path, name, text, error);
    }
    for (uint32_t i = 0; visited && i < self->added.count; ++i) {
        visited = visit(user, self->added.items[i].name, "", self->added.items[i].text, error);
    }
    drift_arena_release(&arena);
    return visited;
}

static bool hash_text(void *hash, const char *path, const char *name, drift_bytes text,
                      drift_error *error)
{
    (void)path;
    (void)name;
    (void)error;
    *(uint64_t *)hash = drift_hash_bytes(text.data, text.size, *(uint64_t *)hash);
    return true;
}

static bool read_text(void *bank, const char *path, const char *name, drift_bytes text,
                      drift_error *error)
{
    return drift_bank_read(bank, path, name, text, error);
}

static bool load_all(drift_sounds *self, drift_error *error)
{
    bool loaded = true;
    for (uint32_t i = 0; i < self->bank.bus_count * DRIFT_MAX_INSERTS; ++i) {
        const drift_bank_insert *insert =
            &self->bank.buses[i / DRIFT_MAX_INSERTS]->inserts[i % DRIFT_MAX_INSERTS];
        if (insert->impulse && !drift_sounds_load_impulse(self, insert, NULL, error)) {
            return false;
        }
    }
    for (uint32_t i = 0; loaded && i < self->bank.slots.count; ++i) {
        loaded = drift_sounds_load_slot(self, &self->bank.slots.items[i], error);
    }
    return loaded;
}

bool drift_sounds_read_bank(drift_sounds *self, drift_error *error)
{
    uint64_t hash = 0;
    if (!visit_texts(self, hash_text, &hash, error)) {
        return false;
    }
    if (hash == self->bank_hash) {
        return true;
    }
    drift_error cause;
    drift_sounds_wake(self);
    drift_bank old = self->bank;
    drift_bank fresh = drift_bank_make(self->arena.allocator);
    bool read = visit_texts(self, read_text, &fresh, &cause);
    if (read) {
        drift_buses_retire(self, &old);
        self->bank = fresh;
        read = load_all(self, &cause) && drift_buses_build(self, &cause);
    }
    if (!read) {
        self->bank = old;
        drift_buses_retire(self, &fresh);
        drift_bank_release(&fresh);
        drift_buses_build(self, NULL);
        return drift_fail(error, cause.code, "%s", cause.message);
    }
    self->bank_hash = hash;
    drift_bank_release(&old);
    drift_sounds_plan_sweep(self);
    return true;
}

void drift_sounds_follow_edits(drift_sounds *self)
{
    if (self->reloads == self->game->reloads) {
        return;
    }
    self->reloads = self->game->reloads;
    self->warning_count = 0;
    const bool has_renewed = drift_sounds_renew_clips(self);
    drift_sounds_read_bank(self, &(drift_error){0}); // The module's `take_edit` gives its faults.
    if (!has_renewed) {
        return;
    }
    for (uint32_t i = 0; i < self->bank.slots.count; ++i) {
        drift_sounds_load_slot(self, &self->bank.slots.items[i], NULL);
    }
    for (uint32_t i = 0; i < self->file_slots.count; ++i) {
        drift_sound_slot *slot = self->file_slots.items[i];
        if (slot->sources->clip && slot->sources->clip->kept) {
            drift_sounds_load_slot(self, slot, NULL);
        }
    }
    drift_buses_build(self, NULL);
}

bool drift_game_add_sounds(drift_game *game, const char *name, const char *json, drift_error *error)
{
    drift_sounds *self = drift_sounds_require(game, error);
    if (!self) {
        return false;
    }
    const size_t size = strlen(json);
    if (game->start || size > DRIFT_MAX_SOUNDS_FILE_SIZE) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s: sounds are added from `start`, in up to %d bytes", name,
                          DRIFT_MAX_SOUNDS_FILE_SIZE);
    }
    const drift_added_sounds added = {
        drift_arena_copy_text(&self->arena, name, strlen(name)),
        {(const uint8_t *)drift_arena_copy_text(&self->arena, json, size), size}};
    DRIFT_ARRAY_PUSH(self->arena.allocator, &self->added, added);
    const bool read = drift_sounds_read_bank(self, error);
    self->added.count -= !read;
    return read;
}

drift_sound_slot *drift_sounds_slot(const drift_sounds *self, uint64_t id)
{
    drift_sound_slot *slot = drift_bank_find_slot(&self->bank, id);
    uint32_t index;
    return !slot && drift_map_find(&self->file_slots_by_id, id, &index)
               ? self->file_slots.items[index]
               : slot;
}

drift_sound_slot *drift_sounds_require_slot(const drift_sounds *self, const char *name,
                                            drift_error *error)
{
    drift_sound_slot *slot = drift_sounds_slot(self, drift_sound_id(name));
    return slot ? slot : drift_bank_require_slot(&self->bank, name, error);
}

// Returns its place among the files' slots.
static uint32_t add_slot(drift_sounds *self, uint64_t id, const char *name, bool ambisonic)
{
    const char **files = DRIFT_ARENA_NEW(&self->arena, const char *, 2);
    drift_slot_source *source = DRIFT_ARENA_NEW(&self->arena, drift_slot_source, 1);
    drift_sound_slot *slot = DRIFT_ARENA_NEW(&self->arena, drift_sound_slot, 1);
    files[0] = name;
    *source = (drift_slot_source){files, .gain = 1};
    *slot = (drift_sound_slot){name, id, drift_slot_settings_defaults(), source, .source_count = 1};
    slot->settings.ambisonic = ambisonic;
    drift_map_set(&self->file_slots_by_id, id, self->file_slots.count);
    DRIFT_ARRAY_PUSH(self->arena.allocator, &self->file_slots, slot);
    return self->file_slots.count - 1;
}

bool drift_game_add_samples(drift_game *game, const char *name, const drift_samples *samples,
                            drift_error *error)
{
    drift_sounds *self = drift_sounds_require(game, error);
    const uint64_t id = drift_sound_id(name);
    drift_samples checked = *samples;
    if (!self || !drift_sound_check_format(name, &checked.format, error)) {
        return false;
    }
    const uint64_t count = (uint64_t)checked.format.frames * checked.format.channels;
    if (game->start || count == 0 || count > DRIFT_MAX_DECODED_VALUES) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s: samples are added from `start`, with from 1 to %d values", name,
                          DRIFT_MAX_DECODED_VALUES);
    }
    if (!drift_sounds_give_samples(self, id, &checked)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s: it has been given samples already",
                          name);
    }
    if (!drift_sounds_slot(self, id)) {
        add_slot(self, id, drift_arena_copy_text(&self->arena, name, strlen(name)), false);
    }
    return drift_sounds_load_slot(self, drift_sounds_slot(self, id), error);
}

// The seed keeps it apart from a slot of the same name.
static uint64_t id_of_file(const char *name, bool ambisonic)
{
    return drift_sound_id_from(drift_hash_bytes(name, strlen(name), 1 + ambisonic));
}

drift_sound_slot *drift_sounds_file_slot(drift_sounds *self, const char *name, bool ambisonic)
{
    const uint64_t spelling = id_of_file(name, ambisonic);
    uint32_t index;
    if (!drift_map_find(&self->file_slots_by_id, spelling, &index)) {
        const char *tidied = drift_path_tidy(&self->arena, name);
        const uint64_t id = id_of_file(tidied, ambisonic);
        if (!drift_map_find(&self->file_slots_by_id, id, &index)) {
            index = add_slot(self, id, tidied, ambisonic);
        }
        drift_map_set(&self->file_slots_by_id, spelling, index);
    }
    return self->file_slots.items[index];
}

uint64_t drift_sounds_find(drift_sounds *self, const char *name, drift_error *error)
{
    if (drift_sounds_slot(self, drift_sound_id(name)) || !drift_names_sound(name)) {
        const drift_sound_slot *slot = drift_sounds_require_slot(self, name, error);
        return slot ? slot->id : 0;
    }
    drift_sound_slot *slot = drift_sounds_file_slot(self, name, false);
    if (!slot->sources->clip || !slot->sources->clip->kept) {
        drift_sounds_load_slot(self, slot, NULL);
        slot->sources->clip->kept = true;
    }
    return slot->id;
}

bool drift_game_preload_sound(drift_game *game, const char *name, drift_error *error)
{
    drift_sounds *self = drift_sounds_require(game, error);
    return self && drift_sounds_find(self, name, error);
}

drift_beat_grid drift_game_sound_beats(drift_game *game, const char *name)
{
    drift_sounds *self = drift_sounds_require(game, NULL);
    return self ? drift_sounds_beats(self, drift_sounds_find(self, name, NULL))
                : (drift_beat_grid){0};
}
