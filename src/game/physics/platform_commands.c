// The commands that make, steer and remove platforms in play.
#include "game/fields.h"
#include "game/physics/physics.h"
#include "game/physics/routes.h"

#include <string.h>

#define SPAWNED "spawned:"
#define SMALLEST_SIDE 0.05
#define LARGEST_SIDE 100

#define POSITION_FIELD(owner, text)                                                                \
    {                                                                                              \
        DRIFT_FIELD(owner, position, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .help = (text)     \
    }

static const drift_field creating_fields[] = {
    {DRIFT_FIELD(drift_create_platform, id, STRING),
     .help = "Its name, which starts with \"spawned:\""},
    POSITION_FIELD(drift_create_platform, "Of its centre, within that place"),
    {DRIFT_FIELD(drift_create_platform, yaw, F64), DRIFT_YAW_RANGE, .unit = "rad",
     .help = "Which way it faces"},
    {DRIFT_FIELD(drift_create_platform, size, VEC3), .initial = {2, 0.2, 2},
     DRIFT_RANGE(SMALLEST_SIDE, LARGEST_SIDE), .unit = "m", .help = "Of its box"},
    {DRIFT_FIELD(drift_create_platform, like, ENTITY), .help = "Whose `material` it takes"},
};
DRIFT_DEFINE_SCHEMA("create_platform", drift_create_platform, creating_fields,
                    "Makes a box in the active place, which waits for a target.")

static const drift_field retargeting_fields[] = {
    {DRIFT_FIELD(drift_retarget_platform, platform, ENTITY), .help = "One that has no route"},
    POSITION_FIELD(drift_retarget_platform, "Where it goes, within its parent"),
    DRIFT_OPTIONAL(drift_retarget_platform, yaw, F64, DRIFT_YAW_RANGE, .unit = "rad",
                   .help = "Which way it turns to face"),
};
const drift_schema drift_retarget_platform_schema =
    DRIFT_SCHEMA("retarget_platform", drift_retarget_platform, retargeting_fields,
                 "Sends a platform somewhere.");

static const drift_field removing_fields[] = {
    {DRIFT_FIELD(drift_remove_platform, platform, ENTITY),
     .help = "One that was created, and has no children"}};
const drift_schema drift_remove_platform_schema =
    DRIFT_SCHEMA("remove_platform", drift_remove_platform, removing_fields, "Destroys a platform.");

static bool is_spawned(const char *name)
{
    return strncmp(name, SPAWNED, strlen(SPAWNED)) == 0 && strlen(name) > strlen(SPAWNED);
}

// These are found by name, so that physics links no drawing.
static bool dress(drift_entities *entities, drift_entity entity,
                  const drift_create_platform *wanted, drift_error *error)
{
    const drift_schema *meshes = drift_component_find(entities, "mesh");
    const drift_schema *materials = drift_component_find(entities, "material");
    _Alignas(max_align_t) char material[DRIFT_MAX_COMPONENT_SIZE];
    if (!meshes || !materials || meshes->size != sizeof(drift_mesh_component)) {
        return true;
    }
    drift_mesh_component mesh;
    drift_schema_defaults(meshes, &mesh);
    mesh.box = wanted->size;
    if (wanted->like.generation && !drift_entity_get(entities, wanted->like, materials, material)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "\"%s\" has no material to take",
                          drift_entity_name(entities, wanted->like));
    }
    return drift_entity_set(entities, entity, meshes, &mesh, error) &&
           (!wanted->like.generation ||
            drift_entity_set(entities, entity, materials, material, error));
}

static bool create(drift_game *game, uint32_t player, const void *value, drift_error *error)
{
    (void)player;
    const drift_create_platform *wanted = value;
    drift_entities *entities = game->entities;
    if (!is_spawned(wanted->id)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "create_platform.id must be \"" SPAWNED "\" and something unique");
    }
    const drift_transform transform = {
        wanted->position, drift_quat_yaw_pitch((float)wanted->yaw, 0), drift_vec3_splat(1)};
    const drift_parent place = {drift_game_place(game), true};
    drift_collider_component collider = drift_collider_component_defaults();
    collider.box = wanted->size;
    drift_platform_component platform = drift_platform_component_defaults();
    platform.target = wanted->position;
    platform.has_target = true;
    const drift_entity entity = drift_entity_create(entities, wanted->id, error);
    return entity.generation &&
           drift_entity_set(entities, entity, &drift_transform_schema, &transform, error) &&
           (!place.entity.generation ||
            drift_entity_set(entities, entity, &drift_parent_schema, &place, error)) &&
           drift_entity_set(entities, entity, &drift_collider_component_schema, &collider, error) &&
           drift_entity_set(entities, entity, &drift_platform_component_schema, &platform, error) &&
           dress(entities, entity, wanted, error);
}

static bool refuse(const drift_game *game, drift_entity entity, const char *why, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "\"%s\" %s",
                      drift_entity_name(game->entities, entity), why);
}

static bool check_platform(const drift_game *game, drift_entity entity, drift_error *error)
{
    if (!drift_entity_has(game->entities, entity, &drift_platform_component_schema)) {
        return refuse(game, entity, "is not a platform", error);
    }
    if (drift_entity_parked(game->entities, entity)) {
        return refuse(game, entity, "is not in the active place", error);
    }
    return drift_platform_route_of(game->entities, entity).legs == 0 ||
           refuse(game, entity, "follows a route", error);
}

static bool retarget(drift_game *game, uint32_t player, const void *value, drift_error *error)
{
    (void)player;
    const drift_retarget_platform *wanted = value;
    drift_platform_component platform;
    drift_entity_get(game->entities, wanted->platform, &drift_platform_component_schema, &platform);
    platform.target = wanted->position;
    platform.has_target = true;
    platform.target_yaw = wanted->has_yaw ? wanted->yaw : platform.target_yaw;
    platform.has_target_yaw |= wanted->has_yaw;
    return check_platform(game, wanted->platform, error) &&
           drift_entity_set(game->entities, wanted->platform, &drift_platform_component_schema,
                            &platform, error);
}

static bool remove_platform(drift_game *game, uint32_t player, const void *value,
                            drift_error *error)
{
    (void)player;
    const drift_entity entity = ((const drift_remove_platform *)value)->platform;
    if (!check_platform(game, entity, error)) {
        return false;
    }
    if (!is_spawned(drift_entity_name(game->entities, entity))) {
        return refuse(game, entity, "is the scene's own, and was not created by a command", error);
    }
    if (drift_entity_first_child(game->entities, entity).generation) {
        return refuse(game, entity, "has children; remove them or set them free first", error);
    }
    drift_entity_destroy(game->entities, entity);
    return true;
}

const drift_command_type drift_platform_commands[DRIFT_PLATFORM_COMMANDS] = {
    {&drift_create_platform_schema, create},
    {&drift_retarget_platform_schema, retarget},
    {&drift_remove_platform_schema, remove_platform},
};
