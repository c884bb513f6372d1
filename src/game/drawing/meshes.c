#include "game/drawing/drawing.h"

#define CAPSULE_STEPS 64.0f // to a radius of height; capsules this alike share a mesh

enum {
    ROUND_SEGMENTS = 48
};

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

static float unit_height(const drift_shown_mesh *shown)
{
    return shown->form == DRIFT_FORM_CAPSULE ? shown->capsule_height / 2 : 1;
}

drift_shown_mesh drift_show_mesh(drift_game *game, uint32_t row, float blend)
{
    const drift_entity entity =
        drift_component_owner(game->entities, &drift_mesh_component_schema, row);
    drift_mesh_component mesh;
    drift_entity_get(game->entities, entity, &drift_mesh_component_schema, &mesh);
    drift_shown_mesh shown = {
        .entity = entity, .form = mesh.form, .model = DRIFT_NONE, .shadows = mesh.shadows};
    if (mesh.form == DRIFT_FORM_MODEL) {
        drift_error reported_later;
        shown.model =
            drift_models_find(game, drift_text_read(game->entities, mesh.model), &reported_later);
        shown.missing = shown.model == DRIFT_NONE;
    } else if (mesh.form == DRIFT_FORM_CAPSULE) {
        shown.capsule_height = drift_max(
            roundf(mesh.capsule.height / mesh.capsule.radius * CAPSULE_STEPS) / CAPSULE_STEPS, 2);
    }
    drift_vec3 size = size_of(&mesh);
    if (drift_entity_has(game->entities, entity, &drift_character_component_schema)) {
        const drift_vec3 turned_round = {-1, 1, -1};
        mesh.offset.y += shown.model == DRIFT_NONE ? size.y * unit_height(&shown) / 2 : 0;
        size = drift_vec3_multiply(size, turned_round);
    }
    const drift_transform transform = drift_game_shown_transform(game, entity, blend);
    const drift_affine outer = drift_transform_to_affine(&transform);
    const drift_affine inner =
        drift_affine_make(drift_dvec3_from(mesh.offset), drift_quat_identity(), size);
    shown.transform = drift_affine_multiply(&outer, &inner);
    return shown;
}

drift_bounds drift_game_bounds(drift_game *game)
{
    drift_bounds all = drift_bounds_empty();
    const uint32_t count = drift_component_count(game->entities, &drift_mesh_component_schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_shown_mesh shown = drift_show_mesh(game, row, 1);
        const drift_vec3 half = {0.5f, unit_height(&shown) / 2, 0.5f};
        const drift_bounds own = shown.model == DRIFT_NONE
                                     ? drift_bounds_make(drift_vec3_negate(half), half)
                                     : game->models.items[shown.model].model->bounds;
        all = drift_bounds_union(all, drift_bounds_transform(own, &shown.transform));
    }
    return all;
}

static drift_geometry make_shape(const drift_allocator *allocator, const drift_shown_mesh *shown)
{
    switch (shown->form) {
    case DRIFT_FORM_SPHERE:
        return drift_geometry_sphere(allocator, 0.5f, ROUND_SEGMENTS);
    case DRIFT_FORM_CAPSULE:
        return drift_geometry_capsule(allocator, 0.5f, unit_height(shown), ROUND_SEGMENTS);
    case DRIFT_FORM_CYLINDER:
        return drift_geometry_cylinder(allocator, 0.5f, 1, ROUND_SEGMENTS);
    default:
        return drift_geometry_box(allocator, drift_vec3_splat(1));
    }
}

