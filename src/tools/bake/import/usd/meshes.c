// A Mesh prim: its faces, its primvars, and the subsets that wear other materials.
#include "tools/bake/import/usd/scene.h"

#include <string.h>

enum {
    CORNER_COST = 16
};

typedef enum interpolation {
    CONSTANT,
    BY_FACE,
    BY_POINT,
    BY_CORNER,
    INTERPOLATIONS,
} interpolation;

typedef struct primvar {
    const drift_usd_value *values, *indices;
    interpolation by;
} primvar;

// The faces that wear one material.
typedef struct subset {
    const drift_usd_prim *prim;
    drift_usd_material material;
    primvar uvs[DRIFT_UV_SETS], colors;
} subset;

typedef struct making {
    drift_usd_scene *scene;
    const drift_usd_prim *prim;
    const drift_usd_value *points, *sizes, *corners;
    primvar normals;
    DRIFT_ARRAY(subset) subsets; // the first is the rest of the mesh
    drift_polygons polygons;
} making;

static const drift_usd_value *at_rest(const making *work, const drift_usd_prim *prim,
                                      const char *name)
{
    const drift_usd_value *value = drift_usd_get(prim, name);
    if (value->sample_count > 1) {
        drift_builder_note(work->scene->builder, "animation of a mesh's own points and primvars");
    }
    return drift_usd_held(value, work->scene->start);
}

static primvar find_primvar(const making *work, const char *name, interpolation usual)
{
    static const struct {
        const char *name;
        interpolation by;
    } known[] = {{"constant", CONSTANT},
                 {"uniform", BY_FACE},
                 {"vertex", BY_POINT},
                 {"varying", BY_POINT},
                 {"faceVarying", BY_CORNER}};
    drift_builder *builder = work->scene->builder;
    const char *indices = drift_builder_spend(builder, strlen(name))
                              ? drift_arena_print(&builder->scratch, "%s:indices", name)
                              : "";
    primvar found = {at_rest(work, work->prim, name), at_rest(work, work->prim, indices), usual};
    const drift_usd_value *given = drift_usd_field(work->prim, name, "interpolation");
    for (uint32_t i = 0; i < DRIFT_COUNT(known); ++i) {
        found.by = drift_usd_says(given, known[i].name) ? known[i].by : found.by;
    }
    return found;
}

static bool exists(const primvar *found)
{
    return found->values->number_count > 0;
}

// Leaves `numbers` alone if it has none there.
static void read_primvar(const primvar *from, const uint32_t places[INTERPOLATIONS],
                         double *numbers, uint32_t width)
{
    const uint32_t place = places[from->by];
    const size_t index =
        from->indices->number_count ? drift_usd_index(from->indices, place) : place;
    drift_usd_blend(from->values, 0, index * width, numbers, width);
}

static primvar find_uvs(const making *work, const char *name, uint32_t set)
{
    static const char *const usual[DRIFT_UV_SETS][4] = {
        {"primvars:st", "primvars:st0", "primvars:UVMap", "primvars:uv"},
        {"primvars:st1", "primvars:st_1", "primvars:UVMap_001", "primvars:uv1"}};
    primvar found = find_primvar(work, name, BY_POINT);
    for (uint32_t i = 0; i < DRIFT_COUNT(usual[set]) && !exists(&found); ++i) {
        found = find_primvar(work, usual[set][i], BY_POINT);
    }
    return found;
}

// Gives something that is the same for any two meshes that wear the same.
static uint64_t list_subsets(making *work)
{
    uint64_t key = 0;
    for (const drift_usd_prim *prim = work->prim; prim;
         prim = prim == work->prim ? prim->first_child : prim->next) {
        const bool is_bound =
            drift_usd_field(prim, "material:binding", "targetPaths")->path_count ||
            drift_usd_says(drift_usd_get(prim, "familyName"), "materialBind");
        if (prim == work->prim || (is_bound && strcmp(prim->type, "GeomSubset") == 0)) {
            const subset found = {prim, .material =
                                            drift_usd_add_material(work->scene, work->prim, prim)};
            DRIFT_ARRAY_PUSH(work->scene->builder->allocator, &work->subsets, found);
            key = drift_hash_mix(key + found.material.index);
        }
    }
    return key;
}

// For each face its subset, or DRIFT_NONE if it is a hole.
static uint32_t *share_out_faces(making *work)
{
    drift_builder *builder = work->scene->builder;
    const uint32_t count = work->sizes->number_count;
    uint32_t *owners = drift_builder_take(builder, count, sizeof(uint32_t));
    for (uint32_t i = 1; i <= work->subsets.count; ++i) {
        const bool are_holes = i == work->subsets.count;
        const drift_usd_value *faces = are_holes
                                           ? at_rest(work, work->prim, "holeIndices")
                                           : at_rest(work, work->subsets.items[i].prim, "indices");
        for (uint32_t k = 0; k < faces->number_count && drift_builder_spend(builder, 1); ++k) {
            if (drift_usd_index(faces, k) < count) {
                owners[drift_usd_index(faces, k)] = are_holes ? DRIFT_NONE : i;
            }
        }
    }
    return owners;
}

