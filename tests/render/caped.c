#include "caped.h"

#include "../support/sheet.h"

#define RUN_SECONDS 4.0f
#define TURN_RADIUS 2.5f

enum {
    HIPS,
    CHEST,
    THIGH, // each of these three is a left and then a right
    SHIN = THIGH + 2,
    ARM = SHIN + 2,
};

// It faces -Z.
const drift_garment_collider caped_limbs[CAPED_LIMBS] = {
    {HIPS, CHEST, {0, 0.98f, 0}, {0, 1.32f, 0}, 0.14f, 0.155f},
    {CHEST, CHEST, {-0.17f, 1.42f, 0}, {0.17f, 1.42f, 0}, 0.075f, 0.075f},
    {CHEST, CHEST, {0, 1.67f, -0.01f}, {0, 1.67f, -0.01f}, 0.11f, 0.11f},
    {THIGH, THIGH, {-0.09f, 0.9f, 0}, {-0.09f, 0.5f, 0}, 0.09f, 0.065f},
    {THIGH + 1, THIGH + 1, {0.09f, 0.9f, 0}, {0.09f, 0.5f, 0}, 0.09f, 0.065f},
    {SHIN, SHIN, {-0.09f, 0.5f, 0}, {-0.09f, 0.06f, 0}, 0.065f, 0.055f},
    {SHIN + 1, SHIN + 1, {0.09f, 0.5f, 0}, {0.09f, 0.06f, 0}, 0.065f, 0.055f},
    {ARM, ARM, {-0.21f, 1.4f, 0}, {-0.26f, 0.9f, -0.03f}, 0.055f, 0.045f},
    {ARM + 1, ARM + 1, {0.21f, 1.4f, 0}, {0.26f, 0.9f, -0.03f}, 0.055f, 0.045f},
};

drift_geometry caped_cape(uint32_t columns, uint32_t rows)
{
    drift_geometry cape = test_sheet(columns, rows, 1, 1);
    for (uint32_t i = 0; i < cape.vertex_count; ++i) {
        const drift_vec2 uv = cape.uvs[0][i];
        const float angle = (uv.x - 0.5f) * 3;
        const float shoulder = 1 - expf(-16 * uv.y);
        const float drop = 1.2f * uv.y - 0.06f * shoulder;
        cape.positions[i] =
            drift_vec3_make(sinf(angle) * (0.1f + 0.19f * shoulder + 0.22f * uv.y), 1.54f - drop,
                            cosf(angle) * (0.1f + 0.08f * shoulder + 0.3f * uv.y));
        const float low = drift_min(2 * uv.y, 1);
        cape.influences[i] = (drift_influences){{CHEST, HIPS}, {1 - low, low}};
    }
    drift_geometry_make_smooth_normals(&cape);
    return cape;
}

drift_tailoring caped_tailoring(const drift_geometry *mesh, const drift_geometry *sheet)
{
    drift_tailoring_desc desc = drift_tailoring_defaults();
    desc.mesh = mesh;
    desc.sheet = sheet;
    desc.colliders = caped_limbs;
    desc.collider_count = CAPED_LIMBS;
    drift_tailoring tailoring;
    drift_tailor(&tailoring, &desc, NULL);
    return tailoring;
}

static drift_joint_matrix hinged(const drift_joint_matrix *parent, float height, drift_vec3 axis,
                                 float angle)
{
    const drift_vec3 pivot = {0, height, 0};
    const drift_quat turn = drift_quat_axis_angle(axis, angle);
    const drift_affine own = drift_affine_make(
        drift_dvec3_from(drift_vec3_subtract(pivot, drift_quat_rotate(turn, pivot))), turn,
        drift_vec3_splat(1));
    const drift_joint_matrix matrix = drift_joint_matrix_from_affine(&own);
    return drift_joint_matrix_multiply(parent, &matrix);
}

drift_garment_pose caped_pose(float time, drift_joint_matrix palette[CAPED_JOINTS])
{
    const float phase = 2 * DRIFT_PIF * drift_clamp(time / RUN_SECONDS, 0, 1);
    const float effort = sinf(phase / 2);
    const float way = 1.8f * (phase - sinf(phase));
    const drift_vec3 right = {1, 0, 0};
    palette[HIPS] = drift_joint_matrix_identity();
    palette[HIPS].rows[1].w = 0.03f * effort * cosf(20 * time);
    palette[CHEST] = hinged(&palette[HIPS], 1, right, -0.2f * effort);
    for (uint32_t side = 0; side < 2; ++side) {
        const float stride = 10 * time + (float)side * DRIFT_PIF;
        palette[THIGH + side] = hinged(&palette[HIPS], 0.9f, right, 0.6f * effort * sinf(stride));
        palette[SHIN + side] =
            hinged(&palette[THIGH + side], 0.5f, right, -0.45f * effort * (1 + cosf(stride)));
        palette[ARM + side] = hinged(&palette[CHEST], 1.4f, right, -0.5f * effort * sinf(stride));
    }
    const float heading = way / TURN_RADIUS;
    drift_garment_pose pose = drift_garment_pose_defaults();
    pose.palette = palette;
    pose.joint_count = CAPED_JOINTS;
    pose.transform = drift_affine_make(
        drift_dvec3_make(TURN_RADIUS * (1 - cosf(heading)), 0, -TURN_RADIUS * sinf(heading)),
        drift_quat_yaw_pitch(heading, 0), drift_vec3_splat(1));
    return pose;
}
