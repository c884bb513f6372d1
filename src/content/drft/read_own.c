// dSCN and dANM: a model's meshes, nodes, skins and animations, as they were written.
#include "base/json.h"
#include "content/drft/reader.h"

#define WIDEST_FOV 180.0f
// A scale is the length of an axis, and so may pass the limit of its three numbers.
#define LARGEST_AT_REST (2 * DRIFT_MODEL_MAX_MAGNITUDE)

// What a mesh asks of a node that shows it.
typedef struct mesh_needs {
    uint32_t joints;
    uint32_t least_weights, most_weights;
} mesh_needs;

typedef struct scene_reader {
    drift_drft_reader *reader;
    drift_drft_cursor cursor;
    mesh_needs *needs;
    drift_drft_entries rows; // of NODE
    const char **names;      // of each row
    uint32_t *node_of_row;
    uint32_t node_count;
} scene_reader;

static void read_cameras(drift_drft_reader *reader, drift_drft_cursor *cursor)
{
    drift_model *model = &reader->store->model;
    const uint32_t count = drift_drft_count(cursor, DRIFT_DRFT_WORD, "cameras");
    model->cameras = drift_drft_keep(reader, cursor, count, sizeof(drift_model_camera));
    while (model->camera_count < count && drift_drft_ok(cursor)) {
        const char *name = drift_drft_name(cursor, &reader->store->arena);
        float lens[4];
        drift_drft_copy(cursor, lens, sizeof(lens));
        const drift_model_camera camera = {name, lens[0], lens[1], lens[2], lens[3]};
        DRIFT_DRFT_REQUIRE(cursor,
                           drift_drft_within(lens, DRIFT_COUNT(lens), FLT_MAX) && camera.fov >= 0 &&
                               camera.fov < WIDEST_FOV,
                           "camera %u is out of range", model->camera_count);
        model->cameras[model->camera_count++] = camera;
    }
}

static void read_lights(drift_drft_reader *reader, drift_drft_cursor *cursor)
{
    drift_model *model = &reader->store->model;
    const uint32_t count = drift_drft_count(cursor, DRIFT_DRFT_WORD, "lights");
    model->lights = drift_drft_keep(reader, cursor, count, sizeof(drift_light));
    while (model->light_count < count && drift_drft_ok(cursor)) {
        drift_light *light = &model->lights[model->light_count++];
        drift_drft_read_record(cursor, &drift_light_schema, light);
        drift_error fault;
        DRIFT_DRFT_REQUIRE(cursor, drift_light_check(light, &fault), "%s", fault.message);
    }
}

// They are here only if COLL cannot hold them.
static void read_hulls(drift_drft_reader *reader, drift_drft_cursor *cursor)
{
    drift_model *model = &reader->store->model;
    const uint32_t count = drift_drft_count(cursor, DRIFT_DRFT_WORD, "hulls");
    if (count == 0) {
        drift_drft_read_hulls(reader);
        return;
    }
    model->hulls = drift_drft_keep(reader, cursor, count, sizeof(drift_model_hull));
    while (model->hull_count < count && drift_drft_ok(cursor)) {
        drift_model_hull *hull = &model->hulls[model->hull_count++];
        hull->points = drift_drft_list(cursor, &hull->point_count, sizeof(drift_vec3), "points");
    }
    drift_drft_check_hulls(reader, cursor);
}

static mesh_needs read_mesh(drift_drft_reader *reader, drift_drft_cursor *cursor)
{
    drift_model_store *store = reader->store;
    drift_model_mesh *mesh = DRIFT_MODEL_APPEND(store, meshes, mesh_count);
    mesh->name = drift_drft_name(cursor, &store->arena);
    mesh->first_primitive = drift_drft_u32(cursor);
    mesh->primitive_count = drift_drft_u32(cursor);
    DRIFT_DRFT_REQUIRE(
        cursor, (uint64_t)mesh->first_primitive + mesh->primitive_count <= reader->tasks.count,
        "a mesh has primitives past the %u that there are", reader->tasks.count);
    drift_drft_spend(reader, cursor, mesh->primitive_count, sizeof(drift_model_primitive));
    mesh_needs needs = {.most_weights = DRIFT_MODEL_MAX_MORPHS};
    for (uint32_t i = 0; i < mesh->primitive_count && drift_drft_ok(cursor); ++i) {
        const uint32_t index = mesh->first_primitive + i;
        needs.joints = drift_max_u32(needs.joints, reader->tasks.items[index].reach);
        needs.least_weights =
            drift_max_u32(needs.least_weights, store->model.primitives[index].morph_count);
    }
    const uint32_t name_count = drift_drft_count(cursor, DRIFT_DRFT_WORD, "names");
    if (name_count > 0 && DRIFT_DRFT_REQUIRE(cursor, name_count >= needs.least_weights,
                                             "a mesh has too few names for its morphs")) {
        needs.most_weights = drift_min_u32(needs.most_weights, name_count);
        mesh->morph_names = drift_drft_keep(reader, cursor, name_count, sizeof(char *));
    }
    for (uint32_t i = 0; mesh->morph_names && i < name_count; ++i) {
        mesh->morph_names[i] = drift_drft_name(cursor, &store->arena);
    }
    return needs;
}

