// One tick of every ragdoll, after physics has moved its bones and its animator has advanced.
#include "game/animation/animation.h"
#include "game/physics/physics.h"
#include "game/ragdolls/ragdolls.h"
#include "sim/entities/watch.h"
#include "sim/physics/query.h"
#include "sim/physics/shape.h"

#include <string.h>

#define SLACKENING 4.0f     // a second
#define RESTING 0.25f       // seconds for which it has been still
#define STILL 1e-4f         // metres, by which a mover is not worth moving
#define RIDING 0.1f         // m/s over a platform, under which a bone is still
#define PLATFORM_REACH 2.0f // metres below its hips

#define PUBLISH(entities, entity, member)                                                          \
    drift_entity_publish(entities, entity, &drift_ragdoll_component_schema,                        \
                         offsetof(drift_ragdoll_component, member))

// Under its hips, and as low as any of it lies, unless the ground there is higher.
static drift_dvec3 find_footing(const drift_game_ragdoll_data *self, drift_ragdoll ragdoll)
{
    const drift_world *world = self->game->physics->world;
    const drift_body hips = drift_ragdoll_body(self->ragdolls, ragdoll, 0);
    const drift_dvec3 origin = drift_body_position(world, hips);
    float drop = 0;
    for (uint32_t i = 0; i < drift_ragdoll_bones(self->ragdolls, ragdoll); ++i) {
        const drift_body_record *body =
            drift_body_find(world, drift_ragdoll_body(self->ragdolls, ragdoll, i));
        if (body) {
            const drift_place *place = drift_place_of(world, body);
            const drift_convex capsule =
                drift_shape_convex(&body->shape, drift_vec3_splat(0), place->rotation);
            drop = drift_max(drop, (float)(origin.y - place->position.y) +
                                       drift_convex_extent(&capsule).y);
        }
    }
    const drift_filter scenery = {.roles = 1u << DRIFT_ROLE_STATIC | 1u << DRIFT_ROLE_KINEMATIC,
                                  .mover = hips};
    drift_hit hit;
    return drift_find_ray(world, &scenery, origin, drift_vec3_make(0, -drop, 0), &hit)
               ? hit.point
               : drift_dvec3_offset(origin, drift_vec3_make(0, -drop, 0));
}

// So that cameras follow it, and it gets up where it fell.
static void drag_along(drift_game_ragdoll_data *self, drift_actor *actor, drift_ragdoll ragdoll,
                       drift_entity mover)
{
    drift_game *game = self->game;
    drift_world *world = game->physics->world;
    const drift_vec3 shift =
        drift_dvec3_difference(find_footing(self, ragdoll), actor->shown.transform.origin);
    if (!(drift_vec3_length(shift) > STILL)) {
        return;
    }
    drift_transform place = drift_entity_world_transform(game->entities, mover);
    place.position = drift_dvec3_offset(place.position, shift);
    drift_error too_far;
    drift_entity_set_world_transform(game->entities, mover, &place, &too_far);
    actor->shown = drift_show_mesh_of(game, actor->entity, 1);
    const drift_body ghost = drift_physics_body_of(game->physics, mover);
    if (drift_body_awake(world, ghost)) {
        drift_body_set_velocity(world, ghost, drift_vec3_splat(0));
        drift_body_set_angular_velocity(world, ghost, drift_vec3_splat(0));
    }
}

static void drive(const drift_game_ragdoll_data *self, drift_actor *actor, drift_ragdoll ragdoll,
                  const drift_kept_bone *bones, drift_ragdoll_effort effort)
{
    drift_bone_place places[DRIFT_RAGDOLL_MAX_BONES];
    const drift_pose *pose =
        effort.power > 0 || effort.support > 0 ? drift_actor_pose(actor, DRIFT_BEFORE_FEET) : NULL;
    for (uint32_t i = 0; pose && i < drift_ragdoll_bones(self->ragdolls, ragdoll); ++i) {
        places[i] = drift_place_in_pose(actor, pose, bones[i].joint);
    }
    drift_error cause;
    if (!drift_ragdoll_drive(self->ragdolls, ragdoll, pose ? places : NULL, effort, &cause)) {
        drift_actor_fault(actor, "", &cause);
    }
}

