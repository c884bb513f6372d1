// Makes and destroys ragdolls as their components become active and cease to be.
#include "game/animation/animation.h"
#include "game/physics/physics.h"
#include "game/ragdolls/ragdolls.h"
#include "sim/physics/hand_over.h"
#include "sim/physics/world.h"

// Metres in a tick. The bones of a supported figure lag behind any lesser move, as behind a step.
#define LEAST_TELEPORT 2.0f

drift_ragdoll_link *drift_ragdoll_link_edit(const drift_game_ragdoll_data *self, uint32_t slot)
{
    drift_state_resize(self->links, drift_max_u32(self->links->count, slot + 1));
    return drift_state_edit(self->links, slot);
}

// Makes that body the one that meets nothing. It may be null.
static void haunt(const drift_game_ragdoll_data *self, uint32_t slot, drift_body body)
{
    drift_world *world = self->game->physics->world;
    const drift_ragdoll_link old = drift_ragdoll_link_at(self, slot);
    const drift_body_record *record = drift_body_find(world, body);
    if (old.ghost.slot != body.slot || old.ghost.generation != body.generation) {
        drift_body_set_layers(world, old.ghost, old.layers, old.mask);
    } else if (!record || (record->layers == 0 && record->mask == 0)) {
        return; // unless an edit of its components has given it layers again
    }
    drift_ragdoll_link *link = drift_ragdoll_link_edit(self, slot);
    link->ghost = body;
    link->layers = record ? record->layers : 0;
    link->mask = record ? record->mask : 0;
    drift_body_set_layers(world, body, 0, 0);
}

void drift_ragdolls_avoid(const drift_game_ragdoll_data *self, uint32_t slot, drift_body mover,
                          bool fallen)
{
    const drift_body none = {0};
    haunt(self, slot, fallen ? mover : none);
    drift_ragdoll_ignore(self->ragdolls, drift_ragdoll_link_at(self, slot).ragdoll,
                         fallen ? none : mover);
}

static uint64_t hash_pose(const drift_entities *entities, drift_entity entity)
{
    drift_ragdoll_state state;
    drift_entity_get(entities, entity, &drift_ragdoll_state_schema, &state);
    uint32_t count;
    const drift_kept_bone *hips = drift_list_read(entities, state.bones, sizeof(*hips), &count);
    return count > 0 ? drift_hash_bytes(hips, sizeof(*hips), 0) : 0;
}

void drift_ragdolls_note(const drift_game_ragdoll_data *self, drift_entity entity)
{
    if (drift_ragdoll_link_at(self, entity.slot).ragdoll.generation) {
        drift_ragdoll_link *link = drift_ragdoll_link_edit(self, entity.slot);
        link->origin = drift_entity_world_transform(self->game->entities, entity).position;
        link->pose = hash_pose(self->game->entities, entity);
    }
}

void drift_ragdolls_keep_up(drift_game_ragdoll_data *self, drift_entity entity)
{
    const drift_entities *entities = self->game->entities;
    const drift_ragdoll_link link = drift_ragdoll_link_at(self, entity.slot);
    drift_ragdoll_component given;
    if (!link.ragdoll.generation ||
        !drift_entity_get(entities, entity, &drift_ragdoll_component_schema, &given)) {
        return;
    }
    // A player save has put another pose in its place.
    if (link.pose != hash_pose(entities, entity)) {
        drift_ragdolls_release(self, entity.slot);
        drift_ragdolls_follow(self, entity.slot, entity);
        return;
    }
    const bool fallen = given.support == 0;
    drift_ragdolls_avoid(self, entity.slot,
                         drift_game_body(self->game, drift_find_mover(entities, entity)), fallen);
    const drift_dvec3 now = drift_entity_world_transform(entities, entity).position;
    const drift_dvec3 offset = {now.x - link.origin.x, now.y - link.origin.y,
                                now.z - link.origin.z};
    if (drift_vec3_length(drift_vec3_from(offset)) > (fallen ? 0 : LEAST_TELEPORT)) {
        drift_error too_far;
        drift_ragdoll_teleport(self->ragdolls, link.ragdoll, offset, &too_far);
        drift_ragdolls_note(self, entity);
    }
}

void drift_ragdolls_release(drift_game_ragdoll_data *self, uint32_t slot)
{
    drift_world *world = drift_game_world(self->game);
    const drift_ragdoll_link link = drift_ragdoll_link_at(self, slot);
    const drift_body hips = drift_ragdoll_body(self->ragdolls, link.ragdoll, 0);
    const drift_body_record *ghost = drift_body_find(world, link.ghost);
    // It stands in its next step if there is room. At full height it would be put on a low roof.
    if (ghost && ghost->role == DRIFT_ROLE_CHARACTER) {
        drift_character_resume(world, link.ghost, drift_vec3_splat(0), true);
    }
    if (drift_body_awake(world, link.ghost) &&
        drift_body_at(world, link.ghost.slot)->role != DRIFT_ROLE_KINEMATIC) {
        drift_body_set_velocity(world, link.ghost, drift_body_velocity(world, hips));
    }
    haunt(self, slot, (drift_body){0});
    drift_ragdoll_destroy(self->ragdolls, link.ragdoll);
    *drift_ragdoll_link_edit(self, slot) = (drift_ragdoll_link){0};
}