static drift_mesh shape_mesh(drift_game *game, drift_game_drawer *drawer,
                             const drift_shown_mesh *shown, drift_error *error)
{
    const uint64_t key = drift_hash_bytes(&shown->capsule_height, sizeof(float), shown->form);
    uint32_t index = drawer->shapes.count;
    if (!drift_map_find(&drawer->shapes_by_key, key, &index)) {
        drift_geometry geometry = make_shape(game->desc.allocator, shown);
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

// Every model is uploaded before the first frame that could show it, whether or not it does.
static bool upload_new_models(drift_game *game, drift_game_drawer *drawer, drift_error *error)
{
    while (drawer->models.count < game->models.count) {
        const drift_named_model *named = &game->models.items[drawer->models.count];
        drift_error cause;
        const drift_render_model model =
            named->model ? drift_render_model_create(drawer->renderer, named->model, &cause)
                         : (drift_render_model){0};
        if (named->model && !model.generation) {
            return drift_fail(error, cause.code, "%s: %s", named->name, cause.message);
        }
        if (!named->model) {
            drift_report(game->desc.logger, DRIFT_LOG_WARNING, "%s", named->failure->message);
        }
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->models, model);
    }
    return true;
}

// Null if it has none. One that the renderer refuses, after an unchecked edit, stays as it was.
static drift_material material_of(drift_game *game, drift_game_drawer *drawer,
                                  const drift_shown_mesh *shown)
{
    const drift_entity entity = shown->entity;
    if (!shown->missing && !drift_entity_has(game->entities, entity, &drift_surface_schema)) {
        return (drift_material){0};
    }
    drift_surface surface;
    drift_entity_get(game->entities, entity, &drift_surface_schema, &surface);
    if (shown->missing) {
        surface.color = drift_vec3_make(1, 0, 1);
    }
    if (entity.slot >= drawer->materials.count) {
        DRIFT_ARRAY_RESIZE(game->desc.allocator, &drawer->materials, entity.slot + 1);
    }
    drift_entity_material *held = &drawer->materials.items[entity.slot];
    const uint64_t hash = drift_hash_bytes(&surface, sizeof(surface), 0);
    if (held->hash != hash) {
        held->hash = hash;
        const drift_material_desc desc = {.surface = surface};
        if (held->material.generation) {
            drift_material_update(drawer->renderer, held->material, &desc, NULL);
        } else {
            held->material = drift_material_create(drawer->renderer, &desc, NULL);
        }
    }
    return held->material;
}

static bool has_light(const drift_model *model)
{
    for (uint32_t i = 0; model->light_count > 0 && i < model->node_count; ++i) {
        if (model->nodes[i].in_scene && model->nodes[i].light != DRIFT_NONE) {
            return true;
        }
    }
    return false;
}

bool drift_draw_meshes(drift_game *game, drift_game_drawer *drawer, float blend, bool *lit,
                       drift_error *error)
{
    const uint32_t count = drift_component_count(game->entities, &drift_mesh_component_schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_shown_mesh shown = drift_show_mesh(game, row, blend);
        drift_draw draw = drift_draw_defaults();
        draw.material = material_of(game, drawer, &shown);
        draw.transform = shown.transform;
        draw.flags = shown.shadows ? 0 : DRIFT_DRAW_NO_SHADOW;
        if (!upload_new_models(game, drawer, error)) {
            return false;
        }
        if (shown.model != DRIFT_NONE) {
            *lit = *lit || has_light(game->models.items[shown.model].model);
            drift_render_model_draw(drawer->renderer, drawer->models.items[shown.model], &draw);
            continue;
        }
        draw.mesh = shape_mesh(game, drawer, &shown, error);
        if (!draw.mesh.generation) {
            return false;
        }
        drift_render_draw(drawer->renderer, &draw);
    }
    return upload_new_models(game, drawer, error);
}

void drift_game_draw_model(drift_game *game, const char *name, const drift_draw *draw)
{
    drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    drift_error reported_later;
    const uint32_t index = drift_models_find(game, name, &reported_later);
    if (drawer && drawer->renderer && upload_new_models(game, drawer, NULL) &&
        index != DRIFT_NONE) {
        drift_render_model_draw(drawer->renderer, drawer->models.items[index], draw);
    }
}

void drift_release_meshes(drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->shapes.count; ++i) {
        drift_mesh_destroy(drawer->renderer, drawer->shapes.items[i]);
    }
    for (uint32_t i = 0; i < drawer->models.count; ++i) {
        drift_render_model_destroy(drawer->renderer, drawer->models.items[i]);
    }
    for (uint32_t i = 0; i < drawer->materials.count; ++i) {
        drift_material_destroy(drawer->renderer, drawer->materials.items[i].material);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->shapes);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->models);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->materials);
    drift_map_release(&drawer->shapes_by_key);
}
