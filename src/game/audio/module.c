// Sound as a part of a game.
#include "game/audio/sounds.h"

enum {
    DISCARDED_FRAMES = 512 // at a time
};

drift_sounds *drift_sounds_of(const drift_game *game)
{
    return game->sounds;
}

drift_sounds *drift_sounds_require(const drift_game *game, drift_error *error)
{
    if (!game->ears) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                   "this needs drift_sound_module among the game's modules");
        return NULL;
    }
    return drift_entities_check_alone(game->entities, "make a sound", error) ? game->sounds : NULL;
}

static void make_mixer(drift_sounds *self)
{
    const drift_game_desc *own = &self->game->desc;
    drift_audio_desc desc = drift_audio_defaults();
    desc.allocator = own->allocator;
    desc.logger = own->logger;
    desc.convert = own->convert;
    desc.unmapped = own->scripting.editing;
    desc.offline = own->hearing != DRIFT_HEARING_DEVICE;
    desc.occlusion = drift_sounds_occlusion;
    desc.occlusion_context = self;
    self->mixer = drift_audio_create(&desc, NULL);
    drift_buses_build(self, NULL);
    drift_audio_detect_kicks(self->mixer, drift_bus_find(self->mixer, "music"));
}

bool drift_sounds_wake(drift_sounds *self)
{
    const drift_allocator *allocator = self->arena.allocator;
    if (!self->ledger && self->game->desc.hearing != DRIFT_HEARING_NONE) {
        self->ledger = drift_allocate(allocator, 1, sizeof(*self->ledger));
        self->ledger->cues_by_key.allocator = allocator;
        drift_map_reserve(&self->ledger->cues_by_key, DRIFT_MAX_GAME_VOICES);
        make_mixer(self);
    }
    return self->ledger;
}

drift_audio *drift_game_audio(drift_game *game)
{
    drift_sounds *self = drift_sounds_of(game);
    if (self && !drift_sounds_wake(self) && !self->mixer) {
        make_mixer(self);
    }
    return self ? self->mixer : NULL;
}

// So that voices end, and the music has a position and kicks.
static void mix_for_nobody(drift_sounds *self)
{
    float values[2 * DISCARDED_FRAMES];
    self->owed_frames += (double)self->seconds * (double)DRIFT_AUDIO_RATE;
    while (self->owed_frames >= (double)DISCARDED_FRAMES) {
        drift_audio_render(self->mixer, values, DISCARDED_FRAMES);
        self->owed_frames -= (double)DISCARDED_FRAMES;
    }
}

static bool is_wanted(const drift_sounds *self)
{
    return self->mixer ||
           (self->game->desc.hearing != DRIFT_HEARING_NONE &&
            drift_component_count(self->game->entities, &drift_sound_component_schema) > 0);
}

static bool listens(const drift_game *game)
{
    return is_wanted(game->sounds);
}

static void hear(drift_game *game, const drift_game_hearing *hearing)
{
    drift_sounds *self = game->sounds;
    if (!is_wanted(self)) {
        return;
    }
    const bool heard = drift_sounds_wake(self);
    self->seconds = hearing->seconds > 0 ? drift_min(hearing->seconds, 1) : 0;
    self->blend = hearing->blend;
    self->paused = hearing->paused;
    self->hearings += 1;
    self->jumped |= drift_game_ticks(game) != self->next_tick;
    drift_sounds_follow_edits(self);
    drift_listener_hear(self, hearing->view);
    if (heard) {
        drift_buses_hear(self);
        drift_zones_hear(self);
        drift_music_hear(self);
        drift_emitters_hear(self);
        drift_cues_hear(self);
    }
    self->heard_ticks = drift_game_ticks(game);
    self->jumped = self->cut = false;
    drift_audio_update(self->mixer, self->seconds);
    if (!heard || game->desc.hearing == DRIFT_HEARING_MUTED) {
        mix_for_nobody(self);
    }
}

void drift_game_hear(drift_game *game, const drift_game_frame *frame)
{
    if (game->ears) {
        hear(game, &(drift_game_hearing){&frame->view, frame->seconds, frame->blend, game->paused});
    }
}

static void render(drift_game *game, float *values, uint32_t frames)
{
    if (game->sounds->mixer) {
        drift_audio_render(game->sounds->mixer, values, frames);
    }
}

static const drift_ears ears = {drift_sounds_begin_tick,
                                drift_sounds_begin_command,
                                drift_sounds_undo_command,
                                listens,
                                hear,
                                render,
                                drift_sounds_file_parts};

static void stop(drift_game *game, void *data)
{
    drift_sounds *self = data;
    const drift_allocator *allocator = game->desc.allocator;
    drift_audio_destroy(self->mixer);
    if (self->ledger) {
        drift_map_release(&self->ledger->cues_by_key);
        drift_free(allocator, self->ledger);
    }
    DRIFT_ARRAY_FREE(allocator, &self->added);
    DRIFT_ARRAY_FREE(allocator, &self->file_slots);
    DRIFT_ARRAY_FREE(allocator, &self->clips);
    DRIFT_ARRAY_FREE(allocator, &self->emitters);
    DRIFT_ARRAY_FREE(allocator, &self->zones);
    drift_map_release(&self->file_slots_by_id);
    drift_map_release(&self->clips_by_id);
    drift_map_release(&self->emitters_by_entity);
    drift_bank_release(&self->bank);
    drift_arena_release(&self->arena);
    game->ears = NULL;
    game->sounds = NULL;
}

static bool start(drift_game *game, void *data, drift_error *error)
{
    drift_sounds *self = data;
    const drift_allocator *allocator = game->desc.allocator;
    self->game = game;
    self->arena.allocator = self->file_slots_by_id.allocator = allocator;
    self->clips_by_id.allocator = self->emitters_by_entity.allocator = allocator;
    self->bank = drift_bank_make(allocator);
    drift_music_start(&self->music);
    game->sounds = self;
    game->ears = &ears;
    const bool started = drift_sounds_read_bank(self, error);
    if (!started) {
        stop(game, self);
    }
    return started;
}

static bool load(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    (void)game;
    drift_sounds_follow_edits(data);
    return drift_sounds_load_entity(data, entity, error);
}

static bool begin(drift_game *game, void *data, drift_error *error)
{
    (void)game;
    (void)error;
    drift_music_follow_scene(data);
    return true;
}

static bool resume(drift_game *game, void *data, drift_error *error)
{
    (void)game;
    (void)error;
    ((drift_sounds *)data)->replaced = true;
    return true;
}

static bool catch_up(drift_game *game, void *data, drift_error *error)
{
    (void)game;
    (void)error;
    drift_sounds_follow_edits(data);
    return true;
}

static void tick(drift_game *game, void *data)
{
    drift_sounds *self = data;
    // The game's own count also moves as a change of scene is played again.
    if (!game->silent && self->view_cuts != game->view_cuts) {
        self->cut = true;
        drift_cameras_unsettle_ears(game);
    }
    drift_emitters_tick(game);
    drift_music_follow_scene(self);
}

static bool take_edit(drift_game *game, void *data, drift_error *error)
{
    (void)game;
    drift_sounds_follow_edits(data);
    return drift_sounds_read_bank(data, error);
}

static const drift_schema *const components[] = {DRIFT_SOUND_COMPONENTS, NULL};

const drift_module drift_sound_module = {
    .components = components,
    .size = sizeof(drift_sounds),
    .start = start,
    .stop = stop,
    .load = load,
    .begin = begin,
    .resume = resume,
    .catch_up = catch_up,
    .tick = tick,
    .take_edit = take_edit,
};
