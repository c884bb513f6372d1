// An animator's clocks: its parameters, its transitions, and what its clips pass on the way.
#include "sim/animation/arc.h"
#include "sim/animation/graph.h"

#include <string.h>

#define LONGEST_STEP 1e6f // in seconds, or in cycles

typedef struct advancing {
    const drift_animator_graph *graph;
    drift_animator *animator;
    const drift_animator_step *step;
    drift_vec3 travel;
    drift_quat heading; // a weighted sum
} advancing;

void drift_animator_start(const drift_animator_graph *graph, drift_animator *animator)
{
    *animator = (drift_animator){0};
    for (uint32_t i = 0; i < graph->parameter_count; ++i) {
        const double initial = graph->parameters[i].initial;
        animator->parameters[i] = (drift_animator_parameter){initial, initial, initial};
    }
    for (uint32_t i = 0; i < graph->layer_count; ++i) {
        drift_animator_play(graph, animator, graph->layers[i].first_state, 0);
    }
}

static void drop_oldest(drift_animator_layer *layer, uint32_t count)
{
    layer->count -= count;
    memmove(layer->plays, layer->plays + count, layer->count * sizeof(*layer->plays));
}

void drift_animator_play(const drift_animator_graph *graph, drift_animator *animator,
                         uint32_t state, float fade)
{
    if (state >= graph->states.count) {
        return;
    }
    drift_animator_layer *layer = &animator->layers[graph->states.items[state].layer];
    const bool fades = fade > 0 && layer->count > 0;
    drop_oldest(layer, fades ? layer->count == DRIFT_MOST_PLAYS : layer->count);
    layer->plays[layer->count++] =
        (drift_play){.weight = !fades, .fade = fades ? fade : 0, .state = state};
}

static float speed_of(drift_instant now, const drift_play *play)
{
    return drift_amount_at(now, now.graph->states.items[play->state].speed);
}

// A state with no cycle of its own is taken to have one of a second, so that it can still end.
static double cycles_in(const drift_mix *mix, double seconds)
{
    const float cycle = drift_mix_seconds(mix);
    return cycle > FLT_EPSILON ? seconds / cycle : seconds;
}

void drift_animator_seek(const drift_animator_graph *graph, drift_animator *animator,
                         uint32_t layer, double seconds)
{
    if (layer >= graph->layer_count || animator->layers[layer].count == 0 || !isfinite(seconds)) {
        return;
    }
    drift_animator_layer *own = &animator->layers[layer];
    drop_oldest(own, own->count - 1);
    drift_mix mix;
    drift_mix_state((drift_instant){graph, animator, 1}, own->plays->state, &mix);
    *own->plays =
        (drift_play){cycles_in(&mix, seconds), seconds, .weight = 1, .state = own->plays->state};
}

static double wanted_of(drift_parameter_source source, double wanted,
                        const drift_animator_step *step)
{
    const drift_vec3 velocity = step->velocity;
    const double speed = sqrtf(velocity.x * velocity.x + velocity.z * velocity.z);
    const double values[] = {[DRIFT_FROM_GAME] = wanted,
                             [DRIFT_FROM_TRIGGER] = wanted,
                             [DRIFT_FROM_SPEED] = speed,
                             [DRIFT_FROM_FORWARD] = velocity.z,
                             [DRIFT_FROM_RIGHT] = 0 - velocity.x,
                             [DRIFT_FROM_RISE] = velocity.y,
                             [DRIFT_FROM_GROUNDED] = step->grounded,
                             [DRIFT_FROM_DISTANCE] = wanted + speed * step->seconds};
    return isfinite(values[source]) ? values[source] : 0;
}

static void ease_parameters(const advancing *work)
{
    const double settled = 1e-6;
    for (uint32_t i = 0; i < work->graph->parameter_count; ++i) {
        const drift_graph_parameter *rule = &work->graph->parameters[i];
        drift_animator_parameter *own = &work->animator->parameters[i];
        own->wanted = wanted_of(rule->source, own->wanted, work->step);
        own->past = own->value;
        const double gap = own->value - own->wanted;
        const bool eases = rule->ease > 0 && fabs(gap) > settled;
        own->value = own->wanted + (eases ? gap * drift_exp(-work->step->seconds / rule->ease) : 0);
        own->wanted = rule->source == DRIFT_FROM_TRIGGER ? 0 : own->wanted;
    }
}

static bool is_due(const drift_animator *animator, const drift_transition *transition,
                   const drift_play *play)
{
    bool due = transition->from_count == 0 && play->state != transition->to;
    for (uint32_t i = 0; i < transition->from_count; ++i) {
        due |= transition->from[i] == play->state;
    }
    for (uint32_t i = 0; due && i < transition->condition_count; ++i) {
        const drift_condition *condition = &transition->conditions[i];
        const double value = animator->parameters[condition->parameter].value;
        due = condition->passes & (value < condition->number   ? DRIFT_IF_LESS
                                   : value > condition->number ? DRIFT_IF_GREATER
                                                               : DRIFT_IF_EQUAL);
    }
    return due && fabs(play->phase) >= transition->after;
}

