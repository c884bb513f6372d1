// What a scene says of each entity, and which entity is which after an edit.
#include "game/editing/editing.h"
#include "game/scenes/outline.h"

#include <string.h>

uint64_t drift_fact_subject(const char *component, const char *field)
{
    return drift_hash_bytes(field, strlen(field), drift_hash_text(component));
}

static void add_fact(drift_game *game, drift_scene_note *note, drift_scene_fact fact)
{
    drift_noted_node *node = &note->nodes.items[note->nodes.count - 1];
    DRIFT_ARRAY_PUSH(game->desc.allocator, &note->facts, fact);
    node->fact_count += 1;
    node->facts = drift_hash_mix(node->facts ^ fact.subject) + fact.value;
}

static void note_component(drift_game *game, drift_scene_note *note, const drift_json *member)
{
    const bool whole = member->type != DRIFT_JSON_OBJECT;
    const uint64_t having = member->type == DRIFT_JSON_NULL ? 0
                            : whole                         ? drift_json_hash(member, 0) | 1
                                                            : 1;
    add_fact(game, note, (drift_scene_fact){drift_fact_subject(member->key, ""), having});
    for (uint32_t i = 0; !whole && i < member->count; ++i) {
        add_fact(game, note,
                 (drift_scene_fact){drift_fact_subject(member->key, member->items[i].key),
                                    drift_json_hash(&member->items[i], 0) | 1});
    }
}

void drift_note_outline(drift_game *game, drift_scene_note *note)
{
    for (uint32_t i = 0; i < game->scenes.nodes.count; ++i) {
        const drift_scene_node *node = &game->scenes.nodes.items[i];
        const char *name = drift_json_find_text(node->json, "name");
        DRIFT_ARRAY_PUSH(game->desc.allocator, &note->nodes,
                         (drift_noted_node){*name ? drift_hash_text(name) | 1 : 0,
                                            drift_json_hash(node->json, 0), node->scope,
                                            .first_fact = note->facts.count});
        for (const drift_scene_layer *layer = node->first; layer; layer = layer->next) {
            note->nodes.items[i].unwanted |= layer->object->type == DRIFT_JSON_NULL;
            for (uint32_t k = 0;
                 layer->object->type == DRIFT_JSON_OBJECT && k < layer->object->count; ++k) {
                note_component(game, note, &layer->object->items[k]);
            }
        }
    }
}

void drift_note_release(const drift_game *game, drift_scene_note *note)
{
    DRIFT_ARRAY_FREE(game->desc.allocator, &note->nodes);
    DRIFT_ARRAY_FREE(game->desc.allocator, &note->facts);
}

uint64_t drift_noted_value(const drift_scene_note *note, uint32_t node, uint64_t subject)
{
    const drift_noted_node *noted = &note->nodes.items[node];
    for (uint32_t i = noted->first_fact + noted->fact_count; i-- > noted->first_fact;) {
        if (note->facts.items[i].subject == subject) {
            return note->facts.items[i].value;
        }
    }
    return 0;
}

// One with a name is known by that. Any other is the one that was written just the same, or else
// the next of those that are left.
static uint64_t key_of(const drift_noted_node *node, uint32_t scope, bool exact)
{
    return drift_hash_mix(scope) ^ (node->name ? node->name : exact ? node->json : 0);
}

typedef struct matching {
    const drift_scene_note *before, *after;
    uint32_t *matches, *next; // by node of `after`; by node of `before`, the next of its key
    bool *taken;
    drift_map first; // by key
} matching;

static uint32_t depth_of(const drift_scene_note *note, uint32_t node)
{
    uint32_t depth = 0;
    for (uint32_t scope = note->nodes.items[node].scope; scope;
         scope = note->nodes.items[scope - 1].scope) {
        ++depth;
    }
    return depth;
}

// Returns whether there is any at that depth.
static bool match_at(matching *m, uint32_t depth, bool exact)
{
    drift_map_clear(&m->first);
    for (uint32_t i = m->before->nodes.count; i-- > 0;) {
        const drift_noted_node *old = &m->before->nodes.items[i];
        if (!m->taken[i] && !old->unwanted) {
            m->next[i] = DRIFT_NONE;
            drift_map_find(&m->first, key_of(old, old->scope, exact), &m->next[i]);
            drift_map_set(&m->first, key_of(old, old->scope, exact), i);
        }
    }
    bool any = false;
    for (uint32_t i = 0; i < m->after->nodes.count; ++i) {
        const drift_noted_node *node = &m->after->nodes.items[i];
        const uint32_t holder = node->scope ? m->matches[node->scope - 1] : 0;
        const uint64_t key = key_of(node, node->scope ? holder + 1 : 0, exact);
        const bool here = depth_of(m->after, i) == depth;
        uint32_t old = DRIFT_NONE;
        any |= here;
        if (here && holder != DRIFT_NONE && m->matches[i] == DRIFT_NONE &&
            drift_map_find(&m->first, key, &old) && old != DRIFT_NONE) {
            m->matches[i] = old;
            m->taken[old] = true;
            drift_map_set(&m->first, key, m->next[old]);
        }
    }
    return any;
}

const uint32_t *drift_notes_match(drift_arena *arena, const drift_scene_note *before,
                                  const drift_scene_note *after)
{
    matching m = {before,
                  after,
                  DRIFT_ARENA_NEW(arena, uint32_t, after->nodes.count),
                  DRIFT_ARENA_NEW(arena, uint32_t, before->nodes.count),
                  DRIFT_ARENA_NEW(arena, bool, before->nodes.count),
                  {.allocator = arena->allocator}};
    for (uint32_t i = 0; i < after->nodes.count; ++i) {
        m.matches[i] = DRIFT_NONE;
    }
    for (uint32_t depth = 0; match_at(&m, depth, true); ++depth) {
        match_at(&m, depth, false);
    }
    drift_map_release(&m.first);
    return m.matches;
}
