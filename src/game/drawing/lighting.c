// The components that light a scene, and those that reflect, bounce and veil its light.
#include "drift/flow.h"
#include "game/drawing/drawing.h"

#include <string.h>

// An even light of one nit, in the first of the harmonics.
#define EVEN_NIT 3.5449077f
#define LARGEST_EMITTER 1000.0f

typedef struct drawing_pass {
    drift_game *game;
    drift_game_drawer *drawer;
    float blend;
} drawing_pass;

static bool load_light(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                       drift_error *error)
{
    drift_light light;
    return !drift_entity_get(game->entities, entity, &drift_light_schema, &light) ||
           (drift_light_check(&light, error) &&
            drift_light_table_load(game, drawer, false, light.profile, error) &&
            drift_image_load_wished(game, drawer, drift_wish_cookie(entity, light.cookie), error));
}

static bool load_environment(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                             drift_error *error)
{
    drift_environment_component environment;
    drift_entity_get(game->entities, entity, &drift_environment_component_schema, &environment);
    if (environment.type == DRIFT_ENVIRONMENT_PANORAMA && !environment.panorama.id) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "environment.panorama should name a .hdr file");
    }
    return drift_image_load_wished(game, drawer, drift_wish_panorama(entity, environment.panorama),
                                   error);
}

bool drift_load_lighting(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                         drift_error *error)
{
    const drift_entities *entities = game->entities;
    drift_reflection_probe probe;
    drift_mirror mirror;
    drift_fog fog;
    return load_light(game, drawer, entity, error) &&
           load_environment(game, drawer, entity, error) &&
           (!drift_entity_get(entities, entity, &drift_reflection_probe_schema, &probe) ||
            drift_image_load_wished(game, drawer, drift_wish_panorama(entity, probe.panorama),
                                    error)) &&
           (!drift_entity_get(entities, entity, &drift_mirror_schema, &mirror) ||
            drift_mirror_check(&mirror, error)) &&
           (!drift_entity_get(entities, entity, &drift_fog_schema, &fog) ||
            drift_fog_check(&fog, error));
}

drift_environment drift_choose_environment(drift_game *game, drift_game_drawer *drawer)
{
    const drift_entity entity =
        drift_component_owner(game->entities, &drift_environment_component_schema, 0);
    drift_environment_component given;
    drift_entity_get(game->entities, entity, &drift_environment_component_schema, &given);
    const drift_scene_image image =
        drift_image_find(game, drawer, drift_wish_panorama(entity, given.panorama));
    if (!image.loading) {
        drawer->panorama = image.texture;
    }
    drift_environment chosen = {given.type, given.color, drawer->panorama};
    if (given.panorama.id || given.type == DRIFT_ENVIRONMENT_PANORAMA) {
        chosen.type =
            chosen.panorama.generation ? DRIFT_ENVIRONMENT_PANORAMA : DRIFT_ENVIRONMENT_SKY;
    }
    return chosen;
}

// False past the last row.
static bool read_row(const drawing_pass *pass, const drift_schema *schema, uint32_t row,
                     void *value, drift_affine *placed)
{
    const drift_entities *entities = pass->game->entities;
    if (row >= drift_component_count(entities, schema)) {
        return false;
    }
    const drift_entity entity = drift_component_owner(entities, schema, row);
    drift_entity_get(entities, entity, schema, value);
    const drift_transform transform = drift_game_shown_transform(pass->game, entity, pass->blend);
    *placed = drift_transform_to_affine(&transform);
    return true;
}

static drift_entity owner_of(const drawing_pass *pass, const drift_schema *schema, uint32_t row)
{
    return drift_component_owner(pass->game->entities, schema, row);
}

// The renderer knows a bake only by its box, which another place or scene may have too, and which
// an edit leaves as it was.
static uint32_t version_here(const drift_game *game, uint32_t version)
{
    const drift_entity place = drift_game_place(game);
    const char *scene = drift_game_scene(game, 0);
    const uint32_t parts[] = {place.slot, place.generation, game->reloads, game->files.edition};
    const uint64_t seed = scene ? drift_hash_text(scene) : 0;
    return version + (uint32_t)drift_hash_bytes(parts, sizeof(parts), seed);
}

