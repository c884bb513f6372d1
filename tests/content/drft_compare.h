// Two models, field for field; and what one shows, against what another does.
#ifndef DRIFT_TESTS_CONTENT_DRFT_COMPARE_H
#define DRIFT_TESTS_CONTENT_DRFT_COMPARE_H

#include "base/schema.h"
#include "content/model/store.h"
#include "support/test.h"

#define SAME(a, b, field) assert_memory_equal(&(a)->field, &(b)->field, sizeof((a)->field))
#define SAME_ARRAY(a, b, field, count)                                                             \
    same_bytes((a)->field, (b)->field, (count) * sizeof(*(a)->field))

static inline void same_bytes(const void *a, const void *b, size_t size)
{
    assert_true(size == 0 || (a && b ? memcmp(a, b, size) == 0 : a == b));
}

static inline void same_text(const char *a, const char *b)
{
    assert_string_equal(a ? a : "(none)", b ? b : "(none)");
}

static inline void same_transform(const drift_affine *a, const drift_affine *b)
{
    same_bytes(&a->origin, &b->origin, sizeof(a->origin));
    same_bytes(&a->basis, &b->basis, sizeof(a->basis));
}

static inline void same_record(const drift_schema *schema, const void *a, const void *b)
{
    for (const drift_field *field = schema->fields; field < schema->fields + schema->field_count;
         ++field) {
        same_bytes((const char *)a + field->offset, (const char *)b + field->offset,
                   drift_field_size(field));
    }
}

// Within half a step of 16 bits over each component's range, if it was quantised.
static inline void same_range(const void *got, const void *want, size_t count, size_t width,
                              bool quantised)
{
    const float *a = got;
    const float *b = want;
    if (!quantised || !a || !b) {
        same_bytes(a, b, count * width * sizeof(float));
        return;
    }
    for (size_t lane = 0; lane < width; ++lane) {
        float low = FLT_MAX;
        float high = -FLT_MAX;
        float worst = 0;
        for (size_t i = lane; i < count * width; i += width) {
            low = drift_min(low, b[i]);
            high = drift_max(high, b[i]);
            worst = drift_max(worst, fabsf(a[i] - b[i]));
        }
        assert_near(worst, 0, (high - low) / 131070.0 + FLT_EPSILON * drift_max(-low, high));
    }
}

static inline void same_directions(const void *got, const void *want, size_t count, size_t width,
                                   bool quantised)
{
    const float *a = got;
    const float *b = want;
    if (!quantised || !a || !b) {
        same_bytes(a, b, count * width * sizeof(float));
        return;
    }
    for (size_t i = 0; i < count * width; i += width) {
        const drift_vec3 gap = {a[i] - b[i], a[i + 1] - b[i + 1], a[i + 2] - b[i + 2]};
        assert_true(drift_vec3_length(gap) < 5e-5f && (width == 3 || a[i + 3] == b[i + 3]));
    }
}

static inline float weight_of(const drift_influences *influences, uint32_t joint)
{
    float sum = 0;
    for (uint32_t i = 0; i < DRIFT_MOST_INFLUENCES; ++i) {
        sum += influences->joints[i] == joint ? influences->weights[i] : 0;
    }
    return sum;
}

static inline void same_geometry(const drift_geometry *a, const drift_geometry *b, bool quantised)
{
    const uint32_t count = b->vertex_count;
    assert_true(a->topology == b->topology && a->vertex_count == count &&
                a->index_count == b->index_count);
    SAME_ARRAY(a, b, indices, b->index_count);
    SAME_ARRAY(a, b, traits, count);
    same_range(a->positions, b->positions, count, 3, quantised);
    same_range(a->uvs[0], b->uvs[0], count, 2, quantised);
    same_range(a->uvs[1], b->uvs[1], count, 2, quantised);
    same_range(a->colors, b->colors, count, 4, quantised);
    same_directions(a->normals, b->normals, count, 3, quantised);
    same_directions(a->tangents, b->tangents, count, 4, quantised);
    if (!quantised || !a->influences || !b->influences) {
        SAME_ARRAY(a, b, influences, count);
        return;
    }
    for (uint32_t i = 0; i < count * DRIFT_MOST_INFLUENCES; ++i) {
        const uint32_t vertex = i / DRIFT_MOST_INFLUENCES;
        const uint32_t joint = b->influences[vertex].joints[i % DRIFT_MOST_INFLUENCES];
        assert_true(fabsf(weight_of(&a->influences[vertex], joint) -
                          weight_of(&b->influences[vertex], joint)) < 5e-5f);
    }
}

