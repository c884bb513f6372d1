#include "game/animation/animation.h"

static const drift_schema *const components[] = {DRIFT_ANIMATED_COMPONENTS, NULL};

static void pose_to_show(drift_actor *actor)
{
    drift_pose *pose = drift_actor_pose(actor, DRIFT_WHOLE_POSE);
    drift_actor_hide(actor, pose, "animator.hidden", actor->component.hidden);
    drift_hide_garment_nodes(actor, pose);
}

static const drift_model_pose *pose_for_picture(drift_game *game, drift_entity entity, float blend)
{
    drift_actor actor;
    if (!drift_is_figure(game, entity) || !drift_actor_open(&actor, game, entity, blend, NULL)) {
        return NULL;
    }
    pose_to_show(&actor);
    drift_game_animation *self = drift_animation_of(game);
    self->shown = drift_poser_resolve(actor.poser);
    return &self->shown;
}

static bool start(drift_game *game, void *data, drift_error *error)
{
    static const drift_posing posing = {&drift_crowd_component_schema, drift_is_figure,
                                        pose_for_picture};
    drift_game_animation *self = data;
    self->rules_by_key.allocator = self->reported.allocator = game->desc.allocator;
    game->posing = &posing;
    return drift_game_module_data(game, &drift_drawing_module) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "the animation module must be listed after the drawing module");
}

static void forget_renderer(drift_game *game, void *data)
{
    drift_game_animation *self = data;
    drift_wardrobe_release(game, &self->wardrobe);
    drift_bakes_keep(self->renderer, &self->crowds, 0);
}

static void stop(drift_game *game, void *data)
{
    drift_game_animation *self = data;
    forget_renderer(game, data);
    drift_rules_release(game);
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->events);
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->postures);
    DRIFT_ARRAY_FREE(game->desc.allocator, &self->crowds);
}

// Posing it tries every name that it has been given.
static bool check_figure(drift_game *game, drift_entity entity, drift_error *error)
{
    drift_actor actor;
    if (drift_actor_open(&actor, game, entity, 1, error)) {
        pose_to_show(&actor);
    }
    return !actor.refused;
}

static bool check_platform(drift_game *game, drift_entity entity, drift_error *error)
{
    drift_actor actor;
    return !drift_entity_has(game->entities, entity, &drift_platform_component_schema) ||
           !drift_actor_open(&actor, game, entity, 1, error) || !actor.animated ||
           !drift_animator_graph_travels(actor.graph) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "a platform goes by its route or its target, so its animator cannot have "
                      "`root_motion`");
}

static bool check_limb_target(drift_game *game, drift_entity entity, drift_error *error)
{
    const drift_entity parent = drift_entity_parent(game->entities, entity);
    return drift_is_figure(game, parent)
               ? check_figure(game, parent, error)
               : drift_fail(error, DRIFT_ERROR_ARGUMENT,
                            "a limb_target needs a `parent` that has an `animator` or a `posture`");
}

static bool connect_entity(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    (void)data;
    const drift_entities *entities = game->entities;
    return (!drift_is_figure(game, entity) ||
            (check_figure(game, entity, error) && check_platform(game, entity, error))) &&
           (!drift_entity_has(entities, entity, &drift_limb_target_component_schema) ||
            check_limb_target(game, entity, error)) &&
           (!drift_entity_has(entities, entity, &drift_attachment_component_schema) ||
            drift_place_attachment(game, entity, error)) &&
           drift_load_garment(game, entity, error) && drift_load_crowd(game, entity, error);
}

static void tick(drift_game *game, void *data)
{
    drift_animate(game, data);
}

static bool draw(drift_game *game, void *data, drift_game_drawing *drawing, drift_error *error)
{
    drift_game_animation *self = data;
    self->renderer = drawing->frame->renderer;
    drift_draw_crowds(game, self, drawing->frame->blend);
    return drift_draw_garments(game, &self->wardrobe, drawing->frame, error);
}

static bool take_edit(drift_game *game, void *data, drift_error *error)
{
    (void)data;
    return drift_rules_read_again(game, error);
}

const drift_module drift_animation_module = {
    .components = components,
    .size = sizeof(drift_game_animation),
    .start = start,
    .stop = stop,
    .connect = connect_entity,
    .tick = tick,
    .draw = draw,
    .forget_renderer = forget_renderer,
    .take_edit = take_edit,
};
