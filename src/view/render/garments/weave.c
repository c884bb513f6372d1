// Laying a tailoring out as the solvers' records.
#include "base/wide.h"
#include "content/tailoring/tailor.h"
#include "view/render/garments/garments.h"

#define MOST_STRETCH 2.0f // of the cloth round a vertex, that its bounds allow for
#define LEAST_SPAN 1e-20f // the square of the area between two pairs of neighbours
#define BIAS_COST 2
#define MOST_NEIGHBORS 12 // that are looked at

_Static_assert(sizeof(drift_vertex) == VERTEX_WORDS * sizeof(uint32_t) &&
                   offsetof(drift_vertex, tangent) == 2 * sizeof(uint32_t),
               "the solvers write its normal and tangent as its first four words");

// A particle, and then those that it is linked to.
typedef struct ring {
    uint32_t count;
    uint32_t members[MOST_NEIGHBORS];
} ring;

static uint32_t round_up(uint32_t count, uint32_t unit)
{
    return (count + unit - 1) / unit * unit;
}

static drift_vec4 *section_of(const drift_garment_entry *garment, int section)
{
    return garment->cloth + section * garment->job.particle_room;
}

static void write_influences(drift_garment_entry *garment, drift_vec4 *texels,
                             drift_influences influences, drift_vec3 position, float margin)
{
    drift_influences_mend(&influences);
    for (uint32_t i = 0; i < DRIFT_MOST_INFLUENCES && influences.weights[i] > 0; ++i) {
        float *pair = (float *)texels + 2 * i;
        pair[0] = influences.joints[i];
        pair[1] = influences.weights[i];
        drift_garment_joint *joint = &garment->joints[influences.joints[i]];
        joint->box = drift_bounds_include(joint->box, position);
        joint->margin = drift_max(joint->margin, margin);
    }
}

static uint32_t joints_reached(drift_influences influences)
{
    drift_influences_mend(&influences);
    return drift_influences_reach(&influences, 1);
}

static void take_joints(drift_garment_entry *garment, const drift_tailoring *tailoring,
                        const drift_geometry *mesh)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < tailoring->particle_count; ++i) {
        count = drift_max_u32(count, joints_reached(tailoring->particles[i].influences));
    }
    for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
        count = drift_max_u32(count, joints_reached(mesh->influences[i]));
    }
    drift_arena *memory = &garment->memory;
    garment->colliders = DRIFT_ARENA_NEW(memory, drift_garment_collider, tailoring->collider_count);
    garment->stepped_ends = DRIFT_ARENA_NEW(memory, drift_vec3, 2 * tailoring->collider_count);
    for (uint32_t i = 0; i < tailoring->collider_count; ++i) {
        const drift_garment_collider *collider = &tailoring->colliders[i];
        garment->colliders[i] = *collider;
        count = drift_max_u32(count, drift_max_u32(collider->joint, collider->end_joint) + 1);
    }
    garment->joint_count = count;
    garment->palette = DRIFT_ARENA_NEW(memory, drift_joint_matrix, count);
    garment->joints = DRIFT_ARENA_NEW(memory, drift_garment_joint, count);
    for (uint32_t i = 0; i < count; ++i) {
        garment->joints[i].box = drift_bounds_empty();
    }
}

// Ripples run out from what is held, and slant across the cloth so that no row moves as one.
static drift_vec4 waves_of(const drift_garment_particle *particle)
{
    const double first =
        11 * particle->tether_length + drift_vec3_dot(particle->position, drift_vec3_make(5, 1, 3));
    const double second = 17 * particle->tether_length +
                          drift_vec3_dot(particle->position, drift_vec3_make(-9, -2, 7));
    return (drift_vec4){(float)drift_cos(first), (float)drift_sin(first), (float)drift_cos(second),
                        (float)drift_sin(second)};
}

static void write_particle(drift_garment_entry *garment, const drift_garment_particle *particle,
                           uint32_t index)
{
    const bool tethered = particle->tether != DRIFT_NO_PARTICLE;
    section_of(garment, CLOTH_REST)[index] =
        drift_vec4_from(particle->position, particle->reach > 0 ? 1 / particle->mass : 0);
    section_of(garment, CLOTH_REST_FRONT)[index] = drift_vec4_from(
        particle->normal, (float)(tethered ? particle->tether : garment->particle_count));
    section_of(garment, CLOTH_LIMITS)[index] =
        (drift_vec4){particle->reach, particle->backstop < 0 ? NO_LIMIT : particle->backstop,
                     particle->frontstop < 0 ? NO_LIMIT : particle->frontstop,
                     tethered ? particle->tether_length : NO_LIMIT};
    section_of(garment, CLOTH_WAVES)[index] = waves_of(particle);
    write_influences(garment, section_of(garment, CLOTH_INFLUENCES) + index * INFLUENCE_TEXELS,
                     particle->influences, particle->position, particle->reach);
    garment->job.has_stops |= particle->backstop >= 0 || particle->frontstop >= 0;
}