// With no room, it waits for a fade to finish, so that none is ever cut short.
static void follow_transitions(const advancing *work, uint32_t index)
{
    const drift_graph_layer *rules = &work->graph->layers[index];
    drift_animator_layer *layer = &work->animator->layers[index];
    const drift_play newest = layer->plays[layer->count - 1];
    for (uint32_t i = 0; layer->count < DRIFT_MOST_PLAYS && i < rules->transition_count; ++i) {
        const drift_transition *transition = &rules->transitions[i];
        if (is_due(work->animator, transition, &newest)) {
            drift_animator_play(work->graph, work->animator, transition->to, transition->fade);
            layer->plays[layer->count - 1].phase =
                transition->synced ? newest.phase - floor(newest.phase) : 0;
            return;
        }
    }
}

static void advance_clocks(const advancing *work, drift_play *play, const drift_mix *mix)
{
    const float seconds = work->step->seconds;
    const float speed = speed_of((drift_instant){work->graph, work->animator, 1}, play);
    play->time_step = drift_clamp(seconds * speed, -LONGEST_STEP, LONGEST_STEP);
    play->phase_step =
        drift_clamp((float)cycles_in(mix, play->time_step), -LONGEST_STEP, LONGEST_STEP);
    play->time += play->time_step;
    play->phase += play->phase_step;
    const float weight =
        play->fade > 0 ? drift_min(play->weight + fabsf(seconds) / play->fade, 1) : 1;
    play->weight_step = weight - play->weight;
    play->weight = weight;
}

// A clip's time at the two ends of the advance. The first is exactly the last advance's second.
static void span_of(const advancing *work, const drift_blend *blend, const drift_play *before,
                    const drift_play *after, double span[2])
{
    drift_play still = *before;
    still.phase_step = still.time_step = 0;
    span[0] = drift_blend_time((drift_instant){work->graph, work->animator, 0}, blend, &still);
    span[1] = drift_blend_time((drift_instant){work->graph, work->animator, 1}, blend, after);
}

// Only the heaviest clip is heard, or a blend of two walks would take each step twice.
static void hear_events(const advancing *work, const drift_mix *mix, const drift_play *before,
                        const drift_play *after)
{
    const drift_blended_clip *heaviest = NULL;
    for (const drift_blended_clip *each = mix->clips; each < mix->clips + mix->count; ++each) {
        heaviest = !heaviest || each->weight > heaviest->weight ? each : heaviest;
    }
    if (heaviest && heaviest->blend->clip && work->step->hear) {
        double span[2];
        span_of(work, heaviest->blend, before, after, span);
        drift_clip_hear_events(heaviest->blend->clip, span[0], span[1], work->step->hear,
                               work->step->user);
    }
}

static void add_travel(advancing *work, const drift_mix *mix, const drift_play *before,
                       const drift_play *after, float share)
{
    for (const drift_blended_clip *each = mix->clips; each < mix->clips + mix->count; ++each) {
        drift_root_motion own = {.rotation = drift_quat_identity()};
        if (each->blend->clip && work->graph->states.items[after->state].travels) {
            double span[2];
            span_of(work, each->blend, before, after, span);
            own = drift_clip_travel(each->blend->clip, work->graph->root, work->graph->root_turns,
                                    span[0], span[1]);
        }
        const float weight = share * each->weight;
        work->travel = drift_vec3_add_scaled(work->travel, own.position, weight);
        work->heading.y += own.rotation.y * (own.rotation.w < 0 ? -weight : weight);
        work->heading.w += fabsf(own.rotation.w) * weight;
    }
}

static void advance_layer(advancing *work, uint32_t index)
{
    drift_animator_layer *layer = &work->animator->layers[index];
    uint32_t covered = layer->count - 1;
    while (covered > 0 && layer->plays[covered].weight < 1) {
        --covered;
    }
    drop_oldest(layer, covered);
    follow_transitions(work, index);

    const drift_instant now = {work->graph, work->animator, 1};
    const bool shows = drift_amount_at(now, work->graph->layers[index].weight) > 0;
    float left = 1;
    for (uint32_t i = layer->count; i-- > 0;) {
        drift_play *play = &layer->plays[i];
        const drift_play before = *play;
        drift_mix mix;
        drift_mix_state(now, play->state, &mix);
        advance_clocks(work, play, &mix);
        if (shows && i + 1 == layer->count) {
            hear_events(work, &mix, &before, play);
        }
        const float share = i == 0 ? left : left * drift_play_weight(play, 1);
        left -= share;
        if (index == 0 && work->graph->root != DRIFT_NONE) {
            add_travel(work, &mix, &before, play, share);
        }
    }
}

drift_root_motion drift_animator_advance(const drift_animator_graph *graph,
                                         drift_animator *animator, const drift_animator_step *step)
{
    drift_animator_step sound = *step;
    sound.seconds = fabsf(step->seconds) < LONGEST_STEP ? step->seconds : 0;
    drift_animator_step forward = sound;
    forward.seconds =
        step->real_seconds > 0 ? drift_min(step->real_seconds, LONGEST_STEP) : fabsf(sound.seconds);
    ease_parameters(&(advancing){graph, animator, .step = &forward});
    advancing work = {graph, animator, .step = &sound};
    for (uint32_t i = 0; i < graph->layer_count; ++i) {
        if (animator->layers[i].count > 0) {
            advance_layer(&work, i);
        }
    }
    return (drift_root_motion){work.travel, drift_quat_normalize(work.heading)};
}
