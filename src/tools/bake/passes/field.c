// A signed distance field. Which way a face looks is not enough to give the sign, since behind an
// open sheet there is only more air. So the samples are flooded into spaces that no surface cuts. A
// space is air if it reaches the border, or if it mostly sees the fronts of faces, as a room does.
#include "content/drft/layout.h"
#include "content/geometry/vertices.h"
#include "tools/bake/passes/nearest.h"
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/survey.h"

// In cells.
#define CLEARANCE 1.001f
#define TOUCHING 0.01f

enum {
    MARGIN = 2, // cells
    NEIGHBOURS = 6,
    MOST_VOTES = 256,
    // Too few for what leaks through a pinhole to spread.
    SKIN_ROUNDS = 2,
};

enum {
    UNKNOWN,
    SOLID,
    AIR, // and above that, the round in which a sample was found to be so
};

typedef struct sampler {
    drift_triangle_tree tree;
    drift_drft_field *field;
    float cell;
    uint32_t count;
    float *distances;
    uint8_t *states;
    uint32_t *queue;
} sampler;

static drift_vec3 place_of(const sampler *work, uint32_t index)
{
    const uint32_t *size = work->field->size;
    const uint32_t row = index / size[0];
    const uint32_t slice = row / size[1];
    const drift_vec3 cells = {(float)(index % size[0]), (float)(row % size[1]), (float)slice};
    return drift_vec3_add_scaled(work->field->bounds.min, cells, work->cell);
}

// DRIFT_NONE past the border.
static uint32_t neighbour_of(const sampler *work, uint32_t index, uint32_t side)
{
    const uint32_t *size = work->field->size;
    const uint32_t strides[] = {1, size[0], size[0] * size[1]};
    const uint32_t axis = side / 2;
    const uint32_t along = index / strides[axis] % size[axis];
    if (side % 2) {
        return along + 1 < size[axis] ? index + strides[axis] : DRIFT_NONE;
    }
    return along > 0 ? index - strides[axis] : DRIFT_NONE;
}

static void measure_row(void *user, uint32_t row)
{
    const sampler *work = user;
    const uint32_t width = work->field->size[0];
    drift_nearest found = {0};
    for (uint32_t index = row * width; index < (row + 1) * width; ++index) {
        found = drift_find_nearest(&work->tree, place_of(work, index), found.triangle);
        work->distances[index] = found.distance;
    }
}

static bool sees_fronts(const sampler *work, uint32_t count)
{
    const drift_geometry *mesh = work->tree.mesh;
    float vote = 0;
    for (uint32_t i = 0; i < count; i += count / MOST_VOTES + 1) {
        const drift_vec3 place = place_of(work, work->queue[i]);
        const drift_nearest found = drift_find_nearest(&work->tree, place, 0);
        const uint32_t *corners = mesh->indices + 3 * (size_t)found.triangle;
        vote += drift_vec3_dot(drift_vec3_subtract(place, mesh->positions[corners[0]]),
                               drift_triangle_normal(mesh->positions, corners)) /
                drift_max(found.distance, FLT_MIN);
    }
    return vote > 0;
}

// No surface lies between two samples whose distances add up to more than a cell.
static void flood(const sampler *work, uint32_t start)
{
    uint32_t count = 1;
    bool open = false;
    work->queue[0] = start;
    work->states[start] = SOLID;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t index = work->queue[i];
        for (uint32_t side = 0; side < NEIGHBOURS; ++side) {
            const uint32_t next = neighbour_of(work, index, side);
            open |= next == DRIFT_NONE;
            if (next != DRIFT_NONE && work->states[next] == UNKNOWN &&
                work->distances[next] > TOUCHING * work->cell &&
                work->distances[index] + work->distances[next] > CLEARANCE * work->cell) {
                work->states[next] = SOLID;
                work->queue[count++] = next;
            }
        }
    }
    const uint8_t state = open || sees_fronts(work, count) ? AIR : SOLID;
    for (uint32_t i = 0; i < count; ++i) {
        work->states[work->queue[i]] = state;
    }
}

// Steps by the distance to the surface, which no crack between triangles can fool.
static bool is_clear(const sampler *work, uint32_t from, uint32_t to)
{
    const float end = work->cell - work->distances[to];
    drift_nearest found = {work->distances[from], 0};
    for (float along = found.distance; along < end + TOUCHING * work->cell;) {
        const drift_vec3 place =
            drift_vec3_lerp(place_of(work, from), place_of(work, to), along / work->cell);
        found = drift_find_nearest(&work->tree, place, found.triangle);
        if (found.distance < TOUCHING * work->cell) {
            return false;
        }
        along += found.distance;
    }
    return true;
}

