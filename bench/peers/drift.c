#include "runner.h"

typedef struct engine {
    drift_world *world;
    drift_body *bodies;
} engine;

static void step(void *user)
{
    drift_world_step(((engine *)user)->world);
}

static void read_back(void *user, runner_job *job)
{
    const engine *self = user;
    read_poses(&job->scene, self->world, self->bodies, job->poses);
}

int main(void)
{
    runner_job job = runner_start();
    drift_world_desc desc = drift_world_defaults();
    desc.sleep = false;
    engine self = {drift_world_create(&desc, NULL),
                   drift_allocate(NULL, job.scene.part_count, sizeof(drift_body))};
    add_scene_to_world(&job.scene, self.world, self.bodies);
    exit(runner_play(&job, &self, step, read_back));
}
