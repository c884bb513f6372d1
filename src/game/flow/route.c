// A player save holds how things differ from their scenes, and so the way to those scenes:
//
//     {"kept": [names], "trail": [scenes that have gone, and left kept entities],
//      "loaded": [the present scene, or "" for the first, and then those added],
//      "asked": [{"deed": "change", "scene": "two.json"}]}
#include "game/flow/flow.h"

#include <string.h>

bool drift_route_is_needed(const drift_flow *flow)
{
    return flow && (flow->names->count > 0 || flow->asked->count > 0);
}

static void write_names(drift_buffer *buffer, const char *key, const drift_state_array *names)
{
    drift_buffer_print(buffer, ", \"%s\": [", key);
    for (uint32_t i = 0; i < names->count; ++i) {
        const drift_scene_name *name = drift_state_read(names, i);
        drift_buffer_print(buffer, "%s", i ? ", " : "");
        drift_json_write_string(buffer, name->text);
    }
    drift_buffer_print(buffer, "]");
}

void drift_route_write(drift_buffer *buffer, const drift_flow *flow)
{
    const drift_entities *entities = flow->game->entities;
    const char *separator = "";
    drift_buffer_print(buffer, "{\"kept\": [");
    for (uint32_t slot = 0; slot < drift_entity_slots(entities); ++slot) {
        const drift_entity entity = drift_entity_in_slot(entities, slot);
        if (drift_entity_has(entities, entity, &drift_kept_schema) &&
            *drift_entity_name(entities, entity)) {
            drift_buffer_print(buffer, "%s", separator);
            drift_json_write_string(buffer, drift_entity_name(entities, entity));
            separator = ", ";
        }
    }
    drift_buffer_print(buffer, "]");
    write_names(buffer, "trail", flow->trail);
    write_names(buffer, "loaded", flow->names);
    drift_buffer_print(buffer, ", \"asked\": [");
    for (uint32_t i = 0; i < flow->asked->count; ++i) {
        const drift_asked_scene *asked = drift_state_read(flow->asked, i);
        drift_buffer_print(buffer, "%s{\"deed\": \"%s\", \"scene\": ", i ? ", " : "",
                           drift_scene_deed_names[asked->deed]);
        drift_json_write_string(buffer, asked->name.text);
        drift_buffer_print(buffer, "}");
    }
    drift_buffer_print(buffer, "]}");
}

typedef struct follower {
    drift_flow *flow;
    const drift_json *route;
    const char *file;
    drift_map kept; // names
    drift_error *error;
} follower;

static const drift_json *read_list(const follower *f, const char *key, drift_json_type type,
                                   uint32_t most)
{
    const drift_json *list =
        drift_json_expect_member(f->route, key, DRIFT_JSON_ARRAY, f->file, f->error);
    bool read = list && (list->count <= most ||
                         drift_json_fail(f->error, f->file, list->place,
                                         "more than %u scenes, which is the limit", most));
    for (uint32_t i = 0; read && i < list->count; ++i) {
        read = drift_json_expect(&list->items[i], type, f->file, "an item", f->error);
    }
    return read ? list : NULL;
}

// An entity may have gained or lost `kept` in play.
static void mark_kept(const follower *f)
{
    drift_entities *entities = f->flow->game->entities;
    for (uint32_t slot = 0; slot < drift_entity_slots(entities); ++slot) {
        const drift_entity entity = drift_entity_in_slot(entities, slot);
        const char *name = drift_entity_name(entities, entity);
        if (*name && drift_map_find(&f->kept, drift_hash_text(name), NULL)) {
            drift_entity_set(entities, entity, &drift_kept_schema, NULL, NULL);
        } else if (*name) {
            drift_entity_remove_now(entities, entity, &drift_kept_schema);
        }
    }
}

static bool take_step(const follower *f, drift_scene_deed deed, const drift_json *name)
{
    drift_error cause;
    if (deed != DRIFT_SCENE_ADD) {
        mark_kept(f);
    }
    return drift_flow_do(f->flow, deed, name->string, &cause) ||
           drift_fail(f->error, cause.code, "%s: it needs a scene that cannot be loaded: %s",
                      f->file, cause.message);
}

// If a patch has taken one away, the save still has the kept entities' own components.
static void pass_through(const follower *f, const drift_json *name, bool changing)
{
    drift_game *game = f->flow->game;
    drift_error cause;
    follower lenient = *f;
    lenient.error = &cause;
    drift_state_save(game->state, f->flow->undo);
    const bool passed = changing ? take_step(&lenient, DRIFT_SCENE_CHANGE, name)
                                 : take_step(&lenient, DRIFT_SCENE_ADD, name) &&
                                       take_step(&lenient, DRIFT_SCENE_UNLOAD, name);
    if (!passed) {
        drift_state_restore(game->state, f->flow->undo, NULL);
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "%s", cause.message);
    }
}

static bool ask_again(const follower *f, const drift_json *json)
{
    drift_scene_request request = {.scene = ""};
    drift_error cause;
    return drift_schema_read(&drift_scene_request_schema, &request, json, f->file, NULL,
                             f->error) &&
           (drift_game_ask_for_scene(f->flow->game, request.deed, request.scene, &cause) ||
            drift_json_fail(f->error, f->file, json->place, "%s", cause.message));
}

static bool follow(follower *f)
{
    const uint32_t most = DRIFT_MAX_LOADED_SCENES;
    const drift_json *kept = read_list(f, "kept", DRIFT_JSON_STRING, UINT32_MAX);
    const drift_json *trail = kept ? read_list(f, "trail", DRIFT_JSON_STRING, most) : NULL;
    const drift_json *loaded = trail ? read_list(f, "loaded", DRIFT_JSON_STRING, most) : NULL;
    const drift_json *asked = loaded ? read_list(f, "asked", DRIFT_JSON_OBJECT, most) : NULL;
    if (!asked) {
        return false;
    }
    for (uint32_t i = 0; i < kept->count; ++i) {
        drift_map_set(&f->kept, drift_hash_text(kept->items[i].string), 0);
    }
    const bool changed = loaded->count > 0 && loaded->items[0].count > 0;
    for (uint32_t i = 0; i < trail->count; ++i) {
        pass_through(f, &trail->items[i], changed);
    }
    bool followed = true;
    for (uint32_t i = changed ? 0 : 1; followed && i < loaded->count; ++i) {
        followed = take_step(f, i == 0 ? DRIFT_SCENE_CHANGE : DRIFT_SCENE_ADD, &loaded->items[i]);
    }
    drift_state_resize(f->flow->asked, 0);
    for (uint32_t i = 0; followed && i < asked->count; ++i) {
        followed = ask_again(f, &asked->items[i]);
    }
    return followed;
}

bool drift_route_follow(drift_game *game, const drift_json *route, const char *file,
                        drift_error *error)
{
    drift_flow *flow = drift_flow_of(game);
    if (!flow) {
        return !route ||
               drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: this is from a later scene, and the game has no `flow`", file);
    }
    follower f = {flow, route, file, {.allocator = game->desc.allocator}, error};
    const bool followed = !route || follow(&f);
    drift_map_release(&f.kept);
    for (uint32_t i = 0; i < flow->scenes->count; ++i) {
        drift_loaded_scene *scene = drift_state_edit(flow->scenes, i);
        scene->news = scene->news == DRIFT_SCENE_FRESH ? DRIFT_SCENE_RESTORED : scene->news;
    }
    return followed;
}
