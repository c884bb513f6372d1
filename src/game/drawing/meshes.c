#include "base/text.h"
#include "game/drawing/drawing.h"

#define CAPSULE_STEPS 64.0f // to a radius of height; capsules this alike share a mesh

// The size by which to scale the shape that is one metre across.
static drift_vec3 size_of(const drift_mesh_component *mesh)
{
    switch (mesh->form) {
    case DRIFT_FORM_BOX:
        return mesh->box;
    case DRIFT_FORM_SPHERE:
        return drift_vec3_splat(2 * mesh->sphere);
    case DRIFT_FORM_CAPSULE:
        return drift_vec3_splat(2 * mesh->capsule.radius);
    case DRIFT_FORM_CYLINDER:
        return drift_vec3_make(2 * mesh->cylinder.radius, mesh->cylinder.height,
                               2 * mesh->cylinder.radius);
    default:
        return drift_vec3_splat(1);
    }
}

// A collider takes a mirror into its heights, which changes the way that its cells are cut. So that
// the two agree, a drawn heightfield does the same.
static drift_solid_desc solid_desc_of(const drift_game *game, drift_entity entity,
                                      const drift_mesh_component *mesh, drift_vec3 scale)
{
    const drift_vec3 signs = {scale.x < 0 ? -1 : 1, scale.y < 0 ? -1 : 1, scale.z < 0 ? -1 : 1};
    drift_solid_desc desc = {DRIFT_FIGURE_OF(mesh), .mirror = mesh->form == DRIFT_FORM_HEIGHTFIELD
                                                                  ? signs
                                                                  : drift_vec3_splat(1)};
    desc.simplified =
        drift_entity_get(game->entities, entity, &drift_simplifying_schema, &desc.simplifying);
    return desc;
}

static bool load_model(drift_game *game, const drift_mesh_component *mesh, drift_error *error)
{
    const uint32_t index =
        drift_models_find(game, drift_text_read(game->entities, mesh->model), error);
    const drift_model *model = index == DRIFT_NONE ? NULL : game->models.items[index].model;
    const char *variant = drift_text_read(game->entities, mesh->variant);
    if (!model || !*variant || drift_model_find_variant(model, variant) != DRIFT_NONE) {
        return model;
    }
    drift_buffer names = {.allocator = game->desc.allocator};
    for (uint32_t i = 0; i < model->variant_count && names.size < DRIFT_MESSAGE_SIZE; ++i) {
        drift_buffer_print(&names, "%s\"%s\"", i ? ", " : "", model->variants[i]);
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "mesh.variant is \"%s\", but the model has %s", variant,
               names.size ? names.bytes : "none");
    drift_buffer_release(&names);
    return false;
}

bool drift_load_mesh(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                     drift_error *error)
{
    drift_mesh_component mesh;
    drift_entity_get(game->entities, entity, &drift_mesh_component_schema, &mesh);
    if (mesh.form < DRIFT_FORM_HULL) {
        return mesh.form != DRIFT_FORM_MODEL || load_model(game, &mesh, error);
    }
    const drift_solid_desc desc =
        solid_desc_of(game, entity, &mesh, drift_game_shown_transform(game, entity, 1).scale);
    const uint32_t index = drift_solids_find(game, drawer, &desc);
    const drift_error *failure = drawer->solids.items[index].failure;
    return !failure || drift_fail(error, failure->code, "%s", failure->message);
}

static void show_model(drift_game *game, const drift_mesh_component *mesh, drift_shown_mesh *shown)
{
    drift_error reported_later;
    shown->model =
        drift_models_find(game, drift_text_read(game->entities, mesh->model), &reported_later);
    shown->missing = shown->model == DRIFT_NONE;
    if (!shown->missing) {
        const drift_model *model = game->models.items[shown->model].model;
        shown->bounds = model->bounds;
        shown->variant =
            mesh->variant.id
                ? drift_model_find_variant(model, drift_text_read(game->entities, mesh->variant))
                : DRIFT_NONE;
    }
}

static void show_solid(drift_game *game, const drift_solid_desc *desc, drift_shown_mesh *shown)
{
    drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    const uint32_t index = drift_solids_find(game, drawer, desc);
    drift_solid *solid = &drawer->solids.items[index];
    shown->missing = solid->failure;
    if (!solid->failure) {
        shown->solid = index;
        shown->bounds = solid->bounds;
    } else if (!solid->reported) {
        solid->reported = true;
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "entity %u \"%s\" has no mesh: %s",
                     shown->entity.slot, drift_entity_name(game->entities, shown->entity),
                     solid->failure->message);
    }
}

