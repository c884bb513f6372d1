// Stalls, their goods, and the people and plants among them.
#include "art.h"

#define STALL_WIDTH 2.8f
#define COUNTER_HEIGHT 0.92f
#define AWNING_FRONT 0.85f
#define AWNING_HEIGHT 2.42f // at its front
#define STRIPES 14

static const drift_vec2 bowl[] = {{0, 0},           {0.04f, 0},       {0.045f, 0.015f},
                                  {0.085f, 0.045f}, {0.105f, 0.095f}, {0.098f, 0.095f},
                                  {0.07f, 0.045f},  {0, 0.03f}};
static const drift_vec2 jar[] = {{0, 0},          {0.07f, 0},      {0.12f, 0.09f},
                                 {0.135f, 0.18f}, {0.11f, 0.26f},  {0.05f, 0.3f},
                                 {0.045f, 0.34f}, {0.065f, 0.37f}, {0, 0.35f}};
static const drift_vec2 pot[] = {{0, 0},          {0.15f, 0},     {0.2f, 0.05f},  {0.215f, 0.14f},
                                 {0.19f, 0.25f},  {0.21f, 0.27f}, {0.15f, 0.32f}, {0.02f, 0.35f},
                                 {0.035f, 0.39f}, {0, 0.4f}};

static const uint32_t glazes[] = {0x78b0a0, 0xe8e4dc, 0x284c9c, 0xa85830};

static void add_vessel(builder *model, paint finish, drift_vec3 base, const drift_vec2 *outline,
                       uint32_t count, float scale)
{
    const drift_affine outer = enter(model, base, 0);
    model->frame =
        drift_affine_make(model->frame.origin, drift_quat_identity(), drift_vec3_splat(scale));
    add_lathe(model, finish, vec3(0, 0, 0), outline, count, 18);
    model->frame = outer;
}
#define ADD_VESSEL(model, finish, base, outline, scale)                                            \
    add_vessel(model, finish, base, outline, DRIFT_COUNT(outline), scale)

// `data` is the stripe's left edge.
static drift_vec3 on_stripe(const void *data, float u, float v)
{
    const float x = *(const float *)data + u * STALL_WIDTH / STRIPES;
    return vec3(x, AWNING_HEIGHT + v * (0.35f + 0.4f * v), AWNING_FRONT - 2.1f * v);
}

// `data` is the two points that it hangs from.
static drift_vec3 on_scallop(const void *data, float u, float v)
{
    const drift_vec3 *ends = data;
    const float drop = 0.15f + 0.18f * sqrtf(u * (1 - u));
    return drift_vec3_add(drift_vec3_lerp(ends[0], ends[1], u), vec3(0, drop * (v - 1), 0));
}

static void add_awning(builder *model, uint32_t color)
{
    for (int i = 0; i < STRIPES; ++i) {
        const float left = STALL_WIDTH * ((float)i / STRIPES - 0.5f);
        const paint stripe = {CLOTH, i % 2 ? 0xe4d8c0 : color};
        add_sheet(model, stripe, 1, 4, on_stripe, &left);
        add_sheet(model, stripe, 6, 1, on_scallop,
                  (drift_vec3[]){on_stripe(&left, 0, 0), on_stripe(&left, 1, 0)});
        for (int side = -1; side <= 1; side += 2) {
            const float edge = (float)side * STALL_WIDTH / 2;
            const drift_vec3 ends[] = {on_stripe(&edge, 0, (float)i / STRIPES),
                                       on_stripe(&edge, 0, (float)(i + 1) / STRIPES)};
            add_sheet(model, stripe, 6, 1, on_scallop, ends);
        }
    }
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side * (STALL_WIDTH / 2 - 0.05f);
        add_rod(model, timber, vec3(x, 0, 0.4f), vec3(x, AWNING_HEIGHT + 0.08f, 0.4f), 0.035f);
        add_rod(model, timber, vec3(x, AWNING_HEIGHT - 0.03f, AWNING_FRONT),
                vec3(x, AWNING_HEIGHT + 0.45f, -1.2f), 0.025f);
    }
    add_rod(model, timber, vec3(-STALL_WIDTH / 2, 2.3f, 0.4f), vec3(STALL_WIDTH / 2, 2.3f, 0.4f),
            0.025f);
}

// Of slats, and heaped with fruit unless that is 0.
static void add_crate(builder *model, drift_vec3 base, float turn, uint32_t fruit)
{
    const drift_affine outer = enter(model, base, turn);
    for (int side = 0; side < 4; ++side) {
        enter(model, vec3(0, 0, 0), DRIFT_PIF / 2);
        add_box(model, timber, vec3(0.22f, 0.11f, 0.22f), vec3(0.04f, 0.22f, 0.04f), 0);
        add_box(model, weathered(model, planks, 0.3f), vec3(0, 0.05f, 0.245f),
                vec3(0.5f, 0.08f, 0.015f), 0);
        add_box(model, weathered(model, planks, 0.3f), vec3(0, 0.16f, 0.245f),
                vec3(0.5f, 0.08f, 0.015f), 0);
    }
    for (int layer = 0; fruit && layer < 3; ++layer) {
        const int across = 4 - layer;
        for (int i = 0; i < across * across; ++i) {
            const int row = i / across;
            const float middle = (float)(across - 1) / 2;
            const drift_vec3 place = {0.112f * ((float)(i % across) - middle),
                                      0.2f + 0.075f * (float)layer, 0.112f * ((float)row - middle)};
            add_shape(model, weathered(model, (paint){GLAZE, fruit}, 0.2f),
                      drift_geometry_sphere(NULL, random_between(model, 0.05f, 0.062f), 10), place,
                      drift_quat_identity());
        }
    }
    model->frame = outer;
}

