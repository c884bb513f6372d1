// Meshes: checks and prices every primitive, and only then decodes them.
#include "content/gltf/primitive.h"

enum {
    // Working memory for each corner whose normal or tangent has to be made.
    GENERATION_COST = 32
};

static uint32_t count_corners(drift_gltf_reader *reader, const drift_gltf_plan *plan)
{
    const uint32_t count = plan->indices ? plan->indices->count : plan->base.positions->count;
    const bool triangles = plan->mode == DRIFT_GLTF_TRIANGLES;
    switch (plan->mode) {
    case DRIFT_GLTF_POINTS:
        return count;
    case DRIFT_GLTF_LINE_LOOP:
        return count < 2 ? 0 : 2 * count;
    case DRIFT_GLTF_LINE_STRIP:
        return count < 2 ? 0 : 2 * (count - 1);
    case DRIFT_GLTF_TRIANGLE_STRIP:
    case DRIFT_GLTF_TRIANGLE_FAN:
        return count < 3 ? 0 : 3 * (count - 2);
    default:
        if (count % (triangles ? 3 : 2) != 0) {
            drift_gltf_fail(reader, plan->json, "has %u %s, which do not make whole %s", count,
                            plan->indices ? "indices" : "vertices",
                            triangles ? "triangles" : "lines");
        }
        return count;
    }
}

static void plan_traits(drift_gltf_reader *reader, drift_gltf_plan *plan)
{
    static const char *const names[DRIFT_GLTF_TRAITS] = {
        "_DRIFT_EMISSION",  "_DRIFT_ROUGHNESS", "_DRIFT_SPECULAR",
        "_DRIFT_THICKNESS", "_DRIFT_GRAIN",     "_DRIFT_RELIEF",
        "_DRIFT_SUN",       "_DRIFT_SWAY",      "_DRIFT_SLICE"};
    for (uint32_t i = 0; i < DRIFT_GLTF_TRAITS; ++i) {
        plan->traits[i] = drift_gltf_get_attribute(reader, plan, names[i], "SCALAR");
        plan->has_traits |= plan->traits[i] != NULL;
    }
}

static void plan_influences(drift_gltf_reader *reader, drift_gltf_plan *plan)
{
    static const char *const names[DRIFT_GLTF_JOINT_SETS][2] = {{"JOINTS_0", "WEIGHTS_0"},
                                                                {"JOINTS_1", "WEIGHTS_1"}};
    for (uint32_t set = 0; set < DRIFT_GLTF_JOINT_SETS; ++set) {
        plan->joints[set] = drift_gltf_get_attribute(reader, plan, names[set][0], "VEC4");
        plan->weights[set] = drift_gltf_get_attribute(reader, plan, names[set][1], "VEC4");
        plan->joints[set] = plan->weights[set] ? plan->joints[set] : NULL;
    }
    if (drift_json_find(drift_json_find(plan->json, "attributes"), "JOINTS_2")) {
        drift_gltf_note(reader, "more than eight joints a vertex");
    }
}

static void plan_attributes(drift_gltf_reader *reader, drift_gltf_plan *plan)
{
    plan->base.normals = drift_gltf_get_attribute(reader, plan, "NORMAL", "VEC3");
    // glTF says that tangents without normals are ignored.
    if (plan->base.normals) {
        plan->base.tangents = drift_gltf_get_attribute(reader, plan, "TANGENT", "VEC3 or VEC4");
    }
    plan->uvs[0] = drift_gltf_get_attribute(reader, plan, "TEXCOORD_0", "VEC2");
    plan->uvs[1] = drift_gltf_get_attribute(reader, plan, "TEXCOORD_1", "VEC2");
    plan->colors = drift_gltf_get_attribute(reader, plan, "COLOR_0", "VEC3 or VEC4");
    plan_influences(reader, plan);
    plan_traits(reader, plan);
}

