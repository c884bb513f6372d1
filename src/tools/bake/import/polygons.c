#include "tools/bake/import/polygons.h"

#include "base/sort.h"
#include "content/geometry/vertices.h"

enum {
    FACE_BITS = 32,
    TOPOLOGY_BITS = 2,
    MOST_CORNERS = 1 << 28,
    CORNER_COST = 32, // the bytes of work for each, besides its vertex
};

typedef struct welding {
    const drift_polygons *polygons;
    const drift_vec3 *made_normals;
    DRIFT_ARRAY(drift_polygon_vertex) vertices;
    drift_map known;
} welding;

drift_polygon_vertex drift_polygon_vertex_at(drift_vec3 position, uint32_t point)
{
    return (drift_polygon_vertex){.position = position, .color = {1, 1, 1, 1}, .point = point};
}

void drift_polygons_add_corner(drift_polygons *polygons, const drift_polygon_vertex *vertex)
{
    const drift_allocator *allocator = polygons->builder->allocator;
    const uint64_t key = drift_hash_bytes(vertex, sizeof(*vertex), 0);
    uint32_t index = polygons->vertices.count;
    polygons->known_vertices.allocator = allocator;
    if (!drift_map_find(&polygons->known_vertices, key, &index)) {
        drift_map_set(&polygons->known_vertices, key, index);
        DRIFT_ARRAY_PUSH(allocator, &polygons->vertices, *vertex);
    }
    DRIFT_ARRAY_PUSH(allocator, &polygons->corners, index);
}

void drift_polygons_end_face(drift_polygons *polygons, uint32_t material, uint32_t smoothing)
{
    drift_polygon_face face = {0, 0, material, smoothing};
    if (polygons->faces.count > 0) {
        const drift_polygon_face *last = &polygons->faces.items[polygons->faces.count - 1];
        face.first_corner = last->first_corner + last->corner_count;
    }
    face.corner_count = polygons->corners.count - face.first_corner;
    if (face.corner_count > 0) {
        DRIFT_ARRAY_PUSH(polygons->builder->allocator, &polygons->faces, face);
    }
}

void drift_influences_add(drift_influences *influences, uint32_t joint, float weight)
{
    uint32_t lightest = 0;
    for (uint32_t i = 1; i < DRIFT_MOST_INFLUENCES; ++i) {
        lightest = influences->weights[i] < influences->weights[lightest] ? i : lightest;
    }
    if (weight > influences->weights[lightest]) {
        influences->weights[lightest] = weight;
        influences->joints[lightest] = (uint16_t)joint;
    }
}

// With no -0, which would not weld with 0.
static float tidy(float value)
{
    return isfinite(value) && value != 0 ? value : 0;
}

static float tidy_fraction(float value)
{
    return drift_clamp(tidy(value), 0, 1);
}

static drift_vec3 tidy_vector(drift_vec3 v)
{
    return drift_vec3_make(tidy(v.x), tidy(v.y), tidy(v.z));
}

static uint32_t weld(welding *work, uint32_t corner)
{
    const drift_polygons *polygons = work->polygons;
    drift_polygon_vertex vertex = *drift_polygons_corner(polygons, corner);
    const drift_vec3 made = work->made_normals ? work->made_normals[corner] : (drift_vec3){0};
    vertex.position = tidy_vector(vertex.position);
    vertex.normal = tidy_vector(drift_direction_or(vertex.normal, made));
    for (uint32_t set = 0; set < DRIFT_UV_SETS; ++set) {
        vertex.uvs[set] = (drift_vec2){tidy(vertex.uvs[set].x), tidy(1 - vertex.uvs[set].y)};
    }
    vertex.color = (drift_vec4){tidy_fraction(vertex.color.x), tidy_fraction(vertex.color.y),
                                tidy_fraction(vertex.color.z), tidy_fraction(vertex.color.w)};
    // Points that lie together at rest may yet move apart.
    vertex.point = polygons->influences || polygons->morph_count ? vertex.point : 0;
    const uint64_t key = drift_hash_bytes(&vertex, sizeof(vertex), 0);
    uint32_t index = work->vertices.count;
    if (!drift_map_find(&work->known, key, &index)) {
        drift_map_set(&work->known, key, index);
        DRIFT_ARRAY_PUSH(polygons->builder->allocator, &work->vertices, vertex);
    }
    return index;
}

// One field of every vertex, as an array of its own.
static void *gather_field(const welding *work, size_t offset, size_t size)
{
    char *items = drift_allocate(work->polygons->builder->allocator, work->vertices.count, size);
    for (uint32_t i = 0; i < work->vertices.count; ++i) {
        memcpy(items + i * size, (const char *)&work->vertices.items[i] + offset, size);
    }
    return items;
}

