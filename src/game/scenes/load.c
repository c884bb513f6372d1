// Makes the entities of an outline, all or none.
#include "game/fields.h"
#include "game/names.h"
#include "game/scenes/loader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const drift_field prefab_fields[] = {
    {DRIFT_FIELD(drift_prefab_component, file, PATH), .help = "A scene file"}};
DRIFT_DEFINE_SCHEMA("prefab", drift_prefab_component, prefab_fields,
                    "Places a copy of another scene's entities as this one's children.")

static bool fail_at_node(drift_loader *load, const drift_scene_node *node)
{
    return drift_json_fail(load->error, node->scene->path, node->json->place, "%s",
                           load->cause.message);
}

static bool find_entity(const drift_loader *load, const char *name, drift_entity *entity,
                        drift_error *error)
{
    const drift_scene_node *node = drift_outline_find(load->game, load->layer->scope, name);
    if (node) {
        // The children of one that is left out go with it.
        *entity =
            node->stand_in.generation && !load->reading_parent ? node->stand_in : node->entity;
        return true;
    }
    if (load->layer->scope == 0 || *name == 0 ||
        drift_entity_find(load->game->entities, name).generation) {
        return drift_entity_parse(load->game->entities, name, entity, error);
    }
    drift_suggestion suggestion = {.wrong = name};
    drift_outline_suggest(load->game, load->layer->scope, &suggestion);
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "no entity is called \"%s\"; %s", name,
                      drift_suggestion_advice(&suggestion));
}

static bool to_handle(void *user, const drift_field *field, const char *name, void *handle,
                      drift_error *error)
{
    const drift_loader *load = user;
    drift_game *game = load->game;
    if (field->type == DRIFT_FIELD_ENTITY) {
        return find_entity(load, name, handle, error);
    }
    const bool is_file = field->type == DRIFT_FIELD_PATH && *name && !drift_names_feed(name) &&
                         !drift_models_has_added(game, name);
    if (is_file) {
        name = drift_scene_path(&game->scenes.scratch, load->layer->scene, name);
    }
    *(drift_text *)handle = drift_text_make(game->entities, name);
    return true;
}

static drift_list to_list(void *user, const void *items, uint32_t count, size_t item_size)
{
    const drift_loader *load = user;
    return drift_list_make(load->game->entities, items, count, item_size);
}

bool drift_load_create(drift_loader *load, drift_scene_node *node)
{
    const drift_json *name = drift_json_find(node->json, "name");
    drift_entities *entities = load->game->entities;
    if (load->stand_ins && node->name) {
        const drift_entity holder = drift_entity_find(entities, node->name);
        node->stand_in = load->stand_ins->allows(entities, holder) ? holder : (drift_entity){0};
    }
    node->entity =
        drift_entity_create(entities, node->stand_in.generation ? NULL : node->name, &load->cause);
    return node->entity.generation ||
           drift_json_fail(load->error, node->scene->path, (name ? name : node->json)->place, "%s",
                           load->cause.message);
}

static const drift_schema *find_component(const drift_loader *load, const drift_json *member)
{
    const drift_entities *entities = load->game->entities;
    const drift_schema *found = drift_component_find(entities, member->key);
    if (found) {
        return found;
    }
    drift_suggestion suggestion = {.wrong = member->key};
    drift_suggestion_offer(&suggestion, "name");
    for (uint32_t i = 0; drift_component_at(entities, i); ++i) {
        drift_suggestion_offer(&suggestion, drift_component_at(entities, i)->name);
    }
    drift_suggestion_offer(&suggestion, "overrides");
    drift_json_fail(load->error, load->layer->scene->path, member->key_place,
                    "there is no component \"%s\"; %s", member->key,
                    drift_suggestion_advice(&suggestion));
    return NULL;
}

static bool read_component(drift_loader *load, drift_entity entity, const drift_json *member)
{
    drift_entities *entities = load->game->entities;
    const char *path = load->layer->scene->path;
    const drift_schema *schema = find_component(load, member);
    if (!schema) {
        return false;
    }
    if (member->type == DRIFT_JSON_NULL) {
        drift_entity_remove_now(entities, entity, schema);
        return true;
    }
    load->reading_parent = schema == &drift_parent_schema;
    const drift_schema_names names = {
        .user = load,
        .to_handle = to_handle,
        .scratch = &load->game->scenes.scratch,
        .to_list = to_list,
        .layers = load->game->layers,
        .amending = drift_entity_get(entities, entity, schema, load->component),
    };
    if (!names.amending) {
        drift_component_defaults(entities, schema, load->component);
    }
    return drift_schema_read(schema, load->component, member, path, &names, load->error) &&
           (drift_entity_set(entities, entity, schema, load->component, &load->cause) ||
            drift_json_fail(load->error, path, member->place, "%s", load->cause.message));
}

