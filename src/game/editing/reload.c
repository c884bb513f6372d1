// Takes in the files that have changed: scripts first, since a scene may use what they declare.
#include "game/assets/assets.h"
#include "game/editing/editing.h"
#include "game/file_kind.h"
#include "game/flow/flow.h"
#include "game/saving/persistence.h"
#include "game/scenes/outline.h"
#include "game/scripting/scripting.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

typedef enum file_kind {
    SCRIPT,
    MANIFEST,
    SCENE_OR_DATA,
} file_kind;

static file_kind kind_of(const drift_game *game, const char *name)
{
    bool script = drift_path_has_extension(name, ".drs");
    for (const char **file = game->script_files; *file; ++file) {
        script |= strcmp(*file, name) == 0;
    }
    return script ? SCRIPT : strcmp(name, DRIFT_MANIFEST) == 0 ? MANIFEST : SCENE_OR_DATA;
}

// As the next edition, which the game does not read yet. One that has gone, or is empty, stays as
// it was, since an editor may be about to write it.
// `refusal` is given the fault of a model whose nodes no longer make a prefab.
static bool gather_or_refuse(drift_game *game, file_kind kind, drift_error *refusal)
{
    const uint32_t count = game->files.all.count;
    drift_arena arena = {.allocator = game->desc.allocator};
    for (uint32_t i = 0; i < count; ++i) {
        const drift_file_edition old = game->files.all.items[i];
        if (kind_of(game, old.name) != kind || drift_files_find(game, old.name)->name != old.name ||
            drift_models_has_freed(game, old.name)) {
            continue;
        }
        const bool is_model = old.text.data && drift_names_model(old.name, strlen(old.name));
        drift_bytes now;
        if (drift_game_read_afresh(game, &arena, drift_path_beside(&arena, game->home, old.name),
                                   DRIFT_LARGEST_KEPT_FILE, &now,
                                   is_model ? refusal : &(drift_error){0}) &&
            now.size > 0 &&
            (!old.text.data || now.size != old.text.size ||
             memcmp(now.data, old.text.data, now.size) != 0)) {
            drift_files_add(game, old.name, now, game->files.edition + 1);
        }
        drift_arena_reset(&arena);
    }
    drift_arena_release(&arena);
    return game->files.all.count > count;
}

static bool gather_changes(drift_game *game, file_kind kind)
{
    return gather_or_refuse(game, kind, &(drift_error){0});
}

static void take_back(drift_game *game)
{
    drift_files_drop(game, game->files.edition--);
}

// Of what only the start of a game reads in its first scene; 0 if that is no JSON.
static uint64_t hash_first_scene(drift_game *game)
{
    static const char *const keys[] = {"settings", "scripts", "sounds"};
    const drift_file_edition *file = drift_files_find(game, game->first_scene);
    drift_arena arena = {.allocator = game->desc.allocator};
    const drift_json *root = file && file->text.data
                                 ? drift_json_parse(&arena, file->name, file->text.data,
                                                    file->text.size, &(drift_error){0})
                                 : NULL;
    uint64_t hash = 0;
    for (uint32_t i = 0; root && i < DRIFT_COUNT(keys); ++i) {
        const drift_json *member = drift_json_find(root, keys[i]);
        hash = drift_hash_mix(hash + (member ? drift_json_hash(member, 0) : 0)) | 1;
    }
    drift_arena_release(&arena);
    return hash;
}

bool drift_start_changed(drift_game *game)
{
    bool changed = gather_changes(game, MANIFEST) ||
                   (game->start_faulted &&
                    (gather_changes(game, SCRIPT) || gather_changes(game, SCENE_OR_DATA)));
    if (!changed && gather_changes(game, SCENE_OR_DATA)) {
        const uint64_t before = hash_first_scene(game);
        game->files.edition += 1;
        const uint64_t after = hash_first_scene(game);
        game->files.edition -= 1;
        changed = after != 0 && after != before;
    }
    drift_files_drop(game, game->files.edition + 1);
    return changed;
}

static bool swap_scripts(drift_game *game, drift_error *error)
{
    drift_game_scripting *self = drift_scripting_of(game);
    drift_arena arena = {.allocator = game->desc.allocator};
    const drift_program_desc desc = drift_scripting_sources(game, self, &arena);
    const bool reloaded = drift_scripts_reload(self->scripts, &desc, error);
    drift_arena_release(&arena);
    if (reloaded) {
        drift_scripting_note_files(game, drift_scripts_program(self->scripts));
        drift_scripting_check_interface(game, self);
    }
    return reloaded;
}

