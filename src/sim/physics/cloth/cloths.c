// Making, destroying and reading sheets.
#include "sim/physics/cloth/sheet.h"

#include <string.h>

#define GRID(member, kind) DRIFT_FIELD(drift_cloth_grid, member, kind)
#define SIDE_RANGE DRIFT_RANGE(2, DRIFT_CLOTH_MAX_VERTICES >> 1)
static const drift_field grid_fields[] = {
    {GRID(size, VEC2), .initial = {1, 1}, DRIFT_RANGE(0.01, DRIFT_CLOTH_MAX_SIZE), .unit = "m",
     .help = "Along X and Y"},
    {GRID(columns, U32), .initial = {21}, SIDE_RANGE, .help = "Vertices along X"},
    {GRID(rows, U32), .initial = {21}, SIDE_RANGE, .help = "And along Y"},
};
const drift_schema drift_cloth_grid_schema =
    DRIFT_SCHEMA("grid", drift_cloth_grid, grid_fields,
                 "A rectangle that faces +Z. Its vertices go in rows, from the top left.");

static const drift_field fabric_fields[] = {DRIFT_FABRIC_FIELDS(drift_fabric)};
const drift_schema drift_fabric_schema = DRIFT_SCHEMA("fabric", drift_fabric, fabric_fields, NULL);

static const drift_field desc_fields[] = {
    {DRIFT_FIELD(drift_cloth_desc, position, DVEC3), DRIFT_POSITION_RANGE},
    {DRIFT_FIELD(drift_cloth_desc, rotation, QUAT)},
    {DRIFT_FIELD(drift_cloth_desc, grid, STRUCT), .schema = &drift_cloth_grid_schema},
    {DRIFT_FIELD(drift_cloth_desc, fabric, STRUCT), .schema = &drift_fabric_schema},
};
static const drift_schema desc_schema = DRIFT_SCHEMA("cloth", drift_cloth_desc, desc_fields, NULL);

drift_cloth_desc drift_cloth_defaults(void)
{
    drift_cloth_desc desc;
    drift_schema_defaults(&desc_schema, &desc);
    return desc;
}

bool drift_cloth_grid_check(const drift_cloth_grid *grid, drift_error *error)
{
    return drift_schema_check(&drift_cloth_grid_schema, grid, error) &&
           (grid->columns * grid->rows <= DRIFT_CLOTH_MAX_VERTICES ||
            drift_fail(error, DRIFT_ERROR_LIMIT,
                       "cloth.grid has %u columns and %u rows, but may have at most %d vertices",
                       grid->columns, grid->rows, DRIFT_CLOTH_MAX_VERTICES));
}

drift_cloths *drift_cloths_create(drift_world *world, drift_cloth_locator *locate, void *user,
                                  drift_error *error)
{
    if (drift_state_has(world->state, "cloth.sheets")) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "the world already has its cloths");
        return NULL;
    }
    drift_cloths *cloths = drift_allocate(world->allocator, 1, sizeof(*cloths));
    *cloths = (drift_cloths){world, locate, user, .scratch = {.allocator = world->allocator}};
    drift_cloths_register(cloths);
    drift_state_guard(world->state, drift_cloths_guard, cloths);
    return cloths;
}

void drift_cloths_destroy(drift_cloths *cloths)
{
    if (!cloths) {
        return;
    }
    drift_state *state = cloths->world->state;
    drift_state_unwatch(state, cloths);
    drift_state_unregister(state, cloths->sheets);
    for (uint32_t kind = 0; kind < DRIFT_RUN_KINDS; kind++) {
        drift_state_unregister(state, cloths->runs[kind]);
    }
    drift_arena_release(&cloths->scratch);
    drift_free(cloths->world->allocator, cloths);
}

// Moves the runs of the sheets after it, to make room or to close the gap.
static void replace_run(drift_cloths *cloths, uint32_t slot, drift_run_kind kind,
                        const void *records, uint32_t count)
{
    drift_state_array *array = cloths->runs[kind];
    drift_sheet *sheet = drift_state_edit_range(cloths->sheets, slot, cloths->sheets->count - slot);
    const size_t size = array->record_size;
    const uint32_t old = sheet->count[kind];
    const uint32_t after = array->count - sheet->first[kind] - old;
    const uint32_t total = array->count - old + count;
    drift_state_resize(array, drift_max_u32(total, array->count));
    char *run = drift_state_edit_range(array, sheet->first[kind], count + after);
    if (after > 0) {
        memmove(run + count * size, run + old * size, after * size);
    }
    if (count > 0) {
        memcpy(run, records, count * size);
    }
    drift_state_resize(array, total);
    sheet->count[kind] = count;
    for (uint32_t later = 1; later < cloths->sheets->count - slot; later++) {
        sheet[later].first[kind] += count - old;
    }
}

