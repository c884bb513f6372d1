// Animators' files, each read once for each model that it is used on, and again after an edit.
#include "game/animation/animation.h"

#include <string.h>

typedef struct opener {
    drift_game *game;
    const char *file;
    drift_arena arena;
} opener;

static const drift_model *open_library(void *user, const char *name, drift_error *error)
{
    opener *work = user;
    const bool added = drift_models_has_added(work->game, name);
    return drift_game_model(
        work->game, added ? name : drift_path_beside(&work->arena, work->file, name), error);
}

static void forget(drift_rules *rules)
{
    drift_poser_destroy(rules->poser);
    drift_animator_graph_destroy(rules->graph);
    rules->poser = NULL;
    rules->graph = NULL;
}

// NULL if the game has added none of that name.
static const char *added_text(const drift_game_animation *self, const char *name)
{
    for (uint32_t i = 0; i < self->added.count; ++i) {
        if (strcmp(self->added.items[i].name, name) == 0) {
            return self->added.items[i].text;
        }
    }
    return NULL;
}

bool drift_game_add_animator(drift_game *game, const char *name, const char *text,
                             drift_error *error)
{
    drift_game_animation *self = drift_animation_of(game);
    if (!self || added_text(self, name)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "cannot add the animator \"%s\": %s", name,
                          self ? "that name is taken" : "the game has no animation module");
    }
    const drift_added_rules added = {drift_arena_copy_text(&game->arena, name, strlen(name)), text};
    DRIFT_ARRAY_PUSH(game->desc.allocator, &self->added, added);
    return true;
}

static bool read_text(opener *work, drift_animator_graph_desc *desc, drift_error *error)
{
    const char *added = added_text(drift_animation_of(work->game), work->file);
    drift_bytes text = {(const uint8_t *)added, added ? strlen(added) : 0};
    desc->path = added ? work->file : drift_path_beside(&work->arena, work->game->home, work->file);
    const bool read = added || drift_game_read_file(work->game, &work->arena, desc->path,
                                                    DRIFT_LARGEST_ANIMATOR_FILE, &text, error);
    desc->text = text.data;
    desc->size = text.size;
    return read;
}

static void read_rules(drift_game *game, drift_rules *rules)
{
    const drift_allocator *allocator = game->desc.allocator;
    opener work = {game, rules->file, {.allocator = allocator}};
    const char *name = game->models.items[rules->model].name;
    drift_animator_graph_desc desc = {allocator, drift_game_model(game, name, rules->failure), name,
                                      .open = open_library, .user = &work};
    if (rules->graph) {
        drift_animation_of(game)->events.count = 0; // Their names may be its own.
    }
    forget(rules);
    if (desc.model && (!*rules->file || read_text(&work, &desc, rules->failure))) {
        rules->graph = drift_animator_graph_create(&desc, rules->failure);
    }
    rules->poser = rules->graph ? drift_poser_create(allocator, rules->graph) : NULL;
    rules->reloads = game->reloads + 1;
    drift_arena_release(&work.arena);
}

static bool bring_up_to_date(drift_game *game, drift_rules *rules, drift_error *error)
{
    if (rules->reloads != game->reloads + 1) {
        read_rules(game, rules);
    }
    return rules->graph || drift_fail(error, rules->failure->code, "%s", rules->failure->message);
}

const drift_rules *drift_rules_find(drift_game *game, uint32_t model, const char *file,
                                    drift_error *error)
{
    drift_game_animation *self = drift_animation_of(game);
    const uint64_t key = drift_hash_bytes(file, strlen(file), model);
    uint32_t index = self->rules.count;
    if (!drift_map_find(&self->rules_by_key, key, &index)) {
        const drift_rules added = {model, drift_arena_copy_text(&game->arena, file, strlen(file)),
                                   .failure = DRIFT_ARENA_NEW(&game->arena, drift_error, 1)};
        drift_map_set(&self->rules_by_key, key, index);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &self->rules, added);
    }
    return bring_up_to_date(game, &self->rules.items[index], error) ? &self->rules.items[index]
                                                                    : NULL;
}

bool drift_rules_read_again(drift_game *game, drift_error *error)
{
    drift_game_animation *self = drift_animation_of(game);
    drift_map_clear(&self->reported);
    bool sound = true;
    for (uint32_t i = 0; sound && i < self->rules.count; ++i) {
        drift_rules *rules = &self->rules.items[i];
        sound = !rules->graph || !*rules->file || bring_up_to_date(game, rules, error);
    }
    return sound;
}

void drift_rules_release(drift_game *game)
{
    drift_game_animation *self = drift_animation_of(game);
    for (uint32_t i = 0; i < self->rules.count; ++i) {
        forget(&self->rules.items[i]);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->rules);
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->added);
    drift_map_release(&self->rules_by_key);
    drift_map_release(&self->reported);
}

void drift_animation_report(drift_game *game, drift_entity entity, const drift_error *fault)
{
    drift_map *reported = &drift_animation_of(game)->reported;
    const uint64_t key = drift_hash_text(fault->message);
    if (!drift_map_find(reported, key, NULL)) {
        drift_map_set(reported, key, 0);
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "entity %u \"%s\": %s", entity.slot,
                     drift_entity_name(game->entities, entity), fault->message);
    }
}
