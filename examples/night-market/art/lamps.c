// What the lamps look like. These only glow: the light that they give is in the scenes.
#include "art.h"

#define NEON_RADIUS 0.02f

// Round its origin, where its light is.
void build_lantern(builder *model, uint32_t paper)
{
    const drift_vec2 radii =
        paper == RED_PAPER ? (drift_vec2){0.2f, 0.17f} : (drift_vec2){0.15f, 0.2f};
    drift_vec2 outline[9];
    for (uint32_t i = 0; i < DRIFT_COUNT(outline); ++i) {
        const drift_vec3 point = on_circle(1, 0.3f * ((float)i - 4));
        outline[i] = (drift_vec2){radii.x * point.x, radii.y * point.y};
    }
    add_lathe(model, (paint){paper, 0x401008}, vec3(0, 0, 0), outline, DRIFT_COUNT(outline), 14);
    add_shape(model, iron, drift_geometry_cylinder(NULL, 0.38f * radii.x, 2.15f * radii.y, 8),
              vec3(0, 0, 0), drift_quat_identity());
    add_rod(model, iron, vec3(0, -0.28f, 0), vec3(0, 0.3f, 0), 0.005f);
    add_rod(model, (paint){GLAZE, 0xc03018}, vec3(0, -0.38f, 0), vec3(0, -0.26f, 0), 0.014f);
}

void build_bulb(builder *model, uint32_t variant)
{
    (void)variant;
    add_ball(model, (paint){BULB, 0}, vec3(0, 0, 0), 0.028f);
    add_rod(model, iron, vec3(0, 0.02f, 0), vec3(0, 0.07f, 0), 0.013f);
}

// From -4 to 4 along X, with y = x^2 / 25.
void build_cord(builder *model, uint32_t variant)
{
    (void)variant;
    for (int i = -8; i < 8; ++i) {
        const float from = (float)i / 2;
        const float to = from + 0.5f;
        add_rod(model, iron, vec3(from, from * from / 25, 0), vec3(to, to * to / 25, 0), 0.007f);
    }
}

// `path` joins the keys of a number pad, with 1 at the bottom left. A space lifts the pen.
static void add_neon(builder *model, material gas, const char *path, float y, drift_vec2 half_size)
{
    drift_vec3 last = {0};
    for (const char *key = path; *key; ++key) {
        const int row = (*key - '1') / 3;
        const drift_vec3 point = {half_size.x * (float)((*key - '1') % 3 - 1),
                                  y + half_size.y * (float)(row - 1), 0.07f};
        if (*key != ' ' && key > path && key[-1] != ' ') {
            add_rod(model, (paint){gas, 0}, last, point, NEON_RADIUS);
        }
        last = point;
    }
}

// Three letters, one above another, on each face of a board.
void build_sign(builder *model, uint32_t gas)
{
    static const char *const tea[] = {"79 82", "9713 45", "14863 46"};
    static const char *const inn[] = {"79 82 13", "1739", "1739"};
    add_box(model, iron, vec3(0, 0, 0), vec3(0.74f, 1.94f, 0.08f), 0);
    for (int face = 0; face < 2; ++face) {
        add_neon(model, gas, "17931", 0, (drift_vec2){0.31f, 0.9f});
        for (int i = 0; i < 3; ++i) {
            add_neon(model, gas, gas == CYAN_NEON ? tea[i] : inn[i], 0.54f * (float)(1 - i),
                     (drift_vec2){0.15f, 0.19f});
        }
        add_box(model, iron, vec3(0, face ? 0.8f : -0.8f, 0), vec3(0.9f, 0.04f, 0.04f), 0);
        enter(model, vec3(0, 0, 0), DRIFT_PIF);
    }
}

// It stands on the ground, 0.75 m under its origin.
void build_light_box(builder *model, uint32_t variant)
{
    (void)variant;
    add_box(model, iron, vec3(0, 0, -0.09f), vec3(0.48f, 0.66f, 0.16f), 0.01f);
    add_picture(model, (paint){LIGHT_BOX, 0}, vec3(0, 0, -0.005f), 0.42f, 0.6f);
    for (int side = -1; side <= 1; side += 2) {
        const float x = 0.21f * (float)side;
        add_rod(model, iron, vec3(x, -0.75f, -0.09f), vec3(x, 0, -0.09f), 0.018f);
        add_box(model, iron, vec3(x, -0.73f, -0.09f), vec3(0.04f, 0.04f, 0.4f), 0);
    }
}

// A cage round a glow, on a bracket from a wall 0.7 m behind it.
void build_pierced_lamp(builder *model, uint32_t variant)
{
    (void)variant;
    static const drift_vec2 cap[] = {
        {0, 0.14f}, {0.19f, 0.14f}, {0.06f, 0.25f}, {0.01f, 0.32f}, {0.01f, 0.5f}};
    add_lathe(model, brass, vec3(0, 0, 0), cap, DRIFT_COUNT(cap), 8);
    add_rod(model, iron, vec3(0, 0.5f, 0.05f), vec3(0, 0.5f, -0.7f), 0.015f);
    add_shape(model, brass, drift_geometry_cylinder(NULL, 0.13f, 0.04f, 8), vec3(0, -0.16f, 0),
              drift_quat_identity());
    for (int side = 0; side < 6; ++side) {
        enter(model, vec3(0, 0, 0), DRIFT_PIF / 3);
        add_picture(model, (paint){BRIGHT_WINDOW, 0}, vec3(0, 0, 0.11f), 0.127f, 0.3f);
    }
}

// An iron basket on legs.
void build_brazier(builder *model, uint32_t variant)
{
    (void)variant;
    const int bars = 14;
    const float step = 2 * DRIFT_PIF / (float)bars;
    const drift_vec3 next = on_circle(0.3f, step);
    for (int i = 0; i < bars; ++i) {
        enter(model, vec3(0, 0, 0), step);
        add_rod(model, iron, vec3(0.17f, 0.5f, 0), vec3(0.32f, 0.94f, 0), 0.014f);
        add_rod(model, iron, vec3(0.3f, 0.88f, 0), vec3(next.x, 0.88f, next.y), 0.014f);
        add_ball(model, iron, vec3(0.12f, 0.54f, 0), 0.05f);
        if (i % 5 == 0) {
            add_rod(model, iron, vec3(0.32f, 0, 0), vec3(0.15f, 0.52f, 0), 0.018f);
        }
    }
}

// What burns in the brazier.
void build_fire(builder *model, uint32_t variant)
{
    (void)variant;
    static const drift_vec2 outline[] = {{0, 0},          {0.04f, 0.03f},  {0.055f, 0.1f},
                                         {0.042f, 0.17f}, {0.024f, 0.24f}, {0.01f, 0.31f},
                                         {0, 0.38f}};
    for (int i = 0; i < 12; ++i) {
        drift_geometry tongue = drift_geometry_lathe(NULL, outline, DRIFT_COUNT(outline), 6);
        for (uint32_t j = 0; j < tongue.vertex_count; ++j) {
            tongue.positions[j].z +=
                0.022f * (float)drift_sin(20 * tongue.positions[j].y + (float)i);
        }
        const float out = 0.03f + 0.01f * (float)i;
        enter(model, vec3(0, 0, 0), GOLDEN_ANGLE);
        add_shape(model, (paint){FIRE, 0}, tongue, vec3(out, 0.86f - 2.2f * out, 0),
                  about_z(random_between(model, -0.2f, 0.2f)));
    }
}
