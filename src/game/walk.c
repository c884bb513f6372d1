// Any model as a game: its triangles are the level, and a character is set down somewhere in it.
#include "base/file.h"
#include "game/file_kind.h"
#include "game/game.h"

// A model outside this range was not made in metres, or not made to be walked in.
#define SMALLEST_LEVEL 4.0f
#define LARGEST_LEVEL 20000.0f
#define RESCALED_LEVEL 30.0f
#define HEADROOM 2.0f
#define LOOK_AROUND 12.0f
#define FLAT_ENOUGH 0.9f
#define FALL_LIMIT 30.0f

enum {
    SEARCH_SIDE = 24,
    MOST_FLOORS = 8,
    LOOK_DIRECTIONS = 8,
};

typedef struct start_point {
    drift_dvec3 position;
} start_point;

static const drift_field start_fields[] = {
    {DRIFT_FIELD(start_point, position, DVEC3), .help = "Where it goes back to after a fall"}};
static const drift_schema start_schema = DRIFT_SCHEMA("start", start_point, start_fields, NULL);

typedef struct spot {
    drift_dvec3 position;
    float yaw, score;
} spot;

static float free_share(const drift_world *world, drift_dvec3 from, drift_vec3 reach)
{
    drift_hit hit;
    return drift_world_cast_ray(world, &(drift_cast){.origin = from, .translation = reach}, &hit)
               ? hit.fraction
               : 1;
}

// A good spot has room all round it, a floor under that room, and walls in sight.
static spot judge(const drift_world *world, drift_dvec3 floor)
{
    const drift_dvec3 head = drift_dvec3_offset(floor, drift_vec3_make(0, HEADROOM * 0.75f, 0));
    spot judged = {.position = floor};
    float longest = 0;
    float shortest = 1;
    for (int i = 0; i < LOOK_DIRECTIONS; ++i) {
        const float yaw = 2 * DRIFT_PIF * (float)i / (float)LOOK_DIRECTIONS;
        const drift_vec3 reach =
            drift_quat_rotate(drift_quat_yaw_pitch(yaw, 0), drift_vec3_make(0, 0, -LOOK_AROUND));
        const float ahead = free_share(world, head, reach);
        const float behind = free_share(world, head, drift_vec3_negate(reach));
        const drift_dvec3 further = drift_dvec3_offset(head, drift_vec3_scale(reach, 0.3f * ahead));
        const bool has_floor = free_share(world, further, drift_vec3_make(0, -HEADROOM, 0)) < 1;
        judged.score += has_floor ? 1 + ahead + (ahead < 1 ? 0.75f : 0) : 0;
        shortest = drift_min(shortest, ahead);
        const float outlook = ahead + drift_min(behind, 0.5f) + (has_floor ? 1.0f : 0.0f);
        if (outlook > longest) {
            longest = outlook;
            judged.yaw = yaw;
        }
    }
    judged.score *= drift_min(shortest * LOOK_AROUND / HEADROOM, 1);
    return judged;
}

// Goes down through every floor below `top`. A ball meets only the fronts of faces, as feet do.
static void search_column(const drift_world *world, drift_dvec3 top, float depth, float worth,
                          spot *best)
{
    const float probe = 0.05f;
    const drift_dvec3 bottom = drift_dvec3_offset(top, drift_vec3_make(0, -depth, 0));
    drift_hit hit;
    for (int floor = 0; floor < MOST_FLOORS && top.y > bottom.y; ++floor) {
        const drift_cast down = {.origin = top, .translation = drift_dvec3_difference(bottom, top)};
        if (!drift_world_cast_capsule(world, &down, probe, 2 * probe, drift_quat_identity(),
                                      &hit)) {
            return;
        }
        const drift_dvec3 feet = drift_dvec3_offset(hit.point, drift_vec3_make(0, probe, 0));
        if (hit.normal.y > FLAT_ENOUGH &&
            free_share(world, feet, drift_vec3_make(0, HEADROOM, 0)) == 1) {
            spot found = judge(world, feet);
            found.score *= worth;
            *best = found.score > best->score ? found : *best;
        }
        top.y = hit.point.y - 4 * probe;
    }
}

