#include "arena.h"

bool arena_load(arena *map, const char *path, drift_error *error)
{
    const drift_model_options options = {.skip_images = true};
    drift_model *model = drift_model_load(path, &options, error);
    if (!model) {
        return false;
    }
    const drift_affine as_drawn = drift_affine_identity();
    const drift_world_desc world = drift_world_defaults();
    *map = (arena){drift_world_create(&world, NULL),
                   drift_model_triangles(model, NULL, &as_drawn),
                   model->bounds,
                   {11}};
    drift_model_destroy(model);
    const drift_geometry *triangles = &map->triangles;
    drift_body_desc desc = drift_body_defaults();
    desc.type = DRIFT_BODY_STATIC;
    desc.shape = drift_shape_mesh(
        drift_collision_mesh_create(NULL, triangles->positions, triangles->vertex_count,
                                    triangles->indices, triangles->index_count, NULL));
    const drift_body level = drift_body_create(map->world, &desc, error);
    drift_shape_release(&desc.shape);
    return level.generation;
}

void arena_release(arena *map)
{
    drift_geometry_release(&map->triangles);
    drift_world_destroy(map->world);
}

bool arena_capsule_meets(const arena *map, drift_dvec3 feet, float radius, drift_vec3 translation,
                         drift_hit *hit)
{
    const drift_cast cast = {.origin = drift_dvec3_make(feet.x, feet.y + 0.9, feet.z),
                             .translation = translation,
                             .only_static = true};
    return drift_world_cast_capsule(map->world, &cast, radius, 1.1f + 2 * radius,
                                    drift_quat_identity(), hit);
}

// A ray meets both sides of a triangle, and a capsule only the front.
static bool is_indoors(const arena *map, drift_dvec3 feet)
{
    for (uint32_t degrees = 0; degrees < 360; degrees += 45) {
        const drift_cast cast = {
            .origin = drift_dvec3_make(feet.x, feet.y + 1, feet.z),
            .translation = drift_quat_rotate(drift_quat_yaw_pitch(drift_radians((float)degrees), 0),
                                             drift_vec3_make(100, 0, 0))};
        drift_hit any;
        drift_hit front;
        if (!drift_world_cast_ray(map->world, &cast, &any) || any.fraction < 0.008f ||
            !drift_world_cast_capsule(map->world, &cast, 0.01f, 0.02f, drift_quat_identity(),
                                      &front) ||
            front.fraction > any.fraction) {
            return false;
        }
    }
    return true;
}

drift_dvec3 arena_find_floor(arena *map)
{
    for (;;) {
        drift_dvec3 feet;
        feet.x = drift_random_range(&map->random, map->bounds.min.x, map->bounds.max.x);
        feet.y = drift_random_range(&map->random, map->bounds.min.y, map->bounds.max.y);
        feet.z = drift_random_range(&map->random, map->bounds.min.z, map->bounds.max.z);
        drift_hit hit;
        if (arena_capsule_meets(map, feet, 0.7f, drift_vec3_make(0, -1, 0), &hit) &&
            hit.fraction > 0 && hit.normal.y > 0.9999f && is_indoors(map, hit.point)) {
            return hit.point;
        }
    }
}

drift_vec3 arena_heading(arena *map, float speed)
{
    const double degrees = 360 * drift_random_unit(&map->random);
    return drift_quat_rotate(drift_quat_yaw_pitch(drift_radians((float)degrees), 0),
                             drift_vec3_make(speed, 0, 0));
}
