#include "game/shaders/shaders.h"

#include "game/drawing/drawing.h"
#include "game/shaders/compiled.h"

#include <string.h>

typedef struct drift_added_shader {
    const char *name;
    const drift_shader_code *code;
    const struct drift_added_shader *next;
} drift_added_shader;

static const drift_shader_code *find_added(const drift_game *game, const char *name)
{
    const drift_added_shader *added = game->shaders;
    while (added && strcmp(added->name, name) != 0) {
        added = added->next;
    }
    return added ? added->code : NULL;
}

bool drift_game_add_shader(drift_game *game, const char *name, const drift_shader_code *code,
                           drift_error *error)
{
    const char *fault = !code || !code->name     ? "it has no code"
                        : strchr(name, '/')      ? "a name has no slash"
                        : find_added(game, name) ? "that name is taken"
                                                 : NULL;
    if (fault) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "cannot add the shader \"%s\": %s", name,
                          fault);
    }
    drift_added_shader *added = DRIFT_ARENA_NEW(&game->arena, drift_added_shader, 1);
    *added = (drift_added_shader){drift_arena_copy_text(&game->arena, name, strlen(name)), code,
                                  game->shaders};
    game->shaders = added;
    return true;
}

static drift_named_shader *entry_of(drift_game *game, drift_scene_shaders *shaders,
                                    drift_renderer *renderer, const char *name)
{
    uint32_t index = shaders->named.count;
    if (drift_map_find(&shaders->by_name, drift_hash_text(name), &index)) {
        return &shaders->named.items[index];
    }
    // A prefab in another folder has put that folder before the name.
    const drift_shader_code *code = find_added(game, drift_path_name(name));
    drift_named_shader named = {.stamp = UINT64_MAX};
    if (code) {
        named.shader = drift_shader_create(renderer, code, NULL);
    } else {
        named.source = drift_watch_file(game, name);
        named.compiled = drift_watch_file(
            game, drift_arena_print(&game->arena, "%s" DRIFT_COMPILED_SHADER, name));
    }
    shaders->by_name.allocator = game->desc.allocator;
    drift_map_set(&shaders->by_name, drift_hash_text(name), index);
    DRIFT_ARRAY_PUSH(game->desc.allocator, &shaders->named, named);
    return &shaders->named.items[index];
}

static drift_shader_code *read_code(const drift_game *game, const char *path, drift_error *error)
{
    const char *fault = !drift_path_has_extension(path, DRIFT_SHADER_SOURCE)
                            ? "this is no .glsl file, nor a shader that the game has added"
                        : !game->desc.load_shader ? "to read this, set the game's `load_shader`"
                                                  : NULL;
    if (fault) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "%s: %s", path, fault);
        return NULL;
    }
    return game->desc.load_shader(path, game->desc.allocator, error);
}

static void refresh(drift_game *game, drift_scene_shaders *shaders, drift_renderer *renderer,
                    drift_named_shader *named)
{
    const uint64_t stamp = named->source->stamp + named->compiled->stamp;
    if (stamp == named->stamp) {
        return;
    }
    named->stamp = stamp;
    drift_error cause;
    drift_shader_code *code = read_code(game, named->source->path, &cause);
    if (!code) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
        return;
    }
    DRIFT_ARRAY_PUSH(game->desc.allocator, &shaders->loaded, code);
    drift_shader_destroy(renderer, named->shader);
    named->shader = drift_shader_create(renderer, code, NULL);
}

drift_shader drift_shader_named(drift_game *game, drift_scene_shaders *shaders,
                                drift_renderer *renderer, drift_text file)
{
    if (!file.id) {
        return (drift_shader){0};
    }
    drift_named_shader *named =
        entry_of(game, shaders, renderer, drift_text_read(game->entities, file));
    if (named->source) {
        refresh(game, shaders, renderer, named);
    }
    return named->shader;
}

bool drift_shader_use_of(drift_game *game, drift_scene_shaders *shaders, drift_renderer *renderer,
                         drift_entity entity, drift_shader_use *use)
{
    drift_shader_component component;
    if (!drift_entity_has(game->entities, entity, &drift_shader_component_schema) ||
        !drift_entity_get(game->entities, entity, &drift_shader_component_schema, &component)) {
        return false;
    }
    use->shader = drift_shader_named(game, shaders, renderer, component.file);
    memcpy(use->values, component.values, sizeof(use->values));
    return use->shader.generation;
}

void drift_shaders_give_up(drift_game *game, drift_scene_shaders *shaders, drift_renderer *renderer,
                           drift_shader shader, const drift_error *cause)
{
    drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", cause->message);
    drift_shader_destroy(renderer, shader);
    for (uint32_t i = 0; i < shaders->named.count; ++i) {
        drift_shader *each = &shaders->named.items[i].shader;
        each->generation = each->slot == shader.slot ? 0 : each->generation;
    }
}

void drift_shaders_release(drift_game *game, drift_scene_shaders *shaders, drift_renderer *renderer)
{
    for (uint32_t i = 0; i < shaders->named.count; ++i) {
        drift_shader_destroy(renderer, shaders->named.items[i].shader);
    }
    for (uint32_t i = 0; i < shaders->loaded.count; ++i) {
        drift_free(game->desc.allocator, shaders->loaded.items[i]);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &shaders->named);
    DRIFT_ARRAY_FREE(game->desc.allocator, &shaders->loaded);
    drift_map_release(&shaders->by_name);
}
