// Every joint, each in a bay of a timber frame. Each exhibit is given the point that it hangs from.
#include "playground.h"

#define BAY 2.6f
#define BEAM_HEIGHT 4.6f

static const drift_entity world = {0};

static drift_vec3 below(drift_vec3 hook, float drop)
{
    return (drift_vec3){hook.x, hook.y - drop, hook.z};
}

static drift_joint_component joint_at(drift_joint_type type, drift_entity a, drift_entity b,
                                      drift_vec3 anchor)
{
    drift_joint_component joint = drift_joint_component_defaults();
    joint.type = type;
    joint.a = a;
    joint.b = b;
    joint.anchor = drift_dvec3_from(anchor);
    joint.has_anchor = true;
    return joint;
}

static void add_joint(drift_entities *entities, drift_joint_component joint)
{
    drift_entity_set(entities, add_prop(entities), &drift_joint_component_schema, &joint, NULL);
}

// For show: it holds nothing, and nothing meets it.
static void add_pole(drift_entities *entities, drift_vec3 top, float length)
{
    thing pole = round_thing(DRIFT_FORM_CYLINDER, 0.05f, length);
    pole.collider.mask = 0;
    add_fixed(entities, pole, below(top, length / 2), drift_vec3_splat(0.05f));
}

static void beads(drift_entities *entities, drift_vec3 hook)
{
    const float width = 0.42f;
    drift_entity last = world;
    for (uint32_t i = 0; i < 8; ++i) {
        const drift_vec3 anchor = below(hook, width * (float)i);
        const drift_entity bead = add_moving(entities, sphere_thing(width / 2),
                                             below(anchor, width / 2), paint_color(i % 2));
        add_joint(entities, joint_at(DRIFT_JOINT_BALL, bead, last, anchor));
        last = bead;
    }
    keep_nudging(entities, last, (drift_vec3){5, 0, 2});
}

static void windmill(drift_entities *entities, drift_vec3 hook)
{
    const drift_collider_part sails[] = {box_part((drift_vec3){2, 0.3f, 0.1f}, (drift_vec3){0}),
                                         box_part((drift_vec3){0.3f, 2, 0.1f}, (drift_vec3){0})};
    drift_vec3 hub = below(hook, 2.2f);
    hub.z += 0.12f;
    add_pole(entities, hook, 2.2f);
    const drift_entity mill = add_moving(
        entities, compound_thing(entities, sails, DRIFT_COUNT(sails)), hub, paint_color(2));
    drift_joint_component joint = joint_at(DRIFT_JOINT_HINGE, mill, world, hub);
    joint.axis = (drift_vec3){0, 0, 1};
    joint.turn.motor_speed = 1.3f;
    joint.turn.motor_force = 200;
    add_joint(entities, joint);
}

static void piston(drift_entities *entities, drift_vec3 hook)
{
    add_pole(entities, hook, BEAM_HEIGHT);
    const drift_entity weight = add_moving(entities, round_thing(DRIFT_FORM_CYLINDER, 0.45f, 0.7f),
                                           below(hook, 3.2f), paint_color(1));
    drift_joint_component joint = joint_at(DRIFT_JOINT_SLIDER, weight, world, below(hook, 3.2f));
    joint.axis = (drift_vec3){0, 1, 0};
    joint.slide.lower = 0;
    joint.slide.upper = 2.4f;
    add_joint(entities, joint);
    keep_nudging(entities, weight, (drift_vec3){0, 6.5f, 0});
}

// A thrown ball breaks it off.
static void signboard(drift_entities *entities, drift_vec3 hook)
{
    add_pole(entities, hook, 1.6f);
    const drift_entity board = add_moving(entities, box_thing((drift_vec3){1.6f, 1.1f, 0.15f}),
                                          below(hook, 2.15f), paint_color(0));
    drift_joint_component joint = joint_at(DRIFT_JOINT_FIXED, board, world, below(hook, 1.6f));
    joint.break_force = 4000;
    add_joint(entities, joint);
}

static void rope(drift_entities *entities, drift_vec3 hook)
{
    const drift_entity ball =
        add_moving(entities, sphere_thing(0.45f), below(hook, 3), paint_color(4));
    drift_joint_component joint = joint_at(DRIFT_JOINT_DISTANCE, ball, world, hook);
    joint.slide.upper = 3;
    add_joint(entities, joint);
    keep_nudging(entities, ball, (drift_vec3){0.9f, 0, 2.5f});
}