static void draw_volumes(const drawing_pass *pass)
{
    drift_renderer *renderer = pass->drawer->renderer;
    drift_affine placed;
    drift_reflection_probe probe;
    for (uint32_t i = 0; read_row(pass, &drift_reflection_probe_schema, i, &probe, &placed); ++i) {
        probe.version = version_here(pass->game, probe.version);
        const drift_image_wish wish =
            drift_wish_panorama(owner_of(pass, &drift_reflection_probe_schema, i), probe.panorama);
        drift_render_reflection_probe(renderer, &probe, &placed,
                                      drift_image_find(pass->game, pass->drawer, wish).texture);
    }
    drift_probe_grid grid;
    for (uint32_t i = 0; read_row(pass, &drift_probe_grid_schema, i, &grid, &placed); ++i) {
        grid.version = version_here(pass->game, grid.version);
        drift_render_probe_grid(renderer, &grid, &placed);
    }
    drift_mirror mirror;
    for (uint32_t i = 0; read_row(pass, &drift_mirror_schema, i, &mirror, &placed); ++i) {
        drift_render_mirror(renderer, &mirror, &placed);
    }
    drift_reflection_box box;
    for (uint32_t i = 0; read_row(pass, &drift_reflection_box_schema, i, &box, &placed); ++i) {
        drift_render_reflection_box(renderer, &box, &placed);
    }
}

// A lamp within its own entity's shape would light nothing, so the shape is taken for its emitter.
static float radius_of_own_shape(const drawing_pass *pass, uint32_t light_row, drift_dvec3 position)
{
    const drift_entities *entities = pass->game->entities;
    const drift_entity entity = drift_component_owner(entities, &drift_light_schema, light_row);
    if (!drift_entity_has(entities, entity, &drift_mesh_component_schema)) {
        return 0;
    }
    const drift_shown_mesh shown = drift_show_mesh_of(pass->game, entity, pass->blend);
    if (!shown.shadows || shown.model != DRIFT_NONE || shown.solid != DRIFT_NONE) {
        return 0;
    }
    const drift_vec3 away =
        drift_vec3_abs(drift_dvec3_difference(shown.transform.origin, position));
    const drift_vec3 half = drift_mat3_apply_extent(shown.transform.basis, shown.bounds.max);
    const bool within = away.x < half.x && away.y < half.y && away.z < half.z;
    const drift_vec3 reach = drift_vec3_add(away, half);
    return within ? drift_min(drift_max(reach.x, drift_max(reach.y, reach.z)), LARGEST_EMITTER) : 0;
}

void drift_draw_lighting(drift_game *game, drift_game_drawer *drawer, float blend)
{
    const drawing_pass pass = {game, drawer, blend};
    drift_affine placed;
    drift_light light;
    for (uint32_t i = 0; read_row(&pass, &drift_light_schema, i, &light, &placed); ++i) {
        if (light.shadows && light.type != DRIFT_LIGHT_SUN) {
            light.radius = drift_max(light.radius, radius_of_own_shape(&pass, i, placed.origin));
        }
        const drift_image_wish cookie =
            drift_wish_cookie(owner_of(&pass, &drift_light_schema, i), light.cookie);
        const drift_light_patterns patterns = {drift_profile_named(game, drawer, light.profile),
                                               drift_image_find(game, drawer, cookie).pattern};
        drift_render_patterned_light(drawer->renderer, &light, &placed, patterns);
    }
    draw_volumes(&pass);
    drift_fog fog;
    for (uint32_t i = 0; read_row(&pass, &drift_fog_schema, i, &fog, &placed); ++i) {
        drift_render_fog(drawer->renderer, &fog);
    }
}

drift_ambient drift_ambient_of(drift_game *game, drift_game_drawer *drawer, drift_entity entity)
{
    drift_ambient_component given;
    if (!drift_entity_has(game->entities, entity, &drift_ambient_component_schema)) {
        return (drift_ambient){0};
    }
    drift_entity_get(game->entities, entity, &drift_ambient_component_schema, &given);
    drift_harmonics light = {0};
    uint32_t count = 0;
    const void *items =
        drift_list_read(game->entities, given.harmonics, sizeof(drift_vec3), &count);
    if (items) {
        memcpy(&light, items, drift_min_u32(count, DRIFT_HARMONICS) * sizeof(drift_vec3));
    }
    light.coefficients[0] = drift_vec3_add_scaled(light.coefficients[0], given.color, EVEN_NIT);

    // They are handed out afresh in each picture, so none is kept for an entity that has gone.
    if (drawer->ambients_taken == drawer->ambients.count) {
        const drift_ambient made = drift_ambient_create(drawer->renderer, &light, NULL);
        if (!made.generation) {
            return made;
        }
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->ambients, made);
    }
    const drift_ambient ambient = drawer->ambients.items[drawer->ambients_taken++];
    drift_ambient_update(drawer->renderer, ambient, &light, NULL);
    return ambient;
}

void drift_release_lighting(drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->ambients.count; ++i) {
        drift_ambient_destroy(drawer->renderer, drawer->ambients.items[i]);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->ambients);
    drift_light_tables_release(game, drawer);
}
