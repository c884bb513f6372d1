// Changing, adding and unloading scenes.
#include "game/flow/flow.h"
#include "game/saving/persistence.h"
#include "game/scenes/outline.h"

#include <string.h>

const char *const drift_scene_deed_names[] = {"change", "add", "unload", "restart", NULL};

const drift_schema drift_kept_schema = {
    .name = "kept",
    .help = "This entity and its children outlive their scene, and saves keep what has happened "
            "to it. It stands in for a later scene's entity of the same name."};

bool drift_is_kept(const drift_entities *entities, drift_entity entity)
{
    while (entity.generation && !drift_entity_has(entities, entity, &drift_kept_schema)) {
        entity = drift_entity_parent(entities, entity);
    }
    return entity.generation;
}

// Without one, it could not be told from its own copy when its scene is loaded again.
static bool check_named(drift_game *game, const drift_scene_node *node, drift_error *error)
{
    drift_roster roster = {.namer.entities = game->entities};
    const bool nameless_kept = drift_entity_has(game->entities, node->entity, &drift_kept_schema) &&
                               *drift_entity_name(game->entities, node->entity) == 0;
    return (!nameless_kept && *drift_roster_id(&roster, node->entity) != '#') ||
           drift_json_fail(error, node->scene->path, node->json->place,
                           "a %s entity needs a name%s", nameless_kept ? "kept" : "persistent",
                           node->scope ? ", and so does the one that its prefab is placed on" : "");
}

bool drift_flow_note_outline(drift_flow *flow, uint32_t scene, drift_error *error)
{
    const drift_scene_shelf *shelf = &flow->game->scenes;
    drift_made_entity *made = drift_ledger_remake(flow, scene, shelf->nodes.count);
    for (uint32_t i = 0; i < shelf->nodes.count; ++i) {
        const drift_scene_node *node = &shelf->nodes.items[i];
        const bool stands_in = node->stand_in.generation;
        made[i] = (drift_made_entity){stands_in ? node->stand_in : node->entity, stands_in};
        if (!check_named(flow->game, node, error)) {
            return false;
        }
    }
    return true;
}

const drift_scene *drift_flow_open_scene(drift_game *game, const char *name, drift_error *error)
{
    if (*name == 0) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "no scene is named");
        return NULL;
    }
    const bool was_read =
        drift_map_find(&game->scenes.prefabs_by_name, drift_hash_text(name), NULL);
    return drift_game_check_path(game, name, error) &&
                   (was_read || drift_game_require_file(game, name, error))
               ? drift_prefab_skim(game, name, error)
               : NULL;
}

static void destroy_unkept(drift_entities *entities, drift_entity entity)
{
    for (drift_entity child = drift_entity_first_child(entities, entity), next; child.generation;
         child = next) {
        next = drift_entity_next_sibling(entities, child);
        if (drift_entity_has(entities, child, &drift_kept_schema)) {
            drift_entity_set_parent(entities, child, (drift_entity){0}, NULL);
        } else {
            destroy_unkept(entities, child);
        }
    }
    drift_entity_destroy_now(entities, entity);
}

static bool is_on_trail(const drift_flow *flow, const char *name)
{
    bool found = false;
    for (uint32_t i = 0; !found && i < flow->trail->count; ++i) {
        const drift_scene_name *each = drift_state_read(flow->trail, i);
        found = strcmp(each->text, name) == 0;
    }
    return found;
}

// A save can make a kept entity again only from the scene that first made it.
static void forget_scene(drift_flow *flow, uint32_t scene)
{
    const char *name = drift_game_scene(flow->game, scene);
    uint32_t count;
    const drift_made_entity *made = drift_ledger_made(flow, scene, &count);
    bool leaves_one = false;
    for (uint32_t i = 0; !leaves_one && i < count; ++i) {
        leaves_one = !made[i].stands_in && drift_entity_alive(flow->game->entities, made[i].entity);
    }
    const bool is_first = scene == 0 && drift_ledger_has_first(flow);
    if (leaves_one && !is_first && !is_on_trail(flow, name) &&
        flow->trail->count < DRIFT_MAX_LOADED_SCENES) {
        drift_scene_name_make(drift_state_push(flow->trail), name, NULL);
    }
    drift_ledger_remove(flow, scene);
}

