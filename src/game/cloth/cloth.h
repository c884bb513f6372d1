// Keeps a sheet for each `cloth` component, and draws it.
#ifndef DRIFT_GAME_CLOTH_H
#define DRIFT_GAME_CLOTH_H

#include "drift/cloth_component.h"
#include "game/game.h"

// What is held for one entity's slot.
typedef struct drift_cloth_link {
    drift_cloth cloth;
    uint64_t recipe; // a hash of all that cannot change without making the sheet again
} drift_cloth_link;

typedef struct drift_shown_cloth {
    uint64_t recipe;
    drift_geometry geometry;
    drift_mesh mesh;
    bool seen; // in this picture
} drift_shown_cloth;

typedef struct drift_game_cloth_data {
    drift_game *game;
    drift_cloths *cloths;
    drift_state_array *links;
    uint32_t watch;
    drift_error *error; // for the entities being caught up with; NULL logs

    drift_renderer *renderer;
    DRIFT_ARRAY(drift_shown_cloth) shown; // by the sheet's slot
} drift_game_cloth_data;

// Zeroed if it has none.
static inline drift_cloth_link drift_cloth_link_of(const drift_game_cloth_data *self,
                                                   drift_entity entity)
{
    return entity.slot < self->links->count && drift_entity_alive(self->game->entities, entity)
               ? *(const drift_cloth_link *)drift_state_read(self->links, entity.slot)
               : (drift_cloth_link){0};
}

// ---- component.c
// Its shape at rest, in the entity's axes. The caller releases it, even after a refusal.
bool drift_cloth_geometry(drift_game *game, const drift_cloth_component *cloth,
                          drift_geometry *geometry, drift_error *error);

// ---- sheets.c
// A visitor for the watch.
bool drift_cloths_follow(void *user, uint32_t slot, drift_entity entity);

// ---- draw.c
bool drift_draw_cloths(drift_game *game, void *data, drift_game_drawing *drawing,
                       drift_error *error);
void drift_forget_shown_cloths(drift_game *game, void *data);

#endif
