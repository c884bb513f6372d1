// Live decals, which the renderer casts, and baked ones, which are meshes cut from their receivers.
#include "game/drawing/drawing.h"

#define HALF_SIDE 0.5f

typedef struct casting {
    drift_game *game;
    drift_game_drawer *drawer;
    drift_entity entity;
    drift_baked_decal_component decal;
    drift_affine box;
    drift_geometry whole; // in the box's axes
} casting;

bool drift_load_decals(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                       drift_error *error)
{
    const drift_entities *entities = game->entities;
    if (drift_entity_has(entities, entity, &drift_baked_decal_component_schema)) {
        drift_baked_decal_component baked;
        drift_entity_get(entities, entity, &drift_baked_decal_component_schema, &baked);
        if (drift_has_shape(game, entity)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "a baked_decal would share its material with the mesh; give it an "
                              "entity of its own");
        }
        if (!drift_check_ground(game, baked.receiver, "baked_decal.receiver", error)) {
            return false;
        }
    }
    drift_decal live;
    return !drift_entity_get(entities, entity, &drift_decal_schema, &live) ||
           drift_image_load_wished(game, drawer, drift_wish_cookie(entity, live.image), error);
}

void drift_decals_begin_frame(drift_game *game, drift_game_drawer *drawer)
{
    drawer->scenery.count = 0;
    drawer->scenery_hash = 0;
    drift_query query = {.with = {&drift_baked_decal_component_schema}};
    while (drift_query_next(game->entities, &query)) {
        const drift_entity *receivers =
            drift_query_read(&query, 0, offsetof(drift_baked_decal_component, receiver));
        for (uint32_t i = 0; i < query.count; ++i) {
            drawer->in_use.scenery |= !receivers[i].generation;
        }
    }
    if (drawer->in_use.scenery) {
        drawer->body = drift_component_find(game->entities, "body");
        drawer->platform = drift_component_find(game->entities, "platform");
    }
}

// Null if nothing carries it.
static drift_entity carrier_of(const drift_entities *entities, drift_entity entity)
{
    drift_parent parent;
    drift_entity_get(entities, entity, &drift_parent_schema, &parent);
    return parent.carries ? parent.entity : (drift_entity){0};
}

static bool is_static(const drift_entities *entities, const drift_game_drawer *drawer,
                      drift_entity entity)
{
    for (; entity.generation; entity = carrier_of(entities, entity)) {
        if ((drawer->body && drift_entity_has(entities, entity, drawer->body)) ||
            (drawer->platform && drift_entity_has(entities, entity, drawer->platform)) ||
            drift_entity_has(entities, entity, &drift_character_component_schema)) {
            return false;
        }
    }
    return true;
}

static uint64_t hash_receiver(const drift_game *game, const drift_shown_mesh *shown)
{
    return drift_hash_affine(&shown->transform, drift_hash_shape(game, shown, 0));
}

void drift_offer_receiver(drift_game *game, drift_game_drawer *drawer,
                          const drift_shown_mesh *shown)
{
    if (is_static(game->entities, drawer, shown->entity)) {
        const uint64_t hash = hash_receiver(game, shown);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->scenery, (drift_receiver){*shown, hash});
        drawer->scenery_hash += hash; // a sum, since the order of the rows is no matter
    }
}

// It may also hold for a near miss.
static bool reaches(const casting *work, const drift_shown_mesh *shown)
{
    const drift_mat3 inverse = drift_mat3_inverse(work->box.basis);
    const drift_vec3 away = drift_dvec3_difference(shown->transform.origin, work->box.origin);
    const drift_affine within = {.origin = drift_dvec3_from(drift_mat3_apply(inverse, away)),
                                 .basis = drift_mat3_multiply(inverse, shown->transform.basis)};
    const drift_bounds bounds = drift_bounds_transform(shown->bounds, &within);
    return bounds.min.x <= HALF_SIDE && bounds.min.y <= HALF_SIDE && bounds.min.z <= HALF_SIDE &&
           bounds.max.x >= -HALF_SIDE && bounds.max.y >= -HALF_SIDE && bounds.max.z >= -HALF_SIDE;
}

