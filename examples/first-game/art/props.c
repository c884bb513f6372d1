// The things that move.
#include "art.h"
#include "models.h"

#define ORB_RADIUS 0.17f
#define HALO_RADIUS 0.7f

static const paint shell = {ENAMEL, 0xf4f0e6};
static const paint coral = {ENAMEL, 0xf0562e};
static const paint joint = {METAL, 0x585c64};
static const paint blue_light = {BLUE_GLOW, 0x104858};

// Planks in a frame, on the side that `turn` takes +Z to.
static void add_crate_face(builder *model, drift_quat turn, bool braced)
{
    const paint plank = {WOOD, 0xd9a868};
    const paint batten = {WOOD, 0xa8723e};
    const float half = CRATE_SIZE / 2;
    const float width = 0.1f; // of a batten
    const float inside = CRATE_SIZE - 2 * width;
    const drift_affine outer = model->frame;
    model->frame = drift_affine_make(outer.origin, turn, vec3(1, 1, 1));
    for (uint32_t i = 0; i < 4; ++i) {
        add_box(model, weathered(model, plank, 0.16f),
                vec3(0, inside * ((float)i - 1.5f) / 4, half - 0.045f),
                vec3(inside + width, inside / 4 - 0.008f, 0.03f), 0);
    }
    if (braced) {
        add_shape(model, batten, box_shape(model, vec3(1.42f * inside, 0.09f, 0.03f), 0),
                  vec3(0, 0, half - 0.02f), about_z(DRIFT_PIF / 4));
    }
    // Each face brings two of the twelve edges.
    for (int32_t side = -1; side <= 1; side += 2) {
        const float edge = half - width / 2;
        add_box(model, weathered(model, batten, 0.12f), vec3(0, (float)side * edge, edge),
                vec3(inside, width, width), 0);
    }
    model->frame = outer;
}

void build_crate(builder *model)
{
    const drift_quat next_axis = drift_quat_axis_angle(vec3(1, 1, 1), 2 * DRIFT_PIF / 3);
    const drift_quat opposite = drift_quat_yaw_pitch(DRIFT_PIF, 0);
    drift_quat turn = drift_quat_identity();
    for (uint32_t axis = 0; axis < 3; ++axis) {
        add_crate_face(model, turn, axis < 2);
        add_crate_face(model, drift_quat_multiply(turn, opposite), axis < 2);
        turn = drift_quat_multiply(next_axis, turn);
    }
    add_box(model, (paint){WOOD, 0x302014}, vec3(0, 0, 0), drift_vec3_splat(CRATE_SIZE - 0.1f), 0);
    for (uint32_t corner = 0; corner < 8; ++corner) {
        const float at = CRATE_SIZE / 2 - 0.054f;
        add_box(model, (paint){METAL, 0x77706a},
                vec3(corner & 1 ? at : -at, corner & 2 ? at : -at, corner & 4 ? at : -at),
                drift_vec3_splat(0.112f), 0);
    }
}

// It faces -Z.
void build_robot(builder *model)
{
    add_box(model, shell, vec3(0, 0.42f, 0), vec3(0.46f, 0.44f, 0.38f), 0.16f);
    add_box(model, coral, vec3(0, 0.42f, -0.16f), vec3(0.24f, 0.2f, 0.1f), 0.045f);
    add_box(model, coral, vec3(0, 0.45f, 0.2f), vec3(0.32f, 0.3f, 0.18f), 0.06f);
    add_ball(model, blue_light, vec3(0, 0.47f, 0.26f), 0.06f);
    add_ball(model, joint, vec3(0, 0.64f, 0), 0.1f);
    add_box(model, shell, vec3(0, 0.88f, 0), vec3(0.62f, 0.44f, 0.48f), 0.18f);
    add_box(model, (paint){ENAMEL, 0x0c1018}, vec3(0, 0.88f, -0.15f), vec3(0.47f, 0.29f, 0.22f),
            0.1f);
    add_rod(model, joint, vec3(0.1f, 1.08f, 0), vec3(0.14f, 1.27f, 0.03f), 0.011f);
    add_ball(model, coral, vec3(0.14f, 1.29f, 0.03f), 0.05f);
    for (int32_t side = -1; side <= 1; side += 2) {
        const float x = (float)side;
        add_box(model, blue_light, vec3(x * 0.1f, 0.89f, -0.24f), vec3(0.07f, 0.12f, 0.06f), 0.03f);
        add_shape(model, coral, drift_geometry_cylinder(NULL, 0.1f, 0.08f, 20),
                  vec3(x * 0.31f, 0.88f, 0), about_z(DRIFT_PIF / 2));
        add_ball(model, joint, vec3(x * 0.335f, 0.88f, 0), 0.05f);
        add_shape(model, shell, drift_geometry_capsule(NULL, 0.06f, 0.28f, 12),
                  vec3(x * 0.28f, 0.45f, 0), about_z(x * 0.45f));
        add_ball(model, coral, vec3(x * 0.345f, 0.32f, 0), 0.075f);
    }
}

