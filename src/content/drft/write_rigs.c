// NODE, SKIN and ANIM. The format cannot tie a mesh or a clip to one of several skins, so all of a
// model's become one.
#include "content/drft/writer.h"

enum {
    SAMPLES_IN_A_CURVE = 4,
    STANDARD_CHANNELS = 3,
};

static bool *find_skeleton(drift_drft_writer *writer)
{
    const drift_model *model = writer->model;
    bool *is_joint = DRIFT_ARENA_NEW(&writer->arena, bool, model->node_count);
    for (uint32_t i = 0; i < model->skin_count; ++i) {
        for (uint32_t joint = 0; joint < model->skins[i].joint_count; ++joint) {
            is_joint[model->skins[i].joints[joint]] = true;
        }
    }
    for (uint32_t i = 0; model->skin_count > 0 && i < model->animation_count; ++i) {
        const drift_model_animation *animation = &model->animations[i];
        for (uint32_t track = 0; track < animation->track_count; ++track) {
            is_joint[animation->tracks[track].node] |=
                animation->tracks[track].channel != DRIFT_CHANNEL_WEIGHTS;
        }
    }
    for (uint32_t i = model->node_count; i-- > 0;) {
        if (is_joint[i] && model->nodes[i].parent != DRIFT_NONE) {
            is_joint[model->nodes[i].parent] = true;
        }
    }
    return is_joint;
}

void drift_drft_order_nodes(drift_drft_writer *writer)
{
    const uint32_t count = writer->model->node_count;
    const bool *is_joint = find_skeleton(writer);
    writer->row_of_node = drift_no_indices(&writer->arena, count);
    writer->node_of_row = drift_no_indices(&writer->arena, count);
    for (uint32_t i = 0; i < count; ++i) {
        writer->joint_count += is_joint[i];
    }
    uint32_t next[] = {writer->joint_count, 0};
    for (uint32_t i = 0; i < count; ++i) {
        writer->row_of_node[i] = next[is_joint[i]]++;
        writer->node_of_row[writer->row_of_node[i]] = i;
    }
}

static const drift_model_node *node_at(const drift_drft_writer *writer, uint32_t row)
{
    return &writer->model->nodes[writer->node_of_row[row]];
}

static uint32_t parent_row(const drift_drft_writer *writer, uint32_t row)
{
    const uint32_t parent = node_at(writer, row)->parent;
    return parent == DRIFT_NONE ? DRIFT_NONE : writer->row_of_node[parent];
}

// A row names a mesh that only its node shows. It has room for one, so any others get children.
static void write_nodes(drift_drft_writer *writer)
{
    const uint32_t node_count = writer->model->node_count;
    drift_drft_node *rows =
        DRIFT_ARENA_NEW(&writer->arena, drift_drft_node, (size_t)node_count + writer->view_count);
    uint32_t count = 0;
    for (; count < node_count; ++count) {
        const drift_joint_pose rest = node_at(writer, count)->rest;
        rows[count] = (drift_drft_node){parent_row(writer, count), rest.position, rest.rotation,
                                        rest.scale, DRIFT_NONE};
    }
    for (uint32_t i = 0; i < writer->view_count; ++i) {
        const drift_drft_view *view = &writer->views[i];
        const uint32_t row = writer->row_of_node[drift_drft_part_of(writer, view, 0)->node];
        if (view->part_count == 1 && rows[row].mesh == DRIFT_NONE) {
            rows[row].mesh = i;
        } else if (view->part_count == 1) {
            rows[count++] = (drift_drft_node){row, {0, 0, 0}, drift_quat_identity(), {1, 1, 1}, i};
        }
    }
    drift_buffer chunk = drift_drft_begin(writer);
    drift_drft_put_u32(&chunk, count);
    drift_drft_put_u32(&chunk, sizeof(*rows));
    drift_buffer_append(&chunk, rows, count * sizeof(*rows));
    for (uint32_t row = 0; row < count; ++row) {
        drift_drft_put_text(&chunk, row < node_count ? node_at(writer, row)->name : "");
    }
    drift_drft_add(writer, "NODE", &chunk);
}

static void write_skin(drift_drft_writer *writer)
{
    drift_buffer chunk = drift_drft_begin(writer);
    drift_drft_put_u32(&chunk, writer->joint_count);
    drift_drft_put_u32(&chunk, 0);
    for (uint32_t row = 0; row < writer->joint_count; ++row) {
        drift_drft_put_u32(&chunk, parent_row(writer, row));
    }
    for (uint32_t row = 0; row < writer->joint_count; ++row) {
        drift_affine bind;
        drift_drft_invert(&node_at(writer, row)->world, &bind);
        const drift_mat4 matrix = drift_mat4_from_affine(&bind);
        drift_buffer_append(&chunk, &matrix, sizeof(matrix));
    }
    for (uint32_t row = 0; row < writer->joint_count; ++row) {
        drift_drft_put_text(&chunk, node_at(writer, row)->name);
    }
    drift_drft_add(writer, "SKIN", &chunk);
}

typedef struct clip_writer {
    drift_buffer tracks, keys;
    drift_buffer values; // of the present track, which follow its times
    uint32_t track_count, key_count;
    float duration;
} clip_writer;

static void put_key(clip_writer *clip, float time, const float *value, uint32_t width)
{
    drift_drft_put_f32(&clip->keys, time);
    drift_buffer_append(&clip->values, value, width * sizeof(float));
    ++clip->key_count;
}