static void find_primvars(making *work)
{
    work->normals = find_primvar(work, "primvars:normals", BY_POINT);
    if (!exists(&work->normals)) {
        work->normals = find_primvar(work, "normals", BY_POINT);
    }
    for (uint32_t i = 0; i < work->subsets.count; ++i) {
        subset *each = &work->subsets.items[i];
        each->colors = find_primvar(work, each->material.colors, CONSTANT);
        work->polygons.has_colors |= exists(&each->colors);
        for (uint32_t set = 0; set < DRIFT_UV_SETS; ++set) {
            each->uvs[set] = find_uvs(work, each->material.uvs[set], set);
            if (exists(&each->uvs[set])) {
                work->polygons.uv_set_count = drift_max_u32(work->polygons.uv_set_count, set + 1);
            }
        }
    }
}

static void add_corner(making *work, const subset *owner, uint32_t face, uint32_t corner)
{
    const uint32_t point = drift_usd_index(work->corners, corner);
    if (point >= work->points->number_count / 3) {
        drift_builder_fail(work->scene->builder, DRIFT_ERROR_FORMAT,
                           "the mesh \"%.80s\" uses a point that it lacks", work->prim->name);
        return;
    }
    const uint32_t places[INTERPOLATIONS] = {0, face, point, corner};
    drift_polygon_vertex vertex = drift_polygon_vertex_at(
        drift_usd_blend_vector(work->points, 0, point, (drift_vec3){0}), point);
    double normal[] = {0, 0, 0};
    double color[] = {1, 1, 1};
    read_primvar(&work->normals, places, normal, 3);
    read_primvar(&owner->colors, places, color, 3);
    vertex.normal = drift_narrow_vec3(normal);
    vertex.color = drift_vec4_from(drift_narrow_vec3(color), 1);
    for (uint32_t set = 0; set < DRIFT_UV_SETS; ++set) {
        double uv[] = {0, 0};
        read_primvar(&owner->uvs[set], places, uv, 2);
        vertex.uvs[set] = drift_narrow_vec2(uv);
    }
    drift_polygons_add_corner(&work->polygons, &vertex);
}

static void add_faces(making *work)
{
    drift_builder *builder = work->scene->builder;
    const drift_usd_value *scheme = drift_usd_get(work->prim, "subdivisionScheme");
    const bool is_flat = drift_usd_says(scheme, "none") || drift_usd_says(scheme, "bilinear");
    const bool is_reversed = drift_usd_says(drift_usd_get(work->prim, "orientation"), "leftHanded");
    if (!is_flat && !exists(&work->normals)) {
        drift_builder_note(builder, "subdivision");
    }
    const uint32_t *owners = share_out_faces(work);
    drift_builder_spend(builder, (uint64_t)work->corners->number_count * CORNER_COST);
    uint32_t first = 0;
    for (uint32_t face = 0; face < work->sizes->number_count && !builder->failed; ++face) {
        const uint32_t size = drift_usd_index(work->sizes, face);
        if (size > work->corners->number_count - first) {
            drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                               "the mesh \"%.80s\" has too few indices for its faces",
                               work->prim->name);
            return;
        }
        if (owners[face] != DRIFT_NONE && size >= 3) {
            const subset *owner = &work->subsets.items[owners[face]];
            for (uint32_t i = 0; i < size; ++i) {
                add_corner(work, owner, face, first + (is_reversed ? (size - i) % size : i));
            }
            drift_polygons_end_face(&work->polygons, owner->material.index, !is_flat);
        }
        first += size;
    }
}

void drift_usd_show_mesh(drift_usd_scene *scene, const drift_usd_prim *prim)
{
    drift_builder *builder = scene->builder;
    making work = {scene, prim, .polygons = {.builder = builder}};
    work.points = at_rest(&work, prim, "points");
    work.sizes = at_rest(&work, prim, "faceVertexCounts");
    work.corners = at_rest(&work, prim, "faceVertexIndices");
    const uint32_t skin =
        drift_usd_deform(scene, prim, work.points->number_count / 3, &work.polygons);
    const uint64_t key = drift_hash_mix(list_subsets(&work) + skin) + prim->likeness;
    uint32_t mesh = DRIFT_NONE;
    if (!drift_map_find(&scene->meshes, key, &mesh)) {
        find_primvars(&work);
        add_faces(&work);
        mesh = drift_polygons_finish(&work.polygons, drift_words_of(prim->name));
        drift_map_set(&scene->meshes, key, mesh);
    }
    DRIFT_ARRAY_FREE(builder->allocator, &work.subsets);
    drift_builder_place_mesh(builder, prim->node, mesh);
    if (!builder->failed && mesh != DRIFT_NONE) {
        builder->model->nodes[prim->node].skin = skin;
        drift_usd_animate_morphs(scene, prim);
    }
}