void build_crates(builder *model, uint32_t variant)
{
    (void)variant;
    for (int i = 0; i < 3; ++i) {
        add_crate(model, vec3(0, 0.22f * (float)i, 0), random_between(model, -0.2f, 0.2f),
                  i == 2 ? 0xf08418 : 0);
    }
    add_crate(model, vec3(0.58f, 0, 0.12f), 0.3f, 0x94b434);
    ADD_VESSEL(model, ((paint){GLAZE, 0x5c3420}), vec3(-0.6f, 0, -0.1f), jar, 2.1f);
}

// Strings of peppers and garlic, from the stall's front pole.
static void add_hanging_goods(builder *model, float from, float to, int strings)
{
    for (int i = 0; i < strings; ++i) {
        const float x = drift_lerp(from, to, (float)i / (float)(strings - 1));
        const int count = 9 + (int)random_between(model, 0, 8);
        const paint goods = {GLAZE, i % 3 == 1 ? 0xe0d0b0 : 0xb82410};
        for (int j = 0; j < count; ++j) {
            const drift_quat splay = drift_quat_yaw_pitch(GOLDEN_ANGLE * (float)j, 0.5f);
            const drift_vec3 stalk = {x, 2.27f - 0.032f * (float)j, 0.4f};
            add_shape(model, weathered(model, goods, 0.3f),
                      drift_geometry_capsule(NULL, i % 3 == 1 ? 0.028f : 0.014f,
                                             i % 3 == 1 ? 0.06f : 0.12f, 6),
                      drift_vec3_add(stalk, drift_quat_rotate(splay, vec3(0, -0.06f, 0))), splay);
        }
    }
}

static void add_noodle_bar(builder *model)
{
    const paint china = {GLAZE, 0xe8e4dc};
    ADD_VESSEL(model, brass, vec3(-0.2f, COUNTER_HEIGHT, -0.12f), pot, 1);
    ADD_VESSEL(model, ((paint){METAL, 0xf4a888}), vec3(-1.05f, COUNTER_HEIGHT, 0), pot, 0.75f);
    for (int i = 0; i < 4; ++i) {
        ADD_VESSEL(model, china, vec3(0.85f, COUNTER_HEIGHT + 0.035f * (float)i, -0.25f), bowl, 1);
    }
    for (int i = -1; i <= 1; ++i) {
        const float x = 0.9f * (float)i;
        ADD_VESSEL(model, i ? china : ((paint){GLAZE, 0x2c5090}),
                   vec3(x + 0.2f, COUNTER_HEIGHT, 0.27f), bowl, 1);
        ADD_VESSEL(model, ((paint){GLAZE, 0x285030}), vec3(x - 0.35f, COUNTER_HEIGHT, 0.1f), jar,
                   0.4f);
        add_shape(model, (paint){GLAZE, 0xa02818}, drift_geometry_cylinder(NULL, 0.17f, 0.05f, 20),
                  vec3(x, 0.58f, 0.85f), drift_quat_identity());
        for (int leg = 0; leg < 4; ++leg) {
            const drift_vec3 out = on_circle(0.1f, DRIFT_PIF / 2 * (float)leg + x);
            add_rod(model, timber, vec3(x + 2 * out.x, 0, 0.85f + 2 * out.y),
                    vec3(x + out.x, 0.56f, 0.85f + out.y), 0.018f);
        }
    }
}

// Against the wall behind the seller.
static void add_shelves(builder *model)
{
    for (int shelf = 0; shelf < 3; ++shelf) {
        const float height = 1.1f + 0.4f * (float)shelf;
        add_box(model, timber, vec3(0.65f, height - 0.02f, -1.05f), vec3(1.6f, 0.04f, 0.24f), 0);
        for (int i = 0; i < 6; ++i) {
            const paint glaze = {GLAZE,
                                 glazes[drift_random_below(&model->random, DRIFT_COUNT(glazes))]};
            ADD_VESSEL(model, glaze, vec3(0.26f * (float)i, height, -1.05f), jar,
                       random_between(model, 0.5f, 0.85f));
        }
    }
}

