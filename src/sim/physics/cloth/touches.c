// A sheet's points against the world's bodies.
#include "sim/physics/body.h"
#include "sim/physics/cloth/work.h"
#include "sim/physics/query.h"
#include "sim/physics/shape.h"

#include <string.h>

#define STIR_SHARE 0.5f // of the fastest motion about, which links may pass to any point in a tick
// How fast a point leaves a body that it starts in: by a share in each tick, up to a speed. A body
// that it holds up always sinks in a little, and would be kept bouncing by the larger share.
#define EASING_SHARE 0.5f
#define PROXY_EASING_SHARE 0.1f
#define EASING_SPEED 2.0f
#define PADDING 0.005f // so that rounding in a tree never decides what is found

// Shares of the thickness. A point that has gone so far needs a new plane.
#define STALE_ON_FACE 0.25f
#define STALE_ON_EDGE 0.02f

enum {
    CLUSTER = 32, // points that share a search of the world
    MAX_MEASURES = 4,
};

typedef struct search {
    drift_sheet_work *work;
    drift_vec3 center; // of the probe
    float reach;       // that a point at rest has
    float body_travel; // the farthest that any body near the sheet has just gone
    drift_bounds bounds;
    uint32_t first, count;
    uint32_t found[CLUSTER];
} search;

static bool meets(const drift_fabric *fabric, const drift_body_record *body)
{
    return (fabric->layers & body->mask) && (body->layers & fabric->mask);
}

static float travel_of(const drift_sheet_work *work, const drift_body_record *body)
{
    if (body->set != DRIFT_SET_AWAKE) {
        return 0;
    }
    const drift_motion *motion = drift_motion_at(work->world, body->row);
    const float speed =
        drift_vec3_length(motion->velocity) +
        drift_vec3_length(motion->angular_velocity) * drift_shape_swing(&body->shape);
    return drift_min(speed, (float)DRIFT_CLOTH_MAX_SPEED) * work->tick;
}

static drift_bounds widen(drift_bounds bounds, float distance)
{
    return drift_bounds_make(drift_vec3_subtract(bounds.min, drift_vec3_splat(distance)),
                             drift_vec3_add(bounds.max, drift_vec3_splat(distance)));
}

static drift_probe probe_of(const drift_sheet_work *work, drift_bounds bounds, float distance)
{
    return drift_probe_make(
        drift_dvec3_offset(work->sheet->origin, drift_bounds_center(bounds)),
        drift_vec3_scale(drift_bounds_size(widen(bounds, distance + PADDING)), 0.5f),
        drift_vec3_splat(0), NULL);
}

static void note_travel(void *user, uint32_t slot)
{
    search *s = user;
    const drift_body_record *body = drift_body_at(s->work->world, slot);
    const float travel = travel_of(s->work, body);
    if (travel > s->body_travel && meets(&s->work->sheet->fabric, body)) {
        const drift_probe probe = probe_of(s->work, s->bounds, travel);
        const float entry = drift_probe_entry(&probe, &drift_place_of(s->work->world, body)->fat);
        s->body_travel = entry == DRIFT_PROBE_MISS ? s->body_travel : travel;
    }
}

// Returns the distance. A triangle is solid from its front, to as deep as the sheet is thick.
static float measure(drift_touch *touch, drift_vec3 position, float thickness)
{
    const drift_convex *piece = &touch->piece;
    const drift_convex point = drift_convex_sphere(position, 0);
    drift_gap gap = drift_gap_between(piece, &point);
    if (piece->kind == DRIFT_CONVEX_TRIANGLE && drift_vec3_dot(gap.normal, piece->normal) < 0) {
        const bool sunk = gap.feature == DRIFT_FACE_OF_A && gap.distance < thickness;
        gap.distance = sunk ? -gap.distance : DRIFT_SHEET_REACH;
        gap.normal = piece->normal;
    }
    touch->on_face = gap.feature == DRIFT_FACE_OF_A;
    touch->measured = position;
    touch->normal = gap.normal;
    touch->level = drift_vec3_dot(position, gap.normal) - gap.distance;
    return gap.distance;
}

static float height_over(const drift_touch *touch, drift_vec3 position)
{
    return drift_vec3_dot(position, touch->normal) - touch->level;
}

// A total order, since the world's trees give bodies in no fixed one.
static bool comes_before(const drift_touch *a, const drift_touch *b)
{
    return a->rank != b->rank   ? a->rank < b->rank
           : a->slot != b->slot ? a->slot < b->slot
                                : a->piece.number < b->piece.number;
}

