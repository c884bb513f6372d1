// Many copies of an entity's mesh, as one list. It is recorded about the origin of the ground or of
// the rectangle, so that either can move without its being made again.
#include "drift/random.h"
#include "game/drawing/drawing.h"

static bool check_count(const drift_game *game, const drift_shown_mesh *shown, uint32_t count,
                        drift_error *error)
{
    const uint32_t parts =
        shown->model == DRIFT_NONE ? 1 : game->models.items[shown->model].model->part_count;
    return (uint64_t)count * parts <= DRIFT_MAX_SCATTERED ||
           drift_fail(
               error, DRIFT_ERROR_LIMIT,
               "scatter.count is %u, and the mesh has %u parts, but the limit is %d parts in all",
               count, parts, DRIFT_MAX_SCATTERED);
}

bool drift_load_scatter(drift_game *game, drift_entity entity, drift_error *error)
{
    const drift_entities *entities = game->entities;
    if (!drift_entity_has(entities, entity, &drift_scatter_component_schema)) {
        return true;
    }
    if (!drift_has_shape(game, entity)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a scatter needs a `mesh` to make copies of");
    }
    if (drift_entity_has(entities, entity, &drift_mesh_overlay_schema) ||
        drift_entity_has(entities, entity, &drift_ambient_component_schema)) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "a scatter cannot have an `overlay` or an `ambient`");
    }
    drift_scatter_component scatter;
    drift_entity_get(entities, entity, &drift_scatter_component_schema, &scatter);
    const drift_shown_mesh shown = drift_show_mesh_of(game, entity, 1);
    return drift_check_ground(game, scatter.ground, "scatter.ground", error) &&
           (drift_is_crowd(game, entity) || check_count(game, &shown, scatter.count, error));
}

static drift_affine copy_transform(const drift_shown_mesh *shown, drift_vec3 scale)
{
    return drift_affine_make(drift_dvec3_from(drift_vec3_multiply(shown->offset, scale)),
                             drift_quat_identity(), drift_vec3_multiply(shown->shape_size, scale));
}

static drift_affine rectangle_transform(drift_transform transform)
{
    transform.scale = drift_vec3_splat(1);
    return drift_transform_to_affine(&transform);
}

drift_bounds drift_scatter_bounds(drift_game *game, const drift_shown_mesh *shown)
{
    drift_scatter_component scatter;
    drift_entity_get(game->entities, shown->entity, &drift_scatter_component_schema, &scatter);
    if (scatter.ground.generation) {
        return drift_bounds_empty();
    }
    const drift_transform transform = drift_game_shown_transform(game, shown->entity, 1);
    const drift_affine copy = copy_transform(shown, transform.scale);
    const drift_bounds one = drift_bounds_transform(shown->bounds, &copy);
    const drift_vec3 half = {scatter.size.x / 2, 0, scatter.size.y / 2};
    const drift_affine placed = rectangle_transform(transform);
    return drift_bounds_transform(
        drift_bounds_make(drift_vec3_subtract(one.min, half), drift_vec3_add(one.max, half)),
        &placed);
}

uint64_t drift_sowing_hash(const drift_sowing *work)
{
    const uint32_t which[] = {work->model.slot, work->model.generation, work->shown.variant};
    uint64_t hash = drift_hash_bytes(&work->scatter, sizeof(work->scatter), 0);
    hash = drift_hash_draw(&work->draw, drift_hash_bytes(which, sizeof(which), hash));
    hash = drift_hash_blending(work->game, work->shown.entity, hash);
    if (!work->scatter.ground.generation) {
        return hash;
    }
    return drift_hash_bytes(&work->ground.transform.basis, sizeof(drift_mat3),
                            drift_hash_shape(work->game, &work->ground, hash));
}

static drift_geometry triangles_of_model(const drift_game *game, const drift_shown_mesh *shown)
{
    const drift_model *model = game->models.items[shown->model].model;
    drift_geometry whole = {.allocator = game->desc.allocator};
    if (!drift_entity_has(game->entities, shown->entity, &drift_simplifying_schema)) {
        return drift_model_triangles(model, whole.allocator, NULL);
    }
    for (uint32_t i = 0; i < model->part_count; ++i) {
        drift_geometry made;
        const drift_geometry *part = drift_geometry_of_part(game, shown, i, &made);
        if (part->topology == DRIFT_TRIANGLES) {
            drift_geometry_append(&whole, part, &model->parts[i].transform,
                                  (drift_vec4){1, 1, 1, 1});
        }
        drift_geometry_release(&made);
    }
    return whole;
}

uint32_t drift_sowing_places(const drift_sowing *work, drift_affine *places, drift_vec4 *tints)
{
    const drift_allocator *allocator = work->game->desc.allocator;
    const drift_scatter_component *scatter = &work->scatter;
    const drift_scattering scattering = {scatter->count, scatter->seed,  scatter->scale,
                                         scatter->yaw,   scatter->align, scatter->max_slope};
    drift_geometry made;
    const drift_geometry *ground = &made;
    if (!scatter->ground.generation) {
        made = drift_geometry_plane(allocator, scatter->size);
    } else if (work->ground.model != DRIFT_NONE) {
        made = triangles_of_model(work->game, &work->ground);
    } else {
        ground = drift_geometry_of(work->game, work->drawer, &work->ground, &made);
    }
    const drift_affine turned = {.basis = work->ground.transform.basis};
    const uint32_t count = drift_geometry_scatter(
        allocator, ground, scatter->ground.generation ? &turned : NULL, &scattering, places);
    drift_geometry_release(&made);
    // Apart from the places' numbers, so that tint does not go with size.
    drift_random random = {(uint32_t)drift_hash_mix(scatter->seed + (uint64_t)1)};
    for (uint32_t i = 0; i < count; ++i) {
        tints[i] = drift_vec4_from(
            drift_vec3_lerp(drift_vec3_splat(1), scatter->tint, drift_random_range(&random, 0, 1)),
            1);
    }
    return count;
}

