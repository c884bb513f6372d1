// From an animator's clocks and weights to a pose.
#include "sim/animation/arc.h"
#include "sim/animation/graph.h"

enum {
    RESULT,
    LAYER,
    PLAY,
    CLIP,
    ADDED,
    REFERENCE,
    POSES,
};

struct drift_poser {
    const drift_allocator *allocator;
    const drift_animator_graph *graph;
    drift_pose poses[POSES];
    drift_joint_matrix *matrices;
};

drift_poser *drift_poser_create(const drift_allocator *allocator, const drift_animator_graph *graph)
{
    drift_poser *poser = drift_allocate(allocator, 1, sizeof(*poser));
    *poser = (drift_poser){allocator, graph,
                           .matrices = drift_allocate(allocator, graph->skeleton->joint_count + 1,
                                                      sizeof(drift_joint_matrix))};
    for (uint32_t i = 0; i < POSES; ++i) {
        poser->poses[i] = drift_pose_create(allocator, graph->skeleton);
    }
    return poser;
}

void drift_poser_destroy(drift_poser *poser)
{
    if (!poser) {
        return;
    }
    for (uint32_t i = 0; i < POSES; ++i) {
        drift_pose_release(poser->allocator, &poser->poses[i]);
    }
    drift_free(poser->allocator, poser->matrices);
    drift_free(poser->allocator, poser);
}

// What a clip leaves alone stays as it is `below`. With no play, each clip is at its start.
static void pose_mix(drift_poser *poser, drift_instant now, const drift_mix *mix,
                     const drift_play *play, const drift_pose *below, drift_pose *into)
{
    float sum = 0;
    drift_pose_copy(into, below);
    for (uint32_t i = 0; i < mix->count; ++i) {
        const drift_blend *blend = mix->clips[i].blend;
        drift_pose *own = i == 0 ? into : &poser->poses[CLIP];
        if (i > 0) {
            drift_pose_copy(own, below);
        }
        if (blend->clip) {
            drift_clip_sample(blend->clip, play ? drift_blend_time(now, blend, play) : 0, own);
        }
        sum += mix->clips[i].weight;
        if (i > 0) {
            drift_pose_blend(into, into, own, mix->clips[i].weight / sum);
        }
    }
}

static void pose_play(drift_poser *poser, drift_instant now, const drift_play *play,
                      const drift_pose *below, drift_pose *into)
{
    const drift_animator_graph *graph = poser->graph;
    const drift_adding adding = graph->layers[graph->states.items[play->state].layer].adding;
    drift_mix mix;
    drift_mix_state(now, play->state, &mix);
    if (adding == DRIFT_ADDS_NOT) {
        pose_mix(poser, now, &mix, play, below, into);
        return;
    }
    const drift_pose *reference = &graph->skeleton->rest;
    pose_mix(poser, now, &mix, play, reference, &poser->poses[ADDED]);
    if (adding == DRIFT_ADDS_FROM_START) {
        pose_mix(poser, now, &mix, NULL, reference, &poser->poses[REFERENCE]);
        reference = &poser->poses[REFERENCE];
    }
    drift_pose_copy(into, below);
    drift_pose_add(into, &poser->poses[ADDED], reference, 1);
}

static void pose_layer(drift_poser *poser, drift_instant now, const drift_animator_layer *layer,
                       const drift_pose *below, drift_pose *into)
{
    pose_play(poser, now, layer->plays, below, into);
    for (uint32_t i = 1; i < layer->count; ++i) {
        pose_play(poser, now, &layer->plays[i], below, &poser->poses[PLAY]);
        drift_pose_blend(into, into, &poser->poses[PLAY],
                         drift_play_weight(&layer->plays[i], now.blend));
    }
}

drift_pose *drift_poser_pose(drift_poser *poser, const drift_animator *animator, float blend)
{
    const drift_animator_graph *graph = poser->graph;
    const drift_instant now = {graph, animator, drift_share(blend)};
    drift_pose *result = &poser->poses[RESULT];
    if (animator->layers->count > 0) {
        pose_layer(poser, now, animator->layers, &graph->skeleton->rest, result);
    } else {
        drift_pose_copy(result, &graph->skeleton->rest);
    }
    for (uint32_t i = 1; i < graph->layer_count; ++i) {
        const float weight = drift_amount_at(now, graph->layers[i].weight);
        if (weight > 0 && animator->layers[i].count > 0) {
            pose_layer(poser, now, &animator->layers[i], result, &poser->poses[LAYER]);
            drift_pose_layer(graph->skeleton, result, &poser->poses[LAYER], drift_share(weight),
                             graph->layers[i].mask);
        }
    }
    drift_pose_strip_travel(graph->skeleton, result, graph->root, graph->root_turns);
    return result;
}

drift_model_pose drift_poser_resolve(drift_poser *poser)
{
    const drift_pose *pose = &poser->poses[RESULT];
    drift_pose_resolve(poser->graph->skeleton, pose, poser->matrices);
    return (drift_model_pose){poser->matrices, pose->weights, pose->joint_count,
                              pose->weight_count};
}