// For the samples that lie too near a surface for the flood to reach.
static void reach_skin(const sampler *work, uint8_t round)
{
    for (uint32_t index = 0; index < work->count; ++index) {
        for (uint32_t side = 0; side < NEIGHBOURS && work->states[index] == UNKNOWN; ++side) {
            const uint32_t next = neighbour_of(work, index, side);
            if (next != DRIFT_NONE && work->states[next] == AIR + round &&
                is_clear(work, next, index)) {
                work->states[index] = (uint8_t)(AIR + round + 1);
            }
        }
    }
}

static void give_signs(sampler *work)
{
    work->states = drift_allocate(NULL, work->count, sizeof(*work->states));
    work->queue = drift_allocate(NULL, work->count, sizeof(*work->queue));
    for (uint32_t index = 0; index < work->count; ++index) {
        if (work->states[index] == UNKNOWN && 2 * work->distances[index] > CLEARANCE * work->cell) {
            flood(work, index);
        }
    }
    for (uint32_t round = 0; round < SKIN_ROUNDS; ++round) {
        reach_skin(work, (uint8_t)round);
    }
    for (uint32_t index = 0; index < work->count; ++index) {
        const bool on_surface = work->distances[index] <= 2 * TOUCHING * work->cell;
        work->distances[index] *= work->states[index] >= AIR || on_surface ? 1.0f : -1.0f;
    }
    drift_free(NULL, work->states);
    drift_free(NULL, work->queue);
}

static bool lay_grid(drift_drft_field *field, drift_bounds bounds, float cell, drift_error *error)
{
    const drift_vec3 size = drift_bounds_size(bounds);
    const double counts[] = {ceil((double)size.x / cell) + 2 * MARGIN + 1,
                             ceil((double)size.y / cell) + 2 * MARGIN + 1,
                             ceil((double)size.z / cell) + 2 * MARGIN + 1};
    if (counts[0] * counts[1] * counts[2] > (double)DRIFT_DRFT_MOST_FIELD_SAMPLES) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "a field of %g m cells would have %.0f x %.0f x %.0f samples, and the "
                          "limit is 512^3; give a larger --sdf",
                          cell, counts[0], counts[1], counts[2]);
    }
    const drift_vec3 cells = {(float)counts[0] - 1, (float)counts[1] - 1, (float)counts[2] - 1};
    const drift_vec3 low = drift_vec3_add_scaled(drift_bounds_center(bounds), cells, -cell / 2);
    *field = (drift_drft_field){{(uint32_t)counts[0], (uint32_t)counts[1], (uint32_t)counts[2]},
                                .bounds = {low, drift_vec3_add_scaled(low, cells, cell)}};
    return true;
}

static void sample(drift_baker *baker, const drift_geometry *mesh, float cell,
                   drift_drft_field *field)
{
    const uint32_t *size = field->size;
    sampler work = {drift_triangle_tree_make(mesh), field, cell,
                    .count = size[0] * size[1] * size[2]};
    work.distances = drift_allocate(NULL, work.count, sizeof(float));
    drift_baker_for_each(baker, "Measuring distances", size[1] * size[2], measure_row, &work);
    give_signs(&work);
    field->samples = work.distances;
    drift_triangle_tree_release(&work.tree);
    drift_baker_note(baker, "Stored a distance field of %u x %u x %u samples", size[0], size[1],
                     size[2]);
}

bool drift_bake_field(drift_baker *baker, const drift_model *model, float cell,
                      drift_drft_field *field)
{
    bool *moving = drift_find_moving_nodes(model);
    drift_geometry mesh = drift_drawn_triangles(model, moving);
    drift_free(NULL, moving);
    const bool laid = mesh.index_count > 0
                          ? lay_grid(field, drift_geometry_bounds(&mesh), cell, &baker->error)
                          : drift_fail(&baker->error, DRIFT_ERROR_ARGUMENT,
                                       "--sdf needs triangles that never move, and it has none");
    if (laid) {
        sample(baker, &mesh, cell, field);
    }
    drift_geometry_release(&mesh);
    return laid;
}
