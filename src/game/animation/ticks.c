// One tick of every figure.
#include "game/animation/animation.h"

static void hear(void *user, const char *name)
{
    const drift_actor *actor = user;
    DRIFT_ARRAY_PUSH(actor->game->desc.allocator, &drift_animation_of(actor->game)->events,
                     (drift_animation_event){actor->entity, name});
}

drift_entity drift_find_mover(const drift_entities *entities, drift_entity figure)
{
    drift_parent parent;
    for (drift_entity each = figure;; each = parent.entity) {
        if (drift_entity_has(entities, each, &drift_character_component_schema) ||
            drift_entity_has(entities, each, &drift_body_component_schema)) {
            return each;
        }
        if (drift_entity_has(entities, each, &drift_attachment_component_schema) ||
            !drift_entity_get(entities, each, &drift_parent_schema, &parent) || !parent.carries) {
            return figure;
        }
    }
}

// A character is asked to go there, so that it still meets walls.
static void follow_root(drift_actor *actor, drift_entity mover, drift_root_motion motion,
                        float seconds)
{
    if (drift_vec3_dot(motion.position, motion.position) == 0 && motion.rotation.y == 0) {
        return;
    }
    drift_entities *entities = actor->game->entities;
    drift_error not_finite;
    drift_character_component character;
    const bool walks = drift_entity_has(entities, mover, &drift_character_component_schema);
    if (walks) {
        drift_entity_get(entities, mover, &drift_character_component_schema, &character);
        character.travel = drift_vec3_scale(
            drift_mat3_apply(actor->shown.transform.basis, motion.position), 1 / seconds);
        drift_entity_set(entities, mover, &drift_character_component_schema, &character,
                         &not_finite);
        motion.position = (drift_vec3){0};
    }
    if (walks && motion.rotation.y == 0) {
        return;
    }
    const drift_entity moved = walks ? mover : actor->entity;
    drift_transform transform;
    drift_entity_get(entities, moved, &drift_transform_schema, &transform);
    const drift_affine own = drift_transform_to_affine(&transform);
    transform.position = drift_affine_apply(&own, motion.position);
    transform.rotation =
        drift_quat_normalize(drift_quat_multiply(transform.rotation, motion.rotation));
    drift_entity_set(entities, moved, &drift_transform_schema, &transform, &not_finite);
    actor->shown = drift_show_mesh_of(actor->game, actor->entity, 1);
}

static void advance(drift_actor *actor, drift_entity mover, drift_vec3 velocity, bool grounded,
                    float seconds)
{
    const drift_mat3 axes = actor->shown.transform.basis;
    const drift_animator_step step = {seconds * actor->component.speed,
                                      {drift_vec3_dot(velocity, drift_vec3_normalize(axes.x)),
                                       drift_vec3_dot(velocity, drift_vec3_normalize(axes.y)),
                                       drift_vec3_dot(velocity, drift_vec3_normalize(axes.z))},
                                      grounded,
                                      hear,
                                      actor,
                                      seconds};
    const drift_root_motion motion = drift_animator_advance(actor->graph, &actor->animator, &step);
    drift_actor_keep(actor);
    if (drift_animator_graph_travels(actor->graph) &&
        !drift_entity_has(actor->game->entities, actor->entity, &drift_platform_component_schema)) {
        follow_root(actor, mover, motion, seconds);
    }
}

static void tick_figure(drift_game *game, drift_entity entity)
{
    const float seconds = 1 / (float)game->desc.settings.tick_rate;
    drift_actor actor;
    if (!drift_actor_open(&actor, game, entity, 1, NULL)) {
        return;
    }
    const drift_entity mover = drift_find_mover(game->entities, entity);
    bool grounded = true;
    const drift_vec3 velocity =
        game->footing ? game->footing->velocity(game, mover, &grounded) : (drift_vec3){0};
    if (actor.animated) {
        advance(&actor, mover, velocity, grounded, seconds);
    }
    drift_feel_for_ground(&actor, mover, grounded, seconds);
    drift_swing_springs(&actor, seconds);
}

// Those that have any state.
static const drift_schema *const ticking[] = {&drift_animator_component_schema,
                                              &drift_planted_feet_component_schema,
                                              &drift_spring_joints_component_schema};

static uint32_t first_ticking(const drift_entities *entities, drift_entity entity)
{
    uint32_t index = 0;
    while (index < DRIFT_COUNT(ticking) && !drift_entity_has(entities, entity, ticking[index])) {
        ++index;
    }
    return index;
}

void drift_animate(drift_game *game, drift_game_animation *self)
{
    drift_entities *entities = game->entities;
    self->events.count = 0;
    for (uint32_t kind = 0; kind < DRIFT_COUNT(ticking); ++kind) {
        for (uint32_t row = 0; row < drift_component_count(entities, ticking[kind]); ++row) {
            const drift_entity entity = drift_component_owner(entities, ticking[kind], row);
            if (first_ticking(entities, entity) == kind) {
                tick_figure(game, entity);
            }
        }
    }
    for (uint32_t row = drift_component_count(entities, &drift_figure_state_schema); row-- > 0;) {
        const drift_entity entity =
            drift_component_owner(entities, &drift_figure_state_schema, row);
        if (first_ticking(entities, entity) == DRIFT_COUNT(ticking)) {
            drift_entity_remove(entities, entity, &drift_figure_state_schema);
        }
    }
    drift_place_attachments(game);
}
