// The plain shapes behind the scenery. Bodies collide with them, and shade can be baked from them.
#include "common/builder.h"

#define ROUND_SIDES 12

static void add_collision(builder *model, drift_geometry shape, drift_vec3 middle)
{
    const drift_affine local = drift_affine_at(drift_dvec3_from(middle));
    const drift_affine placed = drift_affine_multiply(&model->frame, &local);
    drift_geometry_append(&model->collision, &shape, &placed, (drift_vec4){1, 1, 1, 1});
    drift_geometry_release(&shape);
}

static void add_occluder(builder *model, drift_vec3 middle, drift_vec3 size, bool round)
{
    model->occluders =
        drift_reallocate(NULL, model->occluders, model->occluder_count + 1, sizeof(occluder));
    model->occluders[model->occluder_count++] = (occluder){
        drift_vec3_from(drift_affine_apply(&model->frame, middle)),
        drift_mat3_apply_extent(model->frame.basis, drift_vec3_scale(size, 0.5f)), round};
}

void add_barrier(builder *model, drift_vec3 low, drift_vec3 high)
{
    add_collision(model, drift_geometry_box(NULL, drift_vec3_subtract(high, low)),
                  drift_vec3_lerp(low, high, 0.5f));
}

void add_solid(builder *model, drift_vec3 low, drift_vec3 high)
{
    add_barrier(model, low, high);
    add_occluder(model, drift_vec3_lerp(low, high, 0.5f), drift_vec3_subtract(high, low), false);
}

void add_round_solid(builder *model, drift_vec3 base, float radius, float height)
{
    const drift_vec3 middle = {base.x, base.y + height / 2, base.z};
    add_collision(model, drift_geometry_cylinder(NULL, radius, height, ROUND_SIDES), middle);
    add_occluder(model, middle, vec3(2 * radius, height, 2 * radius), true);
}
