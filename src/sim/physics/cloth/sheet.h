// What a world's sheets keep in its state. No record has a pointer or padding.
#ifndef DRIFT_PHYSICS_SHEET_H
#define DRIFT_PHYSICS_SHEET_H

#include "sim/physics/cloth/fields.h"
#include "sim/physics/world.h"

#define DRIFT_SHEET_REACH 16384.0f // no point is farther from its sheet's origin, along an axis
#define DRIFT_SHEET_MIN_AREA 1.0e-10f
#define DRIFT_HINGE_MAX_SHARE 8.0f
#define DRIFT_AIR_REACH 1.0e15

// A sheet has one run of each of these arrays. The runs lie in the order of the sheets' slots, with
// no gaps, and their records count points from the start of the run.
typedef enum drift_run_kind {
    DRIFT_RUN_POINTS,    // drift_sheet_point
    DRIFT_RUN_ANCHORS,   // drift_sheet_anchor, for each point
    DRIFT_RUN_VERTICES,  // uint16_t: its point, which is never greater than its own number
    DRIFT_RUN_TRIANGLES, // drift_sheet_triangle
    DRIFT_RUN_LINKS,     // drift_sheet_link
    DRIFT_RUN_HINGES,    // drift_sheet_hinge
    DRIFT_RUN_KINDS,
} drift_run_kind;

typedef enum drift_tethering {
    DRIFT_TETHERS_FOUND,
    DRIFT_TETHERS_SHORTENING,
    DRIFT_TETHERS_STALE,
} drift_tethering;

typedef struct drift_sheet {
    drift_dvec3 origin;  // of its points; it follows them
    drift_dvec3 air;     // from there to a place in the air, which the wind carries along
    uint32_t generation; // odd while it lives
    uint32_t first[DRIFT_RUN_KINDS], count[DRIFT_RUN_KINDS];
    drift_fabric fabric;
    drift_vec3 wind;
    float gusts;
    uint32_t tethering;
    uint32_t unused;
} drift_sheet;

typedef struct drift_sheet_point {
    drift_vec3 position, velocity;
    drift_vec3 before; // the last step
} drift_sheet_point;

typedef enum drift_holder {
    DRIFT_HELD_BY_NOTHING,
    DRIFT_HELD_BY_WORLD,
    DRIFT_HELD_BY_BODY,
    DRIFT_HELD_BY_CARRIER,
} drift_holder;

// What seldom changes about a point.
typedef struct drift_sheet_anchor {
    drift_dvec3 pin; // in its holder's axes
    uint64_t holder; // a carrier, or a body's slot above its generation
    drift_vec3 rest;
    float area;
    // The way through the sheet to the nearest pinned point, which is FLT_MAX long if there is
    // none.
    float tether_length;
    uint16_t tether;
    uint16_t held_by; // drift_holder
} drift_sheet_anchor;

typedef struct drift_sheet_triangle {
    uint16_t points[3];
    uint16_t unused;
    float area;
} drift_sheet_triangle;

// An edge.
typedef struct drift_sheet_link {
    uint16_t points[2];
    float length;
    float give; // its compliance over the fabric's
} drift_sheet_link;

// Two triangles: the edge that they share, then their far corners. Laid flat, the line between
// those corners crosses the edge. Folded, the two lines part, and that gap is what it holds.
typedef struct drift_sheet_hinge {
    uint16_t points[4];
    float shares[2]; // of the way along each line, where they cross
    float gap;       // at rest
    float give;      // its compliance times the fabric's stiffness
} drift_sheet_hinge;

struct drift_cloths {
    drift_world *world;
    drift_cloth_locator *locate;
    void *user;
    drift_state_array *sheets; // drift_sheet, by slot
    drift_state_array *runs[DRIFT_RUN_KINDS];
    drift_arena scratch; // for one step
};

// NULL for a null or stale handle.
static inline const drift_sheet *drift_sheet_find(const drift_cloths *cloths, drift_cloth cloth)
{
    const drift_sheet *sheet =
        cloth.slot < cloths->sheets->count ? drift_state_read(cloths->sheets, cloth.slot) : NULL;
    return sheet && sheet->generation == cloth.generation && (cloth.generation & 1) ? sheet : NULL;
}

static inline const void *drift_run_read(const drift_cloths *cloths, const drift_sheet *sheet,
                                         drift_run_kind kind)
{
    return sheet->count[kind] ? drift_state_read(cloths->runs[kind], sheet->first[kind]) : NULL;
}
static inline void *drift_run_edit(drift_cloths *cloths, const drift_sheet *sheet,
                                   drift_run_kind kind)
{
    return drift_state_edit_range(cloths->runs[kind], sheet->first[kind], sheet->count[kind]);
}

static inline uint32_t drift_point_of_vertex(const drift_cloths *cloths, const drift_sheet *sheet,
                                             uint32_t vertex)
{
    const uint16_t *points = cloths->runs[DRIFT_RUN_VERTICES]->records;
    return points[sheet->first[DRIFT_RUN_VERTICES] + vertex];
}

static inline bool drift_is_within(drift_vec3 v, float most)
{
    return fabsf(v.x) <= most && fabsf(v.y) <= most && fabsf(v.z) <= most;
}

static inline bool drift_is_far_within(drift_dvec3 v, double most)
{
    return fabs(v.x) <= most && fabs(v.y) <= most && fabs(v.z) <= most;
}

// What is not a number becomes the least.
static inline drift_vec3 drift_hold_within(drift_vec3 v, float most)
{
    return drift_vec3_min(drift_vec3_max(v, drift_vec3_splat(-most)), drift_vec3_splat(most));
}

static inline float drift_square_between(drift_vec3 a, drift_vec3 b)
{
    const drift_vec3 span = drift_vec3_subtract(a, b);
    return drift_vec3_dot(span, span);
}

// As long as twice the triangle's area.
static inline drift_vec3 drift_face_across(drift_vec3 a, drift_vec3 b, drift_vec3 c)
{
    return drift_vec3_cross(drift_vec3_subtract(b, a), drift_vec3_subtract(c, a));
}

// ---- weave.c
typedef struct drift_weave {
    void *records[DRIFT_RUN_KINDS];
    uint32_t count[DRIFT_RUN_KINDS];
} drift_weave;
// Makes a sheet's runs in the arena. The description's own fields have been checked.
bool drift_weave_sheet(const drift_cloth_desc *desc, drift_arena *arena, drift_weave *weave,
                       drift_error *error);

// ---- records.c
void drift_cloths_register(drift_cloths *cloths);
// For drift_state_guard(). Names the array and the row that it refuses.
bool drift_cloths_guard(void *cloths, drift_error *error);

// ---- pins.c
// Where a point's holder is. False if that has gone.
bool drift_holder_pose(const drift_cloths *cloths, const drift_sheet_anchor *anchor,
                       drift_dvec3 *position, drift_quat *rotation);
void drift_anchor_release(drift_cloths *cloths, uint32_t slot, uint32_t point);
// Does a tick's share of finding its tethers, after its pins have changed.
void drift_find_tethers(drift_cloths *cloths, drift_sheet *sheet);

#endif
