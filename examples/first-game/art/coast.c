// What lies beyond the walls: a headland, the sea, and islands that fade into the haze.
#include "models.h"

#define SEA_LEVEL (-14.0f)
#define HORIZON 3000.0f

typedef struct ridge {
    float distance, height;
    uint32_t color;
} ridge;

// A ring that faces inward, and is under water for half of the way round.
static drift_vec3 islands(const void *data, float u, float v)
{
    const ridge *ring = data;
    const float own = ring->distance / HORIZON;
    const float crest = 0.7f * noise(u, own, 13, 40) + 0.22f * noise(u, own, 41, 40) +
                        0.08f * noise(u, own, 120, 40) - 0.42f;
    const drift_vec3 level = on_circle(ring->distance, 2 * DRIFT_PIF * u);
    return vec3(level.x, SEA_LEVEL + ring->height * (crest + v - 1), level.y);
}

static drift_vec3 sea(const void *data, float u, float v)
{
    (void)data;
    return vec3(HORIZON * (2 * u - 1), SEA_LEVEL, HORIZON * (1 - 2 * v));
}

void build_coast(builder *model)
{
    static const ridge ridges[] = {
        {500, 70, 0x647c78}, {900, 170, 0x748a9c}, {1500, 360, 0x8498b4}};
    static const drift_vec2 headland[] = {{34, SEA_LEVEL}, {24, -6}, {18, -2.5f}, {0, -1}};
    for (uint32_t i = 0; i < DRIFT_COUNT(ridges); ++i) {
        add_sheet(model, (paint){HAZE, ridges[i].color}, 300, 1, islands, &ridges[i]);
    }
    add_sheet(model, (paint){SEA, 0x107ca8}, 8, 8, sea, NULL);
    add_lathe(model, (paint){FOLIAGE, 0x6c7840}, vec3(3, 0, -3), headland, DRIFT_COUNT(headland),
              24);
}