static void spring(drift_entities *entities, drift_vec3 hook)
{
    const drift_entity weight =
        add_moving(entities, box_thing(drift_vec3_splat(0.8f)), below(hook, 2), paint_color(1));
    drift_joint_component joint = joint_at(DRIFT_JOINT_SPRING, weight, world, hook);
    joint.slide.stiffness = 1500;
    joint.slide.damping = 40;
    add_joint(entities, joint);
    keep_nudging(entities, weight, (drift_vec3){0, -2.5f, 0});
}

static void limb(drift_entities *entities, drift_vec3 hook)
{
    const float length = 1.1f;
    drift_entity last = world;
    for (uint32_t i = 0; i < 3; ++i) {
        const drift_vec3 anchor = below(hook, length * (float)i);
        const drift_entity bone =
            add_moving(entities, round_thing(DRIFT_FORM_CAPSULE, 0.24f - 0.04f * (float)i, length),
                       below(anchor, length / 2), paint_color(2));
        drift_joint_component joint = joint_at(DRIFT_JOINT_CONE_TWIST, bone, last, anchor);
        joint.axis = (drift_vec3){0, -1, 0};
        joint.cone = 0.4f;
        joint.turn.lower = -0.5f;
        joint.turn.upper = 0.5f;
        add_joint(entities, joint);
        last = bone;
    }
    keep_nudging(entities, last, (drift_vec3){-4, 0, 2});
}

// Sprung in all six ways, and held off its centre so that a nudge rocks it.
static void floating_tray(drift_entities *entities, drift_vec3 hook)
{
    add_pole(entities, hook, 1.7f);
    const drift_entity tray = add_moving(entities, round_thing(DRIFT_FORM_CYLINDER, 0.9f, 0.2f),
                                         below(hook, 2.6f), paint_color(0));
    drift_joint_component joint = joint_at(DRIFT_JOINT_SIX_AXIS, tray, world, below(hook, 1.7f));
    drift_freedom *const freedoms[] = {&joint.slide, &joint.slide_y, &joint.slide_z,
                                       &joint.turn,  &joint.turn_y,  &joint.turn_z};
    for (uint32_t i = 0; i < DRIFT_COUNT(freedoms); ++i) {
        freedoms[i]->stiffness = i < DRIFT_TURN ? 3000 : 300;
        freedoms[i]->damping = 5;
        freedoms[i]->lower = -0.6f;
        freedoms[i]->upper = 0.6f;
    }
    add_joint(entities, joint);
    keep_nudging(entities, tray, (drift_vec3){1.2f, 1.5f, 1.2f});
}

static void ghost(drift_entities *entities, drift_vec3 hook)
{
    const drift_entity wall = add_fixed(entities, box_thing((drift_vec3){1.6f, 2.4f, 0.2f}),
                                        below(hook, BEAM_HEIGHT - 1.2f), stone_color);
    const drift_entity ball =
        add_moving(entities, sphere_thing(0.45f), below(hook, 3), paint_color(4));
    add_joint(entities, joint_at(DRIFT_JOINT_DISTANCE, ball, world, hook));
    add_joint(entities, joint_at(DRIFT_JOINT_EXCLUDE, ball, wall, hook));
    keep_nudging(entities, ball, (drift_vec3){0, 0, 2.5f});
}

void show_joints(drift_entities *entities)
{
    static const struct {
        const char *name;
        void (*add)(drift_entities *entities, drift_vec3 hook);
    } exhibits[] = {{"ball", beads},      {"hinge", windmill},         {"slider", piston},
                    {"fixed", signboard}, {"distance", rope},          {"spring", spring},
                    {"cone-twist", limb}, {"six-axis", floating_tray}, {"exclude", ghost}};
    const uint32_t count = DRIFT_COUNT(exhibits);
    const float half = BAY * (float)count / 2;
    add_valley(entities);
    add_fixed(entities, box_thing((drift_vec3){2 * half + 2.4f, 0.4f, 0.5f}),
              (drift_vec3){0, BEAM_HEIGHT + 0.2f, 0}, timber_color);
    for (uint32_t side = 0; side < 2; ++side) {
        add_fixed(entities, box_thing((drift_vec3){0.4f, BEAM_HEIGHT, 0.4f}),
                  (drift_vec3){(side ? 1 : -1) * (half + 0.5f), BEAM_HEIGHT / 2, 0}, timber_color);
    }
    for (uint32_t i = 0; i < count; ++i) {
        const float x = BAY * ((float)i + 0.5f) - half;
        exhibits[i].add(entities, (drift_vec3){x, BEAM_HEIGHT, 0});
        add_caption(entities, exhibits[i].name, (drift_vec3){x, BEAM_HEIGHT + 0.9f, 0});
    }
}
