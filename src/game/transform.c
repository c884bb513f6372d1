// The transform component, and where it is shown between two ticks.
#include "game/fields.h"
#include "game/game.h"

static const drift_field fields[] = {
    {DRIFT_FIELD(drift_transform, position, DVEC3), DRIFT_POSITION_RANGE, .unit = "m",
     .help = "Where it is"},
    {DRIFT_FIELD(drift_transform, rotation, QUAT), .initial = {0, 0, 0, 1},
     .help = "A quaternion: x, y, z, w"},
    {DRIFT_FIELD(drift_transform, scale, VEC3), .initial = {1, 1, 1}, DRIFT_RANGE(-1e6, 1e6),
     .help = "Stretches its mesh and collider along its own axes"},
};
DRIFT_DEFINE_COMPONENT("transform", drift_transform, fields,
                       "Places an entity. One without it is at the origin.")

drift_affine drift_transform_to_affine(const drift_transform *transform)
{
    return drift_affine_make(transform->position, drift_quat_normalize(transform->rotation),
                             transform->scale);
}

void drift_remember_transforms(drift_game *game)
{
    const uint64_t tick = drift_game_ticks(game) + 1;
    drift_query query = {.with = {&drift_transform_schema}};
    while (drift_query_next(game->entities, &query)) {
        const drift_dvec3 *positions =
            drift_query_read(&query, 0, offsetof(drift_transform, position));
        const drift_quat *rotations =
            drift_query_read(&query, 0, offsetof(drift_transform, rotation));
        const drift_vec3 *scales = drift_query_read(&query, 0, offsetof(drift_transform, scale));
        for (uint32_t i = 0; i < query.count; ++i) {
            const drift_entity entity = query.entities[i];
            if (entity.slot >= game->past.count) {
                DRIFT_ARRAY_RESIZE(game->desc.allocator, &game->past, entity.slot + 1);
            }
            game->past.items[entity.slot] = (drift_past_transform){
                entity.generation, tick, {positions[i], rotations[i], scales[i]}};
        }
    }
}

drift_transform drift_game_shown_transform(const drift_game *game, drift_entity entity, float blend)
{
    drift_transform now;
    drift_entity_get(game->entities, entity, &drift_transform_schema, &now);
    const drift_past_transform *past =
        entity.slot < game->past.count ? &game->past.items[entity.slot] : NULL;
    if (blend >= 1 || !past || past->generation != entity.generation ||
        past->tick != drift_game_ticks(game)) {
        return now;
    }
    return (drift_transform){
        drift_dvec3_lerp(past->transform.position, now.position, blend),
        drift_quat_blend(past->transform.rotation, now.rotation, blend),
        drift_vec3_lerp(past->transform.scale, now.scale, blend),
    };
}
