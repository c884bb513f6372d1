// Trees and flowers, as clouds of single leaves.
#include "scenery.h"

#define LEAF_COVER 1.2f // leaves' area over that of the clump

typedef struct clump {
    drift_vec3 middle, radii;
    float leaf_length;

    uint32_t dark, light;
    uint32_t blossom;
    float blossom_share;
} clump;

static drift_vec3 random_direction(builder *model)
{
    const float y = random_between(model, -1, 1);
    const drift_vec3 level = on_circle(sqrtf(1 - y * y), random_between(model, 0, 2 * DRIFT_PIF));
    return vec3(level.x, y, level.y);
}

static void add_leaf(builder *model, drift_geometry *leaves, const clump *bush, drift_vec3 color)
{
    static const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    const drift_vec3 out = random_direction(model);
    const float depth = random_between(model, 0, 1);
    const drift_vec3 middle =
        drift_vec3_multiply(bush->radii, drift_vec3_scale(out, 1.08f - 0.3f * depth));
    const drift_vec3 facing =
        drift_vec3_normalize(drift_vec3_add_scaled(out, random_direction(model), 0.75f));

    const drift_vec3 across =
        drift_vec3_normalize(drift_vec3_cross(random_direction(model), facing));
    const drift_vec3 along = drift_vec3_cross(facing, across);
    const float light = (1 - 0.45f * depth) * (0.85f + 0.15f * out.y);
    for (uint32_t i = 0; i < DRIFT_COUNT(corners); ++i) {
        leaves->indices[leaves->index_count++] = leaves->vertex_count + corners[i];
    }
    for (uint32_t corner = 0; corner < 4; ++corner) {
        const float reach =
            bush->leaf_length * (corner % 2 ? 0.5f : 0.28f) * (corner < 2 ? 1.0f : -1.0f);
        const uint32_t vertex = leaves->vertex_count++;
        leaves->positions[vertex] =
            drift_vec3_add_scaled(middle, corner % 2 ? along : across, reach);
        leaves->normals[vertex] = facing;
        leaves->colors[vertex] = drift_vec4_from(drift_vec3_scale(color, light), 1);
    }
}

static void add_clump(builder *model, const clump *bush)
{
    const drift_vec3 r = bush->radii;
    const float area = 4.2f * (r.x * r.y + r.y * r.z + r.z * r.x);
    const uint32_t count =
        (uint32_t)(LEAF_COVER * area / (0.56f * bush->leaf_length * bush->leaf_length));
    drift_geometry leaves = {.positions = drift_allocate(NULL, count, 4 * sizeof(drift_vec3)),
                             .normals = drift_allocate(NULL, count, 4 * sizeof(drift_vec3)),
                             .colors = drift_allocate(NULL, count, 4 * sizeof(drift_vec4)),
                             .indices = drift_allocate(NULL, count, 6 * sizeof(uint32_t))};
    const drift_vec3 dark = drift_vec4_xyz(linear_color(bush->dark));
    const drift_vec3 light = drift_vec4_xyz(linear_color(bush->light));
    const drift_vec3 blossom = drift_vec4_xyz(linear_color(bush->blossom));
    for (uint32_t i = 0; i < count; ++i) {
        const drift_vec3 green = drift_vec3_lerp(dark, light, random_between(model, 0, 1));
        add_leaf(model, &leaves, bush,
                 random_between(model, 0, 1) < bush->blossom_share ? blossom : green);
    }
    add_shape(model, (paint){FOLIAGE, 0xffffff}, leaves, bush->middle, drift_quat_identity());

    // A dark heart, so that few leaves look like many.
    drift_geometry heart = drift_geometry_sphere(NULL, 0.68f, 8);
    for (uint32_t i = 0; i < heart.vertex_count; ++i) {
        heart.positions[i] = drift_vec3_multiply(bush->radii, heart.positions[i]);
    }
    drift_free(NULL, heart.tangents);
    heart.tangents = NULL;
    add_shape(model, (paint){FOLIAGE, 0x223814}, heart, bush->middle, drift_quat_identity());
}