static void show_sculpture(drift_game *game, drift_shown_mesh *shown)
{
    drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    shown->form = DRIFT_FORM_COMPOUND;
    shown->sculpture = drift_sculpture_find(game, drawer, shown->entity);
    shown->bounds = drawer->sculptures.all.items[shown->sculpture].bounds;
    shown->shadows = drawer->sculptures.all.items[shown->sculpture].shadows;
}

bool drift_has_shape(const drift_game *game, drift_entity entity)
{
    return drift_entity_has(game->entities, entity, &drift_mesh_component_schema) ||
           drift_entity_has(game->entities, entity, &drift_geometry_component_schema);
}

// Play may give an entity both, and then it comes once.
drift_entity drift_next_shaped(const drift_game *game, uint32_t *row)
{
    const drift_schema *meshes = &drift_mesh_component_schema;
    drift_entity entity = drift_component_owner(game->entities, meshes, *row);
    if (entity.generation) {
        *row += 1;
        return entity;
    }
    const uint32_t first = drift_component_count(game->entities, meshes);
    do {
        entity = drift_component_owner(game->entities, &drift_geometry_component_schema,
                                       (*row)++ - first);
    } while (entity.generation && drift_entity_has(game->entities, entity, meshes));
    return entity;
}

drift_affine drift_shape_transform(const drift_shown_mesh *shown)
{
    return drift_affine_make(drift_dvec3_from(shown->offset), drift_quat_identity(),
                             shown->shape_size);
}

drift_shown_mesh drift_show_mesh(drift_game *game, uint32_t row, float blend)
{
    return drift_show_mesh_of(
        game, drift_component_owner(game->entities, &drift_mesh_component_schema, row), blend);
}

drift_shown_mesh drift_show_mesh_of(drift_game *game, drift_entity entity, float blend)
{
    drift_mesh_component mesh;
    drift_entity_get(game->entities, entity, &drift_mesh_component_schema, &mesh);
    const drift_transform transform = drift_game_shown_transform(game, entity, blend);
    drift_shown_mesh shown = {.entity = entity,
                              .form = mesh.form,
                              .model = DRIFT_NONE,
                              .solid = DRIFT_NONE,
                              .sculpture = DRIFT_NONE,
                              .bounds = {drift_vec3_splat(-0.5f), drift_vec3_splat(0.5f)},
                              .shadows = mesh.shadows};
    drift_vec3 size = size_of(&mesh);
    if (drift_entity_has(game->entities, entity, &drift_geometry_component_schema)) {
        show_sculpture(game, &shown);
        size = drift_vec3_splat(1);
    } else if (mesh.form == DRIFT_FORM_MODEL) {
        show_model(game, &mesh, &shown);
    } else if (mesh.form >= DRIFT_FORM_HULL) {
        const drift_solid_desc desc = solid_desc_of(game, entity, &mesh, transform.scale);
        show_solid(game, &desc, &shown);
        size = desc.mirror;
    } else if (mesh.form == DRIFT_FORM_CAPSULE) {
        shown.capsule_height = drift_max(
            roundf(mesh.capsule.height / mesh.capsule.radius * CAPSULE_STEPS) / CAPSULE_STEPS, 2);
        shown.bounds.max.y = shown.capsule_height / 4;
        shown.bounds.min.y = -shown.bounds.max.y;
    }
    if (drift_entity_has(game->entities, entity, &drift_character_component_schema)) {
        const drift_vec3 turned_round = {-1, 1, -1};
        mesh.offset.y -= shown.model == DRIFT_NONE ? size.y * shown.bounds.min.y : 0;
        size = drift_vec3_multiply(size, turned_round);
    }
    shown.shape_size = size;
    shown.offset = mesh.offset;
    const drift_affine outer = drift_transform_to_affine(&transform);
    const drift_affine inner = drift_shape_transform(&shown);
    shown.transform = drift_affine_multiply(&outer, &inner);
    return shown;
}

const drift_model_pose *drift_pose_of(drift_game *game, const drift_shown_mesh *shown, float blend)
{
    return game->posing && shown->model != DRIFT_NONE
               ? game->posing->pose(game, shown->entity, blend)
               : NULL;
}

