// View models go where their camera's view does, which is not where its transform is if it follows
// or has a target, and not on the straight line between two ticks if it turns.
#include "game/game.h"

_Static_assert(DRIFT_SCENE_VISIBILITY + 1 == 1 << DRIFT_FIRST_VIEW_BIT, "the rest are the views'");

typedef struct holder {
    drift_game *game;
    drift_transform before, now; // of the camera's entity, at the last two ticks
    drift_transform eye;
    float blend;
    uint32_t view;
} holder;

static bool is_camera(const drift_game *game, drift_entity entity)
{
    return drift_entity_has(game->entities, entity, &drift_camera_component_schema);
}

static bool is_view_model(const drift_game *game, drift_entity entity)
{
    drift_appearance_component appearance;
    return drift_entity_has(game->entities, entity, &drift_appearance_component_schema) &&
           drift_entity_get(game->entities, entity, &drift_appearance_component_schema,
                            &appearance) &&
           appearance.view_model;
}

static bool is_carried(const drift_game *game, drift_entity child)
{
    drift_parent parent;
    return drift_entity_get(game->entities, child, &drift_parent_schema, &parent) && parent.carries;
}

static void hold(const holder *self, drift_entity entity)
{
    drift_game *game = self->game;
    const drift_transform world_before = drift_game_shown_transform(game, entity, 0);
    const drift_transform world_now = drift_game_shown_transform(game, entity, 1);
    const drift_transform before = drift_transform_within(&self->before, &world_before);
    const drift_transform now = drift_transform_within(&self->now, &world_now);
    const drift_transform local = drift_transform_blend(&before, &now, self->blend);
    const drift_held_entity held = {entity, drift_transform_combine(&self->eye, &local),
                                    self->view};
    DRIFT_ARRAY_PUSH(game->desc.allocator, &game->cameras.held, held);
}

static void hold_children(const holder *self, drift_entity parent, bool parent_held)
{
    const drift_game *game = self->game;
    for (drift_entity child = drift_entity_first_child(game->entities, parent); child.generation;
         child = drift_entity_next_sibling(game->entities, child)) {
        if (is_camera(game, child) || !is_carried(game, child)) {
            continue;
        }
        const bool held = parent_held || is_view_model(game, child);
        if (held) {
            hold(self, child);
        }
        hold_children(self, child, held);
    }
}

void drift_hold_view_models(drift_game *game, drift_entity camera, float blend)
{
    const uint32_t place = game->cameras.views.count - 1;
    drift_view *view = &game->cameras.views.items[place];
    if (place >= DRIFT_VIEWS_WITH_BITS) {
        return;
    }
    const drift_transform now = drift_game_shown_transform(game, camera, 1);
    const holder self = {.game = game,
                         .before = drift_game_shown_transform(game, camera, 0),
                         .now = now,
                         .eye = {view->position, view->rotation, now.scale},
                         .blend = drift_min(blend, 1),
                         .view = place};
    const uint32_t first = game->cameras.held.count;
    hold_children(&self, camera, false);
    view->visibility |= game->cameras.held.count > first ? 1u << (DRIFT_FIRST_VIEW_BIT + place) : 0;
}

const drift_held_entity *drift_find_held(const drift_game *game, drift_entity entity)
{
    for (uint32_t i = 0; i < game->cameras.held.count; ++i) {
        if (drift_entity_equal(game->cameras.held.items[i].entity, entity)) {
            return &game->cameras.held.items[i];
        }
    }
    return NULL;
}

uint32_t drift_view_model_visibility(const drift_game *game, drift_entity entity, uint32_t asked)
{
    const drift_held_entity *held = drift_find_held(game, entity);
    if (held) {
        const bool seen = game->cameras.views.items[held->view].visibility & asked;
        return seen ? 1u << (DRIFT_FIRST_VIEW_BIT + held->view) : 0;
    }
    while (is_carried(game, entity)) {
        entity = drift_entity_parent(game->entities, entity);
        if (is_camera(game, entity)) {
            return 0;
        }
    }
    return asked;
}
