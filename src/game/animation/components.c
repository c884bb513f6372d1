#include "game/animation/animation.h"
#include "game/fields.h"

#define SHARE DRIFT_RANGE(0, 1)
#define NEARBY DRIFT_RANGE(-1e6, 1e6)

enum {
    MOST_NAMES = 4096
};

static const drift_field name_item = {.type = DRIFT_FIELD_TEXT};

static const drift_field parameter_fields[] = {
    {DRIFT_FIELD(drift_parameter_value, name, TEXT), .help = "As the animator's file has it"},
    {DRIFT_FIELD(drift_parameter_value, value, F32), .help = "1 for true, or to pull a trigger"},
};
DRIFT_DEFINE_SCHEMA("parameter_value", drift_parameter_value, parameter_fields,
                    "An item of an animator's `parameters`.")
static const drift_field parameter_item = {.type = DRIFT_FIELD_STRUCT,
                                           .schema = &drift_parameter_value_schema};

#define ANIMATOR(member, kind) DRIFT_FIELD(drift_animator_component, member, kind)
static const drift_field animator_fields[] = {
    {ANIMATOR(file, PATH),
     .help = "Its [rules](animation.md#rules). With none, each of the model's clips is a state"},
    {ANIMATOR(state, TEXT), .help = "Reports the first layer's. Writing it goes there"},
    {ANIMATOR(time, F64), .unit = "s",
     .help = "Reports how far into that it is. Writing it scrubs"},
    {ANIMATOR(speed, F32), .initial = {1}, DRIFT_RANGE(-1000, 1000), .help = "Of all its clocks"},
    {ANIMATOR(fade, F32), .initial = {0.2}, DRIFT_RANGE(0, 1000), .unit = "s",
     .help = "Into a `state` that is written"},
    {ANIMATOR(parameters, LIST), .item = &parameter_item,
     DRIFT_RANGE(0, DRIFT_MOST_ANIMATOR_PARAMETERS),
     .help = "[Values](#parameter_value) in place of the file's"},
    {ANIMATOR(hidden, LIST), .item = &name_item, DRIFT_RANGE(0, MOST_NAMES),
     .help = "The names of nodes that are not drawn, nor those under them"},
};
DRIFT_DEFINE_SCHEMA("animator", drift_animator_component, animator_fields,
                    "Plays the clips of this entity's model.")

static const drift_field joint_fields[] = {
    {DRIFT_FIELD(drift_joint_posture, joint, TEXT), .help = "Its name"},
    DRIFT_OPTIONAL(drift_joint_posture, position, VEC3, NEARBY, .help = "Within its parent"),
    DRIFT_OPTIONAL(drift_joint_posture, rotation, QUAT, .initial = {0, 0, 0, 1},
                   .help = "Likewise"),
    DRIFT_OPTIONAL(drift_joint_posture, scale, VEC3, .initial = {1, 1, 1}, NEARBY,
                   .help = "Likewise"),
    {DRIFT_FIELD(drift_joint_posture, adds, BOOL),
     .help = "Whether those go on top of the animation, and not in its place"},
};
DRIFT_DEFINE_SCHEMA("joint_posture", drift_joint_posture, joint_fields,
                    "An item of a posture's `joints`.")
static const drift_field joint_item = {.type = DRIFT_FIELD_STRUCT,
                                       .schema = &drift_joint_posture_schema};

static const drift_field morph_fields[] = {
    {DRIFT_FIELD(drift_morph_posture, morph, TEXT), .help = "Its name, or `#` and its index"},
    {DRIFT_FIELD(drift_morph_posture, node, TEXT), .help = "With none, every node that has it"},
    {DRIFT_FIELD(drift_morph_posture, weight, F32), .initial = {1}, DRIFT_RANGE(-1000, 1000),
     .help = "In place of the animation's"},
};
DRIFT_DEFINE_SCHEMA("morph_posture", drift_morph_posture, morph_fields,
                    "An item of a posture's `morphs`.")
static const drift_field morph_item = {.type = DRIFT_FIELD_STRUCT,
                                       .schema = &drift_morph_posture_schema};

