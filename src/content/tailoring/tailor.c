// Making particles and links of a sheet of skinned triangles.
#include "content/tailoring/tailor.h"

#include "base/hash.h"
#include "content/geometry/vertices.h"

#define DENSITY 0.25f // kilograms a square metre
#define WEIGHT (DENSITY * 9.81f)
#define LEAST_AREA 1e-10f // of a triangle that counts
#define WELD_CELLS 65536  // in a metre
// At a stiffness of 0 and of 1: the length of an overhang that its own weight bends.
#define LEAST_BENDING_LENGTH 0.003f
#define MOST_BENDING_LENGTH 0.2f
// At a stretch of 1.
#define MOST_COMPLIANCE 0.1f
#define MOST_TETHER_SLACK 0.3f
#define LEAST_PAINT 0.002f // under one level of 255

typedef struct workshop {
    const drift_tailoring_settings *settings;
    const drift_geometry *cloth;
    drift_tailoring *made;
    drift_arena scratch;
    drift_map map; // of places to particles, and then of edges to links
    drift_sheet sheet;
    uint32_t *sources; // a vertex for each particle
} workshop;

static uint64_t key_of_place(drift_vec3 place)
{
    // Adding zero makes the two zeros one.
    const float cell[] = {floorf(place.x * WELD_CELLS + 0.5f) + 0.0f,
                          floorf(place.y * WELD_CELLS + 0.5f) + 0.0f,
                          floorf(place.z * WELD_CELLS + 0.5f) + 0.0f};
    return drift_hash_bytes(cell, sizeof(cell), 0);
}

// Twice the area, along the normal.
static drift_vec3 area_of(drift_vec3 a, drift_vec3 b, drift_vec3 c)
{
    return drift_vec3_cross(drift_vec3_subtract(b, a), drift_vec3_subtract(c, a));
}

static void weld_triangle(workshop *shop, const uint32_t *vertices)
{
    const drift_vec3 *positions = shop->cloth->positions;
    const uint64_t keys[] = {key_of_place(positions[vertices[0]]),
                             key_of_place(positions[vertices[1]]),
                             key_of_place(positions[vertices[2]])};
    const float area = drift_vec3_length(
        area_of(positions[vertices[0]], positions[vertices[1]], positions[vertices[2]]));
    if (!(area > LEAST_AREA && area <= FLT_MAX) || keys[0] == keys[1] || keys[1] == keys[2] ||
        keys[2] == keys[0]) {
        return;
    }
    uint32_t *corners = shop->sheet.triangles[shop->sheet.count++];
    for (uint32_t i = 0; i < 3; ++i) {
        if (!drift_map_find(&shop->map, keys[i], &corners[i])) {
            corners[i] = shop->made->particle_count++;
            shop->sources[corners[i]] = vertices[i];
            drift_map_set(&shop->map, keys[i], corners[i]);
        }
    }
}

static bool weld(workshop *shop, drift_error *error)
{
    const drift_geometry *cloth = shop->cloth;
    shop->sources = DRIFT_ARENA_NEW(&shop->scratch, uint32_t, cloth->vertex_count);
    shop->sheet.triangles = drift_arena_take(&shop->scratch, cloth->index_count, sizeof(uint32_t));
    for (uint32_t first = 0; first < cloth->index_count; first += 3) {
        weld_triangle(shop, cloth->indices + first);
    }
    if (shop->made->particle_count > DRIFT_MOST_GARMENT_PARTICLES) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "a garment has at most %d particles, and not %u; give it a coarser sheet",
                          DRIFT_MOST_GARMENT_PARTICLES, shop->made->particle_count);
    }
    return shop->sheet.count > 0 ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "a garment's triangles have no area");
}

static void make_particles(workshop *shop)
{
    drift_tailoring *made = shop->made;
    drift_garment_particle *all =
        drift_allocate(made->allocator, made->particle_count, sizeof(*all));
    made->particles = all;
    for (uint32_t i = 0; i < made->particle_count; ++i) {
        all[i] = (drift_garment_particle){.position = shop->cloth->positions[shop->sources[i]],
                                          .influences = shop->cloth->influences[shop->sources[i]],
                                          .backstop = shop->settings->backstop,
                                          .frontstop = shop->settings->frontstop};
        drift_influences_mend(&all[i].influences);
    }
    for (uint32_t triangle = 0; triangle < shop->sheet.count; ++triangle) {
        const uint32_t *corners = shop->sheet.triangles[triangle];
        const drift_vec3 area =
            area_of(all[corners[0]].position, all[corners[1]].position, all[corners[2]].position);
        for (uint32_t i = 0; i < 3; ++i) {
            drift_garment_particle *corner = &all[corners[i]];
            corner->mass += drift_vec3_length(area) * (DENSITY / 6);
            // The back of a sheet that has two sides must not cancel its front.
            const bool back = drift_vec3_dot(corner->normal, area) < 0;
            corner->normal = drift_vec3_add_scaled(corner->normal, area, back ? -1.0f : 1.0f);
        }
    }
    for (uint32_t i = 0; i < made->particle_count; ++i) {
        all[i].normal = drift_direction_or(all[i].normal, drift_vec3_make(0, 1, 0));
    }
}

