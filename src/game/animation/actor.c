// From a figure's components to its animator, and back.
#include "game/animation/animation.h"
#include "sim/entities/watch.h"

#include <string.h>

#define PUBLISH(actor, member)                                                                     \
    drift_entity_publish((actor)->game->entities, (actor)->entity,                                 \
                         &drift_animator_component_schema,                                         \
                         offsetof(drift_animator_component, member))

bool drift_is_figure(const drift_game *game, drift_entity entity)
{
    static const drift_schema *const schemas[] = {
        &drift_animator_component_schema, &drift_posture_component_schema,
        &drift_planted_feet_component_schema, &drift_look_at_component_schema,
        &drift_spring_joints_component_schema};
    bool has = false;
    for (uint32_t i = 0; !has && i < DRIFT_COUNT(schemas); ++i) {
        has = drift_entity_has(game->entities, entity, schemas[i]);
    }
    const drift_game_animation *self = has ? NULL : drift_animation_of(game);
    return has || (self && self->limpness &&
                   drift_entity_has(game->entities, entity, self->limpness->component));
}

void drift_actor_fault(drift_actor *actor, const char *field, const drift_error *cause)
{
    drift_error fault;
    drift_fail(&fault, cause->code, "%s%s%s", field, *field ? ": " : "", cause->message);
    if (!actor->strict) {
        drift_animation_report(actor->game, actor->entity, &fault);
    } else if (!actor->refused) {
        *actor->strict = fault;
        actor->refused = true;
    }
}

const char *drift_actor_text(const drift_actor *actor, drift_text text)
{
    return drift_text_read(actor->game->entities, text);
}

bool drift_actor_read(const drift_actor *actor, const drift_schema *component, void *value)
{
    return drift_entity_has(actor->game->entities, actor->entity, component) &&
           drift_entity_get(actor->game->entities, actor->entity, component, value);
}

uint32_t drift_actor_joint(drift_actor *actor, const char *field, const char *name)
{
    drift_error cause;
    const uint32_t joint = drift_skeleton_require(actor->skeleton, name, &cause);
    if (joint == DRIFT_NONE) {
        drift_actor_fault(actor, field, &cause);
    }
    return joint;
}

uint32_t drift_actor_limb(drift_actor *actor, const char *field, const char *name)
{
    const uint32_t *parents = actor->skeleton->parents;
    const uint32_t tip = drift_actor_joint(actor, field, name);
    if (tip == DRIFT_NONE || (parents[tip] != DRIFT_NONE && parents[parents[tip]] != DRIFT_NONE)) {
        return tip;
    }
    drift_error cause;
    drift_fail(&cause, DRIFT_ERROR_ARGUMENT,
               "\"%s\" is no limb's end: it needs two joints above it", name);
    drift_actor_fault(actor, field, &cause);
    return DRIFT_NONE;
}

drift_vec3 drift_actor_direction(const drift_actor *actor, drift_vec3 direction)
{
    return drift_mat3_apply(drift_mat3_inverse(actor->shown.transform.basis), direction);
}

drift_vec3 drift_actor_point(const drift_actor *actor, drift_dvec3 point)
{
    return drift_actor_direction(actor,
                                 drift_dvec3_difference(point, actor->shown.transform.origin));
}

static uint32_t find(const drift_actor *actor, drift_animator_item kind, drift_text name)
{
    return drift_animator_graph_find(actor->graph, kind, drift_actor_text(actor, name));
}

static uint32_t require(drift_actor *actor, const char *field, drift_animator_item kind,
                        drift_text name)
{
    drift_error cause;
    const uint32_t index =
        drift_animator_graph_require(actor->graph, kind, drift_actor_text(actor, name), &cause);
    if (index == DRIFT_NONE) {
        drift_actor_fault(actor, field, &cause);
    }
    return index;
}

// A layer whose states are all gone starts again.
static void restore_plays(drift_actor *actor)
{
    uint32_t count;
    const drift_kept_play *kept =
        drift_list_read(actor->game->entities, actor->state.plays, sizeof(*kept), &count);
    bool restored[DRIFT_MOST_ANIMATOR_LAYERS] = {0};
    for (; count > 0; --count, ++kept) {
        const uint32_t state = find(actor, DRIFT_ANIMATOR_STATE, kept->state);
        if (state == DRIFT_NONE) {
            continue;
        }
        const uint32_t index = drift_animator_graph_layer(actor->graph, state);
        drift_animator_layer *layer = &actor->animator.layers[index];
        layer->count = restored[index] ? drift_min_u32(layer->count, DRIFT_MOST_PLAYS - 1) : 0;
        restored[index] = true;
        layer->plays[layer->count++] =
            (drift_play){kept->phase,  kept->time,        kept->phase_step, kept->time_step,
                         kept->weight, kept->weight_step, kept->fade,       state};
    }
}