// The pair of the ring that lie farthest apart; or with a way, that span the most area with it.
// Those that have the particle midway are favoured, since curvature does not bias them.
static drift_vec3 widest_pair(const drift_garment_particle *all, const ring *near,
                              const drift_vec3 *with, float pair[2])
{
    const drift_vec3 own = all[near->members[0]].position;
    drift_vec3 widest = {0, 0, 0};
    float most = -1;
    for (uint32_t i = 0; i < near->count; ++i) {
        for (uint32_t other = 0; other <= i; ++other) {
            const drift_vec3 first = drift_vec3_subtract(all[near->members[i]].position, own);
            const drift_vec3 second = drift_vec3_subtract(all[near->members[other]].position, own);
            const drift_vec3 way = drift_vec3_subtract(first, second);
            const float bias = drift_vec3_length(drift_vec3_add(first, second)) /
                               (drift_vec3_length(way) + FLT_MIN);
            const float size = drift_vec3_length(with ? drift_vec3_cross(*with, way) : way) /
                               (1 + BIAS_COST * bias);
            if (size > most) {
                most = size;
                widest = way;
                pair[0] = (float)near->members[i];
                pair[1] = (float)near->members[other];
            }
        }
    }
    return widest;
}

static void write_neighbors(const drift_garment_entry *garment, const drift_garment_particle *all,
                            const ring *near, uint32_t index)
{
    float pairs[4] = {0};
    const drift_vec3 u = widest_pair(all, near, NULL, pairs);
    drift_vec3 v = widest_pair(all, near, &u, pairs + 2);
    const bool backward = drift_vec3_dot(drift_vec3_cross(u, v), all[index].normal) < 0;
    v = backward ? drift_vec3_negate(v) : v;
    const drift_vec3 area = drift_vec3_cross(u, v);
    const float square = drift_vec3_dot(area, area);
    const drift_vec3 normal = drift_vec3_scale(area, square > LEAST_SPAN ? 1 / square : 0);
    section_of(garment, CLOTH_NEIGHBORS)[index] =
        (drift_vec4){pairs[0], pairs[1], pairs[2 + backward], pairs[3 - backward]};
    section_of(garment, CLOTH_DUAL_U)[index] = drift_vec4_from(drift_vec3_cross(v, normal), 0);
    section_of(garment, CLOTH_DUAL_V)[index] = drift_vec4_from(drift_vec3_cross(normal, u), 0);
}

static void write_particles(drift_garment_entry *garment, const drift_tailoring *tailoring,
                            drift_arena *scratch)
{
    ring *rings = DRIFT_ARENA_NEW(scratch, ring, tailoring->particle_count);
    for (uint32_t i = 0; i < tailoring->particle_count; ++i) {
        rings[i] = (ring){1, {i}};
    }
    for (uint32_t i = 0; i < 2 * tailoring->link_count; ++i) {
        const uint32_t *ends = tailoring->links[i / 2].ends;
        ring *near = &rings[ends[i % 2]];
        if (near->count < MOST_NEIGHBORS) {
            near->members[near->count++] = ends[1 - i % 2];
        }
    }
    for (uint32_t i = 0; i < tailoring->particle_count; ++i) {
        write_particle(garment, &tailoring->particles[i], i);
        write_neighbors(garment, tailoring->particles, &rings[i], i);
    }
    garment->scale_joint = (uint32_t)section_of(garment, CLOTH_INFLUENCES)->x;
}

// Gives `color`, which is from 1, to the link unless one of its free particles has that already.
static bool claim(const drift_tailoring *tailoring, const drift_garment_link *link,
                  uint32_t *claims, uint32_t color)
{
    const uint32_t named[] = {link->ends[0], link->ends[1], link->wings[0], link->wings[1]};
    const uint32_t count = link->wings[0] == DRIFT_NO_PARTICLE ? 2 : 4;
    for (uint32_t i = 0; i < count; ++i) {
        if (claims[named[i]] == color) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count; ++i) {
        claims[named[i]] = tailoring->particles[named[i]].reach > 0 ? color : 0;
    }
    return true;
}

typedef struct coloring {
    uint32_t *order; // the links, by colour
    uint32_t *ends;  // of each colour among them
    uint32_t count, padded_links;
} coloring;

static coloring color_links(const drift_tailoring *tailoring, drift_arena *scratch)
{
    uint32_t left = tailoring->link_count;
    coloring colors = {DRIFT_ARENA_NEW(scratch, uint32_t, left),
                       DRIFT_ARENA_NEW(scratch, uint32_t, left), .count = 0};
    uint32_t *waiting = DRIFT_ARENA_NEW(scratch, uint32_t, left);
    uint32_t *claims = DRIFT_ARENA_NEW(scratch, uint32_t, tailoring->particle_count);
    for (uint32_t i = 0; i < left; ++i) {
        waiting[i] = i;
    }
    for (uint32_t placed = 0; left > 0; ++colors.count) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < left; ++i) {
            if (claim(tailoring, &tailoring->links[waiting[i]], claims, colors.count + 1)) {
                colors.order[placed++] = waiting[i];
            } else {
                waiting[kept++] = waiting[i];
            }
        }
        colors.ends[colors.count] = placed;
        colors.padded_links += round_up(left - kept, DRIFT_LANES);
        left = kept;
    }
    return colors;
}

