// Refusing a tailoring that could not be worn.
#include "content/tailoring/tailor.h"

#define FAR 1e4f
#define LEAST_MASS 1e-12f
#define MOST_COMPLIANCE 1e12f
#define UNIT_TOLERANCE 0.01f
#define PLACE_TOLERANCE 1e-4f // and that share of a vertex's distance from the origin

typedef struct range {
    const char *name;
    float value, low, high;
} range;

static bool check_ranges(const range *ranges, uint32_t count, drift_error *error)
{
    for (const range *each = ranges; each < ranges + count; ++each) {
        if (!(each->value >= each->low && each->value <= each->high)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s is %g, but must be from %g to %g",
                              each->name, each->value, each->low, each->high);
        }
    }
    return true;
}

static bool check_indices(const drift_tailoring *tailoring, const uint32_t *indices, uint32_t count,
                          drift_error *error)
{
    for (uint32_t i = 0; i < count; ++i) {
        if (indices[i] >= tailoring->particle_count) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "it names particle %u, but there are only %u", indices[i],
                              tailoring->particle_count);
        }
    }
    return true;
}

static bool check_particle(const drift_tailoring *tailoring, const drift_garment_particle *particle,
                           drift_error *error)
{
    const range ranges[] = {
        {"the length of position", drift_vec3_length(particle->position), 0, FAR},
        {"the length of normal", drift_vec3_length(particle->normal), 1 - UNIT_TOLERANCE,
         1 + UNIT_TOLERANCE},
        {"mass", particle->mass, LEAST_MASS, FAR * FAR},
        {"reach", particle->reach, 0, FAR},
        {"backstop", particle->backstop, -FAR, FAR},
        {"frontstop", particle->frontstop, -FAR, FAR},
        {"tether_length", particle->tether_length, 0, FAR},
    };
    const bool tethered = particle->tether != DRIFT_NO_PARTICLE;
    if (!check_ranges(ranges, DRIFT_COUNT(ranges), error) ||
        !check_indices(tailoring, &particle->tether, tethered, error)) {
        return false;
    }
    return !tethered || tailoring->particles[particle->tether].reach == 0 ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "its tether, particle %u, is not held",
                      particle->tether);
}

// `uses` counts each particle's links.
static bool check_link(const drift_tailoring *tailoring, const drift_garment_link *link,
                       uint32_t *uses, drift_error *error)
{
    const range ranges[] = {
        {"length", link->length, 0, FAR},
        {"angle", link->angle, -DRIFT_PIF, DRIFT_PIF},
        {"compliance", link->compliance, 0, MOST_COMPLIANCE},
        {"bend_compliance", link->bend_compliance, 0, MOST_COMPLIANCE},
    };
    const uint32_t named[] = {link->ends[0], link->ends[1], link->wings[0], link->wings[1]};
    const uint32_t count = (named[2] & named[3]) == DRIFT_NO_PARTICLE ? 2 : 4;
    if (!check_ranges(ranges, DRIFT_COUNT(ranges), error) ||
        !check_indices(tailoring, named, count, error)) {
        return false;
    }
    for (uint32_t i = 0; i < count; ++i) {
        for (uint32_t other = 0; other < i; ++other) {
            if (named[other] == named[i]) {
                return drift_fail(error, DRIFT_ERROR_ARGUMENT, "it names particle %u twice",
                                  named[i]);
            }
        }
        if (++uses[named[i]] > DRIFT_MOST_PARTICLE_LINKS) {
            return drift_fail(error, DRIFT_ERROR_LIMIT, "particle %u has more than %d links",
                              named[i], DRIFT_MOST_PARTICLE_LINKS);
        }
    }
    return true;
}