drift_bounds drift_game_bounds(drift_game *game)
{
    drift_bounds all = drift_bounds_empty();
    drift_entity entity;
    for (uint32_t row = 0; (entity = drift_next_shaped(game, &row)).generation;) {
        drift_shown_mesh shown = drift_show_mesh_of(game, entity, 1);
        const drift_model_pose *pose = drift_pose_of(game, &shown, 1);
        if (pose) {
            shown.bounds = drift_bounds_union(
                shown.bounds, drift_model_pose_bounds(game->models.items[shown.model].model, pose));
        }
        const bool scattered =
            drift_entity_has(game->entities, entity, &drift_scatter_component_schema) ||
            drift_is_crowd(game, entity);
        all = drift_bounds_union(all, scattered
                                          ? drift_scatter_bounds(game, &shown)
                                          : drift_bounds_transform(shown.bounds, &shown.transform));
    }
    return all;
}

static drift_geometry shape_geometry(const drift_game *game, const drift_shown_mesh *shown)
{
    const drift_collider_part unit = {.form = shown->form,
                                      .box = drift_vec3_splat(1),
                                      .sphere = 0.5f,
                                      .capsule = {0.5f, shown->capsule_height / 2},
                                      .cylinder = {0.5f, 1}};
    return drift_primitive_geometry(game->desc.allocator, &unit);
}

static drift_mesh shape_mesh(drift_game *game, drift_game_drawer *drawer,
                             const drift_shown_mesh *shown, drift_error *error)
{
    const uint64_t key = drift_hash_bytes(&shown->capsule_height, sizeof(float), shown->form);
    uint32_t index = drawer->shapes.count;
    if (!drift_map_find(&drawer->shapes_by_key, key, &index)) {
        drift_geometry geometry = shape_geometry(game, shown);
        const drift_mesh mesh = drift_mesh_create(drawer->renderer, &geometry, error);
        drift_geometry_release(&geometry);
        if (!mesh.generation) {
            return mesh;
        }
        drift_map_set(&drawer->shapes_by_key, key, index);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->shapes, mesh);
    }
    return drawer->shapes.items[index];
}

drift_mesh drift_mesh_of(drift_game *game, drift_game_drawer *drawer, const drift_shown_mesh *shown,
                         drift_error *error)
{
    if (shown->sculpture != DRIFT_NONE) {
        return drift_sculpture_mesh(drawer, shown->sculpture, error);
    }
    return shown->solid == DRIFT_NONE ? shape_mesh(game, drawer, shown, error)
                                      : drift_solid_mesh(drawer, shown->solid, error);
}

const drift_geometry *drift_geometry_of(drift_game *game, drift_game_drawer *drawer,
                                        const drift_shown_mesh *shown, drift_geometry *made)
{
    *made = (drift_geometry){0};
    if (shown->sculpture != DRIFT_NONE) {
        return &drawer->sculptures.all.items[shown->sculpture].geometry;
    }
    if (shown->solid == DRIFT_NONE) {
        *made = shape_geometry(game, shown);
        return made;
    }
    drift_mesh_component mesh;
    drift_entity_get(game->entities, shown->entity, &drift_mesh_component_schema, &mesh);
    const drift_solid_desc desc = solid_desc_of(
        game, shown->entity, &mesh, drift_game_shown_transform(game, shown->entity, 1).scale);
    return drift_solid_geometry(game, drawer, &desc);
}

void drift_apply_appearance(const drift_game *game, drift_entity entity, drift_draw *draw)
{
    if (!drift_entity_has(game->entities, entity, &drift_appearance_component_schema)) {
        return;
    }
    drift_appearance_component given;
    drift_entity_get(game->entities, entity, &drift_appearance_component_schema, &given);
    draw->tint = given.tint;
    draw->fade = given.fade;
    draw->glow = given.glow;
    draw->depth_layer = given.depth_layer;
    draw->uv_cell = given.uv_cell;
    draw->lightmap_region = given.lightmap_region;
    draw->flags |= given.fog ? 0 : DRIFT_DRAW_NO_FOG;
    draw->flags |= given.lamps ? 0 : DRIFT_DRAW_NO_LAMPS;
    draw->flags |= given.gathered ? DRIFT_DRAW_GATHERED : 0;
    draw->flags |= given.view_model ? DRIFT_DRAW_VIEW_MODEL : 0;
    draw->visibility = given.view_model
                           ? drift_view_model_visibility(game, entity, given.visibility)
                           : given.visibility;
}

