// What a model shows, at rest or in a clip, worked out with none of the container's code. It is how
// a file's standard chunks are held to the model that was written.
#ifndef DRIFT_TESTS_CONTENT_DRFT_SHOWN_H
#define DRIFT_TESTS_CONTENT_DRFT_SHOWN_H

#include "content/drft_compare.h"
#include "drift/drft.h"

#include <stdlib.h>

// As a reader would have it that knows none of Drift's own chunks.
static inline drift_model *read_as_others_do(const drift_data *data,
                                             const drift_model_options *options)
{
    const drift_drft *file = drift_drft_read(NULL, "ours.drft", data->bytes, data->size, NULL);
    drift_drft_chunk *kept = calloc(file->chunk_count, sizeof(*kept));
    uint32_t count = 0;
    for (uint32_t i = 0; i < file->chunk_count; ++i) {
        if (file->chunks[i].code[0] != 'd') {
            kept[count++] = file->chunks[i];
        }
    }
    assert_true(count < file->chunk_count);
    drift_data plain = drift_drft_assemble(NULL, kept, count, NULL);
    drift_model *model = drift_model_read("plain.drft", plain.bytes, plain.size, options, NULL);
    assert_non_null(model);
    drift_data_release(&plain);
    drift_drft_close(file);
    free(kept);
    return model;
}

// Rotations are blended straight, which both sides of a comparison do alike.
static inline void sample_track(const drift_model_track *track, float time, float *value)
{
    const size_t width = drift_channel_width(track->channel, 0);
    const bool cubic = track->interpolation == DRIFT_INTERPOLATE_CUBIC;
    size_t key = 0;
    while (key + 1 < track->key_count && track->times[key + 1] <= time) {
        ++key;
    }
    const float *from = track->values + (cubic ? 3 * key + 1 : key) * width;
    memcpy(value, from, width * sizeof(float));
    if (key + 1 == track->key_count || time <= track->times[key] ||
        track->interpolation == DRIFT_INTERPOLATE_STEP) {
        return;
    }
    const float span = track->times[key + 1] - track->times[key];
    const float t = (time - track->times[key]) / span;
    const float *to = from + (cubic ? 3 : 1) * width;
    for (size_t i = 0; i < width; ++i) {
        value[i] = !cubic ? drift_lerp(from[i], to[i], t)
                          : (2 * t * t * t - 3 * t * t + 1) * from[i] +
                                (t * t * t - 2 * t * t + t) * span * from[width + i] +
                                (3 * t * t - 2 * t * t * t) * to[i] +
                                (t * t * t - t * t) * span * (to - width)[i];
    }
}

// Every node's world. The caller frees them.
static inline drift_affine *pose_nodes(const drift_model *model, uint32_t clip, float time)
{
    drift_affine *worlds = calloc(model->node_count + 1, sizeof(*worlds));
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        drift_joint_pose pose = node->rest;
        drift_affine local = node->local;
        for (uint32_t nth = 0; clip != DRIFT_NONE && nth < model->animations[clip].track_count;
             ++nth) {
            const drift_model_track *track = &model->animations[clip].tracks[nth];
            void *targets[] = {&pose.position, &pose.rotation, &pose.scale};
            if (track->node == i && track->channel != DRIFT_CHANNEL_WEIGHTS) {
                sample_track(track, time, targets[track->channel]);
                local = drift_affine_make(drift_dvec3_from(pose.position),
                                          drift_quat_normalize(pose.rotation), pose.scale);
            }
        }
        worlds[i] = node->parent == DRIFT_NONE
                        ? local
                        : drift_affine_multiply(&worlds[node->parent], &local);
    }
    return worlds;
}

static inline drift_vec3 posed_vertex(const drift_model *model, const drift_model_part *part,
                                      const drift_affine *worlds, uint32_t vertex)
{
    const drift_model_node *node = &model->nodes[part->node];
    const drift_model_primitive *primitive = &model->primitives[part->primitive];
    drift_vec3 point = primitive->geometry.positions[vertex];
    for (uint32_t i = 0; i < drift_min_u32(node->weight_count, primitive->morph_count); ++i) {
        if (primitive->morphs[i].positions) {
            point = drift_vec3_add_scaled(point, primitive->morphs[i].positions[vertex],
                                          node->weights[i]);
        }
    }
    if (!drift_model_is_skinned(node, primitive)) {
        if (part->instance != DRIFT_NONE) {
            point = drift_vec3_from(drift_affine_apply(&node->instances[part->instance], point));
        }
        return drift_vec3_from(drift_affine_apply(&worlds[part->node], point));
    }
    const drift_model_skin *skin = &model->skins[node->skin];
    const drift_influences *influences = &primitive->geometry.influences[vertex];
    drift_vec3 sum = {0};
    for (uint32_t i = 0; i < DRIFT_MOST_INFLUENCES && influences->weights[i] > 0; ++i) {
        const uint32_t joint = influences->joints[i];
        const drift_vec3 bound = drift_joint_matrix_apply(&skin->inverse_binds[joint], point);
        sum = drift_vec3_add_scaled(
            sum, drift_vec3_from(drift_affine_apply(&worlds[skin->joints[joint]], bound)),
            influences->weights[i]);
    }
    return sum;
}

