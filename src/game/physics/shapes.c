// Turns a collider into a shape. Each mesh, hull and compound is made once for each scale.
#include "game/figure.h"
#include "game/physics/physics.h"
#include "sim/physics/fields.h"

typedef struct maker {
    drift_game *game;
    const drift_allocator *allocator;
    drift_vec3 scale;
    drift_error *error;
} maker;

static drift_shape primitive_shape(const drift_collider_part *part, drift_vec3 scale)
{
    scale = drift_vec3_abs(scale);
    const float across = drift_max(scale.x, scale.z);
    switch (part->form) {
    case DRIFT_FORM_SPHERE:
        return drift_shape_sphere(part->sphere * drift_max(across, scale.y));
    case DRIFT_FORM_CAPSULE:
        return drift_shape_capsule(part->capsule.radius * across, part->capsule.height * scale.y);
    case DRIFT_FORM_CYLINDER:
        return drift_shape_cylinder(part->cylinder.radius * across,
                                    part->cylinder.height * scale.y);
    default:
        return drift_shape_box(drift_vec3_multiply(part->box, scale));
    }
}

// The turn and the scale go into the points, which is exact whatever they are.
static drift_hull *make_hull(const maker *make, const drift_collider_part *part)
{
    drift_geometry points;
    if (!drift_part_points(make->game, part, &points, make->error)) {
        return NULL;
    }
    const drift_quat rotation = drift_quat_normalize(part->rotation);
    for (uint32_t i = 0; i < points.vertex_count; ++i) {
        points.positions[i] =
            drift_vec3_multiply(drift_quat_rotate(rotation, points.positions[i]), make->scale);
    }
    drift_hull *hull =
        drift_hull_create(make->allocator, points.positions, points.vertex_count, make->error);
    drift_geometry_release(&points);
    return hull;
}

static bool make_part(const maker *make, const drift_collider_part *part, drift_compound_part *made)
{
    if (!drift_schema_check(&drift_collider_part_schema, part, make->error)) {
        return false;
    }
    const drift_vec3 scale = make->scale;
    made->position = drift_vec3_multiply(part->position, scale);
    if (part->form == DRIFT_FORM_HULL || part->form == DRIFT_FORM_MODEL) {
        made->shape = drift_shape_hull(make_hull(make, part));
        return made->shape.hull;
    }
    const drift_quat turn = drift_quat_normalize(part->rotation);
    const drift_mat3 axes = drift_mat3_from_quat(turn);
    const drift_vec3 stretch = {drift_vec3_length(drift_vec3_multiply(axes.x, scale)),
                                drift_vec3_length(drift_vec3_multiply(axes.y, scale)),
                                drift_vec3_length(drift_vec3_multiply(axes.z, scale))};
    made->shape = primitive_shape(part, stretch);
    // A negative scale mirrors the turn.
    made->rotation = drift_quat_make(scale.y * scale.z < 0 ? -turn.x : turn.x,
                                     scale.z * scale.x < 0 ? -turn.y : turn.y,
                                     scale.x * scale.y < 0 ? -turn.z : turn.z, turn.w);
    return true;
}

// Frees the parts. NULL unless all that were wanted have been made.
static drift_compound *join_parts(const maker *make, drift_compound_part *parts, uint32_t made,
                                  uint32_t wanted)
{
    drift_compound *compound =
        made == wanted ? drift_compound_create(make->allocator, parts, made, make->error) : NULL;
    for (uint32_t i = 0; i < made; ++i) {
        drift_shape_release(&parts[i].shape);
    }
    drift_free(make->allocator, parts);
    return compound;
}

static drift_compound *make_compound(const maker *make, drift_list list)
{
    uint32_t count;
    const drift_collider_part *given =
        drift_list_read(make->game->entities, list, sizeof(*given), &count);
    drift_compound_part *parts = drift_allocate(make->allocator, count + 1, sizeof(*parts));
    uint32_t made = 0;
    while (made < count && make_part(make, &given[made], &parts[made])) {
        made++;
    }
    if (made < count) {
        drift_fail(make->error, make->error->code, "collider.compound[%u]: %s", made,
                   make->error->message);
    }
    return join_parts(make, parts, made, count);
}

static drift_collision_mesh *make_heightfield(const maker *make, const drift_heightfield *field)
{
    const drift_vec3 scale = make->scale;
    uint32_t rows;
    float *heights = drift_scaled_heights(make->game, field, scale, &rows, make->error);
    if (!heights) {
        return NULL;
    }
    const drift_heightfield_desc desc = {
        heights,
        field->columns,
        rows,
        {field->size.x * fabsf(scale.x), field->size.y * fabsf(scale.z)}};
    drift_collision_mesh *mesh =
        drift_collision_mesh_create_heightfield(make->allocator, &desc, make->error);
    drift_free(make->allocator, heights);
    return mesh;
}

