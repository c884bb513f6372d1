// drift/terrain. A Terrain is an entity whose collider is a heightfield, and the one that `uses`
// gives is the entity called "terrain".
#include "game/scripting/bindings/bindings.h"
#include "sim/script/runtime/runtime.h"

#define MOST_TILT 1e-3f // radians

// As physics has it: stretched, and with a mirroring done to the order of its heights.
typedef struct ground {
    drift_transform place;
    const float *heights;
    uint32_t columns, rows;
    double width, depth;
} ground;

// A place on it: a cell, and the shares of the way across that.
typedef struct spot {
    uint32_t column, row;
    double across, along;
    bool covered;
} spot;

static bool find_ground(drift_script_call *call, ground *found)
{
    const drift_entities *entities = drift_game_entities(call->host);
    const uint64_t handle = call->arguments[0].handle;
    const drift_entity entity =
        handle ? drift_entity_from_number(handle) : drift_entity_find(entities, "terrain");
    drift_collider_component collider;
    drift_entity_get(entities, entity, &drift_collider_component_schema, &collider);
    const drift_heightfield *field = &collider.heightfield;
    uint32_t count;
    found->heights = drift_list_read(entities, field->heights, sizeof(float), &count);
    found->columns = field->columns;
    found->rows = field->columns > 1 ? count / field->columns : 0;
    found->place = drift_entity_world_transform(entities, entity);
    found->place.rotation = drift_quat_normalize(found->place.rotation);
    found->width = (double)field->size.x * fabsf(found->place.scale.x);
    found->depth = (double)field->size.y * fabsf(found->place.scale.z);
    const drift_vec3 up = drift_quat_rotate(found->place.rotation, drift_vec3_make(0, 1, 0));
    const char *fault = collider.form != DRIFT_FORM_HEIGHTFIELD || found->rows < 2 ||
                                found->width * found->depth <= 0
                            ? "has no collider that is a heightfield"
                        : up.y < 0 || fabsf(up.x) + fabsf(up.z) > MOST_TILT
                            ? "is tilted, and a terrain may only be turned about Y"
                            : NULL;
    if (fault) {
        drift_fail(call->error, DRIFT_ERROR_ARGUMENT, "%s %s",
                   handle ? "that entity" : "the entity called \"terrain\"", fault);
    }
    return !fault && drs_spend(call->scripts, DRS_DEAR / 10) &&
           drs_spend_on_ancestors(call->scripts, entity);
}

// Past an edge, it is at that edge.
static spot find_spot(const ground *g, double x, double z)
{
    const drift_vec3 right = drift_quat_rotate(g->place.rotation, drift_vec3_make(1, 0, 0));
    x -= g->place.position.x;
    z -= g->place.position.z;
    const double across = (x * right.x + z * right.z) / g->width + 0.5;
    const double along = (z * right.x - x * right.z) / g->depth + 0.5;
    const double column = drift_within(across, 0, 1) * (g->columns - 1);
    const double row = drift_within(along, 0, 1) * (g->rows - 1);
    spot at = {drift_min_u32((uint32_t)column, g->columns - 2),
               drift_min_u32((uint32_t)row, g->rows - 2),
               .covered = across >= 0 && across <= 1 && along >= 0 && along <= 1};
    at.across = column - at.column;
    at.along = row - at.row;
    return at;
}

static double sample(const ground *g, uint32_t column, uint32_t row)
{
    column = g->place.scale.x < 0 ? g->columns - 1 - column : column;
    row = g->place.scale.z < 0 ? g->rows - 1 - row : row;
    return g->heights[(size_t)row * g->columns + column] * g->place.scale.y;
}

// On the triangle that bodies meet.
static double height_at(const ground *g, spot at)
{
    const bool upper = at.across > at.along;
    const double first = sample(g, at.column, at.row);
    const double corner = sample(g, at.column + upper, at.row + !upper);
    const double last = sample(g, at.column + 1, at.row + 1);
    return g->place.position.y + first + (corner - first) * (upper ? at.across : at.along) +
           (last - corner) * (upper ? at.along : at.across);
}

