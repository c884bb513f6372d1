#include "game/animation/animation.h"
#include "game/physics/physics.h"
#include "game/ragdolls/ragdolls.h"
#include "sim/entities/watch.h"

static const drift_schema *const components[] = {DRIFT_RAGDOLL_COMPONENTS NULL};

#define LINK(member) DRIFT_STATE_FIELD(drift_ragdoll_link, member)
static const drift_state_field link_fields[] = {LINK(entity), LINK(ragdoll), LINK(ghost),
                                                LINK(layers), LINK(mask),    LINK(origin),
                                                LINK(pose),   LINK(riding)};

static bool start(drift_game *game, void *data, drift_error *error)
{
    static const drift_schema *const watched[] = {&drift_ragdoll_component_schema, NULL};
    static const drift_limpness limpness = {&drift_ragdoll_component_schema, drift_apply_ragdoll};
    drift_game_ragdoll_data *self = data;
    self->game = game;
    if (!game->physics || !game->posing) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the ragdoll module must come after the physics and animation modules");
    }
    drift_animation_of(game)->limpness = &limpness;
    self->links =
        DRIFT_STATE_REGISTER(game->state, "game.ragdoll.links", drift_ragdoll_link, link_fields);
    self->watch = drift_watch_create(game->entities, "game.ragdoll.changed", watched, false);
    self->ragdolls = drift_ragdolls_create(game->physics->world, error);
    return self->ragdolls;
}

static void stop(drift_game *game, void *data)
{
    drift_game_ragdoll_data *self = data;
    drift_ragdolls_destroy(self->ragdolls);
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->found);
}

// Its bones are found now, so that a fault is refused with its place and the fall costs no time.
static bool connect_entity(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    drift_ragdoll_component given;
    drift_actor actor;
    drift_bone bones[DRIFT_RAGDOLL_MAX_BONES];
    return !drift_entity_get(game->entities, entity, &drift_ragdoll_component_schema, &given) ||
           (drift_actor_ask(&actor, game, entity, 1, error) &&
            drift_bones_of(data, &actor, &given, bones, error));
}

static bool follow_components(drift_game *game, void *data, drift_error *error)
{
    drift_game_ragdoll_data *self = data;
    self->error = error;
    return drift_watch_drain(game->entities, self->watch, drift_ragdolls_follow, self);
}

static bool catch_up(drift_game *game, void *data, drift_error *error)
{
    const bool followed = follow_components(game, data, error);
    const drift_schema *schema = &drift_ragdoll_state_schema;
    for (uint32_t row = 0; row < drift_component_count(game->entities, schema); ++row) {
        drift_ragdolls_keep_up(data, drift_component_owner(game->entities, schema, row));
    }
    return followed;
}

static bool resume(drift_game *game, void *data, drift_error *error)
{
    (void)error;
    const drift_game_ragdoll_data *self = data;
    if (self->links->count == 0) {
        drift_watch_tell_all(game->entities, self->watch);
    }
    return true;
}

// A doll's bodies are the world's, so if either's records are dropped then both must be.
static const char *const internals[] = {"ragdoll.", "game.ragdoll.", "physics.", "game.physics.",
                                        NULL};

const drift_module drift_ragdoll_module = {
    .components = components,
    .internals = internals,
    .size = sizeof(drift_game_ragdoll_data),
    .start = start,
    .stop = stop,
    .connect = connect_entity,
    .resume = resume,
    .catch_up = catch_up,
    .tick = drift_tick_ragdolls,
};

static const drift_game_ragdoll_data *caught_up(drift_game *game)
{
    drift_game_ragdoll_data *self = drift_game_module_data(game, &drift_ragdoll_module);
    if (self && drift_watch_list(game->entities, self->watch)->count > 0) {
        follow_components(game, self, NULL);
    }
    return self;
}

drift_ragdolls *drift_game_ragdolls(drift_game *game)
{
    const drift_game_ragdoll_data *self = caught_up(game);
    return self ? self->ragdolls : NULL;
}

drift_ragdoll drift_game_ragdoll(drift_game *game, drift_entity entity)
{
    const drift_game_ragdoll_data *self = caught_up(game);
    const drift_ragdoll_link link =
        self ? drift_ragdoll_link_at(self, entity.slot) : (drift_ragdoll_link){0};
    return drift_entity_equal(link.entity, entity) ? link.ragdoll : (drift_ragdoll){0};
}

drift_body drift_game_ragdoll_body(drift_game *game, drift_entity entity, const char *joint,
                                   drift_error *error)
{
    const drift_ragdoll ragdoll = drift_game_ragdoll(game, entity);
    drift_actor actor;
    const uint32_t wanted = drift_actor_ask(&actor, game, entity, 1, error)
                                ? drift_skeleton_require(actor.skeleton, joint, error)
                                : DRIFT_NONE;
    if (wanted == DRIFT_NONE || !ragdoll.generation) {
        return (drift_body){0};
    }
    drift_ragdoll_state state;
    drift_entity_get(game->entities, entity, &drift_ragdoll_state_schema, &state);
    uint32_t count;
    const drift_kept_bone *bones = drift_kept_bones(&actor, state.bones, &count);
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < count; ++i) {
        nearest = drift_skeleton_is_under(actor.skeleton, wanted, bones[i].joint) ? i : nearest;
    }
    return drift_ragdoll_body(drift_game_ragdolls(game), ragdoll, nearest);
}