// Where its clips alone had each bone a tick ago, as seen from where it now is. What else amends a
// pose may look at pictures' transforms, which are no part of the state.
static void find_past(drift_actor *actor, const drift_ragdoll_desc *desc, drift_bone_place *past)
{
    const drift_pose *pose = drift_actor_pose(actor, DRIFT_BEFORE_FEET);
    for (uint32_t i = 0; i < desc->bone_count; ++i) {
        past[i] = drift_place_in_pose(actor, pose, desc->bones[i].joint);
    }
    actor->blend = 0;
    pose = drift_actor_pose(actor, DRIFT_BEFORE_FEET);
    for (uint32_t i = 0; i < desc->bone_count; ++i) {
        const drift_bone_place then = drift_place_in_pose(actor, pose, desc->bones[i].joint);
        const drift_quat back = drift_quat_multiply(then.turn, drift_quat_inverse(past[i].turn));
        past[i].head =
            drift_dvec3_offset(desc->pose[i].head, drift_dvec3_difference(then.head, past[i].head));
        past[i].turn = drift_quat_multiply(back, desc->pose[i].turn);
    }
    actor->blend = 1;
}

static bool keep_first_pose(const drift_actor *actor, const drift_ragdoll_desc *desc,
                            drift_error *error)
{
    drift_entities *entities = actor->game->entities;
    drift_kept_bone kept[DRIFT_RAGDOLL_MAX_BONES] = {0};
    for (uint32_t i = 0; i < desc->bone_count; ++i) {
        kept[i].joint = desc->bones[i].joint;
        drift_keep_place(actor, desc->past ? desc->past[i] : desc->pose[i], &kept[i]);
        drift_keep_place(actor, desc->pose[i], &kept[i]);
    }
    drift_ragdoll_state state;
    drift_entity_get(entities, actor->entity, &drift_ragdoll_state_schema, &state);
    state = (drift_ragdoll_state){drift_list_make(entities, kept, desc->bone_count, sizeof(*kept)),
                                  1, 1, state.slack * state.weight};
    return drift_entity_set(entities, actor->entity, &drift_ragdoll_state_schema, &state, error);
}

static bool activate(drift_game_ragdoll_data *self, drift_entity entity,
                     const drift_ragdoll_component *given, drift_error *error)
{
    drift_game *game = self->game;
    drift_actor actor;
    drift_bone bones[DRIFT_RAGDOLL_MAX_BONES];
    const uint32_t count = drift_actor_ask(&actor, game, entity, 1, error)
                               ? drift_bones_of(self, &actor, given, bones, error)
                               : 0;
    if (count == 0) {
        return false;
    }
    drift_bone_place places[DRIFT_RAGDOLL_MAX_BONES];
    drift_bone_place past[DRIFT_RAGDOLL_MAX_BONES];
    const drift_pose *pose = drift_actor_pose(&actor, DRIFT_BEFORE_SPRINGS);
    for (uint32_t i = 0; i < count; ++i) {
        places[i] = drift_place_in_pose(&actor, pose, bones[i].joint);
    }
    const drift_body mover = drift_game_body(game, drift_find_mover(game->entities, entity));
    drift_ragdoll_desc desc = {.bones = bones,
                               .bone_count = count,
                               .pose = places,
                               .velocity = drift_body_velocity(game->physics->world, mover),
                               .mass = given->mass,
                               .friction = given->friction,
                               .self_collision = given->self_collision,
                               .layers = given->layers,
                               .mask = given->mask,
                               .user = drift_entity_to_number(entity)};
    // One that still lies as it fell was not moving as its clips are.
    if (!drift_entity_has(game->entities, entity, &drift_ragdoll_state_schema)) {
        find_past(&actor, &desc, past);
        desc.past = past;
    }
    const drift_ragdoll ragdoll = drift_ragdoll_create(self->ragdolls, &desc, error);
    drift_ragdoll_link_edit(self, entity.slot)->ragdoll = ragdoll;
    if (ragdoll.generation) {
        drift_ragdoll_drive(self->ragdolls, ragdoll, places,
                            (drift_ragdoll_effort){given->power, given->support}, error);
        drift_ragdolls_avoid(self, entity.slot, mover, given->support == 0);
    }
    return ragdoll.generation && keep_first_pose(&actor, &desc, error);
}

bool drift_ragdolls_follow(void *user, uint32_t slot, drift_entity entity)
{
    drift_game_ragdoll_data *self = user;
    drift_ragdoll_component given;
    drift_entity_get(self->game->entities, entity, &drift_ragdoll_component_schema, &given);
    const drift_entity had = drift_ragdoll_link_at(self, slot).entity;
    if (drift_entity_equal(had, given.active ? entity : (drift_entity){0})) {
        return true;
    }
    drift_ragdolls_release(self, slot);
    if (!given.active) {
        return true;
    }
    drift_ragdoll_link_edit(self, slot)->entity = entity;
    drift_error cause;
    if (activate(self, entity, &given, &cause)) {
        drift_ragdolls_note(self, entity);
        return true;
    }
    if (self->error) {
        *self->error = cause;
    } else {
        drift_animation_report(self->game, entity, &cause);
    }
    return false;
}