bool drift_load_fill(drift_loader *load, drift_scene_node *node)
{
    for (load->layer = node->first; load->layer; load->layer = load->layer->next) {
        const drift_json *object = load->layer->object;
        for (uint32_t i = 0; object->type == DRIFT_JSON_OBJECT && i < object->count; ++i) {
            const drift_json *member = &object->items[i];
            const bool is_component =
                strcmp(member->key, "name") != 0 && strcmp(member->key, "overrides") != 0;
            if (!drift_json_expect_unique(object, i, load->layer->scene->path, load->error) ||
                (is_component && !read_component(load, node->entity, member))) {
                return false;
            }
        }
    }
    return true;
}

bool drift_load_adopt(drift_loader *load, drift_scene_node *node)
{
    drift_entities *entities = load->game->entities;
    drift_parent parent;
    drift_entity_get(entities, node->entity, &drift_parent_schema, &parent);
    if (node->parent == 0 || parent.entity.generation) {
        return true;
    }
    parent.entity = load->game->scenes.nodes.items[node->parent - 1].entity;
    return drift_entity_set(entities, node->entity, &drift_parent_schema, &parent, &load->cause) ||
           fail_at_node(load, node);
}

static bool move_stand_in(drift_loader *load, drift_scene_node *node)
{
    drift_entities *entities = load->game->entities;
    if (!node->stand_in.generation || !load->stand_ins->move ||
        drift_entity_parent(entities, node->stand_in).generation ||
        !drift_entity_has(entities, node->entity, &drift_transform_schema)) {
        return true;
    }
    const drift_transform place = drift_entity_world_transform(entities, node->entity);
    return drift_entity_set(entities, node->stand_in, &drift_transform_schema, &place,
                            &load->cause) ||
           fail_at_node(load, node);
}

bool drift_load_remove_unwanted(drift_loader *load, drift_scene_node *node)
{
    for (const drift_scene_layer *layer = node->first; layer; layer = layer->next) {
        if (layer->object->type == DRIFT_JSON_NULL || node->stand_in.generation) {
            drift_entity_destroy_now(load->game->entities, node->entity);
        }
    }
    return true;
}

static bool tell_modules(drift_loader *load, const drift_scene_node *node, bool connecting)
{
    drift_game *game = load->game;
    const bool alive = drift_entity_alive(game->entities, node->entity);
    for (uint32_t i = 0; alive && i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        drift_module_loader *hook = connecting ? each->module->connect : each->module->load;
        if (hook && !hook(game, each->data, node->entity, &load->cause)) {
            return fail_at_node(load, node);
        }
    }
    return true;
}

bool drift_load_join(drift_loader *load, drift_scene_node *node)
{
    return tell_modules(load, node, false);
}

bool drift_load_connect(drift_loader *load, drift_scene_node *node)
{
    return tell_modules(load, node, true);
}

static bool take_steps(drift_loader *load, drift_load_step *const *steps)
{
    const drift_scene_shelf *shelf = &load->game->scenes;
    for (; *steps; ++steps) {
        for (uint32_t i = 0; i < shelf->nodes.count; ++i) {
            if (!(*steps)(load, &shelf->nodes.items[i])) {
                return false;
            }
        }
    }
    return true;
}

// Where a copy of a prefab goes. With neither of the two, it is as its file has it.
typedef struct placing {
    const char *prefab;
    const drift_transform *transform;
    const drift_dvec3 *position;
} placing;

static bool put_copy(drift_loader *load, placing copy)
{
    drift_entities *entities = load->game->entities;
    const drift_entity head = load->game->scenes.nodes.items[0].entity;
    const drift_prefab_component link = {drift_text_make(entities, copy.prefab)};
    drift_transform moved;
    if (copy.position) {
        drift_entity_get(entities, head, &drift_transform_schema, &moved);
        moved.position = *copy.position;
        copy.transform = &moved;
    }
    return drift_entity_set(entities, head, &drift_prefab_component_schema, &link, load->error) &&
           (!copy.transform ||
            drift_entity_set(entities, head, &drift_transform_schema, copy.transform, load->error));
}

