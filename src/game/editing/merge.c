// An edit of a scene, done to a game that has moved on since it was loaded. Only what the edit
// changed is set, so all else stays as play has left it.
#include "base/schema.h"
#include "game/editing/editing.h"
#include "game/flow/flow.h"
#include "game/scenes/loader.h"

#include <string.h>

typedef struct merger {
    drift_loader load;
    const drift_scene_note *before;
    drift_scene_note after;
    const uint32_t *matches;
    const drift_made_entity *made; // by node of `before`
    bool is_copy;                  // of a prefab, whose root is the first node
    bool *ghosts;                  // by node
    char *fresh, *live;            // room for a component
} merger;

static bool differs(const merger *m, uint32_t node, const char *component, const char *field)
{
    const uint64_t subject = drift_fact_subject(component, field);
    return drift_noted_value(m->before, m->matches[node], subject) !=
           drift_noted_value(&m->after, node, subject);
}

// Into m->live, from m->fresh. Returns whether any did change.
static bool copy_changed_fields(const merger *m, uint32_t node, const drift_schema *schema)
{
    bool changed = false;
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (!differs(m, node, schema->name, field->name)) {
            continue;
        }
        uint32_t choice;
        const drift_field *implied = field->given ? drift_schema_find(schema, field->given)
                                                  : drift_schema_variant_of(schema, field, &choice);
        memcpy(m->live + field->offset, m->fresh + field->offset, drift_field_size(field));
        if (implied) {
            memcpy(m->live + implied->offset, m->fresh + implied->offset,
                   drift_field_size(implied));
        }
        changed = true;
    }
    return changed;
}

static bool merge_component(merger *m, uint32_t index, drift_entity model,
                            const drift_schema *schema)
{
    drift_entities *entities = m->load.game->entities;
    const drift_scene_node *node = &m->load.game->scenes.nodes.items[index];
    const bool whole = differs(m, index, schema->name, "");
    if (!drift_entity_get(entities, model, schema, m->fresh)) {
        if (whole) {
            drift_entity_remove_now(entities, node->entity, schema);
        }
        return true;
    }
    const bool has = drift_entity_get(entities, node->entity, schema, m->live);
    if (!whole && !(has && copy_changed_fields(m, index, schema))) {
        return true;
    }
    return drift_entity_set(entities, node->entity, schema, whole ? m->fresh : m->live,
                            &m->load.cause) ||
           drift_json_fail(m->load.error, node->scene->path, node->json->place, "%s",
                           m->load.cause.message);
}

// Play chose these two for a copy's root, and not its file.
static bool keep_placing(const merger *m, drift_entity model)
{
    drift_entities *entities = m->load.game->entities;
    drift_prefab_component link;
    drift_transform live;
    drift_transform fresh;
    drift_entity_get(entities, m->made[0].entity, &drift_prefab_component_schema, &link);
    drift_entity_get(entities, m->made[0].entity, &drift_transform_schema, &live);
    drift_entity_get(entities, model, &drift_transform_schema, &fresh);
    fresh.position = live.position;
    return drift_entity_set(entities, model, &drift_prefab_component_schema, &link,
                            m->load.error) &&
           drift_entity_set(entities, model, &drift_transform_schema, &fresh, m->load.error);
}

// The file is read into an entity of its own, and any changes are copied from that.
static bool read_node(merger *m, uint32_t index, bool copying)
{
    drift_entities *entities = m->load.game->entities;
    drift_scene_node model = m->load.game->scenes.nodes.items[index];
    model.name = NULL;
    bool merged = drift_load_create(&m->load, &model) && drift_load_fill(&m->load, &model) &&
                  drift_load_adopt(&m->load, &model) &&
                  (!m->is_copy || index > 0 || keep_placing(m, model.entity));
    for (uint32_t i = 0; merged && copying && drift_component_at(entities, i); ++i) {
        merged = merge_component(m, index, model.entity, drift_component_at(entities, i));
    }
    drift_entity_destroy_now(entities, model.entity);
    return merged;
}

static bool is_edited(const merger *m, uint32_t index)
{
    return m->matches[index] != DRIFT_NONE &&
           m->before->nodes.items[m->matches[index]].facts != m->after.nodes.items[index].facts;
}

typedef enum which {
    NEW = 1,
    EDITED = 2,
} which;

static bool take_step(merger *m, drift_load_step *step, uint32_t nodes)
{
    bool taken = true;
    for (uint32_t i = 0; taken && i < m->after.nodes.count; ++i) {
        if ((nodes & NEW && m->matches[i] == DRIFT_NONE) || (nodes & EDITED && is_edited(m, i))) {
            taken = step(&m->load, &m->load.game->scenes.nodes.items[i]);
        }
    }
    return taken;
}

// What play has destroyed is given a bare entity for a while, so that the file may still name it.
static bool raise_ghosts(merger *m)
{
    drift_entities *entities = m->load.game->entities;
    for (uint32_t i = 0; i < m->after.nodes.count; ++i) {
        drift_scene_node *node = &m->load.game->scenes.nodes.items[i];
        if (!drift_entity_alive(entities, node->entity)) {
            m->ghosts[i] = true;
            node->entity = drift_entity_create(entities, NULL, m->load.error);
        }
        if (!node->entity.generation) {
            return false;
        }
    }
    return true;
}

// Any child that the edit has given one goes with it.
static void lay_ghosts(merger *m)
{
    for (uint32_t i = 0; i < m->after.nodes.count; ++i) {
        if (m->ghosts[i]) {
            drift_entity_destroy_now(m->load.game->entities,
                                     m->load.game->scenes.nodes.items[i].entity);
        }
    }
}

