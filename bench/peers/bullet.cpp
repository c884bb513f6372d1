#include "runner.h"

#include <btBulletDynamicsCommon.h>

#include <vector>

namespace
{

struct engine {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    std::vector<btRigidBody *> bodies;
};

btVector3 convert(drift_vec3 v)
{
    return {v.x, v.y, v.z};
}

btRigidBody *make_body(const scene_part &part)
{
    const float radius = part.size.x / 2;
    const float ball = 4 * DRIFT_PIF * radius * radius * radius / 3;
    const float middle = part.size.y - part.size.x;
    btCollisionShape *shape = nullptr;
    float volume = ball + DRIFT_PIF * radius * radius * middle;
    if (part.shape == PART_BOX) {
        shape = new btBoxShape(convert(part.size) / 2);
        volume = part.size.x * part.size.y * part.size.z;
    } else if (part.shape == PART_SPHERE) {
        shape = new btSphereShape(radius);
    } else {
        shape = new btCapsuleShape(radius, middle);
    }
    const float mass = part.moves ? RUNNER_DENSITY * volume : 0;
    btVector3 inertia;
    shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    const drift_quat q = part.rotation;
    info.m_startWorldTransform = btTransform({q.x, q.y, q.z, q.w}, convert(part.position));
    // Bullet multiplies a pair's frictions.
    info.m_friction = sqrtf(RUNNER_FRICTION);
    return new btRigidBody(info);
}

void add_link(engine &self, const scene_link &link)
{
    btRigidBody &a = *self.bodies[link.a];
    btRigidBody &b = link.b == NO_PART ? btTypedConstraint::getFixedBody() : *self.bodies[link.b];
    const btVector3 anchor = convert(link.anchor);
    self.world.addConstraint(new btPoint2PointConstraint(a, b,
                                                         a.getWorldTransform().invXform(anchor),
                                                         b.getWorldTransform().invXform(anchor)),
                             true);
}

void step(void *user)
{
    static_cast<engine *>(user)->world.stepSimulation(RUNNER_STEP, 0);
}

void read_back(void *user, runner_job *job)
{
    scene_pose *pose = job->poses;
    for (const btRigidBody *body : static_cast<engine *>(user)->bodies) {
        const btVector3 p = body->getWorldTransform().getOrigin();
        const btQuaternion q = body->getWorldTransform().getRotation();
        *pose++ = {{p.x(), p.y(), p.z()}, {q.x(), q.y(), q.z(), q.w()}};
    }
}

} // namespace

int main()
{
    runner_job job = runner_start();
    engine &self = *new engine;
    self.world.setGravity({0, -RUNNER_GRAVITY, 0});
    for (uint32_t i = 0; i < job.scene.part_count; ++i) {
        btRigidBody *body = make_body(job.scene.parts[i]);
        if (job.scene.parts[i].moves) {
            body->setActivationState(DISABLE_DEACTIVATION);
        }
        self.world.addRigidBody(body);
        self.bodies.push_back(body);
    }
    for (uint32_t i = 0; i < job.scene.link_count; ++i) {
        add_link(self, job.scene.links[i]);
    }
    return runner_play(&job, &self, step, read_back);
}