static uint32_t take_slot(drift_cloths *cloths)
{
    const drift_sheet *sheets = cloths->sheets->records;
    for (uint32_t slot = 0; slot < cloths->sheets->count; slot++) {
        if (!(sheets[slot].generation & 1)) {
            return slot;
        }
    }
    drift_sheet *sheet = drift_state_push(cloths->sheets);
    for (uint32_t kind = 0; kind < DRIFT_RUN_KINDS; kind++) {
        sheet->first[kind] = cloths->runs[kind]->count;
    }
    return cloths->sheets->count - 1;
}

// Starts the slot's next generation, whether it is to live or not.
static drift_sheet *renew(drift_cloths *cloths, uint32_t slot, const drift_weave *weave)
{
    for (drift_run_kind kind = 0; kind < DRIFT_RUN_KINDS; kind++) {
        replace_run(cloths, slot, kind, weave->records[kind], weave->count[kind]);
    }
    drift_sheet *sheet = drift_state_edit(cloths->sheets, slot);
    sheet->generation += 1;
    sheet->wind = drift_vec3_splat(0);
    sheet->gusts = 0;
    sheet->tethering = DRIFT_TETHERS_FOUND;
    return sheet;
}

drift_cloth drift_cloth_create(drift_cloths *cloths, const drift_cloth_desc *desc,
                               drift_error *error)
{
    drift_arena arena = {.allocator = cloths->world->allocator};
    drift_weave weave;
    drift_cloth cloth = {0};
    if (drift_schema_check(&desc_schema, desc, error) &&
        drift_cloth_grid_check(&desc->grid, error) &&
        drift_weave_sheet(desc, &arena, &weave, error)) {
        cloth.slot = take_slot(cloths);
        drift_sheet *sheet = renew(cloths, cloth.slot, &weave);
        const drift_dvec3 at = desc->position;
        sheet->origin = at;
        sheet->air = drift_dvec3_make(-at.x, -at.y, -at.z);
        sheet->fabric = desc->fabric;
        cloth.generation = sheet->generation;
    }
    drift_arena_release(&arena);
    return cloth;
}

void drift_cloth_destroy(drift_cloths *cloths, drift_cloth cloth)
{
    if (drift_sheet_find(cloths, cloth)) {
        renew(cloths, cloth.slot, &(drift_weave){0});
    }
}

bool drift_cloth_set_fabric(drift_cloths *cloths, drift_cloth cloth, const drift_fabric *fabric,
                            drift_error *error)
{
    const bool sound = drift_schema_check(&drift_fabric_schema, fabric, error);
    if (sound && drift_sheet_find(cloths, cloth)) {
        ((drift_sheet *)drift_state_edit(cloths->sheets, cloth.slot))->fabric = *fabric;
    }
    return sound;
}

bool drift_cloth_set_wind(drift_cloths *cloths, drift_cloth cloth, drift_vec3 wind, float gusts,
                          drift_error *error)
{
    if (!drift_is_within(wind, DRIFT_MAX_WIND) || !(gusts >= 0 && gusts <= 1)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a cloth's wind must be within %d m/s, and its gusts from 0 to 1",
                          DRIFT_MAX_WIND);
    }
    if (drift_sheet_find(cloths, cloth)) {
        drift_sheet *sheet = drift_state_edit(cloths->sheets, cloth.slot);
        sheet->wind = wind;
        sheet->gusts = gusts;
    }
    return true;
}

uint32_t drift_cloth_vertices(const drift_cloths *cloths, drift_cloth cloth)
{
    const drift_sheet *sheet = drift_sheet_find(cloths, cloth);
    return sheet ? sheet->count[DRIFT_RUN_VERTICES] : 0;
}

float drift_cloth_mass(const drift_cloths *cloths, drift_cloth cloth)
{
    const drift_sheet *sheet = drift_sheet_find(cloths, cloth);
    if (!sheet) {
        return 0;
    }
    const drift_sheet_anchor *anchors = drift_run_read(cloths, sheet, DRIFT_RUN_ANCHORS);
    double area = 0;
    for (uint32_t i = 0; i < sheet->count[DRIFT_RUN_ANCHORS]; i++) {
        area += anchors[i].area;
    }
    return (float)area * sheet->fabric.density;
}

// NULL if there is no such vertex.
static const drift_sheet_point *point_of(const drift_cloths *cloths, const drift_sheet *sheet,
                                         uint32_t vertex)
{
    if (!sheet || vertex >= sheet->count[DRIFT_RUN_VERTICES]) {
        return NULL;
    }
    return drift_state_read(cloths->runs[DRIFT_RUN_POINTS],
                            sheet->first[DRIFT_RUN_POINTS] +
                                drift_point_of_vertex(cloths, sheet, vertex));
}

