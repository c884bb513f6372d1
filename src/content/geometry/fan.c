#include "content/geometry/fan.h"

#include "content/geometry/vertices.h"

#include <string.h>

// A triangle's height as a share of its length.
#define THINNEST 1e-3
// Lets edges that only just meet count as meeting.
#define SLACK 1e-9

enum {
    FIRST_UV = 1,
    FIRST_COLOR = FIRST_UV + 2 * DRIFT_UV_SETS,
    FIRST_NORMAL = FIRST_COLOR + 4,
};

static const drift_fan_point hub_point = {0};

static uint32_t after(const drift_fan *fan, uint32_t i)
{
    return i + 1 == fan->size ? 0 : i + 1;
}

static uint32_t before(const drift_fan *fan, uint32_t i)
{
    return (i == 0 ? fan->size : i) - 1;
}

static void read_values(const drift_geometry *geometry, uint32_t vertex, float *values)
{
    memset(values, 0, DRIFT_FAN_VALUES * sizeof(float));
    for (size_t set = 0; set < DRIFT_UV_SETS; ++set) {
        if (geometry->uvs[set]) {
            memcpy(values + FIRST_UV + 2 * set, &geometry->uvs[set][vertex], sizeof(drift_vec2));
        }
    }
    if (geometry->colors) {
        memcpy(values + FIRST_COLOR, &geometry->colors[vertex], sizeof(drift_vec4));
    }
    if (geometry->normals) {
        memcpy(values + FIRST_NORMAL, &geometry->normals[vertex], sizeof(drift_vec3));
    }
}

static double along(drift_vec3 from, drift_vec3 to, drift_vec3 axis)
{
    return ((double)to.x - from.x) * axis.x + ((double)to.y - from.y) * axis.y +
           ((double)to.z - from.z) * axis.z;
}

static drift_vec3 mean_normal(const drift_fan *fan, const drift_vec3 *positions)
{
    drift_vec3 sum = {0};
    for (uint32_t i = 0; i < fan->size; ++i) {
        const drift_vec3 hub = positions[fan->hub];
        const drift_vec3 first = drift_vec3_subtract(positions[fan->ring[i]], hub);
        const drift_vec3 second = drift_vec3_subtract(positions[fan->ring[after(fan, i)]], hub);
        sum = drift_vec3_add(sum, drift_vec3_cross(first, second));
    }
    return drift_direction_or(sum, drift_vec3_make(0, 1, 0));
}

