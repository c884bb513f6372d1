// From a `garment` to its tailoring.
#include "content/geometry/vertices.h"
#include "game/animation/animation.h"

#define SHOULDER_STEEPNESS 14
#define BACKSTOP_WITHOUT_LIMBS 0.02f // or nothing would keep a model's own cape out of its back
enum {
    MOST_ALONG_A_SIDE = 180
};

typedef struct cutter {
    drift_actor wearer;
    drift_garment_component given;
    const drift_allocator *allocator;
    float metres;
} cutter;

static void add_part(const cutter *work, const drift_model *model, const drift_model_part *part,
                     drift_geometry *whole)
{
    const drift_model_node *node = &model->nodes[part->node];
    const drift_influences *bound = model->primitives[part->primitive].geometry.influences;
    drift_geometry rest = *model->geometries[part->geometry];
    rest.influences = drift_allocate(work->allocator, rest.vertex_count + 1, sizeof(*bound));
    for (uint32_t vertex = 0; vertex < rest.vertex_count; ++vertex) {
        drift_influences *own = &rest.influences[vertex];
        *own = (drift_influences){{(uint16_t)part->node}, {1}};
        for (uint32_t i = 0; bound && node->skin != DRIFT_NONE && i < DRIFT_MOST_INFLUENCES; ++i) {
            own->joints[i] = (uint16_t)model->skins[node->skin].joints[bound[vertex].joints[i]];
            own->weights[i] = bound[vertex].weights[i];
        }
    }
    const drift_affine scale =
        drift_affine_make((drift_dvec3){0}, drift_quat_identity(), drift_vec3_splat(work->metres));
    const drift_affine placed = drift_affine_multiply(&scale, &part->transform);
    drift_geometry_append(whole, &rest, &placed, (drift_vec4){1, 1, 1, 1});
    drift_free(work->allocator, rest.influences);
}

// Returns its first part, or DRIFT_NONE.
static uint32_t cut_node(cutter *work, const char *field, drift_text name, drift_geometry *whole)
{
    drift_actor *wearer = &work->wearer;
    const drift_model *model = wearer->game->models.items[wearer->shown.model].model;
    const uint32_t node = drift_actor_joint(wearer, field, drift_actor_text(wearer, name));
    uint32_t first = DRIFT_NONE;
    for (uint32_t i = 0; i < model->part_count; ++i) {
        const drift_model_part *part = &model->parts[i];
        if (part->node == node && model->geometries[part->geometry]->topology == DRIFT_TRIANGLES) {
            add_part(work, model, part, whole);
            first = drift_min_u32(first, i);
        }
    }
    if (first == DRIFT_NONE) {
        drift_error cause;
        drift_fail(&cause, DRIFT_ERROR_ARGUMENT, "\"%s\" has no triangles",
                   drift_actor_text(wearer, name));
        drift_actor_fault(wearer, field, &cause);
    }
    return first;
}

static drift_vec3 place_at_rest(const cutter *work, uint32_t joint, drift_vec3 offset)
{
    return joint == DRIFT_NONE
               ? offset
               : drift_vec3_add_scaled(
                     offset,
                     drift_joint_matrix_origin(&work->wearer.skeleton->rest_matrices[joint]),
                     work->metres);
}

static drift_vec3 point_of_drape(const drift_drape *drape, drift_vec2 uv)
{
    // The two edges of a skirt must be in the very same place, to be sewn.
    const float across = drape->arc == 360 && uv.x == 1 ? 0 : uv.x;
    const double angle = drift_radians(drape->arc) * (across - 0.5f);
    const float over = 1 - (float)drift_exp(-SHOULDER_STEEPNESS * uv.y);
    const float width = drift_lerp(uv.y, over, drape->shoulders);
    // It goes out over the shoulders before it goes down.
    const float drop = drape->length * (uv.y - drape->shoulders * over / SHOULDER_STEEPNESS);
    return drift_vec3_make(
        (float)-drift_sin(angle) * drift_lerp(drape->top.x, drape->hem.x, width), -drop,
        (float)-drift_cos(angle) * drift_lerp(drape->top.y, drape->hem.y, width));
}

static uint32_t count_along(float length, float spacing)
{
    return (uint32_t)drift_clamp(length / spacing + 1, 4, (float)MOST_ALONG_A_SIDE);
}