static bool names_the_gone(const drift_loader *load, drift_entity entity,
                           const drift_schema *schema)
{
    const drift_entities *entities = load->game->entities;
    const bool has = drift_entity_get(entities, entity, schema, load->component);
    for (uint32_t i = 0; has && i < schema->field_count; ++i) {
        drift_entity named = {0};
        if (schema->fields[i].type == DRIFT_FIELD_ENTITY) {
            memcpy(&named, (const char *)load->component + schema->fields[i].offset, sizeof(named));
        }
        if (named.generation && !drift_entity_alive(entities, named)) {
            return true;
        }
    }
    return false;
}

// It is no fault of the file's if play has destroyed one end of a joint.
static bool connect_if_whole(drift_loader *load, drift_scene_node *node)
{
    for (uint32_t i = 0; drift_component_at(load->game->entities, i); ++i) {
        if (names_the_gone(load, node->entity, drift_component_at(load->game->entities, i))) {
            return true;
        }
    }
    return drift_load_connect(load, node);
}

// Refuses if the rest of the file still names one.
static bool destroy_removed(merger *m)
{
    drift_game *game = m->load.game;
    bool *stays = DRIFT_ARENA_NEW(&game->scenes.scratch, bool, m->before->nodes.count);
    for (uint32_t i = 0; i < m->after.nodes.count; ++i) {
        if (m->matches[i] != DRIFT_NONE) {
            stays[m->matches[i]] = !m->after.nodes.items[i].unwanted;
        }
    }
    bool any = false;
    for (uint32_t i = 0; i < m->before->nodes.count; ++i) {
        if (!stays[i] && !m->made[i].stands_in) {
            any |= !m->before->nodes.items[i].unwanted;
            drift_entity_destroy_now(game->entities, m->made[i].entity);
        }
    }
    bool sound = !any || raise_ghosts(m);
    for (uint32_t i = 0; any && sound && i < m->after.nodes.count; ++i) {
        sound = read_node(m, i, false);
    }
    return sound;
}

static bool merge(merger *m)
{
    drift_scene_node *nodes = m->load.game->scenes.nodes.items;
    for (uint32_t i = 0; i < m->after.nodes.count; ++i) {
        const drift_made_entity made =
            m->matches[i] == DRIFT_NONE ? (drift_made_entity){{0, 0}, 0} : m->made[m->matches[i]];
        nodes[i].entity = made.entity;
        nodes[i].stand_in = made.stands_in ? made.entity : (drift_entity){0};
    }
    bool merged = take_step(m, drift_load_create, NEW) && raise_ghosts(m) &&
                  take_step(m, drift_load_fill, NEW);
    for (uint32_t i = 0; merged && i < m->after.nodes.count; ++i) {
        merged = !is_edited(m, i) || read_node(m, i, !m->ghosts[i]);
    }
    merged = merged && take_step(m, drift_load_adopt, NEW) && destroy_removed(m) &&
             take_step(m, drift_load_remove_unwanted, NEW);
    lay_ghosts(m);
    return merged && take_step(m, drift_load_join, NEW | EDITED) &&
           take_step(m, connect_if_whole, NEW | EDITED);
}

// With game->scenes.nodes as the file now is.
static bool merge_outline(drift_game *game, const drift_scene_note *before,
                          const drift_made_entity *made, bool is_copy, drift_error *error)
{
    drift_arena *scratch = &game->scenes.scratch;
    const drift_stand_ins stand_ins = {drift_is_kept, false};
    merger m = {{game, .component = drift_arena_take(scratch, 1, DRIFT_MAX_COMPONENT_SIZE),
                 .stand_ins = &stand_ins, .error = error},
                before,
                .made = made,
                .is_copy = is_copy,
                .fresh = drift_arena_take(scratch, 1, DRIFT_MAX_COMPONENT_SIZE),
                .live = drift_arena_take(scratch, 1, DRIFT_MAX_COMPONENT_SIZE)};
    drift_note_outline(game, &m.after);
    m.ghosts = DRIFT_ARENA_NEW(scratch, bool, m.after.nodes.count);
    m.matches = drift_notes_match(scratch, before, &m.after);
    const bool merged = merge(&m);
    drift_note_release(game, &m.after);
    return merged;
}

bool drift_scene_merge(drift_game *game, uint32_t scene, const drift_scene_note *before,
                       drift_error *error)
{
    drift_flow *flow = drift_flow_of(game);
    const drift_scene *file = drift_prefab_find(game, drift_game_scene(game, scene), error);
    if (!file || !drift_outline_scene(game, file, error)) {
        return false;
    }
    uint32_t count;
    const drift_made_entity *made = drift_ledger_made(flow, scene, &count);
    if (count != before->nodes.count) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s: this game was loaded from when the scene was otherwise, so an edit "
                          "cannot be fitted to it; start it again",
                          file->path);
    }
    return merge_outline(game, before, made, false, error) &&
           drift_flow_note_outline(flow, scene, error);
}

bool drift_copy_merge(drift_game *game, const drift_scene *prefab, const drift_scene_note *before,
                      const drift_made_entity *made, drift_error *error)
{
    const bool merged =
        drift_outline_prefab(game, prefab, drift_entity_name(game->entities, made[0].entity),
                             error) &&
        merge_outline(game, before, made, true, error);
    if (merged) {
        drift_copies_note_outline(game);
    }
    return merged;
}
