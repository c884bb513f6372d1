// A crowd: the parts of one material become one skinned mesh, and all share one baked palette.
#include "content/geometry/vertices.h"
#include "drift/crowd.h"
#include "view/render/model.h"

enum {
    MOST_JOINTS = 1 << JOINT_BITS
};

// What an entry of the palette follows.
typedef struct baked_joint {
    uint32_t node;
    drift_joint_matrix within;
} baked_joint;

typedef struct merged_part {
    drift_geometry geometry;
    drift_material material;
} merged_part;

typedef struct baking {
    drift_renderer *renderer;
    const drift_crowd_desc *desc;
    uint32_t *first_joints; // of each skin, plus one; 0 until it is needed
    DRIFT_ARRAY(baked_joint) joints;
    DRIFT_ARRAY(merged_part) parts;
    drift_crowd crowd;
} baking;

drift_crowd_member drift_crowd_member_defaults(void)
{
    return (drift_crowd_member){drift_affine_identity(), {1, 1, 1, 1}, 0, 1};
}

drift_crowd_desc drift_crowd_defaults(void)
{
    return (drift_crowd_desc){.variant = DRIFT_NONE, .seconds = 1, .draw = drift_draw_defaults()};
}

static bool check(const drift_crowd_desc *desc, const drift_model_entry *look, drift_error *error)
{
    if (!desc->model || !look || look->parts.count != desc->model->part_count) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a crowd needs a model, and a look that was made of it");
    }
    if (!desc->frames || desc->frame_count < 2 || desc->frame_count > DRIFT_MOST_CROWD_FRAMES ||
        !(desc->seconds > 0)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a crowd has %u frames over %g s, but needs from 2 to %d over some time",
                          desc->frame_count, desc->seconds, DRIFT_MOST_CROWD_FRAMES);
    }
    if (desc->member_count > DRIFT_MOST_CROWD_MEMBERS || (desc->member_count && !desc->members)) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "a crowd has %u members, which must be given, and at most %d",
                          desc->member_count, DRIFT_MOST_CROWD_MEMBERS);
    }
    for (uint32_t i = 0; i < desc->member_count; ++i) {
        if (!isfinite(desc->members[i].phase + desc->members[i].rate / desc->seconds)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "member %u of a crowd has a phase or a rate that is not finite", i);
        }
    }
    return true;
}

static bool ever_shows(const drift_crowd_desc *desc, uint32_t node)
{
    bool shows = false;
    for (size_t frame = 0; frame < desc->frame_count && !shows; ++frame) {
        shows = !drift_joint_matrix_is_point(&desc->frames[frame * desc->model->node_count + node]);
    }
    return shows;
}

static uint32_t first_joint_of_skin(baking *work, uint32_t index)
{
    const drift_model_skin *skin = &work->desc->model->skins[index];
    if (!work->first_joints[index]) {
        work->first_joints[index] = work->joints.count + 1;
        for (uint32_t i = 0; i < skin->joint_count; ++i) {
            DRIFT_ARRAY_PUSH(work->renderer->allocator, &work->joints,
                             (baked_joint){skin->joints[i], skin->inverse_binds[i]});
        }
    }
    return work->first_joints[index] - 1;
}

static bool is_mirrored(const baking *work, const baked_joint *joint)
{
    const drift_joint_matrix start =
        drift_joint_matrix_multiply(&work->desc->frames[joint->node], &joint->within);
    return drift_mat3_determinant(drift_joint_matrix_basis(&start)) < 0;
}

