// Where entities are shown between two ticks.
#include "game/game.h"

static void remember(drift_game *game, drift_entity entity, drift_transform transform)
{
    if (entity.slot >= game->past.count) {
        DRIFT_ARRAY_RESIZE(game->desc.allocator, &game->past, entity.slot + 1);
    }
    game->past.items[entity.slot] =
        (drift_past_transform){entity.generation, drift_game_ticks(game) + 1, transform};
}

void drift_remember_transforms(drift_game *game)
{
    drift_query roots = {.with = {&drift_transform_schema}, .without = {&drift_parent_schema}};
    while (drift_query_next(game->entities, &roots)) {
        const drift_dvec3 *positions =
            drift_query_read(&roots, 0, offsetof(drift_transform, position));
        const drift_quat *rotations =
            drift_query_read(&roots, 0, offsetof(drift_transform, rotation));
        const drift_vec3 *scales = drift_query_read(&roots, 0, offsetof(drift_transform, scale));
        for (uint32_t i = 0; i < roots.count; ++i) {
            remember(game, roots.entities[i],
                     (drift_transform){positions[i], rotations[i], scales[i]});
        }
    }
    drift_query children = {.with = {&drift_parent_schema}};
    while (drift_query_next(game->entities, &children)) {
        for (uint32_t i = 0; i < children.count; ++i) {
            const drift_entity child = children.entities[i];
            remember(game, child, drift_entity_world_transform(game->entities, child));
        }
    }
}

drift_affine drift_transform_to_affine(const drift_transform *transform)
{
    return drift_affine_make(transform->position, drift_quat_normalize(transform->rotation),
                             transform->scale);
}

void drift_forget_transforms(drift_game *game)
{
    for (uint32_t slot = 0; slot < game->past.count; ++slot) {
        game->past.items[slot].generation = 0;
    }
}

void drift_forget_family_transforms(drift_game *game, drift_entity entity)
{
    if (!drift_entity_alive(game->entities, entity)) {
        return;
    }
    if (entity.slot < game->past.count) {
        game->past.items[entity.slot].generation = 0;
    }
    for (drift_entity child = drift_entity_first_child(game->entities, entity); child.generation;
         child = drift_entity_next_sibling(game->entities, child)) {
        drift_forget_family_transforms(game, child);
    }
}

drift_transform drift_transform_blend(const drift_transform *from, const drift_transform *to,
                                      float blend)
{
    // A blend rounds, which would make what stands still seem to turn, and be uploaded again.
    const drift_quat was = from->rotation;
    const drift_quat now = to->rotation;
    const bool turned = was.x != now.x || was.y != now.y || was.z != now.z || was.w != now.w;
    return (drift_transform){
        drift_dvec3_lerp(from->position, to->position, blend),
        turned ? drift_quat_blend(was, now, blend) : now,
        drift_vec3_lerp(from->scale, to->scale, blend),
    };
}

drift_transform drift_game_shown_transform(const drift_game *game, drift_entity entity, float blend)
{
    const drift_held_entity *held = game->cameras.held.count ? drift_find_held(game, entity) : NULL;
    if (held) {
        return held->transform;
    }
    const drift_transform now = drift_entity_world_transform(game->entities, entity);
    const drift_past_transform *past =
        entity.slot < game->past.count ? &game->past.items[entity.slot] : NULL;
    if (blend >= 1 || !past || past->generation != entity.generation ||
        past->tick != drift_game_ticks(game)) {
        return now;
    }
    return drift_transform_blend(&past->transform, &now, blend);
}