static const drift_field posture_fields[] = {
    {DRIFT_FIELD(drift_posture_component, joints, LIST), .item = &joint_item,
     DRIFT_RANGE(0, MOST_NAMES), .help = "Their [places](#joint_posture)"},
    {DRIFT_FIELD(drift_posture_component, morphs, LIST), .item = &morph_item,
     DRIFT_RANGE(0, MOST_NAMES), .help = "Their [weights](#morph_posture)"},
};
DRIFT_DEFINE_SCHEMA("posture", drift_posture_component, posture_fields,
                    "Sets some joints and morphs of this entity's model, over any animator.")

#define FEET(member, kind) DRIFT_FIELD(drift_planted_feet_component, member, kind)
static const drift_field feet_fields[] = {
    {FEET(joints, LIST), .item = &name_item, DRIFT_RANGE(0, DRIFT_MOST_FEET),
     .help = "The names of its ankles, each under a knee that is under a hip"},
    {FEET(reach, F32), .initial = {0.4}, DRIFT_RANGE(0.001, 1000), .unit = "m",
     .help = "How far up or down a foot goes to find the ground"},
    {FEET(max_slope, F32), .initial = {35}, DRIFT_RANGE(0, 89), .unit = "degrees",
     .help = "The most that one tilts"},
    {FEET(weight, F32), .initial = {1}, SHARE, .help = "How much of that it does"},
};
DRIFT_DEFINE_SCHEMA("planted_feet", drift_planted_feet_component, feet_fields,
                    "Stands this entity's model on the colliders that are under its feet.")

#define LOOK(member, kind) DRIFT_FIELD(drift_look_at_component, member, kind)
static const drift_field look_fields[] = {
    {LOOK(joint, TEXT), .help = "That looks. With none, \"head\""},
    {LOOK(target, ENTITY), .help = "What it looks at"},
    {LOOK(point, DVEC3), DRIFT_RANGE(-1e12, 1e12), .unit = "m",
     .help = "From the target, or with none, in the world"},
    {LOOK(joints, U32), .initial = {2}, DRIFT_RANGE(1, 16),
     .help = "That share the turn: it, and then its ancestors"},
    {LOOK(forward, VEC3), .initial = {0, 0, 1}, NEARBY,
     .help = "The way that it faces at rest, in the model's axes"},
    {LOOK(limit, F32), .initial = {70}, DRIFT_RANGE(0, 180), .unit = "degrees",
     .help = "The farthest that it turns. Past that, it gives up by degrees"},
    {LOOK(weight, F32), .initial = {1}, SHARE, .help = "How much of that it does"},
};
DRIFT_DEFINE_SCHEMA("look_at", drift_look_at_component, look_fields,
                    "Turns a joint of this entity's model toward something.")

static const drift_field chain_fields[] = {
    {DRIFT_FIELD(drift_spring_chain, joint, TEXT),
     .help = "Its first. It goes on by each joint's first child"},
    {DRIFT_FIELD(drift_spring_chain, joints, U32), .initial = {16},
     DRIFT_RANGE(1, DRIFT_MOST_SPRING_JOINTS), .help = "The most that it has"},
    {DRIFT_FIELD(drift_spring_chain, frequency, F32), .initial = {3}, DRIFT_RANGE(0.01, 1000),
     .unit = "1/s", .help = "Of each joint's swing"},
    {DRIFT_FIELD(drift_spring_chain, damping, F32), .initial = {0.4}, DRIFT_RANGE(0.001, 100),
     .help = "1 just stops it from overshooting"},
    {DRIFT_FIELD(drift_spring_chain, limit, F32), .initial = {0.2}, DRIFT_RANGE(0, 1000),
     .unit = "m", .help = "The farthest that a joint's end is pulled; 0 for no limit"},
};
DRIFT_DEFINE_SCHEMA("spring_chain", drift_spring_chain, chain_fields,
                    "An item of the `chains` of `spring_joints`.")
static const drift_field chain_item = {.type = DRIFT_FIELD_STRUCT,
                                       .schema = &drift_spring_chain_schema};