static void restore_parameters(drift_actor *actor)
{
    drift_animator_parameter *parameters = actor->animator.parameters;
    bool restored[DRIFT_MOST_ANIMATOR_PARAMETERS] = {0};
    uint32_t count;
    const drift_kept_parameter *kept =
        drift_list_read(actor->game->entities, actor->state.parameters, sizeof(*kept), &count);
    for (; count > 0; --count, ++kept) {
        const uint32_t index = find(actor, DRIFT_ANIMATOR_PARAMETER, kept->name);
        if (index != DRIFT_NONE) {
            const bool measured = drift_animator_graph_measures(actor->graph, index);
            parameters[index] = (drift_animator_parameter){
                measured ? kept->wanted : parameters[index].wanted, kept->value, kept->past};
            restored[index] = true;
        }
    }
    const drift_parameter_value *given =
        drift_list_read(actor->game->entities, actor->component.parameters, sizeof(*given), &count);
    for (; count > 0; --count, ++given) {
        const uint32_t index =
            require(actor, "animator.parameters", DRIFT_ANIMATOR_PARAMETER, given->name);
        if (index != DRIFT_NONE && restored[index]) {
            parameters[index].wanted = given->value;
        } else if (index != DRIFT_NONE) {
            parameters[index] =
                (drift_animator_parameter){given->value, given->value, given->value};
        }
    }
}

// Whether it reports a state that it was in, and that its rules no longer have.
static bool is_orphaned(const drift_actor *actor)
{
    uint32_t count;
    const drift_kept_play *kept =
        drift_list_read(actor->game->entities, actor->state.plays, sizeof(*kept), &count);
    bool was_in = false;
    for (uint32_t i = 0; i < count; ++i) {
        was_in |= kept[i].state.id == actor->component.state.id;
    }
    return was_in && find(actor, DRIFT_ANIMATOR_STATE, actor->component.state) == DRIFT_NONE;
}

// The two fields that report differ from what they were last given only if they have been written.
static void take_writes(drift_actor *actor)
{
    const drift_animator_component *given = &actor->component;
    const drift_animator_layer *first = actor->animator.layers;
    const drift_play newest = first->count ? first->plays[first->count - 1] : (drift_play){0};
    if (is_orphaned(actor)) {
        return;
    }
    const uint32_t state =
        given->state.id ? require(actor, "animator.state", DRIFT_ANIMATOR_STATE, given->state)
                        : DRIFT_NONE;
    const bool goes = state != DRIFT_NONE && state != newest.state;
    if (goes) {
        drift_animator_play(actor->graph, &actor->animator, state,
                            actor->state.plays.id ? given->fade : 0);
    }
    if (given->time != newest.time && !(goes && given->time == 0)) {
        drift_animator_seek(actor->graph, &actor->animator, 0, given->time);
    }
}

static const drift_rules *find_rules(const drift_actor *actor, drift_error *error)
{
    drift_mesh_component mesh;
    if (actor->shown.model != DRIFT_NONE) {
        return drift_rules_find(actor->game, actor->shown.model,
                                drift_actor_text(actor, actor->component.file), error);
    }
    if (drift_actor_read(actor, &drift_mesh_component_schema, &mesh) &&
        mesh.form == DRIFT_FORM_MODEL &&
        !drift_game_model(actor->game, drift_actor_text(actor, mesh.model), error)) {
        return NULL;
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "only an entity whose `mesh` is a model has joints");
    return NULL;
}

bool drift_actor_open(drift_actor *actor, drift_game *game, drift_entity entity, float blend,
                      drift_error *error)
{
    *actor =
        (drift_actor){game, entity, .shown.model = DRIFT_NONE, .blend = blend, .strict = error};
    if (drift_entity_has(game->entities, entity, &drift_mesh_component_schema)) {
        actor->shown = drift_show_mesh_of(game, entity, blend);
    }
    actor->animated = drift_actor_read(actor, &drift_animator_component_schema, &actor->component);
    drift_error cause;
    const drift_rules *rules = find_rules(actor, &cause);
    if (!rules) {
        drift_actor_fault(actor, "", &cause);
        return false;
    }
    actor->graph = rules->graph;
    actor->skeleton = drift_animator_graph_skeleton(rules->graph);
    actor->poser = rules->poser;
    drift_actor_read(actor, &drift_figure_state_schema, &actor->state);
    if (actor->animated) {
        drift_animator_start(actor->graph, &actor->animator);
        restore_plays(actor);
        restore_parameters(actor);
        take_writes(actor);
    }
    return !actor->refused;
}

