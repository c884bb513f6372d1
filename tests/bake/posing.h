// Moves a model's nodes to where an animation has them, by the engine's own player.
#ifndef DRIFT_TESTS_BAKE_POSING_H
#define DRIFT_TESTS_BAKE_POSING_H

#include "drift/animation.h"
#include "support/test.h"

// It changes their `world` and their weights, and leaves the parts as they were.
static inline void pose_at(drift_model *model, uint32_t animation, double seconds)
{
    assert_true(animation < model->animation_count);
    drift_skeleton *skeleton = drift_skeleton_from_model(NULL, model, NULL);
    drift_clip_desc desc = drift_clip_defaults();
    desc.skeleton = skeleton;
    desc.animation = &model->animations[animation];
    desc.loop = false;
    drift_clip *clip = drift_clip_create(&desc, NULL);
    assert_non_null(clip);
    drift_pose pose = drift_pose_create(NULL, skeleton);
    drift_clip_sample(clip, seconds, &pose);
    for (uint32_t i = 0; i < model->node_count; ++i) {
        drift_model_node *node = &model->nodes[i];
        const drift_joint_matrix matrix = drift_pose_joint(skeleton, &pose, i);
        node->world = drift_affine_from_joint_matrix(&matrix);
        for (uint32_t k = 0; k < node->weight_count; ++k) {
            node->weights[k] = pose.weights[node->first_weight + k];
        }
    }
    drift_pose_release(NULL, &pose);
    drift_clip_destroy(clip);
    drift_skeleton_destroy(skeleton);
}

#endif
