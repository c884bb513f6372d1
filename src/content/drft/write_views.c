// Which standard meshes show the scene, and HEAD and INST, which say where they are.
#include "base/sort.h"
#include "content/drft/writer.h"

enum {
    PART_BITS = 32,
    CORNERS = 8,
};

static bool is_skinned(const drift_model *model, const drift_model_part *part)
{
    return drift_model_is_skinned(&model->nodes[part->node], &model->primitives[part->primitive]);
}

// The one SKIN binds every joint as it rests, so only a skin that agrees can share its vertices.
static bool rests_as_bound(drift_drft_writer *writer, const drift_model_skin *skin)
{
    const drift_model *model = writer->model;
    drift_map seen = {.allocator = writer->writing.allocator};
    bool same = true;
    for (uint32_t i = 0; same && i < skin->joint_count; ++i) {
        const drift_affine bind = drift_affine_from_joint_matrix(&skin->inverse_binds[i]);
        const drift_affine moved =
            drift_affine_multiply(&model->nodes[skin->joints[i]].world, &bind);
        same = drift_drft_is_identity(&moved, DRIFT_DRFT_BIND_TOLERANCE) &&
               !drift_map_find(&seen, skin->joints[i], NULL);
        drift_map_set(&seen, skin->joints[i], i);
    }
    drift_map_release(&seen);
    return same;
}

static void plan_view(drift_drft_writer *writer, const uint64_t *first_part)
{
    const drift_model *model = writer->model;
    const drift_model_part *part = &model->parts[(uint32_t)*first_part];
    const drift_model_primitive *primitive = &model->primitives[part->primitive];
    drift_model_node node = model->nodes[part->node];
    drift_drft_view view = {.primitive = part->primitive,
                            .parts = first_part,
                            .skin = is_skinned(model, part) ? &model->skins[node.skin] : NULL,
                            .mirrored = *first_part >> PART_BITS & 1};
    node.skin = DRIFT_NONE;
    view.exact = writer->exact_views[view.primitive] == DRIFT_NONE && !view.mirrored &&
                 !drift_model_is_posed(&node, primitive) &&
                 (view.skin ? rests_as_bound(writer, view.skin) : !primitive->geometry.influences);
    if (view.exact) {
        writer->exact_views[view.primitive] = writer->view_count;
    }
    writer->first_views[view.primitive] =
        drift_min_u32(writer->first_views[view.primitive], writer->view_count);
    writer->views[writer->view_count++] = view;
}

void drift_drft_plan_views(drift_drft_writer *writer)
{
    const drift_model *model = writer->model;
    uint64_t *keys = DRIFT_ARENA_NEW(&writer->arena, uint64_t, 2 * (size_t)model->part_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->part_count; ++i) {
        const drift_model_part *part = &model->parts[i];
        const drift_geometry *geometry = model->geometries[part->geometry];
        const bool mirrored =
            !is_skinned(model, part) && drift_mat3_determinant(part->transform.basis) < 0;
        if (geometry->topology == DRIFT_TRIANGLES && geometry->index_count > 0) {
            keys[count++] = (2 * (uint64_t)part->geometry + mirrored) << PART_BITS | i;
        }
    }
    drift_sort(keys, keys + count, count, PART_BITS);
    writer->views =
        DRIFT_ARENA_NEW(&writer->arena, drift_drft_view, 2 * (size_t)model->geometry_count);
    writer->exact_views = drift_no_indices(&writer->arena, model->primitive_count);
    writer->first_views = drift_no_indices(&writer->arena, model->primitive_count);
    for (uint32_t i = 0; i < count; ++i) {
        if (i == 0 || keys[i] >> PART_BITS != keys[i - 1] >> PART_BITS) {
            plan_view(writer, &keys[i]);
        }
        ++writer->views[writer->view_count - 1].part_count;
    }
}

static drift_mat4 matrix_of(const drift_drft_writer *writer, const drift_drft_view *view,
                            uint32_t nth)
{
    drift_affine transform = drift_drft_part_of(writer, view, nth)->transform;
    if (view->mirrored) {
        transform.basis.x = drift_vec3_negate(transform.basis.x);
    }
    return drift_mat4_from_affine(&transform);
}

static drift_bounds include_corners(drift_bounds all, drift_bounds box, const drift_mat4 *matrix)
{
    for (uint32_t i = 0; i < CORNERS; ++i) {
        const drift_vec4 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                   i & 4 ? box.max.z : box.min.z, 1};
        all = drift_bounds_include(all, drift_vec4_xyz(drift_mat4_apply(matrix, corner)));
    }
    return all;
}

// Gives the bounds of all the meshes.
static drift_bounds write_instances(drift_drft_writer *writer)
{
    drift_buffer groups = drift_drft_begin(writer);
    drift_bounds all = drift_bounds_empty();
    uint32_t count = 0;
    drift_drft_put_u32(&groups, count);
    for (uint32_t i = 0; i < writer->view_count; ++i) {
        const drift_drft_view *view = &writer->views[i];
        if (view->part_count == 1 &&
            drift_drft_is_identity(&drift_drft_part_of(writer, view, 0)->transform, 0)) {
            all = drift_bounds_union(all, view->bounds);
            continue;
        }
        ++count;
        drift_drft_put_u32(&groups, i);
        drift_drft_put_u32(&groups, view->part_count);
        for (uint32_t nth = 0; nth < view->part_count; ++nth) {
            const drift_mat4 matrix = matrix_of(writer, view, nth);
            drift_buffer_append(&groups, &matrix, sizeof(matrix));
            all = include_corners(all, view->bounds, &matrix);
        }
    }
    if (count > 0) {
        memcpy(groups.bytes, &count, sizeof(count));
        drift_drft_add(writer, "INST", &groups);
    }
    drift_buffer_release(&groups);
    return drift_bounds_is_empty(all) ? (drift_bounds){0} : all;
}

static void write_head(drift_drft_writer *writer, drift_bounds bounds)
{
    const drift_drft *source = drift_model_drft(writer->model);
    const char *name = writer->writing.name;
    drift_buffer head = drift_drft_begin(writer);
    drift_drft_put_f32(&head, writer->source ? source->unit_scale : 1);
    drift_buffer_append(&head, &bounds, sizeof(bounds));
    drift_drft_put_text(&head, name || !source ? name : source->name);
    drift_drft_put_text(&head, drift_arena_print(&writer->arena, "drift %s", drift_version()));
    drift_drft_add(writer, "HEAD", &head);
}

static void encode_views(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const drift_drft_writer *writer = user;
    for (uint32_t i = begin; i < end; ++i) {
        drift_drft_encode_view(writer, &writer->views[i]);
    }
}

void drift_drft_write_views(drift_drft_writer *writer)
{
    drift_jobs_for(writer->writing.jobs, writer->view_count, 1, encode_views, writer);
    for (uint32_t i = 0; i < writer->view_count; ++i) {
        drift_drft_view *view = &writer->views[i];
        if (view->morphs.size > 0) {
            drift_drft_add(writer, "MORP", &view->morphs);
        }
        drift_drft_add(writer, "MSHQ", &view->mesh);
    }
    // A file must have some mesh, even if the model has only lines or animations.
    if (writer->view_count == 0) {
        drift_buffer empty = drift_drft_begin(writer);
        drift_drft_add(writer, "MESH", &empty)->zeros = 4 * DRIFT_DRFT_WORD;
    }
    write_head(writer, write_instances(writer));
}
