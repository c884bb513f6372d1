// The plan: a palace to the north, cloisters to the east and south, and to the west an open arcade
// that lets the low sun in.
#include "art.h"
#include "scenery.h"

#define HALF_WIDTH (3.5f * BAY)
#define HALF_LENGTH (4 * BAY)
#define SKY 30.0f // as high as the unseen fences go
#define PALACE_HEIGHT 6.3f
#define UNDER_ROOF 0.22f // how far a wall runs on above its eave
#define TERRACE_HALF_WIDTH 6.0f
#define TERRACE_DEPTH 4.5f
#define STAIR_HALF_WIDTH 2.2f
#define STEP_COUNT 6
#define STEP_DEPTH 0.36f

enum {
    MAGENTA = 0xe0358c,
    SCARLET = 0xe83a2c,
    LILAC = 0xa878e0
};

static void add_floor(builder *model, paint finish, drift_vec3 low, float width, float length)
{
    add_panel(model, finish, vec3(low.x, low.y, low.z + length), vec3(width, 0, 0),
              vec3(0, 0, -length));
}

static void add_ground(builder *model)
{
    const float square = 3.6f; // from the fountain to the edge of its clay floor
    add_floor(model, (paint){FLAGSTONES, 0xffffff}, vec3(-HALF_WIDTH - 0.4f, 0, -HALF_LENGTH),
              2 * HALF_WIDTH + 0.4f, 2 * HALF_LENGTH);
    add_floor(model, clay, vec3(HALF_WIDTH, 0, -HALF_LENGTH), BAY, 2 * HALF_LENGTH);
    add_floor(model, clay, vec3(-HALF_WIDTH - 0.4f, 0, HALF_LENGTH), 2 * HALF_WIDTH + BAY + 0.4f,
              BAY);
    add_floor(model, clay, vec3(-square, 0.006f, -square), 2 * square, 2 * square);
    for (uint32_t side = 0; side < 4; ++side) {
        const drift_affine outer = enter(model, vec3(0, 0, 0), DRIFT_PIF / 2 * (float)side);
        add_floor(model, mosaic, vec3(-square, 0.006f, square), 2 * square + 0.4f, 0.4f);
        model->frame = outer;
    }
    add_solid(model, vec3(-HALF_WIDTH - 1, -2, -HALF_LENGTH - 1),
              vec3(HALF_WIDTH + BAY + 1, 0, HALF_LENGTH + BAY + 1));
}

// A band of tiles along the foot of a wall.
static void add_dado(builder *model, drift_vec3 left, float width)
{
    const float height = 1.2f;
    add_panel(model, mosaic, vec3(left.x, left.y, left.z + 0.02f), vec3(width, 0, 0),
              vec3(0, height, 0));
    add_panel(model, (paint){ENAMEL, 0x1b4a94}, vec3(left.x, left.y + height, left.z + 0.02f),
              vec3(width, 0, 0), vec3(0, 0.07f, 0));
}

// A roofed walk behind an arcade, which runs on by `left` and `right` to turn a corner.
static void add_cloister(builder *model, uint32_t bays, float left, float right)
{
    const float half = BAY * (float)bays / 2;
    const float from = -half - left;
    const float to = half + right;
    add_arcade(model, bays);
    add_block(model, ochre, vec3(from, 0, -BAY - 0.5f), vec3(to, ARCADE_HEIGHT + 1.5f, -BAY));
    add_dado(model, vec3(from, 0, -BAY), to - from);
    add_roof(model, vec3((from + to) / 2, ARCADE_HEIGHT + 0.1f, 0.7f), to - from, BAY + 1.4f,
             false);
    add_panel(model, timber, vec3(from, ARCADE_HEIGHT - 0.1f, -BAY), vec3(to - from, 0, 0),
              vec3(0, 0, BAY));
    add_solid(model, vec3(from, ARCADE_HEIGHT - 0.1f, -BAY), vec3(to, ARCADE_HEIGHT + 0.2f, -0.2f));
    for (uint32_t bay = 0; bay < bays; ++bay) {
        const float x = BAY * ((float)bay + 0.5f) - half;
        add_box(model, timber, vec3(x - BAY / 2, ARCADE_HEIGHT - 0.2f, -BAY / 2),
                vec3(0.2f, 0.22f, BAY), 0);
        if (bay % 3 == 1) {
            add_door(model, vec3(x, 0, -BAY), 1.4f, 2.7f);
        } else {
            add_window(model, vec3(x, 1.6f, -BAY), true);
            add_lantern(model, vec3(x, 3.6f, 0));
        }
        if (bay % 3 == 0 && bay > 0) {
            add_flowers(model, vec3(x - BAY / 2, 4, 0.5f), vec3(1.2f, 0.5f, 0.4f), MAGENTA);
            add_flowers(model, vec3(x - BAY / 2, 3.1f, 0.36f), vec3(0.4f, 0.9f, 0.25f), MAGENTA);
        }
    }
}

