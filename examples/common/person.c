#include "common/person.h"

#include <stdio.h>

#define BLEND_HEIGHT 0.07f // on either side of a joint

// Every limb hangs straight down at rest, so a vertex's height says which bones it lies on.
typedef struct tailor {
    const drift_model *model;
    drift_geometry whole;
    uint32_t segments;
} tailor;

static void add_joint(drift_model *model, const char *name, uint32_t parent, drift_vec3 position)
{
    drift_joint_pose rest = drift_joint_pose_defaults();
    rest.position = position;
    drift_model_add_joint(model, name, parent, &rest, DRIFT_NONE);
}

static void add_side(drift_model *model, const char *side, float outward)
{
    static const struct {
        const char *name;
        drift_vec3 position;
    } joints[SIDE] = {{"arm", {0.205f, 0.14f, 0}},  {"forearm", {0.01f, -0.27f, 0}},
                      {"hand", {0, -0.25f, 0}},     {"thigh", {0.09f, -0.04f, 0}},
                      {"shin", {0, -0.42f, 0.01f}}, {"foot", {0, -0.41f, -0.01f}}};
    for (uint32_t i = 0; i < SIDE; ++i) {
        char name[32];
        snprintf(name, sizeof(name), "%s_%s", side, joints[i].name);
        const uint32_t parent = i == 0 ? CHEST : i == THIGH - ARM ? HIPS : model->node_count - 1;
        add_joint(model, name, parent,
                  drift_vec3_multiply(joints[i].position, vec3(outward, 1, 1)));
    }
}

static void add_skeleton(drift_model *model)
{
    add_joint(model, "hips", DRIFT_NONE, vec3(0, 0.95f, 0));
    add_joint(model, "spine", HIPS, vec3(0, 0.12f, 0));
    add_joint(model, "chest", SPINE, vec3(0, 0.18f, 0));
    add_joint(model, "head", CHEST, vec3(0, 0.24f, 0));
    add_joint(model, "cap", HEAD, vec3(0, 0.3f, -0.02f));
    add_joint(model, "cap_middle", CAP, vec3(0, 0.1f, 0));
    add_joint(model, "cap_tip", CAP_MIDDLE, vec3(0, 0.09f, 0));
    add_side(model, "left", 1);
    add_side(model, "right", -1);
}

static drift_vec3 place_of(const tailor *work, uint32_t joint)
{
    return drift_vec3_from(work->model->nodes[joint].world.origin);
}

static drift_influences influences_at(const tailor *work, float height, uint32_t first,
                                      uint32_t last)
{
    const float way = place_of(work, last).y > place_of(work, first).y ? 1 : -1;
    drift_influences influences = {{(uint16_t)first}, {1}};
    for (uint32_t joint = first + 1; joint <= last; ++joint) {
        const float past =
            smooth(-BLEND_HEIGHT, BLEND_HEIGHT, way * (height - place_of(work, joint).y));
        const uint32_t place = joint - first;
        influences.joints[place] = (uint16_t)joint;
        influences.weights[place] = influences.weights[place - 1] * past;
        influences.weights[place - 1] *= 1 - past;
    }
    return influences;
}

// On the joints from `first` to `last`, and placed from the first. Releases `shape`.
static void sew(tailor *work, drift_geometry shape, uint32_t first, uint32_t last,
                drift_vec3 offset, drift_vec3 scale, uint32_t color)
{
    const uint32_t start = work->whole.vertex_count;
    const drift_affine placed =
        drift_affine_make(drift_dvec3_from(drift_vec3_add(place_of(work, first), offset)),
                          drift_quat_identity(), scale);
    shape.influences = drift_allocate(NULL, shape.vertex_count, sizeof(drift_influences));
    drift_geometry_append(&work->whole, &shape, &placed, linear_color(color));
    drift_geometry_release(&shape);
    for (uint32_t i = start; i < work->whole.vertex_count; ++i) {
        work->whole.influences[i] = influences_at(work, work->whole.positions[i].y, first, last);
    }
}

// `outline` is (radius, height from the first joint), from the bottom up.
#define TUBE(work, first, last, depth, color, ...)                                                 \
    sew(work,                                                                                      \
        drift_geometry_lathe(NULL, (const drift_vec2[]){__VA_ARGS__},                              \
                             DRIFT_COUNT(((const drift_vec2[]){__VA_ARGS__})), (work)->segments),  \
        first, last, vec3(0, 0, 0), vec3(1, 1, depth), color)

static void ball(tailor *work, uint32_t joint, drift_vec3 offset, drift_vec3 radii, uint32_t color)
{
    sew(work, drift_geometry_sphere(NULL, 1, work->segments), joint, joint, offset, radii, color);
}

static void sew_coarse(tailor *work, const looks *style)
{
    TUBE(work, HIPS, CHEST, 0.75f, style->coat, {0.19f, -0.14f}, {0.16f, 0.12f}, {0.2f, 0.44f},
         {0, 0.54f});
    TUBE(work, HEAD, HEAD, 1, style->skin, {0.04f, -0.02f}, {0.125f, 0.09f}, {0.13f, 0.19f});
    TUBE(work, HEAD, HEAD, 1, style->cap, {0.14f, 0.18f}, {0.1f, 0.29f}, {0, 0.33f});
    work->segments = 4;
    for (uint32_t side = 0; side <= SIDE; side += SIDE) {
        TUBE(work, ARM + side, HAND + side, 1, style->coat, {0.05f, -0.5f}, {0.06f, -0.27f},
             {0.07f, 0.03f});
        TUBE(work, HAND + side, HAND + side, 1, style->skin, {0, -0.12f}, {0.055f, 0.02f});
        TUBE(work, THIGH + side, SHIN + side, 1, style->trousers, {0.07f, -0.91f}, {0.07f, -0.42f},
             {0.1f, -0.05f});
    }
}

