// One sheet's step, which is one job. It reads the world, and writes only that sheet and scratch.
#ifndef DRIFT_PHYSICS_CLOTH_WORK_H
#define DRIFT_PHYSICS_CLOTH_WORK_H

#include "sim/physics/cloth/sheet.h"
#include "sim/physics/collision/convex.h"

enum {
    DRIFT_TOUCHES_A_POINT = 4,
    DRIFT_NEAR_PAIRS_A_POINT = 12,
    DRIFT_SUBSTEPS_A_BLOW = 2,
};

// A constraint's points lie anywhere, so the solver works on a point's parts at once, and not on
// eight constraints.
typedef float drift_quad __attribute__((vector_size(4 * sizeof(float))));

// A point as the solver has it.
typedef union drift_particle {
    struct {
        drift_vec3 position;
        float weight; // the inverse of its mass; 0 while it is pinned
    };
    drift_quad all;
} drift_particle;

// A body that the sheet pushes. That is felt only in the next tick, so meanwhile this gives way in
// its place; else the sheet would meet a wall, and then fling the body.
typedef struct drift_proxy {
    uint32_t slot;
    float load;  // the mass of the points that are near it
    float share; // of the sheet's impulses that it takes
    drift_vec3 center;
    float weight;       // the inverse of its mass, times the share
    drift_mat3 turning; // likewise, of its inertia
    // From where the body is: at the start of the substep, and now.
    drift_vec3 shifts[2], turns[2];
    drift_vec3 impulse, twist; // each times a substep's seconds
} drift_proxy;

// A piece of a body that a point may meet in this tick. The piece stays where the body has ended
// up, and the point is seen as the body sees it.
typedef struct drift_touch {
    uint32_t point, slot;
    drift_vec3 normal;   // of a plane that touches the piece
    float level;         // along that
    drift_vec3 measured; // where the point was when the plane was found
    drift_vec3 velocity; // of the body there
    float slack;         // how far in it started, which it is eased out of
    float friction;
    float rank;         // the lowest are kept
    drift_proxy *proxy; // NULL unless it pushes the body
    bool on_face;
    drift_convex piece;
} drift_touch;

typedef struct drift_sheet_work {
    const drift_world *world;
    drift_sheet *sheet;
    uint32_t count; // of points
    drift_sheet_point *points;
    const drift_sheet_anchor *anchors;
    const drift_sheet_triangle *triangles;
    const drift_sheet_link *links;
    const drift_sheet_hinge *hinges;
    float tick, step; // seconds in a tick, and in a substep
    bool tethered;

    // For each point. Until a substep ends, `points` has where it was at the start of that.
    drift_particle *particles;
    drift_vec3 *winds, *forces;

    drift_touch *touches;
    uint32_t touch_count;
    drift_proxy *proxies; // NULL unless it pushes
    uint32_t proxy_count;

    // With self-collision.
    uint32_t *heads, *chain; // of the points in each bucket
    uint32_t bucket_mask;
    uint16_t (*pairs)[2];
    uint32_t pair_count;
} drift_sheet_work;

// ---- air.c
// Once a tick: moves the air on, and finds the wind at each point.
void drift_sample_wind(drift_sheet_work *work);
// Finds the forces, for that many substeps.
void drift_blow(drift_sheet_work *work);

// ---- touches.c
void drift_find_touches(drift_sheet_work *work);
// For the substep that ends when `remaining` seconds of the tick are left.
void drift_solve_touches(drift_sheet_work *work, float remaining);

// ---- proxies.c
// Once the touches are found.
void drift_find_proxies(drift_sheet_work *work);
// As each substep begins.
void drift_advance_proxies(drift_sheet_work *work);
// Changes a point's way, in this substep, to how the body would see it once it had given way.
void drift_proxy_follow(const drift_proxy *proxy, drift_vec3 *was, drift_vec3 *now);
// Takes its part in moving a point away from it by `shift`, and returns the point's share.
float drift_proxy_yield(drift_proxy *proxy, drift_vec3 position, drift_vec3 shift, float weight);
// After the jobs, one sheet at a time.
void drift_push_bodies(drift_world *world, const drift_sheet_work *work);

// ---- self.c
// Those that may meet within that time.
void drift_find_near_pairs(drift_sheet_work *work, float seconds);
void drift_part_near_pairs(drift_sheet_work *work);

#endif
