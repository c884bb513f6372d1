// An edit of a prefab, done to each copy of it that play has placed.
#include "game/editing/editing.h"
#include "game/scenes/outline.h"

#include <string.h>

static const drift_copied_node *record_at(const drift_game *game, uint32_t slot)
{
    return drift_state_read(game->copies, slot);
}

// Its prefab; or NULL, unless the root of a copy is in that slot.
static const char *prefab_at(const drift_game *game, uint32_t slot)
{
    const drift_copied_node *record = record_at(game, slot);
    drift_prefab_component link;
    return record->node == 0 && record->root.slot == slot &&
                   record->root.generation == record->generation &&
                   drift_entity_get(game->entities, record->root, &drift_prefab_component_schema,
                                    &link)
               ? drift_text_read(game->entities, link.file)
               : NULL;
}

// NULL if it cannot be read.
static const drift_scene *note_prefab(drift_game *game, const char *name, drift_scene_note *note,
                                      drift_error *error)
{
    const drift_scene *prefab = drift_prefab_find(game, name, error);
    if (!prefab || !drift_outline_prefab(game, prefab, NULL, error)) {
        return NULL;
    }
    drift_note_outline(game, note);
    return prefab;
}

void drift_note_copied_prefabs(drift_game *game, drift_prefab_notes *notes)
{
    for (uint32_t slot = 0; slot < game->copies->count; ++slot) {
        const char *name = prefab_at(game, slot);
        if (name && !drift_map_find(&notes->by_name, drift_hash_text(name), NULL)) {
            drift_noted_prefab noted = {
                .name = drift_arena_copy_text(&notes->arena, name, strlen(name))};
            note_prefab(game, noted.name, &noted.before, &(drift_error){0});
            drift_map_set(&notes->by_name, drift_hash_text(name), notes->prefabs.count);
            DRIFT_ARRAY_PUSH(game->desc.allocator, &notes->prefabs, noted);
        }
    }
}

static uint64_t hash_of(const drift_scene_note *note)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < note->nodes.count; ++i) {
        hash = drift_hash_mix(hash ^ note->nodes.items[i].json) + note->nodes.items[i].facts;
    }
    return hash;
}

static bool find_edited(drift_game *game, drift_prefab_notes *notes, drift_error *error)
{
    bool read = true;
    for (uint32_t i = 0; read && i < notes->prefabs.count; ++i) {
        drift_noted_prefab *noted = &notes->prefabs.items[i];
        drift_scene_note after = {0};
        noted->prefab =
            noted->before.nodes.count > 0 ? note_prefab(game, noted->name, &after, error) : NULL;
        read = noted->prefab || noted->before.nodes.count == 0;
        noted->prefab = hash_of(&after) != hash_of(&noted->before) ? noted->prefab : NULL;
        drift_note_release(game, &after);
    }
    return read;
}

typedef struct copy {
    const drift_noted_prefab *noted; // NULL unless its prefab has been edited
    drift_made_entity *made;
} copy;

// By the slots of their roots. A part that play has destroyed is null.
static copy *gather(const drift_game *game, drift_prefab_notes *notes)
{
    const uint32_t count = game->copies->count;
    copy *copies = DRIFT_ARENA_NEW(&notes->arena, copy, count);
    for (uint32_t slot = 0; slot < count; ++slot) {
        const char *name = prefab_at(game, slot);
        uint32_t index;
        const drift_noted_prefab *noted =
            name && drift_map_find(&notes->by_name, drift_hash_text(name), &index)
                ? &notes->prefabs.items[index]
                : NULL;
        if (noted && noted->prefab &&
            noted->before.nodes.count == record_at(game, slot)->node_count) {
            copies[slot] = (copy){noted, DRIFT_ARENA_NEW(&notes->arena, drift_made_entity,
                                                         noted->before.nodes.count)};
        }
    }
    for (uint32_t slot = 0; slot < count; ++slot) {
        const drift_copied_node *record = record_at(game, slot);
        const copy *whole = record->root.slot < count ? &copies[record->root.slot] : NULL;
        const drift_entity entity = {slot, record->generation};
        if (whole && whole->noted && drift_entity_alive(game->entities, record->root) &&
            drift_entity_alive(game->entities, entity) &&
            record->node < whole->noted->before.nodes.count &&
            (record->node > 0 || record->root.slot == slot)) {
            whole->made[record->node].entity = entity;
        }
    }
    return copies;
}

bool drift_merge_copies(drift_game *game, drift_prefab_notes *notes, drift_error *error)
{
    const uint32_t count = game->copies->count;
    bool merged = find_edited(game, notes, error);
    const copy *copies = gather(game, notes);
    for (uint32_t slot = 0; merged && slot < count; ++slot) {
        const copy *each = &copies[slot];
        if (each->noted && drift_entity_alive(game->entities, each->made[0].entity)) {
            merged = drift_copy_merge(game, each->noted->prefab, &each->noted->before, each->made,
                                      error);
        }
    }
    return merged;
}

void drift_prefab_notes_release(const drift_game *game, drift_prefab_notes *notes)
{
    for (uint32_t i = 0; i < notes->prefabs.count; ++i) {
        drift_note_release(game, &notes->prefabs.items[i].before);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &notes->prefabs);
    drift_map_release(&notes->by_name);
    drift_arena_release(&notes->arena);
}
