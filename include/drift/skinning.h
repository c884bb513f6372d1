// drift/skinning.h: how joints carry vertices.
#ifndef DRIFT_SKINNING_H
#define DRIFT_SKINNING_H

#include "drift/math.h"

DRIFT_BEGIN_DECLARATIONS

// Where a joint is within its parent: scaled, then turned, then moved.
typedef struct drift_joint_pose {
    drift_vec3 position;
    drift_quat rotation; // none
    drift_vec3 scale;    // 1
} drift_joint_pose;
drift_joint_pose drift_joint_pose_defaults(void);

// A transform within a model: each row gives one coordinate, with the translation in w. A palette
// is one for each joint of a skin, from the mesh as it was bound to the model as it is posed.
typedef struct drift_joint_matrix {
    drift_vec4 rows[3];
} drift_joint_matrix;

drift_joint_matrix drift_joint_matrix_identity(void);
drift_joint_matrix drift_joint_matrix_from_affine(const drift_affine *affine);
drift_affine drift_affine_from_joint_matrix(const drift_joint_matrix *matrix);
// Any shear is lost, and a mirror goes to the scale's X.
drift_joint_pose drift_joint_pose_from_affine(const drift_affine *affine);

static inline drift_joint_matrix drift_joint_matrix_from_pose(const drift_joint_pose *pose)
{
    const drift_mat3 turn = drift_mat3_from_quat(pose->rotation);
    const drift_vec3 scale = pose->scale;
    const drift_joint_matrix result = {
        {{turn.x.x * scale.x, turn.y.x * scale.y, turn.z.x * scale.z, pose->position.x},
         {turn.x.y * scale.x, turn.y.y * scale.y, turn.z.y * scale.z, pose->position.y},
         {turn.x.z * scale.x, turn.y.z * scale.y, turn.z.z * scale.z, pose->position.z}}};
    return result;
}

// One row of a product.
static inline drift_vec4 drift_joint_matrix_after(drift_vec4 row, const drift_joint_matrix *child)
{
    const drift_vec4 last = {0, 0, 0, row.w};
    const drift_vec4 partial = drift_vec4_add_scaled(last, child->rows[0], row.x);
    return drift_vec4_add_scaled(drift_vec4_add_scaled(partial, child->rows[1], row.y),
                                 child->rows[2], row.z);
}
// Applies `child`, then `parent`.
static inline drift_joint_matrix drift_joint_matrix_multiply(const drift_joint_matrix *parent,
                                                             const drift_joint_matrix *child)
{
    const drift_joint_matrix result = {{drift_joint_matrix_after(parent->rows[0], child),
                                        drift_joint_matrix_after(parent->rows[1], child),
                                        drift_joint_matrix_after(parent->rows[2], child)}};
    return result;
}

static inline drift_mat3 drift_joint_matrix_basis(const drift_joint_matrix *matrix)
{
    return drift_mat3_transpose(drift_mat3_make(drift_vec4_xyz(matrix->rows[0]),
                                                drift_vec4_xyz(matrix->rows[1]),
                                                drift_vec4_xyz(matrix->rows[2])));
}
static inline drift_vec3 drift_joint_matrix_origin(const drift_joint_matrix *matrix)
{
    return drift_vec3_make(matrix->rows[0].w, matrix->rows[1].w, matrix->rows[2].w);
}
// Whether it takes everything to one point, as a hidden node's does.
static inline bool drift_joint_matrix_is_point(const drift_joint_matrix *matrix)
{
    const drift_mat3 basis = drift_joint_matrix_basis(matrix);
    return drift_vec3_dot(basis.x, basis.x) + drift_vec3_dot(basis.y, basis.y) +
               drift_vec3_dot(basis.z, basis.z) ==
           0;
}
// Turns and scales, without moving.
static inline drift_vec3 drift_joint_matrix_turn(const drift_joint_matrix *matrix, drift_vec3 v)
{
    return drift_vec3_make(drift_vec3_dot(drift_vec4_xyz(matrix->rows[0]), v),
                           drift_vec3_dot(drift_vec4_xyz(matrix->rows[1]), v),
                           drift_vec3_dot(drift_vec4_xyz(matrix->rows[2]), v));
}
static inline drift_vec3 drift_joint_matrix_apply(const drift_joint_matrix *matrix,
                                                  drift_vec3 point)
{
    return drift_vec3_add(drift_joint_matrix_turn(matrix, point),
                          drift_joint_matrix_origin(matrix));
}

enum {
    DRIFT_MOST_INFLUENCES = 8
};

// The joints that carry one vertex, as places in a palette. One with no weight plays no part.
typedef struct drift_influences {
    uint16_t joints[DRIFT_MOST_INFLUENCES];
    float weights[DRIFT_MOST_INFLUENCES];
} drift_influences;

// Puts the heaviest first and makes the weights sum to 1. A weight that is negative or not finite
// counts as none, and its joint becomes 0. With no weight at all, the first joint takes it, and
// this returns false.
bool drift_influences_mend(drift_influences *influences);
// One more than the highest joint that has any weight.
uint32_t drift_influences_reach(const drift_influences *influences, uint32_t count);
// The palette's matrices, summed by their weights.
drift_joint_matrix drift_influences_blend(const drift_influences *influences,
                                          const drift_joint_matrix *palette);

DRIFT_END_DECLARATIONS
#endif
