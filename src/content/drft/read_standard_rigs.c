// NODE, SKIN and ANIM as nodes, skins and animations.
#include "content/drft/reader.h"

typedef struct rigging {
    drift_drft_reader *reader;
    uint32_t first_node, node_count; // where NODE's are in the model
    bool skin_is_nodes;              // the first SKIN's joints are the first of NODE
} rigging;

static drift_joint_pose pose_of(const drift_drft_node *node)
{
    return (drift_joint_pose){node->position, drift_quat_normalize(node->rotation), node->scale};
}

// Whether each joint has the name and the parent of the node with its number.
static bool first_skin_is_nodes(drift_drft_reader *reader)
{
    drift_drft_cursor nodes;
    if (!reader->file->counts[DRIFT_DRFT_SKIN] ||
        !drift_drft_enter_kind(reader, DRIFT_DRFT_NODE, &nodes)) {
        return false;
    }
    drift_drft_cursor joints =
        drift_drft_enter(reader->file, reader->file->rows[DRIFT_DRFT_SKIN][0], &reader->verdict);
    const drift_drft_entries entries = drift_drft_parse_nodes(&nodes);
    const drift_drft_skin skin = drift_drft_parse_skin(&joints);
    drift_affine *worlds = DRIFT_ARENA_NEW(&reader->scratch, drift_affine, skin.joint_count);
    bool same = skin.joint_count <= entries.count;
    for (uint32_t i = 0; same && i < skin.joint_count; ++i) {
        const drift_drft_node node = drift_drft_node_at(&entries, i);
        const drift_bytes name = drift_drft_text(&nodes);
        const drift_bytes other = drift_drft_text(&joints);
        const drift_joint_pose pose = pose_of(&node);
        const drift_affine local = drift_affine_from_pose(&pose);
        const drift_affine bind = drift_affine_from_mat4(&skin.inverse_binds[i]);
        worlds[i] =
            node.parent == DRIFT_NONE ? local : drift_affine_multiply(&worlds[node.parent], &local);
        const drift_affine moved = drift_affine_multiply(&worlds[i], &bind);
        same = node.parent == drift_drft_reference(skin.parents[i]) && name.size == other.size &&
               memcmp(name.data, other.data, name.size) == 0 &&
               drift_drft_is_identity(&moved, DRIFT_DRFT_BIND_TOLERANCE);
    }
    return same;
}

static void read_nodes(rigging *work, uint32_t *hosts)
{
    drift_drft_reader *reader = work->reader;
    const uint32_t mesh_count = reader->file->mesh_count;
    bool *named = DRIFT_ARENA_NEW(&reader->scratch, bool, mesh_count);
    drift_drft_cursor cursor;
    if (!drift_drft_enter_kind(reader, DRIFT_DRFT_NODE, &cursor)) {
        return;
    }
    const drift_drft_entries entries = drift_drft_parse_nodes(&cursor);
    work->first_node = reader->store->model.node_count;
    work->node_count = entries.count;
    for (uint32_t i = 0; i < entries.count; ++i) {
        const drift_drft_node stored = drift_drft_node_at(&entries, i);
        const drift_joint_pose rest = pose_of(&stored);
        const drift_affine local = drift_affine_from_pose(&rest);
        const uint32_t parent =
            stored.parent == DRIFT_NONE ? DRIFT_NONE : work->first_node + stored.parent;
        drift_model_node *node = drift_drft_add_node(reader, &cursor, parent, &local);
        if (!node) {
            return;
        }
        node->name = drift_drft_name(&cursor, &reader->store->arena);
        node->rest = rest;
        if (stored.mesh < mesh_count) {
            hosts[stored.mesh] = named[stored.mesh] ? DRIFT_NONE : work->first_node + i;
            named[stored.mesh] = true;
        }
    }
}

// A skin has no pose of its own, so each joint rests as it was bound.
static void add_joint(drift_drft_reader *reader, drift_drft_cursor *cursor, uint32_t parent,
                      drift_affine *bind)
{
    drift_affine local;
    if (!drift_drft_invert(bind, &local)) {
        *bind = local;
    }
    if (parent != DRIFT_NONE) {
        drift_affine back;
        drift_drft_invert(&reader->store->model.nodes[parent].world, &back);
        local = drift_affine_multiply(&back, &local);
    }
    drift_model_node *node = drift_drft_add_node(reader, cursor, parent, &local);
    if (node) {
        node->name = drift_drft_name(cursor, &reader->store->arena);
        node->rest = drift_joint_pose_from_affine(&local);
    }
}

