#include "game/drawing/drawing.h"

static const drift_schema *const components[] = {DRIFT_DRAWN_COMPONENTS, NULL};

static void restored(void *data)
{
    drift_game_drawer *drawer = data;
    drawer->restores += 1;
    drift_solids_forget_handles(drawer);
}

static bool start(drift_game *game, void *data, drift_error *error)
{
    (void)error;
    drift_game_drawer *drawer = data;
    drawer->shapes_by_key.allocator = game->desc.allocator;
    drawer->solids_by_content.allocator = game->desc.allocator;
    drawer->solids_by_handles.allocator = game->desc.allocator;
    drawer->tables_by_name.allocator = game->desc.allocator;
    drawer->images.by_key.allocator = game->desc.allocator;
    drawer->sculptures.by_entity.allocator = game->desc.allocator;
    drift_state_watch(game->state, restored, drawer);
    return true;
}

static void release(drift_game *game, drift_game_drawer *drawer)
{
    drift_state_unwatch(game->state, drawer);
    drift_release_decals(game, drawer);
    drift_release_scatters(game, drawer);
    drift_release_lists(game, drawer);
    drift_release_shader_passes(game, drawer);
    drift_release_sculptures(game, drawer);
    drift_release_meshes(game, drawer);
    drift_release_materials(game, drawer);
    drift_shaders_release(game, &drawer->shaders, drawer->renderer);
    drift_images_forget_renderer(drawer);
    drift_release_feeds(game, drawer);
    drift_solids_release(game, drawer);
    drift_release_lighting(game, drawer);
}

static void stop(drift_game *game, void *data)
{
    release(game, data);
    drift_images_release(game, data);
}

// The manager uploads its textures again. The rest is made from the components and models, as it is
// first drawn.
static void forget_renderer(drift_game *game, void *data)
{
    drift_game_drawer *drawer = data;
    release(game, drawer);
    *drawer = (drift_game_drawer){.images = drawer->images};
    start(game, data, NULL);
}

// A game that draws nothing has its panoramas too.
static void tick(drift_game *game, void *data)
{
    if (game->scene_has_gone) {
        drift_images_sweep(game, data);
    }
}

static void model_changed(drift_game *game, void *data, uint32_t model)
{
    (void)model;
    drift_solids_forget_handles(data);
    game->view_cuts += 1;
}

static void forget_model(drift_game *game, void *data, uint32_t model)
{
    drift_forget_drawn_model(game, data, model);
}

static bool load_lens(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                      drift_error *error)
{
    drift_lens lens;
    return !drift_entity_has(game->entities, entity, &drift_lens_schema) ||
           (drift_entity_get(game->entities, entity, &drift_lens_schema, &lens) &&
            drift_light_table_load(game, drawer, true, lens.grade, error));
}

static bool load(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    return drift_load_mesh(game, data, entity, error) &&
           drift_load_sculpture(game, entity, error) &&
           drift_load_shader_pass(game, entity, error) &&
           drift_load_material(game, data, entity, error) &&
           drift_load_lighting(game, data, entity, error) && load_lens(game, data, entity, error) &&
           drift_check_camera(game, entity, error);
}

static bool connect_entity(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    return drift_load_decals(game, data, entity, error) && drift_load_scatter(game, entity, error);
}

static drift_components_in_use find_components_in_use(const drift_entities *entities)
{
    return (drift_components_in_use){
        .maps = drift_component_count(entities, &drift_maps_component_schema) > 0,
        .layers = drift_component_count(entities, &drift_layers_component_schema) > 0,
        .effects = drift_component_count(entities, &drift_surface_effect_schema) > 0 ||
                   drift_component_count(entities, &drift_slice_effects_component_schema) > 0,
        .appearance = drift_component_count(entities, &drift_appearance_component_schema) > 0,
        .overlay = drift_component_count(entities, &drift_mesh_overlay_schema) > 0,
        .scatter = drift_component_count(entities, &drift_scatter_component_schema) > 0,
        .shader = drift_component_count(entities, &drift_shader_component_schema) > 0,
        .simplify = drift_component_count(entities, &drift_simplifying_schema) > 0,
        .lists = drift_component_count(entities, &drift_draw_list_component_schema) > 0,
    };
}