// Twice it, and negative if the corners run clockwise.
static double area(const drift_fan_point *a, const drift_fan_point *b, const drift_fan_point *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool goes_round_once(const drift_fan *fan)
{
    uint32_t turns = 0;
    for (uint32_t i = 0; i < fan->size; ++i) {
        const drift_fan_point *next = &fan->points[after(fan, i)];
        if (!(area(&hub_point, &fan->points[i], next) > 0)) {
            return false;
        }
        turns += fan->points[i].y < 0 && next->y >= 0;
    }
    return turns == 1;
}

bool drift_fan_flatten(drift_fan *fan, const drift_geometry *geometry)
{
    const drift_vec3 hub = geometry->positions[fan->hub];
    const drift_vec3 normal = mean_normal(fan, geometry->positions);
    const drift_vec3 right = drift_vec3_perpendicular(normal);
    const drift_vec3 up = drift_vec3_cross(normal, right);
    float own[DRIFT_FAN_VALUES];
    read_values(geometry, fan->hub, own);
    bool finite = true;
    for (uint32_t i = 0; i < fan->size; ++i) {
        const drift_vec3 position = geometry->positions[fan->ring[i]];
        drift_fan_point *point = &fan->points[i];
        point->x = along(hub, position, right);
        point->y = along(hub, position, up);
        read_values(geometry, fan->ring[i], point->values);
        point->values[0] = (float)along(hub, position, normal);
        for (uint32_t value = 0; value < DRIFT_FAN_VALUES; ++value) {
            point->values[value] -= own[value];
            finite = finite && isfinite(point->values[value]);
        }
    }
    return finite && goes_round_once(fan);
}

static double square_length(const drift_fan_point *a, const drift_fan_point *b)
{
    return (b->x - a->x) * (b->x - a->x) + (b->y - a->y) * (b->y - a->y);
}

static bool is_sound(const drift_fan_point *a, const drift_fan_point *b, const drift_fan_point *c)
{
    const double squares = square_length(a, b) + square_length(b, c) + square_length(c, a);
    return area(a, b, c) > THINNEST * squares / 2;
}

static drift_stray worse(drift_stray a, drift_stray b)
{
    for (uint32_t kind = 0; kind < DRIFT_STRAY_KINDS; ++kind) {
        a.by[kind] = drift_max(a.by[kind], b.by[kind]);
    }
    return a;
}

// Adds the size of a weighted sum of three points, which is the gap between the two surfaces.
static drift_stray add_gap(drift_stray so_far, const drift_fan_point *const points[3],
                           const double weights[3])
{
    static const uint32_t ends[] = {FIRST_UV, FIRST_COLOR, FIRST_NORMAL, DRIFT_FAN_VALUES};
    uint32_t value = 0;
    for (uint32_t kind = 0; kind < DRIFT_STRAY_KINDS; ++kind) {
        float gap = 0;
        for (; value < ends[kind]; ++value) {
            const double sum = weights[0] * points[0]->values[value] +
                               weights[1] * points[1]->values[value] +
                               weights[2] * points[2]->values[value];
            gap = drift_max(gap, (float)fabs(sum));
        }
        so_far.by[kind] += gap;
    }
    return so_far;
}

// Where the hub was, if that is within new triangle `i`.
static void measure_hub(const drift_fan *fan, uint32_t target, uint32_t i, drift_stray *strays)
{
    const drift_fan_point *const corners[] = {&fan->points[target], &fan->points[i],
                                              &fan->points[after(fan, i)]};
    const double whole = area(corners[0], corners[1], corners[2]);
    double weights[3];
    for (uint32_t corner = 0; corner < 3; ++corner) {
        weights[corner] =
            area(&hub_point, corners[(corner + 1) % 3], corners[(corner + 2) % 3]) / whole;
        if (weights[corner] < -SLACK) {
            return;
        }
    }
    drift_stray so_far = {0};
    for (uint32_t old = 0; old < fan->size; ++old) {
        so_far = worse(so_far, fan->strays[old]);
    }
    strays[i] = worse(strays[i], add_gap(so_far, corners, weights));
}

// Where old edges from the hub cross the new edge from the target to ring[i].
static void measure_crossings(const drift_fan *fan, uint32_t target, uint32_t i,
                              drift_stray *strays)
{
    const drift_fan_point *from = &fan->points[target];
    const drift_fan_point *to = &fan->points[i];
    for (uint32_t spoke = 0; spoke < fan->size; ++spoke) {
        const drift_fan_point *tip = &fan->points[spoke];
        const double from_side = area(&hub_point, tip, from);
        const double to_side = area(&hub_point, tip, to);
        if (spoke == target || spoke == i || !(from_side * to_side < 0)) {
            continue;
        }
        const double new_share = from_side / (from_side - to_side);
        const double old_share = area(&hub_point, from, to) / (to_side - from_side);
        if (old_share < -SLACK || old_share > 1 + SLACK) {
            continue;
        }
        const drift_stray here = add_gap(worse(fan->strays[spoke], fan->strays[before(fan, spoke)]),
                                         (const drift_fan_point *const[]){from, to, tip},
                                         (const double[]){1 - new_share, new_share, -old_share});
        strays[i] = worse(strays[i], here);
        strays[before(fan, i)] = worse(strays[before(fan, i)], here);
    }
}

static bool is_within(const drift_stray *stray, const drift_stray *limit)
{
    bool within = true;
    for (uint32_t kind = 0; kind < DRIFT_STRAY_KINDS; ++kind) {
        within = within && stray->by[kind] <= limit->by[kind];
    }
    return within;
}

bool drift_fan_collapse(const drift_fan *fan, uint32_t target, const drift_stray *limit,
                        drift_stray *strays)
{
    const uint32_t first = after(fan, target);
    const uint32_t end = before(fan, target);
    for (uint32_t i = first; i != end; i = after(fan, i)) {
        if (!is_sound(&fan->points[target], &fan->points[i], &fan->points[after(fan, i)])) {
            return false;
        }
        strays[i] = fan->strays[i];
    }
    for (uint32_t i = first; i != end; i = after(fan, i)) {
        measure_hub(fan, target, i, strays);
        if (after(fan, i) != end) {
            measure_crossings(fan, target, after(fan, i), strays);
        }
        if (!is_within(&strays[i], limit)) {
            return false;
        }
    }
    return true;
}