static void add_lookout(builder *model, uint32_t bays)
{
    const float half = BAY * (float)bays / 2;
    add_arcade(model, bays);
    for (uint32_t bay = 0; bay < bays; ++bay) {
        const float x = BAY * (float)bay - half;
        add_balustrade(model, x + 0.2f, x + BAY - 0.2f);
        if (bay % 3 == 1) {
            add_flowers(model, vec3(x + BAY, 4.3f, 0.1f), vec3(1.1f, 0.45f, 0.5f), MAGENTA);
        }
    }
    add_barrier(model, vec3(-half - BAY, 0, -1), vec3(half, SKY, -0.1f));
    add_block(model, whitewash, vec3(-half - BAY - 0.5f, 0, -0.4f),
              vec3(-half + 0.2f, 5.9f, 0.35f));
}

static void add_tower(builder *model, drift_vec3 base, float height)
{
    const float half = 1.9f;
    add_block(model, rose, vec3(base.x - half, 0, base.z - half),
              vec3(base.x + half, height + UNDER_ROOF, base.z + half));
    add_box(model, limestone, vec3(base.x, height - 2.7f, base.z), vec3(4, 0.18f, 4), 0.03f);
    for (uint32_t side = 0; side < 4; ++side) {
        const drift_affine outer = enter(model, base, DRIFT_PIF / 2 * (float)side);
        add_roof(model, vec3(0, height, half + 0.5f), 2 * half + 1, half + 0.5f, true);
        add_window(model, vec3(-0.62f, height - 2.2f, half), false);
        add_window(model, vec3(0.62f, height - 2.2f, half), false);
        model->frame = outer;
    }
    add_window(model, vec3(base.x, 4, base.z + half), true);
}

static void add_portal(builder *model)
{
    static const drift_vec2 dome[] = {{1.75f, 0},   {1.9f, 0.4f}, {1.88f, 0.85f}, {1.68f, 1.3f},
                                      {1.3f, 1.7f}, {0.8f, 2},    {0.3f, 2.25f},  {0, 2.5f}};
    const float half = 2.4f;
    const float front = 0.5f;
    const float top = PALACE_HEIGHT + 0.9f;
    add_block(model, whitewash, vec3(-half, 0, -4.3f), vec3(half, top, front));
    add_panel(model, mosaic, vec3(-2, TERRACE_HEIGHT, front + 0.02f), vec3(4, 0, 0),
              vec3(0, 4.4f, 0));
    add_box(model, limestone, vec3(0, TERRACE_HEIGHT + 4.45f, front), vec3(4.3f, 0.18f, 0.24f),
            0.02f);
    add_door(model, vec3(0, TERRACE_HEIGHT, front), 2.3f, 3.5f);
    add_box(model, limestone, vec3(0, top, -1.9f), vec3(2 * half + 0.3f, 0.2f, 5.1f), 0.03f);
    for (int32_t i = -3; i <= 3; ++i) {
        const float x = 0.72f * (float)i;
        add_box(model, whitewash, vec3(x, top + 0.2f, front - 0.1f), vec3(0.5f, 0.24f, 0.26f), 0);
        add_box(model, whitewash, vec3(x, top + 0.42f, front - 0.1f), vec3(0.24f, 0.2f, 0.26f), 0);
        add_shape(model, brick, box_shape(model, vec3(0.4f, 0.4f, 0.08f), 0.01f),
                  vec3(0.85f * x, top - 0.85f, front), about_z(DRIFT_PIF / 4));
    }
    add_lathe(model, (paint){ENAMEL, 0x1f9aa0}, vec3(0, top + 0.1f, -2), dome, DRIFT_COUNT(dome),
              32);
    add_ball(model, brass, vec3(0, top + 2.7f, -2), 0.17f);
    add_ball(model, brass, vec3(0, top + 2.95f, -2), 0.1f);
}

static void add_palace(builder *model)
{
    const float left = -HALF_WIDTH;
    const float right = HALF_WIDTH + BAY + 0.5f;
    add_block(model, ochre, vec3(left, 0, -5), vec3(right, PALACE_HEIGHT + UNDER_ROOF, 0));
    add_barrier(model, vec3(left, 0, -1), vec3(right, SKY, 0));
    add_roof(model, vec3((left + 3 + right) / 2, PALACE_HEIGHT, 0.55f), right - left - 3, 3.2f,
             false);
    add_portal(model);
    add_tower(model, vec3(left + 1.4f, 0, -1.6f), 9.4f);
    add_dado(model, vec3(-TERRACE_HALF_WIDTH, TERRACE_HEIGHT, 0), 2 * TERRACE_HALF_WIDTH);
    add_dado(model, vec3(TERRACE_HALF_WIDTH, 0, 0), right - TERRACE_HALF_WIDTH);
    for (int32_t side = -1; side <= 1; side += 2) {
        const float x = 4.6f * (float)side;
        add_window(model, vec3(x, 2.7f, 0), true);
        add_awning(model, vec3(x, 5, 0), 2.6f);
        add_flowers(model, vec3(x, 2.7f, 0.25f), vec3(0.6f, 0.2f, 0.2f), SCARLET);
    }
    add_window(model, vec3(8.2f, 4, 0), true);
    add_door(model, vec3(8.2f, 0, 0), 1.4f, 2.7f);
}