static void sew_head(tailor *work, const looks *style)
{
    const uint32_t dark = 0x241a17;
    ball(work, HEAD, vec3(0, 0.13f, 0.01f), vec3(0.128f, 0.145f, 0.135f), style->skin);
    ball(work, HEAD, vec3(0, 0.135f, -0.025f), vec3(0.134f, 0.135f, 0.125f), 0x4a2c1a);
    ball(work, HEAD, vec3(0, 0.1f, 0.143f), vec3(0.02f, 0.02f, 0.022f), style->skin);
    for (int side = -1; side <= 1; side += 2) {
        ball(work, HEAD, vec3(0.05f * (float)side, 0.14f, 0.13f), vec3(0.013f, 0.02f, 0.01f), dark);
        ball(work, HEAD, vec3(0.128f * (float)side, 0.115f, 0.01f), vec3(0.016f, 0.03f, 0.022f),
             style->skin);
    }
    TUBE(work, HEAD, HEAD, 1.05f, 0xe9dfc8, {0.125f, 0.185f}, {0.143f, 0.195f}, {0.143f, 0.225f},
         {0.12f, 0.24f});
    TUBE(work, HEAD, CAP_TIP, 1.05f, style->cap, {0.128f, 0.22f}, {0.115f, 0.27f}, {0.09f, 0.32f},
         {0.068f, 0.37f}, {0.05f, 0.42f}, {0.035f, 0.47f}, {0.022f, 0.52f}, {0.01f, 0.57f});
    ball(work, CAP_TIP, vec3(0, 0.09f, 0.02f), drift_vec3_splat(0.034f), 0xe9dfc8);
}

static void sew_limbs(tailor *work, const looks *style, uint32_t side)
{
    TUBE(work, ARM + side, FOREARM + side, 1, style->coat, {0, -0.49f}, {0.052f, -0.485f},
         {0.052f, -0.44f}, {0.046f, -0.42f}, {0.05f, -0.34f}, {0.05f, -0.27f}, {0.055f, -0.2f},
         {0.063f, -0.06f}, {0.061f, 0}, {0.043f, 0.042f}, {0, 0.055f});
    ball(work, HAND + side, vec3(0, -0.02f, 0), vec3(0.04f, 0.066f, 0.05f), style->skin);
    TUBE(work, THIGH + side, SHIN + side, 1, style->trousers, {0.052f, -0.6f}, {0.06f, -0.49f},
         {0.062f, -0.42f}, {0.068f, -0.35f}, {0.085f, -0.15f}, {0.088f, 0}, {0, 0.06f});
    TUBE(work, SHIN + side, FOOT + side, 1, style->leather, {0.05f, -0.45f}, {0.05f, -0.36f},
         {0.056f, -0.27f}, {0.064f, -0.2f}, {0.076f, -0.195f}, {0.078f, -0.13f}, {0.05f, -0.125f});
    sew(work, drift_geometry_rounded_box(NULL, vec3(0.11f, 0.09f, 0.25f), 0.04f, 6), FOOT + side,
        FOOT + side, vec3(0, -0.035f, 0.055f), vec3(1, 1, 1), style->leather);
}

static void sew_fine(tailor *work, const looks *style)
{
    TUBE(work, HIPS, CHEST, 0.76f, style->coat, {0, -0.1f}, {0.205f, -0.17f}, {0.205f, -0.17f},
         {0.19f, -0.06f}, {0.158f, 0.05f}, {0.152f, 0.12f}, {0.163f, 0.2f}, {0.18f, 0.3f},
         {0.187f, 0.39f}, {0.17f, 0.46f}, {0.11f, 0.505f}, {0, 0.52f});
    TUBE(work, HIPS, SPINE, 0.78f, style->leather, {0.16f, 0.025f}, {0.172f, 0.03f},
         {0.166f, 0.085f}, {0.15f, 0.09f});
    ball(work, HIPS, vec3(0, 0.057f, 0.13f), vec3(0.035f, 0.03f, 0.012f), 0xe0b040);
    TUBE(work, CHEST, CHEST, 1, style->cap, {0.08f, 0.18f}, {0.112f, 0.2f}, {0.108f, 0.235f},
         {0.05f, 0.26f});
    sew_head(work, style);
    sew_limbs(work, style, 0);
    sew_limbs(work, style, SIDE);
}

drift_model *make_person(const looks *style)
{
    drift_model *model = drift_model_create(NULL);
    add_skeleton(model);
    tailor work = {.model = model, .segments = style->coarse ? 6 : 20};
    if (style->coarse) {
        sew_coarse(&work, style);
    } else {
        sew_fine(&work, style);
    }
    drift_model_material material = drift_model_material_defaults();
    material.surface.color = vec3(1, 1, 1);
    material.surface.roughness = 0.75f;
    const uint32_t mesh =
        drift_model_add_mesh(model, &work.whole, drift_model_add_material(model, &material));
    drift_model_add_skinned(model, "body", mesh);
    add_person_clips(model);
    return model;
}