static drift_shape baked_hulls(const maker *make, const drift_model *model)
{
    drift_compound_part *parts = drift_allocate(make->allocator, model->hull_count, sizeof(*parts));
    uint32_t made = 0;
    for (bool sound = true; sound && made < model->hull_count; made += sound) {
        const drift_model_hull *hull = &model->hulls[made];
        drift_vec3 *points = drift_allocate(make->allocator, hull->point_count, sizeof(*points));
        for (uint32_t i = 0; i < hull->point_count; ++i) {
            points[i] = drift_vec3_multiply(hull->points[i], make->scale);
        }
        parts[made].rotation = drift_quat_identity();
        parts[made].shape = drift_shape_hull(
            drift_hull_create(make->allocator, points, hull->point_count, make->error));
        sound = parts[made].shape.hull;
        drift_free(make->allocator, points);
    }
    return drift_shape_compound(join_parts(make, parts, made, model->hull_count));
}

static drift_shape shape_of_triangles(const maker *make, const drift_model *model,
                                      drift_decomposition cutting, bool solid)
{
    const drift_affine scaled =
        drift_affine_make((drift_dvec3){0}, drift_quat_identity(), make->scale);
    drift_geometry triangles = drift_model_triangles(model, make->allocator, &scaled);
    const drift_decomposition_desc desc = {.allocator = make->allocator,
                                           .positions = triangles.positions,
                                           .indices = triangles.indices,
                                           .vertex_count = triangles.vertex_count,
                                           .index_count = triangles.index_count,
                                           .resolution = cutting.resolution,
                                           .max_hulls = model->hulls_wanted ? model->hulls_wanted
                                                                            : cutting.max_hulls,
                                           .tolerance = cutting.tolerance};
    const drift_shape shape =
        solid || model->hulls_wanted
            ? drift_shape_compound(drift_compound_decompose(&desc, make->error))
            : drift_shape_mesh(drift_collision_mesh_create(desc.allocator, desc.positions,
                                                           desc.vertex_count, desc.indices,
                                                           desc.index_count, make->error));
    drift_geometry_release(&triangles);
    return shape;
}

static drift_shape model_shape(const maker *make, const drift_collider_component *collider,
                               bool solid)
{
    const char *name = drift_text_read(make->game->entities, collider->model);
    const uint32_t index = drift_models_find(make->game, name, make->error);
    if (index == DRIFT_NONE) {
        return drift_shape_mesh(NULL);
    }
    const drift_model *model = make->game->models.items[index].model;
    const drift_shape shape = model->hull_count > 0
                                  ? baked_hulls(make, model)
                                  : shape_of_triangles(make, model, collider->decomposition, solid);
    if (!shape.mesh && !shape.compound) {
        drift_fail(make->error, make->error->code, "%s: %s", name, make->error->message);
    }
    return shape;
}

static uint64_t key_of(const maker *make, const drift_collider_component *collider, bool solid)
{
    const drift_decomposition *cutting = &collider->decomposition;
    const bool cut = solid && collider->form == DRIFT_FORM_MODEL;
    const uint64_t seed = cut ? drift_hash_bytes(cutting, sizeof(*cutting), 0) : 0;
    return drift_figure_hash(make->game, &DRIFT_FIGURE_OF(collider),
                             drift_hash_bytes(&make->scale, sizeof(make->scale), seed));
}

static drift_shape make_shared(const maker *make, const drift_collider_component *collider,
                               const drift_collider_part *whole, bool solid)
{
    switch (collider->form) {
    case DRIFT_FORM_HULL:
        return drift_shape_hull(make_hull(make, whole));
    case DRIFT_FORM_COMPOUND:
        return drift_shape_compound(make_compound(make, collider->compound));
    case DRIFT_FORM_HEIGHTFIELD:
        return drift_shape_mesh(make_heightfield(make, &collider->heightfield));
    default:
        return model_shape(make, collider, solid);
    }
}

bool drift_collider_shape(drift_game_physics *physics, const drift_collider_component *collider,
                          drift_vec3 scale, bool moves, drift_shape *shape, drift_error *error)
{
    const maker make = {physics->game, physics->game->desc.allocator, scale, error};
    const drift_collider_part whole = {.form = collider->form,
                                       .box = collider->box,
                                       .sphere = collider->sphere,
                                       .capsule = collider->capsule,
                                       .cylinder = collider->cylinder,
                                       .model = collider->model,
                                       .hull = collider->hull};
    if (collider->form < DRIFT_FORM_HULL && collider->form != DRIFT_FORM_MODEL) {
        *shape = primitive_shape(&whole, scale);
        return collider->form != DRIFT_FORM_CAPSULE ||
               drift_shape_check(shape, "collider.capsule", error);
    }
    const bool solid = moves || collider->sensor;
    if (solid && collider->form == DRIFT_FORM_HEIGHTFIELD) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a heightfield cannot %s",
                          moves ? "move; remove this entity's body" : "be a sensor");
    }
    const uint64_t key = key_of(&make, collider, solid);
    uint32_t index;
    if (drift_map_find(&physics->shapes_by_key, key, &index)) {
        *shape = physics->shapes.items[index];
        return true;
    }
    *shape = make_shared(&make, collider, &whole, solid);
    if (!shape->mesh && !shape->hull && !shape->compound) {
        return false;
    }
    drift_map_set(&physics->shapes_by_key, key, physics->shapes.count);
    DRIFT_ARRAY_PUSH(make.allocator, &physics->shapes, *shape);
    return true;
}