static void cast_on_geometry(casting *work, const drift_geometry *geometry,
                             const drift_affine *placed)
{
    drift_geometry piece = drift_geometry_decal(work->game->desc.allocator, geometry, placed,
                                                &work->box, work->decal.facing);
    if (piece.index_count > 0) {
        drift_geometry_append(&work->whole, &piece, NULL, (drift_vec4){1, 1, 1, 1});
    }
    drift_geometry_release(&piece);
}

static void cast_on(casting *work, const drift_shown_mesh *shown)
{
    if (!reaches(work, shown)) {
        return;
    }
    if (shown->model == DRIFT_NONE) {
        drift_geometry made;
        cast_on_geometry(work, drift_geometry_of(work->game, work->drawer, shown, &made),
                         &shown->transform);
        drift_geometry_release(&made);
        return;
    }
    const drift_model *model = work->game->models.items[shown->model].model;
    for (uint32_t i = 0; i < model->part_count; ++i) {
        const drift_affine placed =
            drift_affine_multiply(&shown->transform, &model->parts[i].transform);
        drift_geometry made;
        cast_on_geometry(work, drift_geometry_of_part(work->game, shown, i, &made), &placed);
        drift_geometry_release(&made);
    }
}

static uint64_t hash_own_fields(const casting *work)
{
    const drift_vec4 fields = drift_vec4_from(work->decal.size, work->decal.facing);
    return drift_hash_bytes(&fields, sizeof(fields), 0);
}

// One that its receiver carries goes by its place within that, so the two can move at no cost.
static uint64_t hash_on_receiver(const casting *work, const drift_shown_mesh *receiver)
{
    const drift_entities *entities = work->game->entities;
    const uint64_t own = hash_own_fields(work);
    uint64_t hash = drift_hash_shape(work->game, receiver, own);
    drift_entity each = work->entity;
    for (; each.generation && !drift_entity_equal(each, receiver->entity);
         each = carrier_of(entities, each)) {
        drift_transform local;
        drift_entity_get(entities, each, &drift_transform_schema, &local);
        const drift_affine placed = drift_transform_to_affine(&local);
        hash = drift_hash_affine(&placed, hash);
    }
    if (!each.generation) {
        return drift_hash_affine(&work->box, own + hash_receiver(work->game, receiver));
    }
    const drift_vec3 scale = drift_entity_world_transform(entities, each).scale;
    return drift_hash_bytes(&scale, sizeof(scale), hash);
}

// Whether it has to be made again, and if so `whole` is its new geometry.
static bool recast_on_receiver(casting *work, drift_bake *bake, float blend)
{
    const bool there = drift_is_ground(work->game, work->decal.receiver);
    const drift_shown_mesh receiver =
        there ? drift_show_mesh_of(work->game, work->decal.receiver, blend) : (drift_shown_mesh){0};
    const uint64_t hash = there ? hash_on_receiver(work, &receiver) : 0;
    const bool changed = hash != bake->hash;
    bake->hash = hash;
    bake->looked = 0;
    if (changed && there) {
        cast_on(work, &receiver);
    }
    return changed;
}

// Likewise. It looks through the scenery only when something there has changed.
static bool recast_on_scenery(casting *work, drift_bake *bake)
{
    const drift_game_drawer *drawer = work->drawer;
    uint64_t hash = drift_hash_affine(&work->box, hash_own_fields(work));
    if (bake->looked == hash + drawer->scenery_hash) {
        return false;
    }
    bake->looked = hash + drawer->scenery_hash;
    for (uint32_t i = 0; i < drawer->scenery.count; ++i) {
        hash += reaches(work, &drawer->scenery.items[i].shown) ? drawer->scenery.items[i].hash : 0;
    }
    const bool changed = hash != bake->hash;
    bake->hash = hash;
    for (uint32_t i = 0; changed && i < drawer->scenery.count; ++i) {
        cast_on(work, &drawer->scenery.items[i].shown);
    }
    return changed;
}