static spot find_start(const drift_world *world, drift_bounds bounds)
{
    const drift_vec3 size = drift_bounds_size(bounds);
    const drift_vec3 center = drift_bounds_center(bounds);
    spot best = {.position = {center.x, bounds.min.y, bounds.max.z + 4}};
    for (int i = 0; i < SEARCH_SIDE * SEARCH_SIDE; ++i) {
        const int row = i / SEARCH_SIDE;
        const float x = ((float)(i % SEARCH_SIDE) + 0.5f) / (float)SEARCH_SIDE - 0.5f;
        const float z = ((float)row + 0.5f) / (float)SEARCH_SIDE - 0.5f;
        const drift_dvec3 top = {center.x + x * size.x, bounds.max.y + 1, center.z + z * size.z};
        search_column(world, top, size.y + 2, 1 - (x * x + z * z), &best);
    }
    return best;
}

static float level_scale(const drift_game *game, const char *path, drift_bounds bounds)
{
    const drift_vec3 size = drift_bounds_size(bounds);
    const float longest = drift_max(size.x, drift_max(size.y, size.z));
    if (longest >= SMALLEST_LEVEL && longest <= LARGEST_LEVEL) {
        return 1;
    }
    const float scale = drift_clamp(RESCALED_LEVEL / longest, 1e-6f, 1e6f);
    drift_report(game->desc.logger, DRIFT_LOG_INFO,
                 "%s is %.3g m across, so it is shown %.3g times its size", path, longest, scale);
    return scale;
}

static bool add_level(drift_game *game, const char *path, float scale, drift_error *error)
{
    drift_entities *entities = game->entities;
    const drift_entity level = drift_entity_create(entities, "level", error);
    drift_transform transform = drift_transform_defaults();
    drift_mesh_component mesh = drift_mesh_component_defaults();
    drift_collider_component collider = drift_collider_component_defaults();
    transform.scale = drift_vec3_splat(scale);
    mesh.form = collider.form = DRIFT_FORM_MODEL;
    mesh.model = collider.model = drift_text_make(entities, path);
    return drift_entity_set(entities, level, &drift_transform_schema, &transform, error) &&
           drift_entity_set(entities, level, &drift_mesh_component_schema, &mesh, error) &&
           drift_entity_set(entities, level, &drift_collider_component_schema, &collider, error);
}

// For a model that has no floor of its own.
static bool add_ground(drift_game *game, drift_bounds bounds, drift_error *error)
{
    drift_entities *entities = game->entities;
    const drift_entity ground = drift_entity_create(entities, "ground", error);
    drift_transform transform = drift_transform_defaults();
    drift_mesh_component mesh = drift_mesh_component_defaults();
    drift_collider_component collider = drift_collider_component_defaults();
    drift_surface grass = drift_surface_defaults();
    const float side =
        drift_min(40 * drift_vec3_length(drift_bounds_size(bounds)), DRIFT_PHYSICS_MAX_SIZE);
    transform.position = drift_dvec3_from(drift_bounds_center(bounds));
    transform.position.y = bounds.min.y - 0.51;
    mesh.box = collider.box = drift_vec3_make(side, 1, side);
    grass.color = drift_vec3_make(0.24f, 0.25f, 0.2f);
    grass.roughness = 1;
    return drift_entity_set(entities, ground, &drift_transform_schema, &transform, error) &&
           drift_entity_set(entities, ground, &drift_mesh_component_schema, &mesh, error) &&
           drift_entity_set(entities, ground, &drift_collider_component_schema, &collider, error) &&
           drift_entity_set(entities, ground, &drift_surface_schema, &grass, error);
}

