#include "subjects.h"

drift_vec3 wall_point(const test_stage *stage, int pixel)
{
    const test_ray ray = ray_through(&stage->view, pixel);
    return ray_at(ray, ray_to_plane(ray, vec3(0, 0, 1)));
}

float form_factor(drift_vec3 point, drift_vec3 normal, const drift_vec3 corners[4])
{
    double sum = 0;
    for (int i = 0; i < 4; ++i) {
        const drift_vec3 from = drift_vec3_normalize(drift_vec3_subtract(corners[i], point));
        const drift_vec3 to =
            drift_vec3_normalize(drift_vec3_subtract(corners[(i + 1) % 4], point));
        const drift_vec3 across = drift_vec3_cross(from, to);
        sum += atan2((double)drift_vec3_length(across), (double)drift_vec3_dot(from, to)) *
               drift_vec3_dot(drift_vec3_normalize(across), normal);
    }
    return (float)(fabs(sum) / (2 * DRIFT_PI));
}

void stage_room(test_stage *stage, const drift_material walls[6], drift_dvec3 center,
                drift_vec3 size)
{
    const drift_vec3 axes[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    for (int i = 0; i < 6; ++i) {
        const float side = i % 2 ? 1 : -1;
        const drift_vec3 outward = drift_vec3_scale(axes[i / 2], side / 2);
        drift_draw draw = draw_of(stage->card, walls[i], all(0), all(1));
        draw.transform.basis = drift_mat3_make(drift_vec3_scale(axes[(i / 2 + 1) % 3], -side),
                                               axes[(i / 2 + 2) % 3], drift_vec3_negate(outward));
        draw.transform.origin = drift_dvec3_offset(center, outward);
        if (walls[i].generation) {
            drift_render_draw(stage->renderer, &draw);
        }
    }
}

int main(int argument_count, char **arguments)
{
    const test_subject subjects[] = {
        grid_tests,    new_renderer,      lamp_tests,     rectangle_tests,
        pattern_tests, lamp_shadow_tests, penumbra_tests, new_renderer,
        probe_tests,   reflection_tests,  fog_tests,
    };
    return run_subjects(subjects, DRIFT_COUNT(subjects), argument_count > 1 ? arguments[1] : NULL);
}
