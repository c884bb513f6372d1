// Hulls and compounds for the physics suites. The caller releases each shape.
#ifndef DRIFT_TESTS_PHYSICS_SOLIDS_H
#define DRIFT_TESTS_PHYSICS_SOLIDS_H

#include "drift/random.h"
#include "physics/scene.h"

static inline drift_vec3 solid_random_vector(drift_random *random, float size)
{
    drift_vec3 v;
    v.x = drift_random_range(random, -size, size);
    v.y = drift_random_range(random, -size, size);
    v.z = drift_random_range(random, -size, size);
    return v;
}

static inline drift_shape solid_hull(const drift_vec3 *points, uint32_t count)
{
    drift_hull *hull = drift_hull_create(NULL, points, count, NULL);
    assert_non_null(hull);
    return drift_shape_hull(hull);
}

static inline drift_shape solid_box_hull(drift_vec3 size, drift_vec3 center, drift_quat rotation)
{
    drift_vec3 points[8];
    for (uint32_t index = 0; index < 8; index++) {
        const drift_vec3 side =
            VEC(index & 1 ? 0.5 : -0.5, index & 2 ? 0.5 : -0.5, index & 4 ? 0.5 : -0.5);
        points[index] =
            drift_vec3_add(center, drift_quat_rotate(rotation, drift_vec3_multiply(side, size)));
    }
    return solid_hull(points, 8);
}

// Square, 1.2 m wide at 0.3 m below its origin and 0.4 m wide at 0.5 m above.
static inline drift_shape solid_frustum(void)
{
    drift_vec3 points[9] = {0};
    for (uint32_t index = 0; index < 8; index++) {
        const double half = index & 4 ? 0.2 : 0.6;
        points[index] =
            VEC(index & 1 ? half : -half, index & 4 ? 0.5 : -0.3, index & 2 ? half : -half);
    }
    return solid_hull(points, 9);
}

// Its points are all `radius` from its origin.
static inline drift_shape solid_rock(drift_random *random, float radius, uint32_t count)
{
    drift_vec3 points[256];
    for (uint32_t index = 0; index < count; index++) {
        points[index] =
            drift_vec3_scale(drift_vec3_normalize(solid_random_vector(random, 1)), radius);
    }
    return solid_hull(points, count);
}

static inline drift_shape solid_compound(const drift_compound_part *parts, uint32_t count)
{
    drift_compound *compound = drift_compound_create(NULL, parts, count, NULL);
    assert_non_null(compound);
    return drift_shape_compound(compound);
}

// Its top is 0.2 m thick and centred on its origin, and its legs end 0.8 m below that.
static inline drift_shape solid_table(void)
{
    drift_compound_part parts[5] = {{.shape = BOX(1.6, 0.2, 1.2)}};
    for (uint32_t leg = 0; leg < 4; leg++) {
        parts[leg + 1].shape = leg & 1 ? BOX(0.2, 0.7, 0.2) : drift_shape_cylinder(0.1f, 0.7f);
        parts[leg + 1].position = VEC(leg & 1 ? 0.6 : -0.6, -0.45, leg & 2 ? 0.4 : -0.4);
    }
    return solid_compound(parts, 5);
}

// One of every convex kind, in a row along X, 0.9 m from end to end.
static inline drift_shape solid_kebab(void)
{
    const drift_compound_part parts[] = {
        {drift_shape_capsule(0.08f, 0.9f), VEC(0, 0, 0), scene_turn(VEC(0, 0, 1), 90)},
        {.shape = drift_shape_sphere(0.15f), .position = VEC(-0.3, 0, 0)},
        {.shape = drift_shape_cylinder(0.1f, 0.4f)},
        {.shape = solid_box_hull(VEC(0.2, 0.3, 0.3), VEC(0.3, 0, 0), drift_quat_identity())},
    };
    const drift_shape whole = solid_compound(parts, DRIFT_COUNT(parts));
    drift_shape_release(&parts[3].shape);
    return whole;
}

// Adds the body, and gives up the caller's share of its shape.
static inline drift_body solid_add(drift_world *world, drift_body_desc desc)
{
    const drift_body body = scene_add(world, desc);
    drift_shape_release(&desc.shape);
    return body;
}

// A hull, a cylinder or a compound that fits in a metre.
static inline drift_shape solid_any(drift_random *random)
{
    const uint32_t kind = drift_random_below(random, 4);
    if (kind < 2) {
        return solid_rock(random, 0.45f, kind ? 12 : 40);
    }
    return kind == 2 ? drift_shape_cylinder(0.3f, 0.5f) : solid_kebab();
}

#endif