#define GATHER(work, field)                                                                        \
    gather_field(work, offsetof(drift_polygon_vertex, field), sizeof((work)->vertices.items->field))

// How the morph turns each vertex's faces, which leaves the file's own shading at rest.
static drift_vec3 *turn_normals(const drift_geometry *geometry, const drift_vec3 *offsets)
{
    drift_geometry before = *geometry;
    before.normals = NULL;
    drift_geometry after = before;
    after.positions = drift_allocate(after.allocator, after.vertex_count, sizeof(drift_vec3));
    for (uint32_t i = 0; i < after.vertex_count; ++i) {
        after.positions[i] = drift_vec3_add(before.positions[i], offsets[i]);
    }
    drift_geometry_make_smooth_normals(&before);
    drift_geometry_make_smooth_normals(&after);
    for (uint32_t i = 0; i < after.vertex_count; ++i) {
        after.normals[i] = drift_vec3_subtract(after.normals[i], before.normals[i]);
    }
    drift_free(after.allocator, after.positions);
    drift_free(after.allocator, before.normals);
    return after.normals;
}

static void fill_deformers(const welding *work, drift_model_primitive *primitive)
{
    const drift_polygons *polygons = work->polygons;
    drift_geometry *geometry = &primitive->geometry;
    const uint32_t count = geometry->vertex_count;
    uint32_t *points = GATHER(work, point);
    geometry->influences = drift_gather(geometry->allocator, polygons->influences,
                                        sizeof(drift_influences), points, count);
    for (uint32_t i = 0; geometry->influences && i < count; ++i) {
        drift_influences_mend(&geometry->influences[i]);
    }
    primitive->morph_count = polygons->morph_count;
    primitive->morphs = polygons->morph_count == 0
                            ? NULL
                            : DRIFT_ARENA_NEW(&polygons->builder->store->arena, drift_model_morph,
                                              polygons->morph_count);
    for (uint32_t i = 0; i < polygons->morph_count; ++i) {
        drift_model_morph *morph = &primitive->morphs[i];
        morph->positions = drift_gather(geometry->allocator, polygons->morphs[i].offsets,
                                        sizeof(drift_vec3), points, count);
        if (morph->positions && geometry->topology == DRIFT_TRIANGLES) {
            morph->normals = turn_normals(geometry, morph->positions);
        }
    }
    drift_free(geometry->allocator, points);
}

static void fill_vertices(const welding *work, drift_geometry *geometry)
{
    bool has_normals = true;
    for (uint32_t i = 0; i < work->vertices.count; ++i) {
        has_normals &= !drift_vec3_is_zero(work->vertices.items[i].normal);
    }
    geometry->vertex_count = work->vertices.count;
    geometry->positions = GATHER(work, position);
    geometry->normals = has_normals ? GATHER(work, normal) : NULL;
    geometry->uvs[0] = work->polygons->uv_set_count > 0 ? GATHER(work, uvs[0]) : NULL;
    geometry->uvs[1] = work->polygons->uv_set_count > 1 ? GATHER(work, uvs[1]) : NULL;
    geometry->colors = work->polygons->has_colors ? GATHER(work, color) : NULL;
}

static drift_topology topology_of(const drift_polygon_face *face)
{
    return face->corner_count == 1   ? DRIFT_POINTS
           : face->corner_count == 2 ? DRIFT_LINES
                                     : DRIFT_TRIANGLES;
}

static uint32_t index_count_of(const drift_polygon_face *face)
{
    return face->corner_count < 3 ? face->corner_count : 3 * (face->corner_count - 2);
}

// The low bits of each of `order` are a face.
static void add_primitive(welding *work, const uint64_t *order, uint32_t count)
{
    const drift_polygons *polygons = work->polygons;
    drift_builder *builder = polygons->builder;
    const drift_polygon_face *faces = polygons->faces.items;
    drift_model_primitive primitive = {
        .geometry = {topology_of(&faces[(uint32_t)order[0]]), .allocator = builder->allocator},
        .material = faces[(uint32_t)order[0]].material};
    drift_geometry *geometry = &primitive.geometry;
    for (uint32_t i = 0; i < count; ++i) {
        geometry->index_count += index_count_of(&faces[(uint32_t)order[i]]);
    }
    geometry->indices = drift_allocate(builder->allocator, geometry->index_count, sizeof(uint32_t));
    uint32_t *indices = geometry->indices;
    for (uint32_t i = 0; i < count && !builder->failed; ++i) {
        drift_polygons_cut(polygons, &faces[(uint32_t)order[i]], indices);
        indices += index_count_of(&faces[(uint32_t)order[i]]);
    }
    for (uint32_t i = 0; i < geometry->index_count && !builder->failed; ++i) {
        geometry->indices[i] = weld(work, geometry->indices[i]);
    }
    const uint64_t vertex_size =
        sizeof(drift_polygon_vertex) + polygons->morph_count * 2 * sizeof(drift_vec3);
    if (drift_builder_spend(builder, sizeof(primitive) + work->vertices.count * vertex_size)) {
        fill_vertices(work, geometry);
        fill_deformers(work, &primitive);
    }
    drift_builder_add_primitive(builder, &primitive);
    work->vertices.count = 0;
    drift_map_release(&work->known);
}

