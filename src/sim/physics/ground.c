// Analytic ground: floors that the game gives as functions.
#include "sim/physics/world.h"

// Heights this far to each side give a floor's normal.
#define SAMPLE_SPACING 0.001

void drift_world_set_ground(drift_world *world, drift_ground ground)
{
    uint32_t kept = 0;
    bool replaced = false;
    for (uint32_t row = 0; row < world->grounds.count; row++) {
        const drift_ground old = world->grounds.items[row];
        const bool same = old.height == ground.height && old.user == ground.user;
        replaced |= same;
        if (!same || ground.layers > 0) {
            world->grounds.items[kept++] = same ? ground : old;
        }
    }
    world->grounds.count = kept;
    if (!replaced && ground.height && ground.layers > 0) {
        DRIFT_ARRAY_PUSH(world->allocator, &world->grounds, ground);
    }
}

typedef struct sheet {
    const drift_ground *ground;
    uint32_t layer;
    double height;
} sheet;

static bool is_there(double height)
{
    return fabs(height) <= DRIFT_PHYSICS_MAX_POSITION;
}

// The gentler of the slopes to its two sides if they disagree, as they do at an edge or a step.
static float slope_along(const sheet *of, drift_dvec3 point, double x, double z)
{
    const drift_ground *ground = of->ground;
    const double ahead = ground->height(ground->user, of->layer, point.x + x, point.z + z);
    const double behind = ground->height(ground->user, of->layer, point.x - x, point.z - z);
    const double up = is_there(ahead) ? (ahead - of->height) / SAMPLE_SPACING : DBL_MAX;
    const double down = is_there(behind) ? (of->height - behind) / SAMPLE_SPACING : DBL_MAX;
    const double gentler = fabs(up) < fabs(down) ? up : down;
    if (gentler == DBL_MAX) {
        return 0;
    }
    return (float)(fabs(up / 2 - down / 2) < 1 ? (up + down) / 2 : gentler);
}

static bool find_floor(const drift_world *world, drift_dvec3 point, bool only_below,
                       drift_floor *floor)
{
    sheet best = {0};
    double least = DBL_MAX;
    for (uint32_t row = 0; row < world->grounds.count; row++) {
        const drift_ground *ground = &world->grounds.items[row];
        for (uint32_t layer = 0; layer < ground->layers; layer++) {
            const double height = ground->height(ground->user, layer, point.x, point.z);
            const double distance = fabs(height - point.y);
            if (is_there(height) && !(only_below && height > point.y) &&
                (distance < least || (distance == least && height < best.height))) {
                best = (sheet){ground, layer, height};
                least = distance;
            }
        }
    }
    if (best.ground && floor) {
        const float along_x = slope_along(&best, point, SAMPLE_SPACING, 0);
        const float along_z = slope_along(&best, point, 0, SAMPLE_SPACING);
        *floor = (drift_floor){best.height,
                               drift_vec3_normalize(drift_vec3_make(0 - along_x, 1, 0 - along_z))};
    }
    return best.ground;
}

bool drift_world_nearest_floor(const drift_world *world, drift_dvec3 point, drift_floor *floor)
{
    return drift_dvec3_finite(point) && find_floor(world, point, false, floor);
}

bool drift_world_floor_below(const drift_world *world, drift_dvec3 point, drift_floor *floor)
{
    return drift_dvec3_finite(point) && find_floor(world, point, true, floor);
}
