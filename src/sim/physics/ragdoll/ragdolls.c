// Making, destroying and reading ragdolls.
#include "sim/physics/body.h"
#include "sim/physics/guard.h"
#include "sim/physics/joints/graph.h"
#include "sim/physics/ragdoll/doll.h"

// The share of the mass that is dealt out evenly, since a solver holds a light hand poorly.
#define EVEN_MASS 0.3f

#define LEAST_INERTIA 0.08f // of a bone, as a share of that of all that it carries
#define BONE_DAMPING 0.3f
#define BONE_ROLLING 0.1f
#define LEAST_DENSITY 0.001f
#define MOST_DENSITY 1.0e6f

#define BONE(member, kind) DRIFT_FIELD(drift_bone, member, kind)
static const drift_field bone_fields[] = {
    {BONE(head, VEC3), DRIFT_FIGURE_RANGE},
    {BONE(start, VEC3), DRIFT_FIGURE_RANGE},
    {BONE(end, VEC3), DRIFT_FIGURE_RANGE},
    {BONE(radius, F32), DRIFT_RANGE(DRIFT_PHYSICS_MIN_SIZE, DRIFT_FIGURE_REACH)},
    {BONE(axis, VEC3), DRIFT_FIGURE_RANGE},
    {BONE(direction, VEC3), DRIFT_FIGURE_RANGE},
    {BONE(cone, F32), DRIFT_RANGE(0, DRIFT_PIF)},
    {BONE(lower, F32), DRIFT_BONE_TURN_RANGE},
    {BONE(upper, F32), DRIFT_BONE_TURN_RANGE},
};
static const drift_schema bone_schema = DRIFT_SCHEMA("bone", drift_bone, bone_fields, NULL);

static const drift_field desc_fields[] = {
    DRIFT_RAGDOLL_FIELDS(drift_ragdoll_desc),
    {DRIFT_FIELD(drift_ragdoll_desc, velocity, VEC3), DRIFT_SPEED_RANGE},
};
static const drift_schema desc_schema =
    DRIFT_SCHEMA("ragdoll", drift_ragdoll_desc, desc_fields, NULL);

static const drift_state_field doll_layout[] = {
    DRIFT_STATE_FIELD(drift_doll, entry), DRIFT_STATE_FIELD(drift_doll, mass),
    DRIFT_STATE_FIELD(drift_doll, ignored), DRIFT_STATE_FIELD(drift_doll, held)};
#define KEPT(member) DRIFT_STATE_FIELD(drift_doll_bone, member)
static const drift_state_field bone_layout[] = {KEPT(body),   KEPT(muscle), KEPT(exclusion),
                                                KEPT(parent), KEPT(head),   KEPT(socket),
                                                KEPT(frame),  KEPT(inertia)};

static bool is_within(drift_dvec3 point, double most)
{
    return fabs(point.x) <= most && fabs(point.y) <= most && fabs(point.z) <= most;
}

bool drift_ragdolls_guard(void *user, drift_error *error)
{
    const drift_runs runs = ((const drift_ragdolls *)user)->runs;
    if (!drift_runs_check(runs, DRIFT_RAGDOLL_MAX_BONES, "ragdoll.dolls", error)) {
        return false;
    }
    for (uint32_t slot = 0; slot < runs.owners->count; slot++) {
        const drift_doll *doll = drift_state_read(runs.owners, slot);
        bool sound =
            doll->mass >= 0 && doll->mass <= FLT_MAX && is_within(doll->held, DRIFT_GUARD_POSITION);
        for (uint32_t i = 0; sound && i < doll->entry.count; i++) {
            const drift_doll_bone *bone = drift_state_read(runs.parts, doll->entry.first + i);
            sound = bone->parent < drift_max_u32(i, 1) && drift_guard_is_rotation(bone->frame) &&
                    is_within(drift_dvec3_from(bone->head), DRIFT_GUARD_SIZE) &&
                    is_within(drift_dvec3_from(bone->socket), DRIFT_GUARD_SIZE) &&
                    bone->inertia >= 0 && bone->inertia <= FLT_MAX;
        }
        if (!sound) {
            return drift_fail(error, DRIFT_ERROR_FORMAT, "ragdoll.dolls[%u] is impossible", slot);
        }
    }
    return true;
}