static const drift_field springs_fields[] = {
    {DRIFT_FIELD(drift_spring_joints_component, chains, LIST), .item = &chain_item,
     DRIFT_RANGE(0, DRIFT_MOST_SPRING_JOINTS),
     .help = "[Chains](#spring_chain), of up to 64 joints in all"},
};
DRIFT_DEFINE_SCHEMA("spring_joints", drift_spring_joints_component, springs_fields,
                    "Lets hair, tails and aerials of this entity's model trail and swing.")

#define LIMB(member, kind) DRIFT_FIELD(drift_limb_target_component, member, kind)
static const drift_field limb_fields[] = {
    {LIMB(joint, TEXT), .help = "A wrist or an ankle. Its parent and its grandparent turn"},
    {LIMB(target, ENTITY), .help = "What it reaches for, in this entity's place"},
    DRIFT_OPTIONAL(drift_limb_target_component, pole, VEC3, NEARBY,
                   .help = "A point in the model's axes, that the limb bends toward"),
    {LIMB(weight, F32), .initial = {1}, SHARE, .help = "How much of the way it goes"},
};
DRIFT_DEFINE_SCHEMA("limb_target", drift_limb_target_component, limb_fields,
                    "A limb of this entity's parent reaches for it.")

static const drift_field attachment_fields[] = {
    {DRIFT_FIELD(drift_attachment_component, joint, TEXT), .help = "Its name"},
    {DRIFT_FIELD(drift_attachment_component, position, VEC3), NEARBY, .unit = "m",
     .help = "Along the joint's axes, whatever their scale"},
    {DRIFT_FIELD(drift_attachment_component, rotation, QUAT), .initial = {0, 0, 0, 1},
     .help = "Within those"},
};
DRIFT_DEFINE_SCHEMA("attachment", drift_attachment_component, attachment_fields,
                    "In each tick, moves and turns this entity to a joint of its parent's model.")

#define BODY(member, kind) DRIFT_FIELD(drift_garment_limb, member, kind)
static const drift_field body_fields[] = {
    {BODY(joint, TEXT), .help = "That carries its first end"},
    {BODY(end_joint, TEXT), .help = "And its second. With none, the same"},
    {BODY(offset, VEC3), NEARBY, .unit = "m",
     .help = "From the first, along the model's axes at rest"},
    {BODY(end_offset, VEC3), NEARBY, .unit = "m", .help = "From the second"},
    {BODY(radius, F32), .initial = {0.1}, DRIFT_RANGE(0, 1000), .unit = "m",
     .help = "Of its first end"},
    {BODY(end_radius, F32), DRIFT_RANGE(0, 1000), .unit = "m",
     .help = "Of its second; 0 for the same"},
};
DRIFT_DEFINE_SCHEMA("garment_limb", drift_garment_limb, body_fields,
                    "An item of a garment's `limbs`: a capsule that it keeps out of.")
static const drift_field body_item = {.type = DRIFT_FIELD_STRUCT,
                                      .schema = &drift_garment_limb_schema};

#define DRAPE(member, kind) DRIFT_FIELD(drift_drape, member, kind)
#define CLOTH_SIZE DRIFT_RANGE(0.005, 100), .unit = "m"
static const drift_field drape_fields[] = {
    {DRAPE(joint, TEXT), .help = "With no `node`: the joint that a cape or a skirt hangs from"},
    {DRAPE(offset, VEC3), NEARBY, .unit = "m", .help = "From that to the middle of its top"},
    {DRAPE(top, VEC2), .initial = {0.1, 0.1}, CLOTH_SIZE,
     .help = "Its radii there, sideways and back"},
    {DRAPE(hem, VEC2), .initial = {0.45, 0.45}, CLOTH_SIZE, .help = "And at the bottom"},
    {DRAPE(shoulders, F32), .initial = {0.4}, SHARE,
     .help = "The share of that widening that comes at once"},
    {DRAPE(length, F32), .initial = {1.1}, CLOTH_SIZE, .help = "From top to bottom"},
    {DRAPE(arc, F32), .initial = {170}, DRIFT_RANGE(10, 360), .unit = "degrees",
     .help = "How far round it goes, about the back"},
    {DRAPE(spacing, F32), .initial = {0.04}, CLOTH_SIZE, .help = "Of its particles"},
};
DRIFT_DEFINE_SCHEMA("drape", drift_drape, drape_fields, NULL)