static void keep(search *s, uint32_t index, const drift_touch *touch)
{
    drift_touch *kept = s->work->touches + s->work->touch_count + index * DRIFT_TOUCHES_A_POINT;
    uint32_t at = s->found[index];
    for (; at > 0 && comes_before(touch, &kept[at - 1]); at--) {
        if (at < DRIFT_TOUCHES_A_POINT) {
            kept[at] = kept[at - 1];
        }
    }
    if (at < DRIFT_TOUCHES_A_POINT) {
        kept[at] = *touch;
    }
    s->found[index] = drift_min_u32(s->found[index] + 1, DRIFT_TOUCHES_A_POINT);
}

// Moves a piece from the probe's origin to the sheet's, and returns a box round it.
static drift_bounds place_piece(drift_convex *piece, drift_vec3 offset)
{
    if (piece->kind != DRIFT_CONVEX_TRIANGLE) {
        piece->center = drift_vec3_add(piece->center, offset);
        const drift_vec3 extent = drift_convex_extent(piece);
        return drift_bounds_make(drift_vec3_subtract(piece->center, extent),
                                 drift_vec3_add(piece->center, extent));
    }
    drift_bounds bounds = drift_bounds_empty();
    for (uint32_t corner = 0; corner < 3; corner++) {
        piece->corners[corner] = drift_vec3_add(piece->corners[corner], offset);
        bounds = drift_bounds_include(bounds, piece->corners[corner]);
    }
    return bounds;
}

static drift_vec3 velocity_at(const drift_sheet_work *work, const drift_body_record *body,
                              drift_vec3 position)
{
    if (body->set != DRIFT_SET_AWAKE) {
        return drift_vec3_splat(0);
    }
    const drift_motion *motion = drift_motion_at(work->world, body->row);
    const drift_vec3 arm = drift_vec3_add(
        position, drift_dvec3_difference(work->sheet->origin, motion->place.position));
    return drift_vec3_add(motion->velocity, drift_vec3_cross(motion->angular_velocity, arm));
}

// Among many triangles, those that matter are the nearest to the way that the point is going.
static float distance_from_path(const drift_convex *triangle, drift_vec3 start, drift_vec3 path)
{
    drift_convex swept = drift_convex_sphere(drift_vec3_add_scaled(start, path, 0.5f), 0);
    swept.axes[1] = drift_vec3_normalize(path);
    swept.half[1] = drift_vec3_length(path) / 2;
    return drift_gap_between(triangle, &swept).distance;
}

static void offer_piece(void *user, uint32_t slot, const drift_convex *piece)
{
    search *s = user;
    const drift_sheet_work *work = s->work;
    const drift_fabric *fabric = &work->sheet->fabric;
    const drift_body_record *body = drift_body_at(work->world, slot);
    if (!meets(fabric, body)) {
        return;
    }
    drift_touch touch = {
        .slot = slot, .friction = sqrtf(fabric->friction * body->friction), .piece = *piece};
    const drift_bounds bounds = widen(place_piece(&touch.piece, s->center), s->reach);
    for (uint32_t index = 0; index < s->count; index++) {
        touch.point = s->first + index;
        const drift_sheet_point *point = &work->points[touch.point];
        touch.velocity = velocity_at(work, body, point->position);
        const drift_vec3 start = drift_vec3_add_scaled(point->position, touch.velocity, work->tick);
        const drift_vec3 end = drift_vec3_add_scaled(point->position, point->velocity, work->tick);
        const drift_bounds swept = {drift_vec3_min(start, end), drift_vec3_max(start, end)};
        if (work->anchors[touch.point].held_by || !drift_bounds_overlap(&bounds, &swept)) {
            continue;
        }
        const float distance = measure(&touch, start, fabric->thickness);
        touch.slack = drift_max(fabric->thickness - distance, 0);
        touch.rank = drift_min(distance, height_over(&touch, end));
        if (touch.rank < s->reach && piece->kind == DRIFT_CONVEX_TRIANGLE) {
            touch.rank = distance_from_path(&touch.piece, start, drift_vec3_subtract(end, start));
        }
        if (touch.rank < s->reach) {
            keep(s, index, &touch);
        }
    }
}

static drift_bounds swept_bounds(const drift_sheet_work *work, uint32_t first, uint32_t count)
{
    drift_bounds bounds = drift_bounds_empty();
    for (const drift_sheet_point *point = work->points + first;
         point < work->points + first + count; point++) {
        bounds = drift_bounds_include(
            drift_bounds_include(bounds, point->position),
            drift_vec3_add_scaled(point->position, point->velocity, work->tick));
    }
    return bounds;
}

