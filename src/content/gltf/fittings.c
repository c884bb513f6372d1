// What a node may carry besides a mesh: a camera, a light or a skin.
#include "content/gltf/accessor.h"

#include <string.h>

// A bad lens is no reason to refuse a whole model.
static float mend(drift_gltf_reader *reader, float value, bool usable, float fallback)
{
    if (!usable) {
        drift_gltf_note(reader, "camera settings that are out of range");
    }
    return usable ? value : fallback;
}

static drift_model_camera read_camera(drift_gltf_reader *reader, const drift_json *json)
{
    drift_model_camera camera = {.name = drift_gltf_get_name(reader, json)};
    drift_gltf_require(reader, json, "type");
    const char *type = drift_gltf_get_text(reader, json, "type", "");
    const bool perspective = strcmp(type, "perspective") == 0;
    if (!perspective && strcmp(type, "orthographic") != 0) {
        drift_gltf_fail(reader, json, "has the unknown type \"%.32s\"", type);
    }
    drift_gltf_require(reader, json, type);
    const drift_json *lens = drift_gltf_get(reader, json, type, DRIFT_JSON_OBJECT);
    const float nearest = drift_gltf_get_float(reader, lens, "znear", 0);
    const float farthest = drift_gltf_get_float(reader, lens, "zfar", 0);
    if (perspective) {
        const float fov = (float)(drift_gltf_get_float(reader, lens, "yfov", 0) * 180.0 / DRIFT_PI);
        camera.fov = mend(reader, fov, fov > 0 && fov < 180, DRIFT_PLAIN_FOV);
        camera.near_distance = mend(reader, nearest, nearest > 0, DRIFT_PLAIN_NEAR_DISTANCE);
    } else {
        const float height = 2 * fabsf(drift_gltf_get_float(reader, lens, "ymag", 0));
        camera.height = mend(reader, height, height > 0 && isfinite(height), 2);
        camera.near_distance = mend(reader, nearest, nearest >= 0, 0);
    }
    camera.far_distance =
        mend(reader, farthest, farthest == 0 || farthest > camera.near_distance, 0);
    return camera;
}

void drift_gltf_read_cameras(drift_gltf_reader *reader)
{
    drift_model *model = &reader->store->model;
    model->camera_count = reader->cameras.count;
    model->cameras =
        DRIFT_ARENA_NEW(&reader->store->arena, drift_model_camera, model->camera_count);
    for (uint32_t i = 0; i < model->camera_count && !reader->failed; ++i) {
        model->cameras[i] = read_camera(reader, &reader->cameras.items[i]);
    }
}

static drift_light read_light(drift_gltf_reader *reader, const drift_json *json)
{
    drift_light light = drift_light_defaults();
    drift_gltf_require(reader, json, "type");
    const char *type = drift_gltf_get_text(reader, json, "type", "");
    if (strcmp(type, "point") == 0) {
        light.type = DRIFT_LIGHT_POINT;
    } else if (strcmp(type, "spot") == 0) {
        light.type = DRIFT_LIGHT_SPOT;
    } else if (strcmp(type, "directional") != 0) {
        drift_gltf_fail(reader, json, "has the unknown type \"%.32s\"", type);
    }
    float color[] = {1, 1, 1};
    drift_gltf_get_floats(reader, json, "color", color, DRIFT_COUNT(color));
    light.color =
        drift_vec3_max(drift_vec3_make(color[0], color[1], color[2]), drift_vec3_splat(0));
    light.intensity = drift_max(drift_gltf_get_float(reader, json, "intensity", 1), 0);
    light.range = drift_max(drift_gltf_get_float(reader, json, "range", 0), 0);
    const drift_json *cone = drift_gltf_get(reader, json, "spot", DRIFT_JSON_OBJECT);
    const float outer = drift_gltf_get_float(reader, cone, "outerConeAngle", DRIFT_PIF / 4);
    const float inner = drift_gltf_get_float(reader, cone, "innerConeAngle", 0);
    light.outer_angle = drift_clamp(outer, 0, DRIFT_PIF / 2);
    light.inner_angle = drift_clamp(inner, 0, light.outer_angle);
    return light;
}