static void read_skin(const scene_reader *work, drift_drft_cursor *cursor)
{
    drift_drft_reader *reader = work->reader;
    drift_model_skin *skin = DRIFT_MODEL_APPEND(reader->store, skins, skin_count);
    skin->name = drift_drft_name(cursor, &reader->store->arena);
    skin->joints =
        (uint32_t *)drift_drft_list(cursor, &skin->joint_count, DRIFT_DRFT_WORD, "joints");
    skin->inverse_binds = (drift_joint_matrix *)drift_drft_take(
        cursor, skin->joint_count, sizeof(drift_joint_matrix), "matrices");
    if (skin->joint_count > DRIFT_MODEL_MAX_JOINTS) {
        drift_drft_fail(cursor, DRIFT_ERROR_LIMIT, "a skin has %u joints, and the limit is %d",
                        skin->joint_count, DRIFT_MODEL_MAX_JOINTS);
    }
    for (uint32_t i = 0; i < skin->joint_count && drift_drft_ok(cursor); ++i) {
        const drift_affine bind = drift_affine_from_joint_matrix(&skin->inverse_binds[i]);
        drift_drft_check_transform(cursor, &bind);
        DRIFT_DRFT_REQUIRE(cursor, skin->joints[i] < work->node_count,
                           "a skin names node %u, and there are %u", skin->joints[i],
                           work->node_count);
    }
}

static drift_affine read_transform(drift_drft_cursor *cursor)
{
    drift_affine transform;
    drift_drft_copy(cursor, &transform.origin, sizeof(transform.origin));
    drift_drft_copy(cursor, &transform.basis, sizeof(transform.basis));
    drift_drft_check_transform(cursor, &transform);
    return transform;
}

static void read_extras(drift_drft_reader *reader, drift_drft_cursor *cursor,
                        drift_model_node *node)
{
    node->extras = drift_drft_name(cursor, &reader->store->arena);
    drift_arena arena = {.allocator = reader->options.allocator};
    const drift_json *json =
        drift_json_parse(&arena, "", node->extras, strlen(node->extras), &(drift_error){0});
    DRIFT_DRFT_REQUIRE(cursor, json && json->type == DRIFT_JSON_OBJECT,
                       "a node's extras are not a JSON object");
    drift_arena_release(&arena);
}

static void read_lists(drift_drft_reader *reader, drift_drft_cursor *cursor, uint32_t flags,
                       drift_model_node *node)
{
    if (flags & DRIFT_DRFT_NODE_WEIGHTS) {
        node->weights =
            (float *)drift_drft_list(cursor, &node->weight_count, sizeof(float), "weights");
        DRIFT_DRFT_REQUIRE(cursor, drift_drft_within(node->weights, node->weight_count, FLT_MAX),
                           "a node's weight is not finite");
    }
    if (flags & DRIFT_DRFT_NODE_INSTANCES) {
        const uint32_t count =
            drift_drft_count(cursor, sizeof(drift_dvec3) + sizeof(drift_mat3), "instances");
        node->instances = drift_drft_keep(reader, cursor, count, sizeof(drift_affine));
        while (node->instances && node->instance_count < count) {
            node->instances[node->instance_count++] = read_transform(cursor);
        }
    }
    if (flags & DRIFT_DRFT_NODE_EXTRAS) {
        read_extras(reader, cursor, node);
    }
}

static uint32_t read_link(drift_drft_cursor *cursor, uint32_t present, uint32_t count,
                          const char *what)
{
    return present ? drift_drft_index(cursor, count, what) : DRIFT_NONE;
}

static void check_fit(const scene_reader *work, const drift_model_node *node)
{
    const drift_model *model = &work->reader->store->model;
    const mesh_needs needs = node->mesh == DRIFT_NONE
                                 ? (mesh_needs){.most_weights = DRIFT_MODEL_MAX_MORPHS}
                                 : work->needs[node->mesh];
    DRIFT_DRFT_REQUIRE(&work->cursor,
                       node->skin == DRIFT_NONE ||
                           needs.joints <= model->skins[node->skin].joint_count,
                       "a node's mesh uses joints that its skin lacks");
    DRIFT_DRFT_REQUIRE(&work->cursor,
                       node->weight_count == 0 || (node->weight_count >= needs.least_weights &&
                                                   node->weight_count <= needs.most_weights),
                       "a node's %u weights do not match its morphs", node->weight_count);
}