#define GARMENT(member, kind) DRIFT_FIELD(drift_garment_component, member, kind)
static const drift_field garment_fields[] = {
    {GARMENT(node, TEXT), .help = "A part of the parent's model, which becomes cloth"},
    {GARMENT(sheet, TEXT),
     .help = "A coarser part, which is not drawn, and whose vertices are the particles"},
    {GARMENT(drape, STRUCT), .schema = &drift_drape_schema},
    {GARMENT(limbs, LIST), .item = &body_item, DRIFT_RANGE(0, DRIFT_MOST_GARMENT_COLLIDERS),
     .help = "[Capsules](#garment_limb) that it keeps out of"},
    {GARMENT(tailoring, STRUCT), .schema = &drift_tailoring_settings_schema},
    {GARMENT(fabric, STRUCT), .schema = &drift_garment_fabric_schema},
    {GARMENT(shadows, BOOL), .initial = {true}, .help = "Whether it casts them"},
};
DRIFT_DEFINE_SCHEMA(
    "garment", drift_garment_component, garment_fields,
    "[Cloth](garments.md) that this entity's parent wears, in this entity's material "
    "or else its node's.")

static const drift_field place_fields[] = {
    {DRIFT_FIELD(drift_crowd_place, position, VEC3), NEARBY, .unit = "m",
     .help = "In the entity's axes"},
    {DRIFT_FIELD(drift_crowd_place, yaw, F32), NEARBY, .unit = "rad",
     .help = "Clockwise from above"},
    {DRIFT_FIELD(drift_crowd_place, scale, F32), .initial = {1}, DRIFT_SIZE_RANGE,
     .help = "On top of the entity's"},
    {DRIFT_FIELD(drift_crowd_place, tint, VEC3), .initial = {1, 1, 1}, DRIFT_RANGE(0, 1000),
     .help = "Multiplies its colours"},
    {DRIFT_FIELD(drift_crowd_place, phase, F32), NEARBY,
     .help = "Where in the clip it starts, from 0 to 1"},
    {DRIFT_FIELD(drift_crowd_place, rate, F32), .initial = {1}, DRIFT_RANGE(-1000, 1000),
     .help = "How fast it plays"},
};
DRIFT_DEFINE_SCHEMA("crowd_member", drift_crowd_place, place_fields,
                    "An item of a crowd's `members`.")
static const drift_field place_item = {.type = DRIFT_FIELD_STRUCT,
                                       .schema = &drift_crowd_place_schema};

#define CROWD(member, kind) DRIFT_FIELD(drift_crowd_component, member, kind)
static const drift_field crowd_fields[] = {
    {CROWD(clip, TEXT), .help = "That they play. With none, the first"},
    {CROWD(file, PATH), .help = "An animator's, for the clips that it declares"},
    {CROWD(hidden, LIST), .item = &name_item, DRIFT_RANGE(0, MOST_NAMES),
     .help = "As an animator's"},
    {CROWD(members, LIST), .item = &place_item, DRIFT_RANGE(0, DRIFT_MAX_SCATTERED),
     .help = "[Each one](#crowd_member). With none, they are placed by the entity's `scatter`"},
    {CROWD(phase, VEC2), .initial = {0, 1}, NEARBY,
     .help = "The range of those that are scattered"},
    {CROWD(rate, VEC2), .initial = {0.9, 1.1}, DRIFT_RANGE(-1000, 1000), .help = "Likewise"},
    {CROWD(frame_rate, F32), .initial = {30}, DRIFT_RANGE(1, 1000), .unit = "1/s",
     .help = "At which the clip is baked"},
};
DRIFT_DEFINE_SCHEMA("crowd", drift_crowd_component, crowd_fields,
                    "Shows many copies of this entity's model in its place, each at its own moment "
                    "of one clip.")