static bool upload(drift_renderer *renderer, drift_bake *bake, const drift_geometry *whole,
                   drift_error *error)
{
    if (whole->index_count == 0) {
        drift_mesh_destroy(renderer, bake->mesh);
        bake->mesh = (drift_mesh){0};
        return true;
    }
    if (bake->mesh.generation) {
        return drift_mesh_update(renderer, bake->mesh, whole, error);
    }
    bake->mesh = drift_mesh_create(renderer, whole, error);
    return bake->mesh.generation;
}

static bool draw_baked(drift_game *game, drift_game_drawer *drawer, uint32_t row, float blend,
                       drift_error *error)
{
    const drift_schema *schema = &drift_baked_decal_component_schema;
    casting work = {game, drawer, drift_component_owner(game->entities, schema, row),
                    .whole = {.allocator = game->desc.allocator}};
    drift_entity_get(game->entities, work.entity, schema, &work.decal);
    drift_transform transform = drift_game_shown_transform(game, work.entity, blend);
    transform.scale = drift_vec3_multiply(transform.scale, work.decal.size);
    work.box = drift_transform_to_affine(&transform);
    drift_bake *bake = drift_bake_in_row(game, &drawer->decals, row, work.entity);
    const bool changed = work.decal.receiver.generation ? recast_on_receiver(&work, bake, blend)
                                                        : recast_on_scenery(&work, bake);
    const bool sound = !changed || upload(drawer->renderer, bake, &work.whole, error);
    drift_geometry_release(&work.whole);

    const drift_shown_mesh shown = {
        .entity = work.entity, .shape_size = work.decal.size, .transform = work.box};
    drift_mesh_overlay overlay;
    drift_draw draw = drift_draw_of(game, drawer, &shown, &overlay);
    draw.mesh = bake->mesh;
    draw.id = DRIFT_DECAL_ID | drift_entity_to_number(work.entity);
    draw.depth_layer = drift_max_u32(draw.depth_layer, 1);
    if (draw.mesh.generation) {
        drift_render_draw(drawer->renderer, &draw);
    }
    return sound;
}

static void draw_live(drift_game *game, drift_game_drawer *drawer, uint32_t row, float blend)
{
    const drift_entity entity = drift_component_owner(game->entities, &drift_decal_schema, row);
    drift_decal decal;
    drift_entity_get(game->entities, entity, &drift_decal_schema, &decal);
    const drift_transform transform = drift_game_shown_transform(game, entity, blend);
    const drift_affine placed = drift_transform_to_affine(&transform);
    drift_render_decal(
        drawer->renderer, &decal, &placed,
        drift_image_find(game, drawer, drift_wish_cookie(entity, decal.image)).pattern);
}

bool drift_draw_decals(drift_game *game, drift_game_drawer *drawer, float blend, drift_error *error)
{
    const uint32_t live = drift_component_count(game->entities, &drift_decal_schema);
    for (uint32_t row = 0; row < live; ++row) {
        draw_live(game, drawer, row, blend);
    }
    const uint32_t baked =
        drift_component_count(game->entities, &drift_baked_decal_component_schema);
    for (uint32_t row = 0; row < baked; ++row) {
        if (!draw_baked(game, drawer, row, blend, error)) {
            return false;
        }
    }
    drift_bakes_keep(drawer->renderer, &drawer->decals, baked);
    return true;
}

void drift_release_decals(drift_game *game, drift_game_drawer *drawer)
{
    drift_bakes_keep(drawer->renderer, &drawer->decals, 0);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->decals);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->scenery);
}
