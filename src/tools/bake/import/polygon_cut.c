// Cuts a face into triangles: as a fan if it is convex, and else by clipping its ears.
#include "tools/bake/import/polygons.h"

enum {
    FEW_CORNERS = 16
};

// A corner, as seen from the face's front, in a ring of those that are left.
typedef struct ring_corner {
    double x, y;
    uint32_t before, after;
} ring_corner;

// Positive for a turn to the left.
static double turn(const ring_corner *a, const ring_corner *b, const ring_corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn_at(const ring_corner *ring, uint32_t index)
{
    return turn(&ring[ring[index].before], &ring[index], &ring[ring[index].after]);
}

static bool coincide(const ring_corner *a, const ring_corner *b)
{
    return a->x == b->x && a->y == b->y;
}

// An outline may touch itself, where a slit leads to a hole, so an ear's own corners may recur.
static bool is_ear(const ring_corner *ring, uint32_t index)
{
    const ring_corner *b = &ring[index];
    const ring_corner *a = &ring[b->before];
    const ring_corner *c = &ring[b->after];
    if (!(turn(a, b, c) > 0)) {
        return false;
    }
    for (const ring_corner *other = &ring[c->after]; other != a; other = &ring[other->after]) {
        if (turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0 &&
            !coincide(other, a) && !coincide(other, b) && !coincide(other, c)) {
            return false;
        }
    }
    return true;
}

// Dropping an axis is exact, so corners that lie in a line stay in it.
static void flatten(const drift_polygons *polygons, const drift_polygon_face *face,
                    ring_corner *ring)
{
    const drift_vec3 area = drift_polygons_area(polygons, face);
    const float along[] = {area.x, area.y, area.z};
    uint32_t axis = fabsf(area.y) > fabsf(area.x);
    axis = fabsf(area.z) > fabsf(along[axis]) ? 2 : axis;
    const uint32_t count = face->corner_count;
    for (uint32_t i = 0; i < count; ++i) {
        const drift_vec3 at = drift_polygons_corner(polygons, face->first_corner + i)->position;
        const float parts[] = {at.x, at.y, at.z};
        const double y = parts[(axis + 2) % 3];
        ring[i] = (ring_corner){parts[(axis + 1) % 3], along[axis] < 0 ? -y : y,
                                (i + count - 1) % count, (i + 1) % count};
    }
}

// An outline that crosses itself or has no area may have no ear; then any corner must do.
static uint32_t find_ear(drift_builder *builder, const ring_corner *ring, uint32_t start,
                         uint32_t left)
{
    uint32_t index = start;
    for (uint32_t tried = 0; tried < left && drift_builder_spend(builder, left); ++tried) {
        if (is_ear(ring, index)) {
            return index;
        }
        index = ring[index].after;
    }
    return start;
}

static void clip(drift_builder *builder, const drift_polygon_face *face, ring_corner *ring,
                 uint32_t *corners)
{
    bool convex = true;
    for (uint32_t i = 0; i < face->corner_count; ++i) {
        convex &= turn_at(ring, i) > 0;
    }
    uint32_t index = 1;
    for (uint32_t left = face->corner_count; left >= 3 && !builder->failed; --left) {
        index = convex || left == 3 ? index : find_ear(builder, ring, index, left);
        const ring_corner ear = ring[index];
        *corners++ = face->first_corner + ear.before;
        *corners++ = face->first_corner + index;
        *corners++ = face->first_corner + ear.after;
        ring[ear.before].after = ear.after;
        ring[ear.after].before = ear.before;
        index = ear.after;
    }
}

void drift_polygons_cut(const drift_polygons *polygons, const drift_polygon_face *face,
                        uint32_t *corners)
{
    const uint32_t count = face->corner_count;
    if (count <= 3) {
        for (uint32_t i = 0; i < count; ++i) {
            corners[i] = face->first_corner + i;
        }
        return;
    }
    const drift_allocator *allocator = polygons->builder->allocator;
    ring_corner few[FEW_CORNERS];
    ring_corner *ring =
        count <= FEW_CORNERS ? few : drift_allocate(allocator, count, sizeof(ring_corner));
    flatten(polygons, face, ring);
    clip(polygons->builder, face, ring, corners);
    if (ring != few) {
        drift_free(allocator, ring);
    }
}