static bool add_player(drift_game *game, spot where, drift_error *error)
{
    drift_entities *entities = game->entities;
    const drift_entity player = drift_entity_create(entities, "player", error);
    const drift_transform transform = {where.position, drift_quat_yaw_pitch(where.yaw, 0),
                                       drift_vec3_splat(1)};
    const start_point start = {where.position};
    drift_character_component character = drift_character_component_defaults();
    drift_mesh_component mesh = drift_mesh_component_defaults();
    drift_surface paint = drift_surface_defaults();
    drift_camera_component camera = drift_camera_component_defaults();
    character.has_player = true;
    character.speed = 6;
    character.step_height = 0.55f;
    character.max_slope = 50;
    mesh.form = DRIFT_FORM_CAPSULE;
    mesh.capsule = (drift_round_size){character.radius, character.height};
    paint.color = drift_vec3_make(0.9f, 0.25f, 0.05f);
    paint.roughness = 0.35f;
    camera.follow = player;
    camera.yaw = where.yaw;
    camera.pitch = -0.15f;
    return drift_entity_set(entities, player, &drift_transform_schema, &transform, error) &&
           drift_entity_set(entities, player, &start_schema, &start, error) &&
           drift_entity_set(entities, player, &drift_character_component_schema, &character,
                            error) &&
           drift_entity_set(entities, player, &drift_mesh_component_schema, &mesh, error) &&
           drift_entity_set(entities, player, &drift_surface_schema, &paint, error) &&
           drift_entity_set(entities, drift_entity_create(entities, "camera", error),
                            &drift_camera_component_schema, &camera, error);
}

static bool start(drift_game *game, drift_error *error)
{
    // With a floor under half of the ways out, and no more.
    const float poor_score = LOOK_DIRECTIONS;
    // Only its name enters the state, so the fingerprint does not depend on where it is.
    game->home = drift_game_user(game);
    const char *path = drift_path_name(game->home);
    const drift_model *model = drift_game_model(game, path, error);
    if (!model) {
        return false;
    }
    if (model->triangle_count == 0) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: it has no triangles to walk on", path);
    }
    const float scale = level_scale(game, path, model->bounds);
    if (!add_level(game, path, scale, error)) {
        return false;
    }
    const drift_bounds bounds = drift_game_bounds(game);
    spot where = find_start(drift_game_world(game), bounds);
    const drift_vec3 size = drift_bounds_size(bounds);
    const bool like_a_statue = size.y > 2 * drift_min(size.x, size.z);
    if (where.score <= poor_score || scale > 1 || like_a_statue) {
        where = (spot){.position = {drift_bounds_center(bounds).x, bounds.min.y,
                                    bounds.max.z + 2 + drift_max(size.x / 2, 1.5f * size.y)}};
        if (!add_ground(game, bounds, error)) {
            return false;
        }
    }
    return add_player(game, where, error);
}

static void bring_back_the_fallen(drift_game *game)
{
    const drift_entity player = drift_entity_find(game->entities, "player");
    drift_transform transform;
    drift_character_component character;
    start_point start;
    drift_entity_get(game->entities, player, &drift_transform_schema, &transform);
    drift_entity_get(game->entities, player, &drift_character_component_schema, &character);
    drift_entity_get(game->entities, player, &start_schema, &start);
    if (character.velocity.y < -FALL_LIMIT &&
        transform.position.y < drift_game_bounds(game).min.y + 1) {
        transform.position = start.position;
        drift_entity_set(game->entities, player, &drift_transform_schema, &transform, NULL);
        drift_body_set_velocity(drift_game_world(game), drift_game_body(game, player),
                                (drift_vec3){0});
    }
}

bool drift_game_for_file(const char *path, drift_game_desc *desc, drift_error *error)
{
    static const drift_schema *const components[] = {&start_schema, NULL};
    *desc = drift_game_defaults();
    desc->title = path;
    switch (drift_file_kind_of(path, error)) {
    case DRIFT_FILE_MODEL:
        desc->components = components;
        desc->user = (void *)path;
        desc->start = start;
        desc->tick = bring_back_the_fallen;
        return true;
    case DRIFT_FILE_SCENE:
        desc->scene = path;
        return true;
    case DRIFT_FILE_IMAGE:
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: this is a picture; give a scene (.json) or a model", path);
    default:
        return false;
    }
}
