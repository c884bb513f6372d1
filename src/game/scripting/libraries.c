// What a game gives its scripts: libraries, the objects that `uses` names, and components.
#include "drift/cloth_component.h"
#include "drift/flow.h"
#include "game/animation/animation.h"
#include "game/audio/sounds.h"
#include "game/cinema/cinema.h"
#include "game/physics/physics.h"
#include "game/ragdolls/ragdolls.h"
#include "game/scripting/bindings/bindings.h"
#include "game/vehicles/vehicles.h"

static const drift_script_library *const libraries[] = {
    &drift_script_animation, &drift_script_assets,
    &drift_script_audio,     &drift_script_camera,
    &drift_script_character, &drift_script_cloth,
    &drift_script_draw,      &drift_script_ecs,
    &drift_script_entities,  &drift_script_game,
    &drift_script_ghost,     &drift_script_input,
    &drift_script_json,      &drift_script_persistence,
    &drift_script_physics,   &drift_script_ragdoll,
    &drift_script_random,    &drift_script_render,
    &drift_script_rollback,  &drift_script_scene,
    &drift_script_terrain,   &drift_script_time,
    &drift_script_timers,    &drift_script_tween,
    &drift_script_vehicle,   NULL};

// Those of drift_game_defaults().
static const drift_schema *const components[] = {
    &drift_transform_schema,
    &drift_parent_schema,
    &drift_prefab_component_schema,
    &drift_camera_component_schema,
    &drift_place_component_schema,
    &drift_persistent_component_schema,
    &drift_collider_component_schema,
    &drift_body_component_schema,
    &drift_joint_component_schema,
    &drift_joint_origin_schema,
    &drift_character_component_schema,
    &drift_platform_component_schema,
    &drift_ground_component_schema,
    &drift_liquid_component_schema,
    DRIFT_DRAWN_COMPONENTS,
    DRIFT_ANIMATED_COMPONENTS,
    &drift_cloth_component_schema,
    DRIFT_SOUND_COMPONENTS,
    DRIFT_VEHICLE_COMPONENTS DRIFT_RAGDOLL_COMPONENTS DRIFT_CINEMA_COMPONENTS &drift_kept_schema,
    NULL};

drift_program_desc drift_game_program_defaults(void)
{
    drift_program_desc desc = drift_program_defaults();
    desc.libraries = libraries;
    desc.components = components;
    return desc;
}

// The game's own come first, so that one may take the place of the engine's.
static void gather_libraries(drift_game *game, drift_game_scripting *self)
{
    const drift_script_library *const *own = game->desc.scripting.libraries;
    size_t count = 0;
    while (own && own[count]) {
        ++count;
    }
    const drift_script_library **all =
        DRIFT_ARENA_NEW(&game->arena, const drift_script_library *, count + DRIFT_COUNT(libraries));
    for (size_t i = 0; i < count + DRIFT_COUNT(libraries); ++i) {
        all[i] = i < count ? own[i] : libraries[i - count];
    }
    self->desc.libraries = all;
}

// The engine has one of each of its types, and its functions need no handle to find that.
static void gather_services(drift_game *game, drift_game_scripting *self)
{
    const drift_scripting *wanted = &game->desc.scripting;
    DRIFT_ARRAY(drift_script_service) all = {0};
    for (uint32_t i = 0; i < wanted->service_count; ++i) {
        DRIFT_ARRAY_PUSH(game->desc.allocator, &all, wanted->services[i]);
    }
    for (const drift_script_library *const *library = libraries; *library; ++library) {
        for (const char *const *type = (*library)->types; type && *type; ++type) {
            DRIFT_ARRAY_PUSH(game->desc.allocator, &all, (drift_script_service){*type, 0});
        }
    }
    drift_script_service *kept = DRIFT_ARENA_NEW(&game->arena, drift_script_service, all.count);
    for (uint32_t i = 0; i < all.count; ++i) {
        kept[i] = all.items[i];
    }
    self->desc.services = kept;
    self->desc.service_count = all.count;
    DRIFT_ARRAY_FREE(game->desc.allocator, &all);
}

void drift_scripting_gather(drift_game *game, drift_game_scripting *self)
{
    uint32_t count = 0;
    while (drift_component_at(game->entities, count)) {
        ++count;
    }
    self->components = DRIFT_ARENA_NEW(&game->arena, const drift_schema *, (size_t)count + 1);
    for (uint32_t i = 0; i < count; ++i) {
        self->components[i] = drift_component_at(game->entities, i);
    }
    gather_libraries(game, self);
    gather_services(game, self);
}