static void plan_targets(drift_gltf_reader *reader, drift_gltf_plan *plan)
{
    const drift_gltf_list targets =
        drift_gltf_get_list(reader, plan->json, "targets", DRIFT_JSON_OBJECT);
    if (targets.count > DRIFT_MODEL_MAX_MORPHS) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, plan->json,
                           "has %u morph targets, and the limit is %d", targets.count,
                           DRIFT_MODEL_MAX_MORPHS);
        return;
    }
    const uint32_t count = plan->base.positions->count;
    plan->target_count = targets.count;
    plan->targets = DRIFT_ARENA_NEW(&reader->scratch, drift_gltf_frame, targets.count);
    for (uint32_t i = 0; i < targets.count; ++i) {
        const drift_json *json = &targets.items[i];
        drift_gltf_frame *target = &plan->targets[i];
        target->positions = drift_gltf_get_accessor(reader, json, "POSITION", "VEC3", count);
        if (plan->base.normals) {
            target->normals = drift_gltf_get_accessor(reader, json, "NORMAL", "VEC3", count);
        }
        if (plan->base.tangents) {
            target->tangents = drift_gltf_get_accessor(reader, json, "TANGENT", "VEC3", count);
        }
    }
}

static const drift_model_map *map_of(const drift_gltf_reader *reader, const drift_gltf_plan *plan,
                                     uint32_t kind)
{
    if (plan->material == DRIFT_NONE) {
        return NULL;
    }
    const drift_model_map *map = &reader->store->model.materials[plan->material].maps[kind];
    return map->image == DRIFT_NONE ? NULL : map;
}

static uint64_t decoded_size(const drift_gltf_reader *reader, const drift_gltf_plan *plan)
{
    const bool triangles = plan->mode >= DRIFT_GLTF_TRIANGLES;
    const bool makes_normals = triangles && !plan->base.normals;
    const bool has_tangents =
        plan->base.tangents || drift_model_tangent_set(&reader->store->model, plan->material,
                                                       plan->variant_materials) != DRIFT_NONE;
    uint64_t floats = 3 + 3 + (has_tangents ? 4 : 0) + (plan->uvs[0] ? 2 : 0) +
                      (plan->uvs[1] ? 2 : 0) + (plan->colors ? 4 : 0) +
                      (plan->joints[0] ? sizeof(drift_influences) / sizeof(float) : 0) +
                      (plan->has_traits ? DRIFT_GLTF_TRAITS : 0);
    for (uint32_t i = 0; i < plan->target_count; ++i) {
        const drift_gltf_frame *target = &plan->targets[i];
        floats += (target->positions ? 3 : 0) + (target->normals || makes_normals ? 3 : 0) +
                  (target->tangents ? 3 : 0);
    }
    const uint64_t corners = plan->corner_count;
    uint64_t vertices = drift_min_u32(plan->base.positions->count, plan->corner_count);
    // Tangents split few vertices in a real mesh, but can split all, and each morph multiplies
    // that.
    if (makes_normals || (has_tangents && plan->target_count > 0)) {
        vertices = corners;
    }
    const uint64_t working = makes_normals || has_tangents ? GENERATION_COST : 0;
    return vertices * floats * sizeof(float) + corners * (sizeof(uint32_t) + working);
}

static void check_encoding(drift_gltf_reader *reader, const drift_gltf_plan *plan)
{
    if (plan->indices && !drift_gltf_is_unsigned(plan->indices->component)) {
        drift_gltf_fail(reader, plan->indices->json,
                        "holds indices, so must be of unsigned integers");
    }
}

static drift_gltf_plan plan_primitive(drift_gltf_reader *reader, const drift_json *json)
{
    drift_gltf_plan plan = {.json = json};
    const uint32_t mode = drift_gltf_get_whole(reader, json, "mode", DRIFT_GLTF_TRIANGLES);
    if (mode > DRIFT_GLTF_TRIANGLE_FAN) {
        drift_gltf_fail(reader, json, "has the unknown mode %u", mode);
    }
    drift_gltf_require(reader, json, "attributes");
    const drift_json *attributes = drift_gltf_get(reader, json, "attributes", DRIFT_JSON_OBJECT);
    plan.material = drift_gltf_get_index(reader, json, "material", &reader->materials);
    plan.variant_materials = drift_gltf_map_variants(reader, json, plan.material);
    plan.indices = drift_gltf_get_accessor(reader, json, "indices", "SCALAR", DRIFT_NONE);
    plan.base.positions =
        drift_gltf_get_accessor(reader, attributes, "POSITION", "VEC3", DRIFT_NONE);
    if (!plan.base.positions) {
        return plan;
    }
    plan.mode = (drift_gltf_mode)mode;
    drift_gltf_unpack_draco(reader, &plan);
    if (reader->failed) {
        return plan;
    }
    plan.corner_count = count_corners(reader, &plan);
    check_encoding(reader, &plan);
    plan_attributes(reader, &plan);
    plan_targets(reader, &plan);
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        const drift_model_map *map = map_of(reader, &plan, kind);
        if (map && !plan.uvs[map->mapping.uv_set]) {
            drift_gltf_note(reader, "maps on a mesh that lacks their UVs");
        }
    }
    drift_gltf_spend(reader, json, decoded_size(reader, &plan));
    return plan;
}