// Sums over all triangles, which do not depend on their order. Each weighs what it shows by where
// it is, so nothing can move, flip or change its paint unseen.
enum {
    SHOWN_PLACE = 0,
    SHOWN_FRONT = 3,
    SHOWN_COLOR = 6,
    SHOWN_GLOW = 9,
    SHOWN_UV = 12,
    SHOWN_FINISH = 15,
    SHOWN_COVER = 18,
    SHOWN_SUMS = 21
};
typedef struct shown {
    double sums[SHOWN_SUMS], sizes[SHOWN_SUMS / 3];
} shown;

static inline void show(shown *all, uint32_t first, drift_vec3 value, double weight)
{
    all->sums[first] += value.x * weight;
    all->sums[first + 1] += value.y * weight;
    all->sums[first + 2] += value.z * weight;
    all->sizes[first / 3] += drift_vec3_length(value) * weight;
}

static inline void show_paint(shown *all, const drift_model_material *material,
                              const drift_geometry *geometry, uint32_t vertex, double weight)
{
    const drift_surface *surface = &material->surface;
    const drift_model_map *map = &material->maps[DRIFT_MAP_COLOR];
    const drift_vertex_traits traits =
        geometry->traits ? geometry->traits[vertex] : drift_vertex_traits_defaults();
    const drift_vec4 tint = geometry->colors ? geometry->colors[vertex] : (drift_vec4){1, 1, 1, 1};
    show(all, SHOWN_COLOR, drift_vec3_multiply(surface->color, drift_vec4_xyz(tint)), weight);
    show(all, SHOWN_GLOW, drift_vec3_scale(surface->emissive, traits.emission), weight);
    show(all, SHOWN_FINISH,
         (drift_vec3){surface->roughness, surface->metallic, surface->transmission}, weight);
    const bool blends = surface->alpha_mode >= DRIFT_ALPHA_BLEND && surface->transmission == 0;
    show(all, SHOWN_COVER,
         (drift_vec3){blends ? surface->alpha * tint.w : 1, surface->double_sided,
                      material->maps[DRIFT_MAP_NORMAL].image != DRIFT_NONE},
         weight);
    const drift_mapping *mapping = &map->mapping;
    if (map->image != DRIFT_NONE && geometry->uvs[mapping->uv_set]) {
        const drift_vec2 uv = geometry->uvs[mapping->uv_set][vertex];
        const drift_vec3 turned =
            drift_quat_rotate(drift_quat_axis_angle((drift_vec3){0, 0, -1}, mapping->rotation),
                              (drift_vec3){uv.x * mapping->scale.x, uv.y * mapping->scale.y, 1});
        show(all, SHOWN_UV,
             drift_vec3_add(turned, (drift_vec3){mapping->offset.x, mapping->offset.y, 0}), weight);
    }
}

static inline shown show_model(const drift_model *model, drift_bounds frame, uint32_t clip,
                               float time)
{
    drift_affine *worlds = pose_nodes(model, clip, time);
    const drift_model_material plain = drift_model_material_defaults();
    const float size = drift_vec3_length(drift_bounds_size(frame));
    shown all = {0};
    for (uint32_t i = 0; i < model->part_count; ++i) {
        const drift_model_part *part = &model->parts[i];
        const drift_geometry *geometry = model->geometries[part->geometry];
        const bool mirrored = drift_mat3_determinant(part->transform.basis) < 0;
        for (uint32_t first = 0;
             geometry->topology == DRIFT_TRIANGLES && first < geometry->index_count; first += 3) {
            drift_vec3 corners[3];
            for (uint32_t k = 0; k < 3; ++k) {
                const drift_vec3 at =
                    posed_vertex(model, part, worlds, geometry->indices[first + k]);
                corners[k] = drift_vec3_scale(drift_vec3_subtract(at, frame.min), 1 / size);
            }
            const drift_vec3 front = drift_vec3_cross(drift_vec3_subtract(corners[1], corners[0]),
                                                      drift_vec3_subtract(corners[2], corners[0]));
            const drift_vec3 sum =
                drift_vec3_add(corners[0], drift_vec3_add(corners[1], corners[2]));
            const double weight = 1 + drift_vec3_dot(sum, sum) + sum.x * sum.x;
            show(&all, SHOWN_PLACE, sum, weight);
            show(&all, SHOWN_FRONT, drift_vec3_scale(front, mirrored ? -1 : 1), weight);
            show_paint(&all,
                       part->material == DRIFT_NONE ? &plain : &model->materials[part->material],
                       geometry, geometry->indices[first], weight);
        }
    }
    free(worlds);
    return all;
}

static inline void same_showing(const drift_model *got, const drift_model *want, uint32_t clip,
                                float time)
{
    const shown a = show_model(got, want->bounds, clip, time);
    const shown b = show_model(want, want->bounds, clip, time);
    for (uint32_t i = 0; i < SHOWN_SUMS; ++i) {
        if (!(fabs(a.sums[i] - b.sums[i]) <= 1e-4 * b.sizes[i / 3])) {
            fail_msg("sum %u is %.9g, want %.9g, in clip %d", i, a.sums[i], b.sums[i], (int)clip);
        }
    }
}

// No copy in INST may be mirrored, since other readers would show its back.
static inline void same_at_rest(const drift_model *got, const drift_model *want)
{
    assert_int_equal(got->triangle_count, want->triangle_count);
    assert_int_equal(got->animation_count, want->animation_count);
    assert_int_equal(got->skin_count, want->skin_count > 0);
    for (uint32_t i = 0; i < got->part_count; ++i) {
        assert_true(drift_mat3_determinant(got->parts[i].transform.basis) >= 0);
    }
    same_showing(got, want, DRIFT_NONE, 0);
}

#endif