// A part with no skin gets a joint of its own.
static drift_geometry bound_to_palette(baking *work, const drift_model_part *part)
{
    const drift_model *model = work->desc->model;
    const drift_model_node *node = &model->nodes[part->node];
    const drift_geometry *own = &model->primitives[part->primitive].geometry;
    const bool skinned = node->skin != DRIFT_NONE && own->influences;
    drift_geometry bound = drift_geometry_copy(skinned ? own : model->geometries[part->geometry],
                                               work->renderer->allocator);
    const uint32_t first = skinned ? first_joint_of_skin(work, node->skin) : work->joints.count;
    if (!skinned) {
        const drift_joint_matrix within =
            part->instance == DRIFT_NONE
                ? drift_joint_matrix_identity()
                : drift_joint_matrix_from_affine(&node->instances[part->instance]);
        DRIFT_ARRAY_PUSH(bound.allocator, &work->joints, (baked_joint){part->node, within});
        drift_free(bound.allocator, bound.influences);
        bound.influences =
            drift_allocate(bound.allocator, bound.vertex_count, sizeof(drift_influences));
    }
    for (uint32_t vertex = 0; vertex < bound.vertex_count; ++vertex) {
        for (uint32_t i = 0; i < DRIFT_MOST_INFLUENCES; ++i) {
            bound.influences[vertex].joints[i] += (uint16_t)first;
        }
    }
    if (bound.topology == DRIFT_TRIANGLES && first < work->joints.count &&
        is_mirrored(work, &work->joints.items[first])) {
        drift_reverse_winding(bound.indices, bound.index_count);
    }
    return bound;
}

static void merge_part(baking *work, const drift_model_part *part, drift_material material)
{
    drift_geometry bound = bound_to_palette(work, part);
    merged_part *merged = work->parts.items;
    for (uint32_t i = 0; i < work->parts.count; ++i) {
        if (merged[i].material.slot == material.slot &&
            merged[i].material.generation == material.generation &&
            merged[i].geometry.topology == bound.topology) {
            drift_geometry_append(&merged[i].geometry, &bound, NULL, (drift_vec4){1, 1, 1, 1});
            drift_geometry_release(&bound);
            return;
        }
    }
    DRIFT_ARRAY_PUSH(work->renderer->allocator, &work->parts, (merged_part){bound, material});
}

static bool make_meshes(baking *work, const drift_model_entry *look, drift_error *error)
{
    const drift_crowd_desc *desc = work->desc;
    for (uint32_t i = 0; i < desc->model->part_count && work->joints.count <= MOST_JOINTS; ++i) {
        if (ever_shows(desc, desc->model->parts[i].node)) {
            merge_part(work, &desc->model->parts[i],
                       drift_placed_part(look, &look->parts.items[i], desc->variant, &desc->draw)
                           .material);
        }
    }
    bool made =
        work->joints.count <= MOST_JOINTS ||
        drift_fail(error, DRIFT_ERROR_LIMIT,
                   "a crowd's model may have %d joints and rigid parts in all", MOST_JOINTS);
    for (uint32_t i = 0; made && i < work->parts.count; ++i) {
        const drift_mesh mesh =
            drift_mesh_create(work->renderer, &work->parts.items[i].geometry, error);
        DRIFT_ARRAY_PUSH(work->renderer->allocator, &work->crowd.meshes, mesh);
        made = mesh.generation;
    }
    return made;
}

// False if it is not finite.
static bool bake_frame(baking *work, const drift_joint_matrix *nodes, drift_joint_matrix *palette)
{
    drift_crowd *crowd = &work->crowd;
    for (uint32_t i = 0; i < work->joints.count; ++i) {
        const baked_joint *joint = &work->joints.items[i];
        palette[i] = drift_joint_matrix_multiply(&nodes[joint->node], &joint->within);
    }
    for (uint32_t i = 0; i < crowd->meshes.count; ++i) {
        const drift_mesh_entry *mesh =
            drift_pool_at(&work->renderer->meshes, crowd->meshes.items[i].slot);
        const drift_bounds own = drift_skinned_bounds(&mesh->rig, palette, (drift_bounds){0});
        if (drift_bounds_is_empty(own)) {
            return false;
        }
        crowd->bounds = drift_bounds_union(crowd->bounds, own);
    }
    return true;
}

