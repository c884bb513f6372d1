// Joints and morphs that a game sets itself.
#include "game/animation/animation.h"

#include <string.h>

static void set_joint(drift_joint_pose *joint, const drift_joint_posture *given)
{
    const drift_joint_pose under = given->adds ? *joint : drift_joint_pose_defaults();
    if (given->has_position) {
        joint->position = drift_vec3_add(under.position, given->position);
    }
    if (given->has_rotation) {
        joint->rotation =
            drift_quat_multiply(under.rotation, drift_quat_normalize(given->rotation));
    }
    if (given->has_scale) {
        joint->scale = drift_vec3_multiply(under.scale, given->scale);
    }
}

// The node's count, if it has none of that name.
static uint32_t find_morph(const drift_model *model, const drift_model_node *node, const char *name)
{
    double index;
    if (*name == '#' && drift_parse_numbers(name + 1, &index, 1)) {
        return index >= 0 && index < node->weight_count ? (uint32_t)index : node->weight_count;
    }
    const char **names = model->meshes[node->mesh].morph_names;
    uint32_t found = names ? 0 : node->weight_count;
    while (found < node->weight_count && strcmp(names[found], name) != 0) {
        ++found;
    }
    return found;
}

static void refuse_morph(drift_actor *actor, const drift_model *model, const char *name)
{
    drift_suggestion suggestion = {.wrong = name};
    for (const drift_model_node *node = model->nodes; node < model->nodes + model->node_count;
         ++node) {
        for (uint32_t i = 0; i < node->weight_count && model->meshes[node->mesh].morph_names; ++i) {
            drift_suggestion_offer(&suggestion, model->meshes[node->mesh].morph_names[i]);
        }
    }
    drift_error cause;
    drift_fail(&cause, DRIFT_ERROR_ARGUMENT, "there is no morph \"%s\"; %s", name,
               suggestion.nearest ? drift_suggestion_advice(&suggestion)
                                  : "one that has no name is \"#0\", \"#1\" and so on");
    drift_actor_fault(actor, "posture.morphs", &cause);
}

static void set_morph(drift_actor *actor, drift_pose *pose, const drift_morph_posture *given)
{
    const drift_model *model = actor->game->models.items[actor->shown.model].model;
    const char *name = drift_actor_text(actor, given->morph);
    const uint32_t first = given->node.id ? drift_actor_joint(actor, "posture.morphs",
                                                              drift_actor_text(actor, given->node))
                                          : 0;
    if (first == DRIFT_NONE) {
        return;
    }
    bool found = false;
    for (uint32_t i = first; i < (given->node.id ? first + 1 : model->node_count); ++i) {
        const drift_model_node *node = &model->nodes[i];
        const uint32_t morph = node->weight_count ? find_morph(model, node, name) : 0;
        if (morph < node->weight_count) {
            pose->weights[node->first_weight + morph] = given->weight;
            found = true;
        }
    }
    if (!found) {
        refuse_morph(actor, model, name);
    }
}

void drift_apply_posture(drift_actor *actor, drift_pose *pose)
{
    drift_posture_component posture;
    if (!drift_actor_read(actor, &drift_posture_component_schema, &posture)) {
        return;
    }
    uint32_t count;
    const drift_joint_posture *joints =
        drift_list_read(actor->game->entities, posture.joints, sizeof(*joints), &count);
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t joint =
            drift_actor_joint(actor, "posture.joints", drift_actor_text(actor, joints[i].joint));
        if (joint != DRIFT_NONE) {
            set_joint(&pose->joints[joint], &joints[i]);
        }
    }
    const drift_morph_posture *morphs =
        drift_list_read(actor->game->entities, posture.morphs, sizeof(*morphs), &count);
    for (uint32_t i = 0; i < count; ++i) {
        set_morph(actor, pose, &morphs[i]);
    }
}