static inline void same_meshes(const drift_model *got, const drift_model *want, bool quantised)
{
    for (uint32_t i = 0; i < want->primitive_count; ++i) {
        const drift_model_primitive *a = &got->primitives[i];
        const drift_model_primitive *b = &want->primitives[i];
        const uint32_t count = b->geometry.vertex_count;
        same_geometry(&a->geometry, &b->geometry, quantised);
        assert_true(a->material == b->material && a->morph_count == b->morph_count);
        SAME_ARRAY(a, b, variant_materials, want->variant_count);
        for (uint32_t morph = 0; morph < b->morph_count; ++morph) {
            SAME_ARRAY(a, b, morphs[morph].positions, count);
            same_range(a->morphs[morph].normals, b->morphs[morph].normals, count, 3, quantised);
            same_range(a->morphs[morph].tangents, b->morphs[morph].tangents, count, 3, quantised);
        }
    }
    for (uint32_t i = 0; i < want->mesh_count; ++i) {
        const drift_model_mesh *a = &got->meshes[i];
        const drift_model_mesh *b = &want->meshes[i];
        same_text(a->name, b->name);
        assert_true(a->first_primitive == b->first_primitive &&
                    a->primitive_count == b->primitive_count && !a->morph_names == !b->morph_names);
    }
}

static inline void same_images(const drift_model *got, const drift_model *want)
{
    for (uint32_t i = 0; i < want->image_count; ++i) {
        const drift_image *a = &got->images[i];
        const drift_image *b = &want->images[i];
        assert_true(a->width == b->width && a->height == b->height && a->format == b->format &&
                    a->cube == b->cube && a->srgb == b->srgb);
        assert_int_equal(drift_max_u32(a->levels, 1), drift_max_u32(b->levels, 1));
        assert_int_equal(drift_max_u32(a->layers, 1), drift_max_u32(b->layers, 1));
        same_bytes(a->pixels, b->pixels, (size_t)drift_image_size(b));
    }
    const drift_model_store *a = (const drift_model_store *)got;
    const drift_model_store *b = (const drift_model_store *)want;
    assert_int_equal(a->encoded.count, b->encoded.count);
    for (uint32_t i = 0; i < b->encoded.count; ++i) {
        SAME(a, b, encoded.items[i].index);
        SAME(a, b, encoded.items[i].data.size);
        SAME_ARRAY(a, b, encoded.items[i].data.bytes, b->encoded.items[i].data.size);
    }
}

static inline void same_materials(const drift_model *got, const drift_model *want)
{
    for (uint32_t i = 0; i < want->material_count; ++i) {
        const drift_model_material *a = &got->materials[i];
        const drift_model_material *b = &want->materials[i];
        same_text(a->name, b->name);
        same_text(a->substance, b->substance);
        same_record(&drift_surface_schema, &a->surface, &b->surface);
        for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
            SAME(a, b, maps[kind].image);
            same_record(&drift_mapping_schema, &a->maps[kind].mapping, &b->maps[kind].mapping);
        }
    }
    for (uint32_t i = 0; i < want->variant_count; ++i) {
        same_text(got->variants[i], want->variants[i]);
    }
}