void drift_gltf_read_lights(drift_gltf_reader *reader)
{
    drift_model *model = &reader->store->model;
    model->light_count = reader->lights.count;
    model->lights = DRIFT_ARENA_NEW(&reader->store->arena, drift_light, model->light_count);
    for (uint32_t i = 0; i < model->light_count && !reader->failed; ++i) {
        model->lights[i] = read_light(reader, &reader->lights.items[i]);
    }
}

static void read_inverse_binds(drift_gltf_reader *reader, const drift_json *json,
                               drift_model_skin *skin)
{
    const drift_gltf_accessor *matrices =
        drift_gltf_get_accessor(reader, json, "inverseBindMatrices", "MAT4", DRIFT_NONE);
    if (matrices && matrices->count < skin->joint_count) {
        drift_gltf_fail(reader, json, "has %u joints, but only %u inverse bind matrices",
                        skin->joint_count, matrices->count);
        return;
    }
    skin->inverse_binds =
        DRIFT_ARENA_NEW(&reader->store->arena, drift_joint_matrix, skin->joint_count);
    for (uint32_t i = 0; i < skin->joint_count; ++i) {
        drift_mat4 matrix = drift_mat4_identity();
        if (matrices) {
            drift_gltf_read_element(matrices, i, matrix.m);
        }
        const drift_affine bind = drift_affine_from_mat4(&matrix);
        if (!drift_model_transform_in_range(&bind)) {
            drift_gltf_fail(reader, json,
                            "has an inverse bind matrix that is not finite or is past %g",
                            DRIFT_MODEL_MAX_MAGNITUDE);
        }
        skin->inverse_binds[i] = drift_joint_matrix_from_affine(&bind);
    }
}

static drift_model_skin read_skin(drift_gltf_reader *reader, const drift_json *json)
{
    drift_model_skin skin = {.name = drift_gltf_get_name(reader, json)};
    drift_gltf_require(reader, json, "joints");
    const drift_gltf_list joints = drift_gltf_get_list(reader, json, "joints", DRIFT_JSON_NUMBER);
    if (joints.count > DRIFT_MODEL_MAX_JOINTS) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_LIMIT, json, "has %u joints, and the limit is %d",
                           joints.count, DRIFT_MODEL_MAX_JOINTS);
    }
    if (!drift_gltf_spend(reader, json, (uint64_t)joints.count * sizeof(drift_mat4))) {
        return skin;
    }
    skin.joint_count = joints.count;
    skin.joints = DRIFT_ARENA_NEW(&reader->store->arena, uint32_t, joints.count);
    for (uint32_t i = 0; i < joints.count; ++i) {
        const uint32_t node = drift_gltf_as_index(reader, &joints.items[i], &reader->nodes);
        skin.joints[i] = node == DRIFT_NONE ? 0 : reader->node_places[node];
    }
    read_inverse_binds(reader, json, &skin);
    return skin;
}

void drift_gltf_read_skins(drift_gltf_reader *reader)
{
    drift_model *model = &reader->store->model;
    for (uint32_t i = 0; i < reader->skins.count && !reader->failed; ++i) {
        const drift_model_skin skin = read_skin(reader, &reader->skins.items[i]);
        *DRIFT_MODEL_APPEND(reader->store, skins, skin_count) = skin;
    }
    for (uint32_t i = 0; i < reader->nodes.count && !reader->failed; ++i) {
        const drift_model_node *node = &model->nodes[reader->node_places[i]];
        if (node->skin == DRIFT_NONE || node->mesh == DRIFT_NONE) {
            continue;
        }
        const uint32_t needed = reader->mesh_data[node->mesh].joints_needed;
        if (needed > model->skins[node->skin].joint_count) {
            drift_gltf_fail(reader, &reader->nodes.items[i],
                            "has a mesh that uses joint %u, but skins[%u] has %u joints",
                            needed - 1, node->skin, model->skins[node->skin].joint_count);
        }
    }
}