static void read_skin(drift_drft_reader *reader, uint32_t row, bool is_nodes)
{
    drift_drft_cursor cursor = drift_drft_enter(reader->file, row, &reader->verdict);
    const drift_drft_skin stored = drift_drft_parse_skin(&cursor);
    if (stored.joint_count > DRIFT_MODEL_MAX_JOINTS) {
        drift_drft_fail(&cursor, DRIFT_ERROR_LIMIT, "it has %u joints, and the limit is %d",
                        stored.joint_count, DRIFT_MODEL_MAX_JOINTS);
    }
    drift_model_skin skin = {.name = "", .joint_count = stored.joint_count};
    skin.joints = drift_drft_keep(reader, &cursor, skin.joint_count, sizeof(uint32_t));
    skin.inverse_binds =
        drift_drft_keep(reader, &cursor, skin.joint_count, sizeof(drift_joint_matrix));
    const uint32_t first = is_nodes ? 0 : reader->store->model.node_count;
    for (uint32_t i = 0; i < skin.joint_count && drift_drft_ok(&cursor); ++i) {
        drift_affine bind = drift_affine_from_mat4(&stored.inverse_binds[i]);
        const uint32_t parent = drift_drft_reference(stored.parents[i]);
        if (drift_drft_check_transform(&cursor, &bind) && !is_nodes) {
            add_joint(reader, &cursor, parent == DRIFT_NONE ? DRIFT_NONE : first + parent, &bind);
        }
        skin.joints[i] = first + i;
        skin.inverse_binds[i] = drift_joint_matrix_from_affine(&bind);
    }
    *DRIFT_MODEL_APPEND(reader->store, skins, skin_count) = skin;
}

// Nothing ties a clip to a skin either. It takes the first with enough joints, or else NODE.
static const drift_model_skin *skin_of_clip(drift_drft_reader *reader,
                                            const drift_drft_cursor *cursor,
                                            const drift_drft_clip *clip)
{
    const drift_model *model = &reader->store->model;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < clip->track_count; ++i) {
        highest = drift_max_u32(highest, clip->tracks[i].joint);
    }
    for (uint32_t i = 0; i < model->skin_count && drift_drft_spend(reader, cursor, 1, 1); ++i) {
        if (highest < model->skins[i].joint_count) {
            return &model->skins[i];
        }
    }
    return NULL;
}

// A model's clip ends at its last key, so one track holds its last value until the end.
static void hold_until(drift_drft_reader *reader, const drift_drft_cursor *cursor,
                       drift_model_track *tracks, uint32_t count, float duration)
{
    for (uint32_t i = 0; i < count; ++i) {
        if (!(tracks[i].times[tracks[i].key_count - 1] < duration)) {
            return;
        }
    }
    drift_model_track held = tracks[0];
    const size_t keys = held.key_count++;
    const size_t width = drift_channel_width(held.channel, 0);
    float *times = drift_drft_keep(reader, cursor, held.key_count, (1 + width) * sizeof(float));
    if (!times) {
        return;
    }
    float *values = times + held.key_count;
    held.times = memcpy(times, held.times, keys * sizeof(float));
    held.values = memcpy(values, held.values, keys * width * sizeof(float));
    times[keys] = duration;
    memcpy(values + keys * width, values + (keys - 1) * width, width * sizeof(float));
    if (drift_model_track_check(&held, 0, &(drift_error){0})) {
        tracks[0] = held;
    }
}

// Returns whether every track found its node.
static bool read_clip(const rigging *work, uint32_t row)
{
    drift_drft_reader *reader = work->reader;
    drift_drft_cursor cursor = drift_drft_enter(reader->file, row, &reader->verdict);
    const drift_drft_clip clip = drift_drft_parse_clip(&cursor);
    const drift_model_skin *skin = skin_of_clip(reader, &cursor, &clip);
    drift_model_track *tracks = drift_drft_keep(reader, &cursor, clip.track_count, sizeof(*tracks));
    uint32_t count = 0;
    bool whole = true;
    for (uint32_t i = 0; i < clip.track_count && drift_drft_ok(&cursor); ++i) {
        drift_model_track track = drift_drft_parse_keys(&cursor, &clip.tracks[i]);
        const bool found = skin || track.node < work->node_count;
        drift_error fault;
        whole &= found;
        if (found && track.key_count > 0 &&
            DRIFT_DRFT_REQUIRE(&cursor, drift_model_track_check(&track, 0, &fault), "%s",
                               fault.message)) {
            track.node = skin ? skin->joints[track.node] : work->first_node + track.node;
            tracks[count++] = track;
        }
    }
    if (count > 0) {
        hold_until(reader, &cursor, tracks, count, clip.duration);
    }
    const char *name =
        drift_arena_copy_text(&reader->store->arena, (const char *)clip.name.data, clip.name.size);
    *DRIFT_MODEL_APPEND(reader->store, animations, animation_count) =
        (drift_model_animation){name, tracks, count};
    return whole;
}

// Joints come before other nodes, so that a name which both have finds the one that moves a mesh.
void drift_drft_read_standard_rigs(drift_drft_reader *reader, uint32_t *hosts)
{
    const drift_drft_file *file = reader->file;
    rigging work = {reader, .skin_is_nodes = first_skin_is_nodes(reader)};
    if (work.skin_is_nodes) {
        read_nodes(&work, hosts);
    }
    for (uint32_t i = 0; i < file->counts[DRIFT_DRFT_SKIN] && !reader->verdict.failed; ++i) {
        read_skin(reader, file->rows[DRIFT_DRFT_SKIN][i], work.skin_is_nodes && i == 0);
    }
    if (!work.skin_is_nodes) {
        read_nodes(&work, hosts);
    }
    bool whole = true;
    for (uint32_t i = 0; i < file->counts[DRIFT_DRFT_ANIM] && !reader->verdict.failed; ++i) {
        whole &= read_clip(&work, file->rows[DRIFT_DRFT_ANIM][i]);
    }
    if (!whole) {
        drift_drft_warn(reader, "tracks of joints that it does not have are left out");
    }
}