static bool is_resting(const drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    return !record || drift_place_of(world, record)->still_time >= RESTING;
}

// Whether every bone goes with a platform that is under it. Such bodies are never still themselves.
static bool rides(const drift_game_ragdoll_data *self, drift_ragdoll ragdoll)
{
    const drift_world *world = self->game->physics->world;
    const drift_body hips = drift_ragdoll_body(self->ragdolls, ragdoll, 0);
    const drift_filter platforms = {.roles = 1u << DRIFT_ROLE_KINEMATIC, .mover = hips};
    drift_hit hit;
    bool still = drift_body_awake(world, hips) &&
                 drift_find_ray(world, &platforms, drift_body_position(world, hips),
                                drift_vec3_make(0, -PLATFORM_REACH, 0), &hit);
    for (uint32_t i = 0; still && i < drift_ragdoll_bones(self->ragdolls, ragdoll); ++i) {
        const drift_body bone = drift_ragdoll_body(self->ragdolls, ragdoll, i);
        const drift_vec3 arm = drift_dvec3_difference(
            drift_body_position(world, bone),
            drift_place_of(world, drift_body_at(world, hit.body.slot))->position);
        const drift_vec3 carried =
            drift_vec3_add(drift_body_velocity(world, hit.body),
                           drift_vec3_cross(drift_body_angular_velocity(world, hit.body), arm));
        still = !drift_body_alive(world, bone) ||
                drift_vec3_length(drift_vec3_subtract(drift_body_velocity(world, bone), carried)) <
                    RIDING;
    }
    return still;
}

static bool rests_on_platform(const drift_game_ragdoll_data *self, uint32_t slot)
{
    const drift_ragdoll_link link = drift_ragdoll_link_at(self, slot);
    const double seconds =
        rides(self, link.ragdoll) ? link.riding + 1.0 / self->game->desc.settings.tick_rate : 0;
    if (seconds != link.riding) {
        drift_ragdoll_link_edit(self, slot)->riding = seconds;
    }
    return seconds >= RESTING;
}

static void follow_bodies(drift_game_ragdoll_data *self, drift_actor *actor, drift_ragdoll ragdoll,
                          const drift_ragdoll_component *given, drift_kept_bone *bones)
{
    drift_game *game = self->game;
    const drift_world *world = drift_game_world(game);
    const drift_entity mover = drift_find_mover(game->entities, actor->entity);
    const bool fallen = given->support == 0;
    drift_ragdolls_avoid(self, actor->entity.slot, drift_game_body(game, mover), fallen);
    if (fallen && drift_body_alive(world, drift_ragdoll_body(self->ragdolls, ragdoll, 0))) {
        drag_along(self, actor, ragdoll, mover);
    }
    bool resting = true;
    for (uint32_t i = 0; i < drift_ragdoll_bones(self->ragdolls, ragdoll); ++i) {
        const drift_body body = drift_ragdoll_body(self->ragdolls, ragdoll, i);
        if (drift_body_alive(world, body)) {
            drift_keep_place(actor, drift_ragdoll_place(self->ragdolls, ragdoll, i), &bones[i]);
        }
        resting = resting && is_resting(world, body);
    }
    resting = rests_on_platform(self, actor->entity.slot) || resting;
    drive(self, actor, ragdoll, bones, (drift_ragdoll_effort){given->power, given->support});
    const drift_quat hips = drift_ragdoll_place(self->ragdolls, ragdoll, 0).turn;
    *(bool *)PUBLISH(game->entities, actor->entity, resting) = resting;
    *(bool *)PUBLISH(game->entities, actor->entity, face_up) =
        drift_quat_rotate(hips, drift_vec3_make(0, 0, 1)).y > 0;
}