drift_draw drift_draw_of(drift_game *game, drift_game_drawer *drawer, const drift_shown_mesh *shown,
                         drift_mesh_overlay *overlay)
{
    const drift_entity entity = shown->entity;
    drift_draw draw = drift_draw_defaults();
    draw.material = drift_material_of(game, drawer, shown);
    draw.ambient = drift_ambient_of(game, drawer, entity);
    draw.transform = shown->transform;
    draw.flags = shown->shadows ? 0 : DRIFT_DRAW_NO_SHADOW;
    if (drawer->in_use.appearance) {
        drift_apply_appearance(game, entity, &draw);
    }
    if (game->cameras.hiding && !(draw.flags & DRIFT_DRAW_VIEW_MODEL)) {
        draw.visibility = game->cameras.director->visibility(game, entity, draw.visibility);
    }
    if (drawer->in_use.overlay &&
        drift_entity_has(game->entities, entity, &drift_mesh_overlay_schema)) {
        drift_entity_get(game->entities, entity, &drift_mesh_overlay_schema, overlay);
        draw.overlay = overlay;
    }
    return draw;
}

static bool draw_mesh(drift_game *game, drift_game_drawer *drawer, const drift_shown_mesh *shown,
                      float blend, bool *lit, drift_error *error)
{
    drift_mesh_overlay overlay;
    drift_draw draw = drift_draw_of(game, drawer, shown, &overlay);
    draw.id = DRIFT_MESH_ID | drift_entity_to_number(shown->entity);
    if (shown->model != DRIFT_NONE) {
        *lit = *lit || drift_model_has_light(game->models.items[shown->model].model);
        drift_render_model_draw_posed(drawer->renderer, drift_model_of(game, drawer, shown),
                                      shown->variant, &draw, drift_pose_of(game, shown, blend));
        return true;
    }
    draw.mesh = drift_mesh_of(game, drawer, shown, error);
    drift_render_draw(drawer->renderer, &draw);
    return draw.mesh.generation;
}

bool drift_draw_meshes(drift_game *game, drift_game_drawer *drawer, float blend, bool *lit,
                       drift_error *error)
{
    drift_entity entity;
    for (uint32_t row = 0; (entity = drift_next_shaped(game, &row)).generation;) {
        const bool listed = drawer->in_use.lists && drift_is_listed(drawer, entity);
        if (listed && !drawer->in_use.scenery) {
            continue;
        }
        const drift_shown_mesh shown = drift_show_mesh_of(game, entity, blend);
        if (!drift_upload_model(game, drawer, shown.model, error)) {
            return false;
        }
        if ((drawer->in_use.scatter &&
             drift_entity_has(game->entities, entity, &drift_scatter_component_schema)) ||
            (drawer->in_use.crowds && drift_is_crowd(game, entity))) {
            continue;
        }
        if (drawer->in_use.scenery) {
            drift_offer_receiver(game, drawer, &shown);
        }
        if (!listed && !draw_mesh(game, drawer, &shown, blend, lit, error)) {
            return false;
        }
    }
    return drift_upload_new_models(game, drawer, error);
}

bool drift_draw_shape(drift_game *game, drift_shape_form form, drift_draw draw, drift_error *error)
{
    drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    if (!drawer || !drawer->renderer) {
        return true;
    }
    const bool blended = draw.tint.w < 1;
    drift_material *white = &drawer->whites[blended];
    if (!white->generation) {
        drift_material_desc desc = drift_material_defaults();
        desc.surface.color = drift_vec3_splat(1);
        desc.surface.alpha_mode = blended ? DRIFT_ALPHA_BLEND : DRIFT_ALPHA_OPAQUE;
        *white = drift_material_create(drawer->renderer, &desc, NULL);
    }
    draw.material = *white;
    draw.mesh = shape_mesh(game, drawer, &(drift_shown_mesh){.form = form}, error);
    if (draw.mesh.generation) {
        drift_render_draw(drawer->renderer, &draw);
    }
    return draw.mesh.generation;
}

void drift_release_meshes(drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->shapes.count; ++i) {
        drift_mesh_destroy(drawer->renderer, drawer->shapes.items[i]);
    }
    drift_forget_drawn_model(game, drawer, DRIFT_NONE);
    for (uint32_t i = 0; i < DRIFT_COUNT(drawer->whites); ++i) {
        if (drawer->whites[i].generation) {
            drift_material_destroy(drawer->renderer, drawer->whites[i]);
        }
        drawer->whites[i] = (drift_material){0};
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->shapes);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->models);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->simplified);
    drift_map_release(&drawer->shapes_by_key);
}