static void clear_stage(drift_flow *flow)
{
    drift_entities *entities = flow->game->entities;
    // From the end, so that the new scene takes the slots in their order.
    for (uint32_t slot = drift_entity_slots(entities); slot-- > 0;) {
        const drift_entity entity = drift_entity_in_slot(entities, slot);
        if (entity.generation && !drift_is_kept(entities, entity)) {
            destroy_unkept(entities, entity);
        }
    }
    while (flow->scenes->count > 0) {
        forget_scene(flow, flow->scenes->count - 1);
    }
    drift_game_catch_up(flow->game, NULL);
}

static bool unload(drift_flow *flow, const char *name, drift_error *error)
{
    drift_entities *entities = flow->game->entities;
    const uint32_t scene = drift_ledger_find(flow, name);
    if (scene == 0 || scene == DRIFT_NONE) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "cannot unload \"%s\": %s", name,
                          scene ? "it has not been added"
                                : "it is the present scene; change to another");
    }
    uint32_t count;
    const drift_made_entity *made = drift_ledger_made(flow, scene, &count);
    for (uint32_t i = count; i-- > 0;) {
        if (!made[i].stands_in && !drift_is_kept(entities, made[i].entity)) {
            destroy_unkept(entities, made[i].entity);
        }
    }
    forget_scene(flow, scene);
    return true;
}

static bool same_settings(const drift_simulation_settings *a, const drift_simulation_settings *b)
{
    return a->tick_rate == b->tick_rate && a->sleep == b->sleep && a->substeps == b->substeps &&
           a->gravity.x == b->gravity.x && a->gravity.y == b->gravity.y &&
           a->gravity.z == b->gravity.z;
}

static bool check_settings(const drift_game *game, const drift_scene *scene, drift_error *error)
{
    drift_game_desc own = game->desc;
    if (!drift_scene_read_settings(scene, &own, error)) {
        return false;
    }
    if (!same_settings(&own.settings, &game->desc.settings) && !game->silent) {
        const drift_json_place place = drift_json_find(scene->root, "settings")->key_place;
        drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                     "%s:%u:%u: these are not used, since a game keeps the settings that it "
                     "starts with; move them to drift.json",
                     scene->path, place.line, place.column);
    }
    return true;
}

// Or a player who has fallen off the world would arrive at that speed. The components are found by
// name, so that a game with no physics links none.
static void bring_to_rest(drift_game *game, drift_entity entity)
{
    drift_entities *entities = game->entities;
    const drift_schema *bodies = drift_component_find(entities, "body");
    const drift_schema *characters = drift_component_find(entities, "character");
    drift_body_component body;
    drift_character_component character;
    if (bodies && bodies->size == sizeof(body) &&
        drift_entity_get(entities, entity, bodies, &body) && body.type == DRIFT_BODY_DYNAMIC) {
        body.velocity = body.angular_velocity = (drift_vec3){0};
        drift_entity_set(entities, entity, bodies, &body, NULL);
    }
    if (characters && characters->size == sizeof(character) &&
        drift_entity_get(entities, entity, characters, &character)) {
        // Its velocity is only a report, but for when it is first made.
        character.velocity = (drift_vec3){0};
        drift_entity_remove_now(entities, entity, characters);
        drift_game_catch_up(game, NULL);
        drift_entity_set(entities, entity, characters, &character, NULL);
    }
}