// Its name, parent and rest pose are those of a row of NODE.
static void read_node(scene_reader *work)
{
    drift_drft_reader *reader = work->reader;
    drift_drft_cursor *cursor = &work->cursor;
    const drift_model *model = &reader->store->model;
    const uint32_t row = drift_drft_u32(cursor);
    const uint32_t flags = drift_drft_u32(cursor);
    if (!DRIFT_DRFT_REQUIRE(cursor, row < work->rows.count, "it names row %u of NODE, which has %u",
                            row, work->rows.count)) {
        return;
    }
    const drift_drft_node stored = drift_drft_node_at(&work->rows, row);
    drift_model_node *node = drift_model_new_node(reader->store);
    node->name = work->names[row];
    node->parent = stored.parent == DRIFT_NONE ? DRIFT_NONE : work->node_of_row[stored.parent];
    work->node_of_row[row] = model->node_count - 1;
    node->rest = (drift_joint_pose){stored.position, stored.rotation, stored.scale};
    DRIFT_DRFT_REQUIRE(cursor,
                       drift_drft_within((const float *)&node->rest,
                                         sizeof(node->rest) / sizeof(float), LARGEST_AT_REST),
                       "a node's rest pose is not finite or is past %g", LARGEST_AT_REST);
    node->local = drift_affine_from_pose(&node->rest);
    node->in_scene = !(flags & DRIFT_DRFT_NODE_HIDDEN);
    node->mesh = read_link(cursor, flags & DRIFT_DRFT_NODE_MESH, model->mesh_count, "mesh");
    node->skin = read_link(cursor, flags & DRIFT_DRFT_NODE_SKIN, model->skin_count, "skin");
    node->camera = read_link(cursor, flags & DRIFT_DRFT_NODE_CAMERA, model->camera_count, "camera");
    node->light = read_link(cursor, flags & DRIFT_DRFT_NODE_LIGHT, model->light_count, "light");
    if (flags & DRIFT_DRFT_NODE_ORIGIN) {
        drift_drft_copy(cursor, &node->local.origin, sizeof(node->local.origin));
    }
    if (flags & DRIFT_DRFT_NODE_BASIS) {
        drift_drft_copy(cursor, &node->local.basis, sizeof(node->local.basis));
    }
    node->world =
        flags & DRIFT_DRFT_NODE_WORLD ? read_transform(cursor) : drift_model_world_of(model, node);
    drift_drft_check_transform(cursor, &node->local);
    drift_drft_check_transform(cursor, &node->world);
    read_lists(reader, cursor, flags, node);
    check_fit(work, node);
}

static void open_rows(scene_reader *work)
{
    drift_drft_reader *reader = work->reader;
    drift_drft_cursor cursor;
    if (!drift_drft_enter_kind(reader, DRIFT_DRFT_NODE, &cursor)) {
        return;
    }
    work->rows = drift_drft_parse_nodes(&cursor);
    work->names = DRIFT_ARENA_NEW(&reader->scratch, const char *, work->rows.count);
    work->node_of_row = drift_no_indices(&reader->scratch, work->rows.count);
    for (uint32_t i = 0; i < work->rows.count; ++i) {
        work->names[i] = drift_drft_name(&cursor, &reader->store->arena);
    }
}

static void read_scene(scene_reader *work)
{
    drift_drft_reader *reader = work->reader;
    drift_drft_cursor *cursor = &work->cursor;
    read_cameras(reader, cursor);
    read_lights(reader, cursor);
    read_hulls(reader, cursor);
    const uint32_t mesh_count = drift_drft_count(cursor, 4 * DRIFT_DRFT_WORD, "meshes");
    work->needs = DRIFT_ARENA_NEW(&reader->scratch, mesh_needs, mesh_count);
    for (uint32_t i = 0; i < mesh_count && drift_drft_ok(cursor); ++i) {
        work->needs[i] = read_mesh(reader, cursor);
    }
    work->node_count = drift_drft_count(cursor, 2 * DRIFT_DRFT_WORD, "nodes");
    drift_drft_spend(reader, cursor, work->node_count, sizeof(drift_model_node));
    const uint32_t skin_count = drift_drft_count(cursor, 2 * DRIFT_DRFT_WORD, "skins");
    for (uint32_t i = 0; i < skin_count && drift_drft_ok(cursor); ++i) {
        read_skin(work, cursor);
    }
    open_rows(work);
    for (uint32_t i = 0; i < work->node_count && drift_drft_ok(cursor); ++i) {
        read_node(work);
    }
}