static bool reload_scripts(drift_game *game, drift_error *error)
{
    if (!drift_game_scripts(game) || !gather_changes(game, SCRIPT)) {
        return true;
    }
    game->files.edition += 1;
    if (!swap_scripts(game, error)) {
        take_back(game);
        return false;
    }
    return true;
}

static void forget_scenes(drift_game *game)
{
    drift_scene_shelf_release(&game->scenes, game->desc.allocator);
    game->reloads += 1;
}

typedef struct scene_edit {
    drift_game *game;
    uint32_t count;          // of the scenes that are loaded
    drift_scene_note *notes; // theirs, and then the first scene's
    drift_prefab_notes copied;
    drift_snapshot *now, *start;
} scene_edit;

// What a game takes from its first scene only as it starts.
static uint64_t hash_of_setup(drift_game *game)
{
    const drift_scene *scene =
        *game->first_scene ? drift_prefab_find(game, game->first_scene, &(drift_error){0}) : NULL;
    const drift_json *scripts = scene ? drift_json_find(scene->root, "scripts") : NULL;
    const drift_json *settings = scene ? drift_json_find(scene->root, "settings") : NULL;
    return (scripts ? drift_json_hash(scripts, 0) : 0) +
           (settings ? drift_json_hash(settings, 1) : 0);
}

static bool note_scene(drift_game *game, const char *name, drift_scene_note *note,
                       drift_error *error)
{
    const drift_scene *scene = *name ? drift_prefab_find(game, name, error) : NULL;
    if (scene && drift_outline_scene(game, scene, error)) {
        drift_note_outline(game, note);
        return true;
    }
    return !*name;
}

// A restart, and so a player's save, begins from the edited scene too.
static bool merge_start(scene_edit *edit, drift_error *error)
{
    drift_game *game = edit->game;
    if (!*game->first_scene || !drift_game_restart(game, &(drift_error){0})) {
        return true;
    }
    const bool merged = drift_scene_merge(game, 0, &edit->notes[edit->count], error) &&
                        drift_merge_copies(game, &edit->copied, error);
    drift_game_catch_up(game, NULL);
    edit->start = drift_snapshot_create(game->desc.allocator);
    drift_state_save(game->state, edit->start);
    return merged;
}

static bool merge_all(scene_edit *edit, drift_error *error)
{
    drift_game *game = edit->game;
    drift_game_desc first = game->desc;
    first.render = game->base_render;
    const drift_scene *scene =
        *game->first_scene ? drift_prefab_find(game, game->first_scene, error) : NULL;
    bool merged =
        !*game->first_scene ||
        (scene && drift_scene_read_settings(scene, &first, error) && merge_start(edit, error));
    drift_state_restore(game->state, edit->now, NULL);
    for (uint32_t i = 0; merged && i < edit->count; ++i) {
        merged = !*drift_game_scene(game, i) || drift_scene_merge(game, i, &edit->notes[i], error);
    }
    merged = merged && drift_merge_copies(game, &edit->copied, error);
    drift_scene_forget_outline(game);
    drift_flow_of(game)->first_render = merged ? first.render : drift_flow_of(game)->first_render;
    return merged;
}

static void keep_start(scene_edit *edit)
{
    drift_game *game = edit->game;
    drift_persistence *noted = drift_game_module_data(game, &drift_persistence_module);
    drift_snapshot *old = game->start;
    game->start = edit->start;
    edit->start = old;
    drift_state_save(game->state, edit->now);
    drift_state_restore(game->state, game->start, NULL);
    drift_persistence_release(noted);
    drift_persistence_note(noted, game, NULL);
    drift_state_restore(game->state, edit->now, NULL);
}

static bool offer_to_modules(drift_game *game, drift_error *error)
{
    bool taken = true;
    for (uint32_t i = 0; taken && i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        taken = !each->module->take_edit || each->module->take_edit(game, each->data, error);
    }
    return taken;
}