static void add_terrace(builder *model)
{
    const float half = TERRACE_HALF_WIDTH;
    const float rise = TERRACE_HEIGHT / STEP_COUNT;
    add_block(model, rose, vec3(-half, 0, 0), vec3(half, TERRACE_HEIGHT - 0.005f, TERRACE_DEPTH));
    add_floor(model, clay, vec3(-half, TERRACE_HEIGHT, 0), 2 * half, TERRACE_DEPTH);
    add_box(model, limestone, vec3(0, TERRACE_HEIGHT - 0.05f, TERRACE_DEPTH - 0.12f),
            vec3(2 * half, 0.12f, 0.36f), 0.02f);
    for (uint32_t step = 1; step <= STEP_COUNT; ++step) {
        const float top = rise * (float)step;
        const float front = TERRACE_DEPTH + STEP_DEPTH * (float)(STEP_COUNT + 1 - step);
        add_block(model, mosaic, vec3(-STAIR_HALF_WIDTH, top - rise, TERRACE_DEPTH),
                  vec3(STAIR_HALF_WIDTH, top - 0.01f, front));
        add_box(model, limestone, vec3(0, top - 0.025f, front - STEP_DEPTH / 2),
                vec3(2 * STAIR_HALF_WIDTH + 0.08f, 0.055f, STEP_DEPTH + 0.06f), 0.02f);
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        const float x = (float)side;
        add_box(model, limestone,
                vec3(x * (half - 0.1f), TERRACE_HEIGHT - 0.045f, TERRACE_DEPTH / 2 + 0.04f),
                vec3(0.36f, 0.12f, TERRACE_DEPTH + 0.08f), 0.02f);
        add_flower_pot(model, vec3(x * 2.7f, 0, TERRACE_DEPTH + 0.6f),
                       side < 0 ? SCARLET : MAGENTA);
        add_flower_pot(model, vec3(x * 2.1f, TERRACE_HEIGHT, 1), LILAC);
        const drift_affine outer = enter(
            model, vec3(x * (half + STAIR_HALF_WIDTH) / 2, TERRACE_HEIGHT, TERRACE_DEPTH - 0.14f),
            0);
        add_balustrade(model, (STAIR_HALF_WIDTH - half) / 2, (half - STAIR_HALF_WIDTH) / 2);
        model->frame = outer;
    }
}

static void add_garden(builder *model)
{
    static const drift_vec3 oranges[] = {
        {-8.4f, 0, 0}, {-8.2f, 0, -8.6f}, {4.9f, 0, -6.4f}, {8.3f, 0, 6}};
    static const drift_vec3 pots[] = {{-9.7f, 0, 6},    {-9.7f, 0, -3},    {9.7f, 0, 0},
                                      {9.7f, 0, 9},     {-4.5f, 0, 11.2f}, {4.5f, 0, 11.2f},
                                      {-5.2f, 0, -6.9f}};
    // Outside the walls: x, height and z.
    static const drift_vec3 cypresses[] = {{-13, 11.5f, -13},     {-15, 9.5f, -15.5f}, {16, 13, -9},
                                           {16.5f, 11.5f, -5.5f}, {16, 12.5f, 5},      {7, 14, -19},
                                           {10, 12.5f, -19},      {4, 12, 18}};
    for (uint32_t i = 0; i < DRIFT_COUNT(oranges); ++i) {
        add_orange_tree(model, oranges[i]);
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(pots); ++i) {
        add_flower_pot(model, pots[i], i % 2 ? LILAC : SCARLET);
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(cypresses); ++i) {
        add_cypress(model, vec3(cypresses[i].x, -2, cypresses[i].z), cypresses[i].y);
    }
    add_bunting(model, vec3(-HALF_WIDTH, ARCADE_HEIGHT, -6), vec3(-2.4f, 6, -HALF_LENGTH + 0.5f));
    add_bunting(model, vec3(2.4f, 6, -HALF_LENGTH + 0.5f), vec3(HALF_WIDTH, ARCADE_HEIGHT, -3));
    add_bunting(model, vec3(-HALF_WIDTH, ARCADE_HEIGHT, 9),
                vec3(-4.5f, ARCADE_HEIGHT, HALF_LENGTH));
}

void build_courtyard(builder *model)
{
    const drift_affine middle = model->frame;
    add_ground(model);
    add_fountain(model);
    add_garden(model);

    enter(model, vec3(0, 0, -HALF_LENGTH), 0);
    add_palace(model);
    add_terrace(model);
    model->frame = middle;

    enter(model, vec3(HALF_WIDTH, 0, 0), -DRIFT_PIF / 2);
    add_cloister(model, 8, 0, BAY + 0.5f);
    model->frame = middle;

    enter(model, vec3(0, 0, HALF_LENGTH), DRIFT_PIF);
    add_cloister(model, 7, BAY + 0.5f, 0);
    model->frame = middle;

    enter(model, vec3(-HALF_WIDTH, 0, 0), DRIFT_PIF / 2);
    add_lookout(model, 8);
}