// Every track but one of weights has its like in ANIM, in the same order.
typedef struct clip_reader {
    drift_drft_cursor keys;
    drift_drft_clip clip;
    uint32_t next;
} clip_reader;

static drift_model_track read_track(const drift_model *model, drift_drft_cursor *cursor,
                                    clip_reader *standard)
{
    const uint32_t node = drift_drft_u32(cursor);
    const uint32_t channel = drift_drft_u32(cursor);
    const uint32_t interpolation = drift_drft_u32(cursor);
    const uint32_t key_count = drift_drft_u32(cursor);
    const bool has_like = channel != DRIFT_CHANNEL_WEIGHTS;
    drift_model_track track = {0};
    if (!DRIFT_DRFT_REQUIRE(cursor,
                            node < model->node_count && channel <= DRIFT_CHANNEL_WEIGHTS &&
                                interpolation <= DRIFT_INTERPOLATE_CUBIC &&
                                (!has_like || standard->next < standard->clip.track_count),
                            "a track's node, channel or interpolation is out of range")) {
        return track;
    }
    if (has_like) {
        track = drift_drft_parse_keys(&standard->keys, &standard->clip.tracks[standard->next++]);
    }
    const uint32_t weight_count = model->nodes[node].weight_count;
    if (key_count > 0) {
        track = (drift_model_track){.channel = (drift_channel)channel,
                                    .interpolation = (drift_interpolation)interpolation,
                                    .key_count = 1};
        const size_t key_size = drift_model_track_size(&track, weight_count) * sizeof(float);
        track.key_count = key_count;
        track.times = drift_drft_take(cursor, key_count, sizeof(float), "keys");
        track.values = drift_drft_take(cursor, key_count, key_size, "keys");
    }
    track.node = node;
    drift_error fault;
    DRIFT_DRFT_REQUIRE(cursor, drift_model_track_check(&track, weight_count, &fault), "%s",
                       fault.message);
    return track;
}

static void read_animations(drift_drft_reader *reader, drift_drft_cursor *cursor)
{
    const drift_drft_file *file = reader->file;
    drift_model_store *store = reader->store;
    const uint32_t count = drift_drft_u32(cursor);
    DRIFT_DRFT_REQUIRE(cursor, count == file->counts[DRIFT_DRFT_ANIM],
                       "it was written for %u clips, and there are %u", count,
                       file->counts[DRIFT_DRFT_ANIM]);
    for (uint32_t i = 0; i < count && drift_drft_ok(cursor); ++i) {
        clip_reader standard = {
            .keys = drift_drft_enter(file, file->rows[DRIFT_DRFT_ANIM][i], &reader->verdict)};
        standard.clip = drift_drft_parse_clip(&standard.keys);
        const drift_bytes name = standard.clip.name;
        const uint32_t track_count = drift_drft_count(cursor, 4 * DRIFT_DRFT_WORD, "tracks");
        drift_model_track *tracks = drift_drft_keep(reader, cursor, track_count, sizeof(*tracks));
        for (uint32_t track = 0; track < track_count && drift_drft_ok(cursor); ++track) {
            tracks[track] = read_track(&store->model, cursor, &standard);
        }
        *DRIFT_MODEL_APPEND(store, animations, animation_count) = (drift_model_animation){
            drift_arena_copy_text(&store->arena, (const char *)name.data, name.size), tracks,
            track_count};
    }
}

static bool enter(drift_drft_reader *reader, const char *code, drift_drft_cursor *cursor)
{
    return DRIFT_DRFT_REQUIRE(&(drift_drft_cursor){.verdict = &reader->verdict},
                              drift_drft_enter_own(reader->file, code, &reader->verdict, cursor),
                              "it has a " DRIFT_DRFT_OWN_SCENE " chunk, but no %s", code);
}

void drift_drft_read_own(drift_drft_reader *reader)
{
    scene_reader scene = {.reader = reader};
    drift_drft_cursor materials;
    drift_drft_cursor geometry;
    drift_drft_cursor animations;
    if (!enter(reader, DRIFT_DRFT_OWN_SCENE, &scene.cursor) ||
        !enter(reader, DRIFT_DRFT_OWN_MATERIALS, &materials) ||
        !enter(reader, DRIFT_DRFT_OWN_GEOMETRY, &geometry) ||
        !enter(reader, DRIFT_DRFT_OWN_ANIMATIONS, &animations)) {
        return;
    }
    uint32_t *image_rows;
    drift_drft_read_own_materials(reader, &materials, &image_rows);
    drift_drft_read_own_geometry(reader, &geometry);
    drift_drft_decode_primitives(reader);
    read_scene(&scene);
    read_animations(reader, &animations);
    drift_drft_read_images(reader, image_rows);
    drift_drft_complete_primitives(reader);
}