typedef DRIFT_ARRAY(drift_gltf_plan) plan_list;

// By custom, and not by the standard, so whatever is there is no fault.
static const char **read_morph_names(drift_gltf_reader *reader, const drift_json *json,
                                     uint32_t count)
{
    const drift_json *list = drift_json_find(drift_json_find(json, "extras"), "targetNames");
    if (!list || list->type != DRIFT_JSON_ARRAY || list->count != count) {
        return NULL;
    }
    const char **names = DRIFT_ARENA_NEW(&reader->store->arena, const char *, count);
    for (uint32_t i = 0; i < count; ++i) {
        const drift_json *name = &list->items[i];
        names[i] = name->type == DRIFT_JSON_STRING
                       ? drift_arena_copy_text(&reader->store->arena, name->string, name->count)
                       : "";
    }
    return names;
}

static void plan_mesh(drift_gltf_reader *reader, uint32_t index, plan_list *plans)
{
    const drift_json *json = &reader->meshes.items[index];
    const drift_gltf_list primitives =
        drift_gltf_get_list(reader, json, "primitives", DRIFT_JSON_OBJECT);
    drift_model_mesh *mesh = DRIFT_MODEL_APPEND(reader->store, meshes, mesh_count);
    *mesh = (drift_model_mesh){drift_gltf_get_name(reader, json), plans->count, 0, NULL};
    drift_gltf_mesh *data = &reader->mesh_data[index];
    for (uint32_t i = 0; i < primitives.count && !reader->failed; ++i) {
        const drift_gltf_plan plan = plan_primitive(reader, &primitives.items[i]);
        data->morph_count = drift_max_u32(data->morph_count, plan.target_count);
        if (plan.corner_count > 0) {
            DRIFT_ARRAY_PUSH(reader->options.allocator, plans, plan);
            ++mesh->primitive_count;
        }
    }
    if (data->morph_count > 0) {
        data->weights = DRIFT_ARENA_NEW(&reader->scratch, float, data->morph_count);
        drift_gltf_get_floats(reader, json, "weights", data->weights, data->morph_count);
        mesh->morph_names = read_morph_names(reader, json, data->morph_count);
    }
}

static uint32_t count_joints_needed(const drift_model *model, const drift_model_mesh *mesh)
{
    uint32_t needed = 0;
    for (uint32_t i = 0; i < mesh->primitive_count; ++i) {
        const drift_geometry *geometry = &model->primitives[mesh->first_primitive + i].geometry;
        if (geometry->influences) {
            needed = drift_max_u32(
                needed, drift_influences_reach(geometry->influences, geometry->vertex_count));
        }
    }
    return needed;
}

void drift_gltf_read_meshes(drift_gltf_reader *reader)
{
    const drift_model *model = &reader->store->model;
    reader->mesh_data = DRIFT_ARENA_NEW(&reader->scratch, drift_gltf_mesh, reader->meshes.count);
    plan_list plans = {0};
    for (uint32_t i = 0; i < reader->meshes.count && !reader->failed; ++i) {
        plan_mesh(reader, i, &plans);
    }
    for (uint32_t i = 0; i < plans.count && !reader->failed; ++i) {
        drift_gltf_decode_primitive(reader, &plans.items[i]);
    }
    for (uint32_t i = 0; i < reader->meshes.count && !reader->failed; ++i) {
        reader->mesh_data[i].joints_needed = count_joints_needed(model, &model->meshes[i]);
    }
    DRIFT_ARRAY_FREE(reader->options.allocator, &plans);
}
