// The shapes that USD gives by their sizes alone.
#include "content/geometry/vertices.h"
#include "tools/bake/import/usd/scene.h"

#include <string.h>

#define LARGEST 1e9f

enum {
    SEGMENTS = 32,
    VERTEX_COST = 128,
};

static bool is(const drift_usd_prim *prim, const char *type)
{
    return strcmp(prim->type, type) == 0;
}

bool drift_usd_is_solid(const drift_usd_prim *prim)
{
    return is(prim, "Cube") || is(prim, "Sphere") || is(prim, "Cylinder") || is(prim, "Capsule") ||
           is(prim, "Cone") || is(prim, "Plane");
}

static float length_of(const drift_usd_prim *prim, const char *name, float usual)
{
    const double length = drift_usd_number(drift_usd_get(prim, name), usual);
    return length >= 0 && length < LARGEST ? (float)length : usual;
}

// Standing along Y.
static drift_geometry make_solid(const drift_allocator *allocator, const drift_usd_prim *prim)
{
    const bool is_capsule = is(prim, "Capsule");
    const float radius = length_of(prim, "radius", is_capsule ? 0.5f : 1);
    const float height = length_of(prim, "height", is_capsule ? 1 : 2);
    if (is(prim, "Cube")) {
        return drift_geometry_box(allocator, drift_vec3_splat(length_of(prim, "size", 2)));
    }
    if (is(prim, "Plane")) {
        return drift_geometry_plane(
            allocator, (drift_vec2){length_of(prim, "width", 2), length_of(prim, "length", 2)});
    }
    if (is(prim, "Cone")) {
        const drift_vec2 outline[] = {
            {0, -height / 2}, {radius, -height / 2}, {radius, -height / 2}, {0, height / 2}};
        return drift_geometry_lathe(allocator, outline, DRIFT_COUNT(outline), SEGMENTS);
    }
    return is(prim, "Sphere") ? drift_geometry_sphere(allocator, radius, SEGMENTS)
           : is_capsule ? drift_geometry_capsule(allocator, radius, height + 2 * radius, SEGMENTS)
                        : drift_geometry_cylinder(allocator, radius, height, SEGMENTS);
}

void drift_usd_show_solid(drift_usd_scene *scene, const drift_usd_prim *prim)
{
    static const drift_mat3 along_x = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    static const drift_mat3 along_z = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    drift_builder *builder = scene->builder;
    const drift_usd_value *axis = drift_usd_get(prim, "axis");
    const drift_mat3 turn = drift_usd_says(axis, "Y")   ? drift_mat3_identity()
                            : drift_usd_says(axis, "X") ? along_x
                                                        : along_z;
    const uint32_t material = drift_usd_add_material(scene, prim, prim).index;
    const uint64_t key = drift_hash_mix(material) + prim->likeness;
    uint32_t mesh = DRIFT_NONE;
    if (!drift_map_find(&scene->meshes, key, &mesh)) {
        drift_model_primitive primitive = {make_solid(builder->allocator, prim),
                                           .material = material};
        drift_geometry *geometry = &primitive.geometry;
        for (uint32_t i = 0; i < geometry->vertex_count; ++i) {
            geometry->positions[i] = drift_mat3_apply(turn, geometry->positions[i]);
            drift_geometry_turn_vertex(geometry, i, turn);
        }
        drift_builder_spend(builder, (uint64_t)geometry->vertex_count * VERTEX_COST);
        mesh = drift_builder_add_mesh(builder, drift_words_of(prim->name));
        drift_builder_add_primitive(builder, &primitive);
        drift_map_set(&scene->meshes, key, mesh);
    }
    drift_builder_place_mesh(builder, prim->node, mesh);
}
