// Entities that follow a joint of their parent.
#include "game/animation/animation.h"

bool drift_place_attachment(drift_game *game, drift_entity entity, drift_error *error)
{
    drift_attachment_component given;
    drift_parent parent;
    drift_entity_get(game->entities, entity, &drift_attachment_component_schema, &given);
    drift_entity_get(game->entities, entity, &drift_parent_schema, &parent);
    drift_actor actor;
    // One that has been let go of, in play, stays where it is.
    if (!parent.entity.generation || !drift_actor_open(&actor, game, parent.entity, 1, error)) {
        return !error ||
               (!parent.entity.generation &&
                drift_fail(error, DRIFT_ERROR_ARGUMENT, "an attachment needs a `parent`"));
    }
    const uint32_t joint =
        drift_actor_joint(&actor, "attachment.joint", drift_actor_text(&actor, given.joint));
    if (joint == DRIFT_NONE) {
        return !error;
    }
    const drift_joint_matrix matrix =
        drift_pose_joint(actor.skeleton, drift_actor_pose(&actor, DRIFT_WHOLE_POSE), joint);
    const drift_affine axes =
        parent.carries ? drift_shape_transform(&actor.shown) : actor.shown.transform;
    const drift_transform placed = drift_joint_in(&axes, &matrix);
    drift_transform transform;
    drift_entity_get(game->entities, entity, &drift_transform_schema, &transform);
    const drift_vec3 scale = parent.carries
                                 ? drift_entity_world_transform(game->entities, parent.entity).scale
                                 : drift_vec3_splat(1);
    const drift_vec3 metres = drift_quat_rotate(placed.rotation, given.position);
    transform.position =
        drift_dvec3_offset(placed.position, drift_vec3_make(metres.x / scale.x, metres.y / scale.y,
                                                            metres.z / scale.z));
    transform.rotation = drift_quat_normalize(drift_quat_multiply(placed.rotation, given.rotation));
    drift_entity_set(game->entities, entity, &drift_transform_schema, &transform,
                     &(drift_error){0});
    return !actor.refused;
}

void drift_place_attachments(drift_game *game)
{
    const drift_schema *schema = &drift_attachment_component_schema;
    for (uint32_t row = 0; row < drift_component_count(game->entities, schema); ++row) {
        drift_place_attachment(game, drift_component_owner(game->entities, schema, row), NULL);
    }
}