void drift_actor_keep_list(drift_actor *actor, size_t offset, const void *items, uint32_t count,
                           size_t item_size)
{
    drift_entities *entities = actor->game->entities;
    drift_list *own = (drift_list *)((char *)&actor->state + offset);
    const drift_list list =
        count > 0 ? drift_list_make(entities, items, count, item_size) : (drift_list){0};
    if (list.id == own->id) {
        return;
    }
    *own = list;
    if (!drift_entity_has(entities, actor->entity, &drift_figure_state_schema)) {
        drift_entity_set(entities, actor->entity, &drift_figure_state_schema, NULL, NULL);
    }
    *(drift_list *)drift_entity_publish(entities, actor->entity, &drift_figure_state_schema,
                                        offset) = list;
}

static drift_text text_of(const drift_actor *actor, drift_animator_item kind, uint32_t index)
{
    return drift_text_make(actor->game->entities,
                           drift_animator_graph_name(actor->graph, kind, index));
}

static void keep_plays(drift_actor *actor)
{
    drift_kept_play kept[DRIFT_MOST_ANIMATOR_LAYERS * DRIFT_MOST_PLAYS];
    uint32_t count = 0;
    for (uint32_t index = 0; index < DRIFT_MOST_ANIMATOR_LAYERS; ++index) {
        const drift_animator_layer *layer = &actor->animator.layers[index];
        for (const drift_play *play = layer->plays; play < layer->plays + layer->count; ++play) {
            kept[count++] = (drift_kept_play){
                play->phase,      play->time,
                play->phase_step, play->time_step,
                play->weight,     play->weight_step,
                play->fade,       text_of(actor, DRIFT_ANIMATOR_STATE, play->state)};
        }
    }
    drift_actor_keep_list(actor, offsetof(drift_figure_state, plays), kept, count, sizeof(*kept));
    const uint32_t in_first = actor->animator.layers->count;
    if (in_first > 0) {
        *(drift_text *)PUBLISH(actor, state) = kept[in_first - 1].state;
        *(double *)PUBLISH(actor, time) = kept[in_first - 1].time;
    }
}

static void keep_parameters(drift_actor *actor)
{
    drift_kept_parameter kept[DRIFT_MOST_ANIMATOR_PARAMETERS];
    uint32_t count = 0;
    for (; drift_animator_graph_name(actor->graph, DRIFT_ANIMATOR_PARAMETER, count); ++count) {
        const drift_animator_parameter *own = &actor->animator.parameters[count];
        kept[count] = (drift_kept_parameter){own->wanted, own->value, own->past,
                                             text_of(actor, DRIFT_ANIMATOR_PARAMETER, count), 0};
    }
    drift_actor_keep_list(actor, offsetof(drift_figure_state, parameters), kept, count,
                          sizeof(*kept));
}

// A trigger that has been pulled leaves the list.
static void drop_spent_values(drift_actor *actor)
{
    drift_parameter_value left[DRIFT_MOST_ANIMATOR_PARAMETERS];
    uint32_t left_count = 0;
    uint32_t count;
    const drift_parameter_value *given =
        drift_list_read(actor->game->entities, actor->component.parameters, sizeof(*given), &count);
    for (uint32_t i = 0; i < count && i < DRIFT_COUNT(left); ++i) {
        const uint32_t index = find(actor, DRIFT_ANIMATOR_PARAMETER, given[i].name);
        if (index == DRIFT_NONE || actor->animator.parameters[index].wanted == given[i].value) {
            left[left_count++] = given[i];
        }
    }
    if (left_count < count) {
        const drift_list list =
            drift_list_make(actor->game->entities, left, left_count, sizeof(*left));
        *(drift_list *)PUBLISH(actor, parameters) = list;
    }
}

void drift_actor_keep(drift_actor *actor)
{
    keep_plays(actor);
    keep_parameters(actor);
    drop_spent_values(actor);
}