static drift_draw_list record(const drift_sowing *work, drift_error *error)
{
    const drift_allocator *allocator = work->game->desc.allocator;
    drift_renderer *renderer = work->drawer->renderer;
    const uint32_t variant = work->shown.variant;
    const bool is_model = work->shown.model != DRIFT_NONE;
    const uint32_t parts =
        is_model ? drift_render_model_parts(renderer, work->model, variant, &work->draw, NULL, 0)
                 : 1;
    drift_affine *places =
        drift_allocate(allocator, (size_t)work->scatter.count + 1, sizeof(*places));
    drift_vec4 *tints = drift_allocate(allocator, (size_t)work->scatter.count + 1, sizeof(*tints));
    const uint32_t count = drift_sowing_places(work, places, tints);
    drift_draw *draws = drift_allocate(allocator, (size_t)count * parts + 1, sizeof(*draws));
    for (uint32_t i = 0; i < count; ++i) {
        drift_draw copy = work->draw;
        copy.transform = drift_affine_multiply(&places[i], &work->draw.transform);
        copy.tint = tints[i];
        if (is_model) {
            drift_render_model_parts(renderer, work->model, variant, &copy,
                                     draws + (size_t)i * parts, parts);
        } else {
            draws[i] = copy;
        }
    }
    const drift_draw_list list = drift_draw_list_create(renderer, draws, count * parts, error);
    drift_free(allocator, draws);
    drift_free(allocator, tints);
    drift_free(allocator, places);
    return list;
}

// One that is refused, after an unchecked edit, is reported once and shows nothing.
static void remake(const drift_sowing *work, drift_bake *bake)
{
    drift_error cause;
    drift_draw_list_destroy(work->drawer->renderer, bake->list);
    const bool sound =
        drift_schema_check(&drift_scatter_component_schema, &work->scatter, &cause) &&
        check_count(work->game, &work->shown, work->scatter.count, &cause);
    bake->list = sound ? record(work, &cause) : (drift_draw_list){0};
    if (!bake->list.generation) {
        drift_report(work->game->desc.logger, DRIFT_LOG_WARNING,
                     "entity %u \"%s\" is not scattered: %s", bake->entity.slot,
                     drift_entity_name(work->game->entities, bake->entity), cause.message);
    }
}

bool drift_sowing_begin(drift_game *game, drift_entity entity, float blend, drift_sowing *work)
{
    *work =
        (drift_sowing){.game = game, .drawer = drift_game_module_data(game, &drift_drawing_module)};
    drift_entity_get(game->entities, entity, &drift_scatter_component_schema, &work->scatter);
    const drift_entity ground = work->scatter.ground;
    if (!drift_has_shape(game, entity) || (ground.generation && !drift_is_ground(game, ground))) {
        return false;
    }
    const drift_transform transform = drift_game_shown_transform(game, entity, blend);
    work->shown = drift_show_mesh_of(game, entity, blend);
    work->draw = drift_draw_of(game, work->drawer, &work->shown, &(drift_mesh_overlay){0});
    work->draw.overlay = NULL;
    work->draw.transform = copy_transform(&work->shown, transform.scale);
    if (work->shown.model != DRIFT_NONE) {
        work->model = drift_model_of(game, work->drawer, &work->shown);
    }
    work->placing = work->draw;
    work->placing.transform = rectangle_transform(transform);
    if (ground.generation) {
        work->ground = drift_show_mesh_of(game, ground, blend);
        work->placing.transform = drift_affine_at(work->ground.transform.origin);
    }
    // The placing's count.
    work->draw.visibility = drift_draw_defaults().visibility;
    work->draw.tint = drift_draw_defaults().tint;
    return true;
}

static bool draw_scatter(drift_game *game, drift_game_drawer *drawer, drift_bake *bake, float blend,
                         drift_error *error)
{
    drift_sowing work;
    if (drift_is_crowd(game, bake->entity) ||
        !drift_sowing_begin(game, bake->entity, blend, &work)) {
        return true;
    }
    if (work.shown.model == DRIFT_NONE) {
        work.draw.mesh = drift_mesh_of(game, drawer, &work.shown, error);
        if (!work.draw.mesh.generation) {
            return false;
        }
    }
    const uint64_t hash = drift_sowing_hash(&work);
    if (hash != bake->hash) {
        bake->hash = hash;
        remake(&work, bake);
    }
    drift_render_list(drawer->renderer, bake->list, &work.placing);
    return true;
}

bool drift_draw_scatters(drift_game *game, drift_game_drawer *drawer, float blend,
                         drift_error *error)
{
    const drift_schema *schema = &drift_scatter_component_schema;
    const uint32_t count = drift_component_count(game->entities, schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_entity entity = drift_component_owner(game->entities, schema, row);
        if (!draw_scatter(game, drawer, drift_bake_in_row(game, &drawer->scatters, row, entity),
                          blend, error)) {
            return false;
        }
    }
    drift_bakes_keep(drawer->renderer, &drawer->scatters, count);
    return true;
}

void drift_release_scatters(drift_game *game, drift_game_drawer *drawer)
{
    drift_bakes_keep(drawer->renderer, &drawer->scatters, 0);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->scatters);
}