static inline void same_nodes(const drift_model *got, const drift_model *want)
{
    for (uint32_t i = 0; i < want->node_count; ++i) {
        const drift_model_node *a = &got->nodes[i];
        const drift_model_node *b = &want->nodes[i];
        same_text(a->name, b->name);
        same_text(a->extras, b->extras);
        assert_true(a->parent == b->parent && a->mesh == b->mesh && a->skin == b->skin &&
                    a->camera == b->camera && a->light == b->light && a->in_scene == b->in_scene);
        assert_true(a->weight_count == b->weight_count && a->first_weight == b->first_weight &&
                    a->instance_count == b->instance_count);
        same_bytes(&a->rest, &b->rest, sizeof(a->rest));
        same_transform(&a->local, &b->local);
        same_transform(&a->world, &b->world);
        SAME_ARRAY(a, b, weights, b->weight_count);
        for (uint32_t nth = 0; nth < b->instance_count; ++nth) {
            same_transform(&a->instances[nth], &b->instances[nth]);
        }
        const bool named = b->mesh != DRIFT_NONE && want->meshes[b->mesh].morph_names;
        for (uint32_t nth = 0; named && nth < b->weight_count; ++nth) {
            same_text(got->meshes[b->mesh].morph_names[nth],
                      want->meshes[b->mesh].morph_names[nth]);
        }
    }
}

static inline void same_rigs(const drift_model *got, const drift_model *want)
{
    for (uint32_t i = 0; i < want->skin_count; ++i) {
        same_text(got->skins[i].name, want->skins[i].name);
        SAME(got, want, skins[i].joint_count);
        SAME_ARRAY(got, want, skins[i].joints, want->skins[i].joint_count);
        SAME_ARRAY(got, want, skins[i].inverse_binds, want->skins[i].joint_count);
    }
    for (uint32_t i = 0; i < want->animation_count; ++i) {
        same_text(got->animations[i].name, want->animations[i].name);
        SAME(got, want, animations[i].track_count);
        for (uint32_t nth = 0; nth < want->animations[i].track_count; ++nth) {
            const drift_model_track *a = &got->animations[i].tracks[nth];
            const drift_model_track *b = &want->animations[i].tracks[nth];
            assert_true(a->node == b->node && a->channel == b->channel &&
                        a->interpolation == b->interpolation && a->key_count == b->key_count);
            SAME_ARRAY(a, b, times, b->key_count);
            SAME_ARRAY(a, b, values, drift_model_track_size(b, want->nodes[b->node].weight_count));
        }
    }
}

static inline void same_fittings(const drift_model *got, const drift_model *want)
{
    for (uint32_t i = 0; i < want->camera_count; ++i) {
        const drift_model_camera *a = &got->cameras[i];
        const drift_model_camera *b = &want->cameras[i];
        same_text(a->name, b->name);
        assert_true(a->fov == b->fov && a->height == b->height &&
                    a->near_distance == b->near_distance && a->far_distance == b->far_distance);
    }
    for (uint32_t i = 0; i < want->light_count; ++i) {
        same_record(&drift_light_schema, &got->lights[i], &want->lights[i]);
    }
    for (uint32_t i = 0; i < want->hull_count; ++i) {
        SAME(got, want, hulls[i].point_count);
        SAME_ARRAY(got, want, hulls[i].points, want->hulls[i].point_count);
    }
    same_geometry(&got->collision, &want->collision, false);
}

static inline void same_model(const drift_model *got, const drift_model *want, bool quantised)
{
    same_bytes(&got->image_count, &want->image_count,
               offsetof(drift_model, weight_count) + sizeof(uint32_t) -
                   offsetof(drift_model, image_count));
    assert_true(got->hull_count == want->hull_count && got->part_count == want->part_count &&
                got->triangle_count == want->triangle_count);
    same_images(got, want);
    same_materials(got, want);
    same_meshes(got, want, quantised);
    same_nodes(got, want);
    same_rigs(got, want);
    same_fittings(got, want);
    if (!quantised) {
        same_bytes(&got->bounds, &want->bounds, sizeof(got->bounds));
    }
}

#endif