// From the heights on either side of one.
static drift_vec2 gradient_of(const ground *g, uint32_t column, uint32_t row)
{
    const uint32_t left = column - (column > 0);
    const uint32_t right = column + (column + 1 < g->columns);
    const uint32_t before = row - (row > 0);
    const uint32_t after = row + (row + 1 < g->rows);
    return (drift_vec2){drift_narrow((sample(g, right, row) - sample(g, left, row)) *
                                     (g->columns - 1) / ((right - left) * g->width)),
                        drift_narrow((sample(g, column, after) - sample(g, column, before)) *
                                     (g->rows - 1) / ((after - before) * g->depth))};
}

// Blended across the cell, so that it does not jump at an edge.
static drift_vec3 normal_at(const ground *g, spot at)
{
    drift_vec3 normal = {0, 1, 0};
    for (uint32_t corner = 0; corner < 4; ++corner) {
        const drift_vec2 gradient = gradient_of(g, at.column + corner % 2, at.row + corner / 2);
        const float share = (float)((corner % 2 ? at.across : 1 - at.across) *
                                    (corner / 2 ? at.along : 1 - at.along));
        normal.x -= gradient.x * share;
        normal.z -= gradient.y * share;
    }
    return drift_quat_rotate(g->place.rotation, drift_vec3_normalize(normal));
}

static double slope_of(drift_vec3 normal)
{
    return drift_atan2(sqrt((double)normal.x * normal.x + (double)normal.z * normal.z), normal.y);
}

// With the ground `g`.
#define TERRAIN(name, member, value)                                                               \
    static bool name(drift_script_call *call)                                                      \
    {                                                                                              \
        ground g;                                                                                  \
        const bool found = find_ground(call, &g);                                                  \
        if (found) {                                                                               \
            call->result.member = (value);                                                         \
        }                                                                                          \
        return found;                                                                              \
    }
#define SPOT find_spot(&g, call->arguments[1].number, call->arguments[2].number)

TERRAIN(call_height, number, height_at(&g, SPOT))
TERRAIN(call_normal_x, number, normal_at(&g, SPOT).x)
TERRAIN(call_normal_y, number, normal_at(&g, SPOT).y)
TERRAIN(call_normal_z, number, normal_at(&g, SPOT).z)
TERRAIN(call_slope, number, slope_of(normal_at(&g, SPOT)))
TERRAIN(call_covers, truth, SPOT.covered)
TERRAIN(call_extent_x, number, g.width)
TERRAIN(call_extent_z, number, g.depth)
DRS_FUNCTION(call_of, handle, drift_entity_to_number(a[0].entity))

#define READS "physics.read"
static const drift_script_function functions[] = {
    {"of(e: Entity) -> Terrain", "pure", call_of,
     "One whose collider is a `heightfield`. `uses` gives the entity called \"terrain\""},
    {"heightAt(terrain: Terrain, x: float, z: float) -> float", READS, call_height,
     "In the world, on the surface that bodies meet. Past an edge, that of the edge"},
    {"normalX(terrain: Terrain, x: float, z: float) -> float", READS, call_normal_x,
     "Up out of it, and smooth from cell to cell"},
    {"normalY(terrain: Terrain, x: float, z: float) -> float", READS, call_normal_y, "Likewise"},
    {"normalZ(terrain: Terrain, x: float, z: float) -> float", READS, call_normal_z, "Likewise"},
    {"slopeAt(terrain: Terrain, x: float, z: float) -> float", READS, call_slope,
     "The angle of that from straight up"},
    {"covers(terrain: Terrain, x: float, z: float) -> bool", READS, call_covers,
     "Whether that is within its edges"},
    {"extentX(terrain: Terrain) -> f32", READS, call_extent_x, "Its size, along its own axes"},
    {"extentZ(terrain: Terrain) -> f32", READS, call_extent_z, "Likewise"},
};
static const char *const types[] = {"Terrain", NULL};
const drift_script_library drift_script_terrain = {"drift/terrain", types, functions,
                                                   .function_count = DRIFT_COUNT(functions)};