drift_dvec3 drift_cloth_position(const drift_cloths *cloths, drift_cloth cloth, uint32_t vertex)
{
    const drift_sheet *sheet = drift_sheet_find(cloths, cloth);
    const drift_sheet_point *point = point_of(cloths, sheet, vertex);
    return point ? drift_dvec3_offset(sheet->origin, point->position) : (drift_dvec3){0};
}

drift_vec3 drift_cloth_velocity(const drift_cloths *cloths, drift_cloth cloth, uint32_t vertex)
{
    const drift_sheet_point *point = point_of(cloths, drift_sheet_find(cloths, cloth), vertex);
    return point ? point->velocity : (drift_vec3){0};
}

uint32_t drift_cloth_nearest(const drift_cloths *cloths, drift_cloth cloth, drift_dvec3 position)
{
    const drift_sheet *sheet = drift_sheet_find(cloths, cloth);
    uint32_t nearest = 0;
    float least = FLT_MAX;
    for (uint32_t vertex = 0; sheet && vertex < sheet->count[DRIFT_RUN_VERTICES]; vertex++) {
        const float square = drift_square_between(point_of(cloths, sheet, vertex)->position,
                                                  drift_dvec3_difference(position, sheet->origin));
        nearest = square < least ? vertex : nearest;
        least = drift_min(square, least);
    }
    return nearest;
}

// It works on the points, at the start of the arrays, and then spreads them from the end.
drift_dvec3 drift_cloth_read(const drift_cloths *cloths, drift_cloth cloth, float blend,
                             drift_vec3 *positions, drift_vec3 *normals)
{
    const drift_sheet *sheet = drift_sheet_find(cloths, cloth);
    if (!sheet) {
        return (drift_dvec3){0};
    }
    const drift_sheet_point *points = drift_run_read(cloths, sheet, DRIFT_RUN_POINTS);
    for (uint32_t i = 0; i < sheet->count[DRIFT_RUN_POINTS]; i++) {
        positions[i] = drift_vec3_lerp(points[i].before, points[i].position, blend);
        normals[i] = drift_vec3_make(0, DRIFT_SHEET_MIN_AREA, 0);
    }
    const drift_sheet_triangle *triangles = drift_run_read(cloths, sheet, DRIFT_RUN_TRIANGLES);
    for (uint32_t i = 0; i < sheet->count[DRIFT_RUN_TRIANGLES]; i++) {
        const uint16_t *at = triangles[i].points;
        const drift_vec3 across =
            drift_face_across(positions[at[0]], positions[at[1]], positions[at[2]]);
        for (uint32_t corner = 0; corner < 3; corner++) {
            normals[at[corner]] = drift_vec3_add(normals[at[corner]], across);
        }
    }
    for (uint32_t vertex = sheet->count[DRIFT_RUN_VERTICES]; vertex-- > 0;) {
        const uint32_t point = drift_point_of_vertex(cloths, sheet, vertex);
        positions[vertex] = positions[point];
        normals[vertex] = drift_vec3_normalize(normals[point]);
    }
    return sheet->origin;
}

bool drift_cloth_push(drift_cloths *cloths, drift_cloth cloth, drift_vec3 impulse,
                      drift_dvec3 center, float radius, drift_error *error)
{
    if (!drift_is_within(impulse, (float)DRIFT_MAX_FORCE) || !drift_dvec3_finite(center) ||
        !(radius >= 0)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a push needs a finite impulse and center, and a radius of 0 or more");
    }
    const drift_sheet *sheet = drift_sheet_find(cloths, cloth);
    if (!sheet) {
        return true;
    }
    const drift_sheet_anchor *anchors = drift_run_read(cloths, sheet, DRIFT_RUN_ANCHORS);
    drift_sheet_point *points = drift_run_edit(cloths, sheet, DRIFT_RUN_POINTS);
    const drift_vec3 middle = drift_dvec3_difference(center, sheet->origin);
    float mass = 0;
    // Once to weigh them, and once to push.
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < sheet->count[DRIFT_RUN_POINTS]; i++) {
            if (anchors[i].held_by ||
                drift_square_between(points[i].position, middle) > radius * radius) {
                continue;
            }
            if (pass == 0) {
                mass += anchors[i].area * sheet->fabric.density;
            } else {
                points[i].velocity =
                    drift_hold_within(drift_vec3_add_scaled(points[i].velocity, impulse, 1 / mass),
                                      (float)DRIFT_CLOTH_MAX_SPEED);
            }
        }
    }
    return true;
}