// As in a plate, so that a finer sheet is as stiff as a coarse one.
static void measure_link(const workshop *shop, drift_garment_link *link)
{
    const drift_garment_particle *all = shop->made->particles;
    const drift_vec3 a = all[link->ends[0]].position;
    const drift_vec3 b = all[link->ends[1]].position;
    link->length = drift_distance_between(a, b);
    link->compliance = shop->settings->stretch * MOST_COMPLIANCE;
    if (link->wings[1] == DRIFT_NO_PARTICLE) {
        link->wings[0] = DRIFT_NO_PARTICLE;
        return;
    }
    const drift_vec3 far_wing = all[link->wings[1]].position;
    const drift_vec3 first = area_of(a, b, all[link->wings[0]].position);
    const drift_vec3 second = area_of(b, a, far_wing);
    link->angle =
        (float)drift_atan2(link->length * drift_vec3_dot(first, drift_vec3_subtract(far_wing, a)),
                           drift_vec3_dot(first, second));
    const float overhang =
        drift_lerp(LEAST_BENDING_LENGTH, MOST_BENDING_LENGTH, shop->settings->stiffness);
    const float rigidity = WEIGHT * overhang * overhang * overhang;
    const float area = (drift_vec3_length(first) + drift_vec3_length(second)) / 2;
    link->bend_compliance = area / (rigidity * link->length * link->length);
}

static void make_links(workshop *shop)
{
    drift_tailoring *made = shop->made;
    drift_garment_link *links =
        DRIFT_ARENA_NEW(&shop->scratch, drift_garment_link, (size_t)3 * shop->sheet.count);
    drift_map_clear(&shop->map);
    for (uint32_t side = 0; side < 3 * shop->sheet.count; ++side) {
        const uint32_t *corners = shop->sheet.triangles[side / 3];
        const uint32_t a = corners[side % 3];
        const uint32_t b = corners[(side + 1) % 3];
        const uint32_t wing = corners[(side + 2) % 3];
        const uint64_t key = (uint64_t)drift_min_u32(a, b) << 32 | drift_max_u32(a, b);
        uint32_t found;
        if (!drift_map_find(&shop->map, key, &found)) {
            drift_map_set(&shop->map, key, made->link_count);
            links[made->link_count++] =
                (drift_garment_link){.ends = {a, b}, .wings = {wing, DRIFT_NO_PARTICLE}};
        } else if (links[found].wings[1] == DRIFT_NO_PARTICLE && links[found].wings[0] != wing) {
            links[found].wings[1] = wing;
        }
    }
    for (uint32_t i = 0; i < made->link_count; ++i) {
        measure_link(shop, &links[i]);
    }
    made->links = drift_gather(made->allocator, links, sizeof(*links), NULL, made->link_count);
}

static float paint_of(const workshop *shop, uint32_t particle)
{
    const drift_vec4 color = shop->cloth->colors[shop->sources[particle]];
    const float channels[] = {color.x, color.y, color.z, color.w};
    const float paint = channels[shop->settings->paint - DRIFT_PAINT_RED];
    return paint > LEAST_PAINT ? drift_min(paint, 1) : 0;
}

// Tethers what is held to itself, and the rest to nothing yet.
static void hold(workshop *shop)
{
    drift_garment_particle *all = shop->made->particles;
    const drift_vec3 side = drift_direction_or(shop->settings->held_side, drift_vec3_make(0, 1, 0));
    float top = -FLT_MAX;
    for (uint32_t i = 0; i < shop->made->particle_count; ++i) {
        top = drift_max(top, drift_vec3_dot(all[i].position, side));
    }
    for (uint32_t i = 0; i < shop->made->particle_count; ++i) {
        const float depth = top - drift_vec3_dot(all[i].position, side);
        const bool held = shop->settings->paint ? paint_of(shop, i) == 0
                                                : depth <= shop->settings->held + 1.0f / WELD_CELLS;
        all[i].tether = held ? i : DRIFT_NO_PARTICLE;
        all[i].tether_length = held ? 0 : FLT_MAX;
    }
}