static bool check_binding(const drift_tailoring *tailoring, const drift_garment_binding *binding,
                          drift_vec3 vertex, drift_error *error)
{
    const float *weights = binding->weights;
    const range ranges[] = {
        {"the sum of weights", weights[0] + weights[1] + weights[2], 1 - UNIT_TOLERANCE,
         1 + UNIT_TOLERANCE},
        {"the least weight", drift_min(weights[0], drift_min(weights[1], weights[2])), 0, 1},
        {"share", binding->share, 0, 1},
    };
    if (!check_ranges(ranges, DRIFT_COUNT(ranges), error) ||
        !check_indices(tailoring, binding->particles, 3, error)) {
        return false;
    }
    const float distance =
        drift_distance_between(vertex, drift_binding_place(binding, tailoring->particles));
    return fabsf(distance - binding->distance) <=
               PLACE_TOLERANCE * (1 + drift_vec3_length(vertex)) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "its vertex was bound %g from the cloth but lies %g from it, so this is "
                      "another mesh; tailor the garment for this one",
                      binding->distance, distance);
}

static bool blame(const char *array, uint32_t index, const drift_error *cause, drift_error *error)
{
    return drift_fail(error, cause->code, "tailoring.%s[%u]: %s", array, index, cause->message);
}

static bool check_items(const drift_tailoring *tailoring, const drift_geometry *mesh,
                        uint32_t *uses, drift_error *error)
{
    drift_error cause;
    for (uint32_t i = 0; i < tailoring->particle_count; ++i) {
        if (!check_particle(tailoring, &tailoring->particles[i], &cause)) {
            return blame("particles", i, &cause, error);
        }
    }
    for (uint32_t i = 0; i < tailoring->link_count; ++i) {
        if (!check_link(tailoring, &tailoring->links[i], uses, &cause)) {
            return blame("links", i, &cause, error);
        }
    }
    for (uint32_t i = 0; i < tailoring->collider_count; ++i) {
        if (!drift_schema_check(&drift_garment_collider_schema, &tailoring->colliders[i], &cause)) {
            return blame("colliders", i, &cause, error);
        }
    }
    for (uint32_t i = 0; i < tailoring->vertex_count; ++i) {
        if (!check_binding(tailoring, &tailoring->bindings[i], mesh->positions[i], &cause)) {
            return blame("bindings", i, &cause, error);
        }
    }
    return true;
}

bool drift_garment_check_count(uint32_t count, uint32_t most, const void *items, const char *name,
                               drift_error *error)
{
    if (count > most) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "a garment has at most %u %s, and not %u", most,
                          name, count);
    }
    return count == 0 || items ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "a garment's %u %s are NULL", count, name);
}

bool drift_garment_check_geometry(const drift_geometry *geometry, const char *name,
                                  drift_error *error)
{
    if (!geometry || geometry->topology != DRIFT_TRIANGLES || geometry->index_count == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a garment's %s needs triangles", name);
    }
    if (!geometry->influences) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a garment's %s is not skinned: its vertices need joints and weights",
                          name);
    }
    return drift_garment_check_count(geometry->vertex_count, DRIFT_MOST_GARMENT_VERTICES,
                                     geometry->positions, "vertices", error) &&
           drift_geometry_check(geometry, error);
}

bool drift_tailoring_check(const drift_tailoring *tailoring, const drift_geometry *mesh,
                           drift_error *error)
{
    if (!drift_garment_check_geometry(mesh, "mesh", error) ||
        !drift_garment_check_count(tailoring->particle_count, DRIFT_MOST_GARMENT_PARTICLES,
                                   tailoring->particles, "particles", error) ||
        !drift_garment_check_count(tailoring->link_count, DRIFT_MOST_GARMENT_LINKS,
                                   tailoring->links, "links", error) ||
        !drift_garment_check_count(tailoring->collider_count, DRIFT_MOST_GARMENT_COLLIDERS,
                                   tailoring->colliders, "colliders", error) ||
        !drift_garment_check_count(tailoring->vertex_count, DRIFT_MOST_GARMENT_VERTICES,
                                   tailoring->bindings, "bindings", error) ||
        !drift_schema_check(&drift_garment_fabric_schema, &tailoring->fabric, error)) {
        return false;
    }
    if (tailoring->vertex_count != mesh->vertex_count) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the garment was bound to a mesh of %u vertices, but this one has %u",
                          tailoring->vertex_count, mesh->vertex_count);
    }
    uint32_t *uses = drift_allocate(tailoring->allocator, tailoring->particle_count, sizeof(*uses));
    const bool sound = check_items(tailoring, mesh, uses, error);
    drift_free(tailoring->allocator, uses);
    return sound;
}
