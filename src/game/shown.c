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

drift_transform drift_game_shown_transform(const drift_game *game, drift_entity entity, float blend)
{
    const drift_transform now = drift_entity_world_transform(game->entities, entity);
    const drift_past_transform *past =
        entity.slot < game->past.count ? &game->past.items[entity.slot] : NULL;
    if (blend >= 1 || !past || past->generation != entity.generation ||
        past->tick != drift_game_ticks(game)) {
        return now;
    }
    // A blend rounds, which would make what stands still seem to turn, and be uploaded again.
    const drift_quat was = past->transform.rotation;
    const bool turned = was.x != now.rotation.x || was.y != now.rotation.y ||
                        was.z != now.rotation.z || was.w != now.rotation.w;
    return (drift_transform){
        drift_dvec3_lerp(past->transform.position, now.position, blend),
        turned ? drift_quat_blend(was, now.rotation, blend) : now.rotation,
        drift_vec3_lerp(past->transform.scale, now.scale, blend),
    };
}