// Each takes the held particle that is nearest along the links. Sweeping them to and fro finds
// those in a few turns, where the triangles are in any sort of order.
static void tether(drift_tailoring *made)
{
    for (uint32_t turn = 0, changes = 1; changes > 0; ++turn) {
        changes = 0;
        for (uint32_t i = 0; i < 2 * made->link_count; ++i) {
            const drift_garment_link *link =
                &made->links[turn % 2 ? made->link_count - 1 - i / 2 : i / 2];
            const drift_garment_particle *from = &made->particles[link->ends[i % 2]];
            drift_garment_particle *to = &made->particles[link->ends[1 - i % 2]];
            if (from->tether_length + link->length < to->tether_length) {
                to->tether = from->tether;
                to->tether_length = from->tether_length + link->length;
                changes += 1;
            }
        }
    }
}

static void set_reaches(workshop *shop)
{
    const drift_tailoring_settings *settings = shop->settings;
    drift_garment_particle *all = shop->made->particles;
    float longest = FLT_MIN;
    for (uint32_t i = 0; i < shop->made->particle_count; ++i) {
        if (all[i].tether == DRIFT_NO_PARTICLE || all[i].tether == i) {
            all[i].tether = DRIFT_NO_PARTICLE;
            all[i].tether_length = 0;
        }
        longest = drift_max(longest, all[i].tether_length);
    }
    for (uint32_t i = 0; i < shop->made->particle_count; ++i) {
        const float freedom = settings->paint ? paint_of(shop, i) : all[i].tether_length / longest;
        all[i].reach = settings->reach * freedom;
        all[i].tether_length *= 1 + settings->stretch * MOST_TETHER_SLACK;
    }
}

static bool check_desc(const drift_tailoring_desc *desc, const drift_geometry *cloth,
                       drift_error *error)
{
    if (!drift_schema_check(&drift_tailoring_settings_schema, &desc->settings, error) ||
        !drift_schema_check(&drift_garment_fabric_schema, &desc->fabric, error) ||
        !drift_garment_check_geometry(desc->mesh, "mesh", error) ||
        (desc->sheet && !drift_garment_check_geometry(desc->sheet, "sheet", error)) ||
        !drift_garment_check_count(desc->collider_count, DRIFT_MOST_GARMENT_COLLIDERS,
                                   desc->colliders, "colliders", error)) {
        return false;
    }
    if (desc->settings.paint) {
        return cloth->colors ||
               drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "tailoring.paint names a channel, but the vertices have no colours");
    }
    return !drift_vec3_is_zero(desc->settings.held_side) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "tailoring.held_side has no direction");
}

drift_tailoring_desc drift_tailoring_defaults(void)
{
    return (drift_tailoring_desc){.settings = drift_tailoring_settings_defaults(),
                                  .fabric = drift_garment_fabric_defaults()};
}

bool drift_tailor(drift_tailoring *tailoring, const drift_tailoring_desc *desc, drift_error *error)
{
    *tailoring = (drift_tailoring){.fabric = desc->fabric, .allocator = desc->allocator};
    workshop shop = {&desc->settings, desc->sheet ? desc->sheet : desc->mesh, tailoring,
                     .scratch.allocator = desc->allocator, .map.allocator = desc->allocator};
    bool made = check_desc(desc, shop.cloth, error) && weld(&shop, error);
    if (made) {
        make_particles(&shop);
        make_links(&shop);
        hold(&shop);
        tether(tailoring);
        set_reaches(&shop);
        tailoring->collider_count = desc->collider_count;
        tailoring->colliders = drift_gather(desc->allocator, desc->colliders,
                                            sizeof(*desc->colliders), NULL, desc->collider_count);
        made = drift_tailor_bind(tailoring, shop.sheet, desc, &shop.scratch, error) &&
               drift_tailoring_check(tailoring, desc->mesh, error);
    }
    drift_map_release(&shop.map);
    drift_arena_release(&shop.scratch);
    if (!made) {
        drift_tailoring_release(tailoring);
    }
    return made;
}

void drift_tailoring_release(drift_tailoring *tailoring)
{
    drift_free(tailoring->allocator, tailoring->particles);
    drift_free(tailoring->allocator, tailoring->links);
    drift_free(tailoring->allocator, tailoring->colliders);
    drift_free(tailoring->allocator, tailoring->bindings);
    *tailoring = (drift_tailoring){0};
}
