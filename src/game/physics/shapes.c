// Turns a collider into a shape. Each mesh, hull and compound is made once for each scale.
#include "game/physics/physics.h"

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

static const char *model_name(const maker *make, const drift_collider_part *part)
{
    return drift_text_read(make->game->entities, part->model);
}

static bool load_triangles(const maker *make, const drift_collider_part *part, drift_vec3 scale,
                           drift_geometry *triangles)
{
    const drift_model *model = drift_game_model(make->game, model_name(make, part), make->error);
    const drift_affine scaled = drift_affine_make((drift_dvec3){0}, drift_quat_identity(), scale);
    if (model) {
        *triangles = drift_model_triangles(model, make->allocator, &scaled);
    }
    return model;
}

// The turn and the scale go into the points, which is exact whatever they are.
static drift_hull *make_hull(const maker *make, const drift_collider_part *part)
{
    drift_geometry triangles = {0};
    if (part->form == DRIFT_FORM_MODEL &&
        !load_triangles(make, part, drift_vec3_splat(1), &triangles)) {
        return NULL;
    }
    uint32_t count = triangles.vertex_count;
    const drift_vec3 *given =
        part->form == DRIFT_FORM_MODEL
            ? triangles.positions
            : drift_list_read(make->game->entities, part->hull, sizeof(*given), &count);
    drift_vec3 *points = drift_allocate(make->allocator, count + 1, sizeof(*points));
    const drift_quat rotation = drift_quat_normalize(part->rotation);
    for (uint32_t i = 0; i < count; ++i) {
        points[i] = drift_vec3_multiply(drift_quat_rotate(rotation, given[i]), make->scale);
    }
    drift_hull *hull = drift_hull_create(make->allocator, points, count, make->error);
    drift_free(make->allocator, points);
    drift_geometry_release(&triangles);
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
    drift_compound *compound = NULL;
    if (made == count) {
        compound = drift_compound_create(make->allocator, parts, count, make->error);
    } else {
        drift_fail(make->error, make->error->code, "collider.compound[%u]: %s", made,
                   make->error->message);
    }
    for (uint32_t i = 0; i < made; ++i) {
        drift_shape_release(&parts[i].shape);
    }
    drift_free(make->allocator, parts);
    return compound;
}

static drift_collision_mesh *make_heightfield(const maker *make, const drift_heightfield *field)
{
    uint32_t count;
    const float *given =
        drift_list_read(make->game->entities, field->heights, sizeof(*given), &count);
    const uint32_t columns = field->columns;
    if (count % columns != 0) {
        drift_fail(make->error, DRIFT_ERROR_ARGUMENT,
                   "heightfield.heights has %u numbers, which do not make whole rows of %u", count,
                   columns);
        return NULL;
    }
    const drift_vec3 scale = make->scale;
    const uint32_t rows = count / columns;
    float *heights = drift_allocate(make->allocator, count + 1, sizeof(*heights));
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t column = scale.x < 0 ? columns - 1 - i % columns : i % columns;
        const uint32_t row = scale.z < 0 ? rows - 1 - i / columns : i / columns;
        heights[i] = given[row * columns + column] * scale.y;
    }
    const drift_heightfield_desc desc = {
        heights, columns, rows, {field->size.x * fabsf(scale.x), field->size.y * fabsf(scale.z)}};
    drift_collision_mesh *mesh =
        drift_collision_mesh_create_heightfield(make->allocator, &desc, make->error);
    drift_free(make->allocator, heights);
    return mesh;
}

static drift_shape model_shape(const maker *make, const drift_collider_part *part, bool solid)
{
    drift_geometry triangles;
    if (!load_triangles(make, part, make->scale, &triangles)) {
        return drift_shape_mesh(NULL);
    }
    drift_decomposition_desc desc = drift_decomposition_defaults();
    desc.allocator = make->allocator;
    desc.positions = triangles.positions;
    desc.indices = triangles.indices;
    desc.vertex_count = triangles.vertex_count;
    desc.index_count = triangles.index_count;
    const drift_shape shape =
        solid ? drift_shape_compound(drift_compound_decompose(&desc, make->error))
              : drift_shape_mesh(drift_collision_mesh_create(desc.allocator, desc.positions,
                                                             desc.vertex_count, desc.indices,
                                                             desc.index_count, make->error));
    drift_geometry_release(&triangles);
    if (!shape.mesh && !shape.compound) {
        drift_fail(make->error, make->error->code, "%s: %s", model_name(make, part),
                   make->error->message);
    }
    return shape;
}

// Keys go by content, since after a restore a handle may name something else.
static uint64_t hash_list(const maker *make, drift_list list, uint64_t seed)
{
    uint32_t size;
    const void *bytes = drift_list_read(make->game->entities, list, 1, &size);
    return drift_hash_bytes(bytes, size, seed);
}

static uint64_t hash_part(const maker *make, const drift_collider_part *part, uint64_t seed)
{
    return hash_list(make, part->hull,
                     drift_hash_mix(seed) ^ drift_hash_text(model_name(make, part)));
}

static uint64_t key_of(const maker *make, const drift_collider_component *collider,
                       const drift_collider_part *whole, bool solid)
{
    const drift_heightfield *field = &collider->heightfield;
    const float numbers[] = {
        make->scale.x,         make->scale.y,
        make->scale.z,         field->size.x,
        field->size.y,         (float)field->columns,
        (float)collider->form, (float)(solid && collider->form == DRIFT_FORM_MODEL)};
    uint64_t key = hash_part(make, whole, drift_hash_bytes(numbers, sizeof(numbers), 0));
    key = hash_list(make, collider->compound, hash_list(make, field->heights, key));
    uint32_t count;
    const drift_collider_part *parts =
        drift_list_read(make->game->entities, collider->compound, sizeof(*parts), &count);
    for (uint32_t i = 0; i < count; ++i) {
        key = hash_part(make, &parts[i], key);
    }
    return key;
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
        return model_shape(make, whole, solid);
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
        return true;
    }
    const bool solid = moves || collider->sensor;
    if (solid && collider->form == DRIFT_FORM_HEIGHTFIELD) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a heightfield cannot %s",
                          moves ? "move; remove this entity's body" : "be a sensor");
    }
    const uint64_t key = key_of(&make, collider, &whole, solid);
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