static void add_pot(builder *model, paint finish, drift_vec3 base, float size)
{
    drift_vec2 outline[] = {{0.36f, 0},     {0.38f, 0.06f}, {0.52f, 0.35f}, {0.58f, 0.65f},
                            {0.55f, 0.84f}, {0.62f, 0.87f}, {0.63f, 0.96f}, {0.55f, 0.98f},
                            {0.52f, 0.86f}, {0, 0.86f}};
    for (uint32_t i = 0; i < DRIFT_COUNT(outline); ++i) {
        outline[i] = (drift_vec2){outline[i].x * size, outline[i].y * size};
    }
    add_lathe(model, finish, base, outline, DRIFT_COUNT(outline), 18);
    add_shape(model, (paint){STONE, 0x3c2c20},
              drift_geometry_cylinder(NULL, 0.53f * size, 0.02f, 12),
              vec3(base.x, base.y + 0.88f * size, base.z), drift_quat_identity());
    add_round_solid(model, base, 0.48f * size, 0.85f * size);
}

void add_orange_tree(builder *model, drift_vec3 base)
{
    const uint32_t boughs = 5;
    const drift_vec3 fork = {0.04f, 1.65f, 0.02f};
    add_pot(model, (paint){STONE, 0xc06c44}, base, 0.9f);
    add_round_solid(model, base, 0.05f, fork.y);
    // It keeps the camera out of the leaves.
    add_barrier(model, drift_vec3_add(base, vec3(-0.8f, 1.9f, -0.8f)),
                drift_vec3_add(base, vec3(0.8f, 3.2f, 0.8f)));
    const drift_affine outer = enter(model, base, random_between(model, 0, DRIFT_PIF));
    add_rod(model, timber, vec3(0, 0.7f, 0), fork, 0.065f);
    for (uint32_t i = 0; i < boughs; ++i) {
        const drift_vec3 out = on_circle(i == 0 ? 0 : 0.52f, DRIFT_PIF / 2 * (float)i);
        const float height = i == 0 ? 2.85f : random_between(model, 2.2f, 2.5f);
        const clump crown = {{out.x, height, out.y},
                             {0.6f, 0.52f, 0.6f},
                             0.17f,
                             .dark = 0x487c28,
                             .light = 0x90b83c};
        add_rod(model, timber, fork, crown.middle, 0.035f);
        add_clump(model, &crown);
        for (uint32_t fruit = 0; fruit < 8; ++fruit) {
            const drift_vec3 offset = drift_vec3_multiply(crown.radii, random_direction(model));
            add_shape(model, (paint){ENAMEL, 0xff8c14}, drift_geometry_sphere(NULL, 0.055f, 7),
                      drift_vec3_add(crown.middle, offset), drift_quat_identity());
        }
    }
    model->frame = outer;
}

// A flame, with tufts that stand out from it.
void add_cypress(builder *model, drift_vec3 base, float height)
{
    drift_vec2 outline[36];
    const uint32_t count = DRIFT_COUNT(outline);
    for (uint32_t i = 0; i < count; ++i) {
        const float up = (float)i / (float)(count - 1);
        outline[i] = (drift_vec2){0.16f * height * sqrtf(up + 0.03f) * (1 - up * up), up * height};
    }
    drift_geometry tree = drift_geometry_lathe(NULL, outline, count, 14);
    for (uint32_t i = 0; i < tree.vertex_count; ++i) {
        drift_vec2 *uv = &tree.uvs[0][i];
        const float tuft = noise(uv->x, uv->y + height / 7, 7, 23) - 0.5f;
        const drift_vec3 out = {tree.positions[i].x, 0, tree.positions[i].z};
        tree.positions[i] = drift_vec3_add_scaled(tree.positions[i], out, 0.5f * tuft);
        *uv = (drift_vec2){4 * uv->x, height * uv->y};
    }
    add_shape(model, (paint){NEEDLES, 0xffffff}, tree, base, drift_quat_identity());
}

void add_flowers(builder *model, drift_vec3 middle, drift_vec3 radii, uint32_t blossom)
{
    const clump bush = {middle, radii, 0.14f, 0x44782a, 0x7ca83c, blossom, 0.7f};
    add_clump(model, &bush);
}

void add_flower_pot(builder *model, drift_vec3 base, uint32_t blossom)
{
    add_pot(model, (paint){ENAMEL, 0x1f58a0}, base, 0.5f);
    add_flowers(model, vec3(base.x, base.y + 0.68f, base.z), vec3(0.36f, 0.28f, 0.36f), blossom);
}