static void hold_still(drift_kept_bone *bones, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        bones[i].past_head = bones[i].head;
        bones[i].past_turn = bones[i].turn;
    }
}

// Returns whether it still shows.
static bool tick_figure(drift_game_ragdoll_data *self, drift_entity entity)
{
    drift_entities *entities = self->game->entities;
    drift_ragdoll_component given;
    drift_actor actor;
    if (!drift_entity_get(entities, entity, &drift_ragdoll_component_schema, &given) ||
        !drift_actor_open(&actor, self->game, entity, 1, NULL)) {
        return false;
    }
    *(bool *)PUBLISH(entities, entity, resting) = *(bool *)PUBLISH(entities, entity, face_up) =
        false;
    drift_ragdoll_state state;
    drift_entity_get(entities, entity, &drift_ragdoll_state_schema, &state);
    uint32_t count;
    const drift_kept_bone *kept = drift_kept_bones(&actor, state.bones, &count);
    const drift_ragdoll ragdoll = drift_ragdoll_link_at(self, entity.slot).ragdoll;
    const uint32_t live = drift_ragdoll_bones(self->ragdolls, ragdoll);
    if (count == 0 || (live > 0 && live != count)) {
        return false;
    }
    drift_kept_bone bones[DRIFT_RAGDOLL_MAX_BONES];
    memcpy(bones, kept, count * sizeof(*bones));
    const float seconds = 1 / (float)self->game->desc.settings.tick_rate;
    state.past_weight = state.weight;
    hold_still(bones, count);
    if (live > 0) {
        follow_bodies(self, &actor, ragdoll, &given, bones);
        state.weight = 1;
        state.slack = drift_clamp(1 - given.power, state.slack - SLACKENING * seconds,
                                  state.slack + SLACKENING * seconds);
    } else {
        state.weight = drift_max(state.weight - seconds / drift_max(given.fade, seconds), 0);
    }
    state.bones = drift_list_make(entities, bones, count, sizeof(*bones));
    drift_error not_finite;
    drift_entity_set(entities, entity, &drift_ragdoll_state_schema, &state, &not_finite);
    return state.past_weight > 0;
}

// One that is active and has lost its state, as when its model no longer fits that, starts again.
static void mend(drift_game_ragdoll_data *self, drift_entity entity)
{
    const drift_ragdoll ragdoll = drift_ragdoll_link_at(self, entity.slot).ragdoll;
    if (ragdoll.generation &&
        !drift_entity_has(self->game->entities, entity, &drift_ragdoll_state_schema)) {
        drift_ragdolls_release(self, entity.slot);
        drift_watch_tell(self->game->entities, self->watch, entity.slot);
    }
}

void drift_tick_ragdolls(drift_game *game, void *data)
{
    drift_entities *entities = game->entities;
    drift_ragdolls_step(((drift_game_ragdoll_data *)data)->ragdolls);
    const uint32_t showing = drift_component_count(entities, &drift_ragdoll_state_schema);
    for (uint32_t row = showing; row-- > 0;) {
        const drift_entity entity =
            drift_component_owner(entities, &drift_ragdoll_state_schema, row);
        if (!tick_figure(data, entity)) {
            drift_entity_remove(entities, entity, &drift_ragdoll_state_schema);
        }
    }
    for (uint32_t row = 0; row < drift_component_count(entities, &drift_ragdoll_component_schema);
         ++row) {
        mend(data, drift_component_owner(entities, &drift_ragdoll_component_schema, row));
    }
    // They were placed by the last tick's bones.
    if (showing > 0) {
        drift_place_attachments(game);
    }
    for (uint32_t row = 0; row < drift_component_count(entities, &drift_ragdoll_state_schema);
         ++row) {
        drift_ragdolls_note(data,
                            drift_component_owner(entities, &drift_ragdoll_state_schema, row));
    }
}