static bool read_last(const drift_entities *entities, const drift_schema *schema, void *value)
{
    const uint32_t count = drift_component_count(entities, schema);
    return count > 0 &&
           drift_entity_get(entities, drift_component_owner(entities, schema, count - 1), schema,
                            value);
}

static void draw_over_all_surfaces(const drift_entities *entities, drift_renderer *renderer)
{
    drift_weather weather;
    drift_surface_dials dials;
    if (read_last(entities, &drift_weather_schema, &weather)) {
        drift_render_weather(renderer, &weather);
    }
    if (read_last(entities, &drift_surface_dials_schema, &dials)) {
        drift_render_surface_dials(renderer, &dials);
    }
}

// So weak that a glow of one nit, which is what models have, shows as white.
static void draw_default_sun(drift_renderer *renderer, drift_environment_type environment)
{
    drift_light sun = drift_light_defaults();
    if (environment == DRIFT_ENVIRONMENT_SKY) {
        sun.direction = drift_vec3_make(-0.45f, -0.75f, -0.5f);
        sun.color = drift_vec3_make(1, 0.89f, 0.74f);
        sun.intensity = 3.2f;
    } else if (environment == DRIFT_ENVIRONMENT_STUDIO) {
        // From the key soft box.
        sun.direction = drift_vec3_make(0.5f, -0.85f, -0.6f);
        sun.intensity = 2.2f;
    } else {
        return;
    }
    const drift_affine unturned = drift_affine_identity();
    drift_render_light(renderer, &sun, &unturned);
}

static bool draw(drift_game *game, void *data, drift_game_drawing *drawing, drift_error *error)
{
    drift_game_drawer *drawer = data;
    const drift_game_frame *frame = drawing->frame;
    if (!drawer->renderer) {
        drawer->renderer = frame->renderer;
        game->models_changed = true;
    }
    drawer->ambients_taken = 0;
    drawer->pictures += 1;
    drift_images_begin_frame(game, drawer, frame->off_screen || drawer->pictures == 1,
                             frame->seconds);
    drift_draw_feeds(game, drawer, frame);
    if (!frame->environment) {
        drawing->environment = drift_choose_environment(game, drawer);
    }
    drift_draw_lighting(game, drawer, frame->blend);
    draw_over_all_surfaces(game->entities, frame->renderer);
    drawer->in_use = find_components_in_use(game->entities);
    drawer->in_use.crowds =
        game->posing && drift_component_count(game->entities, game->posing->crowd) > 0;
    drift_draw_shader_passes(game, drawer, frame->blend);
    drift_draw_screen_shaders(game, drawer);
    drift_decals_begin_frame(game, drawer);
    drift_sculptures_begin_frame(game, drawer, frame->view.cut || game->cameras.cut);
    bool lit = drift_component_count(game->entities, &drift_light_schema) > 0;
    if (!drift_draw_lists(game, drawer, frame->blend, error) ||
        !drift_draw_meshes(game, drawer, frame->blend, &lit, error) ||
        !drift_draw_scatters(game, drawer, frame->blend, error) ||
        !drift_draw_decals(game, drawer, frame->blend, error)) {
        return false;
    }
    if (!lit) {
        draw_default_sun(frame->renderer, drawing->environment.type);
    }
    return true;
}

const drift_module drift_drawing_module = {
    .components = components,
    .size = sizeof(drift_game_drawer),
    .start = start,
    .stop = stop,
    .load = load,
    .connect = connect_entity,
    .tick = tick,
    .draw = draw,
    .forget_renderer = forget_renderer,
    .model_changed = model_changed,
    .forget_model = forget_model,
};
