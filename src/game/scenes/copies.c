// Remembers which entities a prefab was unfolded into, for an edit of it to find.
#include "game/scenes/outline.h"

#define FIELD(member) DRIFT_STATE_FIELD(drift_copied_node, member)
static const drift_state_field fields[] = {FIELD(root), FIELD(generation), FIELD(node),
                                           FIELD(node_count)};

void drift_copies_start(drift_game *game)
{
    game->copies = DRIFT_STATE_REGISTER(game->state, "game.copies", drift_copied_node, fields);
    game->copies->describes = true;
}

void drift_copies_note_outline(drift_game *game)
{
    const drift_scene_node *nodes = game->scenes.nodes.items;
    const uint32_t count = game->desc.scripting.editing ? game->scenes.nodes.count : 0;
    for (uint32_t i = 0; i < count; ++i) {
        const drift_entity entity = nodes[i].entity;
        if (drift_entity_alive(game->entities, entity)) {
            drift_state_resize(game->copies, drift_max_u32(game->copies->count, entity.slot + 1));
            *(drift_copied_node *)drift_state_edit(game->copies, entity.slot) =
                (drift_copied_node){nodes[0].entity, entity.generation, i, count};
        }
    }
}