static bool load(drift_flow *flow, const drift_scene_name *name, bool changing, drift_error *error)
{
    drift_game *game = flow->game;
    const drift_scene *scene = drift_flow_open_scene(game, name->text, error)
                                   ? drift_prefab_find(game, name->text, error)
                                   : NULL;
    if (!scene || !check_settings(game, scene, error)) {
        return false;
    }
    if (changing) {
        clear_stage(flow);
    }
    if (flow->scenes->count == DRIFT_MAX_LOADED_SCENES) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "%s: more than %d scenes would be loaded, which is the limit",
                          scene->path, DRIFT_MAX_LOADED_SCENES);
    }
    drift_ledger_append(flow, name);
    const drift_stand_ins stand_ins = {drift_is_kept, changing};
    const bool loaded = drift_scene_place(scene, game, &stand_ins, error) &&
                        drift_flow_note_outline(flow, flow->scenes->count - 1, error);
    for (uint32_t i = 0; loaded && changing && i < game->scenes.nodes.count; ++i) {
        if (game->scenes.nodes.items[i].stand_in.generation) {
            bring_to_rest(game, game->scenes.nodes.items[i].stand_in);
        }
    }
    drift_scene_forget_outline(game);
    game->view_cuts += loaded && changing;
    return loaded;
}

bool drift_flow_do(drift_flow *flow, drift_scene_deed deed, const char *name, drift_error *error)
{
    drift_scene_name own;
    if (!drift_scene_name_make(
            &own, deed == DRIFT_SCENE_RESTART ? drift_game_scene(flow->game, 0) : name, error)) {
        return false;
    }
    if (deed == DRIFT_SCENE_ADD && drift_ledger_find(flow, own.text) != DRIFT_NONE) {
        return true;
    }
    flow->game->placing_scene = true;
    const bool done = deed == DRIFT_SCENE_UNLOAD ? unload(flow, own.text, error)
                                                 : load(flow, &own, deed != DRIFT_SCENE_ADD, error);
    flow->game->placing_scene = false;
    flow->preload.scene_has_gone |= deed != DRIFT_SCENE_ADD;
    return done;
}

void drift_flow_follow_render(drift_flow *flow)
{
    drift_game *game = flow->game;
    const char *name = drift_ledger_has_first(flow) ? "" : drift_game_scene(game, 0);
    drift_game_desc own = game->desc;
    drift_error ignored; // A checkpoint brings its own entities, and needs no scene file.
    own.render = *name ? game->base_render : flow->first_render;
    const drift_scene *scene = *name ? drift_flow_open_scene(game, name, &ignored) : NULL;
    game->desc.render =
        !scene || drift_scene_read_settings(scene, &own, &ignored) ? own.render : game->base_render;
    drift_scene_name_make(&flow->rendered, name, NULL);
    game->view_cuts += 1;
}

bool drift_game_ask_for_scene(drift_game *game, drift_scene_deed deed, const char *scene,
                              drift_error *error)
{
    drift_flow *flow = drift_flow_require(game, error);
    drift_asked_scene asked = {.deed = deed};
    if (!flow || !drift_entities_check_alone(game->entities, "ask for a scene", error) ||
        !drift_scene_name_make(&asked.name, deed == DRIFT_SCENE_RESTART || !scene ? "" : scene,
                               error)) {
        return false;
    }
    if (asked.deed > DRIFT_SCENE_RESTART) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%u is no drift_scene_deed", asked.deed);
    }
    if (deed != DRIFT_SCENE_RESTART && !drift_flow_open_scene(game, asked.name.text, error)) {
        return false;
    }
    // As when each of several contacts finds that the level is over.
    if (flow->asked->count > 0 &&
        memcmp(drift_state_read(flow->asked, flow->asked->count - 1), &asked, sizeof(asked)) == 0) {
        return true;
    }
    if (flow->asked->count == DRIFT_MAX_LOADED_SCENES) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "more than %d scenes are asked for at once, which is the limit",
                          DRIFT_MAX_LOADED_SCENES);
    }
    *(drift_asked_scene *)drift_state_push(flow->asked) = asked;
    return true;
}
