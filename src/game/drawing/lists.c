// The meshes that a `draw_list` carries, as one list in its own axes. Each picture looks only at
// who they are and where; the rest is read when that, its edition or the game's files have changed.
#include "game/drawing/drawing.h"

typedef struct survey {
    drift_game *game;
    drift_game_drawer *drawer;
    uint64_t hash;
    bool recording, failed;
    drift_error *error;
} survey;

// These are drawn by themselves, as is a model that has lights.
static bool stands_apart(const survey *work, drift_entity entity)
{
    static const drift_schema *const schemas[] = {
        &drift_mesh_overlay_schema, &drift_ambient_component_schema,
        &drift_scatter_component_schema, &drift_geometry_component_schema};
    bool apart = !drift_entity_has(work->game->entities, entity, &drift_mesh_component_schema);
    for (uint32_t i = 0; i < DRIFT_COUNT(schemas); ++i) {
        apart |= drift_entity_has(work->game->entities, entity, schemas[i]);
    }
    const drift_posing *posing = work->game->posing;
    return apart || drift_is_crowd(work->game, entity) ||
           (posing && posing->is_figure(work->game, entity));
}

// False if it cannot be a member.
static bool record(survey *work, drift_entity entity, const drift_transform *placed)
{
    drift_game *game = work->game;
    drift_game_drawer *drawer = work->drawer;
    if (stands_apart(work, entity)) {
        return false;
    }
    const drift_shown_mesh shown = drift_show_mesh_of(game, entity, 1);
    const bool is_model = shown.model != DRIFT_NONE;
    work->failed = work->failed || !drift_upload_model(game, drawer, shown.model, work->error);
    drift_draw draw = drift_draw_of(game, drawer, &shown, &(drift_mesh_overlay){0});
    if (work->failed || draw.flags & DRIFT_DRAW_VIEW_MODEL ||
        (is_model && drift_model_has_light(game->models.items[shown.model].model))) {
        return false;
    }
    const drift_affine inner = drift_shape_transform(&shown);
    const drift_affine outer = drift_transform_to_affine(placed);
    draw.transform = drift_affine_multiply(&outer, &inner);
    work->hash = drift_hash_blending(game, entity, work->hash);
    if (!is_model) {
        draw.mesh = drift_mesh_of(game, drawer, &shown, work->error);
        work->failed = !draw.mesh.generation;
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->recording, draw);
        return true;
    }
    const drift_render_model model = drift_model_of(game, drawer, &shown);
    const uint32_t first = drawer->recording.count;
    const uint32_t parts =
        drift_render_model_parts(drawer->renderer, model, shown.variant, &draw, NULL, 0);
    DRIFT_ARRAY_RESIZE(game->desc.allocator, &drawer->recording, first + parts);
    if (parts > 0) {
        drift_render_model_parts(drawer->renderer, model, shown.variant, &draw,
                                 drawer->recording.items + first, parts);
    }
    return true;
}

static void visit_children(survey *work, drift_entity parent, const drift_transform *placed);

static void visit(survey *work, drift_entity entity, const drift_transform *outer)
{
    const drift_entities *entities = work->game->entities;
    drift_game_drawer *drawer = work->drawer;
    drift_parent link;
    drift_entity_get(entities, entity, &drift_parent_schema, &link);
    if (!link.carries || drift_entity_parked(entities, entity) ||
        drift_entity_has(entities, entity, &drift_draw_list_component_schema)) {
        return;
    }
    drift_transform local;
    drift_entity_get(entities, entity, &drift_transform_schema, &local);
    if (entity.slot >= drawer->listed.count) {
        DRIFT_ARRAY_RESIZE(work->game->desc.allocator, &drawer->listed, entity.slot + 1);
    }
    drift_listed_entity *mark = &drawer->listed.items[entity.slot];
    mark->picture = drawer->pictures;
    if (!work->recording) {
        const size_t unpadded = offsetof(drift_transform, scale) + sizeof(local.scale);
        work->hash =
            drift_hash_bytes(&local, unpadded, work->hash + drift_entity_to_number(entity)) +
            link.entity.slot;
        visit_children(work, entity, outer);
        return;
    }
    const drift_transform placed = drift_transform_combine(outer, &local);
    mark->generation = record(work, entity, &placed) ? entity.generation : 0;
    visit_children(work, entity, &placed);
}