// With no link it writes one that moves nothing.
static void write_link(drift_vec4 *texels, const drift_garment_link *link, float spare)
{
    texels[0] = (drift_vec4){spare, spare, spare, spare};
    texels[1] = (drift_vec4){0, 0, 0, NO_BENDING};
    if (link) {
        texels[0].x = (float)link->ends[0];
        texels[0].y = (float)link->ends[1];
        texels[1].x = link->length;
        texels[1].y = link->compliance;
    }
    if (link && link->wings[0] != DRIFT_NO_PARTICLE) {
        texels[0].z = (float)link->wings[0];
        texels[0].w = (float)link->wings[1];
        texels[1].z = (float)drift_sin(link->angle / 2);
        texels[1].w = link->bend_compliance;
    }
}

static void write_links(const drift_garment_entry *garment, const drift_tailoring *tailoring,
                        const coloring *colors)
{
    drift_vec4 *links = section_of(garment, CLOTH_SECTIONS);
    uint32_t written = 0;
    for (uint32_t color = 0; color < colors->count; ++color) {
        const uint32_t first = color > 0 ? colors->ends[color - 1] : 0;
        const uint32_t count = colors->ends[color] - first;
        garment->cloth[garment->job.colors + color] =
            (drift_vec4){(float)written, (float)(written + count), 0, 0};
        for (uint32_t i = 0; i < round_up(count, DRIFT_LANES); ++i) {
            write_link(links + LINK_TEXELS * written++,
                       i < count ? &tailoring->links[colors->order[first + i]] : NULL,
                       (float)garment->particle_count);
        }
    }
}

static drift_vec4 unpack_direction(const int16_t packed[4])
{
    const float unit = 1.0f / INT16_MAX;
    return (drift_vec4){packed[0] * unit, packed[1] * unit, packed[2] * unit, packed[3] * unit};
}

static void write_vertex(drift_garment_entry *garment, const drift_tailoring *tailoring,
                         const drift_geometry *mesh, uint32_t index)
{
    drift_garment_binding binding = tailoring->bindings[index];
    const float sum = binding.weights[0] + binding.weights[1] + binding.weights[2];
    const drift_vec3 position = mesh->positions[index];
    drift_vec4 *bound = garment->binding + index * BOUND_TEXELS;
    float *pairs = (float *)&bound[BOUND_CORNERS];
    float bulge = binding.distance;
    for (uint32_t i = 0; i < 3; ++i) {
        binding.weights[i] /= sum;
        pairs[2 * i] = (float)binding.particles[i];
        pairs[2 * i + 1] = binding.weights[i];
        bulge +=
            binding.weights[i] / 2 *
            drift_distance_between(position, tailoring->particles[binding.particles[i]].position);
    }
    garment->bulge = drift_max(garment->bulge, binding.share > 0 ? MOST_STRETCH * bulge : 0);
    const drift_vec3 place = drift_binding_place(&binding, tailoring->particles);
    bound[BOUND_PLACE] =
        drift_vec4_from(drift_vec3_add_scaled(position, place, -0.5f), binding.share);
    bound[BOUND_NORMAL] = unpack_direction(garment->vertices[index].normal);
    bound[BOUND_TANGENT] = unpack_direction(garment->vertices[index].tangent);

    drift_vec4 *skinned =
        garment->binding + garment->job.vertex_room * BOUND_TEXELS + index * SKINNED_TEXELS;
    skinned[0] = drift_vec4_from(position, 0);
    write_influences(garment, skinned + 1, mesh->influences[index], position, 0);
}

void drift_garment_weave(drift_garment_entry *garment, const drift_tailoring *tailoring,
                         const drift_geometry *mesh)
{
    const drift_allocator *allocator = garment->memory.allocator;
    drift_arena scratch = {.allocator = allocator};
    const coloring colors = color_links(tailoring, &scratch);
    const uint32_t particle_room = round_up(tailoring->particle_count + 1, DRIFT_LANES);
    garment->job = (garment_job){
        .particle_room = (int)particle_room,
        .color_count = (int)colors.count,
        .colors = (int)(CLOTH_SECTIONS * particle_room + LINK_TEXELS * colors.padded_links),
        .collider_count = (int)tailoring->collider_count,
        .moment_texels = MOMENT_COLLIDERS + COLLIDER_TEXELS * (int)tailoring->collider_count,
        .vertex_count = (int)mesh->vertex_count,
        .vertex_room = (int)round_up(mesh->vertex_count, DRIFT_LANES),
    };
    garment->particle_count = tailoring->particle_count;
    garment->cloth_texels = round_up(garment->job.colors + colors.count, THREADS_A_GROUP);
    garment->cloth = drift_allocate(allocator, garment->cloth_texels, sizeof(drift_vec4));
    garment->binding = drift_allocate(allocator, drift_binding_bytes(garment), 1);
    take_joints(garment, tailoring, mesh);
    write_particles(garment, tailoring, &scratch);
    write_links(garment, tailoring, &colors);
    for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
        write_vertex(garment, tailoring, mesh, i);
    }
    drift_arena_release(&scratch);
}
