#include "runner.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <vector>

using namespace JPH;

namespace
{

// A part's layer is whether it moves.
constexpr uint layer_count = 2;
constexpr uint pairs_a_body = 16;
constexpr uint contacts_a_body = 8;

struct engine {
    PhysicsSystem system;
    TempAllocatorImplWithMallocFallback memory{64 << 20};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    std::vector<Body *> bodies;
};

Vec3 convert(drift_vec3 v)
{
    return {v.x, v.y, v.z};
}

void start_system(PhysicsSystem &system, uint bodies)
{
    auto *pairs = new ObjectLayerPairFilterTable(layer_count);
    pairs->EnableCollision(0, 1);
    pairs->EnableCollision(1, 1);
    auto *layers = new BroadPhaseLayerInterfaceTable(layer_count, layer_count);
    layers->MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
    layers->MapObjectToBroadPhaseLayer(1, BroadPhaseLayer(1));
    auto *filter =
        new ObjectVsBroadPhaseLayerFilterTable(*layers, layer_count, *pairs, layer_count);
    system.Init(bodies, 0, pairs_a_body * bodies, contacts_a_body * bodies, *layers, *filter,
                *pairs);
    system.SetGravity({0, -RUNNER_GRAVITY, 0});
}

BodyCreationSettings describe(const scene_part &part)
{
    const Shape *shape = nullptr;
    if (part.shape == PART_BOX) {
        shape = new BoxShape(convert(part.size) / 2);
    } else if (part.shape == PART_SPHERE) {
        shape = new SphereShape(part.size.x / 2);
    } else {
        shape = new CapsuleShape((part.size.y - part.size.x) / 2, part.size.x / 2);
    }
    const drift_quat q = part.rotation;
    BodyCreationSettings settings(shape, convert(part.position), Quat(q.x, q.y, q.z, q.w),
                                  part.moves ? EMotionType::Dynamic : EMotionType::Static,
                                  static_cast<ObjectLayer>(part.moves));
    settings.mFriction = RUNNER_FRICTION;
    settings.mLinearDamping = 0;
    settings.mAngularDamping = 0;
    settings.mAllowSleeping = false;
    return settings;
}

void add_links(engine &self, const physics_scene &scene)
{
    auto *jointed = new GroupFilterTable(scene.link_count ? scene.part_count : 0);
    for (uint32_t i = 0; i < scene.link_count; ++i) {
        const scene_link &link = scene.links[i];
        PointConstraintSettings settings;
        settings.mPoint1 = settings.mPoint2 = convert(link.anchor);
        Body &b = link.b == NO_PART ? Body::sFixedToWorld : *self.bodies[link.b];
        self.system.AddConstraint(settings.Create(b, *self.bodies[link.a]));
        self.bodies[link.a]->SetCollisionGroup(CollisionGroup(jointed, 0, link.a));
        if (link.b != NO_PART) {
            jointed->DisableCollision(link.a, link.b);
        }
    }
}

void step(void *user)
{
    engine &self = *static_cast<engine *>(user);
    if (self.system.Update(RUNNER_STEP, 1, &self.memory, &self.jobs) != EPhysicsUpdateError::None) {
        exit(EXIT_FAILURE);
    }
}

void read_back(void *user, runner_job *job)
{
    scene_pose *pose = job->poses;
    for (const Body *body : static_cast<engine *>(user)->bodies) {
        const Vec3 p = body->GetPosition();
        const Quat q = body->GetRotation();
        *pose++ = {{p.GetX(), p.GetY(), p.GetZ()}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
    }
}

} // namespace

int main()
{
    runner_job job = runner_start();
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory();
    RegisterTypes();
    engine &self = *new engine;
    start_system(self.system, job.scene.part_count);
    BodyInterface &bodies = self.system.GetBodyInterface();
    for (uint32_t i = 0; i < job.scene.part_count; ++i) {
        self.bodies.push_back(bodies.CreateBody(describe(job.scene.parts[i])));
        bodies.AddBody(self.bodies.back()->GetID(), EActivation::Activate);
    }
    add_links(self, job.scene);
    self.system.OptimizeBroadPhase();
    return runner_play(&job, &self, step, read_back);
}