static void cut_drape(cutter *work, drift_geometry *mesh)
{
    const drift_drape *drape = &work->given.drape;
    const uint32_t joint = drift_actor_joint(&work->wearer, "garment.drape.joint",
                                             drift_actor_text(&work->wearer, drape->joint));
    const float radius = (drape->top.x + drape->top.y + drape->hem.x + drape->hem.y) / 4;
    const uint32_t columns = count_along(drift_radians(drape->arc) * radius, drape->spacing);
    const uint32_t rows = count_along(drape->length, drape->spacing);
    float *level = drift_allocate(work->allocator, (size_t)columns * rows, sizeof(float));
    *mesh =
        drift_geometry_heightfield(work->allocator, level, columns, rows, (drift_vec2){1, 1}, NULL);
    drift_free(work->allocator, level);
    mesh->influences =
        drift_allocate(work->allocator, mesh->vertex_count, sizeof(drift_influences));
    for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
        const drift_vec2 uv = mesh->uvs[0][i];
        mesh->positions[i] =
            drift_vec3_add(place_at_rest(work, joint, drape->offset), point_of_drape(drape, uv));
        mesh->influences[i] = (drift_influences){{(uint16_t)joint}, {1}};
    }
    drift_geometry_make_smooth_normals(mesh);
    drift_geometry_make_tangents(mesh, 0);
}

static uint32_t find_colliders(cutter *work, drift_garment_collider *colliders)
{
    drift_actor *wearer = &work->wearer;
    uint32_t count;
    const drift_garment_limb *limbs =
        drift_list_read(wearer->game->entities, work->given.limbs, sizeof(*limbs), &count);
    count = drift_min_u32(count, DRIFT_MOST_GARMENT_COLLIDERS);
    for (uint32_t i = 0; i < count; ++i) {
        const drift_garment_limb *limb = &limbs[i];
        const uint32_t joint =
            drift_actor_joint(wearer, "garment.limbs", drift_actor_text(wearer, limb->joint));
        const uint32_t end = limb->end_joint.id
                                 ? drift_actor_joint(wearer, "garment.limbs",
                                                     drift_actor_text(wearer, limb->end_joint))
                                 : joint;
        colliders[i] =
            (drift_garment_collider){joint,
                                     end,
                                     place_at_rest(work, joint, limb->offset),
                                     place_at_rest(work, end, limb->end_offset),
                                     limb->radius,
                                     limb->end_radius > 0 ? limb->end_radius : limb->radius};
    }
    return count;
}

static bool open_cutter(cutter *work, drift_game *game, drift_entity entity, drift_error *error)
{
    const drift_entity parent = drift_entity_parent(game->entities, entity);
    drift_entity_get(game->entities, entity, &drift_garment_component_schema, &work->given);
    if (!drift_is_figure(game, parent)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a garment needs a `parent` that has an `animator` or a `posture`");
    }
    if (!work->given.node.id == !work->given.drape.joint.id) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a garment needs either a `node` or a `drape.joint`");
    }
    if (!drift_schema_check(&drift_garment_component_schema, &work->given, error) ||
        !drift_actor_open(&work->wearer, game, parent, 1, error)) {
        return false;
    }
    work->allocator = game->desc.allocator;
    work->metres = drift_max(drift_vec3_length(work->wearer.shown.transform.basis.y), FLT_EPSILON);
    return work->wearer.skeleton->joint_count <= UINT16_MAX ||
           drift_fail(error, DRIFT_ERROR_LIMIT, "a garment's wearer has at most %d nodes",
                      UINT16_MAX);
}

bool drift_cut_garment(drift_game *game, drift_entity entity, drift_garment_pattern *pattern,
                       drift_error *error)
{
    const drift_geometry empty = {.allocator = game->desc.allocator};
    *pattern = (drift_garment_pattern){empty, empty, .part = DRIFT_NONE};
    cutter work = {0};
    if (!open_cutter(&work, game, entity, error)) {
        return false;
    }
    pattern->metres = work.metres;
    if (work.given.node.id) {
        pattern->part = cut_node(&work, "garment.node", work.given.node, &pattern->mesh);
    } else {
        cut_drape(&work, &pattern->mesh);
    }
    if (work.given.sheet.id) {
        cut_node(&work, "garment.sheet", work.given.sheet, &pattern->sheet);
    }
    if (work.given.node.id && !work.given.limbs.id && work.given.tailoring.backstop < 0) {
        work.given.tailoring.backstop = BACKSTOP_WITHOUT_LIMBS;
    }
    drift_garment_collider colliders[DRIFT_MOST_GARMENT_COLLIDERS];
    const drift_tailoring_desc desc = {work.allocator,
                                       &pattern->mesh,
                                       work.given.sheet.id ? &pattern->sheet : NULL,
                                       colliders,
                                       find_colliders(&work, colliders),
                                       work.given.tailoring,
                                       work.given.fabric};
    return !work.wearer.refused && drift_tailor(&pattern->tailoring, &desc, error);
}

void drift_garment_pattern_release(drift_garment_pattern *pattern)
{
    drift_geometry_release(&pattern->mesh);
    drift_geometry_release(&pattern->sheet);
    drift_tailoring_release(&pattern->tailoring);
}
