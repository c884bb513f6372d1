#include "base/file.h"
#include "game/drawing/drawing.h"

static const drift_schema *const components[] = {&drift_mesh_component_schema,
                                                 &drift_surface_schema, &drift_light_schema,
                                                 &drift_environment_component_schema, NULL};

static bool start(drift_game *game, void *data, drift_error *error)
{
    (void)error;
    drift_game_drawer *drawer = data;
    drawer->shapes_by_key.allocator = game->desc.allocator;
    drawer->solids_by_content.allocator = game->desc.allocator;
    drawer->solids_by_handles.allocator = game->desc.allocator;
    drift_state_watch(game->state, drift_solids_forget_handles, drawer);
    return true;
}

static void stop(drift_game *game, void *data)
{
    drift_game_drawer *drawer = data;
    drift_state_unwatch(game->state, drawer);
    drift_release_meshes(game, drawer);
    drift_solids_release(game, drawer);
    drift_image_release(&drawer->panorama_image);
    if (drawer->renderer) {
        drift_texture_destroy(drawer->renderer, drawer->panorama);
    }
}

// All that it holds is made again from the components and models, as it is first drawn.
static void forget_renderer(drift_game *game, void *data)
{
    stop(game, data);
    *(drift_game_drawer *)data = (drift_game_drawer){0};
    start(game, data, NULL);
}

static void model_changed(drift_game *game, void *data, uint32_t model)
{
    drift_game_drawer *drawer = data;
    drift_solids_forget_handles(drawer);
    // They are uploaded in order, so those after it go too.
    while (drawer->models.count > model) {
        drift_render_model_destroy(drawer->renderer, drawer->models.items[--drawer->models.count]);
    }
    game->view_cuts += 1;
}

// Does nothing if it is the one that was last asked for.
static bool read_panorama(drift_game *game, drift_game_drawer *drawer,
                          const drift_environment_component *environment, drift_error *error)
{
    const char *name = drift_text_read(game->entities, environment->panorama);
    const uint64_t hash = drift_hash_text(name) | 1;
    if ((*name == 0 && environment->type != DRIFT_ENVIRONMENT_PANORAMA) ||
        (drawer->panorama_name == hash && !game->panorama_changed)) {
        return true;
    }
    const char *path = drift_path_beside(&game->arena, game->home, name);
    game->panorama = (drift_watched_file){*name ? path : NULL, drift_file_stamp(path), NULL};
    game->panorama_changed = false;
    drawer->panorama_name = hash;
    drift_image_release(&drawer->panorama_image);
    drawer->panorama_missing =
        *name ? !drift_panorama_load(&drawer->panorama_image, game->desc.allocator, path, error)
              : !drift_fail(error, DRIFT_ERROR_ARGUMENT,
                            "environment.panorama should name a .hdr file");
    return !drawer->panorama_missing;
}

bool drift_panorama_load(drift_image *image, const drift_allocator *allocator, const char *path,
                         drift_error *error)
{
    if (!drift_image_load(image, allocator, path, error)) {
        return false;
    }
    if (image->format != DRIFT_IMAGE_RGBA32F) {
        drift_image_release(image);
        return drift_fail(
            error, DRIFT_ERROR_UNSUPPORTED,
            "%s: a panorama must be a Radiance .hdr file, which holds true brightness", path);
    }
    return true;
}

static bool load(drift_game *game, void *data, drift_entity entity, drift_error *error)
{
    if (!drift_load_mesh(game, data, entity, error)) {
        return false;
    }
    drift_light light;
    drift_entity_get(game->entities, entity, &drift_light_schema, &light);
    if (light.type != DRIFT_LIGHT_POINT && drift_vec3_length(light.direction) == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "light.direction is zero; give the way that the light travels");
    }
    drift_environment_component environment;
    if (drift_entity_get(game->entities, entity, &drift_environment_component_schema,
                         &environment) &&
        !read_panorama(game, data, &environment, error)) {
        // So that it is refused again, if it is asked for again.
        ((drift_game_drawer *)data)->panorama_name = 0;
        return false;
    }
    return true;
}

static bool choose_environment(drift_game *game, drift_game_drawer *drawer,
                               drift_environment *chosen, drift_error *error)
{
    const drift_entity entity =
        drift_component_owner(game->entities, &drift_environment_component_schema, 0);
    drift_environment_component environment;
    drift_entity_get(game->entities, entity, &drift_environment_component_schema, &environment);
    drift_error cause;
    // A scene's has been checked, so play has set this one, and the game runs on.
    if (!read_panorama(game, drawer, &environment, &cause)) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
    }
    if (drawer->panorama_image.pixels) {
        drift_texture_destroy(drawer->renderer, drawer->panorama);
        drawer->panorama = drift_texture_create(drawer->renderer, &drawer->panorama_image,
                                                DRIFT_IMAGE_DATA, error);
        drift_image_release(&drawer->panorama_image);
        if (!drawer->panorama.generation) {
            return false;
        }
    }
    const bool panoramic =
        environment.panorama.id || environment.type == DRIFT_ENVIRONMENT_PANORAMA;
    const drift_environment_type shown =
        drawer->panorama_missing ? DRIFT_ENVIRONMENT_SKY : DRIFT_ENVIRONMENT_PANORAMA;
    *chosen = (drift_environment){panoramic ? shown : environment.type, environment.color,
                                  drawer->panorama};
    return true;
}

static bool draw_lights(drift_game *game, const drift_game_frame *frame)
{
    const uint32_t count = drift_component_count(game->entities, &drift_light_schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_entity entity = drift_component_owner(game->entities, &drift_light_schema, row);
        drift_light light;
        drift_entity_get(game->entities, entity, &drift_light_schema, &light);
        const drift_transform transform = drift_game_shown_transform(game, entity, frame->blend);
        const drift_affine placed = drift_transform_to_affine(&transform);
        drift_render_light(frame->renderer, &light, &placed);
    }
    return count > 0;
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
    if (drawer->renderer && drawer->renderer != frame->renderer) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "another renderer has drawn this game; call drift_game_forget_renderer() first");
    }
    drawer->renderer = frame->renderer;
    if (!frame->environment && !choose_environment(game, drawer, &drawing->environment, error)) {
        return false;
    }
    bool lit = draw_lights(game, frame);
    if (!drift_draw_meshes(game, drawer, frame->blend, &lit, error)) {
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
    .draw = draw,
    .forget_renderer = forget_renderer,
    .model_changed = model_changed,
};
