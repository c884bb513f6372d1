// What a game's own code asks of its figures.
#include "game/animation/animation.h"

bool drift_actor_ask(drift_actor *actor, drift_game *game, drift_entity entity, float blend,
                     drift_error *error)
{
    if (!game->posing) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "the game has no animation module");
        return false;
    }
    drift_error cause;
    const bool opened = drift_actor_open(actor, game, entity, blend, &cause);
    actor->strict = NULL;
    return opened || drift_fail(error, cause.code, "%s", cause.message);
}

// DRIFT_NONE if it is refused.
static uint32_t open_item(drift_actor *actor, drift_game *game, drift_entity entity,
                          drift_animator_item kind, const char *name, drift_error *error)
{
    const bool animated = drift_actor_ask(actor, game, entity, 1, error) &&
                          (actor->animated ||
                           drift_fail(error, DRIFT_ERROR_ARGUMENT, "the entity has no `animator`"));
    return animated ? drift_animator_graph_require(actor->graph, kind, name, error) : DRIFT_NONE;
}

bool drift_game_play_state(drift_game *game, drift_entity entity, const char *state, float fade,
                           drift_error *error)
{
    drift_actor actor;
    const uint32_t index = open_item(&actor, game, entity, DRIFT_ANIMATOR_STATE, state, error);
    if (index == DRIFT_NONE) {
        return false;
    }
    drift_animator_play(actor.graph, &actor.animator, index, isfinite(fade) ? fade : 0);
    drift_actor_keep(&actor);
    return true;
}

bool drift_game_set_parameter(drift_game *game, drift_entity entity, const char *name, float value,
                              drift_error *error)
{
    drift_actor actor;
    const uint32_t index = open_item(&actor, game, entity, DRIFT_ANIMATOR_PARAMETER, name, error);
    if (index == DRIFT_NONE) {
        return false;
    }
    if (drift_animator_graph_measures(actor.graph, index)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the rules take \"%s\" from how the entity moves, so it cannot be set",
                          name);
    }
    const drift_parameter_value added = {drift_text_make(game->entities, name), value};
    drift_parameter_value all[DRIFT_MOST_ANIMATOR_PARAMETERS + 1];
    uint32_t count;
    const drift_parameter_value *given =
        drift_list_read(game->entities, actor.component.parameters, sizeof(*given), &count);
    count = drift_min_u32(count, DRIFT_MOST_ANIMATOR_PARAMETERS);
    uint32_t place = count;
    for (uint32_t i = 0; i < count; ++i) {
        all[i] = given[i];
        place = given[i].name.id == added.name.id ? i : place;
    }
    all[place] = added;
    actor.component.parameters =
        drift_list_make(game->entities, all, count + (place == count), sizeof(*all));
    return drift_entity_set(game->entities, entity, &drift_animator_component_schema,
                            &actor.component, error);
}

bool drift_game_set_posture(drift_game *game, drift_entity entity, const drift_pose *pose,
                            drift_error *error)
{
    drift_actor actor;
    if (!drift_actor_ask(&actor, game, entity, 1, error)) {
        return false;
    }
    const uint32_t count = actor.skeleton->joint_count;
    if (pose->joint_count != count) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the pose has %u joints, but the model has %u", pose->joint_count, count);
    }
    drift_game_animation *self = drift_animation_of(game);
    DRIFT_ARRAY_RESERVE(game->desc.allocator, &self->postures, count);
    for (uint32_t i = 0; i < count; ++i) {
        const drift_joint_pose *joint = &pose->joints[i];
        self->postures.items[i] =
            (drift_joint_posture){drift_text_make(game->entities, actor.skeleton->names[i]),
                                  joint->position,
                                  joint->rotation,
                                  joint->scale,
                                  true,
                                  true,
                                  true,
                                  false};
    }
    drift_posture_component posture = {0};
    drift_actor_read(&actor, &drift_posture_component_schema, &posture);
    posture.joints =
        drift_list_make(game->entities, self->postures.items, count, sizeof(drift_joint_posture));
    return drift_entity_set(game->entities, entity, &drift_posture_component_schema, &posture,
                            error);
}

const drift_animator_graph *drift_game_animator(drift_game *game, drift_entity entity,
                                                drift_animator *animator, drift_error *error)
{
    drift_actor actor;
    if (!drift_actor_ask(&actor, game, entity, 1, error)) {
        return NULL;
    }
    if (animator) {
        *animator = actor.animator;
    }
    return actor.graph;
}

bool drift_game_joint_transform(drift_game *game, drift_entity entity, const char *joint,
                                float blend, drift_transform *transform, drift_error *error)
{
    drift_actor actor;
    const uint32_t index = drift_actor_ask(&actor, game, entity, blend, error)
                               ? drift_skeleton_require(actor.skeleton, joint, error)
                               : DRIFT_NONE;
    if (index == DRIFT_NONE) {
        return false;
    }
    const drift_joint_matrix matrix =
        drift_pose_joint(actor.skeleton, drift_actor_pose(&actor, DRIFT_WHOLE_POSE), index);
    *transform = drift_joint_in(&actor.shown.transform, &matrix);
    return true;
}

const drift_animation_event *drift_game_animation_events(const drift_game *game, uint32_t *count)
{
    const drift_game_animation *self = drift_animation_of(game);
    *count = self ? self->events.count : 0;
    return self ? self->events.items : NULL;
}