void drift_find_touches(drift_sheet_work *work)
{
    search s = {work, .bounds = swept_bounds(work, 0, work->count)};
    const drift_probe around =
        probe_of(work, s.bounds, (float)DRIFT_CLOTH_MAX_SPEED * work->tick + PADDING);
    drift_tree_probe(&work->world->mover_tree, &around, note_travel, &s);
    float fastest = 0;
    for (uint32_t i = 0; i < work->count; i++) {
        fastest =
            drift_max(drift_vec3_dot(work->points[i].velocity, work->points[i].velocity), fastest);
    }
    s.reach = work->sheet->fabric.thickness + DRIFT_CONTACT_MARGIN +
              STIR_SHARE * drift_max(sqrtf(fastest) * work->tick, s.body_travel);
    const drift_filter filter = {.roles = DRIFT_ALL_ROLES};
    for (; s.first < work->count; s.first += CLUSTER) {
        s.count = drift_min_u32(work->count - s.first, CLUSTER);
        memset(s.found, 0, sizeof(s.found));
        const drift_bounds bounds = swept_bounds(work, s.first, s.count);
        const drift_probe probe = probe_of(work, bounds, s.reach + s.body_travel);
        s.center = drift_bounds_center(bounds);
        drift_visit_pieces(work->world, &filter, &probe, offer_piece, &s);
        const drift_touch *kept = work->touches + work->touch_count;
        for (uint32_t index = 0; index < s.count; index++) {
            for (uint32_t i = 0; i < s.found[index]; i++) {
                work->touches[work->touch_count++] = kept[index * DRIFT_TOUCHES_A_POINT + i];
            }
        }
    }
}

// A plane never lets a point through its piece, but may stop one that would have passed by. So it
// is found again before it acts, from as far along the point's way as is surely outside.
static float find_depth(drift_touch *touch, drift_vec3 was, drift_vec3 now, float wanted,
                        float thickness)
{
    float depth = wanted - height_over(touch, now);
    for (uint32_t round = 0; depth > 0 && round < MAX_MEASURES; round++) {
        const float room = height_over(touch, was) - wanted / 2;
        const float lack = depth - wanted / 2;
        was = lack <= 0 ? now : room > 0 ? drift_vec3_lerp(was, now, room / (room + lack)) : was;
        const float stale = thickness * (touch->on_face ? STALE_ON_FACE : STALE_ON_EDGE);
        if (!(drift_square_between(was, touch->measured) > stale * stale)) {
            break;
        }
        measure(touch, drift_hold_within(was, DRIFT_SHEET_REACH), thickness);
        depth = wanted - height_over(touch, now);
    }
    return depth;
}

void drift_solve_touches(drift_sheet_work *work, float remaining)
{
    const float thickness = work->sheet->fabric.thickness;
    const float elapsed = work->tick - remaining;
    const float per_tick = 1 / work->tick;
    drift_advance_proxies(work);
    for (drift_touch *touch = work->touches; touch < work->touches + work->touch_count; touch++) {
        drift_particle *particle = &work->particles[touch->point];
        drift_vec3 now = drift_vec3_add_scaled(particle->position, touch->velocity, remaining);
        drift_vec3 was = drift_vec3_add_scaled(work->points[touch->point].position, touch->velocity,
                                               remaining + work->step);
        if (touch->proxy) {
            drift_proxy_follow(touch->proxy, &was, &now);
        }
        const float rate = touch->proxy ? PROXY_EASING_SHARE : EASING_SHARE;
        const float easing = drift_min(rate * touch->slack * per_tick, EASING_SPEED);
        const float wanted = thickness - touch->slack + easing * elapsed;
        const float depth = find_depth(touch, was, now, wanted, thickness);
        if (depth > 0) {
            const drift_vec3 slip = drift_vec3_subtract(was, now);
            const drift_vec3 grip = drift_limit_length(
                drift_vec3_add_scaled(slip, touch->normal, -drift_vec3_dot(slip, touch->normal)),
                touch->friction * depth);
            const drift_vec3 shift = drift_vec3_add_scaled(grip, touch->normal, depth);
            const float share =
                touch->proxy ? drift_proxy_yield(touch->proxy, now, shift, particle->weight) : 1;
            particle->position = drift_vec3_add_scaled(particle->position, shift, share);
        }
    }
}