drift_ragdolls *drift_ragdolls_create(drift_world *world, drift_error *error)
{
    drift_state *state = world->state;
    if (drift_state_has(state, "ragdoll.dolls")) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "the world already has its ragdolls");
        return NULL;
    }
    drift_ragdolls *ragdolls = drift_allocate(world->allocator, 1, sizeof(*ragdolls));
    ragdolls->world = world;
    ragdolls->runs.owners = DRIFT_STATE_REGISTER(state, "ragdoll.dolls", drift_doll, doll_layout);
    ragdolls->runs.parts =
        DRIFT_STATE_REGISTER(state, "ragdoll.bones", drift_doll_bone, bone_layout);
    drift_state_guard(state, drift_ragdolls_guard, ragdolls);
    return ragdolls;
}

void drift_ragdolls_destroy(drift_ragdolls *ragdolls)
{
    if (!ragdolls) {
        return;
    }
    drift_state_unwatch(ragdolls->world->state, ragdolls);
    drift_runs_unregister(ragdolls->world->state, ragdolls->runs);
    drift_free(ragdolls->world->allocator, ragdolls);
}

drift_ragdoll_desc drift_ragdoll_defaults(void)
{
    drift_ragdoll_desc desc;
    drift_schema_defaults(&desc_schema, &desc);
    return desc;
}

bool drift_check_bone_places(const drift_bone_place *places, uint32_t count, const char *name,
                             drift_error *error)
{
    if (!places) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s is NULL, but needs a place for each bone", name);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!is_within(places[i].head, DRIFT_PHYSICS_MAX_POSITION - DRIFT_PHYSICS_MAX_SIZE) ||
            !isfinite(drift_quat_dot(places[i].turn, places[i].turn)) ||
            drift_vec3_length(drift_dvec3_difference(places[i].head, places->head)) >
                4 * DRIFT_FIGURE_REACH) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "%s[%u] is not finite, or is too far away", name, i);
        }
    }
    return true;
}

static bool check_bone(const drift_bone *bone, uint32_t index, drift_error *error)
{
    drift_error cause;
    const char *fault = NULL;
    if (!drift_schema_check(&bone_schema, bone, &cause)) {
        fault = cause.message;
    } else if (index == 0) {
        return true;
    } else if (bone->parent >= index) {
        fault = "its parent must be an earlier bone";
    } else if (bone->lower > bone->upper) {
        fault = "its `lower` is above its `upper`";
    } else if (drift_vec3_length(drift_vec3_normalize(bone->axis)) == 0 ||
               (!bone->hinged && drift_vec3_length(drift_vec3_normalize(bone->direction)) == 0)) {
        fault = "its `axis` or its `direction` is zero";
    }
    return !fault || drift_fail(error, DRIFT_ERROR_ARGUMENT, "ragdoll.bones[%u]: %s", index, fault);
}

static bool check(const drift_ragdoll_desc *desc, drift_error *error)
{
    const uint32_t count = desc->bones ? desc->bone_count : 0;
    bool sound =
        (count > 0 && count <= DRIFT_RAGDOLL_MAX_BONES) ||
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "a ragdoll has from 1 to %d bones, but this has %u",
                   DRIFT_RAGDOLL_MAX_BONES, count);
    for (uint32_t i = 0; sound && i < count; i++) {
        sound = check_bone(&desc->bones[i], i, error);
    }
    return sound && drift_schema_check(&desc_schema, desc, error) &&
           drift_check_bone_places(desc->pose, count, "ragdoll.pose", error) &&
           (!desc->past || drift_check_bone_places(desc->past, count, "ragdoll.past", error));
}

static float length_of(const drift_bone *bone)
{
    return drift_vec3_length(drift_vec3_subtract(bone->end, bone->start));
}

static float volume_of(const drift_bone *bone)
{
    return DRIFT_PIF * bone->radius * bone->radius * (length_of(bone) + bone->radius * 4 / 3);
}

// From its head to its middle, at rest.
static drift_vec3 arm_of(const drift_bone *bone)
{
    return drift_vec3_subtract(drift_vec3_lerp(bone->start, bone->end, 0.5f), bone->head);
}

static drift_dvec3 middle_of(const drift_bone *bone, const drift_bone_place *place)
{
    return drift_dvec3_offset(place->head,
                              drift_quat_rotate(drift_quat_normalize(place->turn), arm_of(bone)));
}

static void inherit_motion(const drift_world *world, const drift_ragdoll_desc *desc, uint32_t index,
                           drift_body_desc *body)
{
    const float rate = (float)drift_world_settings(world)->tick_rate;
    const float most = (float)DRIFT_PHYSICS_MAX_SPEED / 2;
    const drift_bone_place *past = desc->past ? &desc->past[index] : &desc->pose[index];
    const drift_quat change = drift_quat_normalize(
        drift_quat_multiply(drift_quat_normalize(desc->pose[index].turn),
                            drift_quat_inverse(drift_quat_normalize(past->turn))));
    const drift_vec3 shift =
        drift_dvec3_difference(body->position, middle_of(&desc->bones[index], past));
    body->velocity = drift_limit_length(drift_vec3_add_scaled(desc->velocity, shift, rate), most);
    body->angular_velocity =
        drift_limit_length(drift_vec3_scale(drift_vec3_make(change.x, change.y, change.z),
                                            (change.w < 0 ? -2 : 2) * rate),
                           most);
}