static void add_primitives(const drift_polygons *polygons)
{
    const drift_allocator *allocator = polygons->builder->allocator;
    const uint32_t count = polygons->faces.count;
    uint64_t *order = drift_allocate(allocator, count, 2 * sizeof(uint64_t));
    for (uint32_t i = 0; i < count; ++i) {
        const drift_polygon_face *face = &polygons->faces.items[i];
        const uint64_t kind = (uint64_t)(face->material + 1) << TOPOLOGY_BITS | topology_of(face);
        order[i] = kind << FACE_BITS | i;
    }
    drift_sort(order, order + count, count, FACE_BITS);
    drift_vec3 *normals = drift_polygons_make_normals(polygons);
    welding work = {polygons, normals, .known = {.allocator = allocator}};
    for (uint32_t first = 0, end = 0; first < count && !polygons->builder->failed; first = end) {
        while (end < count && order[end] >> FACE_BITS == order[first] >> FACE_BITS) {
            ++end;
        }
        add_primitive(&work, order + first, end - first);
    }
    DRIFT_ARRAY_FREE(allocator, &work.vertices);
    drift_free(allocator, normals);
    drift_free(allocator, order);
}

static bool check(const drift_polygons *polygons, drift_words name)
{
    drift_builder *builder = polygons->builder;
    if (polygons->corners.count > MOST_CORNERS || polygons->morph_count > DRIFT_MODEL_MAX_MORPHS) {
        return drift_builder_fail(builder, DRIFT_ERROR_LIMIT,
                                  "the mesh \"%.*s\" is past the limit of %d corners or %d morphs",
                                  DRIFT_QUOTED(name), MOST_CORNERS, DRIFT_MODEL_MAX_MORPHS);
    }
    for (uint32_t i = 0; i < polygons->corners.count; ++i) {
        if (!drift_model_point_in_range(drift_polygons_corner(polygons, i)->position)) {
            return drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                                      "it has a position that is not finite or is past %g",
                                      DRIFT_MODEL_MAX_MAGNITUDE);
        }
    }
    return drift_builder_spend(builder, (uint64_t)polygons->corners.count * CORNER_COST);
}

static const char **keep_morph_names(const drift_polygons *polygons)
{
    drift_builder *builder = polygons->builder;
    const char **names =
        DRIFT_ARENA_NEW(&builder->store->arena, const char *, polygons->morph_count);
    for (uint32_t i = 0; i < polygons->morph_count; ++i) {
        names[i] = drift_builder_keep_name(builder, polygons->morphs[i].name);
    }
    return polygons->morph_count ? names : NULL;
}

uint32_t drift_polygons_finish(drift_polygons *polygons, drift_words name)
{
    drift_builder *builder = polygons->builder;
    drift_map_release(&polygons->known_vertices);
    const bool wanted = !builder->failed && polygons->faces.count > 0 && check(polygons, name);
    const uint32_t mesh = wanted ? drift_builder_add_mesh(builder, name) : DRIFT_NONE;
    if (mesh != DRIFT_NONE) {
        builder->model->meshes[mesh].morph_names = keep_morph_names(polygons);
        add_primitives(polygons);
    }
    drift_free(builder->allocator, polygons->vertices.items);
    drift_free(builder->allocator, polygons->corners.items);
    drift_free(builder->allocator, polygons->faces.items);
    *polygons = (drift_polygons){.builder = builder};
    return builder->failed ? DRIFT_NONE : mesh;
}

void drift_polygons_show(drift_polygons *polygons, drift_words name)
{
    drift_builder *builder = polygons->builder;
    const uint32_t mesh = drift_polygons_finish(polygons, name);
    if (mesh != DRIFT_NONE) {
        drift_builder_place_mesh(builder, drift_builder_add_node(builder, name, DRIFT_NONE, NULL),
                                 mesh);
    }
}