void build_foot(builder *model)
{
    add_box(model, coral, vec3(0, 0.065f, -0.03f), vec3(0.18f, 0.13f, 0.27f), 0.06f);
    add_ball(model, joint, vec3(0, 0.15f, 0), 0.06f);
}

void build_orb(builder *model)
{
    static const drift_vec2 ring[] = {
        {0.25f, -0.012f}, {0.275f, -0.012f}, {0.275f, 0.012f}, {0.25f, 0.012f}, {0.25f, -0.012f}};
    add_ball(model, (paint){WHITE_GLOW, 0xb0f0ff}, vec3(0, 0, 0), ORB_RADIUS);
    for (int32_t side = -1; side <= 1; side += 2) {
        add_shape(model, (paint){METAL, 0xffd070},
                  drift_geometry_lathe(NULL, ring, DRIFT_COUNT(ring), 28), vec3(0, 0, 0),
                  about_z(0.6f * (float)side));
    }
}

// A disc that faces +Z, and fades toward its rim.
void build_halo(builder *model)
{
    drift_vec2 rings[9];
    for (uint32_t i = 0; i < DRIFT_COUNT(rings); ++i) {
        rings[i] = (drift_vec2){drift_lerp(HALO_RADIUS, ORB_RADIUS / 2, (float)i / 8), 0};
    }
    add_shape(model, (paint){HALO, 0x20d8ff},
              drift_geometry_lathe(NULL, rings, DRIFT_COUNT(rings), 24), vec3(0, 0, 0),
              drift_quat_yaw_pitch(0, DRIFT_PIF / 2));
    drift_geometry *disc = &model->parts[HALO];
    for (uint32_t i = 0; i < disc->vertex_count; ++i) {
        const float inward =
            (HALO_RADIUS - drift_vec3_length(disc->positions[i])) / (HALO_RADIUS - ORB_RADIUS);
        disc->colors[i].w = drift_clamp(inward * inward * inward, 0, 1);
    }
}

// Sparks fly along -Z.
static void add_streak(builder *model, paint finish, float radius, float length)
{
    add_shape(model, finish, drift_geometry_capsule(NULL, radius, length, 5), vec3(0, 0, 0),
              drift_quat_yaw_pitch(0, DRIFT_PIF / 2));
}

void build_spark(builder *model)
{
    add_streak(model, blue_light, 0.02f, 0.12f);
}

// A handful of it.
void build_confetti(builder *model)
{
    static const uint32_t colors[] = {0xff4a30, 0xffc428, 0x20c8d8, 0xff58a8};
    const float spread = 0.3f;
    for (uint32_t i = 0; i < DRIFT_COUNT(colors); ++i) {
        const drift_quat way = drift_quat_yaw_pitch(random_between(model, 0, 2 * DRIFT_PIF),
                                                    random_between(model, -1, 1));
        add_shape(model, (paint){CLOTH, colors[i]},
                  drift_geometry_plane(NULL, (drift_vec2){0.05f, 0.08f}),
                  drift_quat_rotate(way, vec3(spread, 0, 0)), way);
    }
}

void build_drop(builder *model)
{
    add_streak(model, (paint){SPRAY, 0xd8f4ff}, 0.012f, 0.09f);
}