static void visit_children(survey *work, drift_entity parent, const drift_transform *placed)
{
    const drift_entities *entities = work->game->entities;
    for (drift_entity child = drift_entity_first_child(entities, parent); child.generation;
         child = drift_entity_next_sibling(entities, child)) {
        visit(work, child, placed);
    }
}

// Changes with whatever may have changed the components behind the game's own back.
static uint64_t hash_upheavals(const drift_game *game, const drift_game_drawer *drawer)
{
    uint64_t files = drawer->images.version;
    for (const drift_watched_file *file = game->watched_files; file; file = file->next) {
        files += file->stamp;
    }
    const uint64_t counts[] = {files, game->reloads, game->view_cuts, drawer->restores};
    return drift_hash_bytes(counts, sizeof(counts), 0);
}

// The renderer's list is made again only if what it would hold is different.
static bool record_again(survey *work, drift_bake *bake, drift_vec3 scale)
{
    drift_game_drawer *drawer = work->drawer;
    const drift_transform unmoved = {.rotation = drift_quat_identity(), .scale = scale};
    *work = (survey){work->game, drawer, .hash = 1, .recording = true, .error = work->error};
    drawer->recording.count = 0;
    visit_children(work, bake->entity, &unmoved);
    for (uint32_t i = 0; i < drawer->recording.count; ++i) {
        work->hash = drift_hash_draw(&drawer->recording.items[i], work->hash);
    }
    if (work->failed || work->hash == bake->hash) {
        return !work->failed;
    }
    drift_draw_list_destroy(drawer->renderer, bake->list);
    bake->list = drift_draw_list_create(drawer->renderer, drawer->recording.items,
                                        drawer->recording.count, work->error);
    bake->hash = bake->list.generation ? work->hash : 0;
    return bake->list.generation;
}

static bool draw_list(survey work, drift_bake *bake, float blend)
{
    drift_draw_list_component given;
    drift_entity_get(work.game->entities, bake->entity, &drift_draw_list_component_schema, &given);
    // Its scale goes to each member as a parent's does, with no shear.
    const drift_transform transform = drift_game_shown_transform(work.game, bake->entity, blend);
    work.hash =
        drift_hash_bytes(&transform.scale, sizeof(transform.scale), work.hash + given.edition);
    visit_children(&work, bake->entity, NULL);
    const uint64_t looked = work.hash;
    if (looked != bake->looked && !record_again(&work, bake, transform.scale)) {
        return false;
    }
    bake->looked = looked;
    drift_draw placing = drift_draw_defaults();
    drift_apply_appearance(work.game, bake->entity, &placing);
    placing.transform = drift_affine_make(
        transform.position, drift_quat_normalize(transform.rotation), drift_vec3_splat(1));
    drift_render_list(work.drawer->renderer, bake->list, &placing);
    return true;
}

bool drift_draw_lists(drift_game *game, drift_game_drawer *drawer, float blend, drift_error *error)
{
    const drift_schema *schema = &drift_draw_list_component_schema;
    const uint32_t count = drift_component_count(game->entities, schema);
    const survey work = {game, drawer, count > 0 ? hash_upheavals(game, drawer) : 0,
                         .error = error};
    for (uint32_t row = 0; row < count; ++row) {
        const drift_entity entity = drift_component_owner(game->entities, schema, row);
        if (!draw_list(work, drift_bake_in_row(game, &drawer->lists, row, entity), blend)) {
            return false;
        }
    }
    drift_bakes_keep(drawer->renderer, &drawer->lists, count);
    return true;
}

bool drift_is_listed(const drift_game_drawer *drawer, drift_entity entity)
{
    const drift_listed_entity *mark =
        entity.slot < drawer->listed.count ? &drawer->listed.items[entity.slot] : NULL;
    return mark && mark->picture == drawer->pictures && mark->generation == entity.generation;
}

void drift_release_lists(drift_game *game, drift_game_drawer *drawer)
{
    drift_bakes_keep(drawer->renderer, &drawer->lists, 0);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->lists);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->listed);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->recording);
}