static void end_track(clip_writer *clip, uint32_t joint, uint32_t channel)
{
    const drift_drft_track track = {joint, channel, clip->key_count};
    drift_buffer_append(&clip->tracks, &track, sizeof(track));
    drift_buffer_append(&clip->keys, clip->values.bytes, clip->values.size);
    clip->values.size = 0;
    clip->key_count = 0;
    ++clip->track_count;
}

// The keys between `key` and the one before it, along their Hermite curve.
static void put_curve(clip_writer *clip, const drift_model_track *track, size_t key, uint32_t width)
{
    const float start = track->times[key - 1];
    const float span = track->times[key] - start;
    const float *from = track->values + (3 * key - 2) * width;
    const float *to = from + 3 * width;
    for (uint32_t sample = 1; sample < SAMPLES_IN_A_CURVE; ++sample) {
        const float t = (float)sample / (float)SAMPLES_IN_A_CURVE;
        const float eased = t * t * (3 - 2 * t);
        float value[DRIFT_DRFT_WIDEST] = {0};
        for (uint32_t i = 0; i < width; ++i) {
            const float slopes = (1 - t) * from[width + i] - t * (to - width)[i];
            value[i] = drift_lerp(from[i], to[i], eased) + span * t * (1 - t) * slopes;
        }
        if (track->channel == DRIFT_CHANNEL_ROTATION) {
            const drift_quat unit =
                drift_quat_normalize(drift_quat_make(value[0], value[1], value[2], value[3]));
            memcpy(value, &unit, sizeof(unit));
        }
        put_key(clip, drift_min(start + t * span, track->times[key]), value, width);
    }
}

// A standard track is always linear.
static void put_keys(clip_writer *clip, const drift_model_track *track)
{
    const uint32_t width = drift_channel_width(track->channel, 0);
    const bool cubic = track->interpolation == DRIFT_INTERPOLATE_CUBIC;
    for (size_t key = 0; key < track->key_count; ++key) {
        const float time = track->times[key];
        const float *value = track->values + (cubic ? 3 * key + 1 : key) * width;
        const float just_before = nextafterf(time, -FLT_MAX);
        if (key > 0 && just_before > track->times[key - 1]) {
            if (cubic) {
                put_curve(clip, track, key, width);
            } else if (track->interpolation == DRIFT_INTERPOLATE_STEP) {
                put_key(clip, just_before, value - width, width);
            }
        }
        put_key(clip, time, value, width);
    }
}

// A SKIN has no rest pose, so what a clip leaves alone gets one key, unless that would do nothing.
static void put_rest_keys(const drift_drft_writer *writer, clip_writer *clip, const bool *driven)
{
    const drift_joint_pose plain = drift_joint_pose_defaults();
    const void *plain_values[] = {&plain.position, &plain.rotation, &plain.scale};
    for (uint32_t row = 0; row < writer->joint_count; ++row) {
        const drift_joint_pose *rest = &node_at(writer, row)->rest;
        const void *values[] = {&rest->position, &rest->rotation, &rest->scale};
        for (uint32_t channel = 0; channel < STANDARD_CHANNELS; ++channel) {
            const uint32_t width = drift_channel_width((drift_channel)channel, 0);
            if (!driven[row * STANDARD_CHANNELS + channel] &&
                memcmp(values[channel], plain_values[channel], width * sizeof(float)) != 0) {
                put_key(clip, 0, values[channel], width);
                end_track(clip, row, channel);
            }
        }
    }
}

static void write_clip(drift_drft_writer *writer, const drift_model_animation *animation,
                       bool *driven)
{
    const drift_buffer empty = drift_drft_begin(writer);
    clip_writer clip = {.tracks = empty, .keys = empty, .values = empty};
    for (uint32_t i = 0; i < animation->track_count; ++i) {
        const drift_model_track *track = &animation->tracks[i];
        const uint32_t row = writer->row_of_node[track->node];
        clip.duration = drift_max(clip.duration, track->times[track->key_count - 1]);
        if (track->channel == DRIFT_CHANNEL_WEIGHTS) {
            continue;
        }
        put_keys(&clip, track);
        end_track(&clip, row, track->channel);
        if (row < writer->joint_count) {
            driven[row * STANDARD_CHANNELS + track->channel] = true;
        }
    }
    put_rest_keys(writer, &clip, driven);

    drift_buffer chunk = empty;
    const size_t name_size = animation->name ? strlen(animation->name) : 0;
    drift_drft_put_u32(&chunk, clip.track_count);
    drift_drft_put_f32(&chunk, clip.duration);
    drift_drft_put_u32(&chunk, DRIFT_DRFT_WORD + (uint32_t)drift_drft_padded(name_size));
    drift_drft_put_u32(&chunk, 0);
    drift_drft_put_text(&chunk, animation->name);
    drift_buffer_append(&chunk, clip.tracks.bytes, clip.tracks.size);
    drift_buffer_append(&chunk, clip.keys.bytes, clip.keys.size);
    drift_drft_add(writer, "ANIM", &chunk);
    drift_buffer_release(&clip.tracks);
    drift_buffer_release(&clip.keys);
    drift_buffer_release(&clip.values);
}

void drift_drft_write_rigs(drift_drft_writer *writer)
{
    const drift_model *model = writer->model;
    if (model->node_count > 0) {
        write_nodes(writer);
    }
    if (writer->joint_count > 0) {
        write_skin(writer);
    }
    const size_t channel_count = (size_t)writer->joint_count * STANDARD_CHANNELS;
    bool *driven = DRIFT_ARENA_NEW(&writer->arena, bool, channel_count);
    for (uint32_t i = 0; i < model->animation_count; ++i) {
        write_clip(writer, &model->animations[i], memset(driven, 0, channel_count * sizeof(bool)));
    }
}