void build_stall(builder *model, uint32_t variant)
{
    static const uint32_t stripes[] = {
        [NOODLES] = 0xb02a20, [FRUIT] = 0x1c6c68, [POTTERY] = 0x28407c};
    static const uint32_t fruits[] = {0xf08418, 0xc02418, 0xe8c428, 0x84ac30, 0xf08418};

    add_awning(model, stripes[variant]);
    add_box(model, planks, vec3(0, 0.44f, -0.05f), vec3(STALL_WIDTH - 0.3f, 0.86f, 0.7f), 0);
    add_box(model, variant == NOODLES ? (paint){POLISH, 0x38140c} : timber,
            vec3(0, COUNTER_HEIGHT - 0.03f, 0), vec3(STALL_WIDTH, 0.06f, 0.95f), 0.01f);
    add_hanging_goods(model, -1.2f, variant == NOODLES ? -0.5f : 1.2f, variant == NOODLES ? 4 : 8);
    if (variant == NOODLES) {
        add_noodle_bar(model);
        add_shelves(model);
    }
    for (int i = 0; variant == FRUIT && i < 5; ++i) {
        const float x = 0.54f * (float)(i - 2);
        add_crate(model, vec3(x, COUNTER_HEIGHT, 0.15f), 0, fruits[i]);
        add_crate(model, vec3(x, 0, 0.7f), random_between(model, -0.1f, 0.1f), 0);
        add_crate(model, vec3(x, 0.22f, 0.7f), 0, fruits[(i + 2) % 5]);
    }
    for (int i = 0; variant == POTTERY && i < 14; ++i) {
        const drift_vec3 base = {0.18f * (float)i - 1.17f, i % 2 ? COUNTER_HEIGHT : 0,
                                 i % 2 ? 0.2f : 0.65f};
        ADD_VESSEL(model, ((paint){GLAZE, glazes[(i + i / 4) % 4]}), base, jar,
                   random_between(model, 0.8f, 1.45f));
    }
}

// Bamboo in a pot.
void build_tree(builder *model, uint32_t variant)
{
    (void)variant;
    ADD_VESSEL(model, ((paint){GLAZE, 0x24484c}), vec3(0, 0, 0), jar, 1.7f);
    for (int cane = 0; cane < 8; ++cane) {
        const drift_vec3 lean =
            on_circle(random_between(model, 0.15f, 0.5f), GOLDEN_ANGLE * (float)cane);
        const drift_vec3 foot = {0.1f * lean.x, 0.5f, 0.1f * lean.y};
        const drift_vec3 tip = {lean.x, random_between(model, 1.6f, 2.6f), lean.y};
        add_rod(model, (paint){GLAZE, 0x6c7c30}, foot, tip, 0.011f);
        for (int i = 0; i < 12; ++i) {
            const drift_quat way = drift_quat_yaw_pitch(random_between(model, 0, 2 * DRIFT_PIF),
                                                        random_between(model, -0.9f, 0.7f));
            const drift_vec3 joint =
                drift_vec3_lerp(foot, tip, random_between(model, 0.45f, 0.95f));
            add_shape(model, (paint){LEAVES, 0xffffff},
                      drift_geometry_plane(NULL, (drift_vec2){0.3f, 0.42f}),
                      drift_vec3_add(joint, drift_quat_rotate(way, vec3(0, 0, -0.21f))), way);
        }
    }
}

// In a long coat, under an umbrella or else a straw hat.
void build_figure(builder *model, uint32_t umbrella)
{
    static const drift_vec2 coat[] = {{0, 0.3f},       {0.27f, 0.3f}, {0.22f, 0.7f},
                                      {0.165f, 1.02f}, {0.2f, 1.25f}, {0.19f, 1.35f},
                                      {0.06f, 1.43f},  {0.05f, 1.5f}};
    static const drift_vec2 cone[] = {{0, 0.3f}, {1, 0}, {1, 0}, {0.55f, 0.28f}, {0, 0.5f}};
    const paint cloth = {CLOTH, umbrella ? 0x242c40 : 0x384c68};
    add_lathe(model, cloth, vec3(0, 0, 0), coat, DRIFT_COUNT(coat), 14);
    add_ball(model, (paint){CLOTH, umbrella ? 0x181210 : 0x906040}, vec3(0, 1.52f, 0), 0.095f);
    for (int i = -1; i <= 1; i += 2) {
        const float side = (float)i;
        const drift_vec3 elbow = {0.25f * side, 1.05f, 0.04f};
        add_rod(model, iron, vec3(0.08f * side, 0, 0.1f * side), vec3(0.08f * side, 0.4f, 0),
                0.05f);
        add_rod(model, cloth, vec3(0.16f * side, 1.35f, 0), elbow, 0.06f);
        add_ball(model, cloth, elbow, 0.06f);
        add_ball(model, cloth, vec3(0.15f * side, 1.33f, 0), 0.07f);
        add_rod(model, cloth, elbow, vec3(0.05f * side, 1.1f, 0.25f), 0.055f);
    }
    if (umbrella) {
        add_rod(model, timber, vec3(0.05f, 1.05f, 0.22f), vec3(0.05f, 2.05f, 0.1f), 0.012f);
        ADD_VESSEL(model, ((paint){CLOTH, 0xd03020}), vec3(0.05f, 1.68f, 0.1f), cone, 0.58f);
    } else {
        ADD_VESSEL(model, ((paint){CLOTH, 0xc8a868}), vec3(0, 1.53f, 0), cone, 0.3f);
    }
}
