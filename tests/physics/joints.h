// Short ways to build jointed things.
#ifndef DRIFT_TESTS_PHYSICS_JOINTS_H
#define DRIFT_TESTS_PHYSICS_JOINTS_H

#include "drift/joint.h"
#include "physics/scene.h"

#define WORLD ((drift_body){0})

enum {
    CHAIN_LINKS = 20
};

static inline drift_joint_desc scene_joint(drift_joint_type type, drift_body a, drift_body b,
                                           drift_dvec3 anchor)
{
    drift_joint_desc desc = drift_joint_defaults();
    desc.type = type;
    desc.a = a;
    desc.b = b;
    desc.anchor = anchor;
    return desc;
}

// Fails the test on a refusal.
static inline drift_joint scene_join(drift_world *world, drift_joint_desc desc)
{
    const drift_joint joint = drift_joint_create(world, &desc, NULL);
    assert_true(drift_joint_alive(world, joint));
    return joint;
}

// Capsules on ball joints, along +X from a fixed point.
static inline void scene_chain(drift_world *world, drift_dvec3 start,
                               drift_joint joints[CHAIN_LINKS])
{
    drift_body last = WORLD;
    for (uint32_t link = 0; link < CHAIN_LINKS; link++) {
        const drift_dvec3 anchor = AT(start.x + 0.7 * link, start.y, start.z);
        drift_body_desc desc = scene_body(drift_shape_capsule(0.15f, 0.7f),
                                          drift_dvec3_offset(anchor, VEC(0.35, 0, 0)));
        desc.rotation = scene_turn(VEC(0, 0, 1), 90);
        desc.angular_damping = 0;
        const drift_body body = scene_add(world, desc);
        joints[link] = scene_join(world, scene_joint(DRIFT_JOINT_BALL, body, last, anchor));
        last = body;
    }
}

#endif
