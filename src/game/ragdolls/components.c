#include "game/ragdolls/ragdolls.h"
#include "sim/physics/ragdoll/fields.h"

static const char *const bone_types[] = {"found", "cone", "hinge", "fixed", NULL};

#define OVERRIDE(member, kind) DRIFT_FIELD(drift_bone_override, member, kind)
static const drift_field override_fields[] = {
    {OVERRIDE(joint, TEXT), .help = "The one at its head"},
    {OVERRIDE(type, ENUM), .choices = bone_types, .help = "How it is joined to its parent"},
    {OVERRIDE(radius, F32), DRIFT_RANGE(0, DRIFT_FIGURE_REACH), .unit = "m",
     .help = "Of its capsule"},
    {OVERRIDE(axis, VEC3), DRIFT_FIGURE_RANGE,
     .help = "A hinge's, or the middle of a cone, in the model's axes at rest"},
    {OVERRIDE(cone, F32), DRIFT_RANGE(0, DRIFT_PIF), .unit = "rad", .help = "How far it may swing"},
    {OVERRIDE(limits, VEC2), DRIFT_BONE_TURN_RANGE, .unit = "rad",
     .help = "The least and the most that a hinge turns from rest, or that a cone twists"},
};
DRIFT_DEFINE_SCHEMA("bone_override", drift_bone_override, override_fields,
                    "An item of a ragdoll's `bones`. Whatever is zero stays as it was found.")
static const drift_field override_item = {.type = DRIFT_FIELD_STRUCT,
                                          .schema = &drift_bone_override_schema};

#define RAGDOLL(member, kind) DRIFT_FIELD(drift_ragdoll_component, member, kind)
static const drift_field fields[] = {
    {RAGDOLL(active, BOOL), .help = "Whether physics has the figure, and not its animation"},
    DRIFT_EFFORT_FIELDS(drift_ragdoll_component),
    {RAGDOLL(fade, F32), .initial = {0.5}, DRIFT_RANGE(0, 1000), .unit = "s",
     .help = "Back to the animation, once it is no longer active"},
    DRIFT_RAGDOLL_FIELDS(drift_ragdoll_component),
    DRIFT_SMALLEST_BONE_FIELD(drift_ragdoll_component),
    {RAGDOLL(bones, LIST), .item = &override_item, DRIFT_RANGE(0, DRIFT_RAGDOLL_MAX_BONES),
     .help = "[Changes](#bone_override) to the bones that are found"},
    {RAGDOLL(resting, BOOL), .help = "Reports whether it is active, and has stopped moving"},
    {RAGDOLL(face_up, BOOL), .help = "Reports whether it is active, and lies on its back"},
};
DRIFT_DEFINE_SCHEMA("ragdoll", drift_ragdoll_component, fields,
                    "Lets a figure go limp, as capsules that are fitted to its model.")

#define KEPT(member, kind)                                                                         \
    {                                                                                              \
        DRIFT_FIELD(drift_kept_bone, member, kind)                                                 \
    }
static const drift_field kept_fields[] = {KEPT(joint, U32), KEPT(head, VEC3), KEPT(past_head, VEC3),
                                          KEPT(turn, QUAT), KEPT(past_turn, QUAT)};
static const drift_schema kept_schema =
    DRIFT_SCHEMA("kept_bone", drift_kept_bone, kept_fields, NULL);
static const drift_field kept_item = {.type = DRIFT_FIELD_STRUCT, .schema = &kept_schema};

#define STATE(member, kind) DRIFT_FIELD(drift_ragdoll_state, member, kind)
static const drift_field state_fields[] = {
    {STATE(bones, LIST), .item = &kept_item, DRIFT_RANGE(0, DRIFT_RAGDOLL_MAX_BONES),
     .help = "Where each lies in the model"},
    {STATE(weight, F32), DRIFT_RANGE(0, 1), .help = "Of those, over the animation"},
    {STATE(past_weight, F32), DRIFT_RANGE(0, 1), .help = "A tick ago"},
    {STATE(slack, F32), DRIFT_RANGE(0, 1),
     .help = "How far the joints that have no bone have gone to rest"},
};
const drift_schema drift_ragdoll_state_schema = DRIFT_SCHEMA(
    "ragdoll_state", drift_ragdoll_state, state_fields,
    "The engine adds this to a ragdoll while it shows. Removing it cuts a fade short.");
