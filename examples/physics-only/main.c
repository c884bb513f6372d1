// Drops a ball, with the physics alone: no window, renderer or entities.
#include <drift/physics.h>

#include <stdio.h>

int main(void)
{
    const drift_world_desc settings = drift_world_defaults();
    drift_world *world = drift_world_create(&settings, NULL);

    drift_body_desc ground = drift_body_defaults();
    ground.type = DRIFT_BODY_STATIC;
    ground.shape = drift_shape_box(drift_vec3_make(40, 1, 40));
    ground.position.y = -0.5;
    drift_body_create(world, &ground, NULL);

    drift_body_desc ball = drift_body_defaults(); // of radius 0.5
    ball.position.y = 3;
    const drift_body dropped = drift_body_create(world, &ball, NULL);

    for (int tick = 1; drift_body_awake(world, dropped); ++tick) {
        drift_world_step(world);
        printf("%.3f s %.3f m\n", (double)tick / settings.tick_rate,
               drift_body_position(world, dropped).y);
    }
    drift_world_destroy(world);
}