static bool edit_scenes(scene_edit *edit, drift_error *error)
{
    drift_game *game = edit->game;
    bool done = true;
    for (uint32_t i = 0; done && i <= edit->count; ++i) {
        done = note_scene(game, i < edit->count ? drift_game_scene(game, i) : game->first_scene,
                          &edit->notes[i], error);
    }
    const uint64_t setup = hash_of_setup(game);
    drift_state_save(game->state, edit->now);
    drift_note_copied_prefabs(game, &edit->copied);
    if (*game->first_scene && drift_game_restart(game, &(drift_error){0})) {
        drift_note_copied_prefabs(game, &edit->copied);
        drift_state_restore(game->state, edit->now, NULL);
    }
    game->files.edition += 1;
    forget_scenes(game);
    if (done && hash_of_setup(game) != setup &&
        drift_prefab_find(game, game->first_scene, &(drift_error){0})) {
        done = drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: its \"scripts\" or \"settings\" have changed; start the game again "
                          "to take that in",
                          game->first_scene);
    }
    if (!done || !merge_all(edit, error) || !offer_to_modules(game, error)) {
        drift_state_restore(game->state, edit->now, NULL);
        take_back(game);
        forget_scenes(game);
        return false;
    }
    drift_game_catch_up(game, NULL);
    if (edit->start) {
        keep_start(edit);
    }
    drift_flow_follow_render(drift_flow_of(game));
    return true;
}

// Not all are read at once, and a task that met a broken one later would end for good.
static bool check_gathered_json(drift_game *game, drift_error *error)
{
    drift_arena arena = {.allocator = game->desc.allocator};
    bool sound = true;
    for (uint32_t i = 0; sound && i < game->files.all.count; ++i) {
        const drift_file_edition *file = &game->files.all.items[i];
        sound = file->edition <= game->files.edition ||
                drift_json_parse(&arena, drift_path_beside(&arena, game->home, file->name),
                                 file->text.data, file->text.size, error);
    }
    drift_arena_release(&arena);
    return sound;
}

static bool reload_scenes(drift_game *game, drift_error *error)
{
    drift_error refusal = {0};
    if (!gather_or_refuse(game, SCENE_OR_DATA, &refusal) && !*refusal.message) {
        return true;
    }
    if (*refusal.message ? !drift_fail(error, refusal.code, "%s", refusal.message)
                         : !check_gathered_json(game, error)) {
        drift_files_drop(game, game->files.edition + 1);
        return false;
    }
    scene_edit edit = {game, .now = drift_snapshot_create(game->desc.allocator)};
    edit.copied.arena.allocator = edit.copied.by_name.allocator = game->desc.allocator;
    while (drift_game_scene(game, edit.count)) {
        ++edit.count;
    }
    edit.notes = drift_allocate(game->desc.allocator, (size_t)edit.count + 1, sizeof(*edit.notes));
    const bool reloaded = edit_scenes(&edit, error);
    for (uint32_t i = 0; i <= edit.count; ++i) {
        drift_note_release(game, &edit.notes[i]);
    }
    drift_free(game->desc.allocator, edit.notes);
    drift_prefab_notes_release(game, &edit.copied);
    drift_snapshot_destroy(edit.now);
    drift_snapshot_destroy(edit.start);
    return reloaded;
}

bool drift_game_reload(drift_game *game, drift_error *error)
{
    if (!game->desc.scripting.editing) {
        return drift_fail(
            error, DRIFT_ERROR_UNSUPPORTED,
            "only a game whose `scripting` is drift_scripting_defaults() takes edits");
    }
    drift_error later;
    if (!drift_game_check_between_ticks(game, "reload", error)) {
        return false;
    }
    drift_files_drop(game, game->files.edition + 1); // A replay may have left its later ones.
    if (drift_files_have_changed(game->watched_files)) {
        for (drift_watched_file *file = game->watched_files; file; file = file->next) {
            file->stamp =
                drift_file_exists(file->path) ? drift_file_stamp(file->path) : file->stamp;
        }
        game->reloads += 1;
    }
    game->reloads += drift_assets_reload_images(game->assets);
    const bool scripts = reload_scripts(game, error);
    const bool models = drift_models_reload(game, scripts ? error : &later);
    const bool scenes = reload_scenes(game, scripts && models ? error : &later);
    drift_models_end_reload(game);
    return scripts && models && scenes;
}

// A checkpoint is about to replace the state, so nothing of that need be fit for the other code.
bool drift_adopt_edition(drift_game *game, uint32_t edition, drift_error *error)
{
    game->files.edition = edition;
    forget_scenes(game);
    drift_scripts *scripts = drift_game_scripts(game);
    if (!scripts || !game->named_scripts[0]) {
        return true;
    }
    if (!drift_game_keep_start(game, error)) {
        return false;
    }
    drs_forget_all(scripts);
    return swap_scripts(game, error);
}