static bool bake_clip(baking *work, drift_error *error)
{
    const drift_crowd_desc *desc = work->desc;
    const uint32_t frame_texels = work->joints.count * JOINT_TEXELS;
    drift_ivec4 *header = drift_members_fit(work->renderer, &work->crowd.clip,
                                            1 + (uint64_t)frame_texels * desc->frame_count,
                                            "frames and joints", error);
    if (!header) {
        return false;
    }
    *header = (drift_ivec4){(int32_t)frame_texels, (int32_t)desc->frame_count - 1, 0, 0};
    drift_joint_matrix *palettes = (drift_joint_matrix *)(header + 1);
    for (size_t frame = 0; frame < desc->frame_count; ++frame) {
        if (!bake_frame(work, &desc->frames[frame * desc->model->node_count],
                        &palettes[frame * work->joints.count])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "frame %zu of a crowd is not finite",
                              frame);
        }
    }
    return true;
}

static drift_draw member_draw(const drift_crowd_desc *desc, uint32_t index)
{
    const drift_crowd_member *member = &desc->members[index];
    drift_draw draw = desc->draw;
    draw.transform = drift_affine_multiply(&member->transform, &desc->draw.transform);
    draw.tint = (drift_vec4){draw.tint.x * member->tint.x, draw.tint.y * member->tint.y,
                             draw.tint.z * member->tint.z, draw.tint.w * member->tint.w};
    draw.id = index;
    return draw;
}

static drift_draw_list list_members(baking *work, drift_error *error)
{
    const drift_allocator *allocator = work->renderer->allocator;
    const drift_crowd_desc *desc = work->desc;
    const uint64_t count = (uint64_t)desc->member_count * work->parts.count;
    if (count > DRIFT_MOST_CROWD_MEMBERS) {
        drift_fail(error, DRIFT_ERROR_LIMIT,
                   "a crowd has %u members of %u materials, but the limit is %d in all",
                   desc->member_count, work->parts.count, DRIFT_MOST_CROWD_MEMBERS);
        return (drift_draw_list){0};
    }
    drift_draw *draws = drift_allocate(allocator, (size_t)count + 1, sizeof(*draws));
    work->crowd.clocks = drift_allocate(allocator, desc->member_count + 1, sizeof(drift_vec2));
    drift_draw *next = draws;
    for (uint32_t i = 0; i < desc->member_count; ++i) {
        work->crowd.clocks[i] =
            (drift_vec2){desc->members[i].phase, desc->members[i].rate / desc->seconds};
        for (uint32_t part = 0; part < work->parts.count; ++part, ++next) {
            *next = member_draw(desc, i);
            next->mesh = work->crowd.meshes.items[part];
            next->material = work->parts.items[part].material;
        }
    }
    const drift_draw_list list =
        drift_crowd_list_create(work->renderer, draws, (uint32_t)count, &work->crowd, error);
    drift_free(allocator, draws);
    return list;
}

drift_draw_list drift_crowd_create(drift_renderer *renderer, const drift_crowd_desc *desc,
                                   drift_error *error)
{
    const drift_model_entry *look =
        drift_pool_find(&renderer->models, desc->look.slot, desc->look.generation);
    drift_draw_list list = {0};
    if (!check(desc, look, error)) {
        return list;
    }
    baking work = {
        renderer, desc,
        drift_allocate(renderer->allocator, desc->model->skin_count + 1, sizeof(uint32_t)),
        .crowd.bounds = drift_bounds_empty()};
    if (make_meshes(&work, look, error) && bake_clip(&work, error)) {
        list = list_members(&work, error);
    }
    if (!list.generation) {
        drift_crowd_release(renderer, &work.crowd);
    }
    for (uint32_t i = 0; i < work.parts.count; ++i) {
        drift_geometry_release(&work.parts.items[i].geometry);
    }
    DRIFT_ARRAY_FREE(renderer->allocator, &work.parts);
    DRIFT_ARRAY_FREE(renderer->allocator, &work.joints);
    drift_free(renderer->allocator, work.first_joints);
    return list;
}
