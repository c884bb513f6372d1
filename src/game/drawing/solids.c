// The geometry of each mesh that is a hull, a compound or a heightfield, made once for its content.
#include "game/drawing/drawing.h"

drift_geometry drift_primitive_geometry(const drift_allocator *allocator,
                                        const drift_collider_part *part)
{
    enum {
        ROUND_SEGMENTS = 48
    };
    switch (part->form) {
    case DRIFT_FORM_SPHERE:
        return drift_geometry_sphere(allocator, part->sphere, ROUND_SEGMENTS);
    case DRIFT_FORM_CAPSULE:
        return drift_geometry_capsule(allocator, part->capsule.radius, part->capsule.height,
                                      ROUND_SEGMENTS);
    case DRIFT_FORM_CYLINDER:
        return drift_geometry_cylinder(allocator, part->cylinder.radius, part->cylinder.height,
                                       ROUND_SEGMENTS);
    default:
        return drift_geometry_box(allocator, part->box);
    }
}

// This and the next two give an empty geometry on a refusal.
static drift_geometry part_geometry(drift_game *game, const drift_collider_part *part,
                                    drift_error *error)
{
    const drift_allocator *allocator = game->desc.allocator;
    if (part->form != DRIFT_FORM_HULL && part->form != DRIFT_FORM_MODEL) {
        return drift_primitive_geometry(allocator, part);
    }
    drift_geometry points;
    if (!drift_part_points(game, part, &points, error)) {
        return points;
    }
    const drift_geometry hull =
        drift_geometry_hull(allocator, points.positions, points.vertex_count, error);
    drift_geometry_release(&points);
    return hull;
}

static drift_geometry compound_geometry(drift_game *game, drift_list list, drift_error *error)
{
    uint32_t count;
    const drift_collider_part *parts =
        drift_list_read(game->entities, list, sizeof(*parts), &count);
    drift_geometry whole = {.allocator = game->desc.allocator};
    if (count == 0) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "mesh.compound has no parts");
    }
    for (uint32_t i = 0; i < count; ++i) {
        drift_geometry part = drift_schema_check(&drift_collider_part_schema, &parts[i], error)
                                  ? part_geometry(game, &parts[i], error)
                                  : (drift_geometry){0};
        if (part.index_count == 0) {
            drift_fail(error, error->code, "mesh.compound[%u]: %s", i, error->message);
            drift_geometry_release(&whole);
            return part;
        }
        const drift_affine placed =
            drift_affine_make(drift_dvec3_from(parts[i].position),
                              drift_quat_normalize(parts[i].rotation), drift_vec3_splat(1));
        drift_geometry_append(&whole, &part, &placed, (drift_vec4){1, 1, 1, 1});
        drift_geometry_release(&part);
    }
    return whole;
}

static drift_geometry heightfield_geometry(drift_game *game, const drift_solid_desc *desc,
                                           drift_error *error)
{
    const drift_heightfield *field = &desc->figure.heightfield;
    uint32_t rows;
    float *heights = drift_scaled_heights(game, field, desc->mirror, &rows, error);
    if (!heights) {
        return (drift_geometry){0};
    }
    const drift_geometry geometry = drift_geometry_heightfield(
        game->desc.allocator, heights, field->columns, rows, field->size, error);
    drift_free(game->desc.allocator, heights);
    return geometry;
}

static drift_solid make_solid(drift_game *game, const drift_solid_desc *desc)
{
    const drift_figure *figure = &desc->figure;
    drift_error error;
    drift_solid solid = {0};
    if (figure->form == DRIFT_FORM_HEIGHTFIELD) {
        solid.geometry = heightfield_geometry(game, desc, &error);
    } else if (figure->form == DRIFT_FORM_COMPOUND) {
        solid.geometry = compound_geometry(game, figure->compound, &error);
    } else {
        const drift_collider_part hull = {.form = DRIFT_FORM_HULL, .hull = figure->hull};
        solid.geometry = part_geometry(game, &hull, &error);
    }
    if (desc->simplified && solid.geometry.index_count > 0) {
        drift_geometry whole = solid.geometry;
        solid.geometry = drift_geometry_simplify(game->desc.allocator, &whole, &desc->simplifying);
        drift_geometry_release(&whole);
    }
    solid.bounds = drift_geometry_bounds(&solid.geometry);
    if (solid.geometry.index_count == 0) {
        solid.failure = DRIFT_ARENA_NEW(&game->arena, drift_error, 1);
        *solid.failure = error;
    }
    return solid;
}

uint32_t drift_solids_find(drift_game *game, drift_game_drawer *drawer,
                           const drift_solid_desc *desc)
{
    if (drawer->texts_era != drift_texts_era(game->entities)) {
        drawer->texts_era = drift_texts_era(game->entities);
        drift_solids_forget_handles(drawer);
    }
    const uint64_t handles = drift_hash_bytes(desc, sizeof(*desc), 0);
    uint32_t index = drawer->solids.count;
    if (drift_map_find(&drawer->solids_by_handles, handles, &index)) {
        return index;
    }
    const uint64_t content =
        drift_figure_hash(game, &desc->figure,
                          drift_hash_bytes(&desc->mirror, sizeof(*desc) - sizeof(desc->figure), 0));
    if (!drift_map_find(&drawer->solids_by_content, content, &index)) {
        const drift_solid solid = make_solid(game, desc);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->solids, solid);
        drift_map_set(&drawer->solids_by_content, content, index);
    }
    drift_map_set(&drawer->solids_by_handles, handles, index);
    return index;
}

const drift_geometry *drift_solid_geometry(drift_game *game, drift_game_drawer *drawer,
                                           const drift_solid_desc *desc)
{
    const uint32_t index = drift_solids_find(game, drawer, desc);
    drift_solid *solid = &drawer->solids.items[index];
    if (solid->mesh.generation && solid->geometry.index_count == 0) {
        solid->geometry = make_solid(game, desc).geometry;
    }
    return &solid->geometry;
}

void drift_solids_forget_handles(drift_game_drawer *drawer)
{
    drift_map_clear(&drawer->solids_by_handles);
}

drift_mesh drift_solid_mesh(drift_game_drawer *drawer, uint32_t index, drift_error *error)
{
    drift_solid *solid = &drawer->solids.items[index];
    if (!solid->mesh.generation) {
        solid->mesh = drift_mesh_create(drawer->renderer, &solid->geometry, error);
        if (solid->mesh.generation) {
            drift_geometry_release(&solid->geometry);
        }
    }
    return solid->mesh;
}

void drift_solids_release(drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->solids.count; ++i) {
        drift_geometry_release(&drawer->solids.items[i].geometry);
        if (drawer->renderer) {
            drift_mesh_destroy(drawer->renderer, drawer->solids.items[i].mesh);
        }
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->solids);
    drift_map_release(&drawer->solids_by_handles);
    drift_map_release(&drawer->solids_by_content);
}