static drift_doll_bone add_bone(drift_world *world, const drift_ragdoll_desc *desc, uint32_t index,
                                float mass)
{
    const drift_bone *bone = &desc->bones[index];
    drift_doll_bone kept = {.parent = index ? bone->parent : 0, .frame = drift_quat_identity()};
    if (length_of(bone) > DRIFT_PHYSICS_MIN_SIZE) {
        kept.frame = drift_quat_between(drift_vec3_make(0, 1, 0),
                                        drift_vec3_subtract(bone->end, bone->start));
    }
    kept.head = drift_quat_rotate(drift_quat_inverse(kept.frame), drift_vec3_negate(arm_of(bone)));
    drift_body_desc body = drift_body_defaults();
    body.position = middle_of(bone, &desc->pose[index]);
    body.rotation = drift_quat_multiply(drift_quat_normalize(desc->pose[index].turn), kept.frame);
    body.shape = drift_shape_capsule(bone->radius, length_of(bone) + 2 * bone->radius);
    body.density = drift_clamp(mass / volume_of(bone), LEAST_DENSITY, MOST_DENSITY);
    body.friction = desc->friction;
    body.angular_damping = BONE_DAMPING;
    body.rolling_resistance = BONE_ROLLING;
    body.layers = desc->layers;
    body.mask = desc->mask;
    body.user = desc->user;
    inherit_motion(world, desc, index, &body);
    kept.body = drift_body_create(world, &body, NULL);
    return kept;
}

// A bone that turns too easily for the joints on it, as a thin one does about its length, is flung
// about by them. So each turns as if its mass lay out at the farthest, and with some of what it
// carries.
static void steady(drift_world *world, const drift_ragdoll_desc *desc, uint32_t index,
                   const drift_doll_bone *kept)
{
    const drift_bone *bone = &desc->bones[index];
    const drift_vec3 middle = drift_vec3_lerp(bone->start, bone->end, 0.5f);
    float farthest = 0;
    for (uint32_t i = index; i < desc->bone_count; i++) {
        if (i == index || desc->bones[i].parent == index) {
            farthest = drift_max(
                farthest, drift_vec3_length(drift_vec3_subtract(desc->bones[i].head, middle)));
        }
    }
    drift_body_record *record = drift_body_edit(world, kept->body.slot);
    const float most =
        1 / drift_max(farthest * farthest / record->inverse_mass, LEAST_INERTIA * kept->inertia);
    record->inverse_inertia = drift_vec3_min(record->inverse_inertia, drift_vec3_splat(most));
}

// Each bone weighs on itself and on all that it hangs from.
static void find_inertias(const drift_world *world, const drift_ragdoll_desc *desc,
                          drift_doll_bone *kept)
{
    for (uint32_t i = 0; i < desc->bone_count; i++) {
        const drift_bone *bone = &desc->bones[i];
        const drift_vec3 middle = drift_vec3_lerp(bone->start, bone->end, 0.5f);
        const float mass = drift_body_mass(world, kept[i].body);
        const float own = drift_body_inertia(world, kept[i].body).x.x;
        for (uint32_t above = i;; above = kept[above].parent) {
            const drift_vec3 arm = drift_vec3_subtract(middle, desc->bones[above].head);
            kept[above].inertia += own + mass * drift_vec3_dot(arm, arm);
            if (above == 0) {
                break;
            }
        }
    }
}