// `copy` names no prefab if the outline is a scene's.
static bool load_outline(drift_game *game, placing copy, const drift_stand_ins *stand_ins,
                         drift_error *error)
{
    // All are made before any is filled, so that one may refer to another that comes later.
    static drift_load_step *const making[] = {drift_load_create,          drift_load_fill,
                                              drift_load_adopt,           move_stand_in,
                                              drift_load_remove_unwanted, NULL};
    static drift_load_step *const joining[] = {drift_load_join, drift_load_connect, NULL};
    drift_scene_shelf *shelf = &game->scenes;
    drift_loader load = {.game = game,
                         .stand_ins = stand_ins,
                         .error = error,
                         .component =
                             drift_arena_take_raw(&shelf->scratch, 1, DRIFT_MAX_COMPONENT_SIZE)};
    copy.prefab = copy.prefab
                      ? drift_arena_copy_text(&shelf->scratch, copy.prefab, strlen(copy.prefab))
                      : NULL;
    const bool loaded = take_steps(&load, making) && (!copy.prefab || put_copy(&load, copy)) &&
                        take_steps(&load, joining);
    for (uint32_t i = shelf->nodes.count; !loaded && i-- > 0;) {
        drift_entity_destroy_now(game->entities, shelf->nodes.items[i].entity);
    }
    return loaded;
}

bool drift_scene_place(const drift_scene *scene, drift_game *game, const drift_stand_ins *stand_ins,
                       drift_error *error)
{
    return drift_outline_scene(game, scene, error) &&
           load_outline(game, (placing){0}, stand_ins, error);
}

// A whole scene's room would only slow the clearing before each prefab.
void drift_scene_forget_outline(drift_game *game)
{
    drift_map_release(&game->scenes.nodes_by_name);
    DRIFT_ARRAY_FREE(game->desc.allocator, &game->scenes.nodes);
    drift_arena_release(&game->scenes.scratch);
}

bool drift_scene_add_entities(drift_scene *scene, drift_game *game, drift_error *error)
{
    const bool loaded =
        drift_scene_prepare(scene, game, error) && drift_scene_place(scene, game, NULL, error);
    drift_scene_forget_outline(game);
    return loaded;
}

bool drift_game_load_scene(drift_game *game, const char *path, drift_error *error)
{
    drift_scene scene = {.arena.allocator = game->desc.allocator};
    const bool loaded = drift_entities_check_alone(game->entities, "load a scene", error) &&
                        drift_scene_open(&scene, game, path, error) &&
                        drift_scene_add_entities(&scene, game, error);
    drift_arena_release(&scene.arena);
    return loaded;
}

static bool outlines_a_taken_name(const drift_game *game)
{
    for (uint32_t i = 0; i < game->scenes.nodes.count; ++i) {
        const char *name = game->scenes.nodes.items[i].name;
        if (name && drift_entity_find(game->entities, name).generation) {
            return true;
        }
    }
    return false;
}

// A save knows the parts of a copy by their names. The tick is in it because saves keep that, so a
// loaded game does not give out the names of an earlier one.
static bool outline_with_new_name(drift_game *game, const drift_scene *prefab, drift_error *error)
{
    char name[2 * DRIFT_NUMBER_TEXT_SIZE];
    uint32_t number = drift_entity_count(game->entities);
    bool outlined;
    do {
        snprintf(name, sizeof(name), "copy %" PRIu64 ".%u", drift_game_ticks(game), number++);
        outlined = drift_outline_prefab(game, prefab, name, error);
    } while (outlined && outlines_a_taken_name(game));
    return outlined;
}

static drift_entity spawn(drift_game *game, placing copy, const char *name, drift_error *error)
{
    const drift_scene *scene = drift_prefab_find(game, copy.prefab, error);
    const bool needs_name = scene && scene->persists && game->start && !(name && *name);
    const bool made = scene &&
                      (needs_name ? outline_with_new_name(game, scene, error)
                                  : drift_outline_prefab(game, scene, name, error)) &&
                      load_outline(game, copy, NULL, error);
    if (!made) {
        return (drift_entity){0};
    }
    drift_copies_note_outline(game);
    return game->scenes.nodes.items[0].entity;
}

drift_entity drift_game_spawn(drift_game *game, const char *prefab, const char *name,
                              const drift_transform *place, drift_error *error)
{
    return spawn(game, (placing){prefab, .transform = place}, name, error);
}

drift_entity drift_prefab_place(drift_game *game, const char *prefab, const char *name,
                                drift_dvec3 position, drift_error *error)
{
    return spawn(game, (placing){prefab, .position = &position}, name, error);
}

bool drift_game_preload_prefab(drift_game *game, const char *prefab, drift_error *error)
{
    return drift_prefab_find(game, prefab, error) != NULL;
}