drift_ragdoll drift_ragdoll_create(drift_ragdolls *ragdolls, const drift_ragdoll_desc *desc,
                                   drift_error *error)
{
    if (!check(desc, error)) {
        return (drift_ragdoll){0};
    }
    const uint32_t count = desc->bone_count;
    const uint32_t slot = drift_runs_add(ragdolls->runs, count);
    drift_doll *doll = drift_state_edit(ragdolls->runs.owners, slot);
    drift_doll_bone *kept = drift_state_edit_range(ragdolls->runs.parts, doll->entry.first, count);
    doll->mass = desc->mass;
    doll->held = desc->pose->head;
    float volume = 0;
    for (uint32_t i = 0; i < count; i++) {
        volume += volume_of(&desc->bones[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const float share =
            drift_lerp(volume_of(&desc->bones[i]) / volume, 1 / (float)count, EVEN_MASS);
        kept[i] = add_bone(ragdolls->world, desc, i, share * desc->mass);
    }
    find_inertias(ragdolls->world, desc, kept);
    for (uint32_t i = 0; i < count; i++) {
        steady(ragdolls->world, desc, i, &kept[i]);
    }
    drift_join_bones(ragdolls->world, desc, kept);
    const drift_ragdoll ragdoll = {slot, doll->entry.generation};
    drift_ragdoll_drive(ragdolls, ragdoll, NULL, (drift_ragdoll_effort){0}, NULL);
    return ragdoll;
}

uint32_t drift_ragdoll_bones(const drift_ragdolls *ragdolls, drift_ragdoll ragdoll)
{
    const drift_doll *doll = drift_doll_find(ragdolls, ragdoll);
    return doll ? doll->entry.count : 0;
}

void drift_ragdoll_destroy(drift_ragdolls *ragdolls, drift_ragdoll ragdoll)
{
    const uint32_t count = drift_ragdoll_bones(ragdolls, ragdoll);
    for (uint32_t i = 0; i < count; i++) {
        drift_body_destroy(ragdolls->world, drift_ragdoll_body(ragdolls, ragdoll, i));
    }
    if (count > 0) {
        drift_runs_remove(ragdolls->runs, ragdoll.slot);
    }
}

static const drift_doll_bone *find_bone(const drift_ragdolls *ragdolls, drift_ragdoll ragdoll,
                                        uint32_t bone)
{
    const drift_doll *doll = drift_doll_find(ragdolls, ragdoll);
    return doll && bone < doll->entry.count
               ? drift_state_read(ragdolls->runs.parts, doll->entry.first + bone)
               : NULL;
}

drift_body drift_ragdoll_body(const drift_ragdolls *ragdolls, drift_ragdoll ragdoll, uint32_t bone)
{
    const drift_doll_bone *kept = find_bone(ragdolls, ragdoll, bone);
    return kept ? kept->body : (drift_body){0};
}

drift_bone_place drift_ragdoll_place(const drift_ragdolls *ragdolls, drift_ragdoll ragdoll,
                                     uint32_t bone)
{
    const drift_doll_bone *kept = find_bone(ragdolls, ragdoll, bone);
    if (!kept || !drift_body_alive(ragdolls->world, kept->body)) {
        return (drift_bone_place){.turn = drift_quat_identity()};
    }
    const drift_quat rotation = drift_body_rotation(ragdolls->world, kept->body);
    return (drift_bone_place){drift_dvec3_offset(drift_body_position(ragdolls->world, kept->body),
                                                 drift_quat_rotate(rotation, kept->head)),
                              drift_quat_multiply(rotation, drift_quat_inverse(kept->frame))};
}

// Leaves it as it was if that would be out of the world.
static bool shift_point(drift_dvec3 *point, drift_dvec3 offset)
{
    const drift_dvec3 moved = {point->x + offset.x, point->y + offset.y, point->z + offset.z};
    const bool within = is_within(moved, DRIFT_PHYSICS_MAX_POSITION - DRIFT_PHYSICS_MAX_SIZE);
    *point = within ? moved : *point;
    return within;
}

bool drift_ragdoll_teleport(drift_ragdolls *ragdolls, drift_ragdoll ragdoll, drift_dvec3 offset,
                            drift_error *error)
{
    drift_world *world = ragdolls->world;
    const uint32_t count = drift_ragdoll_bones(ragdolls, ragdoll);
    if (count == 0) {
        return true;
    }
    drift_dvec3 positions[DRIFT_RAGDOLL_MAX_BONES];
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = drift_body_position(world, drift_ragdoll_body(ragdolls, ragdoll, i));
        if (!shift_point(&positions[i], offset)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "the ragdoll's offset is not finite, or takes it too far away");
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const drift_body body = drift_ragdoll_body(ragdolls, ragdoll, i);
        drift_body_set_pose(world, body, positions[i], drift_body_rotation(world, body));
    }
    drift_doll *doll = drift_state_edit(ragdolls->runs.owners, ragdoll.slot);
    shift_point(&doll->held, offset);
    const drift_joint hand = find_bone(ragdolls, ragdoll, 0)->muscle;
    if (drift_joint_alive(world, hand) &&
        drift_joint_at(world, hand.slot)->bodies[0] == DRIFT_NO_INDEX) {
        shift_point(&drift_joint_edit(world, hand.slot)->anchors[0], offset);
    }
    return true;
}
